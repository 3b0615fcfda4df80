// The search on Zensical, whose own has no place for our results. They come from ../worker.js.

/**
 * @typedef {{ url: string, html: string, words: string[] }} DialogRow
 * @typedef {{ typed: string, rows: DialogRow[], notices: string[], isSettled: boolean }} DialogAnswer
 */

class SearchDialog {
  /** @type {Worker | undefined} */
  worker;
  /** The query that the first row is the certain answer to. @type {string | null} */
  settled = null;
  enterWaits = false;

  /** @param {string} label in the site's language */
  constructor(label) {
    /** @type {{ features: string[], translations: Record<string, string> }} */
    this.theme = JSON.parse(document.getElementById("__config")?.textContent ?? "");
    this.input = element("input", {
      type: "search",
      placeholder: label,
      "aria-label": label,
      autocapitalize: "off",
      autocomplete: "off",
      spellcheck: "false",
      enterkeyhint: "go",
    });
    this.status = element("p", { role: "status" });
    this.list = element("ol");
    const close = element("button", { type: "button", "aria-label": "Close" }, "×");
    const results = element("div", {}, filterButtons(this.input), this.list);
    const parts = [element("header", {}, this.input, close), this.status, results];
    this.dialog = element("dialog", { class: "rf-search", "aria-label": label }, ...parts);
    document.body.append(this.dialog);

    this.input.addEventListener("input", () => this.ask());
    this.dialog.addEventListener("keydown", (event) => this.onKey(event));
    this.dialog.addEventListener("close", () => {
      this.enterWaits = false;
    });
    this.dialog.addEventListener("click", ({ target }) => {
      const isResult = target instanceof Element && target.closest("a");
      // A click on the backdrop has the dialog as its target.
      if (isResult || target === close || target === this.dialog) this.dialog.close();
    });
  }

  open() {
    if (!this.dialog.open) this.dialog.showModal();
    this.input.focus();
    this.input.select();
    this.ask(); // The page may be in another release than last time.
  }

  startWorker() {
    const worker = new Worker(siteUrl("assets/reforge/search/worker.js"));
    worker.addEventListener("message", ({ data }) => this.show(data));
    worker.addEventListener("error", () => {
      this.worker = undefined;
      this.status.textContent = "Could not load the search.";
    });
    return worker;
  }

  ask() {
    const typed = this.input.value;
    this.enterWaits = false;
    this.settled = null;
    this.worker ??= this.startWorker();
    if (typed.trim()) this.worker.postMessage({ typed, release: releaseNotice()?.dataset.folder ?? "" });
    else this.show({ typed, rows: [], notices: [], isSettled: true });
  }

  /** @param {DialogAnswer} answer */
  show({ typed, rows, notices, isSettled }) {
    if (typed !== this.input.value) return;
    const focused = all("a:focus", this.list)[0]?.getAttribute("href");
    this.list.replaceChildren(...rows.map((row) => this.item(row)));
    if (!focused) this.list.parentElement?.scrollTo(0, 0);
    // The list is drawn anew when the prose arrives.
    else (all("a", this.list).find((link) => link.getAttribute("href") === focused) ?? this.input).focus();
    const count = this.theme.translations[`search.result.${["none", "one"][rows.length] ?? "other"}`];
    this.status.textContent = notices.join(" ") || (typed.trim() && count.replace("#", `${rows.length}`));
    this.settled = isSettled ? typed : null;
    if (this.enterWaits && isSettled) this.openFirst();
  }

  /** @param {DialogRow} row */
  item({ url, html, words }) {
    const address = new URL(siteUrl(`./${url}`));
    if (words.length && this.theme.features.includes("search.highlight"))
      address.searchParams.set("h", words.join(" "));
    const link = element("a", { href: address.href });
    link.innerHTML = html;
    return element("li", {}, link);
  }

  openFirst() {
    this.enterWaits = false;
    this.list.querySelector("a")?.click();
  }

  /** @param {KeyboardEvent} event */
  onKey(event) {
    event.stopPropagation(); // The page's shortcuts must not act behind the dialog.
    if (event.isComposing) return;
    const stops = [this.input, ...all("a", this.list)];
    const at = stops.indexOf(/** @type {HTMLElement} */ (event.target));
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (step) stops.at((at + step) % stops.length)?.focus();
    else if (event.key === "Escape") this.dialog.close();
    else if (event.key === "Enter" && at === 0) {
      // Enter can be quicker than the answer. It waits for that, unless it is pressed twice.
      if (this.enterWaits || this.settled === this.input.value) this.openFirst();
      else this.enterWaits = true;
    } else {
      const types = (event.key.length === 1 || event.key === "Backspace") && !event.ctrlKey && !event.metaKey;
      if (types && at > 0) this.input.focus();
      return;
    }
    event.preventDefault();
  }
}

for (const button of all("[data-rf-search]")) {
  const search = new SearchDialog(button.textContent?.trim() ?? "");
  /** @param {Event} event */
  const open = (event) => {
    event.preventDefault();
    search.open();
  };
  // On a phone, the theme shows the label in place of the button.
  for (const opener of [button, ...all("label[for=__search]")]) opener.addEventListener("click", open);
  onShortcut(new AbortController().signal, "/", () => search.open());
  addEventListener(
    "keydown",
    (event) => event.key === "k" && (event.ctrlKey || event.metaKey) && open(event),
  );
  addEventListener("popstate", () => search.dialog.close());
}
