// A reference page: old anchors arrive even inside folds, long descriptions are cut, signatures copy.

/** In lines of the page's text. A description that is only a little longer than the cut is left whole. */
const LONG_DESCRIPTION = 11;

function revealTarget() {
  const id = decodeURIComponent(location.hash.slice(1).replace(/%(?![0-9a-f]{2})/gi, "%25"));
  const own = id && document.getElementById(id);
  // Doxygen gave a member's row, and a section's heading, a second id with a prefix.
  const target = own || (id && document.getElementById(id.replace(/^(r_|header-|_)/, "")));
  if (!(target instanceof Element && target.closest(".rf-page"))) return;
  const cut = target.closest(".rf-cut");
  const folded = target.closest("details:not([open])");
  cut?.nextElementSibling?.remove();
  cut?.classList.remove("rf-cut");
  folded?.setAttribute("open", "");
  if (cut || folded || !own) target.scrollIntoView();
}

/** @param {HTMLElement} description */
function cutShort(description) {
  if (description.offsetHeight < LONG_DESCRIPTION * parseFloat(getComputedStyle(description).lineHeight))
    return;
  if (description.matches(":target, :has(:target), .rf-cut")) return;
  const more = element("button", { type: "button", class: "rf-button" }, "Read the whole description");
  const open = () => {
    description.classList.remove("rf-cut");
    more.remove();
  };
  more.addEventListener("click", open);
  description.addEventListener("focusin", open);
  description.classList.add("rf-cut");
  description.after(more);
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

onPage((signal) => {
  if (!document.querySelector(".rf-page, .rf-member")) return;
  all(".rf-clamped").forEach(cutShort);
  revealTarget();
  addEventListener("hashchange", revealTarget, { signal });
  // With instant navigation, a link within the page fires no `hashchange`.
  document.addEventListener(
    "click",
    ({ target }) => {
      if (target instanceof Element && target.closest("a[href*='#']")) setTimeout(revealTarget);
    },
    { signal },
  );
  if (navigator.clipboard) offerCopying(signal);
  // What scrolls sideways has to take the focus to be scrolled by keyboard.
  for (const box of all(".rf-prose :is(pre > code, .md-typeset__scrollwrap, math[display])").slice(0, 200)) {
    if (!box.closest(".rf-lazy") && box.scrollWidth > box.clientWidth) box.tabIndex = 0;
  }
});
