// How the engine loads its data in a worker. Each host's worker is three folders below the site's root.

const DATA_FOLDER = "assets/reforge/search/";
const DATA_PREFIX = "reforgeData(";

/** @type {Load} */
function loadSearchData(path) {
  // In the frame that stands in for a worker on file://, only the page's way of loading works.
  return self.parent?.reforgeLoad(DATA_FOLDER + path) ?? download(path);
}

/** @param {string} path */
async function download(path) {
  const url = new URL(`../../../${DATA_FOLDER}${path}`, location.href);
  const response = await fetch(url, { cache: path.includes("?") ? "default" : "no-cache" });
  if (!response.ok) throw new Error(`${response.status} for ${response.url}`);
  return JSON.parse((await response.text()).slice(DATA_PREFIX.length, -1));
}
