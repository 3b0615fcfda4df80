"""Plans the search data: one index of names, and one of prose."""

from collections.abc import Iterator

import msgspec

from mkdocs_reforge.coverage.report import Report
from mkdocs_reforge.engine.calls import Call, result_of
from mkdocs_reforge.engine.plan import FolderOutput
from mkdocs_reforge.formats.doxygen.text import passages
from mkdocs_reforge.formats.results import Tree
from mkdocs_reforge.loose.reading import LooseFiles
from mkdocs_reforge.model.reference import Passage, Summary
from mkdocs_reforge.model.symbols import Symbol
from mkdocs_reforge.search.prose import ProsePage, index_prose
from mkdocs_reforge.search.symbols import ClassBases, Searchable, symbol_index
from mkdocs_reforge.sources.inputs import Input

SEARCH_FOLDER = "assets/reforge/search"


def symbol_files(
    sources: list[Searchable], bases: ClassBases, has_prose: bool, has_releases: bool = False
) -> Call[dict[str, bytes]]:
    # As bytes, the symbols reach a worker many times faster than pickled.
    names = msgspec.msgpack.encode((sources, bases))
    return Call(index_symbols, names, has_prose, has_releases).with_time_limit(None)


def plan_prose(trees: list[Tree]) -> list[FolderOutput]:
    found = [each for tree in trees for each in prose_pages(tree)]
    index = Call(index_prose, [page for page, _ in found], [result_of(text) for _, text in found])
    return [FolderOutput(f"{SEARCH_FOLDER}/prose", index.with_time_limit(None))] if found else []


def prose_pages(tree: Tree) -> Iterator[tuple[ProsePage, Call[list[Passage]]]]:
    for url, page in sorted(tree.reference.pages.items()):
        if page.has_prose and not _in_doxygens_words(page):
            title = page.symbol.qualified if page.symbol else page.title or tree.input.title
            yield ProsePage(tree.reference.mount, url, title), Call(passages, result_of(tree.pages[url]))


def _in_doxygens_words(page: Summary) -> bool:
    return page.kind in ("index", "alphabet") or page.url == "graph_legend.html"


def searchables(
    trees: list[Tree], linkable: dict[Input, list[Symbol]], reports: list[Report], loose: list[LooseFiles]
) -> Iterator[Searchable]:
    for tree in trees:
        reference = tree.reference
        yield Searchable(reference.mount, reference.title, linkable[tree.input], listings=reference.listings)
    for report in reports:
        yield Searchable(report.input.mount, report.input.title, report.symbols, report.aliases)
    for files in loose:
        yield Searchable(files.input.mount, files.input.title, files.symbols(), listings={})
        for table in files.tables.values():
            yield Searchable(files.input.mount, files.input.title, table.symbols, table.aliases)


def index_symbols(names: bytes, has_prose: bool, has_releases: bool) -> dict[str, bytes]:
    sources, bases = msgspec.msgpack.decode(names, type=tuple[list[Searchable], ClassBases])
    return symbol_index(sources, bases, has_prose, has_releases)
