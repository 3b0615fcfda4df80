"""The JavaScript arrays of Doxygen's navigation tree and menu."""

import html
import json
import re
from collections.abc import Mapping, Sequence

import pyjson5

from mkdocs_reforge.model.navigation import NavEntry, walk
from mkdocs_reforge.model.problems import InputError, Problem
from mkdocs_reforge.model.urls import resolve

MAX_DEPTH = 100
MAX_REPEATS = 20
_ARRAY = re.compile(r"\bvar\s+([\w$]+)\s*=[\s\d]*(?=\[)")
#: JavaScript has this escape, and JSON5 does not.
_CODE_POINT = re.compile(r"\\\\|\\u\{((?:10|0?[0-9a-fA-F])?[0-9a-fA-F]{1,4})\}")
_LINE_NUMBER = re.compile(r"\n[ \t]*+\d+")
_SURROGATE = re.compile("[\ud800-\udfff]")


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
