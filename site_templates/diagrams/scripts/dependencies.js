// Two questions about a project's includes: what a change rebuilds, and why one file includes another.

/** @typedef {[path: string, href: string, includes: number[], conditional: number[], possible: number[]]} ProjectFile */

/** The names of the fields in the URL's fragment, with their labels. */
const QUESTION_FIELDS = { from: "one file", to: "another", changed: "a header" };

/**
 * @param {HTMLElement} place its `data-key` is the path of the page's own file, if it has one
 * @param {{files: ProjectFile[], caveat: string}} project
 * @param {string} source the data's URL, which its links start from
 */
function showDependencies(place, { files, caveat }, source) {
  const paths = files.map(([path]) => path);
  const { why, rebuilt } = dependencyAnswers(files, source);
  const fields = Object.entries(QUESTION_FIELDS).map(([name, label]) => ({
    name,
    ...fileField(label, paths),
  }));
  const [from, to, changed] = fields;
  const own = place.dataset.key ?? "";

  /** A file's name is enough, if no other has it. @param {string} text */
  const chosen = (text) => {
    const ending = [...paths.keys()].filter((file) => paths[file].endsWith(`/${text}`));
    return paths.includes(text) ? paths.indexOf(text) : ending.length === 1 ? ending[0] : -1;
  };
  /** @type {(inputs: HTMLInputElement[], answer: (...files: number[]) => (Node | string)[]) => (Node | string)[]} */
  const respond = (inputs, answer) => {
    const found = inputs.map((input) => chosen(input.value.trim()));
    const unknown = inputs.find((input, number) => input.value && found[number] < 0);
    if (found.includes(-1)) return unknown ? [`No single file is named “${unknown.value}”.`] : [];
    // A file's own page has the caveat just above.
    return [...answer(...found), ...(caveat && !own ? [element("p", {}, caveat)] : [])];
  };
  const outputs = [element("div", { role: "status" }), element("div", { role: "status" })];
  const update = () => {
    outputs[0].replaceChildren(...respond([from.input, to.input], why));
    outputs[1].replaceChildren(...respond([changed.input], rebuilt));
  };
  const fill = () => {
    const typed = new URLSearchParams(place.dataset.typed);
    for (const { name, input } of fields) input.value = typed.get(name) ?? (name === "to" ? "" : own);
    update();
  };
  const questions = [
    ["Why does ", from.field, " include ", to.field, "?"],
    ["What must be rebuilt if ", changed.field, " changes?"],
  ];
  for (const [index, words] of questions.entries())
    place.append(element("div", { class: "rf-question" }, element("p", {}, ...words), outputs[index]));
  fill();
  place.addEventListener("rf-typed", fill);
  place.addEventListener("input", () => {
    const typed = fields.filter(({ input }) => input.value).map(({ name, input }) => [name, input.value]);
    place.dataset.typed = String(new URLSearchParams(typed)).replaceAll("%2F", "/");
    history.replaceState(history.state, "", `#${place.dataset.typed}`);
    update();
  });
}

/**
 * @param {ProjectFile[]} files
 * @param {string} source
 */
function dependencyAnswers(files, source) {
  const includes = files.map((file) => file[2]);
  const certain = files.map((file) => file[2].filter((target) => !file[3].includes(target)));
  const possible = files.map((file) => [...file[2], ...file[4]]);
  const [includers, certainIncluders, possibleIncluders] = [includes, certain, possible].map((lists) => {
    const reversed = files.map(() => /** @type {number[]} */ ([]));
    for (const [file, targets] of lists.entries()) for (const target of targets) reversed[target].push(file);
    return reversed;
  });
  /** @type {(file: number, ...remarks: (string | false)[]) => HTMLElement} */
  const item = (file, ...remarks) => {
    const link = element("a", { href: new URL(files[file][1], source).href }, files[file][0]);
    return element("li", {}, link, ...remarks.filter(Boolean).map((remark) => ` (${remark})`));
  };

  /** @param {number} changed */
  const rebuilt = (changed) => {
    const reached = [...shortestSteps(includers, changed).keys()].filter((file) => file !== changed);
    const known = new Set([changed, ...reached]);
    const unsure = [...shortestSteps(possibleIncluders, changed).keys()].filter((file) => !known.has(file));
    const doubts = [
      `${counted(unsure.length, "file")} may include it, through an include that could name several files:`,
      element(
        "ul",
        { tabindex: "0", "aria-label": "Files that may be rebuilt" },
        ...unsure.map((file) => item(file)),
      ),
    ].filter(() => unsure.length);
    if (!reached.length) return unsure.length ? doubts : ["No other file in the documentation."];
    const [direct, always] = [new Set(includers[changed]), shortestSteps(certainIncluders, changed)];
    const items = reached.map((file) =>
      item(file, direct.has(file) && "directly", !always.has(file) && "conditional"),
    );
    const conditional = reached.filter((file) => !always.has(file)).length;
    return [
      `${counted(reached.length, "other file")} ${reached.length === 1 ? "includes" : "include"} it`,
      conditional ? `, ${conditional} only under #if:` : ":",
      element("ul", { tabindex: "0", "aria-label": "Files to rebuild" }, ...items),
      ...doubts,
    ];
  };
  /** A chain with no condition is the better reason, even if it is longer. @type {(from: number, to: number) => (Node | string)[]} */
  const why = (from, to) => {
    const steps = [certain, includes]
      .map((lists) => shortestSteps(lists, from))
      .find((found) => found.has(to));
    if (!steps) return ["It does not, as far as the documentation shows."];
    const chain = [to];
    do chain.unshift(steps.get(chain[0]) ?? from);
    while (chain[0] !== from);
    const items = chain.map((file, step) =>
      item(file, step > 0 && files[chain[step - 1]][3].includes(file) && "conditional"),
    );
    return [element("ol", { class: "rf-chain" }, ...items)];
  };
  return { why, rebuilt };
}

// The fields are made only when they come into view, so what was typed waits in an attribute.
onPage((signal) => {
  const [place] = all(".rf-questions, .rf-diagrams figure:has(> .rf-answer)");
  if (!place) return;
  /** @param {string} typed */
  const write = (typed) => {
    place.dataset.typed = typed;
    place.dispatchEvent(new Event("rf-typed"));
  };
  keepState(signal, "questions", () => place.dataset.typed ?? "", write);
  onFragment(signal, () => {
    const typed = location.hash.slice(1);
    if (!Object.keys(QUESTION_FIELDS).some((name) => typed.startsWith(`${name}=`))) return null;
    write(typed);
    return place;
  });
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
