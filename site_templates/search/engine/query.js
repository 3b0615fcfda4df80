// Takes a query apart.

const CLASS_KINDS = ["class", "struct", "union", "interface"];
const TITLE_KINDS = ["page", "section"];

/** The kinds that each filter lets through. `text` stands for the site's pages and prose. */
const KIND_FILTERS = new Map([
  ..."struct union interface concept namespace file directory group function variable typedef enum enumerator macro property event friend section"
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
  ["folder", ["directory"]],
  ["value", ["enumerator"]],
  ["page", ["page", "text"]],
  ["text", [...TITLE_KINDS, "text"]],
]);

const LONGEST_QUERY = 400;
/** A quotation, in which a colon is only a colon; a source; or a word that may be a filter. */
const FILTER = /["“][^"”]*["”]|(?<=^|\s)(?:(?:in|source):(?!:)\s*(\S*)|([\w-]+):(?![:/\\]|\d+\b))/gi;

/**
 * @param {string} typed
 * @param {IndexFile["sources"]} known
 * @param {boolean} hasFilters false for a query that is known to be a title
 * @returns {Query}
 */
function parseQuery(typed, known, hasFilters = true) {
  /** @type {string[][]} */
  const [kinds, unknownSources, unknownFilters] = [[], [], []];
  /** @type {number[] | null} */
  let sources = null;
  /** @param {(name: string) => boolean} fits */
  const sourcesThat = (fits) =>
    [...known.keys()].filter((at) => [known[at].mount, known[at].title].some((n) => fits(n.toLowerCase())));

  /** @type {(whole: string, source?: string, word?: string) => string} */
  const takeFilter = (whole, source, word) => {
    const wanted = (source ?? word ?? "").toLowerCase();
    const named = wanted ? sourcesThat((name) => name === wanted) : [];
    const filter = word && KIND_FILTERS.get(wanted);
    if (source !== undefined) {
      const found = named.length ? named : sourcesThat((name) => Boolean(wanted) && name.startsWith(wanted));
      if (!found.length) unknownSources.push(source);
      sources = [...(sources ?? []), ...found];
    } else if (filter) kinds.push(...filter);
    else if (named.length) sources = [...(sources ?? []), ...named];
    else {
      if (word) unknownFilters.push(word);
      return whole;
    }
    return "";
  };
  const text = (hasFilters ? typed.replace(FILTER, takeFilter) : typed).trim().replace(/\s+/g, " ");
  const quoted = hasFilters && /^["“].+["”]$/.test(text);
  const asksForAll = !text && (kinds.length > 0 || sources !== null);
  return {
    text: quoted ? text.slice(1, -1) : text,
    quoted,
    kinds: kinds.length ? kinds : null,
    sources,
    unknownSources,
    unknownFilters,
    readings: (text && !quoted) || asksForAll ? readingsOf(text.slice(0, LONGEST_QUERY)) : [],
  };
}

/**
 * @param {string} text
 * @returns {Reading[]}
 */
function readingsOf(text) {
  const operator = /^(|.*\W)(operator\b\s*(?:\(\s*\)|[^(]*))/i.exec(text);
  if (!operator) return plainReadings(text);
  const name = withoutSpaceBesideSigns(operator[2]);
  const owner = /(::|\.|->)$/.test(operator[1]) ? lastWord(withoutArguments(operator[1])) : "";
  const reading = { name, scope: segmentsOf(owner), doubtful: Boolean(operator[1]) && !owner };
  // The word may also name a class or a template's parameter.
  const mayBeName = /^operator\s*(?:::|\.|<\s*\w)/i.test(operator[2]) || /<[^>]*$/.test(operator[1]);
  return [reading, ...(mayBeName ? plainReadings(text) : [{ name: text, scope: [] }])];
}

/**
 * A dot or a space may be part of a name or may end a scope, so both are tried.
 * @param {string} text
 * @returns {Reading[]}
 */
function plainReadings(text) {
  const whole = { name: text, scope: [] }; // A title or a file's name may hold anything.
  const bare = withoutArguments(text).replace(/\s*::\s*/g, "::");
  const called = /^([^(]+)\(/.exec(bare)?.[1].trim();
  const path = (called ? lastWord(called) : bare).replace(/^[`<"]|(?<=\w)(:\d+)*[`>";]?$/g, "");

  /** @type {Reading[]} */
  const readings = [splitAt(path, /^(.*)(?:::|->|[/\\#])(.*)$/)];
  if (/\.[^:/]*$/.test(path)) readings.push(splitAt(path, /^(.*)\.(.*)$/));
  if (/\w\/$/.test(path)) readings.push(splitAt(path.slice(0, -1), /^(.*)\/(.*)$/));
  // Doxygen's own search spells an Objective-C protocol so.
  if (/^\w+-p$/.test(path)) readings.push({ name: `<${path.slice(0, -2)}>`, scope: [] });
  // A type may be what a conversion operator returns.
  if (/<.* .*>$/.test(text)) readings.push({ name: withoutSpaceBesideSigns(text), scope: [] });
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

/**
 * Spells an operator's name as the index does.
 * @param {string} text
 */
function withoutSpaceBesideSigns(text) {
  return text.replace(/\s+(?!\w)|(?<!\w)\s+/g, "");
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
