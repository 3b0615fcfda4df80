// The filter of a page's members. It also finds enumerators, and members that are inherited or in a group.

const MEMBER_FILTER_FROM = 8;
/** Material has taken `f`, `s` and `/` for its search. */
const MEMBER_FILTER_KEY = "m";
const MEMBERS = ":scope > :is(.rf-members, .rf-fold) :is(.rf-member, .rf-row)";

/** The text that a member is found by. The row of an enum lists its enumerators. @param {Element} member */
function memberName(member) {
  const code = member.querySelector("code");
  const enumerators = member.matches(".rf-row") ? /\{.*/s.exec(code?.textContent ?? "")?.[0] : "";
  return `${code?.querySelector(".rf-name, b")?.textContent ?? ""} ${enumerators ?? ""}`.toLowerCase();
}

class MemberFilter {
  /**
   * @param {HTMLElement} page
   * @param {HTMLElement} status
   */
  constructor(page, status) {
    this.page = page;
    this.members = all(MEMBERS, page).map((member) => ({
      member,
      name: memberName(member),
      values: all(".rf-values tr", member).map((row) => ({
        row,
        name: (row.querySelector("td")?.textContent ?? "").split("=")[0].toLowerCase(),
      })),
    }));
    const blocks = all(":scope > *", page);
    /** All that stands below the title, which gives way to the matches. */
    this.blocks = blocks.slice(blocks.indexOf(status) + 1);
    /** The folds that the filter opened, and closes again. @type {Set<HTMLDetailsElement>} */
    this.opened = new Set();
  }

  /**
   * Returns the number of matches.
   * @param {((name: string) => boolean) | null} matches null shows the whole page
   */
  show(matches) {
    /** The matches, and all that contains one. @type {Set<Element>} */
    const shown = new Set();
    let count = 0;
    for (const { member, name, values } of this.members) {
      const isMatch = !matches || matches(name);
      const found = values.filter((value) => isMatch || matches?.(value.name));
      for (const value of values) value.row.classList.toggle("rf-filtered", !found.includes(value));
      member.classList.toggle("rf-filtered", !isMatch && !found.length);
      count += isMatch ? 1 : found.length;
      if (!isMatch && !found.length) continue;
      for (let node = member; node !== this.page; node = node.parentElement ?? this.page) shown.add(node);
    }
    this.showBlocks(matches && shown);
    this.showOutline(matches && shown);
    return count;
  }

  /** @param {Set<Element> | null} shown */
  showBlocks(shown) {
    let sectionHasMatch = false;
    for (const block of this.blocks.toReversed()) {
      if (block.matches("h2")) {
        if (sectionHasMatch) shown?.add(block);
        sectionHasMatch = false;
      } else sectionHasMatch ||= shown?.has(block) ?? false;
    }
    const folds = /** @type {HTMLDetailsElement[]} */ (
      all(":scope > details, .rf-members > details", this.page)
    );
    for (const block of [...this.blocks, ...folds])
      block.classList.toggle("rf-filtered", shown !== null && !shown.has(block));
    for (const fold of this.opened) fold.open = false;
    this.opened = new Set(folds.filter((fold) => !fold.open && shown?.has(fold)));
    for (const fold of this.opened) fold.open = true;
  }

  /** @param {Set<Element> | null} shown */
  showOutline(shown) {
    const anchors = new Set([...(shown ?? [])].map((node) => node.id));
    for (const link of all(".md-nav--secondary li > a")) {
      const anchor = decodeFragment(/** @type {HTMLAnchorElement} */ (link).hash);
      link.parentElement?.classList.toggle("rf-filtered", shown !== null && !anchors.has(anchor));
    }
  }
}

onPage((signal) => {
  const [page] = all(".rf-page");
  const title = page?.querySelector(":scope > h1");
  if (!title || all(`${MEMBERS}, .rf-values tr`, page).length < MEMBER_FILTER_FROM) return;
  const label = "Filter members";
  const input = element("input", {
    class: "rf-filter",
    type: "search",
    placeholder: label,
    "aria-label": label,
    "aria-keyshortcuts": MEMBER_FILTER_KEY,
    autocapitalize: "off",
    spellcheck: "false",
  });
  const key = () => element("kbd", { "aria-hidden": "true" }, MEMBER_FILTER_KEY);
  const status = element("output", { class: "rf-filter-status" });
  const box = element("div", { class: "rf-member-filter" }, input, key());
  (page.querySelector(":scope > .rf-kicker") ?? title).before(box);
  title.after(status);

  /** @type {MemberFilter | undefined} */
  let filter;
  connectFilter(signal, "members", [input], () => {
    filter ??= new MemberFilter(page, status);
    const isFiltering = input.value.trim() !== "";
    const count = filter.show(isFiltering ? wordMatcher(input) : null);
    status.value = isFiltering ? matchesFound(count) : "";
  });

  const goToFilter = () => {
    scrollToTarget(document.body);
    input.focus({ preventScroll: true });
    input.select();
  };
  onShortcut(signal, MEMBER_FILTER_KEY, goToFilter);
  const outline = all(".md-sidebar--secondary .md-nav--secondary > .md-nav__list").at(-1);
  const button = element("button", { type: "button", class: "rf-button" }, "Find a member", key());
  button.addEventListener("click", goToFilter);
  outline?.setAttribute("id", "rf-outline");
  outline?.before(button);
});
