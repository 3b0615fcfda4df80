"""A coverage report: the summaries of its functions, files and folders."""

import os
import posixpath
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field
from functools import cached_property
from operator import attrgetter

from msgspec import Struct

from mkdocs_reforge.coverage.paths import safe_url
from mkdocs_reforge.engine.calls import Call, result_of
from mkdocs_reforge.model.coverage import About, Count, FileCoverage, ParsedFile, Tally, Totals
from mkdocs_reforge.model.navigation import NavEntry
from mkdocs_reforge.model.paths import folders_of
from mkdocs_reforge.model.problems import Problem, counted
from mkdocs_reforge.model.symbols import Symbol
from mkdocs_reforge.names.parser import split_scope
from mkdocs_reforge.sources.files import InputFile
from mkdocs_reforge.sources.inputs import Input

_COUNT = attrgetter("count")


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
    #: Its last measured line. Where its end is unknown, the last one before the next function.
    end: int = 0
    #: Empty where its end is unknown.
    lines: Tally = Tally()
    #: Its lambdas, and the methods of its local classes.
    inner: list["SourceFunction"] = []
    is_lambda: bool = False
    #: Whether its lines ran though no call was counted, which happens when a compiler inlines it.
    is_inlined: bool = False

    @property
    def key(self) -> str:
        return f"{self.line}:{self.variants[0].raw if self.variants else self.name}"

    @property
    def ran(self) -> bool:
        return self.is_inlined or any(map(_COUNT, self.variants))

    @property
    def instantiations(self) -> Tally:
        """The variants of a constructor or destructor demangle alike, and are one."""
        if len(self.variants) == 1:
            return Tally(int(bool(self.variants[0].count)), 1)
        ran = {variant.demangled for variant in self.variants if variant.count}
        return Tally(len(ran), len({variant.demangled for variant in self.variants}))

    @property
    def calls(self) -> Count | None:
        """None where variants call each other, so that their sum would mislead, and where it was inlined."""
        counts = list(filter(None, map(_COUNT, self.variants)))
        return sum(counts) if len(counts) == self.instantiations.hit and not self.is_inlined else None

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


@dataclass
class MeasuredFile:
    """Its counts and its text stay in the workers, as calls."""

    url: str
    #: Its path where it was measured, as far as that is known. It is never published.
    origin: str
    parsed: Call[ParsedFile]
    #: Its text, for use as a call's argument.
    source: str
    summarising: Call[FileSummary]
    summary: FileSummary

    @property
    def coverage(self) -> Call[FileCoverage]:
        return Call(_coverage_of, result_of(self.parsed)).uncached()

    @property
    def location(self) -> str:
        """The path of its source on this machine if that was found, or else its origin."""
        source: object = self.source
        return source.location.replace(os.sep, "/") if isinstance(source, InputFile) else self.origin

    def url_of(self, routine: SourceFunction) -> str:
        return self.url + self.summary.fragment(routine)


@dataclass
class Report:
    input: Input
    #: By published path.
    files: dict[str, MeasuredFile]
    about: About = field(default_factory=About)
    #: Gives the URL of a file or folder, without its ending.
    url_of: Callable[[str], str] = safe_url
    #: Whether its code is read from the disk, since its data has none.
    has_local_sources: bool = False
    #: Whether it is a pasted table, which shows a few files and says nothing of the others.
    is_excerpt: bool = False
    #: Old URLs whose pages have moved.
    forwards: dict[str, str] = field(default_factory=dict)
    #: For those of them that were sorted, the column that they were sorted by.
    orders: dict[str, str] = field(default_factory=dict)
    #: The names of genhtml's pages that the filter left out.
    excluded: set[str] = field(default_factory=set)
    #: If there are patterns, the names that they were matched with, by path. It has the excluded files too.
    pattern_names: dict[str, list[str]] = field(default_factory=dict)

    @cached_property
    def root(self) -> PathEntry:
        files = [PathEntry(path, file.url, file.summary.totals) for path, file in self.files.items()]
        return folder_tree(files, self.url_of)

    @property
    def navigation(self) -> list[NavEntry]:
        return _navigation(self.root)

    @property
    def symbols(self) -> list[Symbol]:
        files = [
            Symbol(entry.name, entry.path, "file", entry.url, brief=_brief(entry))
            for entry in self.root.files()
        ]
        return files + [
            Symbol(
                split_scope(routine.name, dots=False)[1],
                routine.name,
                "function",
                file.url_of(routine),
                signature=routine.name + routine.suffix,
                brief=f"{'Ran' if routine.ran else 'Never ran'}, in {path}",
            )
            for path, file, routine in self._routines()
            if not routine.is_lambda
        ]

    @property
    def aliases(self) -> dict[str, str]:
        return {
            variant.raw: file.url_of(routine)
            for _, file, routine in self._routines()
            for each in (routine, *routine.inner)
            for variant in each.variants
            if variant.raw != each.name
        }

    @property
    def summary(self) -> str:
        totals = self.root.totals
        kinds = {
            "lines": totals.lines,
            "functions": totals.functions,
            "branches": totals.branches,
            "MC/DC": totals.conditions,
        }
        rates = [
            f"{kind} {tally.rate} ({tally.hit:,}/{tally.found:,})"
            for kind, tally in kinds.items()
            if tally.found
        ]
        files = counted(len(self.files), "file")
        return ", ".join([files, *rates])

    def _routines(self) -> Iterator[tuple[str, MeasuredFile, SourceFunction]]:
        return (
            (path, file, routine) for path, file in self.files.items() for routine in file.summary.routines
        )


def _coverage_of(reading: ParsedFile) -> FileCoverage:
    return reading.coverage


def _navigation(folder: PathEntry) -> list[NavEntry]:
    children = map(PathEntry.skipping_lone_folders, folder.children or ())
    return [
        NavEntry(child.label_in(folder).removesuffix("/"), child.url, _navigation(child))
        for child in children
    ]


def _brief(file: PathEntry) -> str:
    return f"{file.totals.lines.rate} of lines ran" if file.totals.lines.found else ""


def check_coverage(reports: Iterable[Report], least: float, of_branches: bool = False) -> str | None:
    """Why the reports together cover less than `least` percent of their lines or branches, if they do."""
    totals = sum((report.root.totals for report in reports), Totals())
    tally, kind, kinds = (
        (totals.branches, "branch", "branches") if of_branches else (totals.lines, "line", "lines")
    )
    if not tally.found:
        return f"no {kinds} were measured, so {kind} coverage does not reach {least:g}%"
    return shortfall(f"{kind} coverage", tally, least)


def shortfall(subject: str, tally: Tally, least: float) -> str | None:
    """The exact rate decides, as in lcov: 79.96% is shown as 80.0%, but is under 80."""
    if tally.percent is None or tally.hit * 100 >= round(least * tally.found, 6):
        return None
    rate = tally.rate if tally.percent < least else f"{tally.hit / tally.found:.4%}"
    return f"{subject} is {rate} ({tally.hit:,} of {tally.found:,}), under the required {least:g}%"


def folder_tree(files: list[PathEntry], url_of: Callable[[str], str]) -> PathEntry:
    """The root of the files' directories, each with its totals, and its directories before its files."""
    folders = {"": PathEntry("", "index.html", Totals(), [])}
    for file in files:
        for path in folders_of(file.path):
            if path not in folders:
                folders[path] = PathEntry(path, f"{url_of(path)}/index.html", Totals(), [])
                _add_child(folders, folders[path])
            folders[path].totals += file.totals
        _add_child(folders, file)
    for folder in folders.values():
        folder.children = sorted(
            folder.children or (), key=lambda e: (e.children is None, e.path.lower(), e.path)
        )
    return folders[""]


def _add_child(folders: dict[str, PathEntry], entry: PathEntry) -> None:
    children = folders[posixpath.dirname(entry.path)].children
    assert children is not None
    children.append(entry)
