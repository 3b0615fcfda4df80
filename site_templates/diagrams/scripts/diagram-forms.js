// A graph in words: its legend, its list form and its downloads.

/**
 * Takes the legend out of a drawing, so that it stays in view.
 * @param {SVGSVGElement} svg
 */
function takeLegend(svg) {
  const drawn = /** @type {SVGElement} */ (svg.querySelector(".rf-key"));
  drawn.remove();
  // It would be the tooltip of the whole drawing.
  svg.querySelector(":scope > title")?.remove();
  Object.assign(svg.viewBox.baseVal, { width: drawn.dataset.width, height: drawn.dataset.height });
  return drawn;
}

/**
 * The build's legend, as it applies to what the reader has made of the graph.
 * @param {SVGElement} built
 * @param {DiagramCanvas} canvas
 */
function currentLegend(built, { graph, isChanged, svg }) {
  const legend = /** @type {SVGElement} */ (built.cloneNode(true));
  if (!isChanged) return legend;
  if (!svg.querySelector('[data-look="more"]')) legend.querySelector('[data-key="more"]')?.remove();
  for (const note of all(":scope > text", legend)) if (/\d of \d/.test(note.textContent ?? "")) note.remove();
  const counts = {
    "Left out for clarity": graph.edges.length - graph.drawn,
    "Deduced from the image map": graph.edges.filter((edge) => edge[3] === "deduced").length,
  };
  for (const [words, count] of Object.entries(counts).filter(([, count]) => count))
    legend.append(svgElement("text", {}, `${words}: ${count} of ${counted(graph.edges.length, "edge")}.`));
  return legend;
}

/** @type {(legend: SVGElement, graph: GraphData) => HTMLElement[]} */
function legendItems(legend, graph) {
  const items = all(":scope > *", legend).map(({ dataset: { shape, key }, textContent }) => {
    const sample = key ? [element("i", { class: `rf-${shape}-key`, "data-look": key })] : [];
    return element("li", {}, ...sample, textContent ?? "");
  });
  if (graph.drawn < graph.edges.length)
    items.push(element("li", {}, "Point at a node to see all of its edges."));
  return items;
}

/**
 * A changed drawing as a file that stands alone, with its legend below it.
 * @param {DiagramCanvas} canvas
 * @param {SVGElement} legend
 */
function standaloneDrawing(canvas, legend) {
  const svg = canvas.changedDrawing();
  let { x, y, width, height } = svg.viewBox.baseVal;
  for (const item of all(":scope > *", legend)) {
    const text = item.querySelector("text") ?? item;
    const words = text.textContent ?? "";
    height += 18;
    width = Math.max(width, textWidth(words) + 48);
    text.textContent = words;
    item.setAttribute("transform", `translate(0 ${y + height - Number(text.getAttribute("y"))})`);
  }
  height += 12;
  const attributes = { viewBox: `${x} ${y} ${width} ${height}`, width, height, style: "background:#fff" };
  for (const [name, value] of Object.entries(attributes)) svg.setAttribute(name, String(value));
  svg.append(legend);
  return svg;
}

/**
 * @param {GraphData} graph
 * @param {string} source
 */
function graphList(graph, source) {
  /** @param {number} place */
  const name = (place) => {
    const [label, href] = graph.nodes[place];
    const text = label ?? `unnamed node ${place + 1}`;
    return href ? element("a", { href: new URL(href, source).href }, text) : text;
  };
  const lists = graph.nodes.map(() => element("ul"));
  for (const [from, to, kind, evidence, label] of graph.edges) {
    const isChange = kind === "added" || kind === "removed";
    const remarks = [isChange && kind, label?.replaceAll("\n", ", "), evidence].filter(Boolean).join("; ");
    const words = graph.words[(!isChange && kind) || "plain"] ?? "derives from";
    lists[from].append(element("li", {}, `${words} `, name(to), remarks && ` (${remarks})`));
  }
  const list = element("ul");
  for (const [place, [, , truncated, note]] of graph.nodes.entries()) {
    const remarks = [note?.replaceAll("\n", ", "), truncated && "has more neighbours"]
      .filter(Boolean)
      .join("; ");
    const item = element("li", {}, element("b", {}, name(place)), remarks && ` (${remarks})`);
    if (lists[place].firstChild) item.append(lists[place]);
    list.append(item);
  }
  return list;
}

/**
 * With every edge and whole labels.
 * @param {GraphData} graph
 * @param {string} source
 */
function dotSource(graph, source) {
  /** @param {string} text */
  const quoted = (text) =>
    `"${text.replace(/["\\]/g, "\\$&").replaceAll("&", "&amp;").replaceAll("\n", "\\n")}"`;
  const nodes = graph.nodes.map(([label, href], place) => {
    const url = href ? `, URL=${quoted(new URL(href, source).href)}` : "";
    return `  n${place} [label=${quoted(label ?? "?")}${url}];\n`;
  });
  const edges = graph.edges.map(([from, to, kind, evidence, label]) => {
    const isTold = kind && !["public", "inherits", "uses"].includes(kind);
    const text = [isTold && kind, label].filter(Boolean).join("\n");
    const attributes = [
      `comment=${quoted(evidence || "exact")}`,
      text && `label=${quoted(text)}`,
      evidence === "guessed" ? "style=dotted" : kind === "uses" && "style=dashed",
    ];
    return `  n${from} -> n${to} [${attributes.filter(Boolean).join(", ")}];\n`;
  });
  return `digraph ${quoted(graph.name)} {\n  rankdir=LR;\n  node [shape=box];\n${nodes.join("")}${edges.join("")}}\n`;
}

/**
 * The file is made when it is asked for, with links that work from anywhere.
 * @param {GraphData} graph
 * @param {string} format
 * @param {() => string} content
 */
function downloadLink(graph, format, content) {
  const file = `${graph.name.replace(/.*\//, "")}.${format.toLowerCase()}`;
  const anchor = element("a", { href: "#", download: file, title: `Download ${file}` }, format);
  anchor.addEventListener("click", (event) => {
    event.stopPropagation();
    anchor.href = URL.createObjectURL(new Blob([content()]));
  });
  return anchor;
}
