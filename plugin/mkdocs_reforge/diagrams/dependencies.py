"""Answers from the include graph of a whole project. Guessed edges are not used."""

import posixpath
from collections import Counter, defaultdict
from collections.abc import Iterable
from typing import TYPE_CHECKING

from msgspec import Struct

from mkdocs_reforge.diagrams.hints import GraphHints
from mkdocs_reforge.model.graphs import FILE_GRAPHS, Edge, Graph, Node
from mkdocs_reforge.model.paths import folders_of

if TYPE_CHECKING:
    from networkx import DiGraph

MAX_DIRECTORIES = 40


class File(Struct, array_like=True):
    """It refers to other files by their indexes in `Dependencies.files`."""

    path: str
    url: str
    includes: list[int]
    #: How many files include it, and how many it includes, directly or through others.
    dependents: int = 0
    pulled_in: int = 0


class Cycle(Struct):
    """Files that all include each other, directly or not."""

    files: list[int]
    #: A shortest way round from the first of them.
    chain: list[int]


class Dependencies(Struct):
    files: list[File]
    cycles: list[Cycle]
    directories: Graph


def project_files(hints: GraphHints, graphs: Iterable[Graph]) -> list[File]:
    """The files that include, or are included by, another of the project's."""
    targets = defaultdict(set, {url: {link.url for link in links} for url, links in hints.includes.items()})
    for graph in (graph for graph in graphs if graph.kind in FILE_GRAPHS):
        urls = {node.id: hints.file(node.url) for node in graph.nodes}
        for edge in graph.edges:
            if edge.evidence != "guessed" and (source := urls[edge.source]):
                targets[source].add(urls[edge.target])
    known = hints.names.keys()
    pairs = [
        (url, other)
        for url in targets.keys() & known
        for other in targets[url] & known
        if other and other != url
    ]
    ordered = sorted({url for pair in pairs for url in pair}, key=lambda url: (hints.names[url], url))
    files = [File(hints.names[url], url, []) for url in ordered]
    places = {url: place for place, url in enumerate(ordered)}
    for includer, included in sorted((places[url], places[other]) for url, other in pairs):
        files[includer].includes.append(included)
    return files


def analyse(files: list[File], directory_urls: dict[str, str]) -> Dependencies:
    import networkx as nx

    graph: DiGraph[int] = nx.DiGraph({place: file.includes for place, file in enumerate(files)})
    groups = nx.condensation(graph)
    dependents, pulled_in = _reach(groups.reverse(copy=False)), _reach(groups)
    counted = [
        File(file.path, file.url, file.includes, dependents[place], pulled_in[place])
        for place, file in enumerate(files)
    ]
    cycles = []
    for members in sorted(
        sorted(found) for found in nx.strongly_connected_components(graph) if len(found) > 1
    ):
        paths = nx.single_source_shortest_path(graph.subgraph(members).copy(), members[0])
        back = [paths[last] for last in members if graph.has_edge(last, members[0])]
        cycles.append(Cycle(members, [*min(back, key=len), members[0]]))
    return Dependencies(counted, cycles, _directory_graph(files, directory_urls))


def _reach(groups: "DiGraph[int]") -> dict[int, int]:
    """How many other files each leads to. Sets are integers, since a walk from every file takes minutes."""
    import networkx as nx

    reached: dict[int, int] = {}
    counts = {}
    for group in reversed(list(nx.topological_sort(groups))):
        members = groups.nodes[group]["members"]
        reached[group] = sum(1 << member for member in members)
        for following in groups.successors(group):
            reached[group] |= reached[following]
        counts.update(dict.fromkeys(members, reached[group].bit_count() - 1))
    return counts


def _directory_graph(files: list[File], urls: dict[str, str]) -> Graph:
    """Where there are too many directories to read, the smallest fold into their parents."""
    folders = [posixpath.dirname(file.path) for file in files]
    sizes, parents = Counter(folders), {}
    while len(sizes) > MAX_DIRECTORIES:
        inner = {folder for name in sizes for folder in _above(name)}
        leaves = [folder for folder in sizes if folder not in inner and _above(folder)]
        if not leaves:
            break
        for folder in sorted(leaves, key=sizes.__getitem__)[: max(1, (len(sizes) - MAX_DIRECTORIES) // 4)]:
            parents[folder] = _above(folder)[-1]
            sizes[parents[folder]] += sizes.pop(folder)
    for place in range(len(folders)):
        while folders[place] not in sizes:
            folders[place] = parents[folders[place]]
    counts = Counter((folders[place], folders[t]) for place, file in enumerate(files) for t in file.includes)
    nodes = [
        Node(name or ".", name or ".", urls.get(name), note=f"{sizes[name]} files") for name in sorted(sizes)
    ]
    edges = [Edge(a or ".", b or ".", label=str(count)) for (a, b), count in sorted(counts.items()) if a != b]
    return Graph("directories", "directory", nodes, edges)


def _above(folder: str) -> list[str]:
    return list(filter(None, folders_of(folder)))
