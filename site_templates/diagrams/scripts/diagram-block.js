// A block of diagrams becomes tabs, and each diagram loads when it comes into view.

const MOST_DIAGRAM_TABS = 6;

onPage((signal) => {
  const watcher = new IntersectionObserver(
    (entries) => {
      for (const { target } of entries.filter((entry) => entry.isIntersecting)) {
        watcher.unobserve(target);
        loadFigure(/** @type {HTMLElement} */ (target), signal);
      }
    },
    { rootMargin: "200px" },
  );
  signal.addEventListener("abort", () => watcher.disconnect());
  const blocks = all(".rf-diagrams");
  /** How to choose a diagram in each block that has been opened. @type {Map<number, (chosen: number) => void>} */
  const choosers = new Map();
  /** @param {number} index */
  const prepare = (index) => {
    if (choosers.has(index)) return;
    const figures = all("figure", blocks[index]);
    const { control, choose } = figureChooser(figures);
    choosers.set(index, choose);
    if (figures.length > 1) blocks[index].firstElementChild?.after(control);
    for (const figure of figures) if (figure.dataset.src) watcher.observe(figure);
  };
  for (const [index, block] of blocks.entries()) {
    // A page may have thousands of closed blocks.
    if (block.hasAttribute("open")) prepare(index);
    else block.addEventListener("toggle", () => prepare(index), { once: true });
  }
  /** @param {number} index */
  const shownFigure = (index) => all("figure", blocks[index]).findIndex((figure) => !figure.hidden);
  keepState(
    signal,
    "diagram tabs",
    () => [...choosers.keys()].map((index) => [index, shownFigure(index)]),
    (tabs) => {
      for (const [index, chosen] of tabs.filter(([index]) => index < blocks.length)) {
        prepare(index);
        choosers.get(index)?.(chosen);
      }
    },
  );
  for (const [index, block] of blocks.entries()) {
    block.addEventListener("rf-reveal", ({ target }) => {
      const chosen = all("figure", block).indexOf(/** @type {HTMLElement} */ (target));
      if (chosen < 0) return;
      prepare(index);
      choosers.get(index)?.(chosen);
    });
  }
  keepDiagramViews(signal);
  for (const questions of all(".rf-questions")) watcher.observe(questions);
});

/**
 * @param {HTMLElement} figure
 * @param {AbortSignal} signal
 */
async function loadFigure(figure, signal) {
  const source = pageUrl(figure.dataset.src ?? "");
  const data = await loadData(source).catch(() => null);
  if (!data) figure.append(element("p", { role: "alert" }, "This diagram could not be loaded."));
  else if (data.files) showDependencies(figure, data, source);
  else showDiagram(figure, data, source, signal);
}

/** @param {HTMLElement[]} figures */
function figureChooser(figures) {
  const captions = figures.map((figure) => figure.firstElementChild?.textContent ?? "");
  /** @param {number} chosen */
  const show = (chosen) => {
    for (const [place, figure] of figures.entries()) figure.hidden = place !== chosen;
  };
  show(0);
  if (figures.length > MOST_DIAGRAM_TABS) {
    const options = captions.map((caption) => element("option", {}, caption));
    const select = element("select", { class: "rf-button", "aria-label": "Diagram" }, ...options);
    select.addEventListener("change", () => show(select.selectedIndex));
    /** @param {number} chosen */
    const choose = (chosen) => {
      select.selectedIndex = chosen;
      show(chosen);
    };
    return { control: element("div", { class: "rf-diagram-tabs" }, select), choose };
  }

  const tabs = captions.map((caption) => element("button", { type: "button", role: "tab" }, caption));
  /** @param {number} chosen */
  const select = (chosen) => {
    show(chosen);
    for (const [place, tab] of tabs.entries()) {
      tab.ariaSelected = String(place === chosen);
      tab.tabIndex = place === chosen ? 0 : -1;
    }
  };
  select(0);
  for (const [place, tab] of tabs.entries()) {
    tab.addEventListener("click", () => select(place));
    tab.addEventListener("keydown", (event) => {
      const step = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
      if (!step) return;
      const next = (place + step + tabs.length) % tabs.length;
      select(next);
      tabs[next].focus();
    });
  }
  const attributes = { class: "rf-diagram-tabs", role: "tablist", "aria-label": "Diagrams" };
  return { control: element("div", attributes, ...tabs), choose: select };
}
