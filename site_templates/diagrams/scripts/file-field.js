// A text field that suggests a project's files as the reader types.

const MOST_SUGGESTIONS = 8;
let fileFieldCount = 0;

/**
 * Files whose name starts with the text come first.
 * @param {string[]} paths
 * @param {string} text
 */
function suggestedPaths(paths, text) {
  const query = text.trim().toLowerCase();
  /** @param {string} path */
  const isStart = (path) => Number(path.toLowerCase().startsWith(query, path.lastIndexOf("/") + 1));
  return paths
    .filter((path) => query && path.toLowerCase().includes(query))
    .sort((a, b) => isStart(b) - isStart(a) || a.length - b.length)
    .slice(0, MOST_SUGGESTIONS);
}

/**
 * @param {string} label
 * @param {string[]} paths
 */
function fileField(label, paths) {
  const id = `rf-files-${++fileFieldCount}`;
  const list = element("span", { id, role: "listbox", "aria-label": "Suggestions" });
  const input = element("input", {
    class: "rf-button",
    role: "combobox",
    "aria-autocomplete": "list",
    "aria-controls": id,
    "aria-label": label,
    placeholder: label,
    autocomplete: "off",
    autocapitalize: "off",
    spellcheck: "false",
  });
  let active = -1;
  /** @param {string[]} found */
  const suggest = (found) => {
    list.replaceChildren(
      ...found.map((path, index) => element("span", { role: "option", id: `${id}-${index}` }, path)),
    );
    list.hidden = !found.length;
    input.ariaExpanded = String(!list.hidden);
    input.removeAttribute("aria-activedescendant");
    active = -1;
  };
  /** @param {Element} option */
  const accept = (option) => {
    input.value = option.textContent ?? "";
    input.dispatchEvent(new Event("input", { bubbles: true }));
  };
  input.addEventListener("input", () =>
    suggest(paths.includes(input.value) ? [] : suggestedPaths(paths, input.value)),
  );
  input.addEventListener("blur", () => suggest([]));
  input.addEventListener("keydown", (event) => {
    const options = [...list.children];
    if (!options.length || !["ArrowDown", "ArrowUp", "Enter", "Escape"].includes(event.key)) return;
    event.preventDefault();
    if (event.key === "Escape") return suggest([]);
    if (event.key === "Enter") return accept(options[Math.max(active, 0)]);
    active =
      (event.key === "ArrowDown" ? active + 1 : Math.max(active, 0) - 1 + options.length) % options.length;
    for (const [index, option] of options.entries()) option.ariaSelected = String(index === active);
    input.setAttribute("aria-activedescendant", options[active].id);
  });
  // The field keeps the focus, or the list would close before the click.
  list.addEventListener("mousedown", (event) => event.preventDefault());
  list.addEventListener("click", ({ target }) => target !== list && accept(/** @type {Element} */ (target)));
  suggest([]);
  return { input, field: element("span", { class: "rf-file-field" }, input, list) };
}
