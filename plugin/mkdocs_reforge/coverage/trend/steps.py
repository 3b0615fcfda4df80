"""Turns a run of reports into the trend of each file and folder."""

import heapq
from bisect import bisect_right
from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from itertools import pairwise

from msgspec.structs import replace

from mkdocs_reforge.coverage.report import PathEntry
from mkdocs_reforge.coverage.trend.records import KINDS, Drop, Point, Trend, TrendStep
from mkdocs_reforge.model.coverage import Tally, Totals
from mkdocs_reforge.model.paths import folders_of

ROOT = "/"
_MOST_DROPS = 3
#: The pages of a report share this many steps, but each may have the smaller number.
_STEPS_OF_A_REPORT, _STEPS_OF_A_PAGE = 30_000, 12
_NOTHING = Totals()

#: By `key_of` a file or folder: its totals, at each position where they changed.
Changes = dict[str, dict[int, Totals]]


def key_of(entry: PathEntry) -> str:
    """A folder's ends in a slash, since a file may once have had its name."""
    return entry.path if entry.children is None else f"{entry.path}/"


def keys_above(path: str) -> list[str]:
    return [f"{folder}/" for folder in folders_of(path)]


def find_changes(reports: Iterable[Mapping[str, Totals]]) -> Changes:
    """Each report has the totals of its files. Few change at a time, so only those are added up again."""
    changes: Changes = defaultdict(dict)
    folders: dict[str, Totals] = defaultdict(Totals)
    before: Mapping[str, Totals] = {}
    for position, files in enumerate(reports):
        differences: dict[str, Totals] = defaultdict(Totals)
        for path in before.keys() | files.keys():
            if (old := before.get(path, _NOTHING)) != (new := files.get(path, _NOTHING)):
                changes[path][position] = new
                differences[path.rpartition("/")[0]] += _difference(new, old)
        for folder, difference in differences.items():
            for key in keys_above(f"{folder}/" if folder else ""):
                changes[key][position] = folders[key] = folders[key] + difference
        before = files
    return changes


def _difference(new: Totals, old: Totals) -> Totals:
    return Totals(*(Tally(a.hit - b.hit, a.found - b.found) for a, b in zip(new, old, strict=True)))


def make_trends(
    changes: Changes, keys: Collection[str], points: Sequence[Point], subjects: Mapping[Point, str], unit: str
) -> dict[str, Trend]:
    """The overview lists every report. The other pages list only changes, and all share a budget."""
    last = len(points) - 1
    labels = [(position, points[position]) for position in sorted({0, last // 2, last})]
    counts = [len(changes.get(key, ())) for key in keys]
    limit = bisect_right(range(1, last + 2), _STEPS_OF_A_REPORT, key=lambda n: sum(min(n, c) for c in counts))
    trends = {}
    for key in keys:
        only_changes = key != ROOT
        steps = list(_steps(changes.get(key, {}), points, only_changes))
        drops = _largest_drops(steps, subjects)
        kept = _thinned(steps, drops, max(limit, _STEPS_OF_A_PAGE)) if only_changes else steps
        if steps:
            trends[key] = Trend(unit, kept, drops, len(points), labels, only_changes, len(steps) - len(kept))
    return trends


def _steps(changes: dict[int, Totals], points: Sequence[Point], only_changes: bool) -> Iterator[TrendStep]:
    step, totals = None, _NOTHING
    for position in changes if only_changes else range(len(points)):
        if (new := changes.get(position, totals)) != totals or not only_changes:
            if step:
                yield replace(step, end=position - 1)
            step, totals = TrendStep(points[position], position, len(points) - 1, new), new
    if step:
        yield step


def _largest_drops(steps: list[TrendStep], subjects: Mapping[Point, str]) -> list[Drop]:
    """A report counts once, with the rate that fell most. A rate that stops being measured has not fallen."""
    rates = [[tally.percent for tally in step.totals] for step in steps]
    falls = []
    for index, pair in enumerate(pairwise(rates), 1):
        both = zip(KINDS, *pair, strict=False)
        fallen = [(old - new, kind) for kind, old, new in both if old and new is not None and new < old]
        if fallen:
            falls.append((*max(fallen), index))
    return [
        Drop(step.point, subjects.get(step.point, ""), step.start, kind, steps[index - 1].totals, step.totals)
        for _, kind, index in heapq.nlargest(_MOST_DROPS, falls)
        for step in [steps[index]]
    ]


def _thinned(steps: list[TrendStep], drops: list[Drop], limit: int) -> list[TrendStep]:
    """Keeps both sides of each drop, and others at even distances from the first to the last."""
    if len(steps) <= limit:
        return steps
    marked = {drop.position for drop in drops}
    chosen = {n - side for n, step in enumerate(steps) if step.start in marked for side in (0, 1)}
    spaces = limit - len(chosen) - 1
    chosen |= {round(n * (len(steps) - 1) / spaces) for n in range(spaces + 1)}
    return [
        replace(steps[index], gaps=_unmeasured(steps[previous + 1 : index]))
        for previous, index in pairwise([-1, *sorted(chosen)])
    ]


def _unmeasured(steps: list[TrendStep]) -> list[str]:
    return [kind for kind in KINDS if not all(getattr(step.totals, kind).found for step in steps)]
