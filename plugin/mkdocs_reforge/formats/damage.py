"""Files that were meant to be read, and cannot be."""

import os
import posixpath
from collections.abc import Iterator

from mkdocs_reforge.formats.format import FileFormat
from mkdocs_reforge.formats.registry import FILE_FORMATS, FORMATS, LOOSE_KINDS
from mkdocs_reforge.model.problems import UNREADABLE, Problem
from mkdocs_reforge.sources.folders import DEAD_LINK, LINK_OUT, is_page_name
from mkdocs_reforge.sources.inputs import Contents

_FILE_KINDS = {each.file_kind for each in FILE_FORMATS}


def find_damage(contents: Contents) -> list[Problem]:
    """What a format says about one of its own files comes before the general rules."""
    problems = {problem.file: problem for each in FORMATS.values() for problem in each.find_damage(contents)}
    general = (*_skipped_inputs(contents), *_unreadable_inputs(contents))
    return [*problems.values(), *(problem for problem in general if problem.file not in problems)]


def _skipped_inputs(contents: Contents) -> Iterator[Problem]:
    merged = {_type(name) for name, file in contents.files.items() if file.kind in _FILE_KINDS}
    for name, (location, reason, is_damage) in contents.skipped.items():
        if is_damage:
            yield Problem(location, reason)
        elif reason in (LINK_OUT, DEAD_LINK):
            if _format_by_name(name) or (_type(name)[1] and _type(name) in merged):
                yield Problem(location, f"{reason}. To merge a file from elsewhere, list it in `path`")
            elif is_page_name(name):
                yield Problem(location, reason, lost=reason == LINK_OUT)
            elif os.path.isdir(location) and any(_type(name)[0] == folder for folder, _ in merged):  # noqa: PTH112
                yield Problem(location, f"{reason}, and may contain coverage data", lost=False, missing=True)


def _unreadable_inputs(contents: Contents) -> Iterator[Problem]:
    """The files that the user named, and those whose names say that they are inputs."""
    files = contents.files.values()
    named = set(map(str, contents.source.paths)) if len(files) > 1 else ()
    kinds = {
        _type(file.name): file.kind for file in files if file.kind in LOOSE_KINDS or file.kind in _FILE_KINDS
    }
    for file in files:
        if file.kind != "other" and (file.kind != "page" or is_page_name(file.name)):
            continue
        if file.location in named:
            yield Problem(file.location, file.flaw() or UNREADABLE)
        elif meant := _format_by_name(file.name):
            if (flaw := file.flaw()) or meant.file_kind in kinds.values():
                yield Problem(file.location, flaw or f"is not {meant.description}")
        elif _type(file.name)[1] and _type(file.name) in kinds and (flaw := file.flaw()):
            yield Problem(file.location, flaw)


def _format_by_name(name: str) -> FileFormat | None:
    return next((each for each in FILE_FORMATS if each.file_name.search(name)), None)


def _type(name: str) -> tuple[str, str]:
    """Its folder and its suffix."""
    return posixpath.dirname(name), posixpath.splitext(name)[1]
