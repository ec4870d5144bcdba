// The dialogue in which a board is drawn.

import { ask, sentence } from "./api.js";
import { byId, element, say } from "./dom.js";
import { Grid } from "./grid.js";

const dialog = byId("editor", HTMLDialogElement);
const blank = "AAA/AAA/AAA";

/** @import { Joins } from "./api.js" */

/** The drawing of one term of a sum: rows of cells, or the colours of a graph. */
class Sketch {
  root = element("div", "sketch", byId("sketch", HTMLTemplateElement).content.cloneNode(true));
  #rows = this.#input("rows");
  #columns = this.#input("columns");
  #family = this.#input("family");
  #grid = new Grid(/** @type {HTMLElement} */ (this.root.querySelector(".grid")));
  /** The colour of each cell by name, with "" for a gap. A cell that is not here yet is A. */
  #colours = /** @type {Map<string, string>} */ (new Map());
  #graph;

  /**
   * @param {string} prefix of the term, such as "ring:"
   * @param {string} cells as the server writes them
   * @param {Joins["graph"]} picture that of a graph
   */
  constructor(prefix, cells, picture) {
    const lines = cells.split("/");
    this.#graph = picture && { prefix, picture };
    this.#family.value = picture ? "" : prefix.slice(0, -1);
    if (picture) this.root.querySelector(".row")?.remove();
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
    return (this.#graph?.prefix ?? (this.#family.value && `${this.#family.value}:`)) + lines.join("/");
  }

  /** @param {string} name */
  #input(name) {
    return /** @type {HTMLInputElement} */ (this.root.querySelector(`[name=${name}]`));
  }

  get #height() {
    return this.#family.value === "ring" ? 1 : this.#rows.valueAsNumber;
  }

  /** Returns the cells, row by row. */
  #cells() {
    return Array.from({ length: this.#height }, (_, i) =>
      Array.from({ length: this.#columns.valueAsNumber }, (_, j) => {
        const name = `r${i + 1}c${j + 1}`;
        const label = this.#graph ? `vertex ${j + 1}` : `row ${i + 1}, column ${j + 1}`;
        return { name, label, row: i + 1, column: j + 1, colour: this.#colours.get(name) ?? "A" };
      }),
    );
  }

  #show() {
    const family = this.#family.value;
    const width = this.#columns.valueAsNumber;
    const most = Number(this.#columns.max);
    this.#rows.disabled = family === "ring";
    this.#rows.min = { torus: "3", cylinder: "2" }[family] ?? "1";
    this.#columns.min = family === "" || family === "king" ? "1" : "3";
    this.#columns.setCustomValidity(this.#height * width > most ? `A board has at most ${most} cells.` : "");
    const fault = this.#rows.validationMessage || this.#columns.validationMessage;
    say("misdrawn", fault);
    if (fault) return;
    const regions = family ? [{ family, top: 1, left: 1, bottom: this.#height, right: width }] : [];
    this.#grid.show(this.#height, width, this.#cells().flat(), {
      regions,
      graph: this.#graph?.picture ?? null,
    });
  }
}

/** @param {string} term as the server writes it */
async function sketchOf(term) {
  const prefix = term.slice(0, term.lastIndexOf(":") + 1);
  const cells = term.slice(prefix.length);
  const whole =
    prefix.startsWith("graph:") && (await ask("position", { board: prefix + "A".repeat(cells.length) }));
  return new Sketch(prefix, cells, whole ? whole.graph : null);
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
  const sketches = await Promise.all(start.split("+").map(sketchOf));
  byId("sketches", HTMLElement).replaceChildren(...sketches.map((sketch) => sketch.root));
  say("misdrawn", fault);
  dialog.returnValue = "";
  dialog.onclose = () => dialog.returnValue === "keep" && keep(sketches.join("+"));
  dialog.showModal();
}
