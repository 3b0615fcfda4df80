// Which release is being read, and where the same symbol is in another.

/**
 * @typedef {object} Release
 * @property {string} name
 * @property {string} mount
 * @property {string} home its first page, from its mount
 * @property {"stable" | "pre-release" | "development"} status
 * @property {string[]} aliases
 * @property {string} notice what its pages say about it, unless it is the default
 *
 * @typedef {{ releases: Release[], default: number, shards: number }} ReleaseIndex oldest first
 * @typedef {[url: string, parent: string, runs: [first: number, last: number][]]} Place
 * @typedef {[name: string, places: Place[]]} Places one symbol or page, with URLs from a release's mount
 */

const MISSING_KEY = "reforge missing";

/** The element that says which release a page is in. Only a release's pages have one. */
function releaseNotice() {
  return /** @type {HTMLElement | undefined} */ (all(".rf-page > .rf-release")[0]);
}

/** Makes a page that another release stores this release's own. It runs before anything reads the page. */
function adoptSharedPage() {
  const notice = releaseNotice();
  const query = new URLSearchParams(location.protocol === "file:" ? location.search : "");
  const release = window.reforgeShared?.release ?? query.get("release")?.match(/^\w[\w.+~ -]*$/)?.[0];
  if (!notice?.parentElement || !release) return;
  const { name = "", folder = "", title = "" } = notice.dataset;
  const ownFolder = folder.slice(0, -name.length) + release;
  const page = notice.parentElement;
  page.dataset.mount = ownFolder + page.dataset.mount?.slice(folder.length);
  page.dataset.place = window.reforgeShared?.place ?? query.get("place") ?? "";
  const storedTitle = notice.firstChild ? `${title} (${name})` : title;
  for (const node of all("title, [data-md-component=header-topic] > *"))
    node.textContent = (node.textContent ?? "").replace(storedTitle, () => `${title} (${release})`);
  Object.assign(notice.dataset, { name: release, folder: ownFolder });
  if (window.reforgeShared) return;
  standIn.url = folderUrl(ownFolder) + location.href.slice(folderUrl(folder).length);
  for (const link of all("a[href]:not([href^='#'])", page))
    link.setAttribute("href", pageUrl(link.getAttribute("href") ?? ""));
}

/** @param {string} folder from the site's root */
function folderUrl(folder) {
  return siteUrl(`./${encodePath(folder)}/`);
}

/** @param {string} url as the build has it, with an anchor or without */
function encodePath(url) {
  return encodeURI(url).replaceAll("?", "%3F");
}

/** @param {Place[2]} runs @param {number} position */
function isAmong(runs, position) {
  return runs.some(([first, last]) => first <= position && position <= last);
}

/** The member that the reader is at: the URL's while it is in view, or else the first that is. */
function anchorInView() {
  const top = document.querySelector(".md-header")?.getBoundingClientRect().bottom ?? 0;
  /** @param {Element} node */
  const isInView = (node) => {
    const box = node.getBoundingClientRect();
    return box.bottom > top && box.top < innerHeight;
  };
  const [target] = all(".rf-page .rf-target[id]");
  if (target && isInView(target)) return target.id;
  const [heading] = all(".rf-page h1");
  return heading && !isInView(heading) ? (all(".rf-member[id]").find(isInView)?.id ?? "") : "";
}

/**
 * Where something is in another release, or else the nearest thing around it that is there.
 * @param {string} data the folder of the releases' data
 * @param {ReleaseIndex} index
 * @param {string} url from the mount of the release at `from`
 * @param {number} from
 * @param {number} to
 * @returns {Promise<{url: string, missing: string}>} `missing` names what that release lacks
 */
async function counterpart(data, index, url, from, to) {
  const [page, anchor] = url.split("#");
  let missing = "";
  const seen = new Set();
  for (let asked = url; asked && !seen.has(asked); ) {
    seen.add(asked);
    /** @type {Places[]} */
    const shard = await loadData(`${data}/places/${crc32(asked.split("#")[0]) % index.shards}.js`);
    const isAsked = (/** @type {Place} */ place) => place[0] === asked && isAmong(place[2], from);
    const [name, places] = shard.find(([, places]) => places.some(isAsked)) ?? ["", []];
    const there = places.filter((place) => isAmong(place[2], to)).map(([url]) => url);
    // A function that two pages document stays on the same one.
    const same = there.find((each) => each.split("#")[0] === page) ?? there[0];
    // A section, or a member that never moved, keeps its anchor. The same line number would be another line.
    const keepsAnchor = asked === page && anchor && !missing && !/^[lL]\d+$/.test(anchor);
    if (same) return { url: keepsAnchor ? `${same}#${anchor}` : same, missing };
    if (places.length) missing ||= name || "This page";
    asked = asked.includes("#") ? page : (places.find(isAsked)?.[1] ?? "");
  }
  return { url: index.releases[to].home, missing: missing || "This page" };
}

/**
 * Goes to a place on this page, in another release.
 * @param {HTMLElement} notice
 * @param {ReleaseIndex} index
 * @param {number} to
 * @param {string} anchor
 */
async function switchRelease(notice, index, to, anchor) {
  const { releases: data = "", name, folder = "" } = notice.dataset;
  const from = index.releases.findIndex((release) => release.name === name);
  const path = new URL(pageUrl("")).pathname.slice(new URL(folderUrl(folder)).pathname.length);
  const page = decodeURIComponent(path).replace(/(?<=^|\/)$/, "index.html");
  const { url, missing } = await counterpart(data, index, anchor ? `${page}#${anchor}` : page, from, to);
  const target = index.releases[to];
  try {
    if (missing) sessionStorage.setItem(MISSING_KEY, JSON.stringify([target.mount, missing]));
  } catch {
    // The reader has turned storage off, and arrives without the message.
  }
  location.assign(folderUrl(target.mount) + encodePath(url));
}

/**
 * The releases share their previews.
 * @param {HTMLElement} notice
 * @param {string} url from the site's root
 */
async function releasePreview(notice, url) {
  const { releases: data, name, folder = "" } = notice.dataset;
  /** @type {[ReleaseIndex, [runs: Place[2], preview: string[]][] | undefined]} */
  const [index, variants] = await Promise.all([
    loadData(`${data}/index.js`),
    previewData(`${data}/previews`, url.slice(folder.length + 1)),
  ]);
  const position = index.releases.findIndex((release) => release.name === name);
  return variants?.find(([runs]) => isAmong(runs, position))?.[1];
}

/** Tells a reader who has switched releases that what they were reading is not in this one. */
function missingMessage(/** @type {HTMLElement} */ notice) {
  try {
    const [mount, missing] = JSON.parse(sessionStorage.getItem(MISSING_KEY) ?? "[]");
    sessionStorage.removeItem(MISSING_KEY);
    const text = `${missing} is not in the documentation of ${notice.dataset.name}. This is the nearest page.`;
    return mount === notice.dataset.folder
      ? element("p", { class: "rf-missing", role: "alert" }, text)
      : null;
  } catch {
    return null;
  }
}

adoptSharedPage();
