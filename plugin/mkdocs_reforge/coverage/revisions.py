"""Checks whether counts and source text are from the same revision of a file."""

import re
from base64 import b64encode

from mkdocs_reforge.coverage.report import FileSummary
from mkdocs_reforge.model.coverage import ParsedFile
from mkdocs_reforge.model.html import plain
from mkdocs_reforge.model.pages import Listing

#: Doxygen takes documentation comments out, expands tabs, and may decode other alphabets differently.
_IGNORED = re.compile(r"[^!-~]+")
_COMMENT = re.compile(r"/[/*]|\*/|^\*|^#[^a-z]|##|\"\"\"|![<>!]")
_WORD = re.compile(r"\w+")


def with_line_feeds(text: str) -> str:
    return text.replace("\r\n", "\n").replace("\r", "\n") if "\r" in text else text


def source_lines(text: str) -> list[str]:
    """As a compiler counts them: a form feed ends no line."""
    return with_line_feeds(text).removesuffix("\n").split("\n") if text else []


def why_stale(parsed: ParsedFile, source: str) -> str:
    """Why the source is not the text that was measured, or "" if it is."""
    if not source:
        return ""
    count = with_line_feeds(source).removesuffix("\n").count("\n") + 1
    if (last := max(parsed.coverage.lines, default=0)) > count:
        return f"line {last} was measured, but the source has {count} lines"
    return _wrong_checksum(source_lines(source), parsed.checksums) if parsed.checksums else ""


def _wrong_checksum(lines: list[str], checksums: dict[int, str]) -> str:
    from hashlib import md5  # It loads OpenSSL, and few tracefiles have checksums.

    for number, checksum in checksums.items():
        if number and (line := lines[number - 1]).isascii():
            digest = md5(line.encode(), usedforsecurity=False).digest()
            if checksum.rstrip("=") not in (digest.hex(), b64encode(digest).decode().rstrip("=")):
                return f"line {number} does not have the checksum that it had when it was measured"
    return ""


def why_different(listing: Listing, source: str, parsed: ParsedFile, summary: FileSummary) -> str:
    """Why Doxygen's listing is not the revision that was measured, or "" if it is."""
    shown = dict(zip(listing.numbers, map(plain, listing.lines), strict=True))
    if lines := source_lines(source):
        for number, text in shown.items():
            ours, theirs = _squeezed(lines[number - 1] if 0 < number <= len(lines) else ""), _squeezed(text)
            # Code that follows a comment cannot be compared, since only one side may have the comment.
            if (
                theirs
                and _code(ours) != _code(theirs)
                and not ours.startswith(("/*", "*"))
                and "*/" not in ours
            ):
                return f"they differ at line {number}"
    if (last := max(parsed.coverage.lines, default=0)) > max(shown, default=0):
        return f"line {last} was measured, but the listing ends before it"
    return "" if lines else _misplaced(shown, summary)


def first_difference(source: str, expected: dict[int, str]) -> int:
    """The first of those lines that the source lacks, or 0. genhtml makes up comments for missing source."""
    lines = source_lines(source)
    for number, text in expected.items() if lines else ():
        line = lines[number - 1] if 0 < number <= len(lines) else ""
        if _squeezed(line) != _squeezed(text) and not line.startswith("/*"):
            return number
    return 0


def listed_text(listing: Listing) -> str:
    """The lines that Doxygen leaves out are blank."""
    shown = dict(zip(listing.numbers, map(plain, listing.lines), strict=True))
    return "\n".join(shown.get(number, "") for number in range(1, max(shown, default=0) + 1))


def same_text(html: str, line: str) -> bool:
    return _squeezed(plain(html)) == _squeezed(line)


def _misplaced(shown: dict[int, str], summary: FileSummary) -> str:
    """With no source to compare, functions must at least be on their lines. Macros hide a few."""
    words = {number: set(_WORD.findall(text)) for number, text in shown.items()}
    written = set().union(*words.values())
    named = [
        (r.line, name[-1])
        for r in summary.routines
        if r.line and (name := _WORD.findall(r.name)) and name[-1] in written
    ]
    misplaced = [(line, name) for line, name in named if name not in words.get(line, ())]
    if len(misplaced) * 4 <= len(named):
        return ""
    return f"{misplaced[0][1]} was measured at line {misplaced[0][0]}, but is not listed there"


def _squeezed(text: str) -> str:
    return _IGNORED.sub("", text)


def _code(text: str) -> str:
    return _COMMENT.split(text, maxsplit=1)[0]
