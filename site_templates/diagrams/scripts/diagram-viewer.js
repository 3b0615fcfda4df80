// One diagram with its tools.

/**
 * @typedef {[label: string | null, href: string | null, truncated?: boolean, note?: string]} GraphNode
 * @typedef {[source: number, target: number, kind?: string | false, evidence?: string | false, label?: string]} GraphEdge
 * @typedef {object} GraphData
 * @property {string} name
 * @property {string} kind
 * @property {boolean} whole
 * @property {number | null} root
 * @property {GraphNode[]} nodes in the order of the drawing's
 * @property {GraphEdge[]} edges first those that are drawn, in the drawing's order
 * @property {number} drawn
 * @property {string | null} svg null for a graph that is past the limits
 */

/**
 * @param {HTMLElement} figure
 * @param {{graphs: Record<string, GraphData>, rates: boolean}} bundle
 * @param {string} source the bundle's URL, which its links start from
 * @param {AbortSignal} signal
 */
function showDiagram(figure, bundle, source, signal) {
  const graph = bundle.graphs[figure.dataset.key ?? ""];
  const caption = figure.firstElementChild?.textContent ?? "";
  const list = element("div", {
    class: "rf-graph-list",
    tabindex: "0",
    role: "group",
    "aria-label": caption,
  });
  const tools = element("div", { class: "rf-graph-tools" });
  const links = element("span", {}, ...downloadLinks(figure, graph, source), ...all(".rf-original", figure));
  const fillList = () => list.firstChild ?? list.append(graphList(graph, source));
  if (!graph.svg) {
    fillList();
    tools.append("This graph is too large to draw.", links);
    figure.append(list, tools);
    return;
  }

  const stage = element("div", {
    class: "rf-stage",
    tabindex: "0",
    role: "group",
    "aria-label": `${caption} diagram. Arrow keys pan, plus and minus zoom, 0 fits. The List button shows it as text.`,
  });
  const svg = linkedDrawing(graph.svg, source);
  stage.append(svg);
  const { width, height } = svg.viewBox.baseVal;
  const shrunk = Math.max(READING_SCALE, Math.min(1, figure.clientWidth / width));
  figure.style.setProperty("--height", `${height * shrunk}px`);
  list.hidden = true;
  figure.append(stage, list, tools, graphLegend(graph));
  const nodes = /** @type {SVGGraphicsElement[]} */ ([...svg.querySelectorAll(".rf-nodes > *")]);
  const viewport = diagramViewport(stage, svg);
  const changed = svg.querySelector('[data-look="added"], [data-look="removed"]');
  const current = changed ?? nodes[graph.root ?? mostJoined(graph)];

  // It opens anew when its room changes, as in full screen, but not when it is only hidden for a while.
  let room = "";
  const sizes = new ResizeObserver(() => {
    const now = `${stage.clientWidth}x${stage.clientHeight}`;
    if (stage.clientWidth && now !== room) viewport.open(current);
    if (stage.clientWidth) room = now;
  });
  sizes.observe(stage);
  signal.addEventListener("abort", () => sizes.disconnect());
  lightNeighbours(svg, nodes, graph);

  const asList = toolButton("List", "Show as a list", () => {
    fillList();
    [stage.hidden, list.hidden] = [list.hidden, stage.hidden];
    asList.ariaPressed = String(stage.hidden);
  });
  asList.ariaPressed = "false";
  tools.append(
    nodeFinder(nodes, graph, viewport.reveal),
    toolButton("−", "Zoom out", () => viewport.zoom(-1)),
    toolButton("+", "Zoom in", () => viewport.zoom(1)),
    toolButton("Fit", "Fit the whole diagram", viewport.fit),
    fullScreenButton(figure),
    asList,
  );
  if (bundle.rates && /include|directory/.test(graph.kind))
    tools.append(coverageButton(nodes, graph, source));
  tools.append(links);
}

/**
 * @param {string} markup which the build wrote, with all of the input's text escaped
 * @param {string} source
 */
function linkedDrawing(markup, source) {
  const svg = /** @type {SVGSVGElement} */ (
    document.createRange().createContextualFragment(markup).firstChild
  );
  svg.removeAttribute("style");
  for (const link of svg.querySelectorAll("a")) {
    link.setAttribute("href", new URL(link.getAttribute("href") ?? "", source).href);
    link.removeAttribute("target");
  }
  return svg;
}

/** @param {GraphData} graph */
function mostJoined(graph) {
  const counts = graph.nodes.map(() => 0);
  for (const [, target] of graph.edges) counts[target] += 1;
  return counts.indexOf(Math.max(...counts));
}

/**
 * @param {string} text
 * @param {string} title
 * @param {() => void} action
 */
function toolButton(text, title, action) {
  const button = element("button", { type: "button", class: "rf-button", title }, text);
  if (text.length === 1) button.ariaLabel = title;
  button.addEventListener("click", action);
  return button;
}

/**
 * A popover fills the window on phones too, which have no full screen for elements. Escape closes it.
 * @param {HTMLElement} figure
 */
function fullScreenButton(figure) {
  const button = toolButton("Full screen", "Fill the window", () => {
    if (figure.popover) return figure.hidePopover();
    figure.popover = "auto";
    figure.showPopover();
    button.textContent = "Close";
    button.focus();
  });
  figure.addEventListener("toggle", () => {
    if (figure.matches(":popover-open")) return;
    figure.popover = null;
    button.textContent = "Full screen";
    button.focus({ preventScroll: true });
  });
  figure.addEventListener(
    "click",
    (event) => {
      if (figure.popover && /** @type {Element} */ (event.target).closest("a:not([download])"))
        figure.hidePopover();
    },
    { capture: true },
  );
  return button;
}
