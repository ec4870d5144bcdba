// The analysis under the board: who wins, by which moves, and what everything is worth.

import { ask, capital, NoAnswer, sentence } from "./api.js";
import { byId, element } from "./dom.js";

/** @import { Game, Position, Values, Verdict } from "./api.js" */

const panel = byId("analysis", HTMLElement);

/**
 * Puts an outcome in words.
 * @param {string} outcome
 * @param {string} turn the player to move, who is the first player of the position
 */
function explain(outcome, turn) {
  return {
    L: "Alice wins, whoever is to move",
    R: "Bob wins, whoever is to move",
    N: `the first player wins. That is ${turn}, who is to move`,
    P: `the second player wins. That is ${turn === "Alice" ? "Bob" : "Alice"}, since ${turn} is to move`,
  }[outcome];
}

/**
 * Fills the panel. Values can take much longer than winning moves, so they follow when ready.
 * @param {Game} game
 * @param {Position} position
 * @param {import("./grid.js").Grid} board
 * @param {AbortSignal} signal
 */
export async function analyse(game, position, board, signal) {
  const note = element("p", "hint", "Solving…");
  panel.replaceChildren(note);
  try {
    const verdict = await ask("verdict", game, signal);
    board.mark("wins", verdict.winning);
    note.textContent = "Working out values…";
    panel.replaceChildren(...report(position, verdict), note);
    if (position.valued) {
      panel.replaceChildren(...report(position, verdict, await ask("values", game, signal)));
    } else {
      note.textContent = "Boards have no values under these rules, since their outcomes do not add.";
    }
  } catch (error) {
    if (error instanceof NoAnswer) {
      note.remove();
      throw error;
    }
    note.textContent = sentence(error);
  }
}

/**
 * @param {Position} position
 * @param {Verdict} verdict
 * @param {Values} [values]
 */
function report(position, verdict, values) {
  const summary = element("p", "", `Outcome ${verdict.outcome}: ${explain(verdict.outcome, position.turn)}.`);
  if (values) summary.append(" Value: ", code(values.value));

  const legal = position.squares
    .filter((square) => square.legal)
    .map(({ name, label }) => ({ name, label: capital(label) }));
  if (position.pass?.legal) legal.push({ name: position.pass.name, label: `The ${position.pass.name}` });
  const moves = legal.map(({ name, label }) => {
    const wins = verdict.winning.includes(name);
    const cells = [label, wins ? "✓ wins" : "loses"];
    return line("td", wins ? "wins" : "", values ? [...cells, code(values.moves[name])] : cells);
  });
  const headings = [`${position.turn} takes`, "Result", ...(values ? ["Value left"] : [])];

  const parts =
    values?.components.map(({ board, value }) => line("td", "", [code(board), code(value)])) ?? [];
  return [
    summary,
    ...table(headings, moves),
    ...table(["Component", "Value"], parts.length > 1 ? parts : []),
  ];
}

/** @param {string} [text] */
function code(text = "") {
  return element("code", "", text);
}

/**
 * @param {"td" | "th"} tag
 * @param {string} className
 * @param {(Node | string)[]} cells
 */
function line(tag, className, cells) {
  return element("tr", className, ...cells.map((cell) => element(tag, "", cell)));
}

/**
 * Returns a list of one table, or of none if there are no rows.
 * @param {string[]} headings
 * @param {HTMLElement[]} rows
 */
function table(headings, rows) {
  return rows.length > 0 ? [element("table", "", line("th", "", headings), ...rows)] : [];
}
