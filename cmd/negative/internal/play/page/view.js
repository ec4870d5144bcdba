// Shows a game: the board, the words around it and the state of the controls.

import { capital, isPerson } from "./api.js";
import { byId, say } from "./dom.js";
import { Grid } from "./grid.js";
import { isWrongTry, showPuzzle } from "./puzzle.js";

/** @import { Game, Position, Puzzle, Square } from "./api.js" */

export const board = new Grid(byId("board", HTMLElement));

const hint = `${matchMedia("(pointer: coarse)").matches ? "Hold" : "Point at"} a square to see what it would flip.`;

const wrapping =
  " This board is one row, wrapped to fit: each line carries on from the last, and no square has a neighbour above or below.";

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

  say("explanation", position.explanation + (board.isWrapped ? wrapping : ""));
  say("status", status(game, position, puzzle));
  say("detail", last ? `${last.player} ${last.did}.` : hint);
  showPass(position.pass, isPerson(game, position.turn));
  showPuzzle(puzzle, position);
  showOpponent(game.side !== "both" && !puzzle ? position.opponent : "");
  showControls(
    game,
    position.moves.some((move) => isPerson(game, move.player)),
  );
}

/**
 * Says how well the computer is playing.
 * @param {Game} game
 * @param {Position} position
 * @param {boolean} [perfect] whether its last move was, if this page saw it made
 */
export function showStrength(game, { seconds }, perfect) {
  const time = `${seconds} second${seconds === 1 ? "" : "s"}`;
  let words = `The computer plays perfectly once it can solve the position in ${time}.`;
  if (perfect) words = "The computer is playing perfectly now: it solved the position before its last move.";
  if (perfect === false)
    words = `The computer may not be playing perfectly: it could not solve the position in ${time}.`;
  say("strength", game.side === "both" ? "" : words);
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
  say("strength", "");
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
