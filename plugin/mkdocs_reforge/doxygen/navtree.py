"""The JavaScript arrays that hold Doxygen's navigation tree and menu."""

import html
import re
from collections.abc import Mapping

import pyjson5

from mkdocs_reforge.model.navigation import NavEntry
from mkdocs_reforge.model.problems import InputError, Problem
from mkdocs_reforge.model.urls import resolve

MAX_DEPTH = 100
_ARRAY = re.compile(r"\bvar\s+([\w$]+)\s*=\s*(?=\[)")
_CODE_POINT = re.compile(r"\\u\{([0-9a-fA-F]{1,5})\}")


def read_navtree(text: str) -> NavEntry:
    """The first array of a script, under its variable's name. Text around it is passed over."""
    start = _ARRAY.search(text)
    if not start:
        raise InputError("has no navigation array (`var NAME = [...]`)")
    literal = _CODE_POINT.sub(lambda match: chr(int(match[1], 16)), text[start.end() :])
    try:
        rows = pyjson5.decode(literal, maxdepth=2 * MAX_DEPTH, some=True)
    except pyjson5.Json5Exception as error:
        raise InputError(f"its navigation array is cut off or damaged: {error.message}") from error
    return NavEntry(start[1], children=_entries(rows))


def _entries(rows: list[object]) -> list[NavEntry]:
    return [_entry(row) for row in rows]


def _entry(row: object) -> NavEntry:
    match row:
        case [str(label), str() | None as href, str() | list() | None as below]:
            return NavEntry(
                html.unescape(label),
                resolve("", href.removeprefix("^")) if href else None,
                _entries(below) if isinstance(below, list) else [],
                below if isinstance(below, str) else None,
            )
    raise InputError(f"its navigation array has an entry that is not [label, link, children]: {row!r:.80}")


def load_children(
    entries: list[NavEntry], scripts: Mapping[str, NavEntry], above: tuple[str, ...] = ()
) -> list[Problem]:
    """Puts each child script's entries in its place. `scripts` is by file name."""
    problems = []
    for entry in entries:
        script, entry.script = entry.script, None
        name = f"{script}.js"
        if script is None:
            problems += load_children(entry.children, scripts, above)
        elif name in above or len(above) > MAX_DEPTH:
            problems.append(Problem(name, "includes itself, so the sidebar stops there"))
        elif name not in scripts:
            problems.append(Problem(name, f"is missing, so the entries under {entry.label!r} are unknown"))
        else:
            problems += load_children(scripts[name].children, scripts, (*above, name))
            entry.children = scripts[name].children
    return problems
