// Puts the symbols that fit a query in order.

const MOST_SYMBOLS = 30;

/** @type {Record<string, number>} */
const KIND_WEIGHTS = {
  ...Object.fromEntries(CLASS_KINDS.map((kind) => [kind, 40])),
  concept: 35,
  namespace: 35,
  enum: 28,
  function: 24,
  macro: 24,
  typedef: 20,
  group: 16,
  file: 14,
  directory: 8,
};

/**
 * Each outweighs any difference of kind, except the first two.
 * @type {Record<string, number>}
 */
const MARK_WEIGHTS = {
  undocumented: -3,
  protected: -12,
  package: -45,
  deprecated: -45,
  private: -50,
  echo: -45,
  listing: -110,
};
const HEAVIEST = 40;
/** Puts an exact name from a doubtful reading below any plain match. */
const DOUBT = 1 / 8;

/**
 * Unless a name was spelled out, its repeats and echoes make room for other names.
 * @param {number} quality
 * @param {number} place among the symbols of its name
 * @param {boolean} echo
 * @param {boolean} lowerCase whether the query has no capitals, which says little about the name's
 */
function withVariety(quality, place, echo, lowerCase) {
  if (quality === QUALITY.exact && lowerCase && place >= 2) return QUALITY.anyCase;
  if (quality >= QUALITY.anyCase) return quality;
  if (quality >= QUALITY.anySpacing) return place < 2 && !echo ? quality : QUALITY.word - 10 * place;
  return quality - (place > 0 ? 250 : 0) - (echo ? 100 : 0);
}

class SymbolIndex {
  /** @param {IndexFile} file */
  constructor(file) {
    this.file = file;
    this.names = file.names.map((name) => new Name(name));
    /** Each name's first entry, and the end of the last. */
    this.firsts = [0];
    for (const count of file.counts) this.firsts.push(this.firsts[this.firsts.length - 1] + count);
    this.weights = file.traits.map(([kind, source, marks]) =>
      marks.reduce((weight, mark) => weight + MARK_WEIGHTS[mark], (KIND_WEIGHTS[kind] ?? 10) - source / 10),
    );
    this.echoes = file.traits.map(([, , marks]) => marks.includes("echo"));
    /** @type {Name[][]} */
    this.segments = [];
  }

  /** @param {Query} query */
  search(query) {
    const allowed = this.file.traits.map(
      ([kind, source]) => (query.kinds?.includes(kind) ?? true) && (query.sources?.includes(source) ?? true),
    );
    const best = new BestHits();
    for (const reading of query.readings) this.collect(reading, allowed, best);
    if (best.hits.length === 0 && !query.text.includes(" ")) {
      // An inherited member is documented in another scope than the one that was asked for.
      for (const { name } of query.readings.filter(({ name, scope }) => name && scope.length)) {
        this.collect({ name, scope: [], doubtful: true }, allowed, best);
      }
    }
    return best.hits;
  }

  /**
   * @param {Reading} reading
   * @param {boolean[]} allowed by traits
   * @param {BestHits} best
   */
  collect({ name: typed, scope: asked, doubtful }, allowed, best) {
    const { scopeOf, traitsOf } = this.file;
    const pattern = new Pattern(typed);
    const costOfScope = this.scopeCosts(asked);
    for (let number = 0; number < this.names.length; number++) {
      const match = pattern.match(this.names[number]);
      if (!match || match.quality + HEAVIEST <= best.floor) continue;
      if (doubtful && match.quality < QUALITY.parts) continue;

      const found = [];
      for (let entry = this.firsts[number]; entry < this.firsts[number + 1]; entry++) {
        const cost = allowed[traitsOf[entry]] ? costOfScope(scopeOf[entry]) : null;
        if (cost !== null) found.push({ entry, cost, weight: this.weights[traitsOf[entry]] - cost });
      }
      found.sort((a, b) => b.weight - a.weight);
      found.slice(0, MOST_SYMBOLS).forEach(({ entry, cost, weight }, place) => {
        const borneOut = asked.length > 0 && cost < SCOPE_COST.ending && match.quality >= QUALITY.anySpacing;
        const doubt = Boolean(doubtful) && !borneOut;
        const quality = withVariety(
          match.quality,
          place,
          this.echoes[traitsOf[entry]],
          typed === pattern.lower,
        );
        const score = (quality + weight) * (doubt ? DOUBT : 1);
        best.add({
          entry,
          name: this.names[number].text,
          score,
          at: match.at,
          asked,
          guess: match.guess || doubt,
        });
      });
    }
  }

  /**
   * @param {string[]} asked
   * @returns {(scope: number) => number | null}
   */
  scopeCosts(asked) {
    const { scopes } = this.file;
    // With nothing else to go by, the outer and shorter scope is the better known.
    if (asked.length === 0) return (scope) => Math.min(scopes[scope].length, 80) / 10;
    const patterns = asked.map((segment) => new Pattern(segment));
    /** @type {(number | null | undefined)[]} */
    const costs = new Array(scopes.length);
    return (scope) => {
      this.segments[scope] ??= segmentsOf(scopes[scope]).map((segment) => new Name(segment));
      if (costs[scope] === undefined) costs[scope] = scopeCost(patterns, this.segments[scope]);
      return costs[scope];
    };
  }

  /** @param {number} entry */
  describe(entry) {
    const { names, scopes, scopeOf, traits, traitsOf } = this.file;
    const [kind, source, marks] = traits[traitsOf[entry]];
    const number = this.firsts.findLastIndex((first) => first <= entry);
    const namesakes = traitsOf.slice(this.firsts[number], this.firsts[number + 1]);
    const inLaterSource = namesakes.some((each) => traits[each][1] > 0);
    return { name: names[number], scope: scopes[scopeOf[entry]], kind, source, marks, inLaterSource };
  }
}

/** The highest hits so far, one for each entry, in order. */
class BestHits {
  /** @type {Hit[]} */
  hits = [];
  /** What a hit must beat to get in. */
  floor = Number.NEGATIVE_INFINITY;

  /** @param {Hit} hit */
  add(hit) {
    if (hit.score <= this.floor) return;
    const rival = this.hits.findIndex(({ entry }) => entry === hit.entry);
    if (rival >= 0 && this.hits[rival].score >= hit.score) return;
    if (rival >= 0) this.hits.splice(rival, 1);
    this.hits.splice(this.hits.findLastIndex(({ score }) => score >= hit.score) + 1, 0, hit);
    if (this.hits.length > MOST_SYMBOLS) this.hits.pop();
    if (this.hits.length === MOST_SYMBOLS) this.floor = this.hits[MOST_SYMBOLS - 1].score;
  }
}
