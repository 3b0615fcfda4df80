// Answers queries with rows. It knows nothing of the box that shows them.
// This folder's files are published as one, in one scope.

/** The order of the kinds of result. A host may have results of its own to put between ours. */
const TIER = {
  exactName: 0,
  otherRelease: 0.5,
  ownTitle: 1,
  name: 2,
  phrase: 3,
  nearPhrase: 4,
  ownPage: 5,
  guessedName: 6,
  passage: 7,
  partOfOwnPage: 8,
};
/** A box shows about this many rows before it is scrolled, so only they hold up the first answer. */
const FIRST_ROWS = 10;
const SHORTEST_PROSE = /[\p{L}\p{N}]{3}|[\p{L}\p{N}] [\p{L}\p{N}]|[\u3040-\u9fff]/u;
/** Itanium, Rust and Swift names, and Microsoft's, with the file that LLVM puts before a static one. */
const MANGLED = /(^|:)(_+[ZR]|\$[sS]|\?)\S+$/;

class SearchEngine {
  /** @type {PassageRow[]} The sections of the site's own pages, as plain text. The host sets them. */
  ownPassages = [];
  /** @type {OwnTexts | undefined} */
  ownTexts;
  /** @type {Map<string, Promise<any>>} */
  files = new Map();
  /** @type {Map<string, SearchEngine>} */
  releaseEngines = new Map();
  /** @type {ReadRelease | null} Set if it searches a release that is not the default. */
  release = null;

  /** @param {Load} load reads a file of the search data */
  constructor(load) {
    this.load = load;
  }

  /**
   * A failure is forgotten, so the next keystroke tries again.
   * @template T
   * @param {string} path
   * @param {(value: any) => T} prepare
   * @returns {Promise<T>}
   */
  loadOnce(path, prepare = (value) => value) {
    const loading = this.files.get(path) ?? this.load(path).then(prepare);
    this.files.set(path, loading);
    loading.catch(() => this.files.delete(path));
    return loading;
  }

  /**
   * The engine for the page that is being read. Only a release that is not the default has its own.
   * @param {string} mount of the release that the page is in, or ""
   */
  async within(mount) {
    const known = this.releaseEngines.get(mount);
    const release = mount && !known && (await findRelease(this, mount).catch(() => null));
    if (!release) return known ?? this;
    const engine = new SearchEngine((path) =>
      this.load(path.startsWith("releases/") ? path : `releases/${release.folder}/${path}`),
    );
    Object.assign(engine, { release, ownPassages: this.ownPassages });
    this.releaseEngines.set(mount, engine);
    return engine;
  }

  /**
   * Answers with the first symbols at once, and again when the rest and the prose have come.
   * @param {string} typed
   * @returns {AsyncGenerator<Answer>}
   */
  async *answer(typed) {
    /** @type {Set<string>} */
    const failed = new Set();
    /** @type {<T>(what: string, work: Promise<T>) => Promise<T | null>} */
    const attempt = (what, work) =>
      work.catch(() => {
        failed.add(what);
        return null;
      });

    const index = await attempt(
      "symbols",
      this.loadOnce("symbols/index.js", (file) => new SymbolIndex(file)),
    );
    const query = index?.parse(typed) ?? parseQuery(typed, []);
    const hits = (index && (await attempt("symbols", this.findSymbols(index, query)))) ?? [];
    /** @param {number} count */
    const symbolRows = async (count) =>
      (index && (await attempt("symbols", this.symbolRows(index, query, hits.slice(0, count))))) ?? [];

    const wantsText = query.kinds?.includes("text") ?? true;
    const wantsOwnPages = wantsText && !query.sources;
    const ownRows = wantsOwnPages ? await this.ownRows(query) : [];
    const lacking =
      (index?.file.hasReleases && (await attempt("releases", otherReleaseRows(this, query)))) || [];
    const first = inOrder([...(await symbolRows(FIRST_ROWS)), ...lacking, ...ownRows]);
    const isSettled = first[0]?.tier <= TIER.name;
    yield { query, wantsOwnPages, rows: first, notices: [], isSettled, isFinal: false };

    const [symbols, prose] = await Promise.all([
      symbolRows(MOST_SYMBOLS),
      wantsText ? attempt("prose", this.findProse(index, query)) : null,
    ]);
    const passages = (prose?.passages ?? []).map((passage) => passageRow(passage, tierOf(query, passage)));
    const rows = inOrder([...symbols, ...lacking, ...ownRows, ...passages]);
    const notices = [
      ...(failed.size ? [`Could not load the index of ${[...failed].join(" and ")}.`] : []),
      ...filterNotices(query, index?.file.sources ?? [], rows[0]?.tier <= TIER.phrase),
      ...cutNotices(hits.length > MOST_SYMBOLS, Boolean(prose?.isCut)),
    ];
    yield { query, wantsOwnPages, rows, notices, isSettled: true, isFinal: true };
  }

  /**
   * A mangled name finds its function, and then that function's other pages.
   * @param {SymbolIndex} index
   * @param {Query} query
   * @returns {Promise<Hit[]>}
   */
  async findSymbols(index, query) {
    const { aliasBuckets, version } = index.file;
    if (!aliasBuckets || !MANGLED.test(query.text)) return index.search(query);
    /** @type {AliasBucket} */
    const bucket = await this.loadOnce(`symbols/aliases/${bucketOf(query.text, aliasBuckets)}.js?${version}`);
    if (!Object.hasOwn(bucket, query.text)) return index.search(query);
    const [entry, url] = bucket[query.text];
    const { name, scope } = index.describe(entry);
    const namesakes = index
      .search({ ...query, readings: [{ name, scope: segmentsOf(scope) }] })
      .filter((hit) => hit.entry !== entry && hit.score > QUALITY.anyCase);
    return [{ entry, name, url, score: QUALITY.exact, at: [], asked: [], guess: false }, ...namesakes];
  }

  /**
   * @param {SymbolIndex} index
   * @param {Query} query
   * @param {Hit[]} hits
   */
  symbolRows(index, query, hits) {
    const { chunkEntries, version } = index.file;
    const lastSure = hits.findLastIndex((hit) => isSure(query, hit));
    const rows = hits.map(async (hit, at) => {
      /** @type {Detail[]} */
      const chunk = await this.loadOnce(
        `symbols/details/${Math.floor(hit.entry / chunkEntries)}.js?${version}`,
      );
      const sureTier = hit.score > QUALITY.anySpacing + HEAVIEST ? TIER.exactName : TIER.name;
      const tier = at <= lastSure ? sureTier : TIER.guessedName;
      const row = symbolRow(index, hit, chunk[hit.entry % chunkEntries], tier);
      return this.release ? { ...row, url: this.release.prefix + row.url } : row;
    });
    return Promise.all(rows);
  }

  /**
   * @param {SymbolIndex | null} index
   * @param {Query} query
   */
  async findProse(index, query) {
    if (!SHORTEST_PROSE.test(query.text)) return null;
    const mounts = (index && query.sources?.map((source) => index.file.sources[source].mount)) ?? null;
    const found = index?.file.hasReleases ? await findReleasePassages(this, query, mounts) : [];
    if (index?.file.hasProse !== false)
      found.unshift(await findPassages(await this.proseIn(""), query, mounts));
    const passages = found.flatMap((each) => each.passages).sort((a, b) => b.fit - a.fit);
    const isCut = passages.length > MOST_PASSAGES || found.some((each) => each.isCut);
    return { passages: passages.slice(0, MOST_PASSAGES), isCut };
  }

  /** @param {string} folder */
  proseIn(folder) {
    return this.loadOnce(
      `${folder}prose/index.js`,
      (file) => new IndexedTexts(file, (path) => this.loadOnce(folder + path)),
    );
  }

  /**
   * The site's own pages that have the query as a title or as a phrase.
   * @param {Query} query
   */
  async ownRows(query) {
    if (!SHORTEST_PROSE.test(query.text)) return [];
    this.ownTexts ??= new OwnTexts(this.ownPassages);
    const titled = await this.ownTexts.titled(query.text);
    const { passages } = await findPassages(this.ownTexts, query, null);
    return [
      ...titled.map((passage) => passageRow(passage, TIER.ownTitle)),
      ...passages
        .map((passage) => passageRow(passage, tierOf(query, passage)))
        .filter(({ tier }) => tier < TIER.ownPage),
    ];
  }
}

/** @param {string} text @param {number} count */
function bucketOf(text, count) {
  return new TextEncoder().encode(text).reduce((total, byte) => total + byte, 0) % count;
}

/**
 * Whether a symbol is plainly what was meant. Several words are a phrase unless a name has them in a row.
 * @param {Query} query
 * @param {Hit} hit
 */
function isSure(query, hit) {
  return !hit.guess && (!query.text.includes(" ") || hit.score >= QUALITY.parts - 100);
}

/**
 * @param {Query} query
 * @param {FoundPassage} passage
 */
function tierOf({ quoted, text }, { fit }) {
  if (!quoted && !/[ \u3040-\u9fff]/.test(text)) return TIER.passage;
  return fit === FIT.verbatim ? TIER.phrase : fit === FIT.nearly ? TIER.nearPhrase : TIER.passage;
}

/**
 * By tier, and without the passages whose place has a better row.
 * @param {Row[]} rows
 */
function inOrder(rows) {
  const sorted = rows.toSorted((a, b) => a.tier - b.tier);
  return sorted.filter(
    (row, at) => !row.words.length || sorted.findIndex(({ url }) => url === row.url) === at,
  );
}

/**
 * @param {Query} query
 * @param {IndexFile["sources"]} sources
 * @param {boolean} isAnswered whether the query was found as it stands, so that its colon meant no filter
 */
function filterNotices({ unknownSources, unknownFilters }, sources, isAnswered) {
  const names = [...new Set(sources.map(({ mount, title }) => mount || title))].join(", ");
  return [
    ...unknownSources.map(
      (name) => `${name ? `There is no source “${name}”. ` : ""}The sources are: ${names}.`,
    ),
    ...(isAnswered ? [] : unknownFilters).map(
      (name) => `There is no filter “${name}:”. Clear the box to see the filters.`,
    ),
  ];
}

/** @param {boolean} symbols @param {boolean} passages */
function cutNotices(symbols, passages) {
  const lists = [symbols && `${MOST_SYMBOLS} names`, passages && `${MOST_PASSAGES} paragraphs`].filter(
    Boolean,
  );
  return lists.length ? [`Only the best ${lists.join(" and ")} are shown. Type more, or add a filter.`] : [];
}
