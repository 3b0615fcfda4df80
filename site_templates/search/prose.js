// Asks Pagefind, in a worker of its own so that symbols never wait for prose.

export {};

/** How many of Pagefind's records are downloaded at a time, and at most. */
const RECORDS = 6;
const MOST_RECORDS = 24;
const PASSAGES = 10;
const WORDS_BEFORE = 8;
const WORDS_SHOWN = 30;
const UNSPACED = /[\u3040-\u30ff\u3400-\u9fff]/g;
const SPACE_BESIDE_UNSPACED = /(?<=[\u3040-\u30ff\u3400-\u9fff]) | (?=[\u3040-\u30ff\u3400-\u9fff])/g;

const basePath = new URL("prose/", location.href).href;
const pagefind = import(`${basePath}pagefind.js`).then(async (module) => {
  await module.options({ basePath, noWorker: true });
  return module;
});

// Pagefind answers "nothing found" when a part of its index is missing, and says so only here.
let damaged = false;
const logError = console.error;
console.error = (...message) => {
  damaged = true;
  logError(...message);
};

let latest = 0;
addEventListener("message", async (/** @type {MessageEvent<ProseRequest>} */ { data }) => {
  latest = data.id;
  await new Promise((resume) => setTimeout(resume)); // Lets newer keystrokes overtake this one.
  damaged = false;
  const passages = await findPassages(data).catch(() => null);
  postMessage({ id: data.id, passages: damaged ? null : passages });
});

/** @param {ProseRequest} request */
async function findPassages({ id, text, mounts, quoted }) {
  const spaced = text.replace(UNSPACED, " $& ").replaceAll('"', " ");
  const terms = spaced.split(/\s+/).map(letters).filter(Boolean);
  const options = mounts ? { filters: { source: { any: mounts.map((mount) => `/${mount}`) } } } : {};
  const isPhrase = quoted || terms.length > 1;
  /** @type {Map<string, FoundPassage[]>} */
  const byRecord = new Map();
  const passages = () => [...byRecord.values()].flat();

  /**
   * Pagefind matches stems anywhere in a record, so its best records may lack the paragraph that is meant.
   * @param {string} search
   * @param {(passage: FoundPassage) => boolean} isEnough
   */
  const read = async (search, isEnough) => {
    if (id !== latest) return;
    /** @type {PagefindResult[]} */
    const results = (await (await pagefind).search(search, options)).results.slice(0, MOST_RECORDS);
    while (results.length && id === latest) {
      const batch = results.splice(0, RECORDS).filter((result) => !byRecord.has(result.id));
      const fragments = await Promise.all(batch.map((result) => result.data()));
      for (const [at, result] of batch.entries()) byRecord.set(result.id, passagesOf(fragments[at], terms));
      if (!isPhrase || passages().some(isEnough)) break;
    }
  };
  if (isPhrase) await read(`"${spaced}"`, (passage) => passage.verbatim);
  if (!quoted && byRecord.size < RECORDS) await read(spaced, () => true);
  return passages()
    .filter((passage) => passage.verbatim || !quoted)
    .sort((a, b) => Number(b.verbatim) - Number(a.verbatim) || isCopy(a) - isCopy(b))
    .filter((passage, at, all) => all.findIndex((other) => subjectOf(other) === subjectOf(passage)) === at)
    .slice(0, PASSAGES);
}

/**
 * Overloads share it, and so are one result.
 * @param {FoundPassage} passage
 */
function subjectOf({ url, heading }) {
  return `${url.split("#")[0]} ${heading}`;
}

/**
 * Doxygen's lists repeat what stands on the members' own pages.
 * @param {FoundPassage} passage
 */
function isCopy({ url }) {
  return Number(/(^|\/)(todo|deprecated|bug|test)\.html/.test(url));
}

/**
 * The passages of a record that hold every term themselves.
 * @param {PagefindFragment} fragment
 * @param {string[]} terms
 * @returns {FoundPassage[]}
 */
function passagesOf({ content, anchors, locations, meta }, terms) {
  const words = content.split(/\s+/);
  const stemmed = new Set(locations);
  const passages = [];
  // Anchors come in pairs: a heading whose `id` is the passage's URL, and its text.
  for (let pair = 0; pair + 1 < anchors.length; pair += 2) {
    const [start, body] = [anchors[pair].location, anchors[pair + 1].location];
    const own = words.slice(start, anchors[pair + 2]?.location);
    const plain = own.map(letters);
    /** @param {string} term @param {number} at */
    const fits = (term, at) =>
      plain[at].startsWith(term) || (stemmed.has(start + at) && plain[at].includes(stemOf(term)));
    if (!terms.every((term) => plain.some((_, at) => fits(term, at)))) continue;

    const phrase = phraseIn(plain, terms, body - start) ?? phraseIn(plain, terms, 0);
    const hits = phrase ?? [...plain.keys()].filter((at) => terms.some((term) => fits(term, at)));
    const focus = hits.find((at) => at >= body - start) ?? 0;
    const from = Math.max(body - start, focus - WORDS_BEFORE);
    const excerpt = joined(own.slice(from, from + WORDS_SHOWN));
    passages.push({
      url: anchors[pair].id,
      page: meta.title ?? "",
      heading: joined(own.slice(0, body - start)).replace(/\.$/, ""),
      excerpt: (from > body - start ? "… " : "") + excerpt + (from + WORDS_SHOWN < own.length ? " …" : ""),
      words: [...new Set(hits.map((at) => own[at].replace(/^\p{P}+|\p{P}+$/gu, "")))],
      verbatim: phrase !== null,
    });
  }
  return passages;
}

/**
 * The positions at which the terms follow each other. The last one may be unfinished.
 * @param {string[]} plain
 * @param {string[]} terms
 * @param {number} from
 */
function phraseIn(plain, terms, from) {
  const places = [...plain.keys()].filter((at) => at >= from && plain[at]);
  const first = places.findIndex((_, place) =>
    terms.every((term, step) => {
      const word = plain[places[place + step]] ?? "";
      return step === terms.length - 1 ? word.startsWith(term) : word === term;
    }),
  );
  return first < 0 ? null : places.slice(first, first + terms.length);
}

/**
 * What a term's other forms share with it. Pagefind shortens an unknown term until anything fits.
 * @param {string} term
 */
function stemOf(term) {
  return term.slice(0, Math.max(3, Math.ceil(term.length * 0.6)));
}

/** @param {string} word */
function letters(word) {
  return word
    .normalize("NFD")
    .replace(/[^\p{L}\p{N}]/gu, "")
    .toLowerCase();
}

/** @param {string[]} words */
function joined(words) {
  return words.join(" ").replace(SPACE_BESIDE_UNSPACED, "");
}
