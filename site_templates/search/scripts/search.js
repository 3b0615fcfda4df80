// The page's side of the search box. The results come from the worker in ../search.

Object.assign(window, { reforgeLoad: loadData });

/** @param {HTMLElement} box */
function assistSearch(box) {
  const input = /** @type {HTMLInputElement} */ (box.querySelector("input"));
  const [status, list] = all(".md-search-result > *", box);
  box.setAttribute("aria-label", input.placeholder);
  status.setAttribute("role", "status");

  let enterWaits = false;
  let focused = "";
  const isSettled = () => all("[data-rf-query]", list)[0]?.dataset.rfQuery === input.value;

  // Material listens for keys alone, and would miss text that is pasted with the mouse or dictated.
  input.addEventListener("input", () => {
    enterWaits = false;
    input.dispatchEvent(new KeyboardEvent("keyup"));
  });
  // Enter can be quicker than the answer, and would then open a result of an earlier keystroke.
  // So it waits, unless it is pressed twice.
  input.addEventListener("keydown", (event) => {
    enterWaits = event.key === "Enter" && !event.isComposing && !enterWaits && !isSettled();
    if (!enterWaits) return;
    event.preventDefault();
    event.stopPropagation();
  });
  input.addEventListener("blur", () => {
    enterWaits = false;
  });
  box.addEventListener("focusin", ({ target }) => {
    focused = target instanceof HTMLAnchorElement ? target.href : "";
  });

  new MutationObserver(() => {
    for (const notice of all(".rf-hit-notice", list)) {
      status.textContent = notice.textContent;
      notice.closest("li")?.remove();
    }
    if (enterWaits && isSettled())
      input.dispatchEvent(new KeyboardEvent("keydown", { key: "Enter", bubbles: true }));
    // The list is drawn anew when the prose arrives.
    if (document.activeElement === document.body) {
      all("a", list)
        .find((link) => link.getAttribute("href") === focused)
        ?.focus();
    }
  }).observe(list, { childList: true });
}

all("[data-md-component=search]").forEach(assistSearch);
