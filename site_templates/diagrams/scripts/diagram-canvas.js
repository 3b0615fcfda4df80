// The drawing on a stage: as the build made it, or drawn again after the reader has changed it.

const MARGINS = 16;

class DiagramCanvas {
  /**
   * @param {HTMLElement} stage
   * @param {GraphData} graph
   * @param {SVGSVGElement} drawing
   * @param {string} source
   */
  constructor(stage, graph, drawing, source) {
    this.stage = stage;
    this.source = source;
    this.original = { graph, drawing };
    /** With the added neighbours, and then also with the groups folded. */
    this.expanded = graph;
    this.graph = graph;
    /** The index in `expanded` of each node that is not a folded group. @type {number[]} */
    this.origins = [];
    /** @type {SVGGraphicsElement[]} */
    this.nodes = [];
    /** @type {Changes} */
    this.changes = { expanded: [], folded: [] };
    /** @type {ReturnType<typeof neighbourIndex> | undefined} */
    this.neighbours = undefined;
    this.svg = drawing;
    /** The width of the stage when it was last drawn. */
    this.room = 0;
    this.viewport = diagramViewport(stage);
  }

  get isChanged() {
    return this.changes.expanded.length + this.changes.folded.length > 0;
  }

  /** The page's own node, or else what changed, or else the node that most edges lead to. */
  get subject() {
    const changed = this.svg.querySelector('[data-look="added"], [data-look="removed"]');
    return changed ?? this.nodes[this.graph.root ?? mostJoined(this.graph)];
  }

  /** @param {string} url of the script with the project's other nodes */
  async loadNeighbours(url) {
    this.neighbours ??= neighbourIndex(this.original.graph, this.source, (await loadData(url)).files, url);
  }

  /** As the build made it, unless more of it is in view when it runs downwards. */
  unchangedDrawing() {
    const { graph, drawing } = this.original;
    const tallest = Number.parseFloat(getComputedStyle(this.stage).maxHeight) || innerHeight;
    /** @param {SVGSVGElement} svg */
    const shareInView = ({ viewBox: { baseVal } }) =>
      Math.min(1, this.room / baseVal.width) * Math.min(1, tallest / baseVal.height);
    let best = /** @type {SVGSVGElement} */ (drawing.cloneNode(true));
    for (const isNarrow of [false, true]) {
      const turned =
        this.room && shareInView(best) < 1 && turnDownwards(graph, drawing, this.room - MARGINS, isNarrow);
      if (turned && shareInView(turned) > shareInView(best)) best = turned;
    }
    return best;
  }

  changedDrawing() {
    return redraw(this.graph, this.original.drawing, this.origins, this.source, this.room - MARGINS);
  }

  /** Tells the stage's listeners with the event `rf-draw`. @param {Changes} changes */
  draw(changes) {
    this.changes = changes;
    this.room = this.stage.clientWidth;
    this.expanded = this.neighbours?.expand(changes.expanded) ?? this.original.graph;
    const { graph, origins } = foldGroups(this.expanded, changes.folded);
    this.origins = origins;
    this.graph = this.isChanged ? graph : this.original.graph;
    this.svg = /** @type {SVGSVGElement} */ (
      this.isChanged ? this.changedDrawing() : this.unchangedDrawing()
    );
    this.nodes = drawnNodes(this.svg);
    this.stage.replaceChildren(this.svg);
    this.addFoldButtons();
    lightNeighbours(this.svg, this.nodes, this.graph);
    this.stage.dispatchEvent(new Event("rf-draw"));
    this.viewport.show(this.svg);
  }

  /**
   * Draws again, and keeps the element that the reader used in its place and in focus.
   * @param {Partial<Changes>} changes
   * @param {() => Element | null} find gives that element, before and after
   */
  change(changes, find) {
    const point = middleOf(find() ?? this.stage);
    this.draw({ ...this.changes, ...changes });
    const used = /** @type {SVGElement} */ (find() ?? this.subject);
    // A node with no link, such as the page's own, cannot otherwise take the focus.
    if (!used.matches("a, [tabindex]")) used.tabIndex = -1;
    used.focus({ preventScroll: true });
    this.viewport.bring(used, point);
  }

  /** @param {number} place */
  expand(place) {
    const origin = this.origins[place];
    const expanded = [...this.changes.expanded, origin];
    this.change({ expanded }, () => this.nodes[this.origins.indexOf(origin)]);
  }

  /** How many neighbours of each node are not shown. */
  missingCounts() {
    const missing = this.neighbours?.missing(this.expanded.nodes) ?? [];
    return this.origins.map((origin) => missing[origin]?.length ?? 0);
  }

  addFoldButtons() {
    const { folded } = this.changes;
    const frames = [...this.svg.querySelectorAll(".rf-frame")];
    for (const [group, [label]] of this.graph.groups.entries()) {
      const isFolded = folded.includes(group);
      const button = isFolded
        ? this.nodes[this.origins.length + folded.indexOf(group)]
        : heading(frames.shift());
      const attributes = { role: "button", tabindex: 0, "aria-expanded": !isFolded, "data-group": group };
      for (const [name, value] of Object.entries(attributes)) button.setAttribute(name, String(value));
      button.ariaLabel = `Directory ${label}`;
      button.addEventListener("click", () =>
        this.change(
          { folded: isFolded ? folded.filter((other) => other !== group) : [...folded, group] },
          () => this.svg.querySelector(`[data-group="${group}"]`),
        ),
      );
    }
  }
}

/** The name of a frame, made large enough to press. @param {Element | undefined} frame */
function heading(frame) {
  const name = /** @type {Element} */ (frame?.lastElementChild);
  const text = /** @type {Element} */ (name.firstElementChild);
  text.prepend("▾ ");
  const width = textWidth(text.textContent ?? "") + 4;
  const [x, y] = [Number(text.getAttribute("x")) - width / 2, Number(text.getAttribute("y")) - 16];
  name.prepend(svgElement("rect", { x, y, width, height: NODE_HEIGHT, fill: "transparent" }));
  return name;
}

/** @param {Element} svg */
function drawnNodes(svg) {
  return /** @type {SVGGraphicsElement[]} */ ([...svg.querySelectorAll(".rf-nodes > *")]);
}

/** @param {GraphData} graph */
function mostJoined(graph) {
  const counts = graph.nodes.map(() => 0);
  for (const [, target] of graph.edges) counts[target] += 1;
  return counts.indexOf(Math.max(...counts));
}

/**
 * While it is pressed, a node that has other neighbours adds them instead of opening its page.
 * @param {DiagramCanvas} canvas
 * @param {string} url of the neighbours
 */
function expandButton(canvas, url) {
  const mark = () => {
    for (const [place, count] of canvas.missingCounts().entries()) {
      const node = canvas.nodes[place];
      node.querySelector(".rf-node-more")?.remove();
      if (button.ariaPressed !== "true" || !count) continue;
      const { x, y } = nodeBox(node);
      node.append(svgElement("text", { class: "rf-node-more", x: x + 2, y: y + 3 }, `+${count}`));
      node.tabIndex = 0;
    }
  };
  const button = toolButton("Expand", "Then choose a node to add its other neighbours", async () => {
    await canvas.loadNeighbours(url);
    button.ariaPressed = String(button.ariaPressed !== "true");
    mark();
  });
  button.ariaPressed = "false";
  canvas.stage.addEventListener("rf-draw", mark);
  canvas.stage.addEventListener("click", (event) => {
    const place = canvas.nodes.findIndex((node) => event.composedPath().includes(node));
    if (button.ariaPressed !== "true" || place < 0) return;
    event.preventDefault();
    event.stopPropagation();
    if (canvas.nodes[place].querySelector(".rf-node-more")) canvas.expand(place);
  });
  return button;
}
