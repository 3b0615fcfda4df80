// A reference page: old anchors arrive even inside folds, long descriptions are cut, signatures copy.

/** In lines of the page's text. A description that is only a little longer than the cut is left whole. */
const LONG_DESCRIPTION = 11;

/**
 * Doxygen gave a member's row, and a section's heading, a second id with a prefix.
 * The row of an inherited member, or of one that a group documents, has the anchor of the page that it links to.
 * @param {string} id
 */
function oldAnchorTarget(id) {
  /** An empty span stands in for an old anchor that has no element. @param {string} name */
  const named = (name) => document.querySelector(`[id="${CSS.escape(name)}"]:not(.rf-page > span:empty)`);
  const bare = id.replace(/^(r_|header-|_)/, "");
  if (!bare || named(id)) return null;
  const link = () => document.querySelector(`.rf-row .rf-name[href$="#${CSS.escape(bare)}"]`);
  return named(bare) ?? link()?.closest(".rf-row");
}

/**
 * @param {HTMLElement} description
 * @param {AbortSignal} signal
 */
function cutShort(description, signal) {
  if (description.offsetHeight < LONG_DESCRIPTION * parseFloat(getComputedStyle(description).lineHeight))
    return;
  const more = element("button", { type: "button", class: "rf-button" }, "Read the whole description");
  /** @param {boolean} isCut */
  const cut = (isCut) => {
    description.classList.toggle("rf-cut", isCut);
    more.style.display = isCut ? "" : "none";
  };
  more.addEventListener("click", () => cut(false));
  for (const type of ["focusin", "rf-reveal"]) description.addEventListener(type, () => cut(false));
  description.after(more);
  cut(true);
  keepState(signal, "description", () => description.classList.contains("rf-cut"), cut);
}

/** One button, which moves to the signature that is pointed at. @param {AbortSignal} signal */
function offerCopying(signal) {
  const button = element("button", { type: "button", class: "rf-copy" });
  button.addEventListener("click", async () => {
    await navigator.clipboard.writeText(button.parentElement?.querySelector("code")?.textContent ?? "");
    button.textContent = "copied";
  });
  /** @param {Event} event */
  const follow = ({ target }) => {
    const signature = target instanceof Element && target.closest(".rf-member > h3");
    if (!signature) return button.remove();
    if (signature === button.parentElement) return;
    button.textContent = "copy";
    signature.append(button);
  };
  for (const type of ["pointerover", "focusin"]) document.addEventListener(type, follow, { signal });
}

/** What scrolls sideways has to take the focus to be scrolled by keyboard. @param {AbortSignal} signal */
function focusScrollingBoxes(signal) {
  // Measuring a box that is out of view would lay out all that is around it.
  const watcher = new IntersectionObserver(
    (entries) => {
      for (const { target, isIntersecting } of entries)
        if (isIntersecting && target.scrollWidth > target.clientWidth) target.setAttribute("tabindex", "0");
    },
    { rootMargin: "2000px" },
  );
  signal.addEventListener("abort", () => watcher.disconnect());
  for (const box of all(".rf-prose :is(pre, pre > code, .md-typeset__scrollwrap, math[display])"))
    watcher.observe(box);
}

onPage((signal) => {
  if (!document.querySelector(".rf-page, .rf-member")) return;
  for (const description of all(".rf-clamped")) cutShort(description, signal);
  onFragment(signal, oldAnchorTarget);
  if (navigator.clipboard) offerCopying(signal);
  focusScrollingBoxes(signal);
});
