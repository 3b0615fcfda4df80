"""What the order of a map's areas proves.

Doxygen numbers nodes in depth-first preorder, so a node's *parent* in that walk is the node before it
or one of that node's ancestors. Graphviz lists each node and then its targets in rising order, so a
node's *first* source, the one with the lowest number, never falls along the list, and rises wherever
the numbers fall. Both are ancestors of the node, and both have an edge to it.

Nodes go by their numbers, from 0. A set of nodes is an integer with a bit for each.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise

_ROUNDS = 50


@dataclass
class Ancestry:
    """Each node's candidates."""

    parents: list[int]
    firsts: list[int]
    ancestors: list[int]

    def forced(self) -> Iterator[tuple[int, int]]:
        for node in range(1, len(self.parents)):
            for candidates in {self.parents[node], self.firsts[node]}:
                if candidates.bit_count() == 1:
                    yield highest(candidates), node

    def likely(self) -> Iterator[tuple[int, int]]:
        """Each node's deepest possible first source, in a walk where each hangs as deep as it can."""
        path = 1
        for node in range(1, len(self.parents)):
            if candidates := path & self.parents[node]:
                path &= _up_to(highest(candidates))
            if candidates := path & self.firsts[node]:
                yield highest(candidates), node
            path |= 1 << node


def narrow(
    sources: list[int], before: list[int], listing: list[int], known: list[tuple[int, int]]
) -> Ancestry | None:
    """None if the clues contradict each other.

    For each node, `sources` may have an edge to it and `before` may be its ancestors.
    """
    ancestry = Ancestry(sources.copy(), sources.copy(), [0] * len(sources))
    for source, node in known:
        if source < node:
            ancestry.firsts[node] &= _up_to(source)
            _descend_from(ancestry, source, source, node)
    for _ in range(_ROUNDS):
        state = ancestry.parents + ancestry.firsts
        if not _follow_walk(ancestry, before) or not _follow_listing(ancestry.firsts, listing):
            return None
        for node in range(1, len(sources)):
            for candidates in (ancestry.firsts[node], ancestry.parents[node]):
                if candidates:
                    _descend_from(ancestry, lowest(candidates), highest(candidates), node)
        if state == ancestry.parents + ancestry.firsts:
            break
    return ancestry if all(ancestry.parents[1:]) and all(ancestry.firsts[1:]) else None


def lowest(nodes: int) -> int:
    return (nodes & -nodes).bit_length() - 1


def highest(nodes: int) -> int:
    return nodes.bit_length() - 1


def _up_to(node: int) -> int:
    return (1 << node + 1) - 1


def _from(node: int) -> int:
    return -1 << node


def _follow_walk(ancestry: Ancestry, before: list[int]) -> bool:
    parents, firsts, ancestors = ancestry.parents, ancestry.firsts, ancestry.ancestors
    for node in range(1, len(parents)):
        path = (ancestors[node - 1] | 1 << node - 1) & before[node]
        parents[node] &= path
        above, rest = parents[node], parents[node]
        while rest:
            above |= ancestors[highest(rest)]
            rest ^= 1 << highest(rest)
        ancestors[node] = above & path
        firsts[node] &= ancestors[node]
        if not firsts[node]:
            return False
    return True


def _follow_listing(firsts: list[int], listing: list[int]) -> bool:
    steps = list(pairwise(listing))
    for one, following in steps:
        firsts[following] &= _from(lowest(firsts[one]) + (following < one))
        if not firsts[following]:
            return False
    for one, following in reversed(steps):
        firsts[one] &= _up_to(highest(firsts[following]) - (following < one))
    return all(firsts[node] for node in listing)


def _descend_from(ancestry: Ancestry, least: int, most: int, node: int) -> None:
    """If an ancestor of `node` is numbered from `least` to `most`, all between them descend from it too."""
    floor = _from(least)
    for between in range(most + 1, node + 1):
        ancestry.parents[between] &= floor
