// Draws a graph that the reader has changed, in the markup of the build's drawings.

const CLASS_GRAPHS = ["inheritance", "collaboration", "hierarchy"];
const CHARACTER_WIDTH = 7.2;
const LINE_HEIGHT = 14;
const NODE_HEIGHT = 24;

/**
 * @param {GraphData} graph
 * @param {SVGSVGElement} built the build's drawing
 * @param {number[]} origins the index that each node has there, if it is there
 * @param {string} source
 * @param {number} room the width that rows of unjoined nodes should stay within
 */
function redraw(graph, built, origins, source, room) {
  const builtNodes = drawnNodes(built);
  const known = origins.map((origin) => builtNodes[origin]);
  const labels = addedLabels(graph, known);
  const nodes = graph.nodes.map(
    (node, place) =>
      /** @type {Element} */ (known[place]?.cloneNode(true) ?? newNode(node, labels[place], source)),
  );
  const corners = nodes.map(nodeBox);
  /** @type {LayoutBox[]} */
  const boxes = corners.map((box) => ({ ...box }));
  for (const [group, [label, members]] of graph.groups.entries()) {
    for (const member of members) boxes[member].group = group;
    // Its column makes room for the group's name.
    for (const member of members) boxes[member].width = Math.max(boxes[member].width, textWidth(label) + 16);
  }
  const edges = graph.edges.slice(0, graph.drawn);
  const isLeftward = CLASS_GRAPHS.includes(graph.kind);
  const longest = Math.max(0, ...edges.map((edge) => textWidth(edge[4]?.split("\n")[0] ?? "")));
  const shelf = shelvedNodes(graph);
  const placed = [...boxes.keys()].filter((place) => !shelf.includes(place));
  const { frames, ...size } = layOutBoxes(
    placed.map((place) => boxes[place]),
    edges.map(([from, to]) => [
      placed.indexOf(isLeftward ? to : from),
      placed.indexOf(isLeftward ? from : to),
    ]),
    COLUMN_GAP + longest,
  );
  const shelved = shelf.map((place) => boxes[place]);
  const { width, height } = shelve(shelved, size, room);
  for (const [place, node] of nodes.entries()) {
    boxes[place].width = corners[place].width;
    placeNode(node, boxes[place]);
    if (!graph.nodes[place][2]) node.querySelector('[data-look="more"]')?.remove();
  }
  // The page's styles colour the edges, but a download needs the build's colours.
  const colours = Object.fromEntries(
    all(".rf-edges > [data-look]", built).map((edge) => [edge.dataset.look, edge.getAttribute("color")]),
  );
  return newDrawing(
    `-8 -16 ${width + 16} ${height + 24}`,
    [...frames].sort(([a], [b]) => a - b).map(([group, frame]) => newFrame(graph.groups[group][0], frame)),
    edges.map((edge) => newEdge(edge, edgeBetween(boxes[edge[0]], boxes[edge[1]]), colours)),
    nodes,
  );
}

/** @type {(viewBox: string, frames: Element[], edges: Element[], nodes: Element[]) => SVGSVGElement} */
function newDrawing(viewBox, frames, edges, nodes) {
  const svg = svgElement(
    "svg",
    { class: "rf-graph", viewBox, "font-family": "monospace", "font-size": 12, "text-anchor": "middle" },
    ...frames,
    svgElement("g", { class: "rf-edges", color: "#757b8a", stroke: "currentColor", fill: "none" }, ...edges),
    svgElement("g", { class: "rf-nodes", fill: "#fff", stroke: "#757b8a" }, ...nodes),
  );
  return /** @type {SVGSVGElement} */ (svg);
}

/**
 * An added file goes by its name, unless another node has that name too.
 * @param {GraphData} graph
 * @param {(Element | undefined)[]} known
 */
function addedLabels(graph, known) {
  const whole = graph.nodes.map(([label]) => label ?? "");
  const short = whole.map((label, place) =>
    graph.nodes[place][1] && graph.kind.startsWith("include") ? label.replace(/.*\//, "") : label,
  );
  const taken = new Set(known.map((node) => node?.querySelector("text")?.textContent));
  return short.map((name, place) => {
    let label = short.indexOf(name) === short.lastIndexOf(name) ? name : whole[place];
    for (let number = 2; taken.has(label); number++) label = `${whole[place]} (${number})`;
    if (!known[place]) taken.add(label);
    return label;
  });
}

/** @param {string} text */
function textWidth(text) {
  return Math.ceil(CHARACTER_WIDTH * text.length);
}

/** @param {Element} node */
function nodeBox(node) {
  const box = /** @type {Element} */ (node.querySelector("rect:not([data-look])"));
  const [x, y, width, height] = ["x", "y", "width", "height"].map((name) => Number(box.getAttribute(name)));
  return { x, y, width, height };
}

/** @type {(node: Element, corner: {x: number, y: number}) => void} */
function placeNode(node, corner) {
  const { x, y } = nodeBox(node);
  for (const [name, step] of Object.entries({ x: corner.x - x, y: corner.y - y }))
    for (const part of node.querySelectorAll(`[${name}]`))
      part.setAttribute(name, String(Number(part.getAttribute(name)) + step));
}

/** @type {(node: GraphNode, label: string, source: string) => Element} */
function newNode([name, href, , note], label, source) {
  const [first, ...others] = label.match(/.{1,36}$|.{12,35}[:/ _]|.{1,36}/g) ?? [""];
  const width = Math.max(...[first, ...others].map(textWidth)) + 14;
  const lines = others.map((line) => svgElement("tspan", { x: width / 2, dy: LINE_HEIGHT }, line));
  return svgElement(
    href ? "a" : "g",
    href
      ? { href: new URL(href, source).href }
      : note
        ? { "data-look": "folded" }
        : { "data-look": "outside", "stroke-dasharray": "3 2" },
    svgElement("title", {}, note ?? name ?? ""),
    svgElement("rect", { x: 0, y: 0, width, height: NODE_HEIGHT + LINE_HEIGHT * others.length, rx: 4 }),
    svgElement("text", { x: width / 2, y: 16, fill: "#222", stroke: "none" }, first, ...lines),
  );
}

/** @type {(edge: GraphEdge, route: ReturnType<typeof edgeBetween>, colours: Record<string, string | null>) => Element} */
function newEdge([, , kind, evidence, label], { curve, head, middle }, colours) {
  const look = evidence === "guessed" ? evidence : kind;
  const isBase = ["inherits", "public", "protected", "private"].includes(kind || "");
  const names = label ? label.split("\n") : kind === "protected" || kind === "private" ? [kind] : [];
  const text = names.length > 1 ? `${names[0]}, …` : names.join("");
  return svgElement(
    "g",
    look ? { "data-look": look, ...(colours[look] && { color: colours[look] }) } : {},
    svgElement("path", {
      d: curve,
      "stroke-dasharray": look === "guessed" ? "1 4" : look && !isBase ? "5 3" : "none",
    }),
    svgElement("path", { d: head, fill: isBase ? "none" : "currentColor" }),
    ...(text ? [svgElement("text", { ...middle, fill: "currentColor", stroke: "none" }, text)] : []),
  );
}

/** @type {(label: string, frame: Frame) => Element} */
function newFrame(label, frame) {
  return svgElement(
    "g",
    { class: "rf-frame" },
    svgElement("rect", { ...frame, rx: 6, fill: "#8881" }),
    svgElement("g", {}, svgElement("text", { x: frame.x + frame.width / 2, y: frame.y + 16 }, label)),
  );
}

/**
 * @param {string} tag
 * @param {Record<string, string | number>} attributes
 * @param {(Node | string)[]} children
 */
function svgElement(tag, attributes, ...children) {
  const node = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) node.setAttribute(name, String(value));
  node.append(...children);
  return node;
}
