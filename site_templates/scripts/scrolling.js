// All scrolling to a target, and to a place that the reader left.
//
// Long pages lay out only what is in view and estimate the rest, so a position in pixels means little.
// A position is therefore an element and its distance from the top of the window.

/** @typedef {{ target: Element, top: number }} Position */

/** The room between the header and a target, in pixels. */
const TARGET_MARGIN = 20;

let holding = new AbortController();

/**
 * Opens whatever hides an element, and brings it to the top of the window.
 * Code that hides elements in its own way listens for the `rf-reveal` event, which bubbles from the target.
 * @param {Element} target
 */
function scrollToTarget(target) {
  target.dispatchEvent(new Event("rf-reveal", { bubbles: true }));
  for (let fold = target.closest("details"); fold; fold = fold.parentElement?.closest("details") ?? null)
    fold.open = true;
  target.scrollIntoView({ behavior: "instant", inline: "nearest" });
  const margin = Number.parseFloat(getComputedStyle(target).scrollMarginTop);
  holdPosition({ target, top: Math.max(margin, headerBottom() + TARGET_MARGIN) });
}

/**
 * Centres a row of a list that scrolls, such as the sidebar, if it is out of view. The page does not move.
 * @param {Element} row
 */
function scrollListTo(row) {
  for (let list = row.parentElement; list && list !== document.body; list = list.parentElement) {
    if (!/auto|scroll/.test(getComputedStyle(list).overflowY)) continue;
    const box = list.getBoundingClientRect();
    const height = Math.min(box.bottom, innerHeight) - box.top;
    const below = row.getBoundingClientRect().top - box.top;
    if (below < 0 || below > height * 0.8) list.scrollTop += below - height / 2;
  }
}

/** A header that hides itself comes back when the page scrolls up, so its room is always left free. */
function headerBottom() {
  return document.querySelector(".md-header")?.clientHeight ?? 0;
}

/**
 * Scrolls to a position, and stays there while the layout changes, until something else scrolls the page.
 * @param {Position} position
 */
function holdPosition({ target, top }) {
  releasePosition();
  holding = new AbortController();
  const { signal } = holding;
  const distance = () => target.getBoundingClientRect().top;
  // Material locks the page behind a phone's search, and scrolls back to the old offset when that closes.
  const isLocked = () => document.body.hasAttribute("data-md-scrolllock");
  /** The browser and Material do their own scrolling until the frame after the page has loaded. */
  let isArriving = true;
  let reached = { distance: 0, fromPageTop: 0 };

  const align = () => {
    if (signal.aborted || isLocked()) return;
    if (!target.getClientRects().length) return releasePosition();
    if (Math.abs(distance() - top) >= 1) scrollBy({ top: distance() - top, behavior: "instant" });
    reached = { distance: distance(), fromPageTop: distance() + scrollY };
  };
  const onScroll = () => {
    if (isLocked()) return;
    const moved = Math.abs(distance() - reached.distance);
    const shifted = Math.abs(distance() + scrollY - reached.fromPageTop);
    if (!isArriving && moved >= 1 && (shifted < 1 || moved > shifted + 1)) releasePosition();
    else align();
  };
  const finishArriving = () =>
    requestAnimationFrame(() => {
      align();
      isArriving = false;
    });

  const resizes = new ResizeObserver(align);
  resizes.observe(target.closest("article") ?? document.body);
  const locks = new MutationObserver(align);
  locks.observe(document.body, { attributeFilter: ["data-md-scrolllock"] });
  signal.addEventListener("abort", () => {
    resizes.disconnect();
    locks.disconnect();
  });
  addEventListener("scroll", onScroll, { signal });
  for (const type of ["wheel", "touchmove", "pointerdown", "keydown", "input"])
    addEventListener(type, releasePosition, { signal, capture: true, passive: true });
  if (document.readyState === "complete") finishArriving();
  else addEventListener("load", finishArriving, { signal });
  align();
}

function releasePosition() {
  holding.abort();
}

/**
 * The first block that the window shows.
 * @param {Element} page
 * @returns {Position}
 */
function currentPosition(page) {
  const edge = headerBottom();
  /** @param {Element} child */
  const isInView = (child) => {
    const box = child.getBoundingClientRect();
    if (!box.height || box.bottom <= edge) return false;
    const style = getComputedStyle(child);
    return style.display !== "inline" && style.float === "none" && /static|relative/.test(style.position);
  };
  let target = page;
  // Scripts add to what is in these, so their children may not be there on a later visit.
  while (!target.matches("figure, h3, li, tr, .rf-row, .rf-questions, details:not([open])")) {
    const child = [...target.children].find(isInView);
    if (!child) break;
    target = child;
  }
  return { target, top: target.getBoundingClientRect().top };
}
