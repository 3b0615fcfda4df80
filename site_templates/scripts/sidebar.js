// The tree of a source's pages, under its entry in the site's navigation and opened at the current page.

/** @typedef {[label: string, url: string | null, kind: string, children: TreeItem[] | string]} TreeItem */

const LONG_WORD = 12;
/** A longer list is made in steps, and laid out only where it is in view. */
const MANY_ROWS = 200;

/** The branches that are open, so that they stay so after instant navigation. @type {Set<string>} */
const openBranches = new Set();

/** The page's source, as a prefix for its URLs; or null on a page of the user's own. */
function currentMount() {
  const mount = document.querySelector(".rf-page")?.getAttribute("data-mount");
  return mount == null ? null : mount && `${mount}/`;
}

/**
 * @param {string} mount
 * @param {TreeItem[] | string} children or the name of their chunk
 * @param {string} above the place of their parent
 * @param {string} current the place of the page
 */
async function treeList(mount, children, above, current) {
  /** @type {TreeItem[]} */
  const items = typeof children === "string" ? await loadData(`${mount}reforge/tree/${children}`) : children;
  const rows = [];
  for (const [position, item] of items.entries()) {
    if (position && position % MANY_ROWS === 0) await nextTask();
    rows.push(treeRow(mount, item, `${above}${position}`, current));
  }
  const list = element("ul", items.length > MANY_ROWS ? { class: "rf-many" } : {});
  for (const row of await Promise.all(rows)) list.append(row);
  return list;
}

/** Lets a long identifier wrap between its parts. @param {string} label */
function withBreaks(label) {
  return label.split(/(?<= )/).flatMap((word) => {
    const parts = word.length > LONG_WORD ? word.split(/(?<=[a-z])(?=[A-Z])|(?<=\w[_/]|::)/) : [word];
    return parts.flatMap((part) => [element("wbr"), part]).slice(1);
  });
}

/**
 * @param {string} mount
 * @param {TreeItem} item
 * @param {string} place
 * @param {string} current
 */
async function treeRow(mount, [label, url, kind, children], place, current) {
  const text = element("bdi", {}, ...withBreaks(label));
  const name = element(url ? "a" : "span", kind ? { "data-kind": kind } : {}, text);
  if (url) name.setAttribute("href", /^https?:\/\//.test(url) ? url : siteUrl(`./${mount}${encodeURI(url)}`));
  if (place === current) name.setAttribute("aria-current", "page");
  const head = element("div", {}, name);
  const row = element("li", {}, head);
  if (!children.length) return row;

  const toggle = element("button", { type: "button", "aria-label": label, "aria-expanded": "false" });
  /** @type {Promise<HTMLElement> | undefined} */
  let branch;
  /** @param {boolean} open */
  const show = async (open) => {
    toggle.setAttribute("aria-expanded", String(open));
    openBranches[open ? "add" : "delete"](mount + place);
    branch ??= treeList(mount, children, `${place}.`, current).then((list) => row.appendChild(list));
    (await branch).hidden = !open;
  };
  toggle.addEventListener("click", () => show(toggle.getAttribute("aria-expanded") === "false"));
  head.prepend(toggle);
  if (`${current}.`.startsWith(`${place}.`) || openBranches.has(mount + place)) await show(true);
  return row;
}

/** The source's item. If the user's navigation leaves it out, the tree goes at the end. */
function navigationEntry() {
  const active = all(".md-nav--primary .md-nav__item--active").at(-1);
  const list = document.querySelector(".md-nav--primary > ul");
  return active ?? list?.appendChild(element("li", { class: "md-nav__item md-nav__item--active" }));
}

onPage(async (signal) => {
  const mount = currentMount();
  const entry = mount !== null && navigationEntry();
  if (mount === null || !entry) return;
  const place = document.querySelector(".rf-page")?.getAttribute("data-place") ?? "";
  const list = await treeList(mount, "root.js", "", place);
  if (signal.aborted || !list.firstChild) return;
  entry.querySelector(".rf-tree")?.remove();
  entry.append(element("div", { class: "rf-tree" }, list));

  const here = list.querySelector("[aria-current]");
  if (!here) return;
  scrollListTo(here);
  // Material gives the sidebar its height in the next frame.
  requestAnimationFrame(() => scrollListTo(here));
  const drawer = document.getElementById("__drawer");
  drawer?.addEventListener("change", () => drawer.matches(":checked") && scrollListTo(here), { signal });
});
