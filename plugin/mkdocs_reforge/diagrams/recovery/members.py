"""The edges of a collaboration graph that stand for attributes."""

from collections import defaultdict

from mkdocs_reforge.diagrams.drawing.node_labels import INNER_SCOPE
from mkdocs_reforge.diagrams.recovery.classes import Matching
from mkdocs_reforge.model.graphs import UNKNOWN_ARGUMENTS, Edge, EdgeKind
from mkdocs_reforge.names.parser import normalised


def join_members(matching: Matching) -> None:
    """Joins each class to the types of its attributes, where it is certain which box that is."""
    draft, places = matching.draft, defaultdict(list)
    for place, node in enumerate(draft.nodes):
        places[node.url].append(place)
    members: dict[tuple[int, int], list[str]] = defaultdict(list)
    for place in range(len(draft.nodes)):
        for used, names in matching.used_by(place):
            found = places.get(used.url, [])
            if not found and draft.outline.map.polygons:
                # Doxygen may link a type to one class, and draw its namesake in an inner scope.
                found = [
                    p for p, node in enumerate(draft.nodes) if (node.label or "").endswith(f"::{used.label}")
                ]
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
    for (source, target), edge in draft.edges.items():
        if edge.kind == "plain" and edge.evidence != "guessed":
            edge.kind = _kind_of(matching, source, target)
    # Only polygons show all edges. Without them, a type's box may be one that has no edge yet.
    if not draft.outline.map.polygons:
        return
    targets = defaultdict(list)
    neighbours: dict[int, set[tuple[str, int | None]]] = defaultdict(set)
    for (source, target), edge in draft.edges.items():
        neighbours[source].add(("to", None if source == target else target))
        neighbours[target].add(("from", None if source == target else source))
        if edge.kind == "uses":
            targets[source, draft.nodes[target].url].append(target)
    # An instance that gets its name has arguments for the types of its own attributes.
    named = -1
    while named < len(matching.names):
        named = len(matching.names)
        for (source, url), places in targets.items():
            types = {used.label: names for used, names in matching.used_by(source) if used.url == url}
            for target, name in _paired(matching, places, list(types), neighbours):
                draft.edges[source, target].label = "\n".join(sorted(types[name]))
                matching.name_instance(target, name)


def _paired(
    matching: Matching,
    places: list[int],
    names: list[str],
    neighbours: dict[int, set[tuple[str, int | None]]],
) -> list[tuple[int, str]]:
    """Which of a template's boxes is which of the instances that one class uses."""
    known = {
        place: name
        for place in places
        for name in names
        if place not in matching.guessed and _spelling(name) == _spelling(matching.names.get(place, ""))
    }
    places = [place for place in places if place not in known]
    names = [name for name in names if name not in known.values()]
    # Boxes with the same edges can be swapped, and the graph stays the same.
    are_alike = len(places) == len(names) and all(
        neighbours[place] == neighbours[places[0]] and place not in matching.names for place in places
    )
    pairs = dict(matching.pair_by_size(places, names))
    if are_alike and not any(UNKNOWN_ARGUMENTS in name for name in names):
        rest = [name for name in names if name not in pairs.values()]
        pairs |= dict(zip((place for place in places if place not in pairs), rest, strict=True))
    return [*known.items(), *pairs.items()]


def _spelling(name: str) -> str:
    """The hierarchy gives the scopes inside template arguments, and a declaration may not."""
    return normalised(INNER_SCOPE.sub("", name))


def _kind_of(matching: Matching, source: int, target: int) -> EdgeKind:
    hints = matching.classes.hints
    url, other = (matching.draft.nodes[end].url for end in (source, target))
    if url not in hints.class_names or not hints.bases:
        return "plain"
    bases = {hints.class_urls.get(base) for base in hints.bases.get(hints.class_names[url], ())}
    is_template = matching.classes.attributes.template_of(url)
    may_be_member = any(used.url == other for used, _ in matching.used_by(source))
    if other in bases:
        # An instance has the bases of its template.
        return "inherits" if is_template and other and other != url and not may_be_member else "plain"
    # An instance may lead to its template, and a template may derive from its parameter, which has no page.
    return "plain" if is_template and (None in bases or (url == other and source != target)) else "uses"
