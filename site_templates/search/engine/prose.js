// Finds the passages that hold a phrase, or its words.

const MOST_PASSAGES = 10;
const MOST_TERMS = 24;
/** A query of only common words fits most passages, and it is not worth ranking them all. */
const MOST_CANDIDATES = 600;
const SHORTEST_PREFIX = 3;
const WORDS_BEFORE = 8;
const WORDS_SHOWN = 30;

/** How a passage holds a query. `nearly` allows one wrong, missing or extra word. */
const FIT = { verbatim: 4, nearly: 3, everyWord: 2, mostWords: 1, none: 0 };

/**
 * @param {Texts} texts
 * @param {Query} query
 * @param {string[] | null} mounts
 * @returns {Promise<{passages: FoundPassage[], isCut: boolean}>}
 */
async function findPassages(texts, { text, quoted }, mounts) {
  const words = wordsOf(text.slice(0, LONGEST_QUERY)).slice(0, MOST_TERMS);
  const terms = await Promise.all(
    words.map((word, at) => termOf(texts, word, quoted, at === words.length - 1)),
  );
  /** @type {PassageMatch[]} */
  const matches = [];
  for (const number of candidates(texts, terms, quoted || terms.length < 3 ? 1 : 2, mounts)) {
    const match = matchPassage(texts, number, terms);
    if (match.fit >= (quoted ? FIT.verbatim : FIT.mostWords)) matches.push(match);
  }
  matches.sort((a, b) => b.fit - a.fit || b.score - a.score);
  // Two words of three are a poor sign, and are of use only if the phrase stands nowhere.
  const ranked = matches.filter(({ fit }) => fit > FIT.mostWords || matches[0].fit < FIT.verbatim);
  const passages = await Promise.all(ranked.slice(0, MOST_PASSAGES).map((match) => excerpted(texts, match)));
  // Overloads share their page and heading, and so are one result.
  const subjects = passages.map(({ url, heading }) => `${url.split("#")[0]} ${heading}`);
  return {
    passages: passages.filter((_, at) => subjects.indexOf(subjects[at]) === at),
    isCut: (ranked[MOST_PASSAGES]?.fit ?? FIT.none) > FIT.mostWords,
  };
}

/**
 * Without quotes, a word also stands for its other forms, and the last word may be unfinished.
 * @param {Texts} texts
 * @param {string} word
 * @param {boolean} quoted
 * @param {boolean} isLast
 * @returns {Promise<Term>}
 */
async function termOf(texts, word, quoted, isLast) {
  const whole = quoted || word.length < SHORTEST_PREFIX;
  const stem = whole ? word : stemOf(word);
  const found = [];
  let words = 0;
  for (const [other, gaps] of await texts.wordsFrom(stem, whole)) {
    const asTyped = other === word || (isLast && !whole && other.startsWith(word));
    if (!asTyped && (whole || stemOf(other) !== stem)) continue;
    const form = other === word ? FORM.same : asTyped ? FORM.longer : FORM.other;
    words++;
    let position = 0;
    for (const gap of gaps) {
      position += gap;
      found.push(position * FORMS + form);
    }
  }
  const total = texts.starts[texts.starts.length - 1];
  const packed = new Uint32Array(found);
  return { found: words > 1 ? packed.sort() : packed, weight: 4 + Math.log(total / (found.length + 1) + 1) };
}

/** Which word stands at a position. It is packed into one number with the position, for speed. */
const FORM = { same: 0, longer: 1, other: 2 };
const FORM_WEIGHTS = [1, 0.9, 0.8];
const FORMS = FORM_WEIGHTS.length;

/**
 * The passages that hold one of the rarest terms.
 * @param {Texts} texts
 * @param {Term[]} terms
 * @param {number} count how many terms to look at: one more than a passage may lack
 * @param {string[] | null} mounts
 */
function candidates(texts, terms, count, mounts) {
  /** @type {Set<number>} */
  const numbers = new Set();
  const rarest = terms.toSorted((a, b) => b.weight - a.weight).slice(0, count);
  const isCrowded = rarest.reduce((sum, { found }) => sum + found.length, 0) > MOST_CANDIDATES;
  // If there are too many, those with the whole phrase get in first, and then those with nearly all of it.
  for (const mayLack of isCrowded ? [0, 1, terms.length] : [terms.length]) {
    for (const term of rarest) {
      for (const packed of term.found) {
        if (numbers.size === MOST_CANDIDATES) return numbers;
        const position = Math.floor(packed / FORMS);
        if (!standsAt(terms, position - terms.indexOf(term), mayLack)) continue;
        const number = countBelow(texts.starts, position + 1) - 1;
        if (!mounts || mounts.includes(texts.partOf(number)?.mount ?? "")) numbers.add(number);
      }
    }
  }
  return numbers;
}

/**
 * Whether the terms follow each other from a position on.
 * @param {Term[]} terms
 * @param {number} start
 * @param {number} mayLack how many of them may be missing
 */
function standsAt(terms, start, mayLack) {
  let missing = 0;
  for (let at = 0; at < terms.length && missing <= mayLack; at++) {
    const { found } = terms[at];
    const first = (start + at) * FORMS;
    if (!(found[countBelow(found, first)] < first + FORMS)) missing++;
  }
  return missing <= mayLack;
}

/**
 * @param {Texts} texts
 * @param {number} number
 * @param {Term[]} terms
 * @returns {PassageMatch}
 */
function matchPassage(texts, number, terms) {
  const [start, end] = [texts.starts[number], texts.starts[number + 1]];
  const own = terms.map(({ found }) =>
    found.subarray(countBelow(found, start * FORMS), countBelow(found, end * FORMS)),
  );
  const present = own.filter((found) => found.length).length;
  if (present < terms.length - 1) return { number, fit: FIT.none, score: 0, at: [] };

  const chain = bestChain(own, terms);
  const hasAll = present === terms.length;
  const isClose = terms.length > 2 && chain.length >= terms.length - 1;
  let fit = hasAll ? FIT.everyWord : FIT.none;
  if (isClose) fit = hasAll || terms.length > 3 ? FIT.nearly : FIT.mostWords;
  if (chain.length === terms.length && chain.isExact) fit = FIT.verbatim;

  const at = [];
  for (let /** @type {Chain | undefined} */ link = chain; link; link = link.before) at.unshift(link.position);
  const isPhrase = fit >= FIT.nearly && terms.length > 1;
  const everywhere = () => own.flatMap((found) => Array.from(found, (packed) => Math.floor(packed / FORMS)));
  const inHeading = chain.position - start < texts.headingLengths[number];
  const score =
    chain.score + (inHeading ? 1 : 0) - Math.log(end - start) / 4 - (texts.partOf(number)?.isList ? 3 : 0);
  return { number, fit, score, at: (isPhrase ? at : everywhere()).map((position) => position - start) };
}

/**
 * The best run of terms that follow each other in a passage as they do in the query, give or take a word.
 * @param {Uint32Array[]} own each term's positions in the passage
 * @param {Term[]} terms
 */
function bestChain(own, terms) {
  /** @type {Map<number, Chain>[]} For each term, the best chain that ends at each position. */
  const ends = [];
  /** @type {Chain} */
  let best = { position: 0, length: 0, score: 0, isExact: false };
  for (const [term, found] of own.entries()) {
    ends.push(new Map());
    for (const packed of found) {
      const [position, form] = [Math.floor(packed / FORMS), packed % FORMS];
      const weight = terms[term].weight * FORM_WEIGHTS[form];
      /** @type {Chain} */
      let chain = { position, length: 1, score: weight, isExact: form !== FORM.other };
      for (const [termsBack, wordsBack, cost] of STEPS) {
        const before = ends[term - termsBack]?.get(position - wordsBack);
        if (!before || before.score + weight - cost <= chain.score) continue;
        const isExact = before.isExact && form !== FORM.other && cost === 0;
        chain = { position, length: before.length + 1, score: before.score + weight - cost, isExact, before };
      }
      ends[term].set(position, chain);
      if (chain.score > best.score) best = chain;
    }
  }
  return best;
}

/** How far back a chain's previous term may be in the query and in the passage, and what that costs. */
const STEPS = [
  [1, 1, 0],
  [2, 2, 0.5],
  [2, 1, 2],
  [1, 2, 3],
  [2, 3, 3],
];

/**
 * @param {Texts} texts
 * @param {PassageMatch} match
 * @returns {Promise<FoundPassage>}
 */
async function excerpted(texts, { number, fit, at }) {
  const [url, page, heading, text] = await texts.passage(number);
  const [headingWords, words] = [heading, text].map((part) => [...part.matchAll(WORD)]);
  const inText = at.map((place) => place - headingWords.length).filter((place) => place >= 0);
  const from = Math.max(0, (inText[0] ?? 0) - WORDS_BEFORE);
  const next = words[from + WORDS_SHOWN];
  const excerpt = text.slice(from && words[from].index, next?.index).trim();
  const matched = [...headingWords, ...words].filter((_, place) => at.includes(place)).map(([word]) => word);
  return {
    url,
    page,
    heading,
    excerpt: (from ? "… " : "") + excerpt + (next ? " …" : ""),
    words: [...new Set(matched)],
    fit,
  };
}
