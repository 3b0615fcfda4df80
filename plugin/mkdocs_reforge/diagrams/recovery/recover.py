"""Makes graphs of maps, each from the best evidence that there is for it."""

from collections import Counter, defaultdict

from mkdocs_reforge.diagrams.hints import GraphHints
from mkdocs_reforge.diagrams.recovery.classes import Classes, Matching, join_classes
from mkdocs_reforge.diagrams.recovery.deduction import Deductions, deduce
from mkdocs_reforge.diagrams.recovery.directories import join_directories, join_groups
from mkdocs_reforge.diagrams.recovery.drafts import Draft
from mkdocs_reforge.diagrams.recovery.geometry import join_by_polygons, join_by_position
from mkdocs_reforge.diagrams.recovery.includes import join_includes, mark_more_includers, replay_includes
from mkdocs_reforge.diagrams.recovery.members import explain_edges, join_members
from mkdocs_reforge.model.graphs import CALL_GRAPHS, CLASS_GRAPHS, FILE_GRAPHS, Graph, MappedGraph, Usage


def recover(outlines: list[MappedGraph], hints: GraphHints, usages: list[Usage]) -> list[Graph]:
    """The maps must be from one tree, since what is learnt from one is applied to the others."""
    usage = _merged(usages)
    drafts = [Draft(outline, hints) for outline in outlines]
    matchings = _join_from_pages(drafts, hints, usage)

    unsolved = []
    for draft in (draft for draft in drafts if not draft.whole and draft.kind not in ("directory", "group")):
        if draft.outline.map.polygons:
            join_by_polygons(draft)
            draft.whole = draft.kind in CALL_GRAPHS and all(node.label for node in draft.nodes)
        elif draft.kind == "inheritance":
            join_by_position(draft, may_guess=not hints.bases)
        else:
            unsolved.append(draft)
    bounds = {(url, False): {link.url for link in links} for url, links in hints.includes.items()}
    alone = [draft for draft in unsolved if draft.kind == "collaboration" or draft.outline.presumed]
    shared = [draft for draft in unsolved if draft.kind != "collaboration" and not draft.outline.presumed]
    deduce([draft for draft in shared if draft.kind in FILE_GRAPHS], Deductions(bounds=bounds))
    deduce([draft for draft in shared if draft.kind in CALL_GRAPHS], Deductions())
    for draft in alone:
        deduce([draft], Deductions())
    for draft in (d for d in drafts if len(d.nodes) == 1 and d.nodes[0].label and d.boxes[0]):
        draft.whole = True
        # Doxygen draws a call graph only if it has an edge.
        if draft.kind in CALL_GRAPHS and draft.outline.subject:
            draft.join(0, 0, "deduced")
    for matching in matchings:
        if matching.draft.kind == "collaboration":
            explain_edges(matching)
        elif matching.draft.outline.map.polygons:
            matching.check_instances()
        matching.mark_unknown_instances()
    return [draft.graph() for draft in drafts]


def _join_from_pages(drafts: list[Draft], hints: GraphHints, usage: Usage) -> list[Matching]:
    """Returns which class each box of the class graphs is."""
    classes, matchings = Classes(hints, usage), []
    classes.tie_templates([draft for draft in drafts if draft.kind == "inheritance"])
    includers = defaultdict(set)
    for url, includes in hints.includes.items():
        for include in includes:
            includers[include.url or ""].add(url)
    for draft in drafts:
        if draft.kind == "included-by":
            join_includes(draft, hints)
            mark_more_includers(draft, includers)
        elif draft.kind in CLASS_GRAPHS:
            matchings.append(join_classes(draft, classes))
            if draft.kind == "collaboration":
                join_members(matchings[-1])
        elif draft.kind == "group":
            join_groups(draft, hints)
    replay_includes([draft for draft in drafts if draft.kind == "include"], hints)
    join_calls([draft for draft in drafts if draft.kind in CALL_GRAPHS], usage)
    join_directories([draft for draft in drafts if draft.kind == "directory"], hints)
    return matchings


def _merged(usages: list[Usage]) -> Usage:
    merged = Usage()
    for usage in usages:
        merged.mentions |= usage.mentions
        merged.definitions |= usage.definitions
        merged.attributes |= usage.attributes
        merged.typedefs |= usage.typedefs
    return merged


def join_calls(drafts: list[Draft], usage: Usage) -> None:
    """Joins the nodes of each map. The lists also name variables, which no map has."""
    members = defaultdict(list)
    for member, line in usage.definitions.items():
        members[line].append(member)
    lists: dict[str, dict[str, set[str]]] = defaultdict(dict)
    for member, mentions in usage.mentions.items():
        for mention in mentions:
            lists[mention.opening][member] = {m for url in mention.urls for m in members.get(url) or [url]}

    callees: dict[str, set[str]] = defaultdict(set)
    for inward in (False, True):
        for member, others in _list_of([draft for draft in drafts if draft.inward == inward], lists).items():
            for other in others:
                callees[other if inward else member].add(member if inward else other)
    for draft in drafts:
        places = {key: place for place, key in enumerate(draft.keys) if key}
        for key, place in places.items():
            for callee in callees.get(key, set()) & places.keys():
                draft.join(place, places[callee], "exact")


def _list_of(drafts: list[Draft], lists: dict[str, dict[str, set[str]]]) -> dict[str, set[str]]:
    """The list that most of these graphs start with. So its opening words may be in any language."""
    starts = [(draft.keys[0], draft.keys[1]) for draft in drafts if len(draft.keys) > 1]
    votes = Counter(
        opening
        for opening, listed in lists.items()
        for root, first in starts
        if first in listed.get(root or "", ())
    )
    return next((lists[opening] for opening, count in votes.most_common(1) if 2 * count > len(starts)), {})
