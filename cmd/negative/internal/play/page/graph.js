// Draws the edges of a graph, which the server has laid out.

const svg = "http://www.w3.org/2000/svg";

/**
 * Returns a picture with a line for each edge.
 * @param {import("./api.js").Graph} graph
 */
export function drawEdges({ size, centres, edges }) {
  const picture = document.createElementNS(svg, "svg");
  picture.setAttribute("viewBox", `0 0 ${size.x} ${size.y}`);
  picture.ariaHidden = "true";
  for (const ends of edges) {
    const line = picture.appendChild(document.createElementNS(svg, "line"));
    for (const [i, v] of ends.entries()) {
      line.setAttribute(`x${i + 1}`, `${centres[v]?.x}`);
      line.setAttribute(`y${i + 1}`, `${centres[v]?.y}`);
    }
  }
  return picture;
}

/**
 * Centres an element on a point of the picture, and returns it.
 * @param {HTMLElement} part
 * @param {import("./api.js").Point} [point]
 */
export function place(part, point) {
  part.style.setProperty("--x", `${point?.x}`);
  part.style.setProperty("--y", `${point?.y}`);
  return part;
}
