"""Which of a project's files include which, from their listings, include lists and graphs."""

import posixpath
from collections import defaultdict
from collections.abc import Iterable

from mkdocs_reforge.diagrams.hints import GraphHints
from mkdocs_reforge.model.graphs import FILE_GRAPHS, Graph, IncludeLine

#: For each file's URL, the files that it includes, and whether only under `#if`. None if that is not known.
Includes = dict[str, dict[str, bool | None]]

_SYSTEM_HEADER_NAMES = """assert complex ctype endian errno fcntl features fenv float inttypes limits locale
malloc math memory poll pthread sched semaphore setjmp signal stdarg stdbool stddef stdint stdio stdlib
string strings syslog threads time unistd wchar windows"""
_SYSTEM_HEADERS = {f"{name}.h" for name in _SYSTEM_HEADER_NAMES.split()}


def project_includes(
    hints: GraphHints, paths: dict[str, str], lines: dict[str, list[IncludeLine]], graphs: Iterable[Graph]
) -> Includes:
    """`paths` has every file by its URL, and `lines` those that have a listing. Guesses do not count."""
    finder = _HeaderFinder(paths)
    found: Includes = defaultdict(dict)
    for graph in (graph for graph in graphs if graph.kind in FILE_GRAPHS):
        urls = {node.id: hints.file(node.url) for node in graph.nodes}
        for edge in graph.edges:
            source, target = urls[edge.source], urls[edge.target]
            if source and target and edge.evidence != "guessed" and source not in lines:
                found[source][target] = None
    for url, own in lines.items():
        listed = {link.label: link.url for link in hints.includes.get(url, ())}
        for line in own:
            if target := finder.find(line, paths[url], listed.get(line.name) or hints.file(line.url)):
                found[url][target] = line.is_conditional and found[url].get(target, True)
    # Only Doxygen's list has what a macro names, or what a file with no listing includes.
    for url, links in hints.includes.items():
        written = {line.name for line in lines.get(url, ())}
        for link in links:
            line = IncludeLine(link.label, link.url, link.label not in _SYSTEM_HEADERS)
            if link.label not in written and (target := link.url or finder.find(line, paths.get(url, ""))):
                found[url].setdefault(target, None)
    return {
        url: {target: state for target, state in targets.items() if target in paths and target != url}
        for url, targets in found.items()
        if url in paths
    }


def ambiguous_includes(
    paths: dict[str, str], lines: dict[str, list[IncludeLine]], includes: Includes
) -> list[tuple[str, set[str]]]:
    """For each `#include` that could name any of several files, the file that has it and those files."""
    finder = _HeaderFinder(paths)
    return [
        (url, candidates)
        for url, own in lines.items()
        for candidates in map(finder.candidates, own)
        if len(candidates) > 1 and candidates.isdisjoint({url, *includes.get(url, ())})
    ]


class _HeaderFinder:
    """Doxygen links no header whose name several files have, and links a system header to its namesake."""

    def __init__(self, paths: dict[str, str]) -> None:
        self.namesakes: dict[str, dict[str, str]] = defaultdict(dict)
        for url, path in paths.items():
            self.namesakes[posixpath.basename(path)][url] = path

    def candidates(self, line: IncludeLine) -> set[str]:
        name = _path_in(line).rpartition("../")[2]
        if not line.is_quoted and name in _SYSTEM_HEADERS:
            return set()
        return set(_matching(self.namesakes.get(posixpath.basename(name), {}), name))

    def find(self, line: IncludeLine, includer: str, linked: str | None = None) -> str | None:
        name = _path_in(line)
        files = self.namesakes.get(posixpath.basename(name), {})
        if line.is_quoted:
            beside = posixpath.normpath(posixpath.join(posixpath.dirname(includer), name))
            if len(found := [url for url, path in files.items() if path == beside]) == 1:
                return found[0]
        elif name in _SYSTEM_HEADERS:
            return next((url for url, path in files.items() if f"/{path}".endswith(f"/include/{name}")), None)
        return linked or _nearest(files, name.rpartition("../")[2], includer)


def _path_in(line: IncludeLine) -> str:
    return posixpath.normpath(line.name.replace("\\", "/"))


def _matching(files: dict[str, str], name: str) -> list[str]:
    """The files whose paths end as the name does."""
    found = [url for url, path in files.items() if f"/{path}".endswith(f"/{name}")]
    # The tree may have stripped folders that the name has.
    return found or [url for url, path in files.items() if name.endswith(f"/{path}")]


def _nearest(files: dict[str, str], name: str, includer: str) -> str | None:
    """The matching file that is closest to the includer. A tie gives none."""
    found = _matching(files, name)
    shared = {url: len(posixpath.commonprefix([files[url].split("/"), includer.split("/")])) for url in found}
    best = [url for url in found if shared[url] == max(shared.values())]
    return best[0] if len(best) == 1 else None
