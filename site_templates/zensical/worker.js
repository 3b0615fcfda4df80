// The worker behind the search dialog on Zensical. It is published after the engine, in one scope.

const siteEngine = new SearchEngine(loadSearchData);
let latestRequest = 0;

addEventListener("message", async ({ data: { typed, release } }) => {
  const request = ++latestRequest;
  const guides = await siteEngine.loadOnce("guides.js").catch(() => null);
  const engine = await siteEngine.within(release);
  if (guides && engine.ownPassages !== guides)
    Object.assign(engine, { ownPassages: guides, ownTexts: undefined });
  for await (const answer of engine.answer(typed)) {
    const { query, wantsOwnPages, isSettled, isFinal } = answer;
    const rows = inOrder([...answer.rows, ...(wantsOwnPages ? await guideRows(engine, query) : [])]);
    const notices = [...(guides ? [] : ["Could not load the index of the guides."]), ...answer.notices];
    if (request !== latestRequest) return;
    if (isFinal || rows.length) postMessage({ typed, rows, notices, isSettled });
  }
});

/**
 * The sections of guides that have the query's words. The engine gives only titles and phrases.
 * @param {SearchEngine} engine
 * @param {Query} query
 */
async function guideRows(engine, query) {
  if (!engine.ownTexts || !SHORTEST_PROSE.test(query.text)) return [];
  const { passages } = await findPassages(engine.ownTexts, query, null);
  return passages.map((passage) =>
    passageRow(passage, passage.fit >= FIT.everyWord ? TIER.ownPage : TIER.partOfOwnPage),
  );
}
