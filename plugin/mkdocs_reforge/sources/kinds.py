"""Tells a file's kind by its content."""

import re
from pathlib import Path

from xxhash import xxh3_128_hexdigest

from mkdocs_reforge.sources.files import FileKind, read_unpacked
from mkdocs_reforge.sources.text import decode

#: Nearly every file shows its kind in its first bytes. A pasted one may have thousands of line numbers first.
_HEADS = (4096, 1 << 20)

#: The mark that comes first in a file decides, so a diff of a map is a diff.
_MARKS: dict[FileKind, str] = {
    "page": r"(?i:<!doctype html|<html[\s>]|<head[\s>]|<body[\s>])",
    "diff": r"diff --git |^--- \S.*\s+\+\+\+ \S",
    "navtree": r"""\bvar\s+[\w$]+\s*=\s*\[\s*\[\s*"(?:[^"\\]|\\.)*"\s*,\s*(?:"|null)""",
    "map": r"(?i:<map\s|<area\s)|^[ \t]*(?:base referer|rect \S+ \d+,\d+ \d+,\d+)",
    "svg": r"<svg[\s>]",
    "dot": r"^[ \t]*digraph\b[^{]{0,500}\{",
    "tracefile": r"^[ \t]*(?:\d+[ \t:|.]+)?(?:TN|SF):",
    "function-table": r"LCOV - (?:\w+ )+report|Function Name\s.{0,80}Hit count",
}
_KINDS = list(_MARKS)
_MARK = re.compile("|".join(f"({mark})" for mark in _MARKS.values()), re.MULTILINE)
_GENHTML = re.compile(r"""gcov\.css|class=["']?(?:headerItem|headerCovTable)""", re.IGNORECASE)
_DOXYGEN = re.compile(
    r"""<!--[^<>]{0,40}Doxygen \d|content=["']?Doxygen|doxygen\.css"""
    r"""|class=["']?(?:headertitle|memItemLeft|memitem|el)["' >]""",
    re.IGNORECASE,
)
_SEARCH_RESULTS = re.compile(r'<body class="?SRPage', re.IGNORECASE)


def inspect_file(path: str) -> tuple[str, FileKind]:
    """A file's digest and kind."""
    data = read_unpacked(Path(path))
    return xxh3_128_hexdigest(data), kind_of(data)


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
    mark = _MARK.search(text)
    kind = _KINDS[(mark.lastindex or 0) - 1] if mark else "other"
    if kind == "svg" and "graphviz" not in text.lower() and 'class="graph"' not in text:
        return "other"
    if kind != "page":
        return kind
    if _SEARCH_RESULTS.search(text):
        return "search-page"
    return "doxygen-page" if _DOXYGEN.search(text) else "genhtml-page" if _GENHTML.search(text) else "page"
