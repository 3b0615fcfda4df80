"""The page of public functions that never ran, and of those that were not measured."""

from collections import Counter, defaultdict
from collections.abc import Iterable

from msgspec import Struct

from mkdocs_reforge.coverage.pages import CoverageContext
from mkdocs_reforge.model.coverage import Tally
from mkdocs_reforge.model.documents import Document
from mkdocs_reforge.model.navigation import Link
from mkdocs_reforge.model.symbols import Symbol


class Untested(Struct):
    symbol: Symbol
    #: Of its documentation.
    url: str
    #: Its lines in the report.
    link: Link
    lines: Tally


class UnmeasuredGroup(Struct):
    """The functions of one class, namespace or file that have no coverage data."""

    owner: Link
    functions: list[Link]
    #: How many of its public functions were measured.
    measured: int


def group_unmeasured(
    unmeasured: Iterable[tuple[Link, Link]], measured: Iterable[Link]
) -> list[UnmeasuredGroup]:
    """Takes each function after its owner, and the owner of each measured one. Wholly unmeasured go first."""
    functions, counts = defaultdict(list), Counter(measured)
    for owner, function in unmeasured:
        functions[owner].append(function)
    groups = [UnmeasuredGroup(owner, links, counts[owner]) for owner, links in functions.items()]
    return sorted(groups, key=lambda group: (bool(group.measured), -len(group.functions), group.owner.label))


def untested_page(
    place: CoverageContext, untested: list[Untested], measured: int, groups: list[UnmeasuredGroup]
) -> Document:
    content = place.templates.render(
        "coverage/untested.html",
        place=place,
        untested=untested,
        measured=measured,
        unmeasured=sum(len(group.functions) for group in groups),
        unmeasured_groups=groups,
    )
    return Document(
        place.title, content, f"{len(untested):,} of {measured:,} measured public functions never ran."
    )
