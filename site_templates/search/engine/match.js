// How well one name, or one scope, fits what was typed.

/** Each kind of match. The gaps above `prefix` are wider than anything that a symbol's traits add. */
const QUALITY = {
  exact: 3000,
  anyCase: 2600,
  anySpacing: 2200,
  prefix: 700,
  initials: 700,
  word: 630,
  typo: 600,
  middle: 600,
  typoInEnding: 560,
  parts: 540,
  typoInPrefix: 300,
  typoInside: 260,
};
/** What each way of missing a scope takes off a match. */
const SCOPE_COST = { anyCase: 150, tail: 200, ending: 400, longerPath: 500, skipped: 600, resembling: 700 };
const SHORTEST_TYPO = 4;
const WORD_START =
  /(?<![\p{L}\p{N}])[\p{L}\p{N}]|(?<=\p{Ll})\p{Lu}|(?<=\p{N})\p{L}|(?<=\p{Lu})\p{Lu}(?=\p{Ll})|(?<=\p{L})\p{N}/gu;
/** The same for ASCII, where it is several times faster. */
const ASCII_WORD = /[A-Z]+(?![a-z])|[A-Z]?[a-z]+|\d+/g;
const SPACING = /[\s_-]/g;

/** A name with what matching needs to know of it. */
class Name {
  /** @param {string} text */
  constructor(text) {
    this.text = text;
    this.lower = text.toLowerCase();
    /** One bit for each letter that it has, to rule most names out at once. */
    this.letters = 0;
    for (let at = 0; at < this.lower.length; at++) {
      const letter = this.lower.charCodeAt(at) - 97;
      if (letter >= 0 && letter < 26) this.letters |= 1 << letter;
    }
    /** @type {number[] | null} */
    this.knownStarts = null;
  }

  get starts() {
    if (this.knownStarts) return this.knownStarts;
    this.knownStarts = [];
    const words = /[^ -~]/.test(this.text) ? WORD_START : ASCII_WORD;
    for (let word = words.exec(this.text); word; word = words.exec(this.text))
      this.knownStarts.push(word.index);
    return this.knownStarts;
  }

  /** @param {number} at */
  endsWordAt(at) {
    return !/[\p{L}\p{N}]/u.test(this.text[at] ?? "") || this.starts.includes(at);
  }
}

class Pattern extends Name {
  /** @param {string} text */
  constructor(text) {
    super(text);
    /** One typo leaves one of these whole. */
    this.halves = [this.lower.slice(0, text.length >> 1), this.lower.slice((text.length >> 1) + 1)];
    this.flat = this.lower.replace(SPACING, "");
    /** An underscore at either end is meant literally. */
    this.isLoose = this.flat.length > 1 && !/^_|_$/.test(text);
    /** The places in `flat` that follow a space, and so must start a word. */
    this.breaks = new Set();
    let length = 0;
    for (const word of text.split(" ")) {
      this.breaks.add(length);
      length += word.replace(SPACING, "").length;
    }
  }

  /**
   * @param {Name} name
   * @returns {(Match & {guess: boolean}) | null}
   */
  match(name) {
    const missing = this.letters & ~name.letters;
    if (missing & (missing - 1)) return null;
    const found = missing ? null : this.asTyped(name);
    const typo = found && found.quality > QUALITY.typo ? null : this.withTypo(name);
    const best = typo && (!found || typo.quality > found.quality) ? typo : found;
    if (!best) return null;
    const unmatched = best.quality > QUALITY.prefix + 100 ? 0 : 1 - best.at.length / name.text.length;
    return { quality: best.quality - 80 * unmatched, at: best.at, guess: !found };
  }

  /**
   * @param {Name} name
   * @returns {Match | null}
   */
  asTyped(name) {
    if (name.lower === this.lower) {
      return {
        quality: name.text === this.text ? QUALITY.exact : QUALITY.anyCase,
        at: run(0, this.lower.length),
      };
    }
    const inside = this.inside(name);
    const parts = (inside?.quality ?? 0) < QUALITY.prefix ? this.inParts(name) : null;
    return parts && parts.quality > (inside?.quality ?? 0) ? parts : inside;
  }

  /** @param {Name} name */
  inside(name) {
    const first = name.lower.indexOf(this.lower);
    if (first < 0) return null;
    const word =
      first === 0 || this.text[0] === "_"
        ? first
        : name.starts.find((at) => name.lower.startsWith(this.lower, at));
    const start = word ?? first;
    const end = start + this.lower.length;
    const kind = start === 0 ? QUALITY.prefix : word === undefined ? QUALITY.middle : QUALITY.word;
    const bonus = (name.endsWordAt(end) ? 30 : 0) + (name.text.startsWith(this.text, start) ? 20 : 0);
    // A name that has the template's arguments too beats those that only start like the template.
    const withArguments = this.text.endsWith(">") && word !== undefined ? 100 : 0;
    return { quality: kind + bonus + withArguments, at: run(start, end) };
  }

  /**
   * Matches the beginnings of a name's words, in order: `TSBC`, `teSuBu`, `suite builder`.
   * @param {Name} name
   */
  inParts(name) {
    if (!this.isLoose || !isSubsequence(this.flat, name.lower)) return null;
    const { starts } = name;
    const initials = starts.map((at) => name.lower[at]).join("");
    const at = initials.startsWith(this.flat) ? starts.slice(0, this.flat.length) : this.place(name);
    if (!at) return null;
    if (at.length === name.lower.replace(SPACING, "").length) return { quality: QUALITY.anySpacing, at };
    const touched = starts.filter((start) => at.includes(start)).length;
    const skipped = starts.filter((start) => start > at[0] && start < at[at.length - 1]).length + 1 - touched;
    const whole = name.endsWordAt(at[at.length - 1] + 1) ? 30 : 0;
    if (touched === starts.length && touched > 1) {
      const spelled = this.text === this.text.toUpperCase() && touched === at.length && touched > 2;
      return { quality: (spelled ? QUALITY.initials + 90 : QUALITY.word + 30) + whole, at };
    }
    const adjacent = skipped > 0 ? -20 * skipped : 50;
    return { quality: QUALITY.parts + adjacent + whole + (at[0] === starts[0] ? 30 : 0), at };
  }

  /**
   * Each character either goes on in the same word or starts a later one.
   * @param {Name} name
   */
  place(name) {
    const failed = new Set();
    /** @type {(done: number, next: number) => number[] | null} */
    const placeFrom = (done, next) => {
      if (done === this.flat.length) return [];
      const state = next * (LONGEST_QUERY + 1) + done;
      if (failed.has(state)) return null;
      const later = name.starts.filter((start) => start >= next);
      for (const at of this.breaks.has(done) ? later : [next, ...later]) {
        const rest = name.lower[at] === this.flat[done] && placeFrom(done + 1, at + 1);
        if (rest) return [at, ...rest];
      }
      failed.add(state);
      return null;
    };
    return placeFrom(0, 0);
  }

  /**
   * Allows one character too many, too few, wrong or swapped, in the whole name or in any part of it.
   * @param {Name} name
   */
  withTypo(name) {
    const { length } = this.lower;
    const { lower } = name;
    if (length < SHORTEST_TYPO - 1 || lower.length < Math.max(SHORTEST_TYPO, length - 1)) return null;
    if (!lower.includes(this.halves[0]) && !lower.includes(this.halves[1])) return null;
    let best = null;
    const lastStart = length > SHORTEST_TYPO ? lower.length - length + 1 : 0;
    for (let start = 0; start <= lastStart; start++) {
      const found = this.withTypoFrom(name, start);
      if (found && found.quality > (best?.quality ?? 0)) best = found;
    }
    return best;
  }

  /**
   * @param {Name} name
   * @param {number} start
   */
  withTypoFrom(name, start) {
    const [typed, lower] = [this.lower, name.lower];
    let same = 0;
    while (same < typed.length && typed[same] === lower[start + same]) same++;
    if (same === typed.length) return null;
    const wrong = start + same;
    const swapped = typed[same] === lower[wrong + 1] && typed[same + 1] === lower[wrong];
    let best = null;
    for (const [skipTyped, skipName] of swapped ? [[2, 2], ...EDITS] : EDITS) {
      const end = start + typed.length - skipTyped + skipName;
      if (end > lower.length || !lower.startsWith(typed.slice(same + skipTyped), wrong + skipName)) continue;
      const quality = this.typoQuality(name, start, end);
      if (quality <= (best?.quality ?? 0)) continue;
      best = {
        quality: quality + (skipTyped === 2 ? 10 : 0),
        at: [...run(start, wrong), ...run(wrong + skipName, end)],
      };
    }
    return best;
  }

  /**
   * C's users leave the library's prefix out, so a name's last words are nearly as good as all of them.
   * @param {Name} name
   * @param {number} start
   * @param {number} end
   */
  typoQuality(name, start, end) {
    const startsWord = start === 0 || name.starts.includes(start);
    if (end === name.lower.length && startsWord) return start === 0 ? QUALITY.typo : QUALITY.typoInEnding;
    if (this.lower.length <= SHORTEST_TYPO + 1) return 0;
    if (start === 0) return QUALITY.typoInPrefix;
    return QUALITY.typoInside + (startsWord ? 20 : 0) + (name.endsWordAt(end) ? 15 : 0);
  }
}

/** How many characters to skip in the query and in the name: one wrong, one too many, one too few. */
const EDITS = [
  [1, 1],
  [1, 0],
  [0, 1],
];

/**
 * What it costs to take `asked` for a scope with these segments, or null if it is another.
 * @param {Pattern[]} asked
 * @param {Name[]} segments
 */
function scopeCost(asked, segments) {
  let cost = 0;
  let place = segments.length;
  for (const pattern of asked.toReversed()) {
    // A pasted path may start above the tree's root.
    if (place === 0 && segments.length > 0 && cost === 0) return SCOPE_COST.longerPath;
    let fit = null;
    while (fit === null) {
      if (--place < 0) return null;
      fit = segmentCost(pattern, segments[place]);
      cost += fit ?? SCOPE_COST.skipped;
    }
  }
  return cost + (place > 0 ? SCOPE_COST.tail : 0);
}

/**
 * @param {Pattern} pattern
 * @param {Name} segment
 */
function segmentCost(pattern, segment) {
  const match = pattern.match(segment);
  if (!match || match.quality < QUALITY.parts - 150) return null;
  if (match.quality >= QUALITY.anyCase) return match.quality === QUALITY.exact ? 0 : SCOPE_COST.anyCase;
  const extra = Math.abs(segment.text.length - pattern.text.length);
  return (segment.lower.endsWith(pattern.lower) ? SCOPE_COST.ending : SCOPE_COST.resembling) + 4 * extra;
}

/**
 * Whether a scope is the one that was asked for or lies in it, and does not merely resemble it.
 * @param {string[]} asked
 * @param {string} scope
 */
function isWithin(asked, scope) {
  const segments = segmentsOf(scope.toLowerCase());
  // A pasted path may start above the tree's root.
  return asked.slice(-segments.length).every((segment) => segments.includes(segment.toLowerCase()));
}

/** @param {string} letters @param {string} text */
function isSubsequence(letters, text) {
  let at = -1;
  for (const letter of letters) {
    at = text.indexOf(letter, at + 1);
    if (at < 0) return false;
  }
  return true;
}

/** @param {number} start @param {number} end */
function run(start, end) {
  const places = [];
  for (let at = start; at < end; at++) places.push(at);
  return places;
}
