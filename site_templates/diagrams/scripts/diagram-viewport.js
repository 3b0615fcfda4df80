// Zoom and pan. The wheel and one finger moving up or down stay the page's, except in full screen.

/** At this scale, text is 12 pixels high. */
const READING_SCALE = 1;
const LARGEST_SCALE = 3;
const ZOOM_STEP = 1.3;

/**
 * @param {HTMLElement} stage scrolls, so that the browser brings a focused node into view
 */
function diagramViewport(stage) {
  /** @type {SVGSVGElement} */
  let svg;
  let [width, height] = [1, 1];
  let scale = 1;
  const fitting = () => Math.min(1, stage.clientWidth / width, stage.clientHeight / height);

  /**
   * Keeps what is at a point of the window in its place.
   * @param {number} wanted
   * @param {{x: number, y: number}} point
   */
  function zoomTo(wanted, point = middleOf(stage)) {
    const before = svg.getBoundingClientRect();
    scale = Math.max(fitting(), Math.min(LARGEST_SCALE, wanted));
    resize();
    const after = svg.getBoundingClientRect();
    stage.scrollBy(
      after.left + ((point.x - before.left) * after.width) / before.width - point.x,
      after.top + ((point.y - before.top) * after.height) / before.height - point.y,
    );
  }

  function resize() {
    svg.style.width = `${width * scale}px`;
    svg.style.height = `${height * scale}px`;
    stage.classList.toggle("rf-pannable", scale > fitting());
    stage.dispatchEvent(new Event("rf-zoom"));
  }

  const viewport = {
    /** @param {SVGSVGElement} drawing */
    show(drawing) {
      svg = drawing;
      ({ width, height } = svg.viewBox.baseVal);
      resize();
    },
    fit: () => zoomTo(0),
    /** @param {number} steps */
    zoom: (steps) => zoomTo(scale * ZOOM_STEP ** steps),
    /** @type {(node: Element, point?: {x: number, y: number}) => void} */
    bring(node, point = middleOf(stage)) {
      const there = middleOf(node);
      stage.scrollBy(there.x - point.x, there.y - point.y);
    },
    /** @param {Element} node */
    reveal(node) {
      zoomTo(Math.max(scale, READING_SCALE));
      viewport.bring(node);
    },
    read: () => [scale, stage.scrollLeft, stage.scrollTop],
    /** @param {number[]} view as `read` gave it */
    write([wanted, left, top]) {
      zoomTo(wanted);
      stage.scrollTo(left, top);
    },
  };

  stage.addEventListener(
    "wheel",
    (event) => {
      if (!event.ctrlKey && !event.metaKey && !stage.closest(":popover-open")) return;
      event.preventDefault();
      zoomTo(scale * Math.exp(-Math.max(-50, Math.min(50, event.deltaY)) / 200), event);
    },
    { passive: false },
  );
  stage.addEventListener("keydown", (event) => {
    /** @type {Record<string, () => void>} */
    const actions = {
      "+": () => viewport.zoom(1),
      "=": () => viewport.zoom(1),
      "-": () => viewport.zoom(-1),
      0: viewport.fit,
      ArrowLeft: () => stage.scrollBy(-60, 0),
      ArrowRight: () => stage.scrollBy(60, 0),
      ArrowUp: () => stage.scrollBy(0, -60),
      ArrowDown: () => stage.scrollBy(0, 60),
    };
    // The browser presses only links and HTML buttons.
    if (event.target instanceof SVGGElement) {
      const { target } = event;
      actions.Enter = actions[" "] = () => target.dispatchEvent(new Event("click", { bubbles: true }));
    }
    if (!(event.key in actions) || event.ctrlKey || event.metaKey || event.altKey) return;
    event.preventDefault();
    actions[event.key]();
  });
  followPointers(stage, (factor, point) => zoomTo(scale * factor, point));
  return viewport;
}

/**
 * Dragging pans, and two fingers also zoom.
 * @param {HTMLElement} stage
 * @param {(factor: number, point: {x: number, y: number}) => void} pinch
 */
function followPointers(stage, pinch) {
  /** @type {Map<number, PointerEvent>} */
  const pointers = new Map();
  let travelled = 0;
  stage.addEventListener("pointerdown", (event) => {
    if (event.button === 0) pointers.set(event.pointerId, event);
    travelled = 0;
  });
  stage.addEventListener("pointermove", (event) => {
    const last = pointers.get(event.pointerId);
    if (!last) return;
    pointers.set(event.pointerId, event);
    travelled += Math.hypot(event.x - last.x, event.y - last.y);
    // A captured pointer's click goes to the stage, so a drag that starts on a link does not follow it.
    if (travelled > 5) stage.setPointerCapture(event.pointerId);
    stage.scrollBy((last.x - event.x) / pointers.size, (last.y - event.y) / pointers.size);
    const other = [...pointers.values()].find((pointer) => pointer !== event);
    if (!other) return;
    const [before, after] = [last, event].map(({ x, y }) => Math.hypot(x - other.x, y - other.y) || 1);
    pinch(after / before, { x: (event.x + other.x) / 2, y: (event.y + other.y) / 2 });
  });
  for (const end of /** @type {const} */ (["pointerup", "pointercancel", "pointerleave"])) {
    stage.addEventListener(end, (event) => pointers.delete(event.pointerId));
  }
  stage.addEventListener("dragstart", (event) => event.preventDefault());
}

/** @param {Element} node */
function middleOf(node) {
  const box = node.getBoundingClientRect();
  return { x: box.left + box.width / 2, y: box.top + box.height / 2 };
}
