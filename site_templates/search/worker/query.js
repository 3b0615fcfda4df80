// Takes a query apart. The worker's files are published as one, in one scope.

const CLASS_KINDS = ["class", "struct", "union", "interface"];

/** The kinds that each filter lets through. `text` stands for the site's pages and prose. */
const KIND_FILTERS = new Map([
  ..."struct union interface concept namespace file directory group function variable typedef enum enumerator macro property event friend text"
    .split(" ")
    .map((kind) => /** @type {[string, string[]]} */ ([kind, [kind]])),
  ["class", CLASS_KINDS],
  ["type", [...CLASS_KINDS, "enum", "typedef"]],
  [
    "member",
    ["function", "variable", "typedef", "enum", "enumerator", "property", "event", "friend", "member"],
  ],
  ["fn", ["function"]],
  ["method", ["function"]],
  ["var", ["variable"]],
  ["define", ["macro"]],
  ["dir", ["directory"]],
  ["page", ["text"]],
]);

const LONGEST_QUERY = 400;
const FILTER = /(?<=^|\s)(?:(?:in|source):(?!:)\s*(\S+)|([\w-]+):(?!:))/gi;

/**
 * @param {string} typed
 * @param {IndexFile["sources"]} known
 * @returns {Query}
 */
function parseQuery(typed, known) {
  /** @type {string[]} */
  const kinds = [];
  /** @type {number[] | null} */
  let sources = null;
  /** @param {(name: string) => boolean} fits */
  const sourcesThat = (fits) =>
    [...known.keys()].filter((at) => [known[at].mount, known[at].title].some((n) => fits(n.toLowerCase())));

  const rest = typed.replace(FILTER, (whole, /** @type {string=} */ source, /** @type {string=} */ word) => {
    const wanted = (source ?? word ?? "").toLowerCase();
    const filter = source ? undefined : KIND_FILTERS.get(wanted);
    const named = sourcesThat((name) => name === wanted);
    if (filter) kinds.push(...filter);
    else if (named.length) sources = [...(sources ?? []), ...named];
    else if (source) sources = [...(sources ?? []), ...sourcesThat((name) => name.startsWith(wanted))];
    else return whole;
    return "";
  });
  const text = rest.trim().replace(/\s+/g, " ");
  const quoted = /^["“].+["”]$/.test(text);
  const asksForAll = !text && (kinds.length > 0 || sources !== null);
  return {
    text: quoted ? text.slice(1, -1) : text,
    quoted,
    kinds: kinds.length ? kinds : null,
    sources,
    readings: (text && !quoted) || asksForAll ? readingsOf(text.slice(0, LONGEST_QUERY)) : [],
  };
}

/**
 * A dot or a space may be part of a name or may end a scope, so both are tried.
 * @param {string} text
 * @returns {Reading[]}
 */
function readingsOf(text) {
  const operator = /^(|.*\W)(operator\b\s*(?:\(\s*\)|[^(]*))/i.exec(text);
  const whole = { name: text, scope: [] }; // A title or a file's name may hold anything.
  if (operator) {
    const name = operator[2].trim().replace(/\s+(?!\w)|(?<!\w)\s+/g, "");
    const owner = /(::|\.|->)$/.test(operator[1]) ? lastWord(withoutArguments(operator[1])) : "";
    return [{ name, scope: segmentsOf(owner), doubtful: Boolean(operator[1]) && !owner }, whole];
  }
  const bare = withoutArguments(text).replace(/\s*::\s*/g, "::");
  const called = /^([^(]+)\(/.exec(bare)?.[1].trim();
  const path = (called ? lastWord(called) : bare).replace(/^[`<"]|(?<=\w)(:\d+)*[`>";]?$/g, "");

  /** @type {Reading[]} */
  const readings = [splitAt(path, /^(.*)(?:::|->|[/\\#])(.*)$/)];
  if (/\.[^:/]*$/.test(path)) readings.push(splitAt(path, /^(.*)\.(.*)$/));
  if (/\w\/$/.test(path)) readings.push(splitAt(path.slice(0, -1), /^(.*)\/(.*)$/));
  // Words before a call may be its return type, or a sentence that mentions it.
  if (called?.includes(" ")) for (const reading of readings) reading.doubtful = true;
  if (path.includes(" ")) readings.push({ ...splitAt(path, /^(.*) (.*)$/), doubtful: true });
  if (/^\w+ \w+$/.test(path))
    readings.push({ name: path.split(" ").reverse().join(" "), scope: [], doubtful: true });
  return readings.some(({ name }) => name === text) ? readings : [...readings, whole];
}

/** @param {string} path @param {RegExp} pattern */
function splitAt(path, pattern) {
  const [, scope, name] = pattern.exec(path) ?? ["", "", path];
  return { name: name.trim(), scope: segmentsOf(scope) };
}

/** @param {string} scope */
function segmentsOf(scope) {
  return scope.split(/::|->|[./\\#\s]/).filter(Boolean);
}

/**
 * Drops the return type of a pasted declaration.
 * @param {string} text
 */
function lastWord(text) {
  return (
    text
      .trim()
      .split(/[\s*&]/)
      .at(-1) ?? ""
  );
}

/**
 * Drops template arguments, also those that are still being typed.
 * @param {string} text
 * @returns {string}
 */
function withoutArguments(text) {
  const shorter = text.replace(/(?<=\w)\s*<[^<>]*(>|$)/g, "");
  return shorter === text ? text : withoutArguments(shorter);
}
