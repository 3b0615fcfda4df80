"""Finds the trees, reports and loose files among a source's files, and gives each its mount."""

import posixpath
import re
from collections import defaultdict
from collections.abc import Iterator

from mkdocs_reforge.model.problems import BuildError
from mkdocs_reforge.model.settings import Source
from mkdocs_reforge.sources.files import InputFile
from mkdocs_reforge.sources.filters import Filter
from mkdocs_reforge.sources.folders import is_page_name
from mkdocs_reforge.sources.parts import Part, PartKind

LOOSE_KINDS = ("navtree", "map", "svg", "dot", "diff", "function-table")
_SUBDIRECTORIES = re.compile(r"(^|/)d[0-9a-f]/d[0-9a-f]{2}$")
_DEFAULT_TITLES = {"api": "API reference", "coverage": "Coverage"}

Place = tuple[str, PartKind]


def find_parts(sources: list[tuple[Source, list[InputFile]]]) -> list[Part]:
    """Each source's first part is the one at its mount."""
    parts: list[Part] = []
    taken: set[str] = set()
    for source, files in sources:
        places = _places(files)
        if not places:
            raise BuildError(_nothing_found(source, files))
        default = (
            "coverage" if all(_is_coverage(kind, found) for (_, kind), found in places.items()) else "api"
        )
        name = source.paths[0].name.partition(".")[0] if source.paths[0].is_file() else source.paths[0].name
        first = default not in taken
        taken.add(default)
        mount = source.mount if source.mount is not None else default if first else name
        title = source.title or (_DEFAULT_TITLES[default] if first else name)
        shared = Filter(source.include, source.exclude)
        if not any(folder == "" for folder, _ in places):
            parts.append(Part("loose", source, mount, title, {}, shared))
        for (folder, kind), found in sorted(places.items()):
            label = title if not folder else "Coverage" if folder == "coverage" else folder
            parts.append(Part(kind, source, posixpath.join(mount, folder).rstrip("/"), label, found, shared))
    return parts


def _is_coverage(kind: PartKind, files: dict[str, InputFile]) -> bool:
    tables = kind == "loose" and all(file.kind == "function-table" for file in files.values())
    return tables or kind in ("genhtml", "tracefiles")


def _places(files: list[InputFile]) -> dict[Place, dict[str, InputFile]]:
    """The files of each part, by the folder that it is mounted at."""
    roots = _roots(files)
    places: dict[Place, dict[str, InputFile]] = defaultdict(dict)
    rest = []
    for file in files:
        root = next((folder for folder in _folders(file.name) if folder in roots), None)
        if root is None:
            rest.append(file)
        else:
            name = file.name[len(root) :].lstrip("/")
            places[root, roots[root]][name] = file.renamed(name)

    loose = {file.name: file for file in rest if file.kind in LOOSE_KINDS}
    if roots and any(file.kind == "page" and is_page_name(file.name) for file in rest):
        places["", "doxygen"] = {file.name: file for file in rest}
    elif loose:
        places["", "loose"] = loose
    # Beside a report, a tracefile is the one that it was made from.
    if "genhtml" not in roots.values() and (traces := {f.name: f for f in rest if f.kind == "tracefile"}):
        places["coverage" if places else "", "tracefiles"] = traces
    return _without_common_folder(places)


def _without_common_folder(places: dict[Place, dict[str, InputFile]]) -> dict[Place, dict[str, InputFile]]:
    """A path that is too high for its one tree, with any trees inside that, is taken to mean the tree."""
    top = min((folder for folder, _ in places), key=len, default="")
    if top and all(f"{folder}/".startswith(f"{top}/") for folder, _ in places):
        return {(folder[len(top) + 1 :], kind): files for (folder, kind), files in places.items()}
    return places


def _roots(files: list[InputFile]) -> dict[str, PartKind]:
    reports = {posixpath.dirname(file.name) for file in files if file.kind == "genhtml-page"}
    pages = [file.name for file in files if file.kind == "doxygen-page"]
    trees = {_SUBDIRECTORIES.sub("", folder) for folder in set(map(posixpath.dirname, pages))}
    indexed = {posixpath.dirname(name) for name in pages if posixpath.basename(name).startswith("index.")}
    roots: dict[str, PartKind] = {}
    for kind, folders, own in (("genhtml", reports, set[str]()), ("doxygen", trees, indexed)):
        outermost = (f for f in folders if f in own or not f or folders.isdisjoint(_folders(f)))
        roots |= dict.fromkeys(outermost, kind)  # type: ignore[arg-type]
    return roots


def _folders(name: str) -> Iterator[str]:
    """The folders above a name, nearest first."""
    while name:
        name = name.rpartition("/")[0]
        yield name


def _nothing_found(source: Source, files: list[InputFile]) -> str:
    path = source.paths[0]
    empty = not files or (path.is_file() and not path.stat().st_size)
    return (
        f"{path}: {'is empty' if empty else 'holds nothing that can be read'}. Looked for Doxygen pages,"
        " a genhtml report, a tracefile, a navtree array, a graph or its map, a diff of those, and a function"
        " table. Give the folder that holds the report's or the tree's index.html, or one such file."
    )
