// Tables of files and functions: sorting, filtering, and folders that open. Rows nest by their `--d`.

/** A browser lays a table out whole, so only this many rows are shown at first. */
const ROWS_AT_ONCE = 300;
const TABLE_FILTER_FROM = 9;

/** Most rows of a large table are never shown, so a row's text is read only when it is needed. */
class CountsRow {
  /**
   * @param {HTMLTableRowElement} row
   * @param {CountsRow | undefined} parent
   */
  constructor(row, parent) {
    this.row = row;
    this.parent = parent;
    /** @type {CountsRow[]} */
    this.children = [];
    this.open = true;
    this.knownPath = "";
  }

  /** @returns {string} its name, after those of its folders */
  get path() {
    this.knownPath ||= this.folder + (this.row.querySelector("summary") ?? this.row.cells[0]).textContent;
    return this.knownPath;
  }

  get folder() {
    return this.parent?.path ?? "";
  }
}

/** @param {HTMLTableElement} table */
function readCountsRows(table) {
  /** @type {CountsRow[]} */
  const roots = [];
  /** @type {CountsRow[]} */
  const above = [];
  for (const row of table.tBodies[0].rows) {
    const depth = Number(/--d:\s*(\d+)/.exec(row.getAttribute("style") ?? "")?.[1] ?? 0);
    const parent = above[depth - 1];
    if (parent?.children.length === 0) parent.open = !row.hidden;
    above[depth] = new CountsRow(row, parent);
    (parent?.children ?? roots).push(above[depth]);
  }
  return roots;
}

/**
 * Sorts by a column. Rows with no figure there come last either way.
 * @param {CountsRow[]} rows
 * @param {number} column
 * @param {number} direction
 */
function sortedRows(rows, column, direction) {
  const collator = new Intl.Collator("en", { numeric: true });
  const keyed = rows.map((node) => {
    const text = column ? (node.row.cells[column].textContent ?? "") : node.path;
    return { node, text, figure: text === "ran" ? 1 : Number.parseFloat(text.replaceAll(",", "")) };
  });
  keyed.sort((a, b) => {
    const gaps =
      column &&
      Number(a.text.length < 2 && Number.isNaN(a.figure)) -
        Number(b.text.length < 2 && Number.isNaN(b.figure));
    return gaps || direction * ((column && a.figure - b.figure) || collator.compare(a.text, b.text));
  });
  return keyed.map(({ node }) => node);
}

class CountsTable {
  /** @param {HTMLTableElement} table */
  constructor(table) {
    this.table = table;
    this.isTree = table.classList.contains("rf-measured");
    this.roots = readCountsRows(table);
    /** A direction of 0 keeps the page's order. */
    this.order = { column: 0, direction: 0 };
    /** @type {HTMLElement[]} */
    this.views = [];
    this.flat = false;
    this.limit = ROWS_AT_ONCE;
    this.filter = element("input", {
      class: "rf-filter",
      type: "search",
      autocomplete: "off",
      placeholder: "Filter",
      "aria-label": "Filter rows",
    });
    this.status = element("output");
    this.more = element("button", { class: "rf-button" });
    this.filter.addEventListener("input", () => this.show());
    this.more.addEventListener("click", () => this.show(this.limit * 3));
  }

  /** @param {CountsRow[]} rows */
  sorted(rows) {
    return this.order.direction ? sortedRows(rows, this.order.column, this.order.direction) : rows;
  }

  folders() {
    /** @type {(node: CountsRow) => CountsRow[]} */
    const below = (node) => (node.children.length ? [node, ...node.children.flatMap(below)] : []);
    return this.roots.flatMap(below);
  }

  /** All that the reader can change. */
  state() {
    const open = this.folders().map((node) => node.open);
    return { order: this.order, flat: this.flat, limit: this.limit, filter: this.filter.value, open };
  }

  /** @param {ReturnType<CountsTable["state"]>} state */
  restore({ order, flat, limit, filter, open }) {
    Object.assign(this, { order, flat });
    this.filter.value = filter;
    for (const [index, node] of this.folders().entries()) node.open = open[index];
    this.show(limit);
  }

  showControls() {
    for (const [index, view] of this.views.entries()) view.ariaPressed = String(this.flat === index > 0);
    const { column, direction } = this.order;
    for (const [index, heading] of all("thead th", this.table).entries())
      heading.ariaSort = index !== column || !direction ? null : direction > 0 ? "ascending" : "descending";
  }

  /** The rows to show. A filter lists the files that match, or the functions with their lambdas. */
  visible() {
    const hasWords = wordMatcher(this.filter);
    const isFiltered = this.filter.value.trim() !== "";
    const matches = (/** @type {CountsRow} */ node) => !isFiltered || hasWords(node.path.toLowerCase());
    /** @type {(node: CountsRow) => CountsRow[]} */
    const leaves = (node) => (node.children.length ? node.children.flatMap(leaves) : [node]);
    /** @type {(node: CountsRow) => CountsRow[]} */
    const opened = (node) => [node, ...(node.open ? this.sorted(node.children).flatMap(opened) : [])];
    const flat = this.isTree && (this.flat || isFiltered);
    this.table.classList.toggle("rf-flat", flat);
    if (flat) return this.sorted(this.roots.flatMap(leaves).filter(matches));
    return this.sorted(this.roots.filter((node) => leaves(node).some(matches))).flatMap(opened);
  }

  show(limit = ROWS_AT_ONCE) {
    const nodes = this.visible();
    const focused = document.activeElement;
    this.limit = limit;
    this.showControls();
    this.table.tBodies[0].replaceChildren(...nodes.slice(0, limit).map((node) => this.prepared(node)));
    this.status.value = this.filter.value ? matchesFound(nodes.length) : "";
    this.more.style.display = nodes.length > limit ? "" : "none";
    this.more.textContent = `Show more of ${nodes.length.toLocaleString("en")} rows`;
    // Moving a row takes its focus away. Focusing lays the page out, so it is done only then.
    if (focused instanceof HTMLElement && focused !== document.activeElement)
      focused.focus({ preventScroll: true });
  }

  /** @param {CountsRow} node */
  prepared(node) {
    node.row.hidden = false;
    if (this.isTree) node.row.cells[0].dataset.folder = node.folder;
    if (this.isTree && node.children.length && !node.row.querySelector("button")) {
      const toggle = element("button", { "aria-label": `Files in ${node.path}` });
      toggle.addEventListener("click", () => {
        node.open = !node.open;
        this.show(this.limit);
      });
      node.row.cells[0].prepend(toggle);
    }
    node.row.querySelector("button")?.setAttribute("aria-expanded", String(node.open));
    return node.row;
  }

  /** genhtml's sorted pages forward here, with the start of a column's heading in `?sort=`. */
  sortAsLinked() {
    const wanted = new URLSearchParams(location.search).get("sort");
    const names = all("thead th", this.table).map((th) => th.textContent?.toLowerCase().replace(/\W/g, ""));
    const column = wanted ? names.findIndex((name) => name?.startsWith(wanted)) : -1;
    if (column >= 0) this.order = { column, direction: 1 };
  }

  makeSortable() {
    const headings = all("thead th", this.table);
    for (const [column, heading] of headings.entries()) {
      const button = element("button", {}, ...heading.childNodes);
      heading.append(button);
      button.addEventListener("click", () => {
        this.order = { column, direction: heading.ariaSort === "ascending" ? -1 : 1 };
        this.show();
      });
    }
  }

  viewButtons() {
    this.views = ["Tree", "All files"].map((label, index) => {
      const button = element("button", { class: "rf-button" }, label);
      button.addEventListener("click", () => {
        this.flat = index > 0;
        this.show();
      });
      return button;
    });
    return this.views;
  }
}

onPage((signal) => {
  for (const [index, table] of /** @type {HTMLTableElement[]} */ (all("table.rf-counts")).entries()) {
    const counts = new CountsTable(table);
    keepState(
      signal,
      `table ${index}`,
      () => counts.state(),
      (state) => counts.restore(state),
    );
    const views =
      counts.isTree && counts.roots.some((node) => node.children.length) ? counts.viewButtons() : [];
    if (views.length || table.rows.length > TABLE_FILTER_FROM) {
      table.parentElement?.before(
        element("div", { class: "rf-table-tools" }, ...views, counts.filter, counts.status),
      );
    }
    table.parentElement?.after(counts.more);
    counts.sortAsLinked();
    counts.makeSortable();
    counts.show();
  }
});
