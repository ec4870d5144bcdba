// The flow of a game. Its whole state is the page's address: each control makes a new game from the
// present one and hands it to `go`.

import { analyse } from "./analysis.js";
import { ask, sentence } from "./api.js";
import { byId, say } from "./dom.js";
import { draw } from "./editor.js";
import { Grid } from "./grid.js";

/** @import { Game, Position } from "./api.js" */

/** The least time before the computer moves, in milliseconds, so that the last move can be seen. */
const pause = 600;

const main = byId("main", HTMLElement);
const setup = byId("setup", HTMLFormElement);
const text = byId("text", HTMLTextAreaElement);
const rules = byId("rules", HTMLSelectElement);
const side = byId("side", HTMLSelectElement);
const first = byId("first", HTMLSelectElement);
const analysis = byId("analyse", HTMLInputElement);
const undo = byId("undo", HTMLButtonElement);
const restart = byId("restart", HTMLButtonElement);
const previous = byId("previous", HTMLButtonElement);
const next = byId("next", HTMLButtonElement);
const sides = Array.from(side.options, (option) => option.value);
const board = new Grid(byId("board", HTMLElement), (name) => go(after(name)), preview);

/** @type {Game} */
let game = {};
/** @type {Position | undefined} */
let position;
let underWay = new AbortController();

/**
 * Cancels whatever is being asked of the server and runs a task in its place.
 * @param {(signal: AbortSignal) => Promise<void>} task
 */
async function run(task) {
  underWay.abort();
  underWay = new AbortController();
  const { signal } = underWay;
  main.ariaBusy = "true";
  try {
    await task(signal);
  } catch (error) {
    if (!signal.aborted) say("problem", sentence(error));
  }
  if (!signal.aborted) main.ariaBusy = "false";
}

/** @param {Game} wanted */
function go(wanted) {
  return run((signal) => play(wanted, signal));
}

/**
 * Starts a new game, which Back can leave. If it cannot be had, the present game goes on.
 * @param {(signal: AbortSignal) => Promise<Game>} choose
 * @param {string} complaint the id of the element that says why not
 */
function begin(choose, complaint) {
  return run(async (signal) => {
    let wanted;
    try {
      wanted = await choose(signal);
    } catch (error) {
      if (signal.aborted) return;
      say(complaint, sentence(error));
      return position && play(game, signal);
    }
    history.pushState(null, "", address(wanted));
    scrollTo(0, 0); // on a phone the board is above the controls
    await play(wanted, signal, true);
  });
}

/**
 * Shows a game, and makes the computer's move if it is due.
 * @param {Game} wanted
 * @param {AbortSignal} signal
 * @param {boolean} fresh whether it is a new game, which resets the form
 */
async function play(wanted, signal, fresh = false) {
  const now = await ask("position", wanted, signal);
  position = now;
  game = {
    board: now.start,
    rules: now.rules,
    first: now.first,
    side: sides.find((name) => name.toLowerCase() === wanted.side?.toLowerCase()) ?? "Alice",
    moves: now.moves.map((move) => move.square).join(),
    puzzle: Number(wanted.puzzle) >= 1 ? `${Math.floor(Number(wanted.puzzle))}` : "",
    analysis: wanted.analysis ? "on" : "",
  };
  history.replaceState(null, "", address(game));
  if (fresh) {
    text.value = now.start;
    say("mistake", "");
    say("unavailable", "");
  }
  show(now);
  if (game.puzzle) await judge(now, signal);
  if (!now.winner && !isPerson(now.turn)) {
    const [reply] = await Promise.all([
      ask("reply", game, signal).catch((error) => {
        if (!signal.aborted) say("status", `${now.turn} cannot choose a move.`);
        throw error;
      }),
      new Promise((resolve) => setTimeout(resolve, pause)),
    ]);
    await play(after(reply.square), signal);
  } else if (game.analysis) {
    await analyse(game, now, board, signal);
  }
}

/** @param {Position} now */
function show(now) {
  const last = now.moves.at(-1);
  const legal = now.squares.filter((square) => square.legal && isPerson(now.turn));
  board.show(now.rows, now.columns, now.squares, now.rings);
  board.enable(legal.map((square) => square.name));
  board.mark("last", last ? [last.square] : []);
  board.mark("wins", []);
  preview("");

  say("explanation", now.explanation);
  say("status", status(now));
  const news = last && `${last.player} took row ${last.row}, column ${last.column}.`;
  if (!game.puzzle) say("detail", news ?? "Point at a square to see what it would flip.");
  say("problem", "");
  rules.value = now.rules;
  first.value = now.first;
  side.value = game.side ?? "";
  analysis.checked = Boolean(game.analysis);
  say("analysis", "");
  undo.ariaDisabled = restart.ariaDisabled = `${!now.moves.some((move) => isPerson(move.player))}`;
  previous.hidden = !(Number(game.puzzle) > 1);
  next.textContent = game.puzzle ? "Next" : "Try one";
}

/** @param {Position} now */
function status({ winner, turn, takes }) {
  if (winner) return `${turn} has no move: ${winner === game.side ? "you win!" : `${winner} wins.`}`;
  if (!isPerson(turn)) return `${turn} is thinking…`;
  return `${turn === game.side ? `Your move, ${turn}` : `${turn} to move`}: take any ${takes}.`;
}

/**
 * Says how the puzzle stands, which its first move decides.
 * @param {Position} now
 * @param {AbortSignal} signal
 */
async function judge({ moves: [tried] }, signal) {
  let verdict = "find the only winning move.";
  if (tried) {
    const { winning } = await ask("verdict", { ...game, moves: "" }, signal);
    verdict = winning.includes(tried.square)
      ? "solved! Play on, or try the next."
      : "that loses. Try another move.";
  }
  say("detail", `Puzzle ${game.puzzle}: ${verdict}`);
}

/** @param {string} name a square, whose neighbours are marked if it can be taken now */
function preview(name) {
  const square = position?.squares.find((square) => square.name === name && square.legal);
  const shown = square && position && isPerson(position.turn);
  board.mark("pointed", shown ? [name] : []);
  board.mark("flips", shown ? square.flips : []);
}

/** @param {string} player */
function isPerson(player) {
  return game.side === "both" || game.side === player;
}

/** @param {string} square */
function after(square) {
  return { ...game, moves: game.moves ? `${game.moves},${square}` : square };
}

/**
 * Writes a game as a query, leaving readable the characters that need no escape there.
 * @param {Game} fields
 */
function address(fields) {
  const query = new URLSearchParams(Object.entries(fields).filter(([, value]) => value));
  return `?${query}`.replace(/%(2C|2F|3A)/g, decodeURIComponent);
}

/** Opens the game in the address. */
function open() {
  // A + in a typed address is a sum, not a space.
  const wanted = Object.fromEntries(new URLSearchParams(location.search.replaceAll("+", "%2B")));
  text.value = wanted.board ?? "";
  return run((signal) => play(wanted, signal, true));
}

/** @param {number} step */
function changePuzzle(step) {
  const wanted = { rules: rules.value, puzzle: `${Number(game.puzzle ?? "") + step}` };
  return begin(async (signal) => ({ ...wanted, ...(await ask("puzzle", wanted, signal)) }), "unavailable");
}

setup.onsubmit = (event) => {
  event.preventDefault();
  const wanted = { board: text.value, rules: rules.value, first: first.value, side: side.value };
  begin(async (signal) => {
    await ask("position", wanted, signal);
    return { ...wanted, analysis: game.analysis ?? "" };
  }, "mistake");
};
text.onkeydown = (event) => {
  if (event.key !== "Enter" || event.shiftKey) return;
  event.preventDefault();
  setup.requestSubmit();
};
rules.onchange = first.onchange = () => setup.requestSubmit();
side.onchange = () => go({ ...game, side: side.value, puzzle: "" });
analysis.onchange = () => go({ ...game, analysis: analysis.checked ? "on" : "" });
restart.onclick = () => restart.ariaDisabled === "true" || go({ ...game, moves: "" });
undo.onclick = () => {
  const moves = position?.moves ?? [];
  const last = moves.findLastIndex((move) => isPerson(move.player));
  const kept = moves.slice(0, last).map((move) => move.square);
  if (last >= 0) go({ ...game, moves: kept.join() });
};
byId("draw", HTMLButtonElement).onclick = () =>
  draw(position ?? { rows: 3, columns: 3, squares: [] }, (drawn) => {
    text.value = drawn;
    setup.requestSubmit();
  });
previous.onclick = () => changePuzzle(-1);
next.onclick = () => changePuzzle(1);
addEventListener("popstate", open);
open();
