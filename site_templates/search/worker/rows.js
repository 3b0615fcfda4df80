// Results as Material's items. All of a row is in its title: Material drops a lone section's text.

const SHOWN_MARKS = ["deprecated", "private", "protected"];
/** @type {Record<string, string>} */
const SHORT_KINDS = { enumerator: "value", directory: "folder" };

/**
 * @param {SymbolIndex} index
 * @param {Hit} hit
 * @param {Detail} detail
 * @returns {Item}
 */
function symbolItem(index, hit, [url, signature, brief, variants, file]) {
  const { scope, kind, source, marks, inLaterSource } = index.describe(hit.entry);
  const separator = kind === "file" || kind === "directory" ? "/" : /\./.test(scope) ? "." : "::";
  const notes = [
    ...marks.filter((mark) => SHOWN_MARKS.includes(mark)),
    variants > 1 ? `${variants} ${kind === "function" ? "overloads" : "variants"}` : "",
    file,
    inLaterSource ? index.file.sources[source].title : "",
  ];
  const owner = scope && span("scope", markWords(scope + separator, hit.asked));
  const title = rowHtml(
    SHORT_KINDS[kind] ?? kind,
    owner + span("name", markPlaces(hit.name, hit.at)),
    notes,
    [
      signature && signature !== hit.name ? span("signature", escapeHtml(signature)) : "",
      brief && span("brief", escapeHtml(brief)),
    ],
  );
  return { location: hit.url ?? url, title, text: "", score: 0, terms: {} };
}

/**
 * @param {FoundPassage} passage
 * @returns {Item}
 */
function passageItem({ url, page, heading, excerpt, words }) {
  const title = rowHtml("text", span("heading", markWords(heading, words)), page === heading ? [] : [page], [
    span("excerpt", markWords(excerpt, words)),
  ]);
  const terms = Object.fromEntries(words.map((word) => [word, true]));
  return { location: url, title, text: "", score: 0, terms };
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
