"""The rows of the tables of files and functions. A template would take most of a large build's time."""

from collections.abc import Collection, Iterator
from functools import lru_cache
from html import escape

from mkdocs_reforge.coverage.records import FileSummary, PathEntry, SourceFunction, Variant
from mkdocs_reforge.model.coverage import Tally, Thresholds
from mkdocs_reforge.model.urls import relative

#: A tree with no more entries than this starts with every folder open.
_OPEN_ENTRIES = 40


def file_rows(folder: PathEntry, kinds: Collection[str], thresholds: Thresholds) -> Iterator[str]:
    """All that is under a folder, with a column for each kind of coverage. Rows nest by their `--d`."""
    entries = list(_descendants(folder, 0))
    for entry, label, depth in entries:
        hidden = " hidden" if depth and len(entries) > _OPEN_ENTRIES else ""
        name = escape(label)
        link = f'<a href="{escape(relative(folder.url, entry.url))}">{name}</a>' if entry.url else name
        rates = "".join(_rate(getattr(entry.totals, kind), thresholds, kind == "lines") for kind in kinds)
        missed = f"<td>{entry.totals.lines.missed:,}</td>"
        yield f'<tr style="--d:{depth}"{hidden}><th>{link}</th>{rates}{missed}</tr>\n'


def function_rows(
    summary: FileSummary, scope: str, thresholds: Thresholds, has_lines: bool, docs: dict[str, str]
) -> Iterator[str]:
    """`scope` is removed from the names. `docs` has the `href` of each function's documentation, by key."""
    for outer in summary.routines:
        for routine in (outer, *outer.inner):
            cells = _name_and_calls(
                routine, routine.name.removeprefix(scope) if routine is outer else routine.name
            )
            if has_lines:
                line = f'<a href="{summary.fragment(routine)}">{routine.line}</a>' if routine.line else ""
                cells += f"{_rate(routine.lines, thresholds, False)}<td>{line}</td>"
            if docs:
                cells += (
                    f'<td><a href="{escape(docs[routine.key])}">API</a></td>'
                    if routine.key in docs
                    else "<td></td>"
                )
            yield f"<tr>{cells}</tr>\n" if routine is outer else f'<tr style="--d:1">{cells}</tr>\n'


def _descendants(folder: PathEntry, depth: int) -> Iterator[tuple[PathEntry, str, int]]:
    for child in map(PathEntry.skipping_lone_folders, folder.children or ()):
        yield child, child.label_in(folder), depth
        if child.children:
            yield from _descendants(child, depth + 1)


@lru_cache(maxsize=4096)
def _rate(tally: Tally, thresholds: Thresholds, with_bar: bool) -> str:
    if not tally.found:
        return "<td>-</td>"
    bar = f'<i class="rf-bar" style="--p:{tally.percent}%"></i>' if with_bar else ""
    fraction = f"<small>{tally.hit:,}/{tally.found:,}</small>"
    return f'<td class="rf-{tally.tone(thresholds)}">{bar}{tally.rate} {fraction}</td>'


def _name_and_calls(routine: SourceFunction, name: str) -> str:
    instantiations, calls = routine.instantiations, routine.calls
    label = f"<b>{escape(name, False)}</b>{escape(routine.suffix, False)}"
    if instantiations.found > 1:
        label += f" <small>{instantiations.hit} of {instantiations.found} instantiations ran</small>"
    if len(routine.variants) > 1 or routine.variants[0].raw != routine.name:
        label = f"<details><summary>{label}</summary>{''.join(map(_variant, routine.variants))}</details>"
    state = "missed" if not instantiations.hit else "partly" if instantiations.missed else "ran"
    return f'<th>{label}</th><td class="rf-{state}">{"ran" if calls is None else f"{calls:,}"}</td>'


def _variant(variant: Variant) -> str:
    calls = f"{variant.count} call{'' if variant.count == 1 else 's'}"
    raw = f" <code>{escape(variant.raw, False)}</code>" if variant.raw != variant.demangled else ""
    return f"<p>{escape(variant.demangled, False)} <small>{calls}</small>{raw}</p>"
