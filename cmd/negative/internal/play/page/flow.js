// The flow of a game: it is opened from the address, changed or replaced, and the computer answers.

import { address, readAddress } from "./address.js";
import { analyse } from "./analysis.js";
import { ask, isPerson, NoAnswer, sentence } from "./api.js";
import { byId, say } from "./dom.js";
import { clearNotices, notify } from "./notices.js";
import { checkPuzzle, findPuzzle, isWrongTry } from "./puzzle.js";
import { board, resetForm, show, showNothing, showStrength } from "./view.js";

/** @import { Game, Position } from "./api.js" */

/** The least time before the computer moves, in milliseconds, so that the last move can be seen. */
const pause = 600;

const main = byId("main", HTMLElement);

/** @type {Game} */
export let game = {};
/** @type {Position | undefined} */
export let position;
let underWay = new AbortController();
/**
 * The game that was left, and how far back in the history it is, until the new one is played.
 * @type {{kind: string, steps: number} | undefined}
 */
let replaced;
/**
 * Whether each of the computer's moves was perfect, by the line of play that ends with it.
 * @type {Map<string, boolean>}
 */
const wasPerfect = new Map();

/**
 * Cancels whatever is being asked of the server and runs a task in its place.
 * @param {(signal: AbortSignal) => Promise<void>} task
 */
async function run(task) {
  underWay.abort();
  underWay = new AbortController();
  const { signal } = underWay;
  main.ariaBusy = "true";
  clearNotices();
  try {
    await task(signal);
  } catch (error) {
    if (!signal.aborted) complain(error, () => run(task));
  }
  if (!signal.aborted) main.ariaBusy = "false";
}

/**
 * Says why a task failed, and offers to run it again if that may help.
 * @param {unknown} error
 * @param {() => void} retry
 */
function complain(error, retry) {
  if (!(error instanceof NoAnswer)) return say("problem", sentence(error));
  say("status", "The game is waiting for the server.");
  notify(sentence(error), { label: "Try again", act: retry });
}

/** Opens the game in the address. */
export function open() {
  return run(async (signal) => {
    game = readAddress();
    position = replaced = undefined;
    showNothing(game);
    resetForm(game.board);
    if (game.puzzle && !game.board) game.board = (await findPuzzle(game, signal)).board;
    await play(game, signal, true);
  });
}

/** @param {Game} fields those of the present game that are to change */
export function change(fields) {
  replaced = undefined;
  return run((signal) => play({ ...game, ...fields }, signal));
}

/** @param {string} square */
export function take(square) {
  return change(after(square));
}

/** Lets the computer answer a wrong try at a puzzle. */
export function playOn() {
  return run(reply);
}

/**
 * Starts a new game, which Back can leave. If it cannot be had, the present game goes on.
 * @param {(signal: AbortSignal) => Promise<Game>} choose
 * @param {string} complaint the id of the element that says why not
 */
export function begin(choose, complaint) {
  return run(async (signal) => {
    let wanted;
    try {
      wanted = await choose(signal);
    } catch (error) {
      if (signal.aborted || error instanceof NoAnswer) throw error;
      say(complaint, sentence(error));
      return position && play(game, signal);
    }
    offerWayBack(wanted);
    history.pushState(null, "", address(wanted));
    scrollTo(0, 0); // on a phone the board is above the controls
    await play(wanted, signal, true);
  });
}

/**
 * Gives notice if a new game is about to replace one that a person may want back.
 * @param {Game} wanted
 */
function offerWayBack(wanted) {
  if (position && (game.puzzle ? !wanted.puzzle : hasMoved() && !position.winner)) {
    replaced = { kind: game.puzzle ? "puzzle" : "unfinished game", steps: 0 };
  }
  if (!replaced) return;
  const steps = ++replaced.steps;
  const remedy = { label: "Go back to it", act: () => history.go(-steps) };
  notify(`A new game has replaced your ${replaced.kind}.`, remedy);
}

/**
 * Shows a game, and makes the computer's move if it is due.
 * @param {Game} wanted
 * @param {AbortSignal} signal
 * @param {boolean} fresh whether it is a new game, which resets the form
 */
async function play(wanted, signal, fresh = false) {
  const now = await ask("position", wanted, signal);
  const moves = now.moves.map((move) => move.square).join();
  const read = { board: now.start, rules: now.rules, first: now.first, side: wanted.side || "Alice", moves };
  let puzzle;
  try {
    if (wanted.puzzle) puzzle = await checkPuzzle({ ...read, puzzle: wanted.puzzle }, signal);
  } catch (error) {
    if (signal.aborted || error instanceof NoAnswer) throw error;
    notify(`This is an ordinary game. ${sentence(error)}`);
  }
  position = now;
  const { opponent = "", analysis = "" } = wanted;
  game = { ...read, opponent, puzzle: `${puzzle?.number ?? ""}`, analysis };
  history.replaceState(null, "", address(game));
  if (fresh) resetForm(now.start);
  show(game, now, puzzle);
  const answered = now.moves.findLastIndex((move) => !isPerson(game, move.player));
  showStrength(game, now, wasPerfect.get(lineOfPlay(now.moves.slice(0, answered + 1))));

  if (!now.winner && !isPerson(game, now.turn) && !isWrongTry(puzzle, now)) return reply(signal);
  if (game.analysis) await analyse(game, now, board, signal);
}

/**
 * Makes the computer's move.
 * @param {AbortSignal} signal
 * @returns {Promise<void>}
 */
async function reply(signal) {
  const [{ square, perfect }] = await Promise.all([
    ask("reply", game, signal),
    new Promise((resolve) => setTimeout(resolve, pause)),
  ]);
  signal.throwIfAborted();
  wasPerfect.set(lineOfPlay([...(position?.moves ?? []), { square }]), perfect);
  await play({ ...game, ...after(square) }, signal);
}

/**
 * Names some moves from the start of the present game.
 * @param {{square: string}[]} moves
 */
function lineOfPlay(moves) {
  return [game.board, game.rules, game.first, ...moves.map((move) => move.square)].join(" ");
}

function hasMoved() {
  return position?.moves.some((move) => isPerson(game, move.player));
}

/** @param {string} square */
function after(square) {
  return { moves: game.moves ? `${game.moves},${square}` : square };
}
