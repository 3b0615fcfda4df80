"""What differs between two versions of one tree, report or set of loose files."""

from collections.abc import Iterable
from typing import Literal

from msgspec import Struct, field

from mkdocs_reforge.model.coverage import Tally, Totals
from mkdocs_reforge.model.graphs import Change, EdgeKind, Evidence, Graph, GraphKind, Node
from mkdocs_reforge.model.navigation import Link
from mkdocs_reforge.model.symbols import Access, Symbol

#: `names` are those of parameters, and `value` is that of a variable, an enumerator or a macro.
#: `path` is a file's, and `moved` is for a symbol that its old name still finds. The last four are a class's.
Aspect = Literal[
    "signature", "access", "path", "value", "names", "deprecated", "undeprecated", "documentation",
    "moved", "undocumented", "bases", "final", "members", "layout",
]  # fmt: skip
OPENNESS: dict[Access, int] = {"private": 0, "package": 1, "protected": 2, "public": 3}


class Verdict(Struct, frozen=True):
    #: Ordinary code that compiled may not compile now.
    breaking: bool = False
    #: It compiles, but must be compiled again.
    binary: bool = False
    #: One line, in which text from the input stands between backticks.
    reason: str = ""


def breaking(reason: str) -> Verdict:
    return Verdict(breaking=True, reason=reason)


def binary(reason: str) -> Verdict:
    return Verdict(binary=True, reason=reason)


def code(text: str) -> str:
    """For a reason."""
    return "`" + text.replace("`", "'") + "`"


def worst(verdicts: Iterable[Verdict]) -> Verdict:
    return max(verdicts, key=lambda each: (each.breaking, each.binary, bool(each.reason)), default=HARMLESS)


HARMLESS = Verdict()


class SymbolChange(Struct):
    #: None if it was added.
    old: Symbol | None
    #: None if it was removed.
    new: Symbol | None
    aspects: tuple[Aspect, ...] = ()
    verdict: Verdict = HARMLESS
    #: The symbols that were added or removed with it, such as the members of a class.
    inside: list[Symbol] = []
    #: Whether code outside the project can use it.
    is_public: bool = True
    #: Whether the user has said that this break was meant.
    accepted: bool = False
    #: The old and the new description, if it was reworded.
    words: tuple[str, str] | None = None
    #: For one that is gone, the new page of the class or namespace that it was in.
    scope: Link | None = None
    #: For one that is new to the pages: whether the old version's header had it too.
    was_declared: bool = False

    @property
    def symbol(self) -> Symbol:
        symbol = self.new or self.old
        assert symbol
        return symbol


class PageChange(Struct):
    """A page of prose. Its text is None in the version that lacks it."""

    title: str
    url: str
    old: str | None
    new: str | None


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
    #: Lines that did not run, and whose state in the old version is unknown.
    unpaired: int = 0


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
    #: The names of the old and the new version.
    versions: tuple[str, str] | None = None
    #: Those of them that lack pages or have damaged ones.
    incomplete: list[str] = []
    symbols: list[SymbolChange] = []
    pages: list[PageChange] = []
    dependencies: DependencyChanges = field(default_factory=DependencyChanges)
    coverage: CoverageChanges | None = None
