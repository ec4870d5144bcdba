// Finds places for the vertices of a graph, and draws its edges.

/**
 * @typedef {{x: number, y: number}} Point
 * @typedef {[number, number]} Edge
 */

/** The least room between two vertices, and between a vertex and an edge, in widths of a vertex. */
const apart = 1.7;
const clear = 0.7;

/**
 * Places the connected parts of a graph from left to right, in widths of a vertex.
 * @param {number} count the vertices
 * @param {Edge[]} edges
 * @returns {{points: Point[], width: number, height: number}}
 */
export function layOutGraph(count, edges) {
  const steps = distances(count, edges);
  /** @type {Point[]} */
  const points = [];
  let [left, top, width, height] = [0, 0, 0, 0];
  for (const [first, row] of steps.entries()) {
    if (points[first]) continue;
    const part = [...row.keys()].filter((v) => Number.isFinite(row[v]));
    const placed = layOutPart(part.map((v) => part.map((w) => steps[v]?.[w] ?? 0)));
    const [xs, ys] = [placed.map(({ x }) => x), placed.map(({ y }) => y)];
    const [x0, y0] = [Math.min(...xs), Math.min(...ys)];
    if (left > 12) [left, top] = [0, height + apart];
    for (const [i, v] of part.entries())
      points[v] = { x: left + (xs[i] ?? 0) - x0, y: top + (ys[i] ?? 0) - y0 };
    left += Math.max(...xs) - x0;
    [width, height] = [Math.max(width, left), Math.max(height, top + Math.max(...ys) - y0)];
    left += apart;
  }
  return { points, width: width + 1, height: height + 1 };
}

/**
 * Returns the number of edges on a shortest path between each two vertices.
 * @param {number} count
 * @param {Edge[]} edges
 */
function distances(count, edges) {
  const around = Array.from({ length: count }, () => /** @type {number[]} */ ([]));
  for (const [v, w] of edges) {
    around[v]?.push(w);
    around[w]?.push(v);
  }
  return around.map((_, from) => {
    const reached = new Map([[from, 0]]);
    for (const [v, steps] of reached) {
      for (const w of around[v] ?? []) if (!reached.has(w)) reached.set(w, steps + 1);
    }
    return around.map((_, v) => reached.get(v) ?? Infinity);
  });
}

/**
 * Tries a circle and a few drawings in which distances follow the graph's. It keeps the one that is
 * smallest once nothing touches, and has few edges that cross.
 * @param {number[][]} steps the distances in a connected graph
 */
function layOutPart(steps) {
  const count = steps.length;
  const edges = steps.flatMap((row, v) =>
    row.flatMap((d, w) => (d === 1 && v < w ? [/** @type {Edge} */ ([v, w])] : [])),
  );
  /** @param {number} turn between one vertex and the next */
  const circle = (turn) => steps.map((_, v) => ({ x: Math.sin(v * turn), y: -Math.cos(v * turn) }));
  const tries = [circle((2 * Math.PI) / count)];
  const starts = count < 3 ? 0 : Math.ceil(Math.min(12, 20000 / count ** 2));
  for (let i = 0; i < starts; i++) tries.push(level(relax(circle(1 + i * 0.618), steps)));
  const scored = tries.map((points) => {
    const spread = spreadOut(points, edges);
    const size = Math.max(...spread.map(({ x, y }) => Math.hypot(x, y)));
    return { spread, cost: size * (1 + Math.min(crossings(points, edges) / count, 1)) };
  });
  return scored.reduce((best, next) => (next.cost < 0.98 * best.cost ? next : best)).spread;
}

/**
 * Moves each vertex in turn to where its distances best match the graph's (stress majorisation).
 * @param {Point[]} points
 * @param {number[][]} steps
 */
function relax(points, steps) {
  for (let round = 0; round < 200; round++) {
    for (const [v, p] of points.entries()) {
      let [x, y, weights] = [0, 0, 0];
      for (const [w, q] of points.entries()) {
        const wanted = steps[v]?.[w];
        if (!wanted) continue;
        const stretch = wanted / (Math.sqrt((p.x - q.x) ** 2 + (p.y - q.y) ** 2) || 1);
        x += (q.x + stretch * (p.x - q.x)) / wanted ** 2;
        y += (q.y + stretch * (p.y - q.y)) / wanted ** 2;
        weights += 1 / wanted ** 2;
      }
      [p.x, p.y] = [x / weights, y / weights];
    }
  }
  return points;
}

/**
 * Centres a drawing, and turns it so that it is longest from left to right.
 * @param {Point[]} points
 */
function level(points) {
  /** @param {(p: Point) => number} of */
  const mean = (of) => points.reduce((sum, p) => sum + of(p), 0) / points.length;
  const [x0, y0] = [mean(({ x }) => x), mean(({ y }) => y)];
  const slant = mean(({ x, y }) => 2 * (x - x0) * (y - y0));
  const angle = Math.atan2(
    slant,
    mean(({ x, y }) => (x - x0) ** 2 - (y - y0) ** 2),
  );
  const [sin, cos] = [Math.sin(angle / 2), Math.cos(angle / 2)];
  return points.map(({ x, y }) => ({
    x: (x - x0) * cos + (y - y0) * sin,
    y: (y - y0) * cos - (x - x0) * sin,
  }));
}

/**
 * Enlarges a drawing until its vertices are apart, and as clear of other edges as three times that allows.
 * @param {Point[]} points
 * @param {Edge[]} edges
 */
function spreadOut(points, edges) {
  let [nearest, clearance] = [Infinity, Infinity];
  for (const [v, p] of points.entries()) {
    for (const q of points.slice(v + 1)) nearest = Math.min(nearest, Math.hypot(p.x - q.x, p.y - q.y));
    for (const [a, b] of edges) {
      if (a !== v && b !== v) clearance = Math.min(clearance, fromEdge(p, points[a] ?? p, points[b] ?? p));
    }
  }
  const scale = Math.min(Math.max(apart / nearest, clear / clearance), (3 * apart) / nearest, 1e6);
  return points.map(({ x, y }) => ({ x: x * scale, y: y * scale }));
}

/** @type {(p: Point, a: Point, b: Point) => number} the distance of p from the edge between a and b */
const fromEdge = (p, a, b) => {
  const [dx, dy] = [b.x - a.x, b.y - a.y];
  const along = Math.min(Math.max(((p.x - a.x) * dx + (p.y - a.y) * dy) / (dx * dx + dy * dy || 1), 0), 1);
  return Math.hypot(a.x + along * dx - p.x, a.y + along * dy - p.y);
};

/**
 * Counts the pairs of edges that cross, as far as one for each vertex.
 * @param {Point[]} points
 * @param {Edge[]} edges
 */
function crossings(points, edges) {
  /** @type {(edge: Edge, v: number) => number} on which side of an edge a vertex lies */
  const side = ([from, to], v) => {
    const [a, b, p] = [points[from], points[to], points[v]];
    return a && b && p && v !== from && v !== to ? (b.x - a.x) * (p.y - a.y) - (b.y - a.y) * (p.x - a.x) : 0;
  };
  /** @type {(e: Edge, f: Edge) => boolean} */
  const parts = (e, [v, w]) => side(e, v) * side(e, w) < 0;
  let count = 0;
  for (const [i, e] of edges.entries()) {
    count += edges.slice(0, i).filter((f) => parts(e, f) && parts(f, e)).length;
    if (count >= points.length) break;
  }
  return count;
}

const svg = "http://www.w3.org/2000/svg";

/**
 * Returns a picture with a line for each edge, between the centres of vertices whose corners are given.
 * @param {{points: Point[], width: number, height: number}} layout
 * @param {Edge[]} edges
 */
export function drawEdges({ points, width, height }, edges) {
  const picture = document.createElementNS(svg, "svg");
  picture.setAttribute("viewBox", `-0.5 -0.5 ${width} ${height}`);
  picture.ariaHidden = "true";
  for (const ends of edges) {
    const line = picture.appendChild(document.createElementNS(svg, "line"));
    for (const [i, v] of ends.entries()) {
      line.setAttribute(`x${i + 1}`, `${points[v]?.x}`);
      line.setAttribute(`y${i + 1}`, `${points[v]?.y}`);
    }
  }
  return picture;
}
