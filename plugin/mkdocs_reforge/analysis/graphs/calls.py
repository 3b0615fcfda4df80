"""Call and caller graphs, from the "References" and "Referenced by" lists of members."""

from collections import Counter, defaultdict

from mkdocs_reforge.analysis.graphs.drafts import Draft
from mkdocs_reforge.model.graphs import Usage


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
