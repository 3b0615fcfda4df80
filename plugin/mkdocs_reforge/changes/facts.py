"""What a comparison needs of one tree. It is read once, however many versions the tree is compared with."""

import re
from functools import cached_property

import msgspec
from xxhash import xxh3_128_hexdigest

from mkdocs_reforge.changes.api import Api
from mkdocs_reforge.changes.headers import Headers
from mkdocs_reforge.changes.structure import Structure
from mkdocs_reforge.diagrams.filtering import filtered_graphs
from mkdocs_reforge.diagrams.hints import GraphHints, has_include_lists
from mkdocs_reforge.diagrams.neighbours import bases_of
from mkdocs_reforge.diagrams.reading import read_figures, read_hints
from mkdocs_reforge.engine.calls import Call, text_of
from mkdocs_reforge.engine.context import Build
from mkdocs_reforge.formats.results import Tree
from mkdocs_reforge.model.graphs import Graph

_GENERATOR = re.compile(r"doxygen (\d+\.\d[\d.]*)", re.IGNORECASE)


class TreeFacts:
    def __init__(self, build: Build, tree: Tree) -> None:
        self.build, self.tree = build, tree

    @cached_property
    def headers(self) -> Headers:
        return Headers(self.build, self.tree)

    @cached_property
    def api(self) -> Api:
        """On its own, with nothing taken from another version."""
        return Api(self.tree.reference, bases_of(self._hints), self.headers)

    @cached_property
    def digest(self) -> str:
        """Stands for the tree in the cache's keys."""
        input, source = self.tree.input, self.tree.input.source
        files = [(name, file.digest) for name, file in input.files.items()]
        pages = [page.digest for page in self.tree.reference.pages.values()]
        return xxh3_128_hexdigest(
            msgspec.msgpack.encode((files, pages, source.include, source.exclude, source.public))
        )

    @cached_property
    def has_member_pages(self) -> bool:
        return any(page.members and not page.symbol for page in self.tree.reference.pages.values())

    @cached_property
    def generator(self) -> list[str]:
        reference, files = self.tree.reference, self.tree.input.files
        names = [reference.pages[url].name for url in reference.listings][:1]
        return list(
            self.build.read({name: Call(read_generator, text_of(files[name])) for name in names}).values()
        )

    def structure(self, untouched: set[str]) -> Structure:
        return Structure(self.tree.reference, self._hints, self._include_graphs, untouched)

    @cached_property
    def _hints(self) -> GraphHints:
        return read_hints(self.tree)

    @cached_property
    def _include_graphs(self) -> list[Graph]:
        return [] if has_include_lists(self.tree.reference) else graphs_of(self.build, self.tree)


def graphs_of(build: Build, tree: Tree) -> list[Graph]:
    return list(filtered_graphs(read_figures(build, tree, read_hints(tree)), tree)[0].values())


def read_generator(text: str) -> str:
    """Doxygen's version, or "" if the page does not give it."""
    found = _GENERATOR.search(text)
    return found[1] if found else ""
