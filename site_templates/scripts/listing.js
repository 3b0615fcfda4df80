// The source view: links to lines and ranges, and steps through the lines that did not run.

/** A line or a range, in the anchors of Doxygen (`l00012`), genhtml 1 (`12`) or genhtml 2 (`L12`). */
const LINE_RANGE = /^#?l?(\d+)(?:\s*-\s*l?(\d+))?$/i;

/** @param {Element} line */
function lineNumber(line) {
  return Number(line.id.replace(/\D/g, ""));
}

class SourceView {
  /** @param {HTMLElement} listing */
  constructor(listing) {
    this.listing = listing;
    this.lines = all("li", listing);
    /** @type {HTMLElement[]} */
    this.chosen = [];
    this.tools = element("div", { class: "rf-listing-tools" });
    this.status = element("output");
  }

  /** @param {number} number gives the place of the first line that has this number or a higher one */
  indexOf(number) {
    let [low, high] = [0, this.lines.length];
    while (low < high) {
      const middle = (low + high) >> 1;
      if (lineNumber(this.lines[middle]) < number) low = middle + 1;
      else high = middle;
    }
    return low;
  }

  /**
   * Marks a range. A line that the listing leaves out stands for the next one.
   * @param {string} range
   */
  mark(range) {
    for (const line of this.chosen) line.classList.remove("rf-chosen");
    this.chosen = [];
    const [, from, to = from] = LINE_RANGE.exec(range.trim()) ?? [];
    if (from) {
      const [first, last] = [Number(from), Number(to)].sort((a, b) => a - b);
      const start = this.indexOf(first);
      this.chosen = this.lines.slice(start, Math.max(this.indexOf(last + 1), start + 1));
    }
    for (const line of this.chosen) line.classList.add("rf-chosen");
    this.listing.classList.add("rf-ranged");
  }

  /**
   * Marks a range and puts it in the address bar.
   * @param {string} range
   */
  choose(range) {
    this.mark(range);
    const ends = new Set([this.chosen[0]?.id, this.chosen.at(-1)?.id]);
    if (this.chosen.length) history.replaceState(history.state, "", `#${[...ends].join("-")}`);
  }

  /** Shows the chosen lines, and lets the keyboard and a screen reader continue from there. */
  goToChosen() {
    const [line] = this.chosen;
    scrollToTarget(line);
    line.tabIndex = -1;
    line.focus({ preventScroll: true });
  }

  /** The first line of each run of missed lines within a function, and each partly covered line. */
  stops() {
    let isInRun = false;
    return all(".rf-ran, .rf-partly, .rf-missed, [data-function]", this.listing).filter((line) => {
      const isMissed = line.classList.contains("rf-missed");
      const continuesRun = isInRun && !line.hasAttribute("data-function");
      isInRun = isMissed;
      return line.classList.contains("rf-partly") || (isMissed && !continuesRun);
    });
  }

  /** The chosen line if it is in view, or else a place just before the first line that is. */
  readersPlace() {
    const top = Math.max(headerBottom(), this.tools.getBoundingClientRect().bottom);
    const box = this.chosen[0]?.getBoundingClientRect();
    if (box && box.bottom > top && box.top < innerHeight) return lineNumber(this.chosen[0]);
    const isBelowTop = (/** @type {Element} */ node) => node.getBoundingClientRect().bottom > top;
    const block = [...this.listing.children].find(isBelowTop);
    const first = [...(block?.children ?? [])].find(isBelowTop);
    return first ? lineNumber(first) - 0.5 : Number.POSITIVE_INFINITY;
  }

  /**
   * Goes to the next or the previous stop, and starts again after the last.
   * @param {1 | -1} direction
   */
  step(direction) {
    const stops = this.stops();
    const ahead = direction > 0 ? stops : [...stops].reverse();
    const here = this.readersPlace();
    const next = ahead.find((line) => (lineNumber(line) - here) * direction > 0) ?? ahead[0];
    if (!next) return;
    this.status.value = `${stops.indexOf(next) + 1} of ${stops.length}`;
    this.choose(next.id);
    this.goToChosen();
  }

  /** @param {string} typed a line or a range */
  goTo(typed) {
    const [, from, to = from] = LINE_RANGE.exec(typed.trim()) ?? [];
    const first = Math.min(Number(from), Number(to));
    const last = lineNumber(this.lines[this.lines.length - 1]);
    const isValid = first >= 1 && first <= last;
    this.status.value = isValid || !typed.trim() ? "" : `Enter a line from 1 to ${last}`;
    if (!isValid) return;
    this.choose(typed);
    this.goToChosen();
  }

  /** @param {MouseEvent} event a click on a line's number chooses it, and with Shift a range */
  click(event) {
    const line = event.target;
    if (!(line instanceof HTMLLIElement)) return;
    if (event.offsetX > parseFloat(getComputedStyle(line, "::before").width)) return;
    event.preventDefault();
    this.choose(event.shiftKey && this.chosen.length ? `${this.chosen[0].id}-${line.id}` : line.id);
  }
}

/** @param {SourceView} view */
function listingTools(view) {
  const { tools } = view;
  if (view.listing.querySelector(".rf-partly, .rf-missed")) {
    for (const [label, key, direction] of /** @type {const} */ ([
      ["Next missed", "j", 1],
      ["Previous", "k", -1],
    ])) {
      const button = element(
        "button",
        { class: "rf-button", "aria-keyshortcuts": key },
        `${label} `,
        element("kbd", {}, key),
      );
      button.addEventListener("click", () => view.step(direction));
      tools.append(button);
    }
  }
  tools.append(view.status);
  if (view.listing.classList.contains("rf-counted")) {
    for (const [state, label] of [
      ["ran", "ran"],
      ["partly", "partly"],
      ["missed", "never ran"],
    ]) {
      tools.append(element("span", { class: `rf-legend rf-${state}`, "aria-hidden": "true" }, label));
    }
  }
  const input = element("input", {
    placeholder: "Go to line: 12-20",
    enterkeyhint: "go",
    "aria-label": "Go to a line or a range of lines",
  });
  input.addEventListener("keydown", (event) => {
    if (event.key === "Enter") view.goTo(input.value);
  });
  tools.append(input);
  return tools;
}

onPage((signal) => {
  const [listing] = all(".rf-listing");
  if (!listing) return;
  const view = new SourceView(listing);
  listing.before(listingTools(view));
  listing.addEventListener("mousedown", (event) => view.click(event));
  listing.addEventListener("rf-reveal", () => {
    listing.scrollLeft = 0;
  });
  onFragment(signal, (id) => {
    view.mark(id);
    return view.chosen[0];
  });
  // Material has taken `n` and `p` for the next and the previous page.
  onShortcut(signal, "j", () => view.step(1));
  onShortcut(signal, "k", () => view.step(-1));
});
