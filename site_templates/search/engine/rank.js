// Puts the symbols that fit a query in order.

const MOST_SYMBOLS = 30;
/** One more than are shown, to know whether the list is cut. */
const MOST_HITS = MOST_SYMBOLS + 1;

/** @type {Record<string, number>} */
const KIND_WEIGHTS = {
  ...Object.fromEntries(CLASS_KINDS.map((kind) => [kind, 40])),
  concept: 35,
  namespace: 35,
  enum: 28,
  function: 24,
  macro: 24,
  typedef: 20,
  page: 18,
  group: 16,
  file: 14,
  directory: 8,
  section: -20,
};

/**
 * Each outweighs any difference of kind, except the first three.
 * @type {Record<string, number>}
 */
const MARK_WEIGHTS = {
  undocumented: -3,
  coverage: -10,
  protected: -12,
  package: -45,
  deprecated: -45,
  private: -50,
  echo: -45,
  listing: -110,
};
const KEPT_VIEWS = 20;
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

/**
 * Each text starts with a character that says how much of the one before it is to be repeated.
 * @param {string[]} shortened
 */
function expanded(shortened) {
  let last = "";
  return shortened.map((text) => {
    last = last.slice(0, text.charCodeAt(0) - 48) + text.slice(1);
    return last;
  });
}

class SymbolIndex {
  /** @param {IndexFile} file */
  constructor(file) {
    this.file = { ...file, names: expanded(file.names), scopes: expanded(file.scopes) };
    this.names = this.file.names.map((name) => new Name(name));
    /** Each name's first entry, and the end of the last. */
    this.firsts = startsOf(file.counts);
    this.hierarchy = new Hierarchy(file);
    this.weights = file.traits.map(([kind, source, marks]) =>
      marks.reduce((weight, mark) => weight + MARK_WEIGHTS[mark], (KIND_WEIGHTS[kind] ?? 10) - source / 10),
    );
    this.echoes = file.traits.map(([, , marks]) => marks.includes("echo"));
    /** @type {Name[][]} */
    this.segments = [];
    /** @type {Map<string, ScopeView>} */
    this.views = new Map();
    /** @type {Map<string, Name>} */
    this.segmentNames = new Map();
  }

  /**
   * A title such as "Class: the basics" is not to be taken for a filter.
   * @param {string} typed
   */
  parse(typed) {
    const lower = typed.trim().toLowerCase();
    const isTitle = /: ./.test(lower) && this.names.some((name) => name.lower === lower);
    return parseQuery(typed, this.file.sources, !isTitle);
  }

  /** @param {Query} query */
  search(query) {
    const allowed = this.file.traits.map(
      ([kind, source]) => (query.kinds?.includes(kind) ?? true) && (query.sources?.includes(source) ?? true),
    );
    const best = new BestHits();
    for (const reading of query.readings) this.collect(reading, allowed, best);
    if (best.hits.length === 0 && !query.text.includes(" ")) {
      for (const { name, scope } of query.readings.filter(({ name, scope }) => name && scope.length)) {
        this.collect({ name, scope: [], doubtful: true }, allowed, best);
        for (const hit of best.hits)
          if (!hit.isOutside) Object.assign(hit, { asked: scope, isOutside: true });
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
    const { scopes, scopeOf, traitsOf } = this.file;
    const pattern = new Pattern(typed);
    const { costOfScope, heirs, names, exists } = this.view(asked);
    for (const number of names) {
      const match = pattern.match(this.names[number]);
      if (!match || match.quality + HEAVIEST <= best.floor) continue;
      if (doubtful && match.quality < QUALITY.parts) continue;

      const found = this.entriesOf(number, allowed, costOfScope, heirs);
      found.slice(0, MOST_HITS).forEach(({ entry, cost, weight, heir }, place) => {
        const borneOut = asked.length > 0 && cost < SCOPE_COST.ending && match.quality >= QUALITY.anySpacing;
        const isOutside =
          cost >= SCOPE_COST.ending && !doubtful && !isWithin(asked, scopes[heir?.scope ?? scopeOf[entry]]);
        // A scope that exists is no typo, so all that it has comes before what a similar scope has.
        const doubt = (Boolean(doubtful) && !borneOut) || (isOutside && exists);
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
          heir,
          isOutside,
        });
      });
    }
  }

  /**
   * What a scope lets through. It is kept, since the keystrokes of a member's name all ask for the same.
   * @param {string[]} asked
   * @returns {ScopeView}
   */
  view(asked) {
    const key = asked.join(" ");
    const known = this.views.get(key);
    if (known) return known;
    const { scopes, scopeOf, classes } = this.file;
    const costOfScope = this.scopeCosts(asked);
    const heirs = asked.length ? this.hierarchy.heirs(costOfScope) : [];
    const isOpen = scopes.map((_, scope) => costOfScope(scope) !== null);
    for (const { number } of heirs)
      for (const base of this.hierarchy.ancestors(number)) isOpen[classes[base][1]] = true;
    const names = run(0, this.names.length).filter((name) => {
      for (let entry = this.firsts[name]; entry < this.firsts[name + 1]; entry++)
        if (isOpen[scopeOf[entry]]) return true;
      return false;
    });
    if (this.views.size >= KEPT_VIEWS) this.views.clear();
    const exists = scopes.some((_, scope) => (costOfScope(scope) ?? SCOPE_COST.ending) <= SCOPE_COST.tail);
    const view = { costOfScope, heirs, names, exists };
    this.views.set(key, view);
    return view;
  }

  /**
   * The symbols of one name that are in the scope or inherited into it, the best first.
   * @param {number} name
   * @param {boolean[]} allowed by traits
   * @param {(scope: number) => number | null} costOfScope
   * @param {Heir[]} heirs
   */
  entriesOf(name, allowed, costOfScope, heirs) {
    const { scopeOf, traits, traitsOf } = this.file;
    const entries = run(this.firsts[name], this.firsts[name + 1]);
    /** @param {number} entry */
    const ownerOf = (entry) => {
      // A coverage report knows no bases, so it borrows those of the class that was asked for.
      const [, source, marks] = traits[traitsOf[entry]];
      return this.hierarchy.key(marks.includes("coverage") ? heirs[0].source : source, scopeOf[entry]);
    };
    const inheritors = heirs.length ? this.hierarchy.inheritors(heirs, new Set(entries.map(ownerOf))) : null;
    const found = [];
    for (const entry of entries) {
      if (!allowed[traitsOf[entry]]) continue;
      const own = costOfScope(scopeOf[entry]) ?? Number.POSITIVE_INFINITY;
      // Constructors, destructors and the sections of a class's page are not inherited.
      const isMember = !this.echoes[traitsOf[entry]] && traits[traitsOf[entry]][0] !== "section";
      const heir = isMember ? inheritors?.get(ownerOf(entry)) : undefined;
      const cost = Math.min(own, heir ? heir.cost + INHERITED_COST : own);
      const weight = this.weights[traitsOf[entry]] - cost;
      if (Number.isFinite(cost)) found.push({ entry, cost, weight, heir: cost < own ? heir : undefined });
    }
    return found.sort((a, b) => b.weight - a.weight);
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
      this.segments[scope] ??= segmentsOf(scopes[scope]).map((segment) => {
        const name = this.segmentNames.get(segment) ?? new Name(segment);
        this.segmentNames.set(segment, name);
        return name;
      });
      if (costs[scope] === undefined) costs[scope] = scopeCost(patterns, this.segments[scope]);
      return costs[scope];
    };
  }

  /** @param {number} entry */
  describe(entry) {
    const { names, scopes, scopeOf, traits, traitsOf } = this.file;
    const [kind, source, marks] = traits[traitsOf[entry]];
    const number = countBelow(this.firsts, entry + 1) - 1;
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
    if (this.hits.length > MOST_HITS) this.hits.pop();
    if (this.hits.length === MOST_HITS) this.floor = this.hits[MOST_HITS - 1].score;
  }
}
