"""Lays a trend out in percentages, so that the chart fits any width and its text keeps its size."""

from collections.abc import Callable, Iterator
from math import ceil, floor

from markupsafe import Markup
from msgspec import Struct

from mkdocs_reforge.coverage.trend.records import KINDS, Trend
from mkdocs_reforge.rendering.templates import Templates

_TICK_DISTANCES = (1, 2, 5, 10, 25)
_MOST_TICK_SPACES = 4
#: With more reports than this, their dots would hide the lines' dashes.
_MOST_DOTS = 20
#: Enough for a drop's number on a phone.
_MARK_WIDTH = 7

_Scale = Callable[[float], float]


class ChartLine(Struct):
    #: SVG path data.
    path: str
    dots: str


class Mark(Struct):
    """A drop's place on its line, and that of its number above the chart."""

    x: float
    y: float
    label_x: float


def render_trend(templates: Templates, trend: Trend | None, title: str = "Trend") -> Markup:
    rates = {
        kind: found
        for kind in KINDS
        if trend and (found := [t.percent for s in trend.steps if (t := getattr(s.totals, kind)).found])
    }
    if not trend or not rates:
        return Markup()
    ticks = _ticks(min(map(min, rates.values())), max(map(max, rates.values())))
    last = trend.length - 1

    def x(position: float) -> float:
        return round(100 * position / last, 2) if last else 50

    def y(rate: float) -> float:
        return round(100 * (ticks[-1] - rate) / (ticks[-1] - ticks[0]), 1)

    return Markup(
        templates.render(
            "coverage/trend.html",
            title=title,
            trend=trend,
            kinds={kind: KINDS[kind] for kind in rates},
            ticks={tick: y(tick) for tick in ticks},
            labels={x(position): point for position, point in trend.labels},
            lines={kind: _line(trend, kind, x, y) for kind in rates},
            marks=_marks(trend, x, y),
        )
    )


def _ticks(lowest: float, highest: float) -> range:
    for distance in _TICK_DISTANCES:
        first, last = floor(lowest / distance), ceil(highest / distance)
        if last - first <= _MOST_TICK_SPACES:
            break
    if first == last:
        first, last = max(first - 1, 0), min(last + 1, 100)
    return range(first * distance, last * distance + 1, distance)


def _line(trend: Trend, kind: str, x: _Scale, y: _Scale) -> ChartLine:
    runs = [[f"{x(position):g} {y(rate):g}" for position, rate in run] for run in _runs(trend, kind)]
    dotted = (run for run in runs if len(run) == 1 or trend.length <= _MOST_DOTS)
    return ChartLine(
        "".join(f"M{' '.join(run)}" for run in runs if len(run) > 1),
        "".join(f"M{place}h0" for run in dotted for place in run),
    )


def _runs(trend: Trend, kind: str) -> Iterator[list[tuple[int, float]]]:
    """The positions and rates of each unbroken part of a line."""
    run: list[tuple[int, float]] = []
    for step in trend.steps:
        rate = getattr(step.totals, kind).percent
        if rate is None or kind in step.gaps:
            yield run
            run = []
        if rate is not None:
            run += ((position, rate) for position in sorted({step.start, step.end}))
    yield run


def _marks(trend: Trend, x: _Scale, y: _Scale) -> list[Mark]:
    marks = [
        Mark(x(drop.position), y(getattr(drop.after, drop.kind).percent), x(drop.position))
        for drop in trend.drops
    ]
    free = 100.0
    for number, mark in enumerate(sorted(marks, key=lambda mark: -mark.x), 1):
        mark.label_x = round(max(min(mark.x, free), (len(marks) - number) * _MARK_WIDTH), 2)
        free = mark.label_x - _MARK_WIDTH
    return marks
