// Two questions about a project's includes: what a change rebuilds, and why one file includes another.

/** @typedef {[path: string, href: string, includes: number[]]} ProjectFile */

/**
 * @param {HTMLElement} place its `data-key` is the path of the page's own file, if it has one
 * @param {ProjectFile[]} files
 * @param {string} source the data's URL, which its links start from
 */
function showDependencies(place, files, source) {
  const includes = files.map((file) => file[2]);
  const includers = files.map(() => /** @type {number[]} */ ([]));
  for (const [file, targets] of includes.entries())
    for (const target of targets) includers[target].push(file);
  const own = place.dataset.key ?? "";

  /** @param {number} file */
  const link = (file) => element("a", { href: new URL(files[file][1], source).href }, files[file][0]);
  /** @param {string} label */
  const field = (label, value = "") =>
    element("input", {
      class: "rf-button",
      list: "rf-files",
      "aria-label": label,
      placeholder: label,
      value,
    });
  /**
   * A file's name is enough, if no other has it.
   * @param {HTMLInputElement} input
   */
  const chosen = (input) => {
    const text = input.value.trim();
    const exact = files.findIndex(([path]) => path === text);
    const ending = [...files.keys()].filter((file) => files[file][0].endsWith(`/${text}`));
    return exact >= 0 ? exact : ending.length === 1 ? ending[0] : -1;
  };
  /**
   * @param {(string | HTMLInputElement)[]} words
   * @param {(...files: number[]) => (Node | string)[]} answer
   */
  const question = (words, answer) => {
    const inputs = words.filter((word) => typeof word !== "string");
    const output = element("div", { role: "status" });
    const update = () => {
      const found = inputs.map(chosen);
      const unknown = inputs.find((input, number) => input.value && found[number] < 0);
      const hint = unknown ? [`No single file is named “${unknown.value}”.`] : [];
      output.replaceChildren(...(found.includes(-1) ? hint : answer(...found)));
    };
    for (const input of inputs) input.addEventListener("input", update);
    update();
    return element("div", { class: "rf-question" }, element("p", {}, ...words), output);
  };

  /** @param {number} changed */
  const rebuilt = (changed) => {
    const reached = [...shortestSteps(includers, changed).keys()].filter((file) => file !== changed);
    const direct = new Set(includers[changed]);
    if (!reached.length) return ["No other file."];
    const items = element("ul", { tabindex: "0", "aria-label": "Files to rebuild" });
    for (const file of reached)
      items.append(element("li", {}, link(file), direct.has(file) ? " (directly)" : ""));
    return [`${reached.length} other ${reached.length === 1 ? "file includes" : "files include"} it:`, items];
  };
  /**
   * @param {number} from
   * @param {number} to
   */
  const why = (from, to) => {
    const steps = shortestSteps(includes, from);
    if (!steps.has(to)) return ["It does not, as far as the documentation shows."];
    const chain = [to];
    do chain.unshift(steps.get(chain[0]) ?? from);
    while (chain[0] !== from);
    return [element("ol", { class: "rf-chain" }, ...chain.map((file) => element("li", {}, link(file))))];
  };

  const paths = element("datalist", { id: "rf-files" });
  for (const [path] of files) paths.append(element("option", { value: path }));
  place.append(
    paths,
    question(["Why does ", field("one file", own), " include ", field("another"), "?"], why),
    question(["What must be rebuilt if ", field("a header", own), " changes?"], rebuilt),
  );
  const fields = /** @type {HTMLInputElement[]} */ (all("input", place));
  for (const [index, value] of JSON.parse(place.dataset.typed ?? "[]").entries()) {
    fields[index].value = value;
    fields[index].dispatchEvent(new Event("input"));
  }
  place.addEventListener("input", () => {
    place.dataset.typed = JSON.stringify(fields.map((input) => input.value));
  });
}

// The fields are made only when they come into view, so what was typed waits in an attribute.
onPage((signal) => {
  const places = all(".rf-questions, .rf-diagrams figure:has(> .rf-answer)");
  keepState(
    signal,
    "questions",
    () => places.map((place) => place.dataset.typed ?? "[]"),
    (typed) => {
      for (const [index, place] of places.entries()) place.dataset.typed = typed[index] ?? "[]";
    },
  );
});

/**
 * Each file that can be reached, nearest first, with the one before it on a shortest way there.
 * @param {number[][]} neighbours
 * @param {number} start
 */
function shortestSteps(neighbours, start) {
  const steps = new Map(neighbours[start].map((file) => [file, start]));
  for (const file of steps.keys()) {
    for (const next of neighbours[file]) if (!steps.has(next)) steps.set(next, file);
  }
  return steps;
}
