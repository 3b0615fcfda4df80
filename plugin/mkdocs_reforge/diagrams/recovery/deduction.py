"""Edges for maps that no page explains, from their order and shape, and from each other."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field

from mkdocs_reforge.diagrams.recovery.drafts import MAX_NODES, Draft
from mkdocs_reforge.diagrams.recovery.geometry import join_by_position
from mkdocs_reforge.diagrams.recovery.map_order import Ancestry, lowest, narrow
from mkdocs_reforge.model.graphs import Box

_ROUNDS = 4

Size = tuple[int, int]


@dataclass
class Deductions:
    """What is true in every map of one tree. A file's own map shows all of its direct neighbours."""

    edges: dict[str, set[str]] = field(default_factory=dict)
    #: All that a node may lead to, by its key and by whether the walk is inward.
    bounds: dict[tuple[str, bool], set[str | None]] = field(default_factory=dict)
    #: The sizes of the unlinked boxes that a file surely includes, and of those that it may.
    sizes: dict[str, tuple[list[Size], list[Size]]] = field(default_factory=dict)

    def allows(self, near: str | None, far: str | None, inward: bool) -> bool:
        if near is None or far is None:
            return True
        onward, back = self.bounds.get((near, inward)), self.bounds.get((far, not inward))
        return (onward is None or far in onward) and (back is None or near in back)


def deduce(drafts: list[Draft], findings: Deductions) -> None:
    walks = [walk for draft in drafts if (walk := _Walk.of(draft))]
    for _ in range(_ROUNDS if len(walks) > 1 else 1):
        count = sum(len(walk.draft.edges) for walk in walks)
        for walk in walks:
            walk.learn(findings)
            walk.deduce(findings)
            walk.teach(findings)
        if count == sum(len(walk.draft.edges) for walk in walks):
            break
    for walk in walks:
        walk.finish()
    for draft in drafts:
        join_by_position(draft)


class _Walk:
    """A draft in the order in which Doxygen reached its nodes. A partial map leaves gaps in that."""

    def __init__(self, draft: Draft, places: list[int | None]) -> None:
        self.draft = draft
        self.places = places
        self.numbers = {place: number for number, place in enumerate(places) if place is not None}
        self.keys = [None if place is None else draft.keys[place] for place in places]
        self.ancestry: Ancestry | None = None
        # A collaboration graph is drawn from the bottom up, which also changes the order of its list.
        upward = draft.kind == "collaboration"
        self.listing = [] if upward else [self.numbers[place] for place in range(1, len(draft.nodes))]
        self.leaders = [n for n, place in enumerate(places) if n == 0 or place is None or draft.keys[place]]
        self.before = [0] * len(places)
        for number, place in enumerate(places):
            for leader in self.leaders:
                if leader >= number:
                    break
                other = places[leader]
                pair = (place, other) if upward else (other, place)
                if pair[0] is None or pair[1] is None or leader == 0 or draft.may_precede(pair[0], pair[1]):
                    self.before[number] |= 1 << leader

    @classmethod
    def of(cls, draft: Draft) -> "_Walk | None":
        numbers = draft.numbers()
        if not numbers or draft.root != 0 or numbers[0] != min(numbers):
            return None
        places = {number: place for place, number in enumerate(numbers)}
        order = range(numbers[0], max(numbers) + 1) if draft.outline.map.partial else sorted(numbers)
        return cls(draft, [places.get(number) for number in order]) if len(order) <= MAX_NODES else None

    def learn(self, findings: Deductions) -> None:
        places = {key: place for place, key in enumerate(self.draft.keys) if key}
        for key, place in places.items():
            for target in findings.edges.get(key, set()) & places.keys():
                self.draft.join(place, places[target], "deduced")

    def deduce(self, findings: Deductions) -> None:
        draft = self.draft
        known = [draft.directed(self.numbers[a], self.numbers[b]) for a, b in draft.edges]
        sources = [self._sources(number, findings) for number in range(len(self.places))]
        self.ancestry = narrow(sources, self.before, self.listing, known) or self.ancestry
        if self.ancestry:
            for near, far in self._placed(self.ancestry.forced()):
                draft.lead(near, far, "deduced")
            if draft.kind == "include":
                self._match_sizes(findings, self.ancestry)

    def teach(self, findings: Deductions) -> None:
        draft = self.draft
        if draft.kind == "collaboration":
            return
        for source, target in draft.edges:
            if (key := draft.keys[source]) and (other := draft.keys[target]):
                findings.edges.setdefault(key, set()).add(other)
        if (root := draft.keys[0]) and self.ancestry and not draft.outline.map.partial:
            possible = [place for place, number in self.numbers.items() if self.ancestry.firsts[number] & 1]
            findings.bounds[root, draft.inward] = {root} | {draft.keys[place] for place in possible}
            if draft.kind == "include" and draft.boxes[0]:
                sizes = {p: _size(box) for p in possible if (box := draft.boxes[p]) and not draft.keys[p]}
                findings.sizes[root] = (
                    [sizes[p] for p in sizes if (0, p) in draft.edges],
                    list(sizes.values()),
                )

    def finish(self) -> None:
        if not self.ancestry:
            return
        reached = {self.draft.directed(*pair)[1] for pair in self.draft.edges}
        for near, far in self._placed(self.ancestry.likely()):
            if far not in reached:
                self.draft.lead(near, far, "guessed")
        if self.listing and not self.draft.inward:
            for place, number in self.numbers.items():
                earlier = self.places[: max(0, lowest(self.ancestry.firsts[number]))]
                self.draft.nodes[place].reached_from = sum(other is not None for other in earlier)

    def _placed(self, pairs: Iterator[tuple[int, int]]) -> list[tuple[int, int]]:
        ends = ((self.places[near], self.places[far]) for near, far in pairs)
        return [(near, far) for near, far in ends if near is not None and far is not None]

    def _sources(self, number: int, findings: Deductions) -> int:
        sources, key, place = self.before[number], self.keys[number], self.places[number]
        box = None if key or place is None else self.draft.boxes[place]
        for leader in self.leaders:
            if sources >> leader & 1 and (near := self.keys[leader]):
                if box and near in findings.sizes and self.draft.kind == "include":
                    fits = any(_is_like(_size(box), size) for size in findings.sizes[near][1])
                else:
                    fits = findings.allows(near, key, self.draft.inward)
                sources ^= (not fits) << leader
        return sources

    def _match_sizes(self, findings: Deductions, ancestry: Ancestry) -> None:
        """A box is as large as its label, so the same unlinked file has the same size in every map."""
        draft = self.draft
        unlinked = [(p, _size(box)) for p, box in enumerate(draft.boxes) if p and box and not draft.keys[p]]
        for place in self._uncut(findings):
            if (key := draft.keys[place]) not in findings.sizes:
                continue
            number = self.numbers[place]
            below = [
                (other, size)
                for other, size in unlinked
                if draft.may_precede(place, other)
                and lowest(ancestry.firsts[far := self.numbers[other]]) <= number
                and (far < number or ancestry.ancestors[far] >> number & 1)
            ]
            for wanted, count in Counter(findings.sizes[key][0]).items():
                found = [other for other, size in below if _is_like(size, wanted)]
                if len(found) == count:
                    for other in found:
                        draft.join(place, other, "deduced")

    def _uncut(self, findings: Deductions) -> list[int]:
        """Doxygen cuts a graph breadth first. Past the cut, a box of the right size may be another file."""
        draft, shown = self.draft, set(self.keys)
        targets = defaultdict(set)
        for source, target in draft.edges:
            targets[source].add(target)
        cut = {
            place for place, key in enumerate(draft.keys) if not findings.edges.get(key or "", shown) <= shown
        }
        if not cut:
            return list(range(len(draft.nodes)))
        whole: set[int] = set()
        level = {0}
        while level and not level & cut:
            whole |= level
            level = {target for place in level for target in targets[place]} - whole
        return sorted(whole)


def _size(box: Box) -> Size:
    return box.right - box.left, box.bottom - box.top


def _is_like(one: Size, other: Size) -> bool:
    """A map rounds each side to a whole pixel."""
    return abs(one[0] - other[0]) <= 1 and abs(one[1] - other[1]) <= 1
