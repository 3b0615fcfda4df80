// What the other scripts share. They are published as one file, this one first, in one scope.

const ownScript = /** @type {HTMLScriptElement} */ (document.currentScript);
const siteRoot = new URL("../../", ownScript.src);

/** @param {string} path from the site's root */
function siteUrl(path) {
  return new URL(path, siteRoot).href;
}

/** With instant navigation, `location` changes some time before the content does. */
let shownUrl = location.href;

/** A page that stands for another release's sets the URL that it would have there. */
const standIn = { url: "" };

/** @param {string} href as the page that is shown has it */
function pageUrl(href) {
  return new URL(href, standIn.url || shownUrl).href;
}

const LARGE_PAGE_ELEMENTS = 6000;
let shownCount = 0;
const pageEvents = new EventTarget();
let shownPage = new AbortController();

/**
 * Runs `setUp` on each page, also after instant navigation. Its signal aborts when the page is left.
 * @param {(signal: AbortSignal) => void} setUp
 */
function onPage(setUp) {
  pageEvents.addEventListener("show", () => setUp(shownPage.signal));
}

/**
 * As `onPage`, but after every `onPage` has run.
 * @param {(signal: AbortSignal) => void} setUp
 */
function afterPage(setUp) {
  pageEvents.addEventListener("shown", () => setUp(shownPage.signal));
}

function showPage() {
  shownPage.abort();
  shownPage = new AbortController();
  shownUrl = location.href;
  for (const type of ["show", "shown"]) pageEvents.dispatchEvent(new Event(type));
}

/** Material has just set the page up, and on a large one both together would hold up the reader's input. */
function showFirstPage() {
  if (document.getElementsByTagName("*").length <= LARGE_PAGE_ELEMENTS) return showPage();
  const waiting = shownPage;
  const show = () => waiting === shownPage && showPage();
  setTimeout(show);
  addEventListener("load", show);
}

// On a disk, instant navigation ends Material's stream of pages before the first.
if (location.protocol === "file:") document.addEventListener("DOMContentLoaded", showFirstPage);
else queueMicrotask(() => document$.subscribe(() => (shownCount++ ? showPage() : showFirstPage())));

/**
 * Calls `action` when a key is pressed outside a text field.
 * @param {AbortSignal} signal
 * @param {string} key
 * @param {() => void} action
 */
function onShortcut(signal, key, action) {
  /** @param {KeyboardEvent} event */
  const listener = (event) => {
    const fields = "input:not([type=radio], [type=checkbox]), textarea, select, [contenteditable]";
    const typing = event.target instanceof Element && event.target.closest(fields);
    if (event.key !== key || typing || event.ctrlKey || event.metaKey || event.altKey) return;
    event.preventDefault();
    action();
  };
  addEventListener("keydown", listener, { signal });
}

/** Lets the browser answer the reader's input between two long steps. */
function nextTask() {
  return new Promise((resolve) => setTimeout(resolve));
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
window.reforgeSame = (path) => window.reforgeData(loadData(path));

/** The checksum that the build sorts data into shards by. @param {string} text */
function crc32(text) {
  let crc = -1;
  for (const byte of new TextEncoder().encode(text)) {
    crc ^= byte;
    for (let bit = 0; bit < 8; bit++) crc = (crc >>> 1) ^ (0xedb88320 & -(crc & 1));
  }
  return ~crc >>> 0;
}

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
