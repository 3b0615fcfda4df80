"""Include graphs, from the include lists of file pages."""

from collections import deque

from mkdocs_reforge.diagrams.hints import GraphHints
from mkdocs_reforge.diagrams.recovery.drafts import Draft
from mkdocs_reforge.model.graphs import Node
from mkdocs_reforge.model.navigation import Link

DEFAULT_NODE_LIMIT = 50
_DEPTHS = range(1, 10)
_TRIALS = 20


def replay_includes(drafts: list[Draft], hints: GraphHints) -> None:
    """Builds each graph as Doxygen did. Where the map agrees, that gives all edges and all labels."""
    replays = [_replay(draft, hints, None) for draft in drafts]
    failed = [draft for draft, replay in zip(drafts, replays, strict=True) if not replay][:_TRIALS]
    # The tree may have been made with a limit on depth. If so, it applies to every graph.
    fixed = {depth: sum(bool(_replay(draft, hints, depth)) for draft in failed) for depth in _DEPTHS}
    if 2 * max(fixed.values()) > len(failed):
        depth = max(fixed, key=fixed.__getitem__)
        replays = [
            _replay(draft, hints, depth) or replay for draft, replay in zip(drafts, replays, strict=True)
        ]
    for draft, replay in zip(drafts, replays, strict=True):
        if replay:
            replay.fill(draft)
        else:
            join_includes(draft, hints)


def join_includes(draft: Draft, hints: GraphHints) -> None:
    """Joins the linked nodes. Doxygen draws every edge between the nodes that it shows."""
    places = {key: place for place, key in enumerate(draft.keys) if key}
    for key, place in places.items():
        for include in hints.includes.get(key, ()):
            if include.url in places:
                draft.join(place, places[include.url], "exact")
            elif include.url and not draft.inward:
                draft.nodes[place].truncated = True
    if draft.inward:
        reached = {source for source, _ in draft.edges} | {draft.root}
        draft.whole = len(reached) == len(draft.nodes) and all(key in hints.includes for key in draft.keys)


def mark_more_includers(draft: Draft, includers: dict[str, set[str]]) -> None:
    shown = set(draft.keys)
    for node, key in zip(draft.nodes, draft.keys, strict=True):
        node.truncated = key in includers and not includers[key] <= shown


def _replay(draft: Draft, hints: GraphHints, depth: int | None) -> "_Replay | None":
    root, keys = draft.keys[0], draft.keys
    if root is None or root not in hints.includes:
        return None
    near = None if depth is None else _within(hints, root, depth)
    replay = _Replay(hints, root, _nearest(hints, root, len(keys), near))
    if replay.urls() == keys:
        return replay
    # Before 1.8.15 a map has no area for an unlinked node, so the number of nodes is unknown.
    for limit in (DEFAULT_NODE_LIMIT, None) if all(keys) else ():
        replay = _Replay(hints, root, _nearest(hints, root, limit, near))
        if list(filter(None, replay.urls())) == keys:
            return replay
    return None


def _within(hints: GraphHints, root: str, depth: int) -> set[str]:
    """Doxygen shortens a file's distance when it finds a shorter way there, but not those beyond it."""
    distances: dict[str, int] = {}
    stack = [(root, 0)]
    while stack:
        key, distance = stack.pop()
        if key not in distances:
            stack += [(target, distance + 1) for target in reversed(_includes(hints, key))]
        distances[key] = min(distance, distances.get(key, distance))
    return {key for key, distance in distances.items() if distance <= depth}


def _nearest(hints: GraphHints, root: str, limit: int | None, among: set[str] | None) -> set[str]:
    shown: set[str] = set()
    queue = deque([root])
    while queue and len(shown) != limit:
        if (key := queue.popleft()) not in shown and (among is None or key in among):
            shown.add(key)
            queue += _includes(hints, key)
    return shown


def _includes(hints: GraphHints, key: str) -> list[str]:
    return [_key(include) for include in hints.includes.get(key, ())]


class _Replay:
    """A file's key is its URL, or else its name as written."""

    def __init__(self, hints: GraphHints, root: str, shown: set[str]) -> None:
        self._hints = hints
        #: In depth-first order, as each was first written.
        self.files: dict[str, Link] = {}
        stack = [Link("", root)]
        while stack:
            file = stack.pop()
            if (key := _key(file)) in shown and key not in self.files:
                self.files[key] = file
                stack += reversed(hints.includes.get(key, ()))
        numbers = {key: number for number, key in enumerate(self.files)}
        self.targets = {
            key: sorted(shown.intersection(_includes(hints, key)), key=numbers.__getitem__)
            for key in self.files
        }
        #: Graphviz lists each node, and then what it points to.
        self.listing = list(
            dict.fromkeys(n for key, targets in self.targets.items() for n in (key, *targets))
        )

    def urls(self) -> list[str | None]:
        return [self.files[key].url for key in self.listing]

    def fill(self, draft: Draft) -> None:
        is_boxed = len(self.listing) == len(draft.nodes)
        draft.whole = is_boxed and draft.boxes[0] is not None
        free = iter(range(len(draft.nodes)))
        places = {
            key: next(free) if is_boxed or self.files[key].url else draft.add(Node("", None))
            for key in self.listing
        }
        for key, place in places.items():
            node = draft.nodes[place]
            node.label, node.note = self.files[key].label or node.label, ""
            node.truncated = any(target not in places for target in _includes(self._hints, key))
            for target in self.targets[key]:
                draft.join(place, places[target], "exact")


def _key(file: Link) -> str:
    return file.url or f"<{file.label}>"
