// A grid of buttons, for the board and for the drawing. It is one stop for Tab, and the arrow keys
// move within it.

import { capital } from "./api.js";
import { element } from "./dom.js";
import { drawEdges, place } from "./graph.js";

/** @import { Graph, Joins, Region } from "./api.js" */
/** @typedef {{name: string, label: string, row: number, column: number, colour: string}} Cell */

/** How long a finger must stay on a cell, in milliseconds, to be looking and not pressing. */
const longPress = 400;
/** The most cells in a line of a board of one row. */
const longestLine = 20;
/** The pixels that the smallest cell takes with its gap, and those beside a line, as in grid.css. */
const cellRoom = 26;
const margins = 42;

export class Grid {
  /** @type {((name: string) => void) | undefined} */
  onpress;
  /**
   * Told the cell under the pointer, a finger or the focus, or "".
   * @type {((name: string) => void) | undefined}
   */
  onpoint;

  /** @type {Map<string, {cell: Cell, button: HTMLButtonElement}>} */
  #entries = new Map();
  /** @type {{line: Element | undefined, ends: (HTMLButtonElement | undefined)[]}[]} the edges of a graph */
  #lines = [];
  #layout = "";
  #across = 0;
  /** The length of the board if it is one row of cells, which can be wrapped, and otherwise 0. */
  #rowLength = 0;
  #root;

  /** @param {HTMLElement} root */
  constructor(root) {
    this.#root = root;
  }

  get isWrapped() {
    return this.#across < this.#rowLength;
  }

  /** Whether the room has changed so much that a row should be shown again. */
  get needsRewrapping() {
    return this.#rowLength > 0 && this.#lineLength() !== this.#across;
  }

  /** Returns the cells in each line of a row: all if they fit, or else a round number. */
  #lineLength() {
    const room = this.#root.parentElement?.clientWidth || innerWidth * 0.8; // a drawing is made off the page
    const most = Math.min(Math.max(Math.floor((room - margins) / cellRoom), 5), longestLine);
    if (this.#rowLength <= most) return this.#rowLength;
    return most < 10 ? most : most - (most % 5);
  }

  /**
   * Shows cells, given in reading order. While the layout stays the same so do the buttons, and
   * with them the focus.
   * @param {number} rows
   * @param {number} columns
   * @param {Cell[]} cells
   * @param {Joins} joins
   */
  show(rows, columns, cells, { regions, graph } = { regions: [], graph: null }) {
    this.#rowLength = rows === 1 && !graph ? columns : 0;
    const across = this.#lineLength() || columns;
    const layout = JSON.stringify([rows, columns, across, cells.map((cell) => cell.name), regions, graph]);
    if (layout !== this.#layout) {
      this.#layout = layout;
      this.#lines = [];
      this.#entries = new Map(cells.map((cell, i) => [cell.name, { cell, button: this.#button(cell, i) }]));
      this.#root.classList.toggle("graph", graph !== null);
      this.#root.classList.toggle("wrapped", across < columns);
      this.#root.classList.toggle(
        "joined",
        regions.some(({ family }) => family !== "ring"),
      );
      if (graph) this.#layOutGraph(rows, graph);
      else this.#layOut(rows, columns, across, regions);
    }
    for (const { name, label, colour } of cells) {
      const button = this.#entries.get(name)?.button;
      if (!button) continue;
      button.dataset.colour = button.textContent = colour;
      button.ariaLabel = `${capital(label)}: ${colour || "empty"}`;
    }
    for (const { line, ends } of this.#lines)
      line?.classList.toggle(
        "gone",
        ends.some((end) => !end?.dataset.colour),
      );
  }

  /**
   * Places the buttons and what is around them. A row with more columns than go across is wrapped into
   * lines, each under its own numbers.
   * @param {number} rows
   * @param {number} columns
   * @param {number} across
   * @param {Region[]} regions
   */
  #layOut(rows, columns, across, regions) {
    const lines = Math.ceil(columns / across);
    /** @type {(row: number, column: number) => string} row 0 is that of the numbers */
    const area = (row, column) =>
      `${Math.floor((column - 1) / across) * 2 + row + 1} / ${((column - 1) % across) + 2}`;
    for (const { cell, button } of this.#entries.values())
      button.style.gridArea = area(cell.row, cell.column);
    this.#across = across;
    this.#root.style.setProperty("--rows", `${lines > 1 ? 1 : rows}`);
    this.#root.style.setProperty("--lines", `${lines}`);
    this.#root.style.setProperty("--columns", `${across}`);
    this.#root.replaceChildren(
      ...Array.from({ length: columns }, (_, i) => decoration("axis", area(0, i + 1), `${i + 1}`)),
      ...Array.from({ length: rows > 1 ? rows : 0 }, (_, i) =>
        decoration("axis", `${i + 2} / 1`, `${i + 1}`),
      ),
      ...Array.from({ length: Math.max(lines - 1, 0) }, (_, i) =>
        decoration("axis", `${2 * i + 4} / 1`, "↳"),
      ),
      ...regions.flatMap((region) => marks(region).map(([name, ...at]) => decoration(name, area(...at), ""))),
      ...regions
        .filter(({ family }) => family === "ring")
        .flatMap(({ left: from, right: to }) =>
          lines > 1
            ? [decoration("link from", area(0, from), ""), decoration("link to", area(0, to), "")]
            : [decoration("link", `1 / ${from + 1} / 2 / ${to + 2}`, "")],
        ),
      ...Array.from(this.#entries.values(), ({ button }) => button),
    );
  }

  /**
   * Places the buttons as the vertices of a graph, each with its number.
   * @param {number} rows
   * @param {Graph} graph
   */
  #layOutGraph(rows, graph) {
    const entries = [...this.#entries.values()];
    const picture = drawEdges(graph);
    this.#across = 1;
    this.#root.style.setProperty("--columns", `${graph.size.x}`);
    this.#root.style.setProperty("--rows", `${graph.size.y}`);
    const vertices = entries.flatMap(({ cell, button }, i) => [
      place(button, graph.centres[i]),
      place(decoration("axis", "", rows > 1 ? cell.name : `${cell.column}`), graph.numbers[i]),
    ]);
    this.#lines = graph.edges.map((ends, i) => ({
      line: picture.children[i],
      ends: ends.map((v) => entries[v]?.button),
    }));
    this.#root.replaceChildren(picture, ...vertices);
  }

  /**
   * Gives a class to the named cells and to no others.
   * @param {string} className
   * @param {string[]} names
   */
  mark(className, names) {
    for (const [name, { button }] of this.#entries) button.classList.toggle(className, names.includes(name));
    for (const { line, ends } of this.#lines) {
      line?.classList.toggle(
        className,
        ends.some((end) => names.includes(end?.name ?? "")),
      );
    }
  }

  /** @param {string[]} names the only cells that can be pressed */
  enable(names) {
    for (const [name, { button }] of this.#entries) button.ariaDisabled = `${!names.includes(name)}`;
  }

  /**
   * @param {Cell} cell
   * @param {number} index
   */
  #button(cell, index) {
    const button = element("button", "cell");
    button.type = "button";
    button.name = cell.name;
    button.tabIndex = index === 0 ? 0 : -1;
    this.#listenForPress(button);
    button.onpointerenter = () => this.onpoint?.(cell.name);
    button.onpointerleave = button.onblur = () => this.onpoint?.("");
    button.onfocus = () => {
      for (const other of this.#entries.values()) other.button.tabIndex = other.button === button ? 0 : -1;
      this.onpoint?.(cell.name);
    };
    button.onkeydown = (event) => this.#step(index, event);
    return button;
  }

  /**
   * Passes on a click, unless it ends a long press, which is how a finger or a pen points.
   * @param {HTMLButtonElement} button
   */
  #listenForPress(button) {
    /** @type {number | undefined} */
    let touchedAt;
    let held = false;
    button.onpointerdown = (event) => {
      touchedAt = this.onpoint && event.pointerType !== "mouse" ? event.timeStamp : undefined;
    };
    button.onpointerup = (event) => {
      held = touchedAt !== undefined && event.timeStamp - touchedAt >= longPress;
    };
    button.oncontextmenu = () => touchedAt === undefined; // a menu would cover the board
    button.onclick = (event) => {
      const looked = held && event.detail > 0; // a key's click has no count
      held = false;
      if (!looked && button.ariaDisabled !== "true") this.onpress?.(button.name);
    };
  }

  /**
   * Moves the focus. Left and right follow reading order, so that they reach every cell.
   * @param {number} index
   * @param {KeyboardEvent} event
   */
  #step(index, event) {
    if (!event.key.startsWith("Arrow") || event.altKey || event.metaKey) return;
    event.preventDefault();
    const entries = [...this.#entries.values()];
    const forwards = event.key === "ArrowRight" || event.key === "ArrowDown";
    const sideways = event.key === "ArrowRight" || event.key === "ArrowLeft";
    const ahead = forwards ? entries.slice(index + 1) : entries.slice(0, index).reverse();
    const column = entries[index]?.cell.column ?? 0;
    ahead.find(({ cell }) => sideways || (cell.column - column) % this.#across === 0)?.button.focus();
  }
}

/**
 * Returns the class, row and column of each mark that shows how a region is joined: a stub where an edge
 * leaves it, and a cross where four squares of a king's board meet.
 * @param {Region} region
 */
function marks({ family, top, left, bottom, right }) {
  /** @type {[string, number, number][]} */
  const found = [];
  for (let row = top; row <= bottom; row++) {
    if (family === "torus" || family === "cylinder")
      found.push(["stub left", row, left], ["stub right", row, right]);
    for (let column = left; family === "king" && row < bottom && column < right; column++)
      found.push(["cross", row, column]);
  }
  for (let column = left; family === "torus" && column <= right; column++) {
    found.push(["stub up", top, column], ["stub down", bottom, column]);
  }
  return found;
}

/**
 * @param {string} className
 * @param {string} area
 * @param {string} text
 */
function decoration(className, area, text) {
  const span = element("span", className, text);
  span.style.gridArea = area;
  span.ariaHidden = "true";
  return span;
}
