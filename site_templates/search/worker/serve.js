// Speaks the private protocol of Material's search box, and merges our results with those of its own worker.

const MESSAGE = { query: 2, result: 3 };
/** Material shows this many rows before it is scrolled, so only they hold up the first answer. */
const FIRST_ROWS = 10;

let latestQuery = 0;

/** @param {StartStock} startStock runs Material's worker with stand-ins for its two ties to the page */
function serveSearch(startStock) {
  /** @type {(event: {data: unknown}) => Promise<void>} */
  let tellStock;
  /** @type {((result: StockResult) => void)[]} */
  const waiting = [];
  startStock(
    (_, listener) => {
      tellStock = listener;
    },
    (message) => (message.type === MESSAGE.result ? waiting.shift()?.(message.data) : postMessage(message)),
  );
  /** @type {(text: string) => Promise<StockResult>} */
  const askStock = (text) =>
    new Promise((resolve) => {
      waiting.push(resolve);
      tellStock({ data: { type: MESSAGE.query, data: text } });
    });
  addEventListener("message", ({ data }) => {
    if (data.type === MESSAGE.query) answer(data.data, askStock);
    else tellStock({ data });
  });
}

/**
 * Answers with the first symbols at once, and again when the rest and the prose have come.
 * @param {string} typed
 * @param {(text: string) => Promise<StockResult>} askStock
 */
async function answer(typed, askStock) {
  const id = ++latestQuery;
  if (!typed.trim()) return postMessage({ type: MESSAGE.result, data: { items: [] } });

  /** @type {Set<string>} */
  const failed = new Set();
  /** @type {<T>(what: string, work: Promise<T>) => Promise<T | null>} */
  const attempt = (what, work) =>
    work.catch(() => {
      failed.add(what);
      return null;
    });

  const index = await attempt("symbols", loadIndex());
  if (id !== latestQuery) return;
  const query = parseQuery(typed, index?.file.sources ?? []);
  const wantsText = query.kinds?.includes("text") ?? true;
  const hits = (index && (await attempt("symbols", findSymbols(index, query)))) ?? [];
  const stockText = query.quoted ? `"${query.text}"` : query.text;
  const pages = wantsText && !query.sources ? await askStock(stockText) : { items: [] };

  /** @param {Hit[]} shown @param {FoundPassage[]} passages @param {boolean} final */
  const post = async (shown, passages, final) => {
    const items = await Promise.all(shown.map((hit) => index && attempt("symbols", loadItem(index, hit))));
    const symbols = items.flatMap((item, at) => (item ? [{ item, hit: shown[at] }] : []));
    const rows = merge(query, symbols, pages.items, passages);
    if (id !== latestQuery || (!final && rows.length === 0)) return;
    const settled = final || (symbols.length > 0 && isSure(query, symbols[0].hit));
    postMessage({
      type: MESSAGE.result,
      data: { ...pages, final, items: withStatus(rows, settled && typed, failed) },
    });
  };
  await post(hits.slice(0, FIRST_ROWS), [], false);
  if (id !== latestQuery) return;
  const passages = attempt("prose", wantsText ? findProse(index, query) : Promise.resolve([]));
  await post(hits, (await passages) ?? [], true);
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
 * @param {{item: Item, hit: Hit}[]} symbols
 * @param {Item[][]} pages
 * @param {FoundPassage[]} passages
 */
function merge(query, symbols, pages, passages) {
  const phrase = query.quoted || query.text.includes(" ") ? query.text.toLowerCase() : null;
  /** @param {Item} item */
  const hasPhrase = ({ title, text }) =>
    phrase &&
    `${title} ${text}`
      .replace(/<[^>]*>/g, "")
      .replace(/\s+/g, " ")
      .toLowerCase()
      .includes(phrase);
  /** @param {Item} item */
  const hasEveryWord = ({ score, terms }) => score > 0 && Object.values(terms).every(Boolean);
  const sure = symbols.findLastIndex(({ hit }) => isSure(query, hit));
  const shown = new Set(symbols.slice(0, sure + 1).map(({ item }) => item.location));

  const tiers = [
    ...symbols.map(({ item }, at) => ({ row: [item], tier: at <= sure ? 0 : 4 })),
    ...pages.map((row) => ({ row, tier: row.some(hasPhrase) ? 1 : row.some(hasEveryWord) ? 3 : 6 })),
    ...passages
      .filter(({ url }) => !shown.has(url))
      .map((passage) => ({ row: [passageItem(passage)], tier: phrase && passage.verbatim ? 2 : 5 })),
  ];
  // Enter opens the highest score, and a page's sections fold by theirs, so each row gets its own range.
  return tiers
    .sort((a, b) => a.tier - b.tier)
    .map(({ row }, place) => {
      const top = row[0].score || 1;
      return row.map((item) => ({ ...item, score: 100 * (tiers.length - place + (0.9 * item.score) / top) }));
    });
}

/**
 * Material's messages have no room for a status, so it travels in a row that the page's script reads.
 * @param {Item[][]} rows
 * @param {string | false} settled the query, once its first row is certain
 * @param {Set<string>} failed
 */
function withStatus(rows, settled, failed) {
  if (rows.length && settled) rows[0][0].title += `<span data-rf-query="${escapeHtml(settled)}"></span>`;
  if (failed.size === 0) return rows;
  const title = span("notice", `Could not load the index of ${[...failed].join(" and ")}.`);
  return [[{ location: "", title, text: "", score: 0, terms: {} }], ...rows];
}
