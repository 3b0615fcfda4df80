"""Plans the search data: one index of names, and one of prose."""

from collections.abc import Iterator

import msgspec

from mkdocs_reforge.coverage.report import Report
from mkdocs_reforge.engine.calls import Call, result_of
from mkdocs_reforge.engine.plan import FolderOutput
from mkdocs_reforge.formats.doxygen.text import passages
from mkdocs_reforge.formats.results import Tree
from mkdocs_reforge.loose.reading import LooseFiles
from mkdocs_reforge.model.reference import Summary
from mkdocs_reforge.model.symbols import Symbol
from mkdocs_reforge.names.hierarchy import Hierarchy
from mkdocs_reforge.search.prose import ProsePage, index_prose
from mkdocs_reforge.search.symbols import ClassBases, Searchable, symbol_index
from mkdocs_reforge.sources.inputs import Input

SEARCH_FOLDER = "assets/reforge/search"


def plan_symbols(sources: list[Searchable], hierarchy: Hierarchy, has_prose: bool) -> FolderOutput:
    # As bytes, the symbols reach a worker many times faster than pickled.
    names = msgspec.msgpack.encode((sources, list(hierarchy.bases.items())))
    index = Call(index_symbols, names, has_prose)
    return FolderOutput(f"{SEARCH_FOLDER}/symbols", index.with_time_limit(None))


def plan_prose(trees: list[Tree]) -> list[FolderOutput]:
    pages, texts = [], []
    for tree in trees:
        for url, page in sorted(tree.reference.pages.items()):
            if page.has_prose and not _in_doxygens_words(page):
                title = page.symbol.qualified if page.symbol else page.title or tree.input.title
                pages.append(ProsePage(tree.reference.mount, url, title))
                texts.append(result_of(Call(passages, result_of(tree.pages[url]))))
    index = Call(index_prose, pages, texts).with_time_limit(None)
    return [FolderOutput(f"{SEARCH_FOLDER}/prose", index)] if pages else []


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


def index_symbols(names: bytes, has_prose: bool) -> dict[str, bytes]:
    sources, bases = msgspec.msgpack.decode(names, type=tuple[list[Searchable], ClassBases])
    return symbol_index(sources, bases, has_prose)
