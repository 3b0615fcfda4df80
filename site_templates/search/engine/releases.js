// Search inside a release that is not the default, and for names that only other releases have.

const MOST_LACKING = 5;

/**
 * Null for the default, which the site's own index covers.
 * @param {SearchEngine} engine
 * @param {string} mount
 * @returns {Promise<ReadRelease | null>}
 */
async function findRelease(engine, mount) {
  /** @type {ReleasesFile} */
  const projects = await engine.loadOnce("releases/index.js");
  for (const [project, { releases }] of projects.entries()) {
    const position = releases.findIndex((release) => release.mount === mount && release.folder);
    if (position >= 0)
      return { project, position, folder: releases[position].folder, prefix: `${encodeURI(mount)}/` };
  }
  return null;
}

/**
 * The release that an engine searches of each project: the one being read, or else each default.
 * @param {SearchEngine} engine
 */
async function searchedReleases(engine) {
  /** @type {ReleasesFile} */
  const projects = await engine.loadOnce("releases/index.js");
  return projects
    .map(({ releases, buckets }, project) => {
      const position = engine.release?.position ?? releases.findIndex(({ folder }) => !folder);
      return { project, releases, buckets, position };
    })
    .filter(({ project }) => !engine.release || engine.release.project === project);
}

/** @param {Runs} runs @param {number} position */
function isInRuns(runs, position) {
  return runs.some(([first, last]) => first <= position && position <= last);
}

/**
 * The releases share one index of prose. There, a passage's mount is the number of its set of releases.
 * @param {SearchEngine} engine
 * @param {Query} query
 * @param {string[] | null} asked the mounts that the query is limited to
 */
async function findReleasePassages(engine, query, asked) {
  const found = [];
  for (const { project, releases, position } of await searchedReleases(engine)) {
    const { mount } = releases[position];
    if (!engine.release && asked?.every((each) => !`${each}/`.startsWith(`${mount}/`))) continue;
    const folder = `releases/${project}/`;
    /** @type {[Runs[], Texts]} */
    const [sets, texts] = await Promise.all([
      engine.loadOnce(`${folder}prose/releases.js`),
      engine.proseIn(folder),
    ]);
    const mounts = sets.flatMap((runs, number) => (isInRuns(runs, position) ? [`${number}`] : []));
    const { passages, isCut } = await findPassages(texts, query, mounts);
    for (const passage of passages) passage.url = passage.url.replace(/^\d+/, () => encodeURI(mount));
    found.push({ passages, isCut });
  }
  return found;
}

/**
 * A row for each symbol that has exactly the name that was typed, and that the release being read lacks.
 * @param {SearchEngine} engine
 * @param {Query} query
 */
async function otherReleaseRows(engine, query) {
  /** @type {Map<string, Row>} */
  const rows = new Map();
  for (const { project, releases, buckets, position } of await searchedReleases(engine)) {
    for (const reading of query.readings) {
      const typed = reading.name.toLowerCase();
      const asked = reading.scope.join(" ").toLowerCase();
      /** @type {PartialName[]} */
      const bucket = await engine.loadOnce(`releases/${project}/names/${bucketOf(typed, buckets)}.js`);
      for (const entry of bucket) {
        const [name, scope, kind, , documented, url] = entry;
        const isInScope = ` ${segmentsOf(scope).join(" ")}`.toLowerCase().endsWith(asked && ` ${asked}`);
        const fits = name.toLowerCase() === typed && isInScope && (query.kinds?.includes(kind) ?? true);
        if (fits && !isInRuns(documented, position))
          rows.set(url, otherReleaseRow(entry, releases, position));
      }
    }
  }
  return [...rows.values()].slice(0, MOST_LACKING);
}

/**
 * @param {PartialName} entry
 * @param {{name: string}[]} releases
 * @param {number} position
 * @returns {Row}
 */
function otherReleaseRow([name, scope, kind, undocumented, documented, url], releases, position) {
  const ranges = documented.map((ends) => [...new Set(ends)].map((at) => releases[at].name).join(" to "));
  const lack = `not ${isInRuns(undocumented, position) ? "documented " : ""}in ${releases[position].name}`;
  const owner = scope && span("scope", escapeHtml(scope + separatorOf(kind, scope)));
  const html = rowHtml(
    SHORT_KINDS[kind] ?? kind,
    owner + span("name", escapeHtml(name)),
    [lack],
    [span("brief", escapeHtml(`In ${ranges.join(", ")}`))],
  );
  return { url, html, words: [], tier: TIER.otherRelease };
}
