// A grid of buttons, for the board and for the drawing. It is one stop for Tab, and the arrow keys
// move within it.

import { element } from "./dom.js";

/** @typedef {{name: string, row: number, column: number, colour: string}} Cell */

/** How long a finger must stay on a cell, in milliseconds, to be looking and not pressing. */
const longPress = 400;
/** The most cells in a line of a board of one row, and the pixels that they need. Less room gets half. */
const longestLine = 20;
const roomForLongest = 580;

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
  #layout = "";
  #across = 0;
  #root;

  /** @param {HTMLElement} root */
  constructor(root) {
    this.#root = root;
  }

  /**
   * Shows cells, given in reading order. While the layout stays the same so do the buttons, and
   * with them the focus.
   * @param {number} rows
   * @param {number} columns
   * @param {Cell[]} cells
   * @param {{from: number, to: number}[]} rings
   */
  show(rows, columns, cells, rings = []) {
    const wraps = rows === 1 && columns > longestLine;
    const wide = (this.#root.parentElement?.clientWidth ?? 0) >= roomForLongest;
    const across = wraps ? longestLine / (wide ? 1 : 2) : columns;
    const layout = JSON.stringify([rows, columns, across, cells.map((cell) => cell.name), rings]);
    if (layout !== this.#layout) {
      this.#layout = layout;
      this.#layOut(rows, columns, across, cells, rings);
    }
    for (const { name, row, column, colour } of cells) {
      const button = this.#entries.get(name)?.button;
      if (!button) continue;
      button.dataset.colour = button.textContent = colour;
      button.ariaLabel = `Row ${row}, column ${column}: ${colour || "empty"}`;
    }
  }

  /**
   * Makes the buttons and what is around them. A row with more columns than go across is wrapped into
   * lines, each under its own numbers.
   * @param {number} rows
   * @param {number} columns
   * @param {number} across
   * @param {Cell[]} cells
   * @param {{from: number, to: number}[]} rings
   */
  #layOut(rows, columns, across, cells, rings) {
    const lines = Math.ceil(columns / across);
    /** @type {(row: number, column: number) => string} row 0 is that of the numbers */
    const area = (row, column) =>
      `${Math.floor((column - 1) / across) * 2 + row + 1} / ${((column - 1) % across) + 2}`;
    this.#entries = new Map(
      cells.map((cell, i) => [
        cell.name,
        { cell, button: this.#button(cell, i, area(cell.row, cell.column)) },
      ]),
    );
    this.#across = across;
    this.#root.classList.toggle("wrapped", lines > 1);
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
      ...rings.flatMap(({ from, to }) =>
        lines > 1
          ? [decoration("link from", area(0, from), ""), decoration("link to", area(0, to), "")]
          : [decoration("link", `1 / ${from + 1} / 2 / ${to + 2}`, "")],
      ),
      ...Array.from(this.#entries.values(), ({ button }) => button),
    );
  }

  /**
   * Gives a class to the named cells and to no others.
   * @param {string} className
   * @param {string[]} names
   */
  mark(className, names) {
    for (const [name, { button }] of this.#entries) button.classList.toggle(className, names.includes(name));
  }

  /** @param {string[]} names the only cells that can be pressed */
  enable(names) {
    for (const [name, { button }] of this.#entries) button.ariaDisabled = `${!names.includes(name)}`;
  }

  /**
   * @param {Cell} cell
   * @param {number} index
   * @param {string} area
   */
  #button(cell, index, area) {
    const button = element("button", "cell");
    button.type = "button";
    button.name = cell.name;
    button.tabIndex = index === 0 ? 0 : -1;
    button.style.gridArea = area;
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
