// Where each visit to a page starts: at the URL's fragment or, after Back, as the reader left the page.

/**
 * @typedef {object} SavedPage
 * @property {number[]} path the first element in view, as child indexes from the page
 * @property {number} top its distance from the top of the window
 * @property {Record<string, any>} states
 */

/** @type {Map<string, { read: () => any, write: (value: any) => void }>} */
const keptStates = new Map();
/** @type {Set<(id: string) => Element | null | undefined>} */
const fragmentListeners = new Set();

/**
 * Has Back and Reload restore something that the reader can change. Call it from `onPage`.
 * @template Value
 * @param {AbortSignal} signal
 * @param {string} name
 * @param {() => Value} read gives a value that JSON can store
 * @param {(value: Value) => void} write
 */
function keepState(signal, name, read, write) {
  keptStates.set(name, { read, write });
  signal.addEventListener("abort", () => keptStates.delete(name));
}

/**
 * Calls `listener` with the fragment of each visit. It may return the element that the fragment stands for.
 * @param {AbortSignal} signal
 * @param {(id: string) => Element | null | undefined} listener
 */
function onFragment(signal, listener) {
  fragmentListeners.add(listener);
  signal.addEventListener("abort", () => fragmentListeners.delete(listener));
}

/** As `decodeURIComponent`, but a stray `%` is no error. @param {string} hash */
function decodeFragment(hash) {
  return new URLSearchParams(`id=${hash.slice(1).replace(/[+&]/g, encodeURIComponent)}`).get("id") ?? "";
}

/** Finds and marks the element that the URL names. `:target` does not follow `pushState`. */
function markTarget() {
  const id = decodeFragment(location.hash);
  const found = [...fragmentListeners].map((listener) => listener(id)).find(Boolean);
  const target = found ?? document.getElementById(id);
  document.querySelector(".rf-target")?.classList.remove("rf-target");
  target?.classList.add("rf-target");
  return target;
}

/** Material overwrites `history.state`, so that cannot identify a history entry. */
function historyKey() {
  return `reforge ${location.pathname} ${window.navigation?.currentEntry?.key ?? location.hash}`;
}

/**
 * @param {string} key
 * @returns {SavedPage | null}
 */
function loadSavedPage(key) {
  try {
    return JSON.parse(sessionStorage.getItem(key) ?? "null");
  } catch {
    return null; // The reader has turned storage off.
  }
}

/** The states of the page that was shown last. Material loads a page again on its first change of fragment. */
let lastShown = { pathname: "", states: {} };

class PageHistory {
  /** @param {HTMLElement} page */
  constructor(page) {
    this.page = page;
    this.pathname = location.pathname;
    this.key = "";
    /** @type {Position} */
    this.position = { target: page, top: 0 };
  }

  /** With instant navigation, the URL changes some time before the content does. */
  get isCurrent() {
    return this.page.isConnected && location.pathname === this.pathname;
  }

  /** The position is noted as it changes, since the browser has scrolled by the time that it reports Back. */
  track() {
    if (!this.isCurrent || !this.key) return;
    this.key = historyKey();
    this.position = currentPosition(this.page);
  }

  save() {
    if (!this.page.isConnected || !this.key) return;
    const states = Object.fromEntries([...keptStates].map(([name, { read }]) => [name, read()]));
    lastShown = { pathname: this.pathname, states };
    const path = [];
    for (let node = this.position.target; node !== this.page && node.parentElement; node = node.parentElement)
      path.unshift([...node.parentElement.children].indexOf(node));
    try {
      sessionStorage.setItem(this.key, JSON.stringify({ path, top: this.position.top, states }));
    } catch {
      // Storage is off or full. Back then goes to the fragment.
    }
  }

  /** @param {Record<string, any>} states */
  restoreStates(states) {
    for (const [name, { write }] of keptStates) if (name in states) write(states[name]);
  }

  /** Starts a visit to the current history entry. Returns the fragment's target, if it went there. */
  arrive() {
    const isReturn = history.state !== null && historyKey() !== this.key;
    this.key = historyKey();
    const saved = isReturn && loadSavedPage(this.key);
    if (saved) this.restoreStates(saved.states);
    const target = markTarget();
    if (saved) {
      /** @type {Element} */
      let first = this.page;
      for (const index of saved.path) first = first.children[index] ?? first;
      holdPosition({ target: first, top: saved.top });
    } else if (target) scrollToTarget(target);
    else releasePosition();
    // A state marks the entry as visited. It has the form that Material expects.
    if (history.state === null) history.replaceState({ x: scrollX, y: scrollY }, "");
    this.track();
    return saved ? null : target;
  }

  /**
   * Follows a link within the page. Material would load the page again, and go back on a second click.
   * @param {string} href
   */
  follow(href) {
    if (href !== location.href) history.pushState(null, "", href);
    else history.replaceState(null, "");
    for (const toggle of all("#__drawer:checked, #__search:checked, #__toc:checked")) toggle.click();
    const target = this.arrive();
    if (target instanceof HTMLElement) {
      if (target.tabIndex < 0) target.tabIndex = -1;
      target.focus({ preventScroll: true });
    } else if (["", "#top"].includes(location.hash)) scrollToTarget(document.body);
  }
}

/** @param {MouseEvent} event gives the URL of the link, if it leads to the page itself */
function linkWithinPage(event) {
  const link = event.target instanceof Element && event.target.closest("a[href]");
  if (!(link instanceof HTMLAnchorElement) || link.target || link.hasAttribute("download")) return null;
  if (event.defaultPrevented || event.ctrlKey || event.metaKey || event.shiftKey || event.altKey) return null;
  return link.href.split("#")[0] === location.href.split("#")[0] ? link.href : null;
}

/**
 * @param {HTMLElement} page
 * @param {AbortSignal} signal
 */
function keepFoldsAndOffsets(page, signal) {
  const folds = () => /** @type {HTMLDetailsElement[]} */ (all("details", page));
  keepState(
    signal,
    "folds",
    () => folds().flatMap((fold, index) => (fold.open ? [index] : [])),
    (indexes) => {
      const open = new Set(indexes);
      for (const [index, fold] of folds().entries()) fold.open = open.has(index);
    },
  );
  const boxes = all(":scope > :is(.rf-listing, .rf-scroll)", page);
  keepState(
    signal,
    "sideways",
    () => boxes.map((box) => box.scrollLeft),
    (offsets) => {
      for (const [index, box] of boxes.entries()) box.scrollLeft = offsets[index];
    },
  );
}

afterPage((signal) => {
  const [page] = all(".rf-page");
  const previous = lastShown;
  lastShown = { pathname: "", states: {} };
  if (!page) return releasePosition();
  keepFoldsAndOffsets(page, signal);
  const visits = new PageHistory(page);
  const save = () => {
    visits.track();
    visits.save();
  };
  /** @param {MouseEvent} event */
  const onClick = (event) => {
    const href = visits.isCurrent && linkWithinPage(event);
    if (!href) return;
    event.preventDefault();
    event.stopPropagation();
    visits.follow(href);
  };

  addEventListener("scroll", () => visits.track(), { signal });
  addEventListener("pagehide", save, { signal });
  addEventListener("click", ({ target }) => target instanceof Element && target.closest("a") && save(), {
    signal,
    capture: true,
  });
  // Material listens on the body, so these come first.
  for (const part of all("body > *")) part.addEventListener("click", onClick, { signal });
  addEventListener(
    "popstate",
    () => {
      visits.save();
      if (visits.isCurrent) visits.arrive();
      else releasePosition();
    },
    { signal },
  );
  if (previous.pathname === location.pathname) visits.restoreStates(previous.states);
  visits.arrive();
});
