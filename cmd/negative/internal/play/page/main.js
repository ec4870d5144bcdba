// What each control does. The whole state is the page's address: a control changes the game in it,
// or begins another.

import { ask, isPerson } from "./api.js";
import { byId } from "./dom.js";
import { draw } from "./editor.js";
import { begin, change, game, open, playOn, position, take } from "./flow.js";
import { findPuzzle } from "./puzzle.js";
import { board } from "./view.js";

const setup = byId("setup", HTMLFormElement);
const text = byId("text", HTMLTextAreaElement);
const rules = byId("rules", HTMLSelectElement);
const side = byId("side", HTMLSelectElement);
const opponent = byId("opponent", HTMLSelectElement);
const first = byId("first", HTMLSelectElement);
const analysis = byId("analyse", HTMLInputElement);

/**
 * @param {number} number
 * @param {string} under the rules
 */
function beginPuzzle(number, under = rules.value) {
  const wanted = { rules: under, puzzle: `${number}` };
  begin(async (signal) => ({ ...wanted, board: (await findPuzzle(wanted, signal)).board }), "unavailable");
}

/** @param {number} step */
function stepPuzzle(step) {
  beginPuzzle((position && game.puzzle ? Number(game.puzzle) : 0) + step);
}

function undo() {
  const moves = position?.moves ?? [];
  const last = moves.findLastIndex((move) => isPerson(game, move.player));
  const kept = moves.slice(0, last).map((move) => move.square);
  change({ moves: kept.join() });
}

/** What each button does, by id. */
const buttons = {
  undo,
  pass: () => take(position?.pass?.name ?? ""),
  restart: () => change({ moves: "" }),
  retry: () => change({ moves: "" }),
  "play-on": playOn,
  previous: () => stepPuzzle(-1),
  next: () => stepPuzzle(1),
  onward: () => stepPuzzle(1),
  more: () => beginPuzzle(1, rules.options[(rules.selectedIndex + 1) % rules.length]?.value),
  draw: () =>
    draw(text.value, (drawn) => {
      text.value = drawn;
      setup.requestSubmit();
    }),
};
for (const [id, act] of Object.entries(buttons)) {
  const button = byId(id, HTMLButtonElement);
  button.onclick = () => button.ariaDisabled === "true" || act();
}

board.onpress = take;
setup.onsubmit = (event) => {
  event.preventDefault();
  const wanted = { board: text.value, rules: rules.value, first: first.value, side: side.value };
  begin(async (signal) => {
    await ask("position", wanted, signal);
    return { ...wanted, opponent: game.opponent ?? "", analysis: game.analysis ?? "" };
  }, "mistake");
};
text.onkeydown = (event) => {
  if (event.key !== "Enter" || event.shiftKey) return;
  event.preventDefault();
  setup.requestSubmit();
};
rules.onchange = () => (position && game.puzzle ? stepPuzzle(0) : setup.requestSubmit());
first.onchange = () => setup.requestSubmit();
side.onchange = () => change({ side: side.value });
opponent.onchange = () => change({ opponent: opponent.value });
analysis.onchange = () => change({ analysis: analysis.checked ? "on" : "" });
addEventListener("resize", () => position && board.needsRewrapping && change({}));
addEventListener("popstate", open);
open();
