// Results as rows of HTML, for any search box.

const SHOWN_MARKS = ["deprecated", "private", "protected"];
/** @type {Record<string, string>} */
const SHORT_KINDS = { enumerator: "value", directory: "folder" };

/**
 * @param {SymbolIndex} index
 * @param {Hit} hit
 * @param {Detail} detail
 * @param {number} tier
 * @returns {Row}
 */
function symbolRow(index, hit, [url, signature, brief, variants, file], tier) {
  const { scope, kind, source, marks, inLaterSource } = index.describe(hit.entry);
  const { scopes, sources, typedefs } = index.file;
  const isTitle = TITLE_KINDS.includes(kind);
  const separator = separatorOf(kind, scope);
  const notes = [
    hit.heir ? `${typedefs.includes(hit.heir.number) ? "member of" : "inherited from"} ${scope}` : "",
    hit.isOutside ? `not in ${hit.asked.join(separator)}` : "",
    isTitle ? scope : "",
    ...marks.filter((mark) => SHOWN_MARKS.includes(mark)),
    variants > 1 && !isTitle ? `${variants} ${kind === "function" ? "overloads" : "variants"}` : "",
    file,
    inLaterSource ? sources[source].title : "",
  ];
  const shownScope = hit.heir ? scopes[hit.heir.scope] : scope;
  const owner = shownScope && !isTitle ? span("scope", markWords(shownScope + separator, hit.asked)) : "";
  const name = span(isTitle ? "heading" : "name", markPlaces(hit.name, hit.at));
  const html = rowHtml(SHORT_KINDS[kind] ?? kind, owner + name, notes, [
    signature && signature !== hit.name ? span("signature", escapeHtml(signature)) : "",
    brief && span("brief", escapeHtml(brief)),
  ]);
  return { url: hit.url ?? url, html, words: [], tier };
}

/** @param {string} kind @param {string} scope */
function separatorOf(kind, scope) {
  return kind === "file" || kind === "directory" ? "/" : /\./.test(scope) ? "." : "::";
}

/**
 * @param {FoundPassage} passage
 * @param {number} tier
 * @returns {Row}
 */
function passageRow({ url, page, heading, excerpt, words }, tier) {
  const head = span("heading", markWords(heading || page || url || "/", words));
  const kind = tier !== TIER.ownTitle ? "text" : url.includes("#") ? "section" : "page";
  const html = rowHtml(kind, head, page === heading ? [] : [page], [
    span("excerpt", markWords(excerpt, words)),
  ]);
  return { url, html, words, tier };
}

/**
 * @param {string} kind
 * @param {string} head HTML
 * @param {string[]} notes text
 * @param {string[]} lines HTML
 */
function rowHtml(kind, head, notes, lines) {
  const aside = span("notes", escapeHtml(notes.filter(Boolean).join(" · ")));
  const body = [span("head", `${span("title", head)} ${aside}`), ...lines].join(" ");
  return `<span class="rf-hit" data-kind="${kind}">${span("kind", kind)} ${span("body", body)}</span>`;
}

/** @param {string} part @param {string} html */
function span(part, html) {
  return `<span class="rf-hit-${part}">${html}</span>`;
}

/** @param {string} text @param {string[]} words */
function markWords(text, words) {
  const literals = words.filter(Boolean).map((word) => word.replace(/[$()*+.?[\\\]^{|}]/g, "\\$&"));
  // A short word counts only by itself, or every "a" would be marked.
  const pattern = literals.map((word) => (/^\w{1,3}$/.test(word) ? `\\b${word}\\b` : word)).join("|");
  const found = pattern ? [...text.matchAll(new RegExp(pattern, "gi"))] : [];
  return markPlaces(
    text,
    found.flatMap((word) => run(word.index, word.index + word[0].length)),
  );
}

/** @param {string} text @param {number[]} places */
function markPlaces(text, places) {
  const marked = new Set(places);
  const characters = text.split("").map((character, at) => {
    return marked.has(at) ? `<mark>${escapeHtml(character)}</mark>` : escapeHtml(character);
  });
  return characters.join("").replaceAll("</mark><mark>", "");
}

/** @param {string} text */
function escapeHtml(text) {
  return text.replace(/[&<>"]/g, (sign) => `&#${sign.charCodeAt(0)};`);
}
