// The list of releases in the header, and the notice on a release that is not the default.

/** With more releases than this, the list is grouped by their first number. */
const MOST_UNGROUPED = 12;

/**
 * Newest first. Each option's value is its release's name.
 * @param {ReleaseIndex} index
 */
function releaseOptions({ releases }) {
  /** @type {Map<string, HTMLElement[]>} */
  const groups = new Map();
  for (const { name, status, aliases } of releases.toReversed()) {
    const line = releases.length > MOST_UNGROUPED ? name.match(/^\D*\d+/)?.[0] : "";
    const group = status === "development" ? "Development" : line ? `${line}.x` : "Releases";
    const label = aliases.length ? `${name} (${aliases.join(", ")})` : name;
    groups.set(group, [...(groups.get(group) ?? []), element("option", { value: name }, label)]);
  }
  if (groups.size === 1 || groups.size > releases.length / 2) return [...groups.values()].flat();
  return [...groups].map(([label, options]) => element("optgroup", { label }, ...options));
}

/**
 * @param {HTMLElement} notice
 * @param {ReleaseIndex} index
 * @param {AbortSignal} signal
 */
function releasePicker(notice, index, signal) {
  const picker = element("select", { class: "rf-picker", "aria-label": "Version" }, ...releaseOptions(index));
  const reset = () => {
    picker.value = notice.dataset.name ?? "";
  };
  const go = () => {
    const to = index.releases.findIndex(({ name }) => name === picker.value);
    if (picker.value !== notice.dataset.name) switchRelease(notice, index, to, anchorInView());
  };
  // On a closed list each arrow key is a change, so a choice that is made by keys waits for Enter.
  let isKeyDown = false;
  picker.addEventListener("keydown", (event) => {
    event.stopPropagation(); // Or Material would take a letter for a shortcut.
    isKeyDown = event.key !== "Enter";
    setTimeout(() => {
      isKeyDown = false;
    });
    if (event.key === "Escape") reset();
    if (event.key !== "Enter" || picker.value === notice.dataset.name) return;
    event.preventDefault();
    go();
  });
  picker.addEventListener("change", () => isKeyDown || go());
  picker.addEventListener("blur", reset);
  addEventListener("pageshow", reset, { signal });
  reset();
  return picker;
}

onPage(async (signal) => {
  const notice = releaseNotice();
  if (!notice) return;
  const missing = missingMessage(notice);
  if (missing) notice.after(missing);
  /** @type {ReleaseIndex} */
  const index = await loadData(`${notice.dataset.releases}/index.js`);
  const release = index.releases.find(({ name }) => name === notice.dataset.name);
  if (signal.aborted || !release) return;
  const picker = releasePicker(notice, index, signal);
  picker.classList.toggle("rf-not-default", Boolean(release.notice));
  document.querySelector(".md-header__title")?.after(picker);
  signal.addEventListener("abort", () => picker.remove());
  if (!release.notice) return;

  const { name, mount } = index.releases[index.default];
  // A page that the default stores has no notice of its own, and is the same page there.
  const samePage = folderUrl(mount) + pageUrl("").slice(folderUrl(release.mount).length).split("?")[0];
  const href = notice.querySelector("a")?.href ?? samePage;
  const link = element("a", { href }, `Go to ${name}`);
  notice.replaceChildren(`${release.notice} `, link);
  link.addEventListener("click", (event) => {
    if (event.ctrlKey || event.metaKey || event.shiftKey) return;
    event.preventDefault();
    event.stopPropagation();
    switchRelease(notice, index, index.default, decodeFragment(location.hash));
  });
});
