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

  reveal() {
    if (this.chosen.length) scrollToTarget(this.chosen[0]);
  }

  /**
   * Goes to the next or the previous run of missed and partly covered lines, round and round.
   * @param {1 | -1} direction
   */
  step(direction) {
    const measured = all(".rf-ran, .rf-partly, .rf-missed", this.listing);
    const state = (/** @type {number} */ index) => measured[index]?.classList[0];
    const starts = measured.filter(
      (_, i) => state(i) === "rf-partly" || (state(i) === "rf-missed" && state(i - 1) !== "rf-missed"),
    );
    if (direction < 0) starts.reverse();
    const here = this.chosen.length ? lineNumber(this.chosen[0]) : 0;
    const next = starts.find((line) => (lineNumber(line) - here) * direction > 0) ?? starts[0];
    if (!next) return;
    this.choose(next.id);
    this.reveal();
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
  const tools = element("div", { class: "rf-listing-tools" });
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
    "aria-label": "Go to a line or a range of lines",
  });
  input.addEventListener("change", () => {
    view.choose(input.value);
    view.reveal();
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
