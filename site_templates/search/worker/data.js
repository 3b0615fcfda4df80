// Loads search data when a query first needs it.

const DATA_FOLDER = "assets/reforge/search/";
const DATA_PREFIX = "reforgeData(";
const SHORTEST_PROSE = /[\p{L}\p{N}]{3}|[\u3040-\u9fff]/u;
/** Itanium, Rust and Swift names, and Microsoft's, with the file that LLVM puts before a static one. */
const MANGLED = /(^|:)(_+[ZR]|\$[sS]|\?)\S+$/;

/** @param {string} path */
function dataUrl(path) {
  return new URL(`../../../${DATA_FOLDER}${path}`, location.href);
}

/** @type {Map<string, Promise<any>>} */
const dataFiles = new Map();

/**
 * @template T
 * @param {string} path
 * @param {(value: any) => T} prepare
 * @returns {Promise<T>} A failure is forgotten, so the next keystroke tries again.
 */
function loadOnce(path, prepare = (value) => value) {
  // In the frame that stands in for a worker on file://, only the page's way of loading works.
  const loading =
    dataFiles.get(path) ??
    (self.parent ? self.parent.reforgeLoad(DATA_FOLDER + path) : download(path)).then(prepare);
  dataFiles.set(path, loading);
  loading.catch(() => dataFiles.delete(path));
  return loading;
}

/** @param {string} path */
async function download(path) {
  const response = await fetch(dataUrl(path), { cache: path.includes("?") ? "default" : "no-cache" });
  if (!response.ok) throw new Error(`${response.status} for ${response.url}`);
  return JSON.parse((await response.text()).slice(DATA_PREFIX.length, -1));
}

function loadIndex() {
  return loadOnce("symbols/index.js", (file) => new SymbolIndex(file));
}

/**
 * @param {SymbolIndex} index
 * @param {Hit} hit
 */
async function loadItem(index, hit) {
  const { chunkEntries, version } = index.file;
  /** @type {Detail[]} */
  const chunk = await loadOnce(`symbols/details/${Math.floor(hit.entry / chunkEntries)}.js?${version}`);
  return symbolItem(index, hit, chunk[hit.entry % chunkEntries]);
}

/**
 * The symbols for a query. A mangled name finds its function, and then that function's other pages.
 * @param {SymbolIndex} index
 * @param {Query} query
 * @returns {Promise<Hit[]>}
 */
async function findSymbols(index, query) {
  const { aliasBuckets, version } = index.file;
  if (!aliasBuckets || !MANGLED.test(query.text)) return index.search(query);
  const sum = new TextEncoder().encode(query.text).reduce((total, byte) => total + byte, 0);
  /** @type {AliasBucket} */
  const bucket = await loadOnce(`symbols/aliases/${sum % aliasBuckets}.js?${version}`);
  if (!Object.hasOwn(bucket, query.text)) return index.search(query);
  const [entry, url] = bucket[query.text];
  const { name, scope } = index.describe(entry);
  const namesakes = index
    .search({ ...query, readings: [{ name, scope: segmentsOf(scope) }] })
    .filter((hit) => hit.entry !== entry && hit.score > QUALITY.anyCase);
  return [{ entry, name, url, score: QUALITY.exact, at: [], asked: [], guess: false }, ...namesakes];
}

/** @type {Worker | null} */
let proseWorker = null;
let proseRequests = 0;

/**
 * @param {SymbolIndex | null} index
 * @param {Query} query
 * @returns {Promise<FoundPassage[]>}
 */
async function findProse(index, { text, quoted, sources }) {
  // Pagefind fetches, which file:// forbids.
  if (self.parent || index?.file.hasProse === false || !SHORTEST_PROSE.test(text)) return [];
  proseWorker ??= new Worker(dataUrl("prose.js"), { type: "module" });
  const worker = proseWorker;
  const id = ++proseRequests;
  const mounts = index && sources ? sources.map((source) => index.file.sources[source].mount) : null;
  worker.postMessage({ id, text: text.slice(0, LONGEST_QUERY), quoted, mounts });
  return new Promise((resolve, reject) => {
    const fail = () => {
      worker.terminate();
      proseWorker = null;
      reject(new Error("The prose index could not be loaded"));
    };
    worker.onerror = fail;
    worker.onmessage = ({ data }) => data.id === id && (data.passages ? resolve(data.passages) : fail());
  });
}
