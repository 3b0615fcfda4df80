"""The last resort for a node that nothing else ties to the root: where its box stands."""

from collections import defaultdict

from mkdocs_reforge.analysis.graphs.drafts import MAX_NODES, Draft
from mkdocs_reforge.model.graphs import Evidence


def attach_strays(draft: Draft, may_guess: bool = True) -> None:
    """Joins each to the next rank towards the root, if just one box there can have led to it."""
    root = draft.root
    if root is None or len(draft.nodes) > MAX_NODES or not (middle := draft.span(root)):
        return
    spans = {place: span for place in range(len(draft.nodes)) if (span := draft.span(place))}
    neighbours = defaultdict(set)
    for source, target in draft.edges:
        neighbours[source].add(target)
        neighbours[target].add(source)
    tied = _joined_to(root, neighbours)
    is_class = draft.kind in ("inheritance", "collaboration")
    for place in sorted(spans, key=lambda place: abs(sum(spans[place]) - sum(middle))):
        start, end = spans[place]
        is_after = start >= middle[1]
        if place in tied or not (is_after or (is_class and end <= middle[0])):
            continue
        low, high = (middle[0], start) if is_after else (end, middle[1])
        between = [
            o for o, span in spans.items() if low < sum(span) / 2 < high and (draft.keys[o] or o == root)
        ]
        nearest = min(between, key=lambda other: abs(sum(spans[other]) - start - end), default=root)
        rivals = (other for other in between if other != nearest)
        # Graphviz leaves no two ranks without an edge between them.
        is_chain = all(
            sum(_overlap(spans[end], span) for span in spans.values()) == 1 for end in (place, nearest)
        )
        is_chain &= not draft.outline.map.partial and not any(
            _overlap((low, high), span) and o not in between for o, span in spans.items()
        )
        evidence: Evidence = "deduced" if between == [root] or is_chain else "guessed"
        if evidence == "guessed" and not may_guess:
            continue
        if all(draft.may_precede(nearest, rival) or draft.may_precede(rival, nearest) for rival in rivals):
            source, target = (place, nearest) if is_class and is_after else draft.directed(nearest, place)
            draft.join(source, target, evidence, "inherits" if draft.kind == "inheritance" else "plain")
            tied |= _joined_to(place, neighbours)


def _overlap(one: tuple[int, int], other: tuple[int, int]) -> bool:
    return one[0] < other[1] and other[0] < one[1]


def _joined_to(start: int, neighbours: dict[int, set[int]]) -> set[int]:
    joined, stack = {start}, [start]
    while stack:
        new = neighbours[stack.pop()] - joined
        joined |= new
        stack += new
    return joined
