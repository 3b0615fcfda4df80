// A graph in words: its legend, its list form and its downloads.

/**
 * Takes the legend out of a drawing, so that it stays in view.
 * @param {SVGSVGElement} svg
 * @param {GraphData} graph
 */
function takeLegend(svg, graph) {
  const drawn = /** @type {SVGElement} */ (svg.querySelector(".rf-key"));
  drawn.remove();
  // It would be the tooltip of the whole drawing.
  svg.querySelector(":scope > title")?.remove();
  Object.assign(svg.viewBox.baseVal, { width: drawn.dataset.width, height: drawn.dataset.height });
  const items = all(":scope > *", drawn).map(({ dataset: { shape, key }, textContent }) => {
    const sample = key ? [element("i", { class: `rf-${shape}-key`, "data-look": key })] : [];
    return element("li", {}, ...sample, textContent ?? "");
  });
  if (graph.drawn < graph.edges.length)
    items.push(element("li", {}, "Point at a node to see all of its edges."));
  return element("ul", { class: "rf-graph-legend", "aria-label": "Legend" }, ...items);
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
 * The files are made when they are asked for, with links that work from anywhere.
 * @param {HTMLElement} figure
 * @param {GraphData} graph
 * @param {string} source
 */
function downloadLinks(figure, graph, source) {
  const name = graph.name.replace(/.*\//, "");
  /**
   * @param {string} format
   * @param {() => string} content
   */
  const link = (format, content) => {
    const file = `${name}.${format.toLowerCase()}`;
    const anchor = element("a", { href: "#", download: file, title: `Download ${file}` }, format);
    anchor.addEventListener("click", (event) => {
      event.stopPropagation();
      anchor.href = URL.createObjectURL(new Blob([content()]));
    });
    return anchor;
  };
  figure.querySelector(".rf-drawing")?.remove();
  const { svg } = graph;
  const dot = link("DOT", () => dotSource(graph, source));
  return svg
    ? [link("SVG", () => new XMLSerializer().serializeToString(linkedDrawing(svg, source))), dot]
    : [dot];
}
