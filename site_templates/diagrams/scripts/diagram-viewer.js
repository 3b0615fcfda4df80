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
 * @property {Record<string, string>} words what each kind of edge says of its ends
 * @property {[label: string, members: number[]][]} groups the directories that can be folded
 * @property {[corners: number[], label: string | null, href: string | null][]} areas of the original picture, if it opens first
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
  const links = element("span", {}, ...all(".rf-original", figure));
  figure.querySelector(".rf-drawing")?.remove();
  const fillList = () => list.firstChild ?? list.append(graphList(graph, source));
  const markup = graph.svg;
  if (!markup) {
    links.prepend(downloadLink(graph, "DOT", () => dotSource(graph, source)));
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
  const drawing = linkedDrawing(markup, source);
  drawing.removeAttribute("style");
  list.hidden = true;
  const builtLegend = takeLegend(drawing);
  const legend = element("ul", { class: "rf-graph-legend", "aria-label": "Legend" });
  figure.append(stage, list, tools, legend);
  const canvas = new DiagramCanvas(stage, graph, drawing, source);
  const { viewport } = canvas;
  const { overview, show } = diagramOverview(stage);
  const neighbours = figure.dataset.neighbours && pageUrl(figure.dataset.neighbours);
  const reset = toolButton("Reset", "Show the diagram as it was", () => {
    canvas.draw({ expanded: [], folded: [] });
    viewport.reveal(canvas.subject);
    stage.focus({ preventScroll: true });
  });
  let openingHeight = 0;
  stage.addEventListener("rf-draw", () => {
    const { height } = canvas.svg.viewBox.baseVal;
    if (!canvas.isChanged) openingHeight = height;
    figure.style.setProperty("--height", `${Math.max(height, openingHeight)}px`);
    legend.replaceChildren(...legendItems(currentLegend(builtLegend, canvas), canvas.graph));
    reset.hidden = !canvas.isChanged;
    show(canvas.svg, canvas.nodes);
  });
  // Setting it later would style all of a large drawing a second time.
  figure.style.setProperty("--height", `${drawing.viewBox.baseVal.height}px`);
  canvas.draw(canvas.changes);
  followFocus(stage);
  followView(figure, canvas, neighbours, signal);

  const asList = toolButton("List", "Show as a list", () => {
    fillList();
    [stage.hidden, list.hidden] = [list.hidden, stage.hidden];
    asList.ariaPressed = String(stage.hidden);
  });
  asList.ariaPressed = "false";
  tools.append(
    nodeFinder(canvas, () => stage.hidden && asList.click()),
    toolButton("−", "Zoom out", () => viewport.zoom(-1)),
    toolButton("+", "Zoom in", () => viewport.zoom(1)),
    toolButton("Fit", "Fit the whole diagram", viewport.fit),
    fullScreenButton(figure),
    asList,
  );
  if (neighbours) tools.append(expandButton(canvas, neighbours));
  if (bundle.rates && /include|directory/.test(graph.kind)) tools.append(coverageButton(canvas));
  const file = () =>
    canvas.isChanged
      ? standaloneDrawing(canvas, currentLegend(builtLegend, canvas))
      : linkedDrawing(markup, source);
  links.prepend(
    downloadLink(graph, "SVG", () => new XMLSerializer().serializeToString(file())),
    downloadLink(graph, "DOT", () => dotSource(canvas.expanded, source)),
  );
  tools.append(reset, links, overview);
  if ("opensOriginal" in figure.dataset) openOnOriginal(figure, graph, source);
}

/** @typedef {{changes: Changes, view: number[]}} DiagramState */

/** How to read the state of each diagram that has loaded. @type {WeakMap<Element, () => DiagramState>} */
const diagramReaders = new WeakMap();
/** The states that Back brought, until their diagrams are shown. @type {WeakMap<Element, DiagramState>} */
const restoredDiagrams = new WeakMap();

/** @param {AbortSignal} signal */
function keepDiagramViews(signal) {
  const figures = () => all(".rf-diagrams figure");
  /** @param {Element} figure */
  const stateOf = (figure) => restoredDiagrams.get(figure) ?? diagramReaders.get(figure)?.();
  keepState(
    signal,
    "diagram views",
    () => ({ ...figures().map(stateOf) }),
    (states) => {
      for (const [index, figure] of figures().entries()) {
        const state = states[index];
        if (!state) continue;
        restoredDiagrams.set(figure, state);
        figure.dispatchEvent(new Event("rf-restore"));
      }
    },
  );
}

/**
 * Opens a diagram on its own node, or as the reader left it.
 * @param {HTMLElement} figure
 * @param {DiagramCanvas} canvas
 * @param {string | undefined} neighbours
 * @param {AbortSignal} signal
 */
function followView(figure, canvas, neighbours, signal) {
  const { stage, viewport } = canvas;
  // A hidden stage has no offsets to read.
  let view = viewport.read();
  let room = "";
  const currentRoom = () => `${stage.clientWidth} ${figure.popover}`;
  const open = async () => {
    if (!stage.clientWidth) return;
    const saved = restoredDiagrams.get(figure);
    // It opens anew when its room changes, as in full screen, but not when it grows for added nodes.
    if (currentRoom() !== room) {
      widenIfCropped(figure, () => {
        if (stage.clientWidth !== canvas.room) canvas.draw(canvas.changes);
        return canvas.svg.viewBox.baseVal.width > canvas.room;
      });
      viewport.reveal(canvas.subject);
    }
    room = currentRoom();
    if (saved) {
      if (neighbours && saved.changes.expanded.length) await canvas.loadNeighbours(neighbours);
      canvas.draw(saved.changes);
      viewport.write(saved.view);
      restoredDiagrams.delete(figure);
    }
    viewport.zoom(0);
    diagramReaders.set(figure, () => ({
      changes: canvas.changes,
      view: stage.clientWidth ? viewport.read() : view,
    }));
  };
  for (const type of ["scroll", "rf-zoom"]) {
    stage.addEventListener(type, () => {
      if (stage.clientWidth) view = viewport.read();
    });
  }
  figure.addEventListener("rf-restore", open);
  const sizes = new ResizeObserver(open);
  sizes.observe(stage);
  signal.addEventListener("abort", () => sizes.disconnect());
}

/**
 * A diagram that is wider than the text also takes the column of the table of contents, or a phone's margins.
 * @param {HTMLElement} figure
 * @param {() => boolean} fit fits the diagram to the figure's width, and tells whether it is cropped
 */
function widenIfCropped(figure, fit) {
  const aside = all(".md-sidebar--secondary")[0]?.offsetWidth ?? 0;
  figure.classList.remove("rf-wide");
  if (!fit()) return;
  figure.parentElement?.style.setProperty("--aside", `${aside}px`);
  figure.classList.add("rf-wide");
  fit();
}

/**
 * @param {string} markup which the build wrote, with all of the input's text escaped
 * @param {string} source
 */
function linkedDrawing(markup, source) {
  const svg = /** @type {SVGSVGElement} */ (
    document.createRange().createContextualFragment(markup).firstChild
  );
  for (const link of svg.querySelectorAll("a")) {
    link.setAttribute("href", new URL(link.getAttribute("href") ?? "", source).href);
    link.removeAttribute("target");
  }
  return svg;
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
    figure.role = "dialog";
    figure.ariaModal = "true";
    figure.ariaLabel = figure.firstElementChild?.textContent ?? "";
    button.textContent = "Close";
    button.focus();
  });
  button.classList.add("rf-always");
  figure.addEventListener("toggle", () => {
    if (figure.matches(":popover-open")) return;
    figure.popover = figure.role = figure.ariaModal = figure.ariaLabel = null;
    button.textContent = "Full screen";
    button.focus({ preventScroll: true });
  });
  figure.addEventListener("keydown", (event) => {
    if (!figure.popover) return;
    // Material's shortcuts would move the focus to the search box behind it.
    event.stopPropagation();
    if (event.key !== "Tab") return;
    const stops = all("a[href], button, input, [tabindex='0']", figure).filter(
      (stop) => stop.getClientRects().length,
    );
    const [first, last] = event.shiftKey ? [stops.at(-1), stops[0]] : [stops[0], stops.at(-1)];
    if (event.target !== last) return;
    event.preventDefault();
    first?.focus();
  });
  figure.addEventListener("click", (event) => {
    if (figure.popover && /** @type {Element} */ (event.target).closest("a:not([download]), area"))
      figure.hidePopover();
  });
  return button;
}
