// A small picture of a drawing that does not fit, with a frame around the part that is in view.

/**
 * Pressing or dragging in it moves the view. The stage's arrow keys do the same.
 * @param {HTMLElement} stage
 */
function diagramOverview(stage) {
  const view = svgElement("rect", { class: "rf-in-view" });
  const picture = svgElement("svg", { preserveAspectRatio: "none" });
  const overview = element(
    "div",
    { class: "rf-overview", title: "Overview: drag to move the view" },
    picture,
  );
  let whole = new DOMRect();

  const update = () => {
    const more = {
      left: stage.scrollLeft,
      top: stage.scrollTop,
      right: stage.scrollWidth - stage.clientWidth - stage.scrollLeft,
      bottom: stage.scrollHeight - stage.clientHeight - stage.scrollTop,
    };
    for (const [side, pixels] of Object.entries(more))
      stage.style.setProperty(`--more-${side}`, `${Math.min(28, pixels)}px`);
    overview.hidden = !Object.values(more).some((pixels) => pixels > 1);
    if (overview.hidden) return;
    const [across, down] = [whole.width / stage.scrollWidth, whole.height / stage.scrollHeight];
    view.setAttribute("x", `${whole.x + more.left * across}`);
    view.setAttribute("y", `${whole.y + more.top * down}`);
    view.setAttribute("width", `${stage.clientWidth * across}`);
    view.setAttribute("height", `${stage.clientHeight * down}`);
  };
  /** @param {PointerEvent} event */
  const move = (event) => {
    if (!overview.hasPointerCapture(event.pointerId)) return;
    const box = overview.getBoundingClientRect();
    stage.scrollTo(
      ((event.x - box.left) / box.width) * stage.scrollWidth - stage.clientWidth / 2,
      ((event.y - box.top) / box.height) * stage.scrollHeight - stage.clientHeight / 2,
    );
  };
  overview.addEventListener("pointerdown", (event) => {
    overview.setPointerCapture(event.pointerId);
    move(event);
  });
  overview.addEventListener("pointermove", move);
  for (const type of ["scroll", "rf-zoom"]) stage.addEventListener(type, update);

  /** @type {(svg: SVGSVGElement, nodes: Element[]) => void} */
  const show = (svg, nodes) => {
    whole = svg.viewBox.baseVal;
    picture.setAttribute("viewBox", svg.getAttribute("viewBox") ?? "");
    overview.style.setProperty("--ratio", `${whole.width / whole.height}`);
    const boxes = nodes.map((node) =>
      svgElement("rect", { ...nodeBox(node), "data-look": node.getAttribute("data-look") ?? "" }),
    );
    picture.replaceChildren(...boxes, view);
  };
  return { overview, show };
}
