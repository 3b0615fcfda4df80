"""Detects a file's kind from its content."""

import os
import re
from pathlib import Path

from xxhash import xxh3_128_hexdigest

from mkdocs_reforge.formats.registry import FILE_KINDS, FORMATS
from mkdocs_reforge.model.problems import InputError
from mkdocs_reforge.sources.files import decode_start, read_unpacked

#: Parsing a page takes twenty times its size.
MAX_PAGE_BYTES = 128 << 20
#: Nearly every file shows its kind in its first bytes. A pasted one may have thousands of line numbers first.
_HEADS = (4096, 1 << 20)

#: The mark that comes first in a file decides, so a diff of a map is a diff. Each pattern should start with
#: fixed letters, which the search skips to many times faster.
_MARKS = [
    (kind, re.compile(mark))
    for marks in (
        {"page": ["<!doctype html", r"<html[\s>]", r"<head[\s>]", r"<body[\s>]"]},
        *(each.marks for each in FORMATS.values()),
    )
    for kind in marks
    for mark in marks[kind]
]
_CONFIRMATIONS = {kind: mark for each in FORMATS.values() for kind, mark in each.confirmations.items()}
#: The first that matches decides. A page with front matter and Liquid tags is for Jekyll to render.
_PAGE_MARKS = [
    (kind, re.compile(mark, re.DOTALL))
    for marks in (
        *(each.content_marks for each in FORMATS.values()),
        {"template": [r"\A\n---\s.*?\n---\s.*?\{[{%]"]},
        *(each.page_marks for each in FORMATS.values()),
    )
    for kind in marks
    for mark in marks[kind]
]
#: A script may have a page's tags in its strings, as the jQuery of Doxygen 1.8 has.
_SCRIPT_START = re.compile(
    r"""\s*(?:/[*/]|[!(;]*function\s*[\w$]*\s*\(|(?:var|let|const)\s|["']use strict)"""
)
_LONGEST_MARK = 600
_LFS_POINTER = b"version https://git-lfs"
#: By digest. Releases repeat the same scripts and styles, which take longest to tell from an input.
_known_kinds: dict[str, str] = {}


def inspect_file(path: str) -> tuple[str, str, int]:
    """A file's digest, kind and size."""
    data = read_unpacked(path)
    if data.startswith(_LFS_POINTER):
        raise InputError("is a Git LFS pointer, not the file itself. Run `git lfs pull`")
    digest = xxh3_128_hexdigest(data)
    kind = _known_kinds[digest] = _known_kinds.get(digest) or kind_of(data)
    if len(data) > MAX_PAGE_BYTES and kind.endswith("page"):
        raise InputError(f"is larger than the limit of {MAX_PAGE_BYTES >> 20} MiB for a page")
    return digest, kind, len(data)


def is_coverage_file(path: Path) -> bool:
    """Whether its first bytes show that it is one file of counts, and is not compressed."""
    if not (path.is_file() and os.access(path, os.R_OK)):
        return False
    with path.open("rb") as file:
        return kind_of(file.read(_HEADS[0])) in FILE_KINDS


def kind_of(data: bytes) -> str:
    kind = "other"
    for size in _HEADS:
        text = decode_start(data[:size])
        if "\0" in text[:1000]:
            break
        kind = _kind_of_text(text)
        if kind not in ("other", "page", "template") or len(data) <= size:
            break
    return kind


def _kind_of_text(text: str) -> str:
    text = "\n" + text.lower()
    kind = "other"
    first = len(text)
    for candidate, pattern in _MARKS:
        found = first > 1 and pattern.search(text, 0, first + _LONGEST_MARK)
        if found and found.start() < first:
            kind, first = candidate, found.start()
    if kind in _CONFIRMATIONS and not re.search(_CONFIRMATIONS[kind], text):
        return "other"
    if kind == "page" and _SCRIPT_START.match(text):
        return "other"
    return next((page for page, mark in _PAGE_MARKS if mark.search(text)), kind) if kind == "page" else kind
