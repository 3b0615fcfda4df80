// Tables of files and functions: sorting, filtering, and folders that open. Rows nest by their `--d`.

/** A browser lays a table out whole, so only this many rows are shown at first. */
const ROWS_AT_ONCE = 300;
const TABLE_FILTER_FROM = 9;

/**
 * @typedef {object} CountsRow
 * @property {HTMLTableRowElement} row
 * @property {string} path its name, after those of its folders
 * @property {CountsRow[]} children
 * @property {boolean} open
 */

/** @param {HTMLTableElement} table */
function readCountsRows(table) {
  /** @type {{ path: string, children: CountsRow[] }[]} */
  const above = [{ path: "", children: [] }];
  const rows = [...table.tBodies[0].rows];
  for (const [index, row] of rows.entries()) {
    const depth = Number(row.style.getPropertyValue("--d"));
    const { path, children } = above[depth];
    const node = { row, path: path + row.cells[0].textContent, children: [], open: !rows[index + 1]?.hidden };
    children.push(node);
    above[depth + 1] = node;
    if (table.classList.contains("rf-measured")) row.cells[0].dataset.folder = path;
  }
  return above[0].children;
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
    /** @type {(rows: CountsRow[]) => CountsRow[]} */
    this.sorted = (rows) => rows;
    this.flat = false;
    this.limit = ROWS_AT_ONCE;
    this.filter = element("input", {
      class: "rf-filter",
      type: "search",
      placeholder: "Filter",
      "aria-label": "Filter rows",
    });
    this.status = element("output");
    this.more = element("button", { class: "rf-button" });
    this.filter.addEventListener("input", () => this.show());
    this.more.addEventListener("click", () => this.show(this.limit * 3));
  }

  /** The rows to show. A filter lists the files that match, or the functions with their lambdas. */
  visible() {
    const words = this.filter.value.toLowerCase().split(/\s+/).filter(Boolean);
    const matches = (/** @type {CountsRow} */ node) =>
      words.every((word) => node.path.toLowerCase().includes(word));
    /** @type {(node: CountsRow) => CountsRow[]} */
    const leaves = (node) => (node.children.length ? node.children.flatMap(leaves) : [node]);
    /** @type {(node: CountsRow) => CountsRow[]} */
    const opened = (node) => [node, ...(node.open ? this.sorted(node.children).flatMap(opened) : [])];
    const flat = this.isTree && (this.flat || words.length > 0);
    this.table.classList.toggle("rf-flat", flat);
    if (flat) return this.sorted(this.roots.flatMap(leaves).filter(matches));
    return this.sorted(this.roots.filter((node) => leaves(node).some(matches))).flatMap(opened);
  }

  show(limit = ROWS_AT_ONCE) {
    const nodes = this.visible();
    const focused = document.activeElement;
    this.limit = limit;
    this.table.tBodies[0].replaceChildren(...nodes.slice(0, limit).map((node) => this.prepared(node)));
    this.status.value = this.filter.value ? `${nodes.length.toLocaleString("en")} found` : "";
    this.more.style.display = nodes.length > limit ? "" : "none";
    this.more.textContent = `Show more of ${nodes.length.toLocaleString("en")} rows`;
    if (focused instanceof HTMLElement) focused.focus({ preventScroll: true });
  }

  /** @param {CountsRow} node */
  prepared(node) {
    node.row.hidden = false;
    if (this.isTree && node.children.length && !node.row.querySelector("button")) {
      const toggle = element("button", {
        "aria-label": `Files in ${node.path}`,
        "aria-expanded": String(node.open),
      });
      toggle.addEventListener("click", () => {
        node.open = !node.open;
        toggle.ariaExpanded = String(node.open);
        this.show(this.limit);
      });
      node.row.cells[0].prepend(toggle);
    }
    return node.row;
  }

  makeSortable() {
    const headings = all("thead th", this.table);
    for (const [column, heading] of headings.entries()) {
      const button = element("button", {}, ...heading.childNodes);
      heading.append(button);
      button.addEventListener("click", () => {
        const direction = heading.ariaSort === "ascending" ? -1 : 1;
        for (const other of headings) other.removeAttribute("aria-sort");
        heading.ariaSort = direction > 0 ? "ascending" : "descending";
        this.sorted = (rows) => sortedRows(rows, column, direction);
        this.show();
      });
    }
  }

  viewButtons() {
    const buttons = ["Tree", "All files"].map((label, index) => {
      const button = element("button", { class: "rf-button", "aria-pressed": String(!index) }, label);
      button.addEventListener("click", () => {
        for (const other of buttons) other.ariaPressed = String(other === button);
        this.flat = index > 0;
        this.show();
      });
      return button;
    });
    return buttons;
  }
}

onPage(() => {
  for (const table of /** @type {HTMLTableElement[]} */ (all("table.rf-counts"))) {
    const counts = new CountsTable(table);
    const views =
      counts.isTree && counts.roots.some((node) => node.children.length) ? counts.viewButtons() : [];
    if (views.length || table.rows.length > TABLE_FILTER_FROM) {
      table.parentElement?.before(
        element("div", { class: "rf-table-tools" }, ...views, counts.filter, counts.status),
      );
    }
    table.parentElement?.after(counts.more);
    counts.makeSortable();
    counts.show();
  }
});
