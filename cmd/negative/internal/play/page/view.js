// Shows a game: the board, the words around it and the state of the controls.

import { capital, isPerson } from "./api.js";
import { byId, say } from "./dom.js";
import { Grid } from "./grid.js";
import { isWrongTry, showPuzzle } from "./puzzle.js";

/** @import { Game, Position, Puzzle, Square } from "./api.js" */

export const board = new Grid(byId("board", HTMLElement));

const hint = `${matchMedia("(pointer: coarse)").matches ? "Hold" : "Point at"} a square to see what it would flip.`;

/** @type {Record<string, string>} */
const strengths = {
  perfect: " The computer plays perfectly.",
  strong: " The computer is strong but not perfect: it estimates whatever it cannot solve at once.",
};

/**
 * @param {Game} game
 * @param {Position} position
 * @param {Puzzle} [puzzle]
 */
export function show(game, position, puzzle) {
  const last = position.moves.at(-1);
  const offered = position.squares.filter((square) => square.legal && isPerson(game, position.turn));
  board.show(position.rows, position.columns, position.squares, position);
  board.enable(offered.map((square) => square.name));
  board.mark("last", last ? [last.square] : []);
  board.mark("wins", []);
  board.onpoint = (name) => preview(offered.find((square) => square.name === name));
  preview();

  say("explanation", position.explanation + (game.side === "both" ? "" : strengths[position.opponent]));
  say("status", status(game, position, puzzle));
  say("detail", last ? `${last.player} ${last.did}.` : hint);
  showPass(position.pass, isPerson(game, position.turn));
  showPuzzle(puzzle, position);
  showOpponent(position.estimated && game.side !== "both" && !puzzle ? position.opponent : "");
  showControls(
    game,
    position.moves.some((move) => isPerson(game, move.player)),
  );
}

/**
 * Takes the board away, and leaves in the controls what they can hold of a game that cannot be shown.
 * @param {Game} game
 */
export function showNothing(game) {
  board.show(0, 0, []);
  say("explanation", "");
  say("status", "Choose a board.");
  say("detail", "");
  showPass(null, false);
  showPuzzle();
  showOpponent("");
  showControls(game, false);
}

/**
 * Puts a board in the form, in place of whatever was typed.
 * @param {string} [text]
 */
export function resetForm(text = "") {
  byId("text", HTMLTextAreaElement).value = text;
  say("mistake", "");
  say("unavailable", "");
}

/**
 * @param {Position["pass"]} pass
 * @param {boolean} offered whether it is a person's turn
 */
function showPass(pass, offered) {
  const button = byId("pass", HTMLElement);
  button.hidden = !pass;
  button.ariaDisabled = `${!(offered && pass?.legal)}`;
  button.textContent = capital(pass?.do ?? "");
}

/** @param {string} chosen the opponent, or "" if there is no choice */
function showOpponent(chosen) {
  const select = byId("opponent", HTMLSelectElement);
  select.value = chosen;
  for (const part of [select, ...select.labels]) part.hidden = !chosen;
}

/**
 * @param {Game} game
 * @param {boolean} moved whether a person has a move to take back
 */
function showControls(game, moved) {
  for (const field of ["rules", "first", "side"]) {
    const select = byId(field, HTMLSelectElement);
    select.value = game[field] ?? "";
    select.selectedIndex = Math.max(select.selectedIndex, 0);
  }
  for (const id of ["undo", "restart"]) byId(id, HTMLElement).ariaDisabled = `${!moved}`;
  byId("analyse", HTMLInputElement).checked = Boolean(game.analysis);
  say("analysis", "");
  say("problem", "");
}

/**
 * @param {Game} game
 * @param {Position} position
 * @param {Puzzle} [puzzle]
 */
function status(game, position, puzzle) {
  const { winner, turn, takes, pass, squares } = position;
  if (winner) return `${turn} has no move: ${winner === game.side ? "you win!" : `${winner} wins.`}`;
  if (isWrongTry(puzzle, position)) return `${turn} can now force a win.`;
  if (!isPerson(game, turn)) return `${turn} is thinking…`;
  const choices = [squares.some((square) => square.legal) && `take any ${takes}`, pass?.legal && pass.do];
  return `${turn === game.side ? `Your move, ${turn}` : `${turn} to move`}: ${choices.filter(Boolean).join(", or ")}.`;
}

/** @param {Square} [square] the move whose flips are marked */
function preview(square) {
  board.mark("pointed", square ? [square.name] : []);
  board.mark("flips", square?.flips ?? []);
}
