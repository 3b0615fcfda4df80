"""Include graphs, from the include lists of file pages."""

from collections import deque

from mkdocs_reforge.analysis.graphs.drafts import Draft
from mkdocs_reforge.analysis.graphs.facts import Facts
from mkdocs_reforge.model.graphs import Node
from mkdocs_reforge.model.navigation import Link

DEFAULT_NODE_LIMIT = 50


def replay_includes(draft: Draft, facts: Facts) -> bool:
    """Builds the graph as Doxygen did. If the map agrees, that gives all edges and all labels."""
    root = draft.keys[0]
    if root is None or root not in facts.includes:
        return False
    boxed = [key for key in draft.keys[1:] if key]
    for limit in (len(draft.nodes), DEFAULT_NODE_LIMIT, None):
        replay = _Replay(facts, root, limit)
        listed = [replay.files[key].url for key in replay.listing]
        # Before 1.8.15, maps have no area for an unlinked node.
        if listed == draft.keys or (
            len(boxed) == len(draft.keys) - 1 and list(filter(None, listed[1:])) == boxed
        ):
            replay.fill(draft)
            draft.whole = listed == draft.keys and draft.boxes[0] is not None
            return True
    return False


def join_includes(draft: Draft, facts: Facts) -> None:
    """Joins the linked nodes. Doxygen draws every edge between the nodes that it shows."""
    places = {key: place for place, key in enumerate(draft.keys) if key}
    for key, place in places.items():
        for include in facts.includes.get(key, ()):
            if include.url in places:
                draft.join(place, places[include.url], "exact")
            elif include.url and not draft.inward:
                draft.nodes[place].truncated = True
    if draft.inward:
        reached = {source for source, _ in draft.edges} | {draft.root}
        draft.whole = len(reached) == len(draft.nodes) and all(key in facts.includes for key in draft.keys)


def mark_more_includers(draft: Draft, includers: dict[str, set[str]]) -> None:
    shown = set(draft.keys)
    for node, key in zip(draft.nodes, draft.keys, strict=True):
        node.truncated = key in includers and not includers[key] <= shown


class _Replay:
    """A file's key is its URL, or else its name as written."""

    def __init__(self, facts: Facts, root: str, limit: int | None) -> None:
        self._facts = facts
        shown = self._nearest(root, limit)
        #: In depth-first order, as each was first written.
        self.files: dict[str, Link] = {}
        stack = [Link("", root)]
        while stack:
            file = stack.pop()
            if (key := _key(file)) in shown and key not in self.files:
                self.files[key] = file
                stack += reversed(facts.includes.get(key, ()))
        numbers = {key: number for number, key in enumerate(self.files)}
        self.targets = {
            key: sorted(shown.intersection(self._includes(key)), key=numbers.__getitem__)
            for key in self.files
        }
        #: Graphviz lists each node, and then what it points to.
        self.listing = list(
            dict.fromkeys(n for key, targets in self.targets.items() for n in (key, *targets))
        )

    def _includes(self, key: str) -> list[str]:
        return [_key(include) for include in self._facts.includes.get(key, ())]

    def _nearest(self, root: str, limit: int | None) -> set[str]:
        shown: set[str] = set()
        queue = deque([root])
        while queue and len(shown) != limit:
            if (key := queue.popleft()) not in shown:
                shown.add(key)
                queue += self._includes(key)
        return shown

    def fill(self, draft: Draft) -> None:
        is_boxed = len(self.listing) == len(draft.nodes)
        free = iter(range(len(draft.nodes)))
        places = {
            key: next(free) if is_boxed or self.files[key].url else draft.add(Node("", None))
            for key in self.listing
        }
        for key, place in places.items():
            node = draft.nodes[place]
            node.label, node.note = self.files[key].label or node.label, ""
            node.truncated = any(target not in places for target in self._includes(key))
            for target in self.targets[key]:
                draft.join(place, places[target], "exact")


def _key(file: Link) -> str:
    return file.url or f"<{file.label}>"
