"""Directory and group graphs."""

from collections import Counter, defaultdict

from mkdocs_reforge.diagrams.hints import RELATION_PAGE, GraphHints
from mkdocs_reforge.diagrams.recovery.drafts import Draft
from mkdocs_reforge.diagrams.recovery.geometry import distance
from mkdocs_reforge.model.graphs import Box, Cluster


def join_directories(drafts: list[Draft], hints: GraphHints) -> None:
    """The count on each edge links to `dir_N_M`, where N and M stand for the directories at its ends."""
    for draft in drafts:
        _nest(draft)
    votes: dict[str, Counter[str | None]] = defaultdict(Counter)
    for draft in drafts:
        for box, _, target in _counts(draft):
            middle = (box.left + box.right) / 2, (box.top + box.bottom) / 2
            boxes = [other for other in draft.boxes if other and other.top >= box.top - 60]
            if boxes:
                votes[target][min(boxes, key=lambda other: distance(middle, other)).url] += 1
    urls = {number: found.most_common(1)[0][0] for number, found in votes.items()} | hints.directories
    for draft in drafts:
        places = {node.url: place for place, node in enumerate(draft.nodes)}
        counts = _counts(draft)
        for box, source, target in counts:
            start, end = places.get(urls.get(source) or "", draft.root), places.get(urls.get(target) or "")
            if start is not None and end is not None:
                is_sure = source in hints.directories and (
                    target in hints.directories or len(votes[target]) == 1
                )
                draft.join(start, end, "exact" if is_sure else "guessed", label=box.title)
                draft.edges[start, end].url = box.url
        draft.whole = sum(edge.evidence == "exact" for edge in draft.edges.values()) == len(counts)


def join_groups(draft: Draft, hints: GraphHints) -> None:
    places = {key: place for place, key in enumerate(draft.keys) if key}
    for key, place in places.items():
        for subgroup in hints.subgroups.get(key, ()):
            if subgroup in places and draft.root in (place, places[subgroup]):
                draft.join(places[subgroup], place, "exact")
    # The graph has no other groups than parents, subgroups and those that share a member with its own.
    joined = {end for pair in draft.edges for end in pair}
    if draft.root is not None and draft.keys[draft.root] in hints.subgroups:
        for place in set(places.values()) - joined - {draft.root}:
            draft.join(draft.root, place, "deduced", "shares")


def _counts(draft: Draft) -> list[tuple[Box, str, str]]:
    found = ((box, RELATION_PAGE.search(box.url or "")) for box in draft.outline.map.boxes)
    return [(box, relation[1], relation[2]) for box, relation in found if relation]


def _nest(draft: Draft) -> None:
    """Boxes around other boxes become clusters. An untitled cluster has its name on a node with no area."""
    boxes = [(node, box) for node, box in zip(draft.nodes, draft.boxes, strict=True) if box]
    frames = [(node.id, box) for node, box in boxes if any(_holds(box, other) for _, other in boxes)]
    frames.sort(key=lambda frame: frame[1].left - frame[1].right)
    draft.nodes, draft.boxes = [], []
    for node, box in boxes:
        node.cluster = next((name for name, frame in reversed(frames) if _holds(frame, box)), None)
        node.label, node.note = box.title or (node.label or "").rpartition("/")[2] or None, ""
        is_frame = (node.id, box) in frames
        if is_frame:
            draft.clusters.append(Cluster(node.id, box.title, box.url, node.cluster))
            node.cluster = node.id
        if not is_frame or not box.title:
            draft.nodes.append(node)
            draft.boxes.append(None if is_frame else box)
    own = draft.outline.subject.url if draft.outline.subject else ""
    draft.root = next((place for place, node in enumerate(draft.nodes) if node.url == own), None)


def _holds(frame: Box, box: Box) -> bool:
    return (
        frame.left < box.left
        and box.right < frame.right
        and frame.top < box.top
        and box.bottom < frame.bottom
    )
