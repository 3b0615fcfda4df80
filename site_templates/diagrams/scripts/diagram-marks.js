// What lights up in a diagram: a node's neighbours, the nodes that a search finds, and coverage.

/**
 * Edges that the drawing leaves out appear for as long as one of their ends is pointed at.
 * @param {SVGSVGElement} svg
 * @param {SVGGraphicsElement[]} nodes
 * @param {GraphData} graph
 */
function lightNeighbours(svg, nodes, graph) {
  const layer = /** @type {Element} */ (svg.querySelector(".rf-edges"));
  const drawn = [...layer.children];
  /** @param {EventTarget | null} target */
  const light = (target) => {
    for (const extra of svg.querySelectorAll(".rf-implied")) extra.remove();
    for (const lit of svg.querySelectorAll(".rf-lit")) lit.classList.remove("rf-lit");
    const place = nodes.findIndex((node) => target instanceof Node && node.contains(target));
    svg.classList.toggle("rf-dimmed", place >= 0);
    nodes[place]?.classList.add("rf-lit");
    for (const [number, [from, to, , evidence]] of graph.edges.entries()) {
      if (from !== place && to !== place) continue;
      const edge =
        drawn[number] ?? layer.appendChild(impliedEdge(nodes[from], nodes[to], evidence === "guessed"));
      for (const part of [edge, nodes[from], nodes[to]]) part.classList.add("rf-lit");
    }
  };
  svg.addEventListener("pointerover", (event) => light(event.target));
  svg.addEventListener("pointerleave", (event) => event.pointerType === "touch" || light(null));
  svg.addEventListener("rf-focus", (event) => light(event.target));
}

/**
 * @param {SVGGraphicsElement} source
 * @param {SVGGraphicsElement} target
 * @param {boolean} isGuess
 */
function impliedEdge(source, target, isGuess) {
  const isTurned = source.ownerSVGElement?.hasAttribute("data-downwards");
  const { curve, head } = (isTurned ? edgeDownwards : edgeBetween)(nodeBox(source), nodeBox(target));
  return svgElement("path", {
    class: "rf-implied",
    d: curve + head,
    "stroke-dasharray": isGuess ? "1 4" : "none",
  });
}

/**
 * A focus listener on an SVG element would make it a tab stop, so the stage passes these events on.
 * @param {HTMLElement} stage
 */
function followFocus(stage) {
  /** @param {EventTarget | null} target */
  const tell = (target) => target?.dispatchEvent(new Event("rf-focus", { bubbles: true }));
  stage.addEventListener("focusin", (event) => tell(event.target));
  stage.addEventListener("focusout", () => tell(stage.firstChild));
}

/**
 * Enter goes to the next match, and with Shift to the previous. The down arrow moves the focus to it.
 * @param {DiagramCanvas} canvas
 * @param {() => void} showDrawing
 */
function nodeFinder(canvas, showDrawing) {
  const input = element("input", {
    type: "search",
    class: "rf-button",
    placeholder: "Find",
    "aria-label": "Find a node",
    title: "Enter goes to the next match. The down arrow selects it.",
  });
  const status = element("output");
  let turn = 0;
  const find = () => {
    const query = input.value.trim().toLowerCase();
    // The text has the label as drawn, and the tooltip, which lists the files of a folded directory.
    const found = canvas.nodes.filter((node) => query && node.textContent?.toLowerCase().includes(query));
    turn = (turn + found.length) % found.length || 0;
    for (const node of canvas.nodes) {
      node.classList.toggle("rf-found", found.includes(node));
      node.classList.toggle("rf-current", node === found[turn]);
    }
    status.value = !query ? "" : found.length ? `${turn + 1} of ${found.length}` : "None";
    if (!found.length) return null;
    showDrawing();
    canvas.viewport.reveal(found[turn]);
    return found[turn];
  };
  input.addEventListener("input", () => {
    turn = 0;
    find();
  });
  input.addEventListener("keydown", (event) => {
    if (event.key !== "Enter" && event.key !== "ArrowDown") return;
    event.preventDefault();
    if (event.key === "Enter") turn += event.shiftKey ? -1 : 1;
    const node = find();
    if (!node || event.key === "Enter") return;
    node.tabIndex = 0;
    node.focus({ preventScroll: true });
  });
  return element("label", {}, input, status);
}

/**
 * A file or directory that was not measured stays as it is.
 * @param {DiagramCanvas} canvas
 */
function coverageButton(canvas) {
  /** By URL. @type {Map<string, [rate: string, tone: string]>} */
  const rates = new Map();
  /** @type {(part: HTMLElement | SVGElement, href: string | null | undefined) => void} */
  const shadePart = (part, href) => {
    part.querySelector(".rf-node-rate")?.remove();
    delete part.dataset.tone;
    const rate = href && button.ariaPressed === "true" && rates.get(new URL(href, canvas.source).href);
    if (!rate) return;
    const { x, y, width } = nodeBox(part);
    part.dataset.tone = rate[1];
    part.append(svgElement("text", { class: "rf-node-rate", x: x + width - 3, y: y + 3 }, rate[0]));
  };
  const shade = () => {
    for (const [place, node] of canvas.nodes.entries()) shadePart(node, canvas.graph.nodes[place][1]);
    for (const frame of all(".rf-frame", canvas.svg))
      shadePart(frame, frame.querySelector("a")?.getAttribute("href"));
  };
  const button = toolButton("Coverage", "Shade by the share of lines that ran", async () => {
    const loaded = await loadData(new URL("rates.js", canvas.source).href);
    for (const href of Object.keys(loaded)) rates.set(new URL(href, canvas.source).href, loaded[href]);
    button.ariaPressed = String(button.ariaPressed !== "true");
    shade();
  });
  button.ariaPressed = "false";
  canvas.stage.addEventListener("rf-draw", shade);
  return button;
}
