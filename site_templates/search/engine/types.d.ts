/** symbols/index.js. Entries are numbered in the order of their names. */
interface IndexFile {
  sources: { mount: string; title: string }[];
  /** These and `scopes` are shortened: see `expanded`. */
  names: string[];
  /** How many entries each name has. */
  counts: number[];
  scopes: string[];
  traits: [kind: string, source: number, marks: string[]][];
  /** For each entry, its place in `scopes` and in `traits`. */
  scopeOf: number[];
  traitsOf: number[];
  /** The classes that have bases or are one. `bases` are places in this list. */
  classes: [source: number, scope: number, bases: number[]][];
  /** The places in `classes` that are typedefs. The base of each is the class that it stands for. */
  typedefs: number[];
  chunkEntries: number;
  aliasBuckets: number;
  hasProse: boolean;
  hasReleases: boolean;
  /** Keeps a browser from mixing the chunks of two builds. */
  version: string;
}

/** An item of symbols/details/N.js. */
type Detail = [url: string, signature: string, brief: string, variants: number, file: string];

/** symbols/aliases/N.js. */
type AliasBucket = Record<string, [entry: number, url: string]>;

/** releases/index.js: each project's releases, oldest first. `folder` has its names, and is empty for the default. */
type ReleasesFile = { releases: { name: string; mount: string; folder: string }[]; buckets: number }[];

/** The first and the last position of each run of releases. */
type Runs = [first: number, last: number][];

/** An item of releases/PROJECT/names/N.js: a name that some release does not document. */
type PartialName = [
  name: string,
  scope: string,
  kind: string,
  undocumented: Runs,
  documented: Runs,
  url: string,
];

/** The release that a page is in. */
interface ReadRelease {
  project: number;
  position: number;
  folder: string;
  /** What turns a URL from its mount into one from the site's root. */
  prefix: string;
}

/** One way to take a query as a name in a scope. */
interface Reading {
  name: string;
  scope: string[];
  /** Whether the query may well mean something else. */
  doubtful?: boolean;
}

interface Query {
  /** Without its filters and quotes. */
  text: string;
  quoted: boolean;
  kinds: string[] | null;
  sources: number[] | null;
  unknownSources: string[];
  /** Words before a colon. They stay in `text`. */
  unknownFilters: string[];
  readings: Reading[];
}

interface Match {
  quality: number;
  /** The matched characters' positions. */
  at: number[];
}

interface Hit {
  entry: number;
  name: string;
  score: number;
  at: number[];
  /** The scope as it was asked for. */
  asked: string[];
  /** Whether it rests on a typo or a loose match. */
  guess: boolean;
  /** Where an alias leads, if one found it. */
  url?: string;
  /** The class that was asked for, if it has the symbol by inheritance. */
  heir?: Heir;
  /** Whether it is in another scope than the one that was asked for. */
  isOutside?: boolean;
}

interface ScopeView {
  costOfScope(scope: number): number | null;
  heirs: Heir[];
  /** The places of the names that the scope has or inherits. */
  names: number[];
  /** Whether some scope has exactly the name that was asked for. */
  exists: boolean;
}

interface Heir {
  /** Its place in `classes`. */
  number: number;
  source: number;
  scope: number;
  cost: number;
}

/** prose/index.js. Passages are numbered in order, and so are the words of all of them. */
interface ProseFile {
  /** Stretches of passages. `isList` is for Doxygen's lists of to-dos and the like. */
  parts: { mount: string; isList: boolean; end: number }[];
  /** The number of words in each passage with its heading, and in the heading alone. */
  lengths: number[];
  headingLengths: number[];
  /** Of each prose/words/N.js. */
  firstWords: string[];
  /** The number of passages in each prose/passages/N.js. */
  chunkLengths: number[];
  version: string;
}

/** An item of prose/words/N.js: a word, and the distance of each of its positions from the one before. */
type WordRow = [word: string, gaps: number[]];

/** An item of prose/passages/N.js. */
type PassageRow = [url: string, page: string, heading: string, text: string];

type Load = <T>(path: string) => Promise<T>;

interface Texts {
  /** The position of each passage's first word, and the end of the last. */
  starts: number[];
  headingLengths: number[];
  /** The words that start with some letters. With `whole`, longer words may be left out. */
  wordsFrom(start: string, whole: boolean): Promise<WordRow[]>;
  passage(number: number): Promise<PassageRow>;
  partOf(number: number): ProseFile["parts"][number] | undefined;
}

/** A word of a query. */
interface Term {
  /** Its positions, in order, each packed with its `FORM`. */
  found: Uint32Array;
  /** A rare word weighs more. */
  weight: number;
}

/** Terms that follow each other in a passage, from the last one back. */
interface Chain {
  position: number;
  length: number;
  score: number;
  isExact: boolean;
  before?: Chain;
}

interface PassageMatch {
  number: number;
  fit: number;
  score: number;
  /** The matched words' places in the passage. */
  at: number[];
}

interface FoundPassage {
  url: string;
  page: string;
  heading: string;
  excerpt: string;
  words: string[];
  fit: number;
}

interface Row {
  /** From the site's root. */
  url: string;
  html: string;
  /** For the page to mark. Only a passage has any. */
  words: string[];
  tier: number;
}

interface Answer {
  query: Query;
  /** Whether the query's filters let the site's own pages through. */
  wantsOwnPages: boolean;
  rows: Row[];
  /** Sentences for the reader, about the query or the list. */
  notices: string[];
  /** Whether the first row is certain. */
  isSettled: boolean;
  isFinal: boolean;
}

/** Material's own result. Its title and text are HTML. */
interface Item {
  location: string;
  title: string;
  text: string;
  score: number;
  terms: Record<string, boolean>;
}

interface StockResult {
  items: Item[][];
  suggest?: string[];
}

type StartStock = (
  addEventListener: (type: string, listener: (event: { data: unknown }) => Promise<void>) => void,
  postMessage: (message: { type: number; data: StockResult }) => void,
) => void;

interface WorkerGlobalScope {
  /** Present when a frame stands in for the worker. */
  parent?: { reforgeLoad: Load };
}
