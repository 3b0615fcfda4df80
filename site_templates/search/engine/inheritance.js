// Finds members through the classes that inherit them.

/** A class's own member comes before one that a namesake of the class inherits. */
const INHERITED_COST = 60;
const MOST_HEIRS = 40;

class Hierarchy {
  /** @param {IndexFile} file */
  constructor(file) {
    this.classes = file.classes;
    this.sourceCount = file.sources.length;
    /** @type {number[][]} */
    this.knownAncestors = [];
  }

  /**
   * One number for a scope of a source.
   * @param {number} source
   * @param {number} scope
   */
  key(source, scope) {
    return scope * this.sourceCount + source;
  }

  /** @param {number} number */
  keyOfClass(number) {
    return this.key(this.classes[number][0], this.classes[number][1]);
  }

  /** @param {number} derived */
  ancestors(derived) {
    if (!this.knownAncestors[derived]) {
      const found = new Set([derived]);
      for (const number of found) for (const base of this.classes[number][2]) found.add(base);
      this.knownAncestors[derived] = [...found].slice(1);
    }
    return this.knownAncestors[derived];
  }

  /**
   * The classes with bases that best fit the scope that was asked for.
   * @param {(scope: number) => number | null} costOfScope
   * @returns {Heir[]}
   */
  heirs(costOfScope) {
    const fitting = this.classes.flatMap(([source, scope, bases], number) => {
      const cost = bases.length ? costOfScope(scope) : null;
      return cost === null ? [] : [{ number, source, scope, cost }];
    });
    fitting.sort((a, b) => a.cost - b.cost);
    return fitting.filter(({ cost }) => cost <= fitting[0].cost + SCOPE_COST.tail).slice(0, MOST_HEIRS);
  }

  /**
   * Which of the heirs inherits a name from each class. A class hides the name in its own bases.
   * @param {Heir[]} heirs
   * @param {Set<number>} owners the keys of the scopes that have the name
   */
  inheritors(heirs, owners) {
    /** @type {Map<number, Heir>} */
    const byOwner = new Map();
    for (const heir of heirs.toReversed()) {
      if (owners.has(this.keyOfClass(heir.number))) continue;
      const having = this.ancestors(heir.number).filter((base) => owners.has(this.keyOfClass(base)));
      for (const base of having) {
        const isHidden = having.some((other) => this.ancestors(other).includes(base));
        if (!isHidden) byOwner.set(this.keyOfClass(base), heir);
      }
    }
    return byOwner;
  }
}
