"""What became of each file of a source."""

import re
from collections.abc import Iterable, Iterator
from typing import Literal, NamedTuple

from mkdocs_reforge.engine.calls import Call
from mkdocs_reforge.engine.context import Build
from mkdocs_reforge.engine.plan import CopyOutput, ForwardOutput, PageOutput, Plan
from mkdocs_reforge.engine.workers import Failure
from mkdocs_reforge.formats.format import FileFormat, FolderFormat
from mkdocs_reforge.formats.registry import FORMATS
from mkdocs_reforge.formats.results import Tree
from mkdocs_reforge.model.problems import Problem, counted
from mkdocs_reforge.model.urls import join, published
from mkdocs_reforge.project import Project
from mkdocs_reforge.sources.copies import may_be_copied, safe_copy
from mkdocs_reforge.sources.files import InputFile
from mkdocs_reforge.sources.folders import HIDDEN, is_page_name
from mkdocs_reforge.sources.globs import paths_of
from mkdocs_reforge.sources.inputs import Contents, Input

Status = Literal["published", "replaced", "excluded", "damaged", "left behind"]

_NAMED_IN_A_NOTE = 10
_GRAPH_FILE = re.compile(r"(?:_org)?\.\w+$")


class FileOutcome(NamedTuple):
    #: With its source's path before it.
    path: str
    status: Status
    reason: str = ""


def account_for_files(
    build: Build, project: Project, plan: Plan
) -> Iterator[tuple[Contents, list[FileOutcome]]]:
    ledger = _Ledger(build, project, plan)
    return ((contents, sorted(ledger.outcomes(contents))) for contents in project.sources)


def notes_on_files_left(build: Build, project: Project, plan: Plan) -> Iterator[Problem]:
    for contents, outcomes in account_for_files(build, project, plan):
        root = contents.source.paths[0]
        left = [each for each in outcomes if each.status == "left behind" and each.reason != HIDDEN]
        if names := [each.path.removeprefix(f"{root}/") for each in left]:
            listed = ", ".join(names[:_NAMED_IN_A_NOTE]) + ", …" * (len(names) > _NAMED_IN_A_NOTE)
            cause = f"{counted(len(names), 'file')} left behind ({listed}). `mkdocs-reforge check` says why"
            yield Problem(str(root), cause, lost=False)


def refused_copies(build: Build, plan: Plan) -> Iterator[Problem]:
    """The pictures and downloads that a build would refuse, which it learns only as it writes them."""
    copies = {each.file.location: each for each in plan.outputs.values() if isinstance(each, CopyOutput)}
    results = build.workers.map([Call(_try_copy, copy).uncached() for copy in copies.values()])
    for location, result in zip(copies, results, strict=True):
        if isinstance(result, Failure):
            yield Problem(location, result.cause)


def _try_copy(copy: CopyOutput) -> int:
    return len(safe_copy(copy.file))


class _Ledger:
    def __init__(self, build: Build, project: Project, plan: Plan) -> None:
        self._plan = plan
        self._problems = {p.file: p for p in sorted(build.problems, key=lambda problem: problem.lost)}
        self._copied = {each.file.location for each in plan.outputs.values() if isinstance(each, CopyOutput)}
        self._excluded = {join(t.input.mount, url) for t in project.trees for url in t.reference.excluded}
        self._excluded |= {join(r.input.mount, name) for r in project.reports for name in r.excluded}
        self._aliases = {
            input: release.name
            for series in project.series
            for release in series.releases
            for alias in release.aliases
            for input in alias.inputs
        }
        self._redrawn = _graph_names(project.trees)
        self._all_graphs = _graph_names([t.filtering.whole for t in project.trees if t.filtering])

    def outcomes(self, contents: Contents) -> Iterator[FileOutcome]:
        paths = list(paths_of(contents.source))
        homes = {
            f"{input.folder}/{name}".lstrip("/"): (input, name)
            for input in sorted(
                contents.inputs, key=lambda input: isinstance(FORMATS.get(input.format), FileFormat)
            )
            for name in input.files
        }

        merged = {
            file.location
            for input in contents.inputs
            if isinstance(FORMATS.get(input.format), FileFormat)
            for file in input.files.values()
        }

        def path(name: str, location: str) -> str:
            is_merged = len(paths) > 1 and "" in contents.origins
            return location if is_merged or location == str(paths[0]) else contents.path_of(name)

        for name, (location, reason, _) in contents.skipped.items():
            problem = self._problems.get(location)
            yield FileOutcome(
                path(name, location), "damaged" if problem and problem.lost else "left behind", reason
            )
        for name, file in contents.files.items():
            problem = self._problems.get(file.location)
            outcome: tuple[Status, str] | None = None
            if problem and problem.lost:
                outcome = "damaged", problem.cause
            elif file.location in self._copied:
                outcome = "published", ""
            elif (
                file.kind == "tag-file" and join(contents.mount, contents.url_of(name)) in self._plan.outputs
            ):
                outcome = "replaced", "is written again, without what is excluded"
            elif name in homes and (release := self._aliases.get(homes[name][0])):
                outcome = "replaced", f"is the same in {release}"
            elif name in homes:
                outcome = self._of_part(*homes[name], file)
            if not outcome and contents.filter.excludes_file(name):
                outcome = "excluded", ""
            outcome = outcome or ("left behind", problem.cause if problem else _why_left(file, merged))
            yield FileOutcome(path(name, file.location), *outcome)

    def _of_part(self, input: Input, name: str, file: InputFile) -> tuple[Status, str] | None:
        if not isinstance(format := FORMATS.get(input.format), FolderFormat):
            return ("published", "") if format or not input.filter.excludes_file(name) else None
        url = f"{input.mount}/{name}".lstrip("/")
        output = self._plan.outputs.get(published(url)) or self._plan.outputs.get(url)
        if isinstance(output, PageOutput):
            return "published", ""
        if published(url) in self._excluded or url in self._excluded:
            return "excluded", ""
        if isinstance(output, ForwardOutput):
            return "replaced", f"forwards to /{output.target}"
        if _GRAPH_FILE.sub("", url) in self._redrawn:
            return "replaced", "is drawn again"
        if _GRAPH_FILE.sub("", url) in self._all_graphs:
            return "excluded", ""
        if output or format.support_files.search(name) or file.kind == "search-page":
            return "replaced", "the site has its own"
        return None


def _graph_names(trees: Iterable[Tree]) -> set[str]:
    """The URLs of the pictures of their pages' graphs, without suffixes."""
    return {
        join(tree.input.mount, _GRAPH_FILE.sub("", figure.picture))
        for tree in trees
        for page in tree.reference.pages.values()
        for figure in page.figures
    }


def _why_left(file: InputFile, read: set[str]) -> str:
    if file.kind == "template":
        return "is a template, not a finished page"
    if file.location in read:
        return "is a link to a file that is read under its other name"
    if is_page_name(file.name) or file.is_page:
        return "is a page that belongs to no Doxygen tree or genhtml report"
    if not may_be_copied(file.name):
        return "is a script or a style sheet, which is never published"
    return "no published page refers to it; `keep` would publish it"
