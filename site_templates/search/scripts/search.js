// The page's side of Material's search box. The results come from ../material.js.

/**
 * @typedef {{ location: string, title: string, text: string, terms: Record<string, boolean> }} SearchItem
 * @typedef {{ notices: string[], count: number, later: SearchItem[][] }} SearchStatus
 */

const SHOWN_FILTERS = "class function variable value macro type namespace file folder page section text in";

Object.assign(window, { reforgeLoad: loadData });

// Material's messages to its worker do not say which page they come from.
const postToWorker = Worker.prototype.postMessage;
Object.assign(Worker.prototype, {
  /** @this {Worker} @param {any} message @param {any} options */
  postMessage(message, options) {
    const release = message?.type === 2 && releaseNotice()?.dataset.folder;
    postToWorker.call(this, release ? { ...message, release } : message, options);
  },
});

/** @param {HTMLElement} box */
function assistSearch(box) {
  const input = /** @type {HTMLInputElement} */ (box.querySelector("input"));
  const [meta, list] = all(".md-search-result > *", box);
  box.setAttribute("aria-label", input.placeholder);
  meta.setAttribute("role", "status");
  meta.after(filterButtons(input));

  let enterWaits = false;
  let focused = "";
  const isSettled = () => all("[data-rf-query]", list)[0]?.dataset.rfQuery === input.value;

  // Material listens for keys alone, and would miss text that is pasted with the mouse or dictated.
  input.addEventListener("input", () => {
    enterWaits = false;
    input.dispatchEvent(new KeyboardEvent("keyup"));
    // Instant navigation closes the box some time after a page has come, when it may be in use again.
    for (const toggle of all("#__search:not(:checked)")) toggle.click();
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
  // Material opens the box when it gets the focus, so it must not keep the focus on the next page.
  list.addEventListener("click", ({ target }) => {
    if (!(target instanceof Element && target.closest("a"))) return;
    for (const active of all(":focus", box)) active.blur();
    focused = "";
  });

  new MutationObserver(() => {
    showStatus(meta, list);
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

/**
 * The style sheet shows them while the box is empty.
 * @param {HTMLInputElement} input
 */
function filterButtons(input) {
  const buttons = SHOWN_FILTERS.split(" ").map((filter) => {
    const button = element("button", { type: "button", tabindex: "-1" }, `${filter}:`);
    button.addEventListener("click", () => {
      input.value = `${filter}:`;
      input.focus();
      input.dispatchEvent(new Event("input"));
    });
    return button;
  });
  const hint = element("span", {}, 'Type a name, Class::member, a title or "a phrase". To narrow it down:');
  return element("div", { class: "rf-search-help" }, hint, ...buttons);
}

/**
 * Material draws ten rows, and more only when its list is scrolled, so the arrow keys would miss those.
 * They are drawn here at once, and Material's copies are removed when they come.
 * @param {HTMLElement} meta
 * @param {HTMLElement} list
 */
function showStatus(meta, list) {
  const [carrier] = all("[data-rf-status]", list);
  if (!carrier) return;
  /** @type {SearchStatus} */
  const { notices, count, later } = JSON.parse(carrier.dataset.rfStatus ?? "");
  if (notices.length) meta.textContent = notices.join(" ");
  const highlights = new URL(list.querySelector("a")?.href ?? "").searchParams.has("h");
  const missing = later.slice(later.length - Math.max(0, count - list.children.length));
  list.append(...missing.map((group) => resultRow(group, highlights)));
  for (const copy of [...list.children].slice(count)) copy.remove();
}

/**
 * A row as Material draws it, for the best item of a group.
 * @param {SearchItem[]} group
 * @param {boolean} highlights whether the page is to mark the words
 */
function resultRow([{ location, title, text, terms }], highlights) {
  const url = new URL(siteUrl(location));
  const words = Object.keys(terms).filter((word) => terms[word]);
  if (highlights) url.searchParams.set("h", words.join(" "));
  const article = element("article", { class: "md-search-result__article md-typeset", "data-md-score": "0" });
  article.innerHTML = `<div class="md-search-result__icon md-icon"></div><h1>${title}</h1>${text}`;
  const link = element("a", { href: url.href, class: "md-search-result__link", tabindex: "-1" }, article);
  return element("li", { class: "md-search-result__item" }, link);
}

all("[data-md-component=search]").forEach(assistSearch);
