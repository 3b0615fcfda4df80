"""The edges of a collaboration graph that stand for attributes."""

from collections import defaultdict

from mkdocs_reforge.diagrams.recovery.classes import Matching
from mkdocs_reforge.model.graphs import Edge


def join_members(matching: Matching) -> None:
    """Joins each class to the types of its attributes, where it is certain which box that is."""
    draft, places = matching.draft, defaultdict(list)
    for place, node in enumerate(draft.nodes):
        places[node.url].append(place)
    members: dict[tuple[int, int], list[str]] = defaultdict(list)
    for place in range(len(draft.nodes)):
        for used, names in matching.used_by(place):
            found = places.get(used.url, [])
            if len(found) > 1:
                found = [
                    p for p in found if matching.names.get(p) == used.label and p not in matching.guessed
                ]
            if found:
                members[place, found[0]] += names
    for (source, target), names in members.items():
        ends = draft.nodes[source].id, draft.nodes[target].id
        edges = draft.second_edges if (source, target) in draft.edges else draft.edges
        edges[source, target] = Edge(*ends, "exact", "uses", "\n".join(sorted(names)))


def explain_edges(matching: Matching) -> None:
    """Gives a kind and a label to the edges that only the map's shapes showed, as far as the pages prove."""
    draft = matching.draft
    unexplained = defaultdict(list)
    for (source, target), edge in draft.edges.items():
        if edge.kind == "plain" and edge.evidence != "guessed" and _is_no_base(matching, source, target):
            edge.kind = "uses"
            unexplained[source, draft.nodes[target].url].append(target)
    for (source, url), targets in unexplained.items():
        own = [edge for (start, _), edge in draft.edges.items() if start == source]
        shown = {name for edge in own for name in edge.label.splitlines()}
        types: dict[str, list[str]] = defaultdict(list)
        for used, names in matching.used_by(source):
            if used.url == url and shown.isdisjoint(names):
                types[used.label] += names
        # Only polygons show all edges. Without them, a type's box may be one that has no edge yet.
        for target, name in matching.pair_by_size(targets, types) if draft.outline.map.polygons else ():
            draft.edges[source, target].label = "\n".join(sorted(types[name]))
            matching.name_instance(target, name)


def _is_no_base(matching: Matching, source: int, target: int) -> bool:
    hints = matching.classes.hints
    url, other = (matching.draft.nodes[end].url for end in (source, target))
    if url not in hints.class_names or not hints.bases:
        return False
    bases = {hints.class_urls.get(base) for base in hints.bases.get(hints.class_names[url], ())}
    # An instance may lead to its template, and a template may derive from its parameter, which has no page.
    if matching.classes.template_of(url) and (None in bases or (url == other and source != target)):
        return False
    return other not in bases
