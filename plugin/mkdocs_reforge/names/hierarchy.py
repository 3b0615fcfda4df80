"""Which class inherits from which, in all of the site's trees."""

from collections import defaultdict
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from mkdocs_reforge.model.navigation import Link
from mkdocs_reforge.model.reference import Reference
from mkdocs_reforge.model.symbols import Symbol
from mkdocs_reforge.model.urls import across, join
from mkdocs_reforge.names.parser import without_arguments
from mkdocs_reforge.names.typedefs import typedefs_of_classes


class ClassName(NamedTuple):
    mount: str
    #: Qualified, and without template arguments.
    name: str


class _Class(NamedTuple):
    mount: str
    symbol: Symbol

    @property
    def name(self) -> ClassName:
        return ClassName(self.mount, without_arguments(self.symbol.qualified))


@dataclass
class Hierarchy:
    #: Each tree, with the direct bases of its classes by the URL of their pages.
    trees: list[tuple[Reference, dict[str, list[Link]]]]

    @cached_property
    def bases(self) -> dict[ClassName, list[ClassName]]:
        """Some may be indirect. A template shares its bases with its specialisations.

        A typedef has its class as a base, so that the members are found through it.
        """
        bases = {
            ClassName(reference.mount, typedef): [ClassName(reference.mount, target)]
            for reference, _ in self.trees
            for typedef, target in typedefs_of_classes(reference).items()
        }
        for derived, base in self._pairs(indirect=True):
            known = bases.setdefault(name := derived.name, [])
            if (base_name := base.name) != name and base_name not in known:
                known.append(base_name)
        return bases

    def ancestors(self, derived: ClassName) -> list[ClassName]:
        """The nearest come first."""
        found = [derived]
        for name in found:
            found += [base for base in self.bases.get(name, ()) if base not in found]
        return found[1:]

    def providers(self, derived: ClassName, has_member: Callable[[ClassName], bool]) -> list[ClassName]:
        """The ancestors that a class inherits a member from. A class hides the member of its own bases."""
        owners = list(filter(has_member, self.ancestors(derived)))
        hidden = {base for owner in owners for base in self.ancestors(owner)}
        return [owner for owner in owners if owner not in hidden]

    def subclasses_elsewhere(self, mount: str) -> dict[str, list[Link]]:
        """For the classes of one tree, by URL: their direct subclasses in the other trees."""
        subclasses = defaultdict(list)
        for derived, base in self._pairs_across_trees:
            if base.mount == mount:
                link = Link(derived.symbol.qualified, across(mount, derived.mount, derived.symbol.url))
                subclasses[base.symbol.url].append(link)
        return {url: list(dict.fromkeys(links)) for url, links in subclasses.items()}

    @cached_property
    def _pairs_across_trees(self) -> list[tuple[_Class, _Class]]:
        return [
            (derived, base) for derived, base in self._pairs(indirect=False) if derived.mount != base.mount
        ]

    def _pairs(self, *, indirect: bool) -> Iterator[tuple[_Class, _Class]]:
        classes = {
            join(reference.mount, url): _Class(reference.mount, page.symbol)
            for reference, _ in self.trees
            for url, page in reference.pages.items()
            if page.symbol and page.kind == "class"
        }
        for reference, bases in self.trees:
            for url, page in reference.pages.items():
                if page.symbol and page.kind == "class":
                    urls = [base.url for base in bases.get(url, ())]
                    urls += map(reference.relocate, page.ancestors if indirect else ())
                    found = (classes.get(join(reference.mount, each)) for each in urls if each)
                    yield from ((_Class(reference.mount, page.symbol), base) for base in found if base)
