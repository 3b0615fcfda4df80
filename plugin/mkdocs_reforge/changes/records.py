"""What differs between two versions of one tree, report or set of loose files."""

from typing import Literal

from msgspec import Struct, field

from mkdocs_reforge.model.coverage import Tally, Totals
from mkdocs_reforge.model.graphs import Change, EdgeKind, Evidence, Graph, GraphKind, Node
from mkdocs_reforge.model.symbols import Symbol

#: `names` are those of parameters, and `value` is that of a variable, an enumerator or a macro.
Aspect = Literal[
    "signature", "access", "path", "value", "names", "deprecated", "undeprecated", "documentation"
]


class SymbolChange(Struct):
    #: None if it was added.
    old: Symbol | None
    #: None if it was removed.
    new: Symbol | None
    aspects: tuple[Aspect, ...] = ()
    breaking: bool = False
    #: The symbols that were added or removed with it, such as the members of a class.
    inside: list[Symbol] = []

    @property
    def symbol(self) -> Symbol:
        symbol = self.new or self.old
        assert symbol
        return symbol


class NodeChange(Struct):
    node: Node
    #: The subject of the graph that it entered or left. Empty where the graph is the whole project's.
    graph: str


class EdgeChange(Struct):
    source: Node
    target: Node
    change: Change
    graph: GraphKind
    kind: EdgeKind
    evidence: Evidence


class IncludeGrowth(Struct):
    """How many of the project's files a header pulls in."""

    header: Node
    old: int
    new: int


class DependencyChanges(Struct):
    nodes: list[NodeChange] = []
    edges: list[EdgeChange] = []
    #: Each ends with the file that it starts with.
    cycles: list[list[Node]] = []
    heavier: list[IncludeGrowth] = []
    #: The changed edges of each kind of graph, with what joins them.
    graphs: list[Graph] = []


class FunctionChange(Struct):
    name: str
    url: str
    #: Whether it ran. None in a version that lacks it.
    ran: tuple[bool | None, bool | None]
    lines: tuple[Tally, Tally]


class UncoveredLine(Struct):
    number: int
    url: str
    text: str
    #: Its number when it last ran. None for a line that is new.
    was: int | None


class TotalsChange(Struct):
    """Of a file, a directory or a whole report."""

    path: str
    url: str | None
    old: Totals | None
    new: Totals | None
    functions: list[FunctionChange] = []
    uncovered: list[UncoveredLine] = []


class CoverageChanges(Struct):
    old: Totals
    new: Totals
    directories: list[TotalsChange]
    files: list[TotalsChange]

    @property
    def dropped(self) -> bool:
        """The exact rates decide, not the rounded ones."""
        old, new = self.old.lines, self.new.lines
        return new.hit * old.found < old.hit * new.found


class Changes(Struct, kw_only=True):
    """URLs are from the mount of the version that has the thing: the new one, unless it was removed."""

    title: str = ""
    mount: str = ""
    symbols: list[SymbolChange] = []
    dependencies: DependencyChanges = field(default_factory=DependencyChanges)
    coverage: CoverageChanges | None = None
