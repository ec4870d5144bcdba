// The server's questions and answers. Every rule and every result comes through here.

/**
 * A game is the fields of the address: board, rules, first, side, opponent, moves, puzzle and analysis.
 * @typedef {Record<string, string>} Game
 *
 * @typedef {object} Square
 * @property {string} name such as r1c3
 * @property {string} label its place in words
 * @property {number} row
 * @property {number} column
 * @property {string} colour A or B, or empty once it is taken
 * @property {boolean} legal whether the player to move may take it
 * @property {string[]} flips the squares that change colour if it is taken
 *
 * @typedef {{family: string, top: number, left: number, bottom: number, right: number}} Region
 * @typedef {Pick<Position, "regions" | "graph">} Joins
 * @typedef {{x: number, y: number}} Point
 *
 * @typedef {object} Graph a picture of a board, in which a vertex is one unit wide
 * @property {Point} size
 * @property {Point[]} centres
 * @property {Point[]} numbers where each vertex's number stands
 * @property {[number, number][]} edges between squares, by index
 *
 * @typedef {object} Position
 * @property {string} start the board that the game began on
 * @property {string} rules
 * @property {string} explanation the rules in words
 * @property {boolean} valued whether boards have values under the rules
 * @property {string} first
 * @property {string} opponent how the computer plays: perfect or strong
 * @property {number} seconds the longest that the computer thinks
 * @property {number} rows
 * @property {number} columns
 * @property {Square[]} squares
 * @property {Region[]} regions the parts that are not joined as on squared paper
 * @property {Graph | null} graph if the board is drawn as one
 * @property {{player: string, square: string, did: string, row: number, column: number}[]} moves a pass has row 0
 * @property {string} turn
 * @property {string} takes the colour that the player to move takes
 * @property {{name: string, do: string, legal: boolean} | null} pass the move that takes no square, if the rules have one
 * @property {string} winner empty until the game is over
 *
 * @typedef {{outcome: string, winning: string[]}} Verdict
 *
 * @typedef {object} Values
 * @property {string} value
 * @property {Record<string, string>} moves the value left by taking each square
 * @property {{board: string, value: string}[]} components
 *
 * @typedef {object} Puzzle
 * @property {string} board
 * @property {number} number
 * @property {number} count how many there are under the rules
 * @property {string} answer the only move that wins
 *
 * @typedef {object} Answers
 * @property {Position} position
 * @property {{square: string, perfect: boolean}} reply
 * @property {Verdict} verdict
 * @property {Values} values
 * @property {Puzzle} puzzle
 */

/** The error of a question that got no answer, and may get one later. */
export class NoAnswer extends Error {}

/**
 * Asks the server about a game. Aborting the signal cancels its search.
 * @template {keyof Answers} Question
 * @param {Question} question
 * @param {Game} game
 * @param {AbortSignal} [signal]
 * @returns {Promise<Answers[Question]>}
 */
export async function ask(question, game, signal) {
  const request = { method: "POST", body: new URLSearchParams(game), signal };
  const response = await fetch(`api/${question}`, request).catch(() => {
    throw new NoAnswer("The server does not answer. Is “negative play” still running?");
  });
  if (!response.ok) throw new Error(await response.text());
  return response.json();
}

/**
 * Reports whether a person, and not the computer, makes a player's moves.
 * @param {Game} game
 * @param {string} player
 */
export function isPerson(game, player) {
  return game.side === "both" || game.side === player;
}

/**
 * Returns what went wrong, as a sentence.
 * @param {unknown} error
 */
export function sentence(error) {
  const text = (error instanceof Error ? error.message : String(error)).trim();
  return capital(text) + (/[.?]$/.test(text) ? "" : ".");
}

/** @param {string} text */
export function capital(text) {
  return text.charAt(0).toUpperCase() + text.slice(1);
}
