// Doxygen's picture, shown first where the redrawn graph would say less.

/** At this scale, Doxygen's 10-point text is 12 pixels high. */
const SMALLEST_PICTURE = 0.9;

/**
 * @param {HTMLElement} figure
 * @param {GraphData} graph
 * @param {string} source
 */
function openOnOriginal(figure, graph, source) {
  const link = /** @type {HTMLAnchorElement} */ (figure.querySelector(".rf-original"));
  const caption = figure.firstElementChild?.textContent ?? "";
  const name = `rf-map-${all("map").length}`;
  const areas = graph.areas.flatMap(([corners, label, href]) =>
    href
      ? [element("area", { coords: corners.join(), alt: label ?? href, href: new URL(href, source).href })]
      : [],
  );
  const image = element("img", { src: link.href, alt: `${caption} diagram by Doxygen`, usemap: `#${name}` });
  const picture = element(
    "div",
    { class: "rf-original-image", tabindex: "0" },
    image,
    element("map", { name }, ...areas),
  );
  image.addEventListener("load", () => {
    widenIfCropped(figure, () => image.naturalWidth > picture.clientWidth);
    const zoom = Math.max(SMALLEST_PICTURE, Math.min(1, picture.clientWidth / image.naturalWidth));
    const [left, , right] = graph.areas[0]?.[0] ?? [0, 0, 0];
    image.style.zoom = String(zoom);
    picture.scrollLeft = (zoom * (left + right) - picture.clientWidth) / 2;
  });
  const button = toolButton("Redrawn", "Switch between Doxygen's picture and the redrawn graph", () => {
    button.textContent = figure.classList.toggle("rf-as-picture") ? "Redrawn" : "Original";
  });
  button.classList.add("rf-always");
  const note = element("p", {}, "This is Doxygen's picture. It has details that the pages do not give.");
  link.remove();
  figure.classList.add("rf-as-picture");
  figure.querySelector(".rf-stage")?.before(picture);
  figure.querySelector(".rf-graph-tools")?.prepend(button);
  figure.querySelector(".rf-graph-tools")?.append(note);
}
