"""What coverage adds to the lines of a listing."""

from collections import defaultdict
from html import escape

from mkdocs_reforge.model.coverage import Branch, Condition, Count, FileCoverage, Tally

#: The categories of a differential report that tell of a change.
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
            tally = Tally.of(ran for ran, _ in rows if ran is not None)
            reasons = escape("\n".join(words for _, words in rows), quote=False)
            summary = f"{tally.hit}/{tally.found} <span>{noun}</span>"
            notes[line] += f"<details><summary>{summary}</summary>{reasons}</details>"
            if tally.missed:
                partial.add(line)
    for line, category in coverage.changes.items():
        if category in _CHANGES:
            notes[line] += f'<small title="{category}">{_CHANGES[category]}</small>'

    marks = {line: f">{note}" for line, note in notes.items()}
    for line, count in coverage.lines.items():
        state = "missed" if not count else "partly" if line in partial else "ran"
        figure = f"<b>{count}</b>" if count <= _WIDEST_COUNT else _shortened(count)
        marks[line] = f' class="rf-{state}">{figure}{notes.get(line, "")}'
    return marks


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
