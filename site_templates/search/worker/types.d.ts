/** symbols/index.js. Entries are numbered in the order of their names. */
interface IndexFile {
  sources: { mount: string; title: string }[];
  names: string[];
  /** How many entries each name has. */
  counts: number[];
  scopes: string[];
  traits: [kind: string, source: number, marks: string[]][];
  /** For each entry, its place in `scopes` and in `traits`. */
  scopeOf: number[];
  traitsOf: number[];
  chunkEntries: number;
  aliasBuckets: number;
  hasProse: boolean;
  /** Keeps a browser from mixing the chunks of two builds. */
  version: string;
}

/** An item of symbols/details/N.js. */
type Detail = [url: string, signature: string, brief: string, variants: number, file: string];

/** symbols/aliases/N.js. */
type AliasBucket = Record<string, [entry: number, url: string]>;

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
}

interface ProseRequest {
  id: number;
  text: string;
  quoted: boolean;
  mounts: string[] | null;
}

interface FoundPassage {
  url: string;
  page: string;
  heading: string;
  excerpt: string;
  words: string[];
  verbatim: boolean;
}

interface PagefindFragment {
  content: string;
  anchors: { id: string; location: number }[];
  locations: number[];
  meta: { title?: string };
}

interface PagefindResult {
  id: string;
  data(): Promise<PagefindFragment>;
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
  parent?: { reforgeLoad(path: string): Promise<unknown> };
}
