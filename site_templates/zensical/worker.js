// The worker behind the search dialog on Zensical. It is published after the engine, in one scope.

const dialogEngine = new SearchEngine(loadSearchData);
let latestText = "";

addEventListener("message", async ({ data: typed }) => {
  latestText = typed;
  const hasGuides = await dialogEngine.loadOnce("guides.js").then(
    (passages) => Object.assign(dialogEngine, { ownPassages: passages }),
    () => null,
  );
  if (!hasGuides) dialogEngine.ownPassages = [];
  for await (const answer of dialogEngine.answer(typed)) {
    const { query, wantsOwnPages, isSettled, isFinal } = answer;
    const rows = inOrder([...answer.rows, ...(wantsOwnPages ? await guideRows(query) : [])]);
    const notices = [...(hasGuides ? [] : ["Could not load the index of the guides."]), ...answer.notices];
    if (typed !== latestText) return;
    if (isFinal || rows.length) postMessage({ typed, rows, notices, isSettled });
  }
  // The engine would go on with its index of no guides.
  if (!hasGuides) dialogEngine.ownTexts = undefined;
});

/**
 * The sections of guides that have the query's words. The engine gives only titles and phrases.
 * @param {Query} query
 */
async function guideRows(query) {
  if (!dialogEngine.ownTexts || !SHORTEST_PROSE.test(query.text)) return [];
  const { passages } = await findPassages(dialogEngine.ownTexts, query, null);
  return passages.map((passage) =>
    passageRow(passage, passage.fit >= FIT.everyWord ? TIER.ownPage : TIER.partOfOwnPage),
  );
}
