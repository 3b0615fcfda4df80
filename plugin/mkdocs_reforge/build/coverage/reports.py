"""A coverage report after reading."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cached_property, partial

from mkdocs_reforge.analysis.coverage.paths import folder_tree, safe_url
from mkdocs_reforge.build.calls import Call
from mkdocs_reforge.model.coverage import FileCoverage
from mkdocs_reforge.model.documents import Document
from mkdocs_reforge.model.listings import Listing
from mkdocs_reforge.model.navigation import Link, NavEntry
from mkdocs_reforge.model.reports import About, Entry, FileSummary, Reading, Routine
from mkdocs_reforge.model.symbols import Symbol
from mkdocs_reforge.names.parser import split_scope
from mkdocs_reforge.render.plurals import counted
from mkdocs_reforge.sources.files import InputFile
from mkdocs_reforge.sources.parts import Part

Text = Call[str] | InputFile | str


@dataclass
class MeasuredFile:
    """Its counts and its text stay in the workers, as calls."""

    url: str
    #: Its path where it was measured, as far as that is known. It is never published.
    origin: str
    reading: Call[Reading]
    source: Text
    summarising: Call[FileSummary]
    summary: FileSummary

    # What the join adds. URLs are from the report's mount.
    related: list[Link] = field(default_factory=list)
    #: The documentation of each routine, by its key.
    api: dict[str, str] = field(default_factory=dict)
    #: Doxygen's listing of the same revision, and its URL from the site's root.
    listing: tuple[Call[Listing], str] | None = None

    @property
    def coverage(self) -> Call[FileCoverage]:
        return Call(_coverage_of, self.reading, keep=False)

    def url_of(self, routine: Routine) -> str:
        return self.url + self.summary.fragment(routine)


@dataclass
class Report:
    part: Part
    #: By published path.
    files: dict[str, MeasuredFile]
    about: About = field(default_factory=About)
    #: Old URLs whose pages have moved.
    forwards: dict[str, str] = field(default_factory=dict)
    #: The names of genhtml's pages that the filter left out.
    excluded: set[str] = field(default_factory=set)

    # What the join adds.
    related: dict[str, list[Link]] = field(default_factory=dict)
    extra_pages: dict[Link, Call[Document]] = field(default_factory=dict)
    joins: list[str] = field(default_factory=list)

    @cached_property
    def root(self) -> Entry:
        files = [Entry(path, file.url, file.summary.totals) for path, file in self.files.items()]
        return folder_tree(files, partial(url_of_path, self.part))

    @property
    def navigation(self) -> list[NavEntry]:
        return _navigation(self.root) + [NavEntry(link.label, link.url) for link in self.extra_pages]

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
        return "; ".join([", ".join([files, *rates]), *self.joins])

    def _routines(self) -> Iterator[tuple[str, MeasuredFile, Routine]]:
        return (
            (path, file, routine) for path, file in self.files.items() for routine in file.summary.routines
        )


def url_of_path(part: Part, path: str) -> str:
    """genhtml's pages stay where they were, unless no link could have reached them."""
    return path if part.kind == "genhtml" and "#" not in path else safe_url(path)


def _coverage_of(reading: Reading) -> FileCoverage:
    return reading.coverage


def _navigation(folder: Entry) -> list[NavEntry]:
    children = map(Entry.skipping_lone_folders, folder.children or ())
    return [
        NavEntry(child.label_in(folder).removesuffix("/"), child.url, _navigation(child))
        for child in children
    ]


def _brief(file: Entry) -> str:
    return f"{file.totals.lines.rate} of lines ran" if file.totals.lines.found else ""
