"""Answers from the include graph of a whole project. Guessed edges are not used."""

import posixpath
from collections import Counter, defaultdict
from collections.abc import Iterable
from typing import TYPE_CHECKING

from msgspec import Struct
from msgspec.structs import replace

from mkdocs_reforge.diagrams.includes import Includes
from mkdocs_reforge.model.graphs import Edge, Graph, Node
from mkdocs_reforge.model.paths import folders_of
from mkdocs_reforge.model.problems import counted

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
    #: Those of its includes that are under an `#if`, and how many of its dependents need such an include.
    conditional: list[int] = []
    conditional_dependents: int = 0
    #: The files that its ambiguous includes could name, and how many more files depend on it if those count.
    possible: list[int] = []
    possible_dependents: int = 0


class Cycle(Struct):
    """Files that all include each other, directly or not."""

    files: list[int]
    #: A shortest way round from the first of them.
    chain: list[int]


class Dependencies(Struct):
    files: list[File]
    cycles: list[Cycle]
    directories: Graph
    #: How many of the project's files have no listing, and so may have includes that are not known.
    unlisted: int = 0
    #: How many includes are left out because several files have the name.
    ambiguous: int = 0


def project_files(
    paths: dict[str, str], includes: Includes, ambiguous: Iterable[tuple[str, set[str]]] = ()
) -> list[File]:
    """The files that include, or are included by, another of the project's, or that may be."""
    possible: dict[str, set[str]] = defaultdict(set)
    for url, candidates in ambiguous:
        possible[url] |= candidates
    pairs = (
        (source, target) for source, targets in (*includes.items(), *possible.items()) for target in targets
    )
    joined = {url for pair in pairs for url in pair}
    ordered = sorted(joined, key=lambda url: (paths[url], url))
    places = {url: place for place, url in enumerate(ordered)}
    files = []
    for url in ordered:
        targets = includes.get(url, {})
        conditional = sorted(places[target] for target, is_conditional in targets.items() if is_conditional)
        files.append(File(paths[url], url, sorted(map(places.__getitem__, targets)), conditional=conditional))
        files[-1].possible = sorted(places[target] for target in possible.get(url, ()))
    return files


def analyse(
    files: list[File], directory_urls: dict[str, str], unlisted: int = 0, ambiguous: int = 0
) -> Dependencies:
    import networkx as nx

    graph: DiGraph[int] = nx.DiGraph({place: file.includes for place, file in enumerate(files)})
    groups = nx.condensation(graph)
    dependents, pulled_in = _reach(groups.reverse(copy=False)), _reach(groups)
    always = graph.reverse()
    always.remove_edges_from((target, n) for n, file in enumerate(files) for target in file.conditional)
    certain = _reach(nx.condensation(always))
    at_most = dependents
    if any(file.possible for file in files):
        possibly = graph.reverse()
        possibly.add_edges_from((target, n) for n, file in enumerate(files) for target in file.possible)
        at_most = _reach(nx.condensation(possibly))
    measured = [
        replace(
            file,
            dependents=dependents[place],
            pulled_in=pulled_in[place],
            conditional_dependents=dependents[place] - certain[place],
            possible_dependents=at_most[place] - dependents[place],
        )
        for place, file in enumerate(files)
    ]
    cycles = []
    for members in sorted(
        sorted(found) for found in nx.strongly_connected_components(graph) if len(found) > 1
    ):
        paths = nx.single_source_shortest_path(graph.subgraph(members).copy(), members[0])
        back = [paths[last] for last in members if graph.has_edge(last, members[0])]
        cycles.append(Cycle(members, [*min(back, key=len), members[0]]))
    return Dependencies(measured, cycles, _directory_graph(files, directory_urls), unlisted, ambiguous)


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
        Node(name or ".", name or ".", urls.get(name), note=counted(sizes[name], "file"))
        for name in sorted(sizes)
    ]
    edges = [Edge(a or ".", b or ".", label=str(count)) for (a, b), count in sorted(counts.items()) if a != b]
    return Graph("directories", "directory", nodes, edges)


def _above(folder: str) -> list[str]:
    return list(filter(None, folders_of(folder)))
