// A reader's changes to a graph: the neighbours that were added, and the directories that are folded.

/**
 * @typedef {[label: string, href: string | null, targets: number[], conditional?: number[], possible?: number[]]} Related
 * @typedef {{expanded: number[], folded: number[]}} Changes the indexes of nodes, in order, and of groups
 */

/** A header may have thousands of includers. Expanding it again adds the next ones. */
const NEIGHBOURS_AT_ONCE = 30;

/**
 * All that a project knows about the nodes of a graph.
 * @param {GraphData} graph
 * @param {string} source the graph's URL
 * @param {Related[]} related
 * @param {string} relatedSource
 */
function neighbourIndex(graph, source, related, relatedSource) {
  const isClasses = CLASS_GRAPHS.includes(graph.kind);
  /**
   * The instances of a template share a page, and a file has a page and a listing.
   * @type {(node: GraphNode | Related, base: string) => string | null}
   */
  const keyOf = ([label, href], base) =>
    isClasses || !href ? label : new URL(href, base).href.replace(/[_-]source(?=\.\w+$)/, "");
  const places = new Map(related.map((item, index) => [keyOf(item, relatedSource), index]));
  const neighbours = related.map((item) => [...item[2]]);
  for (const [index, item] of related.entries()) for (const target of item[2]) neighbours[target].push(index);
  /** @param {GraphNode[]} nodes */
  const indexesOf = (nodes) => nodes.map((node) => places.get(keyOf(node, source)) ?? -1);

  /**
   * For each node, its neighbours that are not among the nodes.
   * @param {GraphNode[]} nodes
   */
  function missing(nodes) {
    const indexes = indexesOf(nodes);
    const shown = new Set(indexes);
    return indexes.map((index) => [...new Set(neighbours[index])].filter((other) => !shown.has(other)));
  }

  /**
   * @param {number[]} expanded
   * @returns {GraphData}
   */
  function expand(expanded) {
    const nodes = [...graph.nodes];
    for (const place of expanded) {
      for (const index of (missing(nodes)[place] ?? []).slice(0, NEIGHBOURS_AT_ONCE)) {
        const [label, href] = related[index];
        nodes.push([label, href && new URL(href, relatedSource).href]);
      }
    }
    const left = missing(nodes);
    for (const place of expanded.filter((place) => left[place]?.length === 0)) {
      const [label, href, , note] = nodes[place];
      nodes[place] = [label, href, false, note];
    }
    const indexes = indexesOf(nodes);
    /** @type {GraphEdge[]} */
    const added = [];
    for (const [from, index] of indexes.entries()) {
      for (const target of related[index]?.[2] ?? []) {
        const to = indexes.indexOf(target);
        const remark = related[index][3]?.includes(target) ? "#if" : "";
        if (to >= 0 && Math.max(from, to) >= graph.nodes.length)
          added.push([from, to, isClasses && "inherits", false, remark]);
      }
    }
    // The other edges of an added node would bury these, so they show only while it is pointed at.
    const drawn = added.filter(([from, to]) => expanded.includes(from) || expanded.includes(to));
    const edges = [...drawn, ...graph.edges, ...added.filter((edge) => !drawn.includes(edge))];
    return { ...graph, nodes, edges, drawn: drawn.length + graph.drawn };
  }
  return { missing, expand };
}

/**
 * Replaces the files of each folded group with one node, which comes after all the others.
 * @param {GraphData} graph
 * @param {number[]} folded
 * @returns {{graph: GraphData, origins: number[]}} `origins` has the former index of each node that stays
 */
function foldGroups(graph, folded) {
  const hidden = new Set(folded.flatMap((group) => graph.groups[group][1]));
  const origins = [...graph.nodes.keys()].filter((place) => !hidden.has(place));
  const places = new Map(origins.map((origin, place) => [origin, place]));
  const nodes = origins.map((origin) => graph.nodes[origin]);
  for (const [label, members] of folded.map((group) => graph.groups[group])) {
    for (const member of members) places.set(member, nodes.length);
    const names = members.map((member) => graph.nodes[member][0]).join("\n");
    nodes.push([`${label} (${counted(members.length, "file")})`, null, false, names]);
  }
  /** @type {Map<string, GraphEdge>} */
  const edges = new Map();
  let drawn = 0;
  for (const [number, [source, target, ...rest]] of graph.edges.entries()) {
    const [from, to] = [places.get(source) ?? 0, places.get(target) ?? 0];
    const key = `${from} ${to} ${rest[0]}`;
    if ((from !== to || !hidden.has(source)) && !edges.has(key)) edges.set(key, [from, to, ...rest]);
    if (number < graph.drawn) drawn = edges.size;
  }
  /** @type {GraphData["groups"]} */
  const groups = graph.groups.map(([label, members]) => [
    label,
    members.filter((member) => !hidden.has(member)).map((member) => places.get(member) ?? 0),
  ]);
  const root = places.get(graph.root ?? -1) ?? null;
  return { graph: { ...graph, nodes, edges: [...edges.values()], drawn, groups, root }, origins };
}

/** @type {(count: number, noun: string) => string} */
function counted(count, noun) {
  return `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;
}
