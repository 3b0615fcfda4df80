// What the other scripts share. They are published as one file, this one first, in one scope.

const ownScript = /** @type {HTMLScriptElement} */ (document.currentScript);
const siteRoot = new URL("../../", ownScript.src);

/** @param {string} path from the site's root */
function siteUrl(path) {
  return new URL(path, siteRoot).href;
}

/**
 * Runs `setUp` on each page, also after instant navigation. Its signal aborts when the page is left.
 * @param {(signal: AbortSignal) => void} setUp
 */
function onPage(setUp) {
  let page = new AbortController();
  const show = () => {
    page.abort();
    page = new AbortController();
    setUp(page.signal);
  };
  // On a disk, instant navigation ends Material's stream of pages before the first.
  if (location.protocol === "file:") document.addEventListener("DOMContentLoaded", show);
  else document$.subscribe(show);
}

/** @type {Map<string, Promise<any>>} */
const loadedData = new Map();

/**
 * The value of a data script, loaded once.
 * @param {string} path from the site's root
 * @returns {Promise<any>}
 */
function loadData(path) {
  const loading =
    loadedData.get(path) ??
    new Promise((resolve, reject) => {
      const script = element("script", { src: siteUrl(path) });
      script.addEventListener("data", (event) => resolve(/** @type {CustomEvent} */ (event).detail));
      script.addEventListener("load", () => script.remove());
      script.addEventListener("error", () => {
        loadedData.delete(path);
        reject(new Error(`Could not load ${path}`));
      });
      document.body.append(script);
    });
  loadedData.set(path, loading);
  return loading;
}

window.reforgeData = (detail) => document.currentScript?.dispatchEvent(new CustomEvent("data", { detail }));

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Record<string, string>} attributes
 * @param {(Node | string)[]} children strings stay text
 */
function element(tag, attributes = {}, ...children) {
  const node = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) node.setAttribute(name, value);
  node.append(...children);
  return node;
}

/**
 * @param {string} selector
 * @param {ParentNode} within
 */
function all(selector, within = document) {
  return /** @type {HTMLElement[]} */ ([...within.querySelectorAll(selector)]);
}
