// The dialogue in which a board is drawn.

import { ask, sentence } from "./api.js";
import { byId, element, say } from "./dom.js";
import { Grid } from "./grid.js";

const dialog = byId("editor", HTMLDialogElement);
const ringPrefix = "ring:";
const blank = "AAA/AAA/AAA";

/** The drawing of one term of a sum: rows of cells, or a ring. */
class Sketch {
  root = element("div", "sketch", byId("sketch", HTMLTemplateElement).content.cloneNode(true));
  #rows = this.#input("rows");
  #columns = this.#input("columns");
  #ring = this.#input("ring");
  #grid = new Grid(/** @type {HTMLElement} */ (this.root.querySelector(".grid")));
  /** The colour of each cell by name, with "" for a gap. A cell that is not here yet is A. */
  #colours = /** @type {Map<string, string>} */ (new Map());

  /** @param {string} term as the server writes it */
  constructor(term) {
    const lines = term.replace(ringPrefix, "").split("/");
    this.#ring.checked = term.startsWith(ringPrefix);
    this.#rows.valueAsNumber = lines.length;
    this.#columns.valueAsNumber = lines[0]?.length ?? 1;
    for (const { name, row, column } of this.#cells().flat()) {
      this.#colours.set(name, lines[row - 1]?.charAt(column - 1).replace("-", "") ?? "");
    }
    this.#grid.onpress = (name) => {
      this.#colours.set(name, { A: "B", B: "" }[this.#colours.get(name) ?? "A"] ?? "A");
      this.#show();
    };
    this.root.oninput = () => this.#show();
    this.#show();
  }

  toString() {
    const lines = this.#cells().map((row) => row.map((cell) => cell.colour || "-").join(""));
    return (this.#ring.checked ? ringPrefix : "") + lines.join("/");
  }

  /** @param {string} name */
  #input(name) {
    return /** @type {HTMLInputElement} */ (this.root.querySelector(`[name=${name}]`));
  }

  get #height() {
    return this.#ring.checked ? 1 : this.#rows.valueAsNumber;
  }

  /** Returns the cells, row by row. */
  #cells() {
    return Array.from({ length: this.#height }, (_, i) =>
      Array.from({ length: this.#columns.valueAsNumber }, (_, j) => {
        const name = `r${i + 1}c${j + 1}`;
        return { name, row: i + 1, column: j + 1, colour: this.#colours.get(name) ?? "A" };
      }),
    );
  }

  #show() {
    const ring = this.#ring.checked;
    const width = this.#columns.valueAsNumber;
    const most = Number(this.#columns.max);
    this.#rows.disabled = ring;
    this.#columns.min = ring ? "3" : "1";
    this.#columns.setCustomValidity(this.#height * width > most ? `A board has at most ${most} cells.` : "");
    const fault = this.#rows.validationMessage || this.#columns.validationMessage;
    say("misdrawn", fault);
    if (!fault)
      this.#grid.show(this.#height, width, this.#cells().flat(), ring ? [{ from: 1, to: width }] : []);
  }
}

/**
 * Opens the dialogue on a typed board, and passes on the board drawn unless it is cancelled.
 * @param {string} typed
 * @param {(board: string) => void} keep
 */
export async function draw(typed, keep) {
  const { start, fault } = await ask("position", { board: typed.trim() || blank }).then(
    ({ start }) => ({ start, fault: "" }),
    (error) => ({ start: blank, fault: `${sentence(error)} This is a new drawing.` }),
  );
  const sketches = start.split("+").map((term) => new Sketch(term));
  byId("sketches", HTMLElement).replaceChildren(...sketches.map((sketch) => sketch.root));
  say("misdrawn", fault);
  dialog.returnValue = "";
  dialog.onclose = () => dialog.returnValue === "keep" && keep(sketches.join("+"));
  dialog.showModal();
}
