"""What coverage adds to the lines of a listing."""

from collections import defaultdict
from functools import lru_cache
from html import escape

from mkdocs_reforge.model.coverage import Branch, Condition, Count, FileCoverage, Tally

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
