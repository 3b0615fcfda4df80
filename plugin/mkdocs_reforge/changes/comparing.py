"""Pairs the inputs of two versions, and compares each pair."""

import os
from collections.abc import Iterator
from pathlib import Path
from posixpath import relpath

from msgspec.structs import replace

from mkdocs_reforge.changes.api import Api
from mkdocs_reforge.changes.coverage import compare_reports
from mkdocs_reforge.changes.dependencies import of_graphs, of_project
from mkdocs_reforge.changes.facts import TreeFacts, graphs_of
from mkdocs_reforge.changes.headers import untouched
from mkdocs_reforge.changes.prose import add_descriptions, compare_prose
from mkdocs_reforge.changes.records import Changes, DependencyChanges
from mkdocs_reforge.changes.structure import compare_bases, compare_files
from mkdocs_reforge.changes.symbols import compare_names, compare_symbols
from mkdocs_reforge.coverage.report import Report
from mkdocs_reforge.diagrams.comparing import compare_all, pair_graphs
from mkdocs_reforge.engine.calls import Call, text_of
from mkdocs_reforge.engine.context import Build
from mkdocs_reforge.engine.workers import without_collections
from mkdocs_reforge.formats.doxygen.navtree import listed_symbols, read_navtree
from mkdocs_reforge.formats.results import Tree
from mkdocs_reforge.loose.reading import LooseFiles
from mkdocs_reforge.model.graphs import Graph
from mkdocs_reforge.model.navigation import NavEntry
from mkdocs_reforge.model.problems import BuildError, Problem
from mkdocs_reforge.model.settings import Source
from mkdocs_reforge.model.symbols import CLASS_KINDS
from mkdocs_reforge.sources.inputs import Input
from mkdocs_reforge.sources.revisions import git_name

Version = Tree | Report | LooseFiles


def compare_versions(
    build: Build, olds: list[Version], news: list[Version], sources: tuple[Source, Source]
) -> list[tuple[Version, Changes]]:
    """Each input of the new source that the old one has too, with what changed in it."""
    baseline, source = sources
    found = []
    for old, new in _paired(olds, news):
        if changes := _compare(build, old, new):
            changes.title, changes.mount, changes.versions = (
                new.input.title,
                new.input.mount,
                _version_names(old, new, build.settings.project_dir),
            )
            found.append((new, changes))
            olds, news = [v for v in olds if v is not old], [v for v in news if v is not new]
    if not found:
        raise BuildError(
            f"{baseline.paths[0]} and {source.paths[0]} have nothing in common to compare."
            " Give two versions of one Doxygen tree, coverage report, navtree array or graph."
        )
    for input in (version.input for version in olds + news):
        cause = f"{input.title!r} is not compared, since the other version lacks it"
        is_gone = input.source is baseline
        build.problems.append(Problem(str(input.source.paths[0]), cause, lost=False, missing=is_gone))
    return found


def _paired(old: list[Version], new: list[Version]) -> Iterator[tuple[Version, Version]]:
    """Pairs inputs in the same folder. If one of a kind is left on each side, those two are a pair too."""
    for is_coverage in (False, True):
        sides = [[each for each in side if isinstance(each, Report) == is_coverage] for side in (old, new)]
        olds, news = ({_place(each, side[0].input): each for each in side} for side in sides)
        for place in [place for place in news if place in olds]:
            yield olds.pop(place), news.pop(place)
        if len(olds) == len(news) == 1:
            yield olds.popitem()[1], news.popitem()[1]


def _place(version: Version, first: Input) -> str:
    """Pasted tables share a folder, so each is identified by the files that it shows."""
    if isinstance(version, Report) and version.is_excerpt:
        return min(version.files, default="")
    return relpath(f"/{version.input.mount}", f"/{first.mount}")


def _compare(build: Build, old: Version, new: Version) -> Changes | None:
    if isinstance(old, Report) and isinstance(new, Report):
        return Changes(coverage=compare_reports(build, old, new))
    assert not isinstance(old, Report)
    assert not isinstance(new, Report)
    if isinstance(old, LooseFiles) or isinstance(new, LooseFiles):
        return compare_loose(build, old, new)
    return compare_trees(TreeFacts(build, old), TreeFacts(build, new))


@without_collections()
def compare_trees(old: TreeFacts, new: TreeFacts) -> Changes:
    return new.build.remembered(Call(_compare_trees, old, new))


def _compare_trees(old_facts: TreeFacts, new_facts: TreeFacts) -> Changes:
    build, old, new = new_facts.build, old_facts.tree, new_facts.tree
    headers = old_facts.headers.before(new_facts.headers), new_facts.headers
    settled = _untouched(old_facts, new_facts)
    before, after = old_facts.structure(settled[0]), new_facts.structure(settled[1])
    apis = (
        old_facts.api.for_comparison(headers[0], settled[0]),
        new_facts.api.for_comparison(headers[1], settled[1]),
    )
    _read_edited_classes(*apis)
    symbols = compare_symbols(*apis)
    add_descriptions(build, old, new, symbols)
    files, includes = compare_files(before, after, headers[0].is_public)
    for pattern in sorted(set(headers[0].unmatched()) & set(headers[1].unmatched())):
        cause = f"has no header that the public pattern {pattern!r} matches"
        build.problems.append(Problem(str(new.input.source.paths[0]), cause, lost=False, missing=True))
    dependencies = Call(of_project, includes, compare_bases(before, after, symbols)).with_time_limit(None)
    return Changes(
        symbols=symbols + files,
        pages=compare_prose(build, old, new) if before.has_indexes and after.has_indexes else [],
        dependencies=build.read({new.input.title: dependencies}).get(new.input.title, DependencyChanges()),
    )


def _read_edited_classes(old: Api, new: Api) -> None:
    """A class is taken from its listing only if both versions have one. Otherwise they would differ."""
    edited = old.headers.edited(new.headers), new.headers.edited(old.headers)
    for class_ in (symbol for symbol in old.symbols if symbol.kind in CLASS_KINDS):
        namesakes = (each for each in new.named(class_.qualified) if each.url == class_.url)
        twin = next(namesakes, None) or new.class_named(class_.qualified)
        before = twin and old.headers.source_of(class_, edited[0])
        if twin and before and (after := new.headers.source_of(twin, edited[1])):
            old.sources[class_.qualified], new.sources[twin.qualified] = before, after


def _version_names(old: Version, new: Version, project: Path) -> tuple[str, str]:
    """Their project numbers if those differ, or else their paths."""

    def number(version: Version) -> str:
        pages = version.reference.pages.values() if isinstance(version, Tree) else ()
        return next((page.version for page in pages if page.version), "")

    if number(old) and number(new) and number(old) != number(new):
        return number(old), number(new)
    return _path_name(old, project), _path_name(new, project)


def _path_name(version: Version, project: Path) -> str:
    """The page is published, so it does not name the folders that lead to the project."""
    path = version.input.source.paths[0]
    if path.is_relative_to(project.parent):
        return git_name(path) or Path(os.path.relpath(path, project)).as_posix()
    return git_name(path) or "/".join(path.parts[-2:])


def _untouched(old: TreeFacts, new: TreeFacts) -> tuple[set[str], set[str]]:
    """Finds unchanged code where the trees are from different Doxygens or differ in SEPARATE_MEMBER_PAGES."""
    if old.has_member_pages == new.has_member_pages and old.generator == new.generator:
        return set(), set()
    return untouched(old.tree.reference, new.tree.reference, old.headers.code, new.headers.code)


def compare_loose(build: Build, old: LooseFiles | Tree, new: LooseFiles | Tree) -> Changes | None:
    """None if they have nothing in common. Of a tree, only what the loose files show is compared."""
    arrays = _arrays(build, old, new), _arrays(build, new, old)
    olds, news = _graphs(build, old), _graphs(build, new)
    graphs = list(pair_graphs(olds, news))
    if not graphs and len(olds) == len(news) == 1 and olds[0].kind == news[0].kind:
        graphs = [(olds[0], news[0])]
    if not graphs and not all(arrays):
        return None
    return compare_states(*(arrays if all(arrays) else ([], [])), graphs)


def _graphs(build: Build, side: LooseFiles | Tree) -> list[Graph]:
    if isinstance(side, Tree):
        return graphs_of(build, side)
    return [graph for graphs in side.graphs.values() for graph in graphs if graph.side != "old"]


def _arrays(build: Build, side: LooseFiles | Tree, other: LooseFiles | Tree) -> list[NavEntry]:
    if isinstance(side, LooseFiles):
        return list(side.arrays.values())
    names = (
        {f"{array.label}.js" for array in other.arrays.values()} if isinstance(other, LooseFiles) else set()
    )
    files = (file for file in side.input.files.values() if file.path.name in names and file.kind == "navtree")
    arrays = list(build.read({file.name: Call(read_navtree, text_of(file)) for file in files}).values())
    if side.filtering:
        return [replace(a, children=side.filtering.without_hidden(a.children)) for a in arrays]
    return arrays


def compare_states(old: list[NavEntry], new: list[NavEntry], graphs: list[tuple[Graph, Graph]]) -> Changes:
    return Changes(
        symbols=compare_names(listed_symbols(old), listed_symbols(new)),
        dependencies=of_graphs([found.graph for found in compare_all(graphs)]),
    )


def compare_diff(excerpts: list[tuple[NavEntry, NavEntry]], states: list[Graph]) -> Changes:
    """In `states`, each graph's old state is followed by its new one."""
    graphs = list(zip(states[::2], states[1::2], strict=True))
    return compare_states([old for old, _ in excerpts], [new for _, new in excerpts], graphs)
