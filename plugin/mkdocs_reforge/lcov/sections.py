"""Cuts a tracefile into its source files' sections, so that each is read and cached alone."""

import posixpath
import re

from msgspec import Struct

from mkdocs_reforge.model.problems import InputError, Problem

MAX_PATH_DEPTH = 100
MAX_NAME_BYTES = 240

#: What a web viewer or a careless paste leaves before a record.
MARGIN = r"[ \t\ufeff\xa0]*(?:\d+[ \t\xa0:|.]+)?"
_START = re.compile(rf"\n{MARGIN}[SK]F:([^\n]*)")
_COUNTS = re.compile(rf"^{MARGIN}(DA|FN|FNDA|FNL|FNA|BRDA|BA|MCDC):", re.MULTILINE)
_SUMMARY = re.compile(r"\b(?:L|FN|BR)F:0*[1-9]")
_CUT_BETWEEN_SECTIONS = re.compile(r"end_of_record\s+TN:?.*\s*\Z")
_ROOT = re.compile(r"^(?:file:/*(?=/))?(?:/*\?)?/?([A-Za-z]):(?=/)|^file:/*(?=/)")


class Section(Struct, array_like=True, gc=False):
    tracefile: str
    #: The line of its `SF` record.
    line: int
    #: All that follows, up to the next one.
    text: str


class Sections(Struct):
    by_path: dict[str, list[Section]]
    problems: list[Problem]


def split_tracefile(name: str, text: str) -> Sections:
    text = text.replace("\r\n", "\n").replace("\r", "\n")
    preamble, *pieces = _START.split("\n" + text)
    if not pieces:
        raise InputError("has no SF record, so it names no source file")
    result = Sections({}, [])
    if stray := _COUNTS.search(preamble):
        cause = f"{stray[1]} record before the first SF record; it is left out"
        result.problems.append(Problem(name, cause, preamble.count("\n", 0, stray.end())))
    line = preamble.count("\n")
    for written, body in zip(pieces[::2], pieces[1::2], strict=True):
        line += 1
        try:
            result.by_path.setdefault(_source_path(written), []).append(Section(name, line, body))
        except InputError as error:
            result.problems.append(Problem(name, f"{error}; its section is left out", line))
        line += body.count("\n")
    if not _COUNTS.search(text) and not _SUMMARY.search(text):
        result.problems.append(Problem(name, "measures nothing: it has no counts"))
    elif _CUT_BETWEEN_SECTIONS.search(text[-1000:]):
        result.problems.append(Problem(name, "ends before a section's SF record, so it is cut short", line))
    return result


def _source_path(written: str) -> str:
    """With `/`, and spelt one way, so that sections of one file meet."""
    path = written.strip().replace("\\", "/")
    path = posixpath.normpath(_ROOT.sub(lambda root: f"{root[1].upper()}:" if root[1] else "", path))
    names = path.split("/")
    if names[-1] in ("", ".", ".."):
        raise InputError("SF record names no file")
    if len(names) > MAX_PATH_DEPTH or any(len(name.encode()) > MAX_NAME_BYTES for name in names):
        raise InputError(
            f"SF record is past the limit of {MAX_PATH_DEPTH} folders or {MAX_NAME_BYTES} bytes a name"
        )
    return path
