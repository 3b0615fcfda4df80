"""What ran: the counts of one file, and totals of any number of them."""

from collections.abc import Iterable, Iterator
from typing import Literal, Self

from msgspec import Struct

from mkdocs_reforge.model.problems import Problem

#: Tracefiles also contain counts such as `1.5e+20`.
Count = int | float
BranchKind = Literal["", "exception", "fallthrough"]
Tone = Literal["good", "fair", "poor", "neutral"]
#: The rates, in percent, from which coverage is fair and good.
Thresholds = tuple[float, float]


class Tally(Struct, frozen=True, array_like=True):
    hit: int = 0
    found: int = 0

    @classmethod
    def of(cls, counts: Iterable[Count | None]) -> Self:
        ran = list(map(bool, counts))
        return cls(sum(ran), len(ran))

    def __add__(self, other: "Tally") -> "Tally":
        return Tally(self.hit + other.hit, self.found + other.found)

    @property
    def missed(self) -> int:
        return self.found - self.hit

    @property
    def percent(self) -> float | None:
        """As genhtml rounds it: 0 and 100 are kept for none and all. None if nothing was measured."""
        if not self.found:
            return None
        rounded = round(self.hit * 100 / self.found, 1)
        return min(max(rounded, 0.1), 99.9) if 0 < self.hit < self.found else rounded

    @property
    def rate(self) -> str:
        return f"{self.percent:.1f}%" if self.found else "-"

    def tone(self, thresholds: Thresholds) -> Tone:
        if (percent := self.percent) is None:
            return "neutral"
        return "poor" if percent < thresholds[0] else "fair" if percent < thresholds[1] else "good"


class Totals(Struct, frozen=True, array_like=True):
    lines: Tally = Tally()
    functions: Tally = Tally()
    branches: Tally = Tally()
    #: MC/DC.
    conditions: Tally = Tally()

    def __iter__(self) -> Iterator[Tally]:
        return iter((self.lines, self.functions, self.branches, self.conditions))

    def __add__(self, other: "Totals") -> "Totals":
        return Totals(
            self.lines + other.lines,
            self.functions + other.functions,
            self.branches + other.branches,
            self.conditions + other.conditions,
        )


class Function(Struct, array_like=True, gc=False):
    """A function as the compiler saw it: each instantiation is one. A line of 0 is unknown."""

    name: str
    count: Count = 0
    line: int = 0
    end: int = 0


class Branch(Struct, array_like=True, gc=False):
    line: int
    block: int
    #: A number, or an expression.
    name: str
    #: None if its condition was never evaluated.
    taken: Count | None
    kind: BranchKind = ""
    #: Marked so by the author, and left out of totals.
    unreachable: bool = False
    #: False where the data says only how many of a line's branches were taken, not which or how often.
    is_counted: bool = True


class Condition(Struct, array_like=True, gc=False):
    """Whether one term of a decision, by being true or false, was seen to decide it (MC/DC)."""

    line: int
    #: The number of terms in the decision, and this one's place among them.
    size: int
    index: int
    sense: bool
    taken: Count
    expression: str
    unreachable: bool = False


class FileCoverage(Struct, omit_defaults=True):
    #: A report's own figures, which can exceed its records. A report without source has only these.
    totals: Totals
    #: By line number, in order.
    lines: dict[int, Count] = {}
    functions: list[Function] = []
    branches: list[Branch] = []
    conditions: list[Condition] = []
    #: A differential report's category of each line, such as `LBC`.
    changes: dict[int, str] = {}
    #: The separate counts of each line that Cobertura lists more than once. Its totals include each.
    repeats: dict[int, list[Count]] = {}

    def recounted(self) -> Totals:
        """The totals of its records, and its stated ones for a kind that has no records."""
        records = (self.lines, self.functions, self.branches, self.conditions)
        kinds = zip(records, self.counted(), self.totals, strict=True)
        return Totals(*(counted if some else stated for some, counted, stated in kinds))

    def counted(self) -> Totals:
        """The totals of its records."""
        lines: Iterable[Count] = self.lines.values()
        if self.repeats:
            lines = (each for line, count in self.lines.items() for each in self.repeats.get(line, [count]))
        return Totals(
            Tally.of(lines),
            Tally.of(function.count for function in self.functions),
            Tally.of([branch.taken for branch in self.branches if not branch.unreachable]),
            Tally.of(condition.taken for condition in self.conditions if not condition.unreachable),
        )


class ParsedFile(Struct, omit_defaults=True):
    """All that a report or some tracefiles say about one file."""

    coverage: FileCoverage
    #: Its text, where a report shows it.
    source: str = ""
    #: Digests of its lines as they were measured.
    checksums: dict[int, str] = {}
    #: Its path, as far as a page gives it.
    path: str = ""
    #: What a pasted table says of its report, as in `About`.
    facts: list[tuple[str, str]] = []
    #: The format of its lines' anchors.
    anchor: str = "L%d"
    problems: list[Problem] = []


class About(Struct, omit_defaults=True):
    """What a report says of itself."""

    #: Such as its test's name and date, by their labels.
    facts: list[tuple[str, str]] = []
    #: The name and description of each test.
    tests: list[tuple[str, str]] = []
