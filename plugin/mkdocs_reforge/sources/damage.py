"""Files that were meant to be read, but whose content does not tell their kind."""

from collections.abc import Iterator

from mkdocs_reforge.model.problems import InputError, Problem
from mkdocs_reforge.model.settings import Source
from mkdocs_reforge.sources.discovery import LOOSE_KINDS
from mkdocs_reforge.sources.files import InputFile

_KINDS = {*LOOSE_KINDS, "tracefile"}
_GRAPH_KINDS = ("map", "svg", "dot")


def unread_files(source: Source, files: list[InputFile]) -> Iterator[Problem]:
    """Those that the user named, a tree's root script, and empty or binary ones among their own type."""
    named = set(map(str, source.paths)) if len(files) > 1 else ()
    kinds = {_type(file): file.kind for file in files if file.kind in _KINDS}
    in_tree = any(file.kind == "doxygen-page" for file in files)
    for file in (file for file in files if file.kind == "other"):
        if file.location in named or file.name.endswith("navtreedata.js"):
            yield Problem(file.location, _flaw(file) or "holds nothing that can be read")
        elif (kind := kinds.get(_type(file))) and _type(file)[1] and (flaw := _flaw(file)):
            # A tree has a graph in several forms, and Doxygen leaves empty files where Graphviz failed.
            yield Problem(file.location, flaw, lost=not (in_tree and kind in _GRAPH_KINDS))


def _type(file: InputFile) -> tuple[str, str]:
    """Its folder and its suffix."""
    folder, _, name = file.name.rpartition("/")
    return folder, name.rpartition(".")[2] if "." in name else ""


def _flaw(file: InputFile) -> str | None:
    try:
        text = file.text()
    except InputError as error:
        return str(error)
    return "is binary" if "\0" in text[:1000] else None if text.strip() else "is empty"
