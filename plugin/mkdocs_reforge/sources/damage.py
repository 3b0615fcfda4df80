"""Files that were meant to be read, and cannot be."""

import os
import posixpath
from collections.abc import Iterator

from mkdocs_reforge.model.problems import InputError, Problem
from mkdocs_reforge.sources.discovery import LOOSE_KINDS, TRACEFILE_NAME
from mkdocs_reforge.sources.files import InputFile
from mkdocs_reforge.sources.folders import DEAD_LINK, LINK_OUT, is_page_name
from mkdocs_reforge.sources.parts import Contents

_KINDS = {*LOOSE_KINDS, "tracefile"}
_GRAPH_KINDS = ("map", "svg", "dot")


def find_damage(contents: Contents) -> list[Problem]:
    return [*_skipped_inputs(contents), *_unreadable_inputs(contents), *_reports_without_index(contents)]


def _skipped_inputs(contents: Contents) -> Iterator[Problem]:
    tracefiles = {_type(name) for name, file in contents.files.items() if file.kind == "tracefile"}
    for name, (location, reason, is_damage) in contents.skipped.items():
        if is_damage:
            yield Problem(location, reason)
        elif reason in (LINK_OUT, DEAD_LINK):
            if TRACEFILE_NAME.search(name) or (_type(name)[1] and _type(name) in tracefiles):
                yield Problem(location, f"{reason}. To merge a tracefile from elsewhere, list it in `path`")
            elif is_page_name(name):
                yield Problem(location, reason, lost=reason == LINK_OUT)
            elif os.path.isdir(location) and any(_type(name)[0] == folder for folder, _ in tracefiles):  # noqa: PTH112
                yield Problem(location, f"{reason}, and may hold tracefiles", lost=False, missing=True)


def _unreadable_inputs(contents: Contents) -> Iterator[Problem]:
    """Those that the user named, a tree's root script, and those that are named like their readable kin."""
    files = contents.files.values()
    named = set(map(str, contents.source.paths)) if len(files) > 1 else ()
    kinds = {_type(file.name): file.kind for file in files if file.kind in _KINDS}
    in_tree = any(file.kind == "doxygen-page" for file in files)
    for file in (file for file in files if file.kind in ("other", "page")):
        kind = kinds.get(_type(file.name)) if _type(file.name)[1] else None
        if file.location in named or file.name.endswith("navtreedata.js"):
            if file.kind == "other" or not is_page_name(file.name):
                yield Problem(file.location, _flaw(file) or "holds nothing that can be read")
        elif TRACEFILE_NAME.search(file.name):
            if (flaw := _flaw(file)) or "tracefile" in kinds.values():
                yield Problem(file.location, flaw or "is not a tracefile: it has no SF record")
        elif kind and not is_page_name(file.name) and (flaw := _flaw(file)):
            # A tree has a graph in several forms, and Doxygen leaves empty files where Graphviz failed.
            yield Problem(file.location, flaw, lost=not (in_tree and kind in _GRAPH_KINDS))


def _reports_without_index(contents: Contents) -> Iterator[Problem]:
    """Only its index tells whether a report has all of its folders."""
    pages = [name for name, file in contents.files.items() if file.kind == "genhtml-page"]
    for name, file in contents.files.items():
        folder = name.removesuffix("gcov.css")
        inside = [page for page in pages if page.startswith(folder)] if folder != name else []
        if inside and not any(page.startswith(f"{folder}index") for page in inside):
            cause = "the report has no index page, so its totals cannot be checked"
            yield Problem(str(file.path.parent), cause, lost=False, missing=True)


def _type(name: str) -> tuple[str, str]:
    """Its folder and its suffix."""
    return posixpath.dirname(name), posixpath.splitext(name)[1]


def _flaw(file: InputFile) -> str | None:
    if file.kind == "page":
        return "is a web page, perhaps an error page that was saved in its place"
    try:
        text = file.text()
    except InputError as error:
        return str(error)
    return "is binary" if "\0" in text[:1000] else None if text.strip() else "is empty"
