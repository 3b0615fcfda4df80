"""Table rows and the marks on source lines. Templates for these would take most of a large build's time."""

from collections import defaultdict
from collections.abc import Collection, Iterator
from functools import lru_cache
from html import escape

from mkdocs_reforge.coverage.report import FileSummary, PathEntry, SourceFunction, Variant
from mkdocs_reforge.model.coverage import Branch, Condition, Count, FileCoverage, Tally, Thresholds
from mkdocs_reforge.model.urls import relative

#: A tree with no more entries than this starts with every folder open.
_OPEN_ENTRIES = 40

#: The categories of a differential report that mean a change.
_CHANGES = {
    "UNC": "new",
    "GNC": "new",
    "UIC": "newly measured",
    "GIC": "newly measured",
    "LBC": "ran before",
    "GBC": "newly run",
    "EUB": "now excluded",
    "ECB": "now excluded",
}
_WIDEST_COUNT = 99_999
_UNITS = ((1e15, "P"), (1e12, "T"), (1e9, "G"), (1e6, "M"), (1e3, "k"))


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


def api_link(routine: SourceFunction, href: str) -> str:
    """For the first line of a function in the source view. CSS draws its label, which is not code."""
    return f'<small><a href="{escape(href)}" aria-label="API of {escape(routine.name)}"></a></small>'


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
    if instantiations.found > 1 and not routine.is_inlined:
        label += f" <small>{instantiations.hit} of {instantiations.found} instantiations ran</small>"
    if len(routine.variants) > 1 or routine.variants[0].raw != routine.name:
        label = f"<details><summary>{label}</summary>{''.join(map(_variant, routine.variants))}</details>"
    state = (
        "missed" if not routine.ran else "partly" if 0 < instantiations.hit < instantiations.found else "ran"
    )
    return f'<th>{label}</th><td class="rf-{state}">{"ran" if calls is None else f"{calls:,}"}</td>'


def _variant(variant: Variant) -> str:
    calls = f"{variant.count} call{'' if variant.count == 1 else 's'}"
    raw = f" <code>{escape(variant.raw, False)}</code>" if variant.raw != variant.demangled else ""
    return f"<p>{escape(variant.demangled, False)} <small>{calls}</small>{raw}</p>"


def line_marks(coverage: FileCoverage) -> dict[int, str]:
    """For each measured line, the rest of its start tag and what goes before its code."""
    notes: defaultdict[int, str] = defaultdict(str)
    partial = set()
    outcomes = (
        ("branches", map(_branch, coverage.branches)),
        ("conditions", map(_condition, coverage.conditions)),
    )
    for noun, explained in outcomes:
        by_line = defaultdict(list)
        for line, ran, words in explained:
            by_line[line].append((ran, words))
        for line, rows in by_line.items():
            note, missed = _note(noun, *rows)
            notes[line] += note
            if missed:
                partial.add(line)
    for line, category in coverage.changes.items():
        if category in _CHANGES:
            notes[line] += f'<small title="{category}">{_CHANGES[category]}</small>'

    lines = coverage.lines
    marks = dict(zip(lines, map(_counted, lines.values(), map(partial.__contains__, lines)), strict=True))
    for line, note in notes.items():
        marks[line] = marks.get(line, ">") + note
    for line in {function.line for function in coverage.functions if function.line}:
        marks[line] = " data-function" + marks.get(line, ">")
    return marks


@lru_cache(maxsize=4096, typed=True)
def _counted(count: Count, partly: bool) -> str:
    state = "missed" if not count else "partly" if partly else "ran"
    return f' class="rf-{state}">' + (f"<b>{count}</b>" if count <= _WIDEST_COUNT else _shortened(count))


@lru_cache(maxsize=4096)
def _note(noun: str, *outcomes: tuple[bool | None, str]) -> tuple[str, int]:
    """A line's branches or conditions, explained, and how many of them were missed."""
    tally = Tally.of(ran for ran, _ in outcomes if ran is not None)
    reasons = escape("\n".join(words for _, words in outcomes), quote=False)
    return f"<details><summary>{tally.hit}/{tally.found} {noun}</summary>{reasons}</details>", tally.missed


def _shortened(count: Count) -> str:
    size, unit = next(pair for pair in _UNITS if count >= pair[0])
    short = f"{int(count // size)}{unit}" if count < size * 1000 else f"{count:.0e}"
    return f'<b title="{count}">{short}</b>'


def _branch(branch: Branch) -> tuple[int, bool | None, str]:
    if not branch.is_counted:
        return (
            branch.line,
            bool(branch.taken),
            "✓ a branch was taken" if branch.taken else "✗ a branch was not taken",
        )
    name = f"branch {branch.name}" if branch.name.isdigit() else f"“{branch.name}”"
    if branch.kind:
        name += f" ({branch.kind})"
    if branch.unreachable:
        return branch.line, None, f"· {name}: marked unreachable"
    if branch.taken:
        return branch.line, True, f"✓ {name}: taken {branch.taken} time{'' if branch.taken == 1 else 's'}"
    return branch.line, False, f"✗ {name}: {'never reached' if branch.taken is None else 'never taken'}"


def _condition(condition: Condition) -> tuple[int, bool | None, str]:
    name = f"“{condition.expression}” being {'true' if condition.sense else 'false'}"
    if condition.unreachable:
        return condition.line, None, f"· {name}: marked unreachable"
    if condition.taken:
        return condition.line, True, f"✓ {name} decided the outcome"
    return condition.line, False, f"✗ {name} never decided the outcome"
