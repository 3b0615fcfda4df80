// Lists that filter as you type: `<input class="rf-filter" data-filter="selector of rows">`.

/**
 * A test for lower-case text, which passes if the text has every word that was typed.
 * @param {HTMLInputElement} input
 */
function wordMatcher(input) {
  const words = input.value.toLowerCase().split(/\s+/).filter(Boolean);
  return (/** @type {string} */ text) => words.every((word) => text.includes(word));
}

/** @param {number} count */
function matchesFound(count) {
  return count ? `${count.toLocaleString("en")} found` : "Nothing matches";
}

/**
 * Applies a filter as its fields change, restores it after Back, and clears it when it hides a link's target.
 * @param {AbortSignal} signal
 * @param {string} name
 * @param {(HTMLInputElement | HTMLSelectElement)[]} fields
 * @param {() => void} apply
 */
function connectFilter(signal, name, fields, apply) {
  const read = () => fields.map((field) => field.value);
  let applied = fields.map(() => "");
  /** @param {string[]} values */
  const change = (values) => {
    if (values.every((value, index) => value === applied[index])) return;
    applied = values;
    for (const [index, field] of fields.entries())
      if (field.value !== values[index]) field.value = values[index];
    apply();
  };
  for (const field of fields) {
    // The browser would restore the text after Back, and not what it hides.
    field.autocomplete = "off";
    field.addEventListener("input", () => change(read()));
  }
  keepState(signal, name, read, change);
  document.addEventListener(
    "rf-reveal",
    ({ target }) => {
      if (target instanceof Element && target.closest(".rf-filtered")) change(fields.map(() => ""));
    },
    { signal },
  );
  change(read());
}

/**
 * @param {HTMLInputElement} input
 * @param {AbortSignal} signal
 */
function filterRows(input, signal) {
  const kinds = /** @type {HTMLSelectElement[]} */ (all(":scope > .rf-kinds", input.parentElement ?? input));
  const status = element("output", { class: "rf-filter-status" });
  (kinds[0] ?? input).after(status);
  /** @type {{ row: HTMLElement, text: string, depth: number }[] | undefined} */
  let rows;
  connectFilter(signal, `filter ${input.dataset.filter}`, [input, ...kinds], () => {
    rows ??= all(input.dataset.filter ?? "").map((row) => ({
      row,
      text: (row.textContent ?? "").toLowerCase(),
      depth: Number(row.style.getPropertyValue("--d")),
    }));
    const hasWords = wordMatcher(input);
    const kind = kinds[0]?.value;
    /** How many rows each container still shows. @type {Map<HTMLElement, number>} */
    const counts = new Map();
    let found = 0;
    // From the end, so that the rows above a match in a tree stay as its context.
    let needed = 0;
    for (const { row, text, depth } of rows.toReversed()) {
      const matches = hasWords(text) && (!kind || row.dataset.kind === kind);
      const shown = matches || depth < needed;
      found += Number(matches);
      if (shown) needed = depth;
      row.classList.toggle("rf-filtered", !shown);
      const container = row.parentElement?.matches("details > ul")
        ? row.closest("details")
        : row.parentElement;
      if (container) counts.set(container, (counts.get(container) ?? 0) + Number(shown));
    }
    fitContainers(counts, input.value.trim() !== "");
    status.value = input.value.trim() || kind ? matchesFound(found) : "";
  });
}

/**
 * @param {Map<HTMLElement, number>} counts
 * @param {boolean} filtering
 */
function fitContainers(counts, filtering) {
  for (const [container, count] of counts) {
    if (container.style.getPropertyValue("--n")) {
      container.classList.toggle("rf-filtered", !count);
      container.style.setProperty("--n", String(count));
    }
    if (container instanceof HTMLDetailsElement) {
      container.classList.toggle("rf-filtered", !count);
      container.open = filtering;
    }
  }
  for (const letter of all(".rf-letter")) {
    letter.classList.toggle("rf-filtered", !letter.querySelector(".rf-names:not(.rf-filtered)"));
  }
}

/** The forward from an old index page, such as that of the variables, names what it listed. */
function presetFromUrl() {
  const query = new URLSearchParams(location.search);
  for (const option of all(".rf-kinds option"))
    if (option instanceof HTMLOptionElement && option.value === query.get("kind")) option.selected = true;
  const input = document.querySelector(".rf-controls > .rf-filter");
  if (input instanceof HTMLInputElement) input.value = query.get("filter") ?? "";
}

/**
 * The heading for one of Doxygen's letter anchors: `index_s`, `letter_S`, `index_0x73` or `index__5F`.
 * If no name starts with that letter, it is the next heading.
 * @param {string} id
 */
function letterHeading(id) {
  const spelling = /^(?:index|letter)_(.+)$/.exec(id)?.[1];
  const headings = all(".rf-letter:not(.rf-filtered) > h2");
  if (!spelling) return null;
  const bytes = /^(?:(?:0x|_)[0-9a-f]{2,})+$/i.test(spelling) && spelling.replace(/0x|_/g, "").match(/../g);
  const text = bytes ? new TextDecoder().decode(Uint8Array.from(bytes, (b) => parseInt(b, 16))) : spelling;
  if (text === "~") return headings[0];
  const wanted = `index_${text.toLowerCase()}`;
  return (/^\p{L}/u.test(text) && headings.find((heading) => heading.id >= wanted)) || headings.at(-1);
}

onPage((signal) => {
  presetFromUrl();
  onFragment(signal, letterHeading);
  for (const input of all("input.rf-filter[data-filter]"))
    filterRows(/** @type {HTMLInputElement} */ (input), signal);
});
