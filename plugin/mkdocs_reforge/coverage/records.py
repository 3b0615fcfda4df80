"""The summaries of measured files and folders."""

from collections.abc import Iterator

from msgspec import Struct

from mkdocs_reforge.model.coverage import Count, Tally, Totals
from mkdocs_reforge.model.problems import Problem


class Variant(Struct, array_like=True, gc=False):
    """One of the functions that a compiler made from a source function."""

    raw: str
    demangled: str
    count: Count


class SourceFunction(Struct, array_like=True):
    """A function as its author wrote it."""

    #: With its scope and without template arguments. For a nested function, only the inner part.
    name: str
    #: Short types, as in `vector<…> const&`. None if the name does not contain them.
    parameters: list[str] | None
    const: bool
    #: 0 if unknown.
    line: int
    variants: list[Variant]
    end: int = 0
    lines: Tally = Tally()
    #: Its lambdas, and the methods of its local classes.
    inner: list["SourceFunction"] = []
    is_lambda: bool = False

    @property
    def key(self) -> str:
        return f"{self.line}:{self.variants[0].raw}"

    @property
    def ran(self) -> bool:
        return any(variant.count for variant in self.variants)

    @property
    def instantiations(self) -> Tally:
        """The variants of a constructor or destructor demangle alike, and are one."""
        if len(self.variants) == 1:
            return Tally(int(bool(self.variants[0].count)), 1)
        ran = {variant.demangled for variant in self.variants if variant.count}
        return Tally(len(ran), len({variant.demangled for variant in self.variants}))

    @property
    def calls(self) -> Count | None:
        """None where variants call each other, so that their sum would mislead."""
        counts = [variant.count for variant in self.variants if variant.count]
        return sum(counts) if len(counts) == self.instantiations.hit else None

    @property
    def suffix(self) -> str:
        """What follows the name in its signature."""
        if self.parameters is None:
            return ""
        return f"({', '.join(self.parameters)}){' const' if self.const else ''}"


class FileSummary(Struct):
    totals: Totals
    routines: list[SourceFunction]
    anchor: str
    has_source: bool
    #: Why the source that was found seems to be another revision than the one measured, if it does.
    stale: str
    path: str
    facts: list[tuple[str, str]]
    problems: list[Problem]

    def fragment(self, routine: SourceFunction) -> str:
        """The URL fragment of a function on the file's page."""
        return f"#{self.anchor % routine.line}" if routine.line else "#functions"


class PathEntry(Struct, array_like=True):
    """A file, or a directory with the totals of all that is in it."""

    #: From the report's root, which is `""`.
    path: str
    url: str
    totals: Totals
    #: None for a file.
    children: list["PathEntry"] | None = None

    @property
    def name(self) -> str:
        return self.path.rpartition("/")[2]

    def label_in(self, folder: "PathEntry") -> str:
        return self.path[len(folder.path) :].removeprefix("/") + ("" if self.children is None else "/")

    def skipping_lone_folders(self) -> "PathEntry":
        """The end of a chain such as `src/main/java`, which is shown as one step."""
        lone = self.children[0] if self.children and len(self.children) == 1 else None
        return lone.skipping_lone_folders() if lone and lone.children else self

    def walk(self) -> Iterator["PathEntry"]:
        yield self
        for child in self.children or ():
            yield from child.walk()

    def files(self) -> list["PathEntry"]:
        return [entry for entry in self.walk() if entry.children is None]
