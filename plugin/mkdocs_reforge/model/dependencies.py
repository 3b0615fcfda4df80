"""Which file of a project includes which, and what follows from that."""

from msgspec import Struct

from mkdocs_reforge.model.graphs import Graph


class File(Struct, array_like=True):
    """It refers to other files by their places in `Dependencies.files`."""

    path: str
    url: str
    includes: list[int]
    #: How many files include it, and how many it includes, directly or through others.
    dependents: int = 0
    pulled_in: int = 0


class Cycle(Struct):
    """Files that all include each other, directly or not."""

    files: list[int]
    #: A shortest way round from the first of them.
    chain: list[int]


class Dependencies(Struct):
    files: list[File]
    cycles: list[Cycle]
    directories: Graph
