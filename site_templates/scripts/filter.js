// Lists that filter as you type: `<input class="rf-filter" data-filter="selector of rows">`.

const OUTLINE_FILTER_FROM = 12;

/** @param {HTMLInputElement} input */
function filterRows(input) {
  const kinds = input.parentElement?.querySelector("select.rf-kinds");
  /** @type {{ row: HTMLElement, text: string, depth: number }[] | undefined} */
  let rows;
  const apply = () => {
    rows ??= all(input.dataset.filter ?? "").map((row) => ({
      row,
      text: (row.textContent ?? "").toLowerCase(),
      depth: Number(row.style.getPropertyValue("--d")),
    }));
    const words = input.value.toLowerCase().split(/\s+/).filter(Boolean);
    const kind = kinds instanceof HTMLSelectElement ? kinds.value : "";
    /** How many rows each container still shows. @type {Map<HTMLElement, number>} */
    const counts = new Map();
    // From the end, so that the rows above a match in a tree stay as its context.
    let needed = 0;
    for (const { row, text, depth } of rows.toReversed()) {
      const matches = words.every((word) => text.includes(word)) && (!kind || row.dataset.kind === kind);
      const shown = matches || depth < needed;
      if (shown) needed = depth;
      row.classList.toggle("rf-filtered", !shown);
      if (row.parentElement)
        counts.set(row.parentElement, (counts.get(row.parentElement) ?? 0) + Number(shown));
    }
    fitContainers(counts, words.length > 0);
    input.setCustomValidity([...counts.values()].some(Boolean) ? "" : "Nothing matches");
  };
  input.addEventListener("input", apply);
  kinds?.addEventListener("change", apply);
}

/**
 * @param {Map<HTMLElement, number>} counts
 * @param {boolean} filtering
 */
function fitContainers(counts, filtering) {
  for (const [container, count] of counts) {
    if (container.style.getPropertyValue("--n")) container.classList.toggle("rf-filtered", !count);
    if (container instanceof HTMLDetailsElement) {
      container.classList.toggle("rf-filtered", !count);
      container.open = filtering;
    }
  }
  for (const letter of all(".rf-letter")) {
    letter.classList.toggle("rf-filtered", !letter.querySelector(".rf-names:not(.rf-filtered)"));
  }
}

function addOutlineFilter() {
  const outline = all(".md-nav--secondary > .md-nav__list").at(-1);
  if (!outline || !document.querySelector(".rf-member") || outline.parentElement?.querySelector("input"))
    return;
  if (outline.getElementsByTagName("li").length < OUTLINE_FILTER_FROM) return;
  outline.id = "rf-outline";
  const label = "Filter members";
  const attributes = { class: "rf-filter", type: "search", placeholder: label, "aria-label": label };
  outline.before(element("input", { ...attributes, "data-filter": "#rf-outline li" }));
}

onPage(() => {
  addOutlineFilter();
  for (const input of all("input.rf-filter[data-filter]"))
    filterRows(/** @type {HTMLInputElement} */ (input));
});
