"""Inheritance and collaboration graphs, from the class hierarchy and the types of attributes."""

from collections import defaultdict, deque
from collections.abc import Iterable
from itertools import permutations

from mkdocs_reforge.diagrams.hints import GraphHints
from mkdocs_reforge.diagrams.recovery.attributes import Attributes
from mkdocs_reforge.diagrams.recovery.drafts import Draft
from mkdocs_reforge.model.graphs import UNKNOWN_ARGUMENTS, EdgeKind, Evidence, Node, Usage
from mkdocs_reforge.model.navigation import Link

#: In characters.
_CLEARLY_LONGER = 2
_MOST_SWAPPED = 30


class Classes:
    """The hints about classes, indexed in the directions that graphs are walked."""

    def __init__(self, hints: GraphHints, usage: Usage) -> None:
        self.hints = hints
        #: The template of each instance, if graphs show that.
        self.templates: dict[str, str] = {}
        self.derived: dict[str, list[str]] = defaultdict(list)
        for name, bases in hints.bases.items():
            for base in bases:
                self.derived[base].append(name)
        self.names: dict[str | None, list[str]] = defaultdict(list)
        for name, url in hints.class_urls.items():
            self.names[url].append(name)
        self.attributes = Attributes(hints, usage)

    def tie_templates(self, drafts: list[Draft]) -> None:
        """With `TEMPLATE_RELATIONS`, most templates' graphs show their instances, as if derived from them."""
        templates = [draft for draft in drafts if draft.keys[0] and len(self.names[draft.keys[0]]) > 1]
        if 2 * sum(draft.keys[0] in draft.keys[1:] for draft in templates) > len(templates):
            for url, template in self.hints.class_names.items():
                for name in self.names[url]:
                    if name != template:
                        self.templates[name] = template
                        self.derived[template].append(name)

    def bases(self, name: str) -> list[str]:
        return self.hints.bases.get(name, []) + ([self.templates[name]] if name in self.templates else [])


def join_classes(draft: Draft, classes: Classes) -> "Matching":
    matching = Matching(draft, classes)
    if draft.kind == "inheritance" and draft.root in matching.names:
        matching.spread([draft.root], upward=True)
        matching.spread([draft.root], upward=False)
    reached = set(matching.names) if draft.kind == "inheritance" else set()
    matching.name_the_unambiguous()
    while starts := [place for place in matching.names if place not in reached]:
        reached.update(starts)
        matching.spread(starts, upward=True)
        if draft.kind == "hierarchy":
            matching.spread(starts, upward=False)
        if draft.kind == "collaboration" and reached.issuperset(matching.names):
            matching.name_used_instances()
    return matching


class Matching:
    """Finds which box is which class. A link does not say, since instances share their template's page."""

    def __init__(self, draft: Draft, classes: Classes) -> None:
        self.draft = draft
        self.classes = classes
        self.names: dict[int, str] = {}
        self.places: dict[str, int] = {}
        self.guessed: set[int] = set()
        self.free: dict[str | None, list[int]] = defaultdict(list)
        for place, node in enumerate(draft.nodes):
            if place == draft.root:
                if name := classes.hints.class_names.get(node.url or ""):
                    self._name(place, name)
            elif not draft.outline.by_dot and node.label in classes.hints.class_urls:
                self._name(place, node.label)
            else:
                self.free[node.url].append(place)

    def _name(self, place: int, name: str) -> None:
        self.names[place], self.places[name] = name, place
        self.draft.nodes[place].label, self.draft.nodes[place].note = name, ""

    def name_the_unambiguous(self) -> None:
        first, title = self.draft.nodes[0] if self.draft.nodes else None, self.draft.outline.map.name
        # A hierarchy's map is named for its first node.
        if self.draft.root is None and first and self.classes.hints.class_urls.get(title, "") == first.url:
            self._name(self.free[first.url].pop(0), title)
        for url, places in self.free.items():
            names = [name for name in self.classes.names.get(url, ()) if name not in self.places]
            # The hierarchy does not list the instances that are only the types of members.
            if self.draft.kind == "collaboration" and self.classes.attributes.template_of(url):
                continue
            if url and len(places) == 1 and len(self.classes.names.get(url, ())) == 1 and names:
                self._name(places.pop(), names[0])

    def used_by(self, place: int) -> Iterable[tuple[Link, list[str]]]:
        """The class of each of a box's attributes, with the attributes' names."""
        name = None if place in self.guessed else self.names.get(place)
        return self.classes.attributes.of(self.draft.nodes[place].url or "", name).items()

    def name_used_instances(self) -> None:
        """The types of attributes name a template's boxes, if there are as many types as boxes."""
        wanted = defaultdict(set)
        for place in self.names:
            for used, _ in self.used_by(place):
                if self.classes.attributes.template_of(used.url) and used.label not in self.places:
                    wanted[used.url].add(used.label)
        for url, found in wanted.items():
            for place, name in self.pair_by_size(self.free[url], found):
                self.name_instance(place, name)

    def pair_by_size(self, places: list[int], names: Iterable[str]) -> list[tuple[int, str]]:
        """The longer name needs the larger box. That proves nothing of names that are about as long."""
        ordered = sorted(names, key=len)
        if len(ordered) != len(places) or (places[1:] and any(UNKNOWN_ARGUMENTS in n for n in ordered)):
            return []
        return [
            (place, name)
            for place, name in zip(sorted(places, key=self._area), ordered, strict=True)
            if all(abs(len(other) - len(name)) > _CLEARLY_LONGER for other in ordered if other != name)
        ]

    def name_instance(self, place: int, name: str) -> None:
        free = self.free[self.draft.nodes[place].url]
        if place in free and name not in self.places and UNKNOWN_ARGUMENTS not in name:
            free.remove(place)
            self._name(place, name)

    def check_instances(self) -> None:
        """Swaps instances that were told apart by size, if their polygons then fit the hierarchy better."""
        nodes, edges = self.draft.nodes, defaultdict(list)
        for pair in self.draft.edges:
            for end in pair:
                edges[end].append(pair)

        def faults(*places: int) -> int:
            ends = ((self.names.get(a, ""), self.names.get(b)) for p in places for a, b in edges[p])
            return sum(base not in self.classes.bases(derived) for derived, base in ends)

        def swap(one: int, other: int) -> None:
            first, second = self.names[one], self.names[other]
            self._name(one, second)
            self._name(other, first)

        instances = defaultdict(list)
        for place in sorted(self.names.keys() - {self.draft.root}):
            instances[nodes[place].url].append(place)
        for places in instances.values():
            for one, other in permutations(places[:_MOST_SWAPPED], 2):
                if before := faults(one, other):
                    swap(one, other)
                    if faults(one, other) >= before:
                        swap(one, other)
        self.guessed = {place for place in self.guessed if faults(place)}
        for (source, target), edge in self.draft.edges.items():
            if source in self.names and target in self.names:
                edge.kind = self._kind(source, target)

    def _kind(self, source: int, target: int) -> EdgeKind:
        return (
            "template" if self.classes.templates.get(self.names[source]) == self.names[target] else "inherits"
        )

    def mark_unknown_instances(self) -> None:
        for place, node in enumerate(self.draft.nodes):
            is_unsure = place in self.guessed or (place not in self.names and place != self.draft.root)
            if (
                is_unsure
                and self.draft.outline.by_dot
                and (template := self.classes.attributes.template_of(node.url))
            ):
                node.label = template + UNKNOWN_ARGUMENTS
            elif place not in self.names and node.url and len(self.classes.names[node.url]) == 1:
                node.label = self.classes.names[node.url][0]

    def spread(self, starts: list[int], upward: bool) -> None:
        """Follows bases or derived classes from named boxes, and names the boxes that it comes to."""
        queue, seen = deque(starts), set(starts)
        while queue:
            place = queue.popleft()
            own = self.names[place]
            names = self.classes.bases(own) if upward else self.classes.derived.get(own, [])
            evidence = self._place(place, [name for name in names if name not in self.places], upward)
            for name in names:
                if (other := self.places.get(name)) is not None:
                    pair = (place, other) if upward else (other, place)
                    if self.draft.may_precede(pair[1], pair[0]) or self.draft.kind == "collaboration":
                        self.draft.join(*pair, evidence.get(name, "exact"), self._kind(*pair))
                    if other not in seen:
                        seen.add(other)
                        queue.append(other)

    def _place(self, start: int, names: list[str], upward: bool) -> dict[str, Evidence]:
        draft = self.draft
        groups = defaultdict(list)
        for name in names:
            groups[self.classes.hints.class_urls.get(name)].append(name)
        evidence: dict[str, Evidence] = {}
        for url, group in groups.items():
            if url is None and upward and not self._has_unlinked_boxes():
                for name in group:
                    self._name(draft.add(Node("", name)), name)
                continue
            free = self.free[url]
            if draft.kind != "collaboration" or len(free) > len(group):
                free = [
                    p
                    for p in free
                    if (draft.may_precede(p, start) if upward else draft.may_precede(start, p))
                ]
            nearest = sorted(free, key=lambda place: self._distance(start, place))[: len(group)]
            is_sole = url is not None and len(self.classes.names[url]) == 1
            grade: Evidence = "exact" if is_sole else "deduced" if len(free) == len(group) else "guessed"
            # The longer name needs the larger box.
            for place, name in zip(sorted(nearest, key=self._area), sorted(group, key=len), strict=False):
                self.free[url].remove(place)
                self._name(place, name)
                evidence[name] = grade
                if grade == "guessed":
                    self.guessed.add(place)
        return evidence

    def _has_unlinked_boxes(self) -> bool:
        """Old maps, and those drawn without dot, have no area for a class that has no page."""
        root = self.draft.root
        return root is None or self.draft.boxes[root] is not None

    def _distance(self, one: int, other: int) -> tuple[int, int]:
        """In ranks, roughly, and then across them."""
        a, b = self.draft.boxes[one], self.draft.boxes[other]
        if not a or not b:
            return 0, other
        across, along = abs(a.left + a.right - b.left - b.right), abs(a.top + a.bottom - b.top - b.bottom)
        return (across // 20, along) if self.draft.is_sideways else (along // 20, across)

    def _area(self, place: int) -> int:
        box = self.draft.boxes[place]
        return (box.right - box.left) * (box.bottom - box.top - 12) if box else 0
