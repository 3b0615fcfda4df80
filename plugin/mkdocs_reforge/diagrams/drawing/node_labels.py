"""The shortest labels that tell a drawing's nodes apart. The whole text is in the tooltip and the list."""

import re
from collections import Counter, defaultdict
from itertools import pairwise

from mkdocs_reforge.model.graphs import FILE_GRAPHS, Graph
from mkdocs_reforge.names.parser import mask, tightened, without_arguments

LINE_LENGTH = 30
UNKNOWN = "?"

#: A name that is longer loses its template arguments, and any label that is twice as long is cut.
_LONG = 2 * LINE_LENGTH
_LONGEST = 1000
_SEPARATOR = re.compile(r"::|\.(?=\w)")
INNER_SCOPE = re.compile(r"(?:\w+::)+")
#: Where a line may end, best first.
_BREAKS = [re.compile(pattern) for pattern in (r"::|[ /<(]", r"[_.-]|(?<=[a-z0-9])(?=[A-Z])|(?=[A-Z][a-z])")]


def node_labels(graph: Graph) -> list[str]:
    """No two are the same."""
    labels = [(node.label or "")[:_LONGEST] for node in graph.nodes]
    if graph.kind in FILE_GRAPHS or graph.kind == "directory":
        least = 2 if graph.kind == "directory" else 1
        # A system header's folder is part of its name.
        forms = [
            _tails(
                node.full_name or label,
                least if node.url or node.id == graph.root or graph.kind == "directory" else 3,
            )
            for node, label in zip(graph.nodes, labels, strict=True)
        ]
    elif graph.kind in ("group", "other"):
        forms = [[label] for label in labels]
    else:
        scopes = _root_scopes(graph)
        forms = [
            _name_forms(label, node.full_name, scopes)
            for node, label in zip(graph.nodes, labels, strict=True)
        ]
    chosen = _shortest_distinct([[_cut(each[0]), *each] for each in forms])
    if chosen.count("") > 1:
        chosen = [label or f"{UNKNOWN}{place}" for place, label in enumerate(chosen, 1)]
    return numbered([label or UNKNOWN for label in chosen])


def short_paths(paths: list[str]) -> list[str]:
    """Each file's name, with as few folders as tell it from the others."""
    return numbered(_shortest_distinct([_tails(path, 1) for path in paths]))


def numbered(labels: list[str]) -> list[str]:
    """Where the input gives two things the same name, only a number can tell them apart."""
    counts, taken, result = Counter(labels), set(labels), []
    last: Counter[str] = Counter()
    for label in labels:
        unique = label
        while counts[label] > 1 and unique in taken:
            last[label] += 1
            unique = f"{label} ({last[label]})"
        taken.add(unique)
        result.append(unique)
    return result


def wrapped(label: str) -> list[str]:
    """Lines of about equal length, which join to the label again."""
    lines = []
    while len(label) > LINE_LENGTH:
        count = -(-len(label) // LINE_LENGTH)
        least = max(len(label) - (count - 1) * LINE_LENGTH - 8, 6)
        ends = ([m.end() for m in pattern.finditer(label, least, LINE_LENGTH + 1)] for pattern in _BREAKS)
        end = min(next(filter(None, ends), [LINE_LENGTH]), key=lambda end: abs(end - len(label) / count))
        lines.append(label[:end])
        label = label[end:]
    return [*lines, label] if label or not lines else lines


def _shortest_distinct(forms: list[list[str]]) -> list[str]:
    """Each item has its forms, shortest first. Items that look alike move to forms that differ."""
    levels = [0] * len(forms)

    def form(place: int, step: int = 0) -> str:
        return forms[place][min(levels[place] + step, len(forms[place]) - 1)]

    has_moved = True
    while has_moved:
        alike, has_moved = defaultdict(list), False
        for place in range(len(forms)):
            alike[form(place)].append(place)
        for places in (places for places in alike.values() if len(places) > 1):
            steps = range(1, max(len(forms[place]) - levels[place] for place in places))
            if step := next((s for s in steps if len({form(place, s) for place in places}) > 1), 0):
                has_moved = True
                for place in places:
                    levels[place] += step
    return [form(place) for place in range(len(forms))]


def _tails(path: str, least: int) -> list[str]:
    names = path.split("/")
    return ["/".join(names[-depth:]) for depth in range(min(least, len(names)), len(names) + 1)]


def _scopes(name: str) -> list[str]:
    """`a::B< c::D >::e` has `a::` and `B< c::D >::`."""
    top = (mask(name) if "<" in name or "(" in name else name).partition("operator ")[0]
    ends = [0, *(found.end() for found in _SEPARATOR.finditer(top))]
    return [name[start:end] for start, end in pairwise(ends)]


def _root_scopes(graph: Graph) -> list[str]:
    subject = graph.subject or next((node for node in graph.nodes if node.url), None)
    scopes = _scopes((subject.label or "")[:_LONGEST]) if subject else []
    # A function's class says more than its namespace, so it stays.
    return scopes[:-1] if graph.kind in ("call", "caller") and len(scopes) > 1 else scopes


def _name_forms(name: str, full_name: str, root_scopes: list[str]) -> list[str]:
    """First without the scopes that the root has too, and without long template arguments."""
    scopes, shared = _scopes(name), 0
    while scopes[shared : shared + 1] == root_scopes[shared : shared + 1] != []:
        shared += 1
    forms = [tightened(name.removeprefix("".join(scopes[:count]))) for count in range(shared, -1, -1)]
    local = forms[0]
    if len(local) > _LONG and "<" in local:
        head, bracket, arguments = local.partition("<")
        plain = head + bracket + INNER_SCOPE.sub("", arguments)
        elided = without_arguments(local, "‹›").replace("‹›", "<…>")  # noqa: RUF001
        forms = [elided if len(plain) > _LONG else plain, plain, *forms]
    return [*forms, local + tightened(full_name.removeprefix(name))] if full_name else forms


def _cut(label: str) -> str:
    return label if len(label) <= 2 * _LONG else f"{label[:_LONG]}…{label[1 - _LONG :]}"
