// The words of prose. mkdocs_reforge/search/prose.py splits them in the same way.

/** Chinese and Japanese have no spaces to split at, so each character is a word. */
const WORD =
  /[\u3040-\u30ff\u3400-\u9fff]|(?:(?![\u3040-\u30ff\u3400-\u9fff])[\p{L}\p{N}]|[\u0300-\u036f])+/gu;
const ENGLISH_ENDING = /(?<=...)(?:ing|ion|ed|ly|[eisy]|(?<=(.))\1)$/;

/**
 * In lower case and without accents.
 * @param {string} text
 */
function wordsOf(text) {
  return (text.match(WORD) ?? []).map((word) =>
    word
      .toLowerCase()
      .normalize("NFD")
      .replace(/[\u0300-\u036f]/g, ""),
  );
}

/**
 * The start that a word shares with its other forms in English.
 * @param {string} word
 */
function stemOf(word) {
  let stem = word;
  for (let ending = 0; ending < 4; ending++) stem = stem.replace(ENGLISH_ENDING, "");
  return stem;
}

/**
 * How many items at the start of a sorted list are below a value.
 * @template {string | number} T
 * @param {ArrayLike<T>} sorted
 * @param {T} value
 */
function countBelow(sorted, value) {
  let [low, high] = [0, sorted.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if (sorted[middle] < value) low = middle + 1;
    else high = middle;
  }
  return low;
}

/**
 * Where each of several stretches starts, and where the last one ends.
 * @param {number[]} lengths
 */
function startsOf(lengths) {
  const starts = [0];
  for (const length of lengths) starts.push(starts[starts.length - 1] + length);
  return starts;
}
