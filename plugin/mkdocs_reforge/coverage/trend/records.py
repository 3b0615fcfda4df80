"""What a page shows of a trend."""

from msgspec import Struct

from mkdocs_reforge.model.coverage import Totals

#: The kinds of coverage that are drawn, in the order of `Totals`.
KINDS = {"lines": "Lines", "functions": "Functions", "branches": "Branches"}


class Point(Struct, frozen=True, array_like=True):
    """One report of a trend."""

    #: A commit's short ID, or a release's name.
    name: str
    date: str = ""


class TrendStep(Struct, array_like=True):
    """The totals that a file or folder had in some reports in a row."""

    point: Point
    #: The positions of the first and the last of them.
    start: int
    end: int
    totals: Totals
    #: The kinds that were not measured in a step before it that is left out.
    gaps: list[str] = []


class Drop(Struct, array_like=True):
    point: Point
    subject: str
    position: int
    kind: str
    before: Totals
    after: Totals


class Trend(Struct, array_like=True):
    #: What its points are: "commit" or "release".
    unit: str
    steps: list[TrendStep]
    #: The largest first.
    drops: list[Drop]
    #: The number of points, and those that label the axis, with their positions.
    length: int
    labels: list[tuple[int, Point]]
    #: Whether reports with equal totals share a step.
    only_changes: bool
    #: How many steps are left out to keep the page small.
    omitted: int = 0
    notes: list[str] = []
