// A grid of buttons, for the board and for the drawing. It is one stop for Tab, and the arrow keys
// move within it.

import { element } from "./dom.js";

/** @typedef {{name: string, row: number, column: number, colour: string}} Cell */

/** How long a finger must stay on a cell, in milliseconds, to be looking and not pressing. */
const longPress = 400;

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
    const layout = JSON.stringify([rows, columns, cells.map((cell) => cell.name), rings]);
    if (layout !== this.#layout) {
      this.#layout = layout;
      this.#entries = new Map(cells.map((cell, i) => [cell.name, { cell, button: this.#button(cell, i) }]));
      this.#root.style.setProperty("--rows", `${rows}`);
      this.#root.style.setProperty("--columns", `${columns}`);
      this.#root.replaceChildren(
        ...Array.from({ length: columns }, (_, i) => decoration("axis", `1 / ${i + 2}`, `${i + 1}`)),
        ...Array.from({ length: rows > 1 ? rows : 0 }, (_, i) =>
          decoration("axis", `${i + 2} / 1`, `${i + 1}`),
        ),
        ...rings.map(({ from, to }) => decoration("link", `1 / ${from + 1} / 2 / ${to + 2}`, "")),
        ...Array.from(this.#entries.values(), ({ button }) => button),
      );
    }
    for (const { name, row, column, colour } of cells) {
      const button = this.#entries.get(name)?.button;
      if (!button) continue;
      button.dataset.colour = button.textContent = colour;
      button.ariaLabel = `Row ${row}, column ${column}: ${colour || "empty"}`;
    }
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
   */
  #button(cell, index) {
    const button = element("button", "cell");
    button.type = "button";
    button.name = cell.name;
    button.tabIndex = index === 0 ? 0 : -1;
    button.style.gridArea = `${cell.row + 1} / ${cell.column + 1}`;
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
    ahead.find(({ cell }) => sideways || cell.column === entries[index]?.cell.column)?.button.focus();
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
