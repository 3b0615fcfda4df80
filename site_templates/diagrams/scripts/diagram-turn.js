// Turns the build's drawing to run downwards. It keeps the ranks and the order that Graphviz chose.

/**
 * A node, or the place where an edge crosses a row.
 * @typedef {object} RowItem
 * @property {number} row
 * @property {number} order its height in the build's drawing
 * @property {number} left how far it reaches on each side of `x`
 * @property {number} right
 * @property {number} height
 * @property {number} x
 * @property {RowItem[]} joined
 */

const ITEM_GAP = 10;
const LOOP_WIDTH = 18;
const NARROW_LINE = 18;
const BALANCING_ROUNDS = 24;
/** A larger graph is mostly out of view either way, and turning it would hold up the page. */
const MOST_TURNED_NODES = 120;

/**
 * Null if the drawing has frames, which rows would break up, or is very large.
 * @param {GraphData} graph
 * @param {SVGSVGElement} drawing
 * @param {number} room the width that it should stay within
 * @param {boolean} isNarrow whether long labels get shorter lines
 */
function turnDownwards(graph, drawing, room, isNarrow) {
  if (drawing.querySelector(".rf-frame") || graph.nodes.length > MOST_TURNED_NODES) return null;
  const svg = /** @type {SVGSVGElement} */ (drawing.cloneNode(true));
  const nodes = drawnNodes(svg);
  const edges = [...svg.querySelectorAll(".rf-edges > *")];
  const shelf = shelvedNodes(graph);
  const boxes = nodes.map((node) => fitToText(node, isNarrow));
  const { items, chains, rows } = rowsOf(graph, boxes, edges, shelf);
  balanceRows(rows, room);
  const bands = bandsOf(rows);

  for (const [place, item] of items.entries()) {
    const [top, bottom] = bands[item.row];
    Object.assign(boxes[place], { x: item.x - item.left, y: (top + bottom - boxes[place].height) / 2 });
  }
  const width = Math.max(0, ...rows.flat().map((item) => item.x + item.right));
  const shelved = shelf.map((place) => boxes[place]);
  const size = shelve(shelved, { width, height: bands.at(-1)?.[1] ?? 0 }, room);
  for (const [place, node] of nodes.entries()) placeNode(node, boxes[place]);
  for (const [number, edge] of edges.entries()) {
    const [from, to] = graph.edges[number];
    if (!chains[number]) edge.setAttribute("d", edgeDownwards(boxes[from], boxes[to]).curve);
    else if (from === to) routeLoop(edge, boxes[from]);
    else routeEdge(edge, chains[number], bands, boxes[from], boxes[to]);
  }
  svg.setAttribute("viewBox", `-8 -8 ${size.width + 16} ${size.height + 16}`);
  svg.dataset.downwards = "";
  return svg;
}

/**
 * Nodes are in the even rows, and the labels of edges in the odd ones. A faint edge has no chain.
 * @param {GraphData} graph
 * @param {Frame[]} boxes
 * @param {Element[]} edges
 * @param {number[]} shelf
 */
function rowsOf(graph, boxes, edges, shelf) {
  const middles = boxes.map((box) => box.x + box.width / 2);
  const placed = middles.filter((_, place) => !shelf.includes(place)).sort((a, b) => a - b);
  const columns = placed.filter((x, index) => !index || x - placed[index - 1] > 2);
  const rankOf = (/** @type {number} */ x) => columns.findIndex((column) => Math.abs(column - x) <= 2);
  // A reader starts at the top. Only a class has its bases above it.
  if (!CLASS_GRAPHS.includes(graph.kind) && rankOf(middles[graph.root ?? -1]) === columns.length - 1)
    columns.reverse();
  const rows = Array.from({ length: 2 * columns.length - 1 }, () => /** @type {RowItem[]} */ ([]));
  /** @type {(row: number, order: number, left: number, right: number, height: number) => RowItem} */
  const add = (row, order, left, right, height) => {
    const item = { row, order, left, right, height, x: 0, joined: [] };
    rows[row].push(item);
    return item;
  };
  /** @type {Map<number, RowItem>} */
  const items = new Map();
  for (const [place, { y, width, height }] of boxes.entries())
    if (!shelf.includes(place))
      items.set(place, add(2 * rankOf(middles[place]), y + height / 2, width / 2, width / 2, height));

  const chains = edges.map((edge, number) => {
    const [from, to] = [items.get(graph.edges[number][0]), items.get(graph.edges[number][1])];
    if (!from || !to || !edge.firstChild) return null;
    const label = labelSize(edge);
    if (from === to) {
      from.right += LOOP_WIDTH + label.width;
      from.height = Math.max(from.height, label.height);
    }
    const [chain, way] = [[from], Math.sign(to.row - from.row)];
    for (let row = from.row + way; row !== to.row; row += way) {
      const order = heightAt(edge, (columns[Math.floor(row / 2)] + columns[Math.ceil(row / 2)]) / 2);
      const size = chain.length === 1 ? label : { width: 0, height: 0 };
      chain.push(add(row, order, 0, size.width, size.height));
    }
    chain.push(to);
    for (const [step, item] of chain.slice(1).entries()) {
      item.joined.push(chain[step]);
      chain[step].joined.push(item);
    }
    return chain;
  });
  for (const row of rows) row.sort((a, b) => a.order - b.order);
  return { items, chains, rows };
}

/** Moves each item towards those that it is joined to. @type {(rows: RowItem[][], room: number) => void} */
function balanceRows(rows, room) {
  const packed = rows.map((row) => {
    let end = -ITEM_GAP;
    const offsets = row.map((item) => {
      end += ITEM_GAP + item.left + item.right;
      return end - item.right;
    });
    return { row, offsets, width: end };
  });
  const limit = Math.max(room, ...packed.map(({ width }) => width));
  for (const { row, offsets, width } of packed)
    for (const [index, item] of row.entries()) item.x = offsets[index] + (limit - width) / 2;
  for (let round = 0; round < BALANCING_ROUNDS; round++) {
    for (const { row, offsets, width } of packed.reverse()) {
      const wanted = row.map(({ x, joined }) => (joined.length ? mean(joined.map((other) => other.x)) : x));
      const shifts = nearestRising(wanted.map((x, index) => x - offsets[index]));
      for (const [index, item] of row.entries())
        item.x = offsets[index] + Math.max(0, Math.min(limit - width, shifts[index]));
    }
  }
  const left = Math.min(...rows.flat().map((item) => item.x - item.left));
  for (const item of rows.flat()) item.x = Math.round(item.x - left);
}

/** Isotonic regression: the closest values that never fall. @param {number[]} values */
function nearestRising(values) {
  /** @type {number[][]} */
  const runs = [];
  for (const value of values) {
    let run = [value];
    while (runs.length && mean(runs[runs.length - 1]) > mean(run)) run = [...(runs.pop() ?? []), ...run];
    runs.push(run);
  }
  return runs.flatMap((run) => run.fill(mean(run)));
}

/** @param {number[]} values */
function mean(values) {
  return values.reduce((sum, value) => sum + value) / values.length;
}

/** The top and bottom of each row. Edges that run far sideways get more height. @param {RowItem[][]} rows */
function bandsOf(rows) {
  let bottom = 0;
  return rows.map((row, index) => {
    const spans = row.flatMap(({ x, joined }) =>
      joined.filter((other) => other.row < index).map((other) => Math.abs(other.x - x)),
    );
    const top = index && bottom + Math.round(Math.min(40, 15 + Math.max(0, ...spans) / 10));
    bottom = top + Math.max(0, ...row.map((item) => item.height));
    return [top, bottom];
  });
}

/** @type {(edge: Element, chain: RowItem[], bands: number[][], from: Frame, to: Frame) => void} */
function routeEdge(edge, chain, bands, from, to) {
  const way = Math.sign(chain[1].row - chain[0].row);
  /** Edges leave a box apart from each other. @type {(item: RowItem, next: RowItem) => number} */
  const port = (item, next) =>
    item.x + Math.max(8 - item.left, Math.min(item.left - 8, (next.x - item.x) / 2));
  const last = chain.length - 1;
  const start = { x: port(chain[0], chain[1]), y: way > 0 ? from.y + from.height : from.y };
  const tip = { x: port(chain[last], chain[last - 1]), y: way > 0 ? to.y : to.y + to.height };
  // An edge runs straight through a row, and bends only between rows.
  const inRows = chain.slice(1, -1).flatMap(({ x, row }) => {
    const [top, bottom] = bands[row];
    return top === bottom ? [] : (way > 0 ? [top, bottom] : [bottom, top]).map((y) => ({ x, y }));
  });
  const points = [start, ...inRows, { x: tip.x, y: tip.y - 7 * way }];
  const curves = points.slice(1).map(({ x, y }, step) => {
    const middle = (points[step].y + y) / 2;
    return `C${points[step].x} ${middle} ${x} ${middle} ${x} ${y}`;
  });
  const [curve, head] = edge.querySelectorAll("path");
  const half = head.hasAttribute("fill") ? 3 : 4.5;
  curve.setAttribute("d", `M${start.x} ${start.y}${curves.join("")}`);
  head.setAttribute("d", `M${tip.x} ${tip.y}l${-half} ${-7 * way}h${2 * half}z`);
  placeLabel(edge, chain[1].x, mean(bands[chain[1].row]));
}

/** @type {(edge: Element, box: Frame) => void} */
function routeLoop(edge, box) {
  const [x, y] = [box.x + box.width, box.y + box.height / 2];
  const [curve, head] = edge.querySelectorAll("path");
  curve.setAttribute("d", `M${x} ${y - 6}c22 -3 22 12 7 12`);
  head.setAttribute("d", `M${x} ${y + 6}l7 -3v6z`);
  placeLabel(edge, x + LOOP_WIDTH, y);
}

/** With the space between it and its edge. @param {Element} edge */
function labelSize(edge) {
  const widths = all("text", edge).map((line) => textWidth(line.textContent ?? "") + 5);
  return { width: Math.max(0, ...widths), height: LINE_HEIGHT * widths.length };
}

/** @type {(edge: Element, left: number, middle: number) => void} */
function placeLabel(edge, left, middle) {
  const lines = all("text", edge);
  for (const [index, line] of lines.entries()) {
    line.setAttribute("x", String(left + 5));
    line.setAttribute("y", String(middle + LINE_HEIGHT * (index - lines.length / 2) + 11));
    line.setAttribute("text-anchor", "start");
  }
}

/** Where an edge of the build's drawing passes `x`. @type {(edge: Element, x: number) => number} */
function heightAt(edge, x) {
  const numbers = (edge.querySelector("path")?.getAttribute("d")?.match(/-?\d+/g) ?? []).map(Number);
  let nearest = [Infinity, 0];
  for (let start = 0; start + 7 < numbers.length; start += 6) {
    for (let t = 0; t <= 1; t += 1 / 32) {
      const weights = [(1 - t) ** 3, 3 * t * (1 - t) ** 2, 3 * t * t * (1 - t), t ** 3];
      const point = [0, 1].map((axis) =>
        weights.reduce((sum, weight, index) => sum + weight * numbers[start + 2 * index + axis], 0),
      );
      if (Math.abs(point[0] - x) < Math.abs(nearest[0] - x)) nearest = point;
    }
  }
  return nearest[1];
}

/**
 * The build makes the boxes of a column equally wide. Gives the node's new box.
 * @param {Element} node
 * @param {boolean} isNarrow
 */
function fitToText(node, isNarrow) {
  const text = /** @type {Element} */ (node.querySelector("text"));
  const old = nodeBox(node);
  // The width of other characters is not known here.
  if (/[^ -~…]/.test(text.textContent ?? "")) return old;
  const built = [...text.childNodes].map((line) => line.textContent ?? "");
  const lines = isNarrow ? narrowLines(built.join("")) : built;
  const width = Math.max(NODE_HEIGHT, ...lines.map((line) => textWidth(line) + 14));
  const growth = LINE_HEIGHT * (lines.length - built.length);
  const x = text.getAttribute("x") ?? 0;
  text.replaceChildren(
    lines[0],
    ...lines.slice(1).map((line) => svgElement("tspan", { x, dy: LINE_HEIGHT }, line)),
  );
  const changes = { x: (old.width - width) / 2, width: width - old.width, y: -growth / 2, height: growth };
  for (const box of all("rect", node))
    for (const [name, step] of Object.entries(changes))
      box.setAttribute(name, String(Number(box.getAttribute(name)) + step));
  text.setAttribute("y", String(Number(text.getAttribute("y")) + changes.y));
  return nodeBox(node);
}

/** Breaks after punctuation, or else between the words of a name. @param {string} label */
function narrowLines(label) {
  const pieces = label
    .split(/(?<=::|[ /<(])/)
    .flatMap((piece) => (piece.length > NARROW_LINE ? piece.split(/(?<=_)|(?<=[a-z])(?=[A-Z])/) : [piece]));
  const lines = [""];
  for (const piece of pieces) {
    if (lines[lines.length - 1] && (lines[lines.length - 1] + piece).length > NARROW_LINE) lines.push("");
    lines[lines.length - 1] += piece;
  }
  return lines;
}
