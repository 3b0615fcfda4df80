// A layout in columns, for a graph that the reader has changed. Graphviz runs only in the build.

/**
 * @typedef {{width: number, height: number, group?: number, x: number, y: number}} LayoutBox
 * @typedef {{x: number, y: number, width: number, height: number}} Frame
 */

const COLUMN_GAP = 56;
const ROW_GAP = 8;
const FRAME_HEADING = 28;

/**
 * Each box comes after all that lead to it, except along the edges that close a cycle.
 * @param {number} count
 * @param {[number, number][]} edges
 */
function columnsOf(count, edges) {
  const targets = Array.from({ length: count }, () => /** @type {number[]} */ ([]));
  for (const [from, to] of edges) targets[from].push(to);
  /** @type {number[]} */
  const order = [];
  const seen = new Set();
  /** @param {number} box */
  const visit = (box) => {
    if (seen.has(box)) return;
    seen.add(box);
    targets[box].forEach(visit);
    order.unshift(box);
  };
  for (const box of targets.keys()) visit(box);
  const columns = targets.map(() => 0);
  const done = new Set();
  for (const box of order) {
    done.add(box);
    for (const target of targets[box].filter((target) => !done.has(target)))
      columns[target] = Math.max(columns[target], columns[box] + 1);
  }
  return columns;
}

/**
 * Sets the top left corner of each box, and gives the frame of each group.
 * @param {LayoutBox[]} boxes
 * @param {[number, number][]} edges each runs from left to right
 * @param {number} gap between columns
 */
function layOutBoxes(boxes, edges, gap) {
  const columns = columnsOf(boxes.length, edges);
  /** @type {number[]} */
  const widths = [];
  for (const [index, box] of boxes.entries())
    widths[columns[index]] = Math.max(widths[columns[index]] ?? 0, box.width);
  const lefts = [ROW_GAP];
  for (const width of widths) lefts.push(lefts[lefts.length - 1] + width + gap);

  // A group, or a box in none, takes the first free place below what is already in its columns.
  /** @type {Map<string, number[]>} */
  const blocks = new Map();
  for (const index of [...boxes.keys()].sort((a, b) => columns[a] - columns[b])) {
    const key = boxes[index].group === undefined ? `box ${index}` : `group ${boxes[index].group}`;
    blocks.set(key, [...(blocks.get(key) ?? []), index]);
  }
  /** @type {Map<number, Frame>} */
  const frames = new Map();
  /** @type {{first: number, last: number, top: number, bottom: number}[]} */
  const taken = [];
  for (const members of blocks.values()) {
    const { group } = boxes[members[0]];
    const [first, last] = [columns[members[0]], columns[members[members.length - 1]]];
    const depths = widths.map(() => (group === undefined ? 0 : FRAME_HEADING));
    for (const index of members) {
      Object.assign(boxes[index], { x: lefts[columns[index]], y: depths[columns[index]] });
      depths[columns[index]] += boxes[index].height + ROW_GAP;
    }
    const height = Math.max(...depths) + (group === undefined ? 0 : ROW_GAP);
    let top = 0;
    for (const other of taken.sort((a, b) => a.top - b.top))
      if (other.first <= last && first <= other.last && other.top < top + height)
        top = Math.max(top, other.bottom);
    taken.push({ first, last, top, bottom: top + height });
    for (const index of members) boxes[index].y += top;
    const [x, right] = [lefts[first] - ROW_GAP, lefts[last] + widths[last] + ROW_GAP];
    if (group !== undefined) frames.set(group, { x, y: top, width: right - x, height: height - ROW_GAP });
  }
  const height = Math.max(0, ...taken.map(({ bottom }) => bottom));
  // Edges are shorter if the columns are centred, which a frame across them would not allow.
  for (const column of frames.size ? [] : widths.keys()) {
    const own = boxes.filter((_, index) => columns[index] === column);
    const spare = height - Math.max(...own.map((box) => box.y + box.height + ROW_GAP));
    for (const box of own) box.y += spare / 2;
  }
  return { frames, width: lefts[widths.length] - gap + ROW_GAP, height };
}

/** The nodes that have no drawn edge and are in no group, such as system headers. @param {GraphData} graph */
function shelvedNodes(graph) {
  const ends = graph.edges.slice(0, graph.drawn).flatMap((edge) => edge.slice(0, 2));
  const placed = new Set([graph.root, ...ends, ...graph.groups.flatMap(([, members]) => members)]);
  const name = (/** @type {number} */ place) => graph.nodes[place][0] ?? "~";
  return [...graph.nodes.keys()]
    .filter((place) => !placed.has(place))
    .sort((a, b) => name(a).localeCompare(name(b)));
}

/**
 * Sets boxes in rows below a drawing, and gives the size of both.
 * @param {Frame[]} boxes
 * @param {{width: number, height: number}} size
 * @param {number} room
 */
function shelve(boxes, { width, height }, room) {
  let [x, y] = [0, height && height + 2 * ROW_GAP];
  for (const box of boxes) {
    if (x && x + box.width > room) [x, y] = [0, height + 6];
    Object.assign(box, { x, y });
    [width, height] = [Math.max(width, x + box.width), Math.max(height, y + box.height)];
    x += box.width + 6;
  }
  return { width, height };
}

/** As `edgeBetween`, in a drawing that runs downwards. @type {typeof edgeBetween} */
function edgeDownwards(from, to) {
  const way = to.y < from.y ? -1 : 1;
  const [x1, y1] = [from.x + from.width / 2, way > 0 ? from.y + from.height : from.y];
  const [x2, y2] = [to.x + to.width / 2, way > 0 ? to.y : to.y + to.height];
  const y = (y1 + y2) / 2;
  return {
    curve: `M${x1} ${y1}C${x1} ${y} ${x2} ${y - 7 * way} ${x2} ${y2 - 7 * way}`,
    head: `M${x2} ${y2}l-4 ${-7 * way}h8z`,
    middle: { x: (x1 + x2) / 2, y: y + 4 - 3 * way },
  };
}

/**
 * A curve between the sides of two boxes that face each other, and its arrowhead.
 * @param {Frame} from
 * @param {Frame} to
 */
function edgeBetween(from, to) {
  const way = to.x < from.x ? -1 : 1;
  const [x1, y1] = [way > 0 ? from.x + from.width : from.x, from.y + from.height / 2];
  const [x2, y2] = [way > 0 ? to.x : to.x + to.width, to.y + to.height / 2];
  const bend = way * Math.max(30, Math.abs(x2 - x1) / 2);
  const lift = from === to ? from.height : 0;
  return {
    curve: `M${x1} ${y1}C${x1 + bend} ${y1 - lift} ${x2 - bend} ${y2 - lift} ${x2 - 7 * way} ${y2}`,
    head: `M${x2} ${y2}l${-7 * way} -3v6z`,
    middle: { x: (x1 + x2) / 2, y: (y1 + y2) / 2 - lift },
  };
}
