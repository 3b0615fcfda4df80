"""Pairs the parts of two versions, and compares each pair."""

from collections.abc import Iterator
from posixpath import relpath

from msgspec.structs import replace

from mkdocs_reforge.build.changes.coverage import compare_reports
from mkdocs_reforge.build.changes.loose import compare_loose
from mkdocs_reforge.build.changes.trees import compare_trees
from mkdocs_reforge.build.context import Build
from mkdocs_reforge.build.coverage import Report
from mkdocs_reforge.build.loose import Loose
from mkdocs_reforge.build.project import Project, read_parts
from mkdocs_reforge.build.trees import Tree
from mkdocs_reforge.model.changes import Changes
from mkdocs_reforge.model.problems import BuildError, Problem
from mkdocs_reforge.model.settings import Source
from mkdocs_reforge.sources.parts import Part

Version = Tree | Report | Loose


def compare_with_baseline(
    build: Build, project: Project, source: Source, baseline: Source
) -> list[tuple[Version, Changes]]:
    """Each part of a source in the project that the baseline has too, with what changed in it."""
    known = len(build.problems)
    earlier = read_parts(build, (baseline,))
    # Nothing of the baseline is published, so only what could not be read of it matters.
    build.problems[known:] = [problem for problem in build.problems[known:] if problem.fails_gates]
    olds, news = _versions(earlier, baseline), _versions(project, source)
    found = []
    for old, new in _paired(olds, news):
        if changes := _compare(build, old, new):
            found.append((new, replace(changes, title=new.part.title, mount=new.part.mount)))
            olds, news = [v for v in olds if v is not old], [v for v in news if v is not new]
    if not found:
        raise BuildError(
            f"{baseline.paths[0]} and {source.paths[0]} have nothing in common to compare."
            " Give two versions of one Doxygen tree, coverage report, navtree array or graph."
        )
    for part in (version.part for version in olds + news):
        cause = f"its part {part.title!r} is not compared, since the other version lacks it"
        is_gone = part.source is baseline
        build.problems.append(Problem(str(part.source.paths[0]), cause, lost=False, missing=is_gone))
    return found


def _versions(project: Project, source: Source) -> list[Version]:
    loose = [each for each in project.loose if each.arrays or each.graphs]
    versions: list[Version] = [*project.trees, *loose, *project.coverage()]
    return [version for version in versions if version.part.source is source]


def _paired(old: list[Version], new: list[Version]) -> Iterator[tuple[Version, Version]]:
    """Those in the same place, and then the first of each kind that is left, wherever they are."""
    for is_coverage in (False, True):
        sides = [[each for each in side if isinstance(each, Report) == is_coverage] for side in (old, new)]
        olds, news = ({_place(each, side[0].part): each for each in side} for side in sides)
        for place in [place for place in news if place in olds]:
            yield olds.pop(place), news.pop(place)
        if len(olds) == len(news) == 1:
            yield olds.popitem()[1], news.popitem()[1]


def _place(version: Version, first: Part) -> str:
    """Pasted tables share a folder, and go by the files that they show."""
    if isinstance(version, Report) and version.part.kind == "loose":
        return min(version.files, default="")
    return relpath(f"/{version.part.mount}", f"/{first.mount}")


def _compare(build: Build, old: Version, new: Version) -> Changes | None:
    if isinstance(old, Report) and isinstance(new, Report):
        return Changes(coverage=compare_reports(build, old, new))
    assert not isinstance(old, Report)
    assert not isinstance(new, Report)
    if isinstance(old, Loose) or isinstance(new, Loose):
        return compare_loose(build, old, new)
    return compare_trees(build, old, new)
