"""Changes of coverage in words and tables."""

from collections.abc import Iterator
from posixpath import dirname

from mkdocs_reforge.changes.records import CoverageChanges, FunctionChange, TotalsChange
from mkdocs_reforge.changes.report.items import Cell, ChangeItem, ChangeSection, Code, Line, Table, listing
from mkdocs_reforge.coverage.pages import KINDS
from mkdocs_reforge.model.coverage import Tally, Totals
from mkdocs_reforge.model.documents import Tone
from mkdocs_reforge.model.problems import counted


def coverage_sections(found: CoverageChanges) -> list[ChangeSection]:
    if not found.files:
        return []
    lines = _cell(found.old.lines, found.new.lines) or Cell("", "", "", "neutral", "")
    noun = f"of lines ran ({lines.change})" if lines.change else "of lines ran, as before"
    totals = ChangeSection("coverage", "Coverage", lines.new, noun, lines.tone, table=_table(found))
    functions = [_function(function, file) for file in found.files for function in file.functions]
    functions.sort(key=lambda item: item.tone != "poor")
    lines_left = [*_uncovered(found.files, is_new=False), *_uncovered(found.files, is_new=True)]
    if unpaired := [file for file in found.files if file.unpaired]:
        count = counted(sum(file.unpaired for file in unpaired), "line")
        totals.note = (
            f"{count} in {counted(len(unpaired), 'file')} did not run, and cannot be paired with the old"
            " version's lines. They are not counted below. Pairing needs the old count of each line and the"
            " old source, which you can give with --old-source-root, such as git:main."
        )
    return [totals, *lines_left, *listing("functions", "Coverage of functions", "", "neutral", functions)]


def _table(found: CoverageChanges) -> Table:
    kinds = [place for place, tally in enumerate(found.new) if tally.found] or [0]

    def cells(old: Totals | None, new: Totals | None) -> list[Cell | None]:
        pairs = list(zip(old or Totals(), new or Totals(), strict=True))
        return [_cell(*pairs[place]) for place in kinds]

    # A folder with the same totals as its only subfolder is left out.
    lone = {(dirname(each.path), each.old, each.new) for each in found.directories}
    named = [(f"{e.path}/", e) for e in found.directories if (e.path, e.old, e.new) not in lone]
    named += [(each.path, each) for each in found.files]
    rows: list[tuple[str | Code, list[Cell | None]]] = [("All", cells(found.old, found.new))]
    rows += [(Code(name, e.url), cells(e.old, e.new)) for name, e in sorted(named, key=lambda row: row[0])]
    rows[1:] = [row for row in rows[1:] if any(cell and cell.change for cell in row[1])]
    return Table([label for place, label in enumerate(KINDS.values()) if place in kinds], rows)


def _cell(old: Tally, new: Tally) -> Cell | None:
    counts = " → ".join(
        f"{tally.hit:,}/{tally.found:,}" for tally in dict.fromkeys((old, new)) if tally.found
    )
    if not old.found or not new.found:
        cell = Cell(old.rate, new.rate, "new" if new.found else "gone", "neutral", counts)
        return cell if counts else None
    points = 100 * (new.hit * old.found - old.hit * new.found) / (old.found * new.found)
    change = "" if not points else f"{points:+.1f}" if abs(points) >= 0.05 else f"{points:+.1g}"
    return Cell(old.rate, new.rate, change, _tone(points), counts)


def _tone(change: float) -> Tone:
    return "good" if change > 0 else "poor" if change < 0 else "neutral"


def _function(function: FunctionChange, file: TotalsChange) -> ChangeItem:
    (ran, runs), (old, new) = function.ran, function.lines
    tone: Tone
    if runs is None:
        label, tone, words = "removed", "neutral", ""
    elif ran is None:
        label, tone, words = ("new", "good", ": ran") if runs else ("new", "poor", ": never ran")
    elif ran != runs:
        label, tone, words = (
            ("gained", "good", ": now runs") if runs else ("lost", "poor", ": no longer runs")
        )
    else:
        tone = _tone(new.hit * old.found - old.hit * new.found)
        label = "rose" if tone == "good" else "fell"
        words = f": {new.hit:,} of {counted(new.found, 'line')} ran (before: {old.hit:,} of {old.found:,})"
    return ChangeItem(
        label, tone, [Code(function.name, function.url or None), " in ", Code(file.path), words]
    )


def _uncovered(files: list[TotalsChange], *, is_new: bool) -> Iterator[ChangeSection]:
    label, noun, words = ("new", "new line", "never ran") if is_new else ("lost", "line", "stopped running")
    items, count = [], 0
    for file in files:
        if found := [line for line in file.uncovered if (line.was is None) == is_new]:
            shown = [Line(str(line.number), [line.text], line.url) for line in found if line.text]
            numbers = "" if shown else f" ({', '.join(_ranges([line.number for line in found]))})"
            phrase = f": {counted(len(found), noun)} {words}{numbers}"
            items.append(ChangeItem(label, "poor", [Code(file.path, found[0].url), phrase], shown))
            count += len(found)
    if items:
        anchor, title = (
            ("uncovered", "New lines that never ran") if is_new else ("lost", "Lines that stopped running")
        )
        number, nouns = counted(count, noun).split(" ", 1)
        yield ChangeSection(anchor, title, number, f"{nouns} {words}", "poor", items)


def _ranges(numbers: list[int]) -> Iterator[str]:
    known = set(numbers)
    ends = (number for number in numbers if number + 1 not in known)
    for first, last in zip((number for number in numbers if number - 1 not in known), ends, strict=True):
        yield f"{first}-{last}" if first < last else str(first)
