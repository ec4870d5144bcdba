// The page's address, which holds the whole game.

import { notify } from "./notices.js";

/** @import { Game } from "./api.js" */

const fields = ["board", "rules", "first", "side", "opponent", "moves", "puzzle", "analysis"];

/**
 * What each word means in the fields that are a choice of a few.
 * @type {Record<string, Record<string, string>>}
 */
const meanings = {
  side: { alice: "Alice", bob: "Bob", both: "both" },
  opponent: { perfect: "perfect", strong: "strong" },
  analysis: { on: "on", off: "", yes: "on", no: "", true: "on", false: "", 1: "on", 0: "" },
};

/** Returns the game in the address, and gives notice of each field that has to be left out. */
export function readAddress() {
  /** @type {Game} */
  const game = {};
  // A + in a typed address is a sum, not a space.
  for (const [field, word] of new URLSearchParams(location.search.replaceAll("+", "%2B"))) {
    if (!fields.includes(field)) {
      notify(`“${field}” in the address is ignored: the fields are ${fields.join(", ")}.`);
      continue;
    }
    if (field in game) notify(`“${field}” is in the address twice: the last one counts.`);
    const choices = meanings[field];
    if (!choices || !word) {
      game[field] = word;
    } else if (Object.hasOwn(choices, word.toLowerCase())) {
      game[field] = choices[word.toLowerCase()] ?? "";
    } else {
      notify(
        `“${field}=${word}” in the address is ignored: the choices are ${Object.keys(choices).join(", ")}.`,
      );
    }
  }
  return game;
}

/**
 * Writes a game as a query, leaving readable the characters that need no escape there.
 * @param {Game} game
 */
export function address(game) {
  const query = new URLSearchParams(Object.entries(game).filter(([, value]) => value));
  return `?${query}`.replace(/%(2C|2F|3A)/g, decodeURIComponent);
}
