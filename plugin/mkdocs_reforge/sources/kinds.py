"""Tells a file's kind by its content."""

import re

from xxhash import xxh3_128_hexdigest

from mkdocs_reforge.model.problems import InputError
from mkdocs_reforge.sources.files import FileKind, read_unpacked
from mkdocs_reforge.sources.text import decode

#: Parsing a page takes twenty times its size.
MAX_PAGE_BYTES = 128 << 20
#: Nearly every file shows its kind in its first bytes. A pasted one may have thousands of line numbers first.
_HEADS = (4096, 1 << 20)

#: The mark that comes first in a file decides, so a diff of a map is a diff. They are matched in lower case,
#: and each pattern starts with fixed letters, which the search skips to many times faster.
_MARKS: dict[FileKind, list[str]] = {
    "page": ["<!doctype html", r"<html[\s>]", r"<head[\s>]", r"<body[\s>]"],
    "diff": ["diff --git ", r"\n--- \S.{0,500}?\s++\+\+\+ \S"],
    "navtree": [r"""var\s+[\w$]+\s*=[\s\d]*\[[\s\d]*\[\s*"(?:[^"\\]|\\.)*+"\s*,\s*(?:"|null)"""],
    "map": [r"<map\s", r"<area\s", "base referer", r"rect \S+ \d+,\d+ \d+,\d+"],
    "svg": [r"<svg[\s>]"],
    "tag-file": [r"<tagfile[\s>]"],
    "dot": [r"\n[ \t]*digraph\b[^{]{0,500}\{"],
    "tracefile": [r"\n[ \t]*+(?:\d++[ \t:|.]++)?(?:tn|[sk]f):"],
    "function-table": [
        r"lcov - (?:\w+ )+report",
        r"function name\W.{0,80}hit count",
        r"hit count.{0,80}\tfunction name",
    ],
}
_PATTERNS = [(kind, re.compile(mark)) for kind, marks in _MARKS.items() for mark in marks]
#: The first that matches decides.
_PAGES: list[tuple[FileKind, re.Pattern[str]]] = [
    # Doxygen's HTML_HEADER, and a page that Jekyll has yet to render.
    ("template", re.compile(r"""<(?:link|script)\s[^<>]*=["']\$relpath""")),
    ("template", re.compile(r"\A\n---\s.*?\n---\s.*?\{[{%]", re.DOTALL)),
    ("search-page", re.compile(r'<body class="?srpage')),
    ("doxygen-page", re.compile(r"doxygen(?:\.css| \d[\d.]* *(?:-->|[\"']))")),
    ("doxygen-page", re.compile(r"""class=["']?(?:headertitle|memitemleft|memitem|el)["' >]""")),
    ("genhtml-page", re.compile(r"""gcov\.css|class=["']?(?:headeritem|headercovtable)""")),
]
_LONGEST_MARK = 600
_LFS_POINTER = b"version https://git-lfs"


def inspect_file(path: str) -> tuple[str, FileKind]:
    """A file's digest and kind."""
    data = read_unpacked(path)
    if data.startswith(_LFS_POINTER):
        raise InputError("is a Git LFS pointer, not the file itself. Run `git lfs pull`")
    kind = kind_of(data)
    if len(data) > MAX_PAGE_BYTES and kind.endswith("page"):
        raise InputError(f"is larger than the limit of {MAX_PAGE_BYTES >> 20} MiB for a page")
    return xxh3_128_hexdigest(data), kind


def kind_of(data: bytes) -> FileKind:
    kind: FileKind = "other"
    for size in _HEADS:
        text = decode(data[:size])
        if "\0" in text[:1000]:
            break
        kind = _kind_of_text(text)
        if kind not in ("other", "page") or len(data) <= size:
            break
    return kind


def _kind_of_text(text: str) -> FileKind:
    text = "\n" + text.lower()
    kind: FileKind = "other"
    first = len(text)
    for candidate, pattern in _PATTERNS:
        found = first > 1 and pattern.search(text, 0, first + _LONGEST_MARK)
        if found and found.start() < first:
            kind, first = candidate, found.start()
    if kind == "svg" and "graphviz" not in text and 'class="graph"' not in text:
        return "other"
    return next((page for page, mark in _PAGES if mark.search(text)), kind) if kind == "page" else kind
