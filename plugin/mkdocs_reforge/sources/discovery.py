"""Finds the trees, reports and loose files among a source's files, and gives each its mount."""

import posixpath
import re
from collections import defaultdict
from collections.abc import Iterator
from itertools import count

from mkdocs_reforge.model.problems import BuildError
from mkdocs_reforge.sources.files import InputFile
from mkdocs_reforge.sources.folders import is_page_name
from mkdocs_reforge.sources.parts import Contents, Part, PartKind

LOOSE_KINDS = ("navtree", "map", "svg", "dot", "diff", "function-table")
TRACEFILE_NAME = re.compile(r"\.(?:info|lcov)(?:\.(?:gz|xz|bz2|zst|zip))?$", re.IGNORECASE)
DEFAULT_TITLES = {"api": "API reference", "coverage": "Coverage"}
_SUBDIRECTORIES = re.compile(r"(^|/)d[0-9a-f]/d[0-9a-f]{2}$")
_COVERAGE_NAME = re.compile(r"cov(?!er(?!age))|\.info|cobertura", re.IGNORECASE)
#: In genhtml's header, this is a link on every page but a report's own index.
_TOP_LEVEL = re.compile(r">\s*top level\s*</td", re.IGNORECASE)

#: A part's folder from its source's mount, and its kind.
Place = tuple[str, PartKind]
Places = dict[Place, dict[str, InputFile]]


def find_parts(sources: list[Contents]) -> None:
    """Sets each source's mount and parts."""
    taken: set[str] = set()
    for contents in sources:
        source, path = contents.source, contents.source.paths[0]
        places = _places(contents)
        if places:
            is_coverage = all(_is_coverage(kind, files) for (_, kind), files in places.items())
        elif source.optional and not contents.files:
            is_coverage = looks_like_coverage(contents)
        else:
            raise BuildError(_nothing_found(contents))
        default = "coverage" if is_coverage else "api"
        is_file = path.is_file() or (not path.exists() and is_coverage)
        name = path.name.partition(".")[0] if is_file else path.name
        first = default not in taken
        taken.add(default)
        contents.mount = source.mount if source.mount is not None else default if first else name
        title = source.title or (DEFAULT_TITLES[default] if first else name)
        if places and not any(folder == "" for folder, _ in places):
            places["", "loose"] = {}
        for (folder, kind), files in sorted(places.items()):
            label = title if not folder else "Coverage" if folder == "coverage" else folder
            mount = posixpath.join(contents.mount, folder).rstrip("/")
            # Tracefiles keep their names from the source's root.
            inside = "" if kind == "tracefiles" else posixpath.join(contents.top, folder).rstrip("/")
            contents.parts.append(Part(kind, source, mount, label, files, contents.filter, inside))


def looks_like_coverage(contents: Contents) -> bool:
    """For a source that is absent, so that only its options can tell."""
    source = contents.source
    has_coverage_option = source.fail_under is not None or source.source_root is not None
    return has_coverage_option or bool(_COVERAGE_NAME.search("/".join(source.paths[0].parts[-2:])))


def _is_coverage(kind: PartKind, files: dict[str, InputFile]) -> bool:
    tables = kind == "loose" and all(file.kind == "function-table" for file in files.values())
    return tables or kind in ("genhtml", "tracefiles")


def _places(contents: Contents) -> Places:
    """The files of each part. Sets the source's `top`."""
    files = [file for file in contents.files.values() if file.kind != "template"]
    roots = _roots(files)
    places: Places = defaultdict(dict)
    rest = []
    # By the tree or report that they lie in, and then by location, since a link is no second run.
    traces: dict[str | None, dict[str, InputFile]] = defaultdict(dict)
    for file in files:
        root = next((folder for folder in _folders(file.name) if folder in roots), None)
        if file.kind == "tracefile" and (not roots or _is_surely_tracefile(file)):
            traces[root].setdefault(file.location, file)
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
    # A tracefile beside a report is often the one that it was made from, and must not move the report.
    if None not in traces or "genhtml" in roots.values():
        contents.top = _common_folder([folder for folder, _ in places])
    places = {(_below(contents.top, folder), kind): found for (folder, kind), found in places.items()}
    for root, found in traces.items():
        folder = _free_folder(_below(contents.top, root or contents.top), places) if places else ""
        places[folder, "tracefiles"] = {file.name: file for file in found.values()}
    return places


def _is_surely_tracefile(file: InputFile) -> bool:
    """A download among a tree's pages may have a line that starts like a tracefile's."""
    return bool(TRACEFILE_NAME.search(file.name)) or "end_of_record" in file.text()


def _common_folder(folders: list[str]) -> str:
    """A path that is too high for its one tree, with any trees inside that, is taken to mean the tree."""
    top = min(folders, key=len, default="")
    return top if all(f"{folder}/".startswith(f"{top}/") for folder in folders) else ""


def _below(top: str, folder: str) -> str:
    return folder[len(top) :].lstrip("/")


def _free_folder(parent: str, places: Places) -> str:
    taken = {above for folder, _ in places for above in _folders(f"{folder}/")}
    folders = (posixpath.join(parent, f"coverage-{n}".removesuffix("-1")) for n in count(1))
    return next(folder for folder in folders if folder not in taken)


def _roots(files: list[InputFile]) -> dict[str, PartKind]:
    """The folder of each tree and report. One inside another is a root if it has a first page of its own."""
    roots: dict[str, PartKind] = {}
    kinds: tuple[PartKind, ...] = ("genhtml", "doxygen")
    for kind in kinds:
        pages = [file for file in files if file.kind == f"{kind}-page"]
        folders = {posixpath.dirname(file.name) for file in pages}
        firsts = (file for file in pages if posixpath.basename(file.name).startswith("index."))
        if kind == "doxygen":
            folders = {_SUBDIRECTORIES.sub("", folder) for folder in folders}
        else:
            firsts = (file for file in firsts if _TOP_LEVEL.search(file.text()))
        own = {posixpath.dirname(file.name) for file in firsts}
        roots |= dict.fromkeys((f for f in folders if f in own or folders.isdisjoint(_folders(f))), kind)
    return roots


def _folders(name: str) -> Iterator[str]:
    """The folders above a name, nearest first."""
    while name:
        name = name.rpartition("/")[0]
        yield name


def _nothing_found(contents: Contents) -> str:
    path = contents.source.paths[0]
    if damage := next((problem for problem in contents.problems if problem.lost), None):
        return str(damage)
    empty = not contents.files or (path.is_file() and not path.stat().st_size)
    return (
        f"{path}: {'is empty' if empty else 'holds nothing that can be read'}. Looked for Doxygen pages,"
        " a genhtml report, a tracefile, a navtree array, a graph or its map, a diff of those, and a function"
        " table. Give the folder that holds the report's or the tree's index.html, or one such file."
    )
