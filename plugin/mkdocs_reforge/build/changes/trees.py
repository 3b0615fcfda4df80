"""Compares two Doxygen trees."""

from mkdocs_reforge.analysis.changes.apis import Api
from mkdocs_reforge.analysis.changes.code import code_of, untouched
from mkdocs_reforge.analysis.changes.dependencies import of_project
from mkdocs_reforge.analysis.changes.structure import Structure, compare_bases, compare_files
from mkdocs_reforge.analysis.changes.symbols import compare_symbols
from mkdocs_reforge.analysis.graphs.facts import has_include_lists
from mkdocs_reforge.build.calls import Call
from mkdocs_reforge.build.context import Build
from mkdocs_reforge.build.diagrams.reading import read_facts, read_figures
from mkdocs_reforge.build.trees import Tree
from mkdocs_reforge.doxygen.generator import read_generator
from mkdocs_reforge.model.changes import Changes
from mkdocs_reforge.model.graphs import Graph


def compare_trees(build: Build, old: Tree, new: Tree) -> Changes:
    settled = _untouched(build, old, new)
    before, after = _structure(build, old, settled[0]), _structure(build, new, settled[1])
    symbols = compare_symbols(
        Api(old.reference, before.bases, before.untouched), Api(new.reference, after.bases, after.untouched)
    )
    files, includes = compare_files(before, after)
    return Changes(
        symbols=symbols + files, dependencies=of_project(includes, compare_bases(before, after, symbols))
    )


def graphs_of(build: Build, tree: Tree) -> list[Graph]:
    return tree.graphs or list(read_figures(build, tree, read_facts(build, tree)).values())


def _structure(build: Build, tree: Tree, settled: set[str]) -> Structure:
    graphs = [] if has_include_lists(tree.reference) else graphs_of(build, tree)
    return Structure(tree.reference, read_facts(build, tree), graphs, settled)


def _untouched(build: Build, old: Tree, new: Tree) -> tuple[set[str], set[str]]:
    """One Doxygen shows the same code alike, unless it gives each member a page in only one of the trees."""
    layouts = {any(p.members and not p.symbol for p in tree.reference.pages.values()) for tree in (old, new)}
    if len(layouts) == 1 and _generator(build, old) == _generator(build, new):
        return set(), set()
    before, after = (
        build.read({url: Call(code_of, tree.listing(url)) for url in tree.reference.listings})
        for tree in (old, new)
    )
    return untouched(old.reference, new.reference, before, after)


def _generator(build: Build, tree: Tree) -> list[str]:
    names = [tree.reference.pages[url].name for url in tree.reference.listings][:1]
    return list(build.read({name: Call(read_generator, tree.part.files[name]) for name in names}).values())
