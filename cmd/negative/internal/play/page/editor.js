// The dialogue in which a board is drawn.

import { byId } from "./dom.js";
import { Grid } from "./grid.js";

const dialog = byId("editor", HTMLDialogElement);
const rows = byId("rows", HTMLInputElement);
const columns = byId("columns", HTMLInputElement);

/** The colour of each cell by name, with "" for a gap. A cell that is not here yet is A. */
const colours = /** @type {Map<string, string>} */ (new Map());

const grid = new Grid(byId("sketch", HTMLElement), (name) => {
  colours.set(name, { A: "B", B: "" }[colours.get(name) ?? "A"] ?? "A");
  show();
});

/** Returns the cells of the drawing, row by row. */
function drawing() {
  return Array.from({ length: rows.valueAsNumber }, (_, i) =>
    Array.from({ length: columns.valueAsNumber }, (_, j) => {
      const name = `r${i + 1}c${j + 1}`;
      return { name, row: i + 1, column: j + 1, colour: colours.get(name) ?? "A" };
    }),
  );
}

function show() {
  if (rows.validity.valid && columns.validity.valid) {
    grid.show(rows.valueAsNumber, columns.valueAsNumber, drawing().flat());
  }
}

rows.oninput = columns.oninput = show;

/**
 * Opens the dialogue on a copy of a position, and passes on the board drawn unless it is cancelled.
 * @param {Pick<import("./api.js").Position, "rows" | "columns" | "squares">} from
 * @param {(board: string) => void} keep
 */
export function draw(from, keep) {
  rows.valueAsNumber = Math.min(from.rows, Number(rows.max));
  columns.valueAsNumber = Math.min(from.columns, Number(columns.max));
  colours.clear();
  for (const cell of drawing().flat()) colours.set(cell.name, "");
  for (const square of from.squares) colours.set(square.name, square.colour);
  show();
  dialog.returnValue = "";
  dialog.onclose = () => {
    if (dialog.returnValue !== "keep") return;
    const lines = drawing().map((row) => row.map((cell) => cell.colour || "-").join(""));
    keep(lines.join("/"));
  };
  dialog.showModal();
}
