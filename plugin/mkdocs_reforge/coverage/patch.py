"""The coverage of the lines that a change adds."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from msgspec import Struct

from mkdocs_reforge.coverage.report import MeasuredFile, Report, shortfall
from mkdocs_reforge.coverage.revisions import first_difference
from mkdocs_reforge.coverage.source_files import match_sources
from mkdocs_reforge.engine.calls import Call, result_of
from mkdocs_reforge.engine.context import Build
from mkdocs_reforge.formats.merging import merge_files
from mkdocs_reforge.model.coverage import Count, ParsedFile, Tally
from mkdocs_reforge.model.problems import BuildError, Problem
from mkdocs_reforge.sources.code import SOURCE_SUFFIXES
from mkdocs_reforge.sources.git import GitError, git_text
from mkdocs_reforge.sources.patches import AddedLines


class PatchFile(Struct):
    #: As the change names it.
    path: str
    lines: Tally
    branches: Tally
    #: The added lines that never ran, as the first and last line of each run.
    missed_runs: list[tuple[int, int]]
    missed: list[int]
    #: The added lines that ran and have a branch that was never taken.
    partial: list[int]
    #: Why its counts may not be of this revision.
    doubt: str


@dataclass
class PatchCoverage:
    files: list[PatchFile]
    #: The changed source files that the coverage data does not have.
    unmeasured: list[str]
    has_branch_data: bool

    @property
    def lines(self) -> Tally:
        return sum((file.lines for file in self.files), Tally())

    @property
    def branches(self) -> Tally:
        return sum((file.branches for file in self.files), Tally())

    def failures(self, least_lines: float | None, least_branches: float | None) -> Iterator[str]:
        """A change that adds nothing that is measured, as one to the documentation, passes."""
        if least_branches is not None and not self.has_branch_data:
            yield "no branches were measured, so the patch's branch coverage cannot be checked"
        gates = (("line", self.lines, least_lines), ("branch", self.branches, least_branches))
        for kind, tally, least in gates:
            if least is not None and (failure := shortfall(f"the patch's {kind} coverage", tally, least)):
                yield failure


class _Checkout(NamedTuple):
    top: Path
    #: Empty outside a repository.
    tracked: list[str]


def patch_coverage(build: Build, reports: list[Report], added: AddedLines, folder: Path) -> PatchCoverage:
    """`folder` is in the checkout that was changed."""
    checkout = _checkout(folder)
    measured = defaultdict(list)
    for report in reports:
        for path, file in _by_checkout_path(report, checkout, added):
            measured[path].append(file)
    if not any(report.files for report in reports):
        raise BuildError("no lines were measured, so the patch has no coverage. Give coverage data")
    if checkout.tracked and not measured:
        raise BuildError(f"{checkout.top}: has none of the measured files. Run this in the measured checkout")
    calls = {
        path: Call(
            _measure, path, added[path], [result_of(f.parsed) for f in files], [f.source for f in files]
        ).uncached()
        for path, files in sorted(measured.items())
        if path in added
    }
    files = list(build.read(calls).values())
    for changed in files:
        if doubt := changed.doubt or max(each.summary.stale for each in measured[changed.path]):
            cause = f"its patch coverage cannot be trusted: {doubt}"
            build.problems.append(Problem(changed.path, cause, lost=False, missing=True))
    unmeasured = [
        path
        for path in sorted(added.keys() - measured.keys())
        if path.lower().endswith(SOURCE_SUFFIXES) and any(r.input.filter.keeps_file(path) for r in reports)
    ]
    has_branches = any(report.root.totals.branches.found for report in reports)
    return PatchCoverage([f for f in files if f.lines.found or f.branches.found], unmeasured, has_branches)


def _checkout(folder: Path) -> _Checkout:
    try:
        top = Path(git_text(folder, "rev-parse", "--show-toplevel"))
        return _Checkout(top.resolve(), list(filter(None, git_text(top, "ls-files", "-z").split("\0"))))
    except GitError:  # A diff file needs no repository.
        return _Checkout(Path.cwd(), [])


def _by_checkout_path(
    report: Report, checkout: _Checkout, added: AddedLines
) -> Iterator[tuple[str, MeasuredFile]]:
    """All files take part, so that a changed one cannot get the counts of another with its name."""
    inside = f"{checkout.top.as_posix()}/"
    files = {
        (file.location if file.location.startswith(inside) else file.origin): file
        for file in report.files.values()
    }
    local = (path.removeprefix(inside) for path in files if path.startswith(inside))
    names = sorted({*checkout.tracked, *added, *local})
    return ((name, files[origin]) for origin, name in match_sources(checkout.top, list(files), names).items())


def _measure(path: str, added: dict[int, str], runs: list[ParsedFile], sources: list[str]) -> PatchFile:
    coverage = merge_files(runs).coverage
    counts = {line: coverage.lines[line] for line in added if line in coverage.lines}
    branches = [branch for branch in coverage.branches if branch.line in added and not branch.unreachable]
    doubt = ""
    if coverage.totals.lines.found and not coverage.lines:
        doubt = "the report has only its totals, and no count for each line"
    elif line := max(first_difference(source, added) for source in sources):
        doubt = f"the change and the measured source differ at line {line}"
    return PatchFile(
        path,
        Tally.of(counts.values()),
        Tally.of(branch.taken for branch in branches),
        _missed_runs(added, counts),
        [line for line, count in counts.items() if not count],
        sorted({branch.line for branch in branches if not branch.taken and counts.get(branch.line)}),
        doubt,
    )


def _missed_runs(added: dict[int, str], counts: dict[int, Count]) -> list[tuple[int, int]]:
    """A run continues over added lines that have no count, such as comments."""
    runs: list[tuple[int, int]] = []
    is_open = False
    for line in added:
        is_open = is_open and line - 1 in added and not counts.get(line)
        if counts.get(line) == 0:
            runs.append((runs.pop()[0] if is_open else line, line))
            is_open = True
    return runs
