// The two kinds of text that prose search reads: the generated pages' index, and the site's own pages.

/** @implements {Texts} */
class IndexedTexts {
  /**
   * @param {ProseFile} file
   * @param {Load} load
   */
  constructor(file, load) {
    this.file = file;
    this.load = load;
    this.starts = startsOf(file.lengths);
    this.headingLengths = file.headingLengths;
    this.chunkStarts = startsOf(file.chunkLengths);
  }

  /** @param {string} start @param {boolean} whole */
  async wordsFrom(start, whole) {
    const { firstWords, version } = this.file;
    const first = Math.max(0, countBelow(firstWords, `${start}\0`) - 1);
    const end = countBelow(firstWords, start + (whole ? "\0" : "\uffff"));
    /** @type {WordRow[][]} */
    const shards = await Promise.all(run(first, end).map((n) => this.load(`prose/words/${n}.js?${version}`)));
    return shards.flat().filter(([word]) => word.startsWith(start));
  }

  /** @param {number} number */
  async passage(number) {
    const chunk = countBelow(this.chunkStarts, number + 1) - 1;
    /** @type {PassageRow[]} */
    const rows = await this.load(`prose/passages/${chunk}.js?${this.file.version}`);
    return rows[number - this.chunkStarts[chunk]];
  }

  /** @param {number} number */
  partOf(number) {
    return this.file.parts.find(({ end }) => number < end);
  }
}

/** @implements {Texts} */
class OwnTexts {
  /** @param {PassageRow[]} passages */
  constructor(passages) {
    this.passages = passages;
    /** @type {Map<string, {gaps: number[], last: number}>} */
    const positions = new Map();
    let position = 0;
    this.starts = [0];
    this.headings = passages.map(([, , heading]) => wordsOf(heading));
    this.headingLengths = this.headings.map((words) => words.length);
    for (const [, , heading, text] of passages) {
      for (const word of wordsOf(`${heading} ${text}`)) {
        const known = positions.get(word) ?? { gaps: [], last: 0 };
        known.gaps.push(position - known.last);
        known.last = position++;
        positions.set(word, known);
      }
      this.starts.push(position);
    }
    /** @type {WordRow[]} */
    this.words = Array.from(positions, ([word, { gaps }]) => [word, gaps]);
  }

  /**
   * The passages whose heading is a text, apart from case and punctuation. Whole pages come first.
   * @param {string} text
   */
  titled(text) {
    const words = wordsOf(text);
    const isSection = (/** @type {number} */ number) => Number(this.passages[number][0].includes("#"));
    const numbers = [...this.headings.keys()]
      .filter(
        (n) => this.headingLengths[n] === words.length && words.every((w, at) => this.headings[n][at] === w),
      )
      .sort((a, b) => isSection(a) - isSection(b))
      .slice(0, MOST_PASSAGES);
    const at = [...words.keys()];
    return Promise.all(numbers.map((number) => excerpted(this, { number, fit: FIT.verbatim, score: 0, at })));
  }

  /** @param {string} start */
  async wordsFrom(start) {
    return this.words.filter(([word]) => word.startsWith(start));
  }

  /** @param {number} number */
  async passage(number) {
    return this.passages[number];
  }

  partOf() {
    return undefined;
  }
}
