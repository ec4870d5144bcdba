// Puzzles: whether a game is one, and the banner that says how it stands.

import { ask } from "./api.js";
import { byId, say } from "./dom.js";

/** @import { Game, Position, Puzzle } from "./api.js" */

/** @type {Map<string, Puzzle>} */
const found = new Map();

/**
 * Returns the puzzle that a game's rules and number name.
 * @param {Game} game
 * @param {AbortSignal} signal
 */
export async function findPuzzle(game, signal) {
  const key = `${game.rules} ${game.puzzle}`;
  const puzzle = found.get(key) ?? (await ask("puzzle", game, signal));
  found.set(key, puzzle);
  return puzzle;
}

/**
 * Returns the puzzle that a game claims to be, or throws the reason why it is not.
 * @param {Game} game as the server writes it
 * @param {AbortSignal} signal
 */
export async function checkPuzzle(game, signal) {
  const puzzle = await findPuzzle(game, signal);
  if (puzzle.board !== game.board) throw new Error(`puzzle ${puzzle.number} has another board`);
  if (game.first !== "Alice" || game.side !== "Alice")
    throw new Error("in a puzzle you are Alice, and move first");
  return puzzle;
}

/**
 * Reports whether a wrong try has just been made, at which the game stops.
 * @param {Puzzle | undefined} puzzle
 * @param {Position} position
 */
export function isWrongTry(puzzle, { moves }) {
  return puzzle !== undefined && moves.length === 1 && moves[0]?.square !== puzzle.answer;
}

/**
 * Returns the words for how a puzzle stands, and the ids of the buttons to offer. The first move
 * decides it, so the verdict gives way once the person has played on.
 * @param {Puzzle} puzzle
 * @param {Position} position
 * @returns {{verdict?: string, text: string, offers: string[]}}
 */
function standing({ number, count, answer }, { moves, winner }) {
  const [tried] = moves;
  if (!tried) return { text: "Find the only winning move.", offers: [] };
  if (tried.square !== answer) {
    if (moves.length > 1) return { text: "You played on after a losing first move.", offers: ["retry"] };
    const move = tried.row ? `Taking row ${tried.row}, column ${tried.column}` : `The ${tried.square}`;
    const text = `${move} loses.`;
    return { verdict: "wrong", text, offers: winner ? ["retry"] : ["retry", "play-on"] };
  }
  const onward = number < count ? "onward" : "more";
  if (winner === "Bob") {
    return { text: "Your first move was right, but a later one lost.", offers: ["retry", onward] };
  }
  if (moves.length > 2 && !winner)
    return { text: "You played on after the right first move.", offers: [onward] };
  const text =
    number < count
      ? "That was the only winning move."
      : "That was the last puzzle under these rules. Well done!";
  return { verdict: "solved", text, offers: [onward] };
}

/**
 * @param {Puzzle} [puzzle] none if the game is an ordinary one
 * @param {Position} [position]
 */
export function showPuzzle(puzzle, position) {
  const banner = byId("puzzle", HTMLElement);
  banner.hidden = !puzzle;
  byId("previous", HTMLElement).hidden = !puzzle || puzzle.number === 1;
  byId("next", HTMLElement).hidden = puzzle !== undefined && puzzle.number === puzzle.count;
  say("next", puzzle ? "Next" : "Try one");
  if (!puzzle || !position) return;

  const { verdict = "", text, offers } = standing(puzzle, position);
  banner.dataset.verdict = verdict;
  say("verdict", `Puzzle ${puzzle.number} of ${puzzle.count}${verdict && `: ${verdict}`}`);
  say("standing", text);
  for (const button of banner.querySelectorAll("button")) button.hidden = !offers.includes(button.id);
}
