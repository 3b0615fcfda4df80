"""Doxygen's navigation arrays, and the symbols that they list."""

import html
import json
import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from posixpath import basename, splitext

import pyjson5

from mkdocs_reforge.formats.doxygen.diffs import ENTRY, read_diff
from mkdocs_reforge.formats.doxygen.identity import SHORT_NAME, named_by_stem
from mkdocs_reforge.formats.doxygen.pages.reader import ALPHABETICAL
from mkdocs_reforge.model.navigation import NavEntry, walk
from mkdocs_reforge.model.problems import InputError, Problem
from mkdocs_reforge.model.symbols import CLASS_KINDS, Symbol
from mkdocs_reforge.model.urls import anchor_of, page_of, resolve
from mkdocs_reforge.names.parser import split_scope

MAX_DEPTH = 100
MAX_REPEATS = 20
_ARRAY = re.compile(r"\bvar\s+([\w$]+)\s*=[\s\d]*(?=\[)")
#: JavaScript has this escape, and JSON5 does not.
_CODE_POINT = re.compile(r"\\\\|\\u\{((?:10|0?[0-9a-fA-F])?[0-9a-fA-F]{1,4})\}")
_LINE_NUMBER = re.compile(r"\n[ \t]*+\d+")
_SURROGATE = re.compile("[\ud800-\udfff]")

_HASH = re.compile(r"g{0,2}a[0-9a-f]{32}")
_NOT_A_SUBJECT = re.compile(r"namespaces|concepts|interfaces|structs|.*-example|.*-members")
_ARRAY_NAME = re.compile(r"\bvar\s+([\w$]+)\s*=")


def read_navtree(text: str) -> NavEntry:
    """The first array of a script, under its variable's name. Text around it is skipped."""
    start = _ARRAY.search(text)
    if not start:
        raise InputError("has no navigation array (`var NAME = [...]`)")
    literal = _CODE_POINT.sub(_as_json, _LINE_NUMBER.sub("\n", text[start.end() :]))
    try:
        rows = pyjson5.decode(literal, maxdepth=2 * MAX_DEPTH, some=True)
    except pyjson5.Json5NestingTooDeep as error:
        raise InputError(f"nests deeper than the limit of {MAX_DEPTH} levels") from error
    except pyjson5.Json5Exception as error:
        raise InputError(f"its navigation array is cut off or damaged: {error.message}") from error
    return NavEntry(start[1], children=_entries(rows))


def _as_json(escape: re.Match[str]) -> str:
    return json.dumps(chr(int(escape[1], 16)))[1:-1] if escape[1] else escape[0]


def _entries(rows: list[object]) -> list[NavEntry]:
    return [_entry(row) for row in rows]


def _entry(row: object) -> NavEntry:
    match row:
        case [str(label), str() | None as href, str() | list() | None as below] if _is_text(row):
            return NavEntry(
                html.unescape(label),
                resolve("", href.removeprefix("^")) if href else None,
                _entries(below) if isinstance(below, list) else [],
                below if isinstance(below, str) else None,
            )
    raise InputError(f"its navigation array has an entry that is not [label, link, children]: {row!r:.80}")


def _is_text(row: Sequence[object]) -> bool:
    """An escape can give half of a surrogate pair, which cannot be written to a file."""
    return not any(isinstance(cell, str) and not cell.isascii() and _SURROGATE.search(cell) for cell in row)


def load_children(root: str, scripts: Mapping[str, NavEntry]) -> tuple[list[NavEntry], list[Problem]]:
    """The root script's entries, with each child script's in its place. `scripts` is by file name."""
    problems: list[Problem] = []
    # A script may stand in several places, so a few could multiply without end.
    budget = MAX_REPEATS * sum(1 for script in scripts.values() for _ in walk(script.children))

    def loaded(entry: NavEntry, above: tuple[str, ...], depth: int) -> NavEntry:
        nonlocal budget
        budget -= 1
        name, children = f"{entry.script}.js", entry.children
        if depth >= MAX_DEPTH and (children or entry.script):
            cause = f"nests deeper than the limit of {MAX_DEPTH} levels, so the sidebar stops there"
            problems.append(Problem(above[-1], cause))
            children = []
        elif entry.script is None or budget < 0:
            pass
        elif name in above:
            problems.append(Problem(name, "includes itself, so the sidebar stops there"))
        elif name not in scripts:
            problems.append(Problem(name, f"is missing, so the sidebar lacks what is under {entry.label!r}"))
        else:
            children, above = scripts[name].children, (*above, name)
        return NavEntry(entry.label, entry.url, [loaded(child, above, depth + 1) for child in children])

    entries = loaded(scripts[root], (root,), 0).children
    if budget < 0:
        problems.append(
            Problem(root, "makes a tree that is too large, by repeating its scripts, so it is cut short")
        )
    return entries, problems


def subject_of(array: NavEntry, url: str, fallback: str) -> Symbol:
    """What the array lists the contents of."""
    kind, name = named_by_stem(array.label.removesuffix("_dup")) or ("group", fallback)
    name = name or "Directory contents"
    return Symbol(name, name, kind, url)


def symbols_of(array: NavEntry, url: str) -> Iterator[tuple[NavEntry, Symbol]]:
    """Each entry with its symbol, which has an anchor of its own on the page at `url`."""
    taken: set[str] = set()

    def visit(entries: list[NavEntry], in_enum: bool) -> Iterator[tuple[NavEntry, Symbol]]:
        for entry in entries:
            stem = splitext(basename(page_of(entry.url or "")))[0]
            own = anchor_of(entry.url or "")
            anchor = own or stem or "entry"
            anchor = f"{anchor}-{len(taken)}" if anchor in taken else anchor
            taken.add(anchor)
            symbol = Symbol(entry.label, entry.label, "member", f"{url}#{anchor}")
            kind, name = named_by_stem(stem) or ("group", "")
            scope = name if kind not in ("file", "directory", "group") else ""
            if own:
                symbol.kind = "enumerator" if in_enum else "enum" if entry.children else "member"
                symbol.qualified = f"{scope}::{entry.label}" if scope else entry.label
            else:
                symbol.kind, symbol.qualified = kind, scope or entry.label
                symbol.name = split_scope(entry.label)[1] if scope else entry.label
            yield entry, symbol
            yield from visit(entry.children, symbol.kind == "enum")

    return visit(array.children, False)


def read_excerpts(text: str) -> list[tuple[NavEntry, NavEntry]]:
    """The old and the new entries of each array in a diff."""
    changes = (change for change in read_diff(text) if ENTRY.search(change.old + change.new))
    return [(_excerpt(change.name, change.old), _excerpt(change.name, change.new)) for change in changes]


def _excerpt(name: str, text: str) -> NavEntry:
    """The entries in some lines of an array's file. Their nesting is unknown, so the list is flat."""
    rows = ",".join(f"[{label},{link},null]" for label, link in ENTRY.findall(text))
    declared = _ARRAY_NAME.search(text)
    return NavEntry(
        declared[1] if declared else splitext(basename(name))[0],
        children=read_navtree(f"var excerpt = [{rows}]").children,
    )


def listed_symbols(arrays: Iterable[NavEntry]) -> list[Symbol]:
    """Each once, with its legacy URL. Indexes and the headings of prose are not symbols."""
    found: dict[tuple[str, str], Symbol] = {}
    for symbol in (symbol for array in arrays for symbol in _symbols(array)):
        anchor = anchor_of(symbol.url)
        # The arrays of a member's file, namespace and group each link it to their own page.
        key = (anchor, symbol.name) if _HASH.match(anchor) else (symbol.url, symbol.name * bool(anchor))
        if key not in found or len(symbol.qualified) > len(found[key].qualified):
            found[key] = symbol
    return list(found.values())


def _symbols(array: NavEntry) -> Iterator[Symbol]:
    kind, owner = named_by_stem(array.label) or ("group", "")
    is_scope = (kind in CLASS_KINDS or kind == "namespace") and not _is_index(
        array.label.removesuffix("_dup")
    )
    for entry, symbol in symbols_of(array, ""):
        symbol.url = entry.url or ""
        stem, anchor = splitext(basename(page_of(symbol.url)))[0], anchor_of(symbol.url)
        if not entry.url or _is_index(stem):
            continue
        if anchor and (named_by_stem(stem) or _HASH.match(anchor)):
            if split_scope(entry.label)[0]:
                symbol.qualified, symbol.name = entry.label, split_scope(entry.label)[1]
            elif is_scope and symbol.qualified == symbol.name:
                symbol.qualified = f"{owner}::{symbol.name}"
            yield symbol
        elif not anchor and (symbol.kind != "group" or SHORT_NAME.fullmatch(stem)):
            yield symbol


def _is_index(stem: str) -> bool:
    return bool(ALPHABETICAL.fullmatch(f"{stem}.html") or _NOT_A_SUBJECT.fullmatch(stem))
