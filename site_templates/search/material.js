// Puts the engine into Material's search worker, and speaks the private protocol of Material's box.

const MESSAGE = { setup: 0, query: 2, result: 3 };
/** @type {Record<string, string>} */
const ENTITIES = { "&lt;": "<", "&gt;": ">", "&amp;": "&", "&quot;": '"', "&#x27;": "'" };

let latestQuery = 0;

/** @param {StartStock} startStock runs Material's worker with stand-ins for its two ties to the page */
function serveSearch(startStock) {
  const engine = new SearchEngine(loadSearchData);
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
    if (data.type === MESSAGE.setup) engine.ownPassages = passagesOf(data.data.docs);
    if (data.type === MESSAGE.query) respond(engine.within(data.release ?? ""), data.data, askStock);
    else tellStock({ data });
  });
}

/**
 * @param {Item[]} docs Material's index of the site's own pages, with one item for each section
 * @returns {PassageRow[]}
 */
function passagesOf(docs) {
  const titles = new Map(docs.map(({ location, title }) => [location, textOf(title)]));
  return docs.map(({ location, title, text }) => {
    return [location, titles.get(location.split("#")[0]) ?? "", textOf(title), textOf(text)];
  });
}

/** @param {string} html as Material's index has it, with few tags and entities */
function textOf(html) {
  return html
    .replace(/<\/?(?:code|su[bp])>/g, "")
    .replace(/(?:<[^>]*>|\s)+/g, " ")
    .replace(/&[#\w]+;/g, (entity) => ENTITIES[entity] ?? entity)
    .trim();
}

/**
 * @param {Promise<SearchEngine>} engine
 * @param {string} typed
 * @param {(text: string) => Promise<StockResult>} askStock
 */
async function respond(engine, typed, askStock) {
  const id = ++latestQuery;
  if (!typed.trim()) return postMessage({ type: MESSAGE.result, data: { items: [] } });
  /** @type {StockResult | undefined} */
  let stock;
  for await (const answer of (await engine).answer(typed)) {
    const { query, wantsOwnPages, isFinal } = answer;
    if (id !== latestQuery) return;
    // Material's worker knows the site's language and its tags, but no phrases.
    stock ??= wantsOwnPages && !query.quoted ? await askStock(query.text) : { items: [] };
    const groups = merge(answer.rows, stock.items);
    if (id !== latestQuery) return;
    if (isFinal || groups.length) {
      postMessage({
        type: MESSAGE.result,
        data: { ...stock, final: isFinal, items: withStatus(groups, typed, answer) },
      });
    }
  }
}

/**
 * Our rows and Material's pages, as its groups of items. It drops a lone section's text, so a row is all title.
 * @param {Row[]} rows
 * @param {Item[][]} pages
 * @returns {Item[][]}
 */
function merge(rows, pages) {
  /** @param {Item} item */
  const hasEveryWord = ({ score, terms }) => score > 0 && Object.values(terms).every(Boolean);
  /** @param {Item} item */
  const titled = (item) => ({ ...item, title: item.title.trim() || escapeHtml(item.location) || "/" });
  const tiers = [
    ...rows.map(({ url, html, words, tier }) => {
      const terms = Object.fromEntries(words.map((word) => [word, true]));
      return { group: [{ location: url, title: html, text: "", score: 0, terms }], tier };
    }),
    ...pages
      .filter(([best]) => !rows.some(({ url }) => url === best.location))
      .map((page) => ({
        group: page.map(titled),
        tier: page.some(hasEveryWord) ? TIER.ownPage : TIER.partOfOwnPage,
      })),
  ];
  // Enter opens the highest score, and a page's sections fold by theirs, so each group gets its own range.
  return tiers
    .sort((a, b) => a.tier - b.tier)
    .map(({ group }, place) => {
      const top = group[0].score || 1;
      return group.map((item) => ({
        ...item,
        score: 100 * (tiers.length - place + (0.9 * item.score) / top),
      }));
    });
}

/**
 * Material's messages have no room for a status, so it travels in the first row. scripts/search.js reads it.
 * @param {Item[][]} groups
 * @param {string} typed
 * @param {Answer} answer
 */
function withStatus(groups, typed, { isSettled, notices }) {
  if (!groups.length && !notices.length) return groups;
  const status = JSON.stringify({ notices, count: groups.length, later: groups.slice(FIRST_ROWS) });
  const query = isSettled && groups.length ? ` data-rf-query="${escapeHtml(typed)}"` : "";
  const [[first, ...others], ...rest] = groups.length
    ? groups
    : [[{ location: "", title: "", text: "", score: 0, terms: {} }]];
  const title = `${first.title}<span data-rf-status="${escapeHtml(status)}"${query}></span>`;
  return [[{ ...first, title }, ...others], ...rest];
}
