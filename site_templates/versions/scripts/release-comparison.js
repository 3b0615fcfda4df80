// Compares the declarations of any two releases. The choice is in the URL's fragment.

/**
 * @typedef {[signature: string, url: string, deprecated: boolean] | "absent" | "unknown"} Declared
 * @typedef {[name: string, kind: string, scope: number | null, states: [from: number, Declared][],
 *   breaks: [position: number, reason: string][]]} ComparedRow
 */

/** @type {Record<string, [title: string, tone: string]>} */
const DIFFERENCES = {
  removed: ["Removed", "poor"],
  changed: ["Changed", "fair"],
  deprecated: ["Newly deprecated", "fair"],
  added: ["Added", "good"],
};

/** @param {ComparedRow} row @param {number} position */
function declaredAt(row, position) {
  return row[3].findLast(([from]) => from <= position)?.[1] ?? "absent";
}

/**
 * A key of `DIFFERENCES`, "unknown", or "" if there is none.
 * @param {Declared} old
 * @param {Declared} now
 * @param {boolean} breaks
 */
function differenceOf(old, now, breaks) {
  if (typeof old === "string" && typeof now === "string") return "";
  if (old === "unknown" || now === "unknown") return "unknown";
  if (old === "absent" || now === "absent") return old === "absent" ? "added" : "removed";
  return old[0] !== now[0] || breaks ? "changed" : now[2] && !old[2] ? "deprecated" : "";
}

/**
 * @param {ComparedRow[]} rows
 * @param {Release[]} releases
 * @param {number} from
 * @param {number} to
 */
function comparisonOf(rows, releases, from, to) {
  /** A development folder follows a release of its own, so its breaks are not part of any range. */
  const breaksOf = (/** @type {ComparedRow} */ row) =>
    row[4].filter(([at]) => from < at && at <= to && releases[to].status !== "development");
  const differences = rows.map((row) =>
    differenceOf(declaredAt(row, from), declaredAt(row, to), breaksOf(row).length > 0),
  );
  /** @type {(row: ComparedRow, difference: string) => HTMLElement} */
  const item = (row, difference) => {
    const [old, now] = [from, to].map((position) => declaredAt(row, position));
    const [shown, release] = typeof now === "string" ? [old, releases[from]] : [now, releases[to]];
    const href = folderUrl(release.mount) + encodePath(shown[1]);
    const lines = Object.entries({ del: old, ins: now }).flatMap(([tag, state]) =>
      typeof state === "string" || old[0] === now[0]
        ? []
        : element(
            "div",
            { class: `rf-${tag}` },
            element("span", {}, tag === "del" ? "-" : "+"),
            " ",
            element("code", {}, state[0]),
          ),
    );
    const reasons = (difference === "changed" ? breaksOf(row) : []).map(([at, reason]) => {
      const pieces = reason.split("`").map((piece, n) => (n % 2 ? element("code", {}, piece) : piece));
      return element("p", { class: "rf-reason" }, `Breaking in ${releases[at].name}: `, ...pieces);
    });
    const name = element("p", {}, element("a", { href }, element("code", {}, row[0])), ` (${row[1]})`);
    const states = lines.length ? [element("div", { class: "rf-states" }, ...lines)] : [];
    const badge = element("span", { class: `rf-badge rf-${DIFFERENCES[difference][1]}` }, difference);
    return element("li", {}, badge, " ", element("div", {}, name, ...reasons, ...states));
  };
  const sections = Object.entries(DIFFERENCES).flatMap(([difference, [title]]) => {
    // The members of a class that came or went are not listed by themselves.
    const isWithScope = (/** @type {number | null} */ scope) =>
      scope !== null && differences[scope] === difference && ["added", "removed"].includes(difference);
    const found = rows.filter((row, n) => differences[n] === difference && !isWithScope(row[2]));
    const list = element("ul", { class: "rf-account" });
    for (const row of found) list.append(item(row, difference));
    const heading = element("h2", { class: "rf-section" }, `${title} (${found.length.toLocaleString("en")})`);
    return found.length ? [heading, list] : [];
  });
  const unknown = differences.filter((difference) => difference === "unknown").length;
  const caveat = `${counted(unknown, "symbol")} cannot be compared, since only one of the two has the pages.`;
  return [
    ...(sections.length ? sections : [element("p", {}, "No declaration differs.")]),
    ...(unknown ? [element("p", {}, caveat)] : []),
  ];
}

onPage(async (signal) => {
  const [place] = all(".rf-compare");
  if (!place) return;
  /** @type {[ReleaseIndex, ComparedRow[]]} */
  const [index, rows] = await Promise.all([
    loadData(`${place.dataset.releases}/index.js`),
    loadData(`${place.dataset.releases}/changes.js`),
  ]);
  if (signal.aborted) return;
  const names = index.releases.map(({ name }) => name);
  const starts = { from: names[Math.max(0, index.default - 1)], to: names[Math.max(1, index.default)] };
  const fields = Object.keys(starts).map((name) =>
    element("select", { class: "rf-button", name }, ...releaseOptions(index)),
  );
  const result = element("div");
  const show = () => {
    const [from, to] = fields.map(({ value }) => names.indexOf(value));
    result.replaceChildren(...comparisonOf(rows, index.releases, from, to));
  };
  const fill = () => {
    const chosen = new URLSearchParams(location.hash.slice(1));
    for (const [n, [name, start]] of Object.entries(starts).entries())
      fields[n].value = names.find((each) => each === chosen.get(name)) ?? start;
    show();
  };
  const labels = ["From ", "to "].map((text, n) => element("label", {}, text, fields[n]));
  place.replaceChildren(element("p", {}, labels[0], " ", labels[1]), result);
  place.addEventListener("change", () => {
    history.replaceState(
      history.state,
      "",
      `#${new URLSearchParams(fields.map(({ name, value }) => [name, value]))}`,
    );
    show();
  });
  addEventListener("hashchange", fill, { signal });
  fill();
});
