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
  const stage = /** @type {HTMLElement} */ (svg.parentElement);
  stage.addEventListener("focusin", (event) => light(event.target));
  stage.addEventListener("focusout", () => light(null));
}

/**
 * @param {SVGGraphicsElement} source
 * @param {SVGGraphicsElement} target
 * @param {boolean} isGuess
 */
function impliedEdge(source, target, isGuess) {
  const [from, to] = [source.getBBox(), target.getBBox()];
  const [x1, y1, x2, y2] = [from.x + from.width, from.y + from.height / 2, to.x, to.y + to.height / 2];
  const bend = Math.max(30, (x2 - x1) / 2);
  const curve = `M${x1} ${y1}C${x1 + bend} ${y1} ${x2 - bend} ${y2} ${x2} ${y2}`;
  const path = svgElement("path", { class: "rf-implied", d: `${curve}m-7 -3l7 3l-7 3` });
  if (isGuess) path.setAttribute("stroke-dasharray", "1 4");
  return path;
}

/**
 * Enter goes to the next match.
 * @param {SVGGraphicsElement[]} nodes
 * @param {GraphData} graph
 * @param {(node: Element) => void} reveal
 */
function nodeFinder(nodes, graph, reveal) {
  const input = element("input", {
    type: "search",
    class: "rf-button",
    placeholder: "Find",
    "aria-label": "Find a node",
  });
  const status = element("output");
  let turn = 0;
  const find = () => {
    const query = input.value.trim().toLowerCase();
    const found = nodes.filter((_, place) => query && graph.nodes[place][0]?.toLowerCase().includes(query));
    for (const node of nodes) node.classList.toggle("rf-found", found.includes(node));
    status.value = !query ? "" : found.length ? `${(turn % found.length) + 1} of ${found.length}` : "None";
    if (found.length) reveal(found[turn % found.length]);
  };
  input.addEventListener("input", () => {
    turn = 0;
    find();
  });
  input.addEventListener("keydown", (event) => {
    if (event.key !== "Enter") return;
    turn += 1;
    find();
  });
  return element("label", {}, input, status);
}

/**
 * A file that was not measured stays as it is.
 * @param {SVGGraphicsElement[]} nodes
 * @param {GraphData} graph
 * @param {string} source
 */
function coverageButton(nodes, graph, source) {
  const button = toolButton("Coverage", "Shade by the share of lines that ran", async () => {
    /** @type {Record<string, [percent: number, tone: string]>} */
    const rates = await loadData(new URL("rates.js", source).href);
    const isOn = button.ariaPressed !== "true";
    button.ariaPressed = String(isOn);
    for (const [place, node] of nodes.entries()) {
      const rate = rates[graph.nodes[place][1] ?? ""];
      node.querySelector(".rf-node-rate")?.remove();
      delete node.dataset.tone;
      if (!rate || !isOn) continue;
      const box = node.getBBox();
      const text = svgElement("text", {
        class: "rf-node-rate",
        x: `${box.x + box.width - 3}`,
        y: `${box.y + 3}`,
      });
      text.textContent = `${rate[0]}%`;
      node.dataset.tone = rate[1];
      node.append(text);
    }
  });
  button.ariaPressed = "false";
  return button;
}

/**
 * @param {string} tag
 * @param {Record<string, string>} attributes
 */
function svgElement(tag, attributes) {
  const node = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) node.setAttribute(name, value);
  return node;
}
