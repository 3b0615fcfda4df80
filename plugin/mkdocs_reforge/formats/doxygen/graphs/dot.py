"""DOT files. They can name local files, so we read them ourselves and Graphviz never sees them."""

import html
import re
from collections.abc import Iterable, Iterator
from itertools import pairwise

from mkdocs_reforge.formats.doxygen.graphs.conventions import link
from mkdocs_reforge.formats.doxygen.graphs.raw import Arrow, RawGraph
from mkdocs_reforge.model.graphs import Cluster, Graph, GraphKind, Node
from mkdocs_reforge.model.problems import InputError

MAX_NESTING = 100
MAX_EDGES = 200_000

_START = re.compile(r"\b(?:di)?graph\s*+(\"(?:[^\"\\]|\\.)*+\"|[\w.]*+)\s*\{", re.IGNORECASE)
_TOKEN = re.compile(
    r"""//[^\r\n]*|^\#[^\r\n]*|/\*.*?(?:\*/|\Z)
      | (?P<token>"(?:[^"\\]|\\.)*+" | <(?:[^<>]|<[^<>]*+>)*+> | -[->] | -?[\w.]+ | [{}\[\]=:])""",
    re.VERBOSE | re.DOTALL | re.MULTILINE,
)
_ESCAPE = re.compile(r"\\(.)", re.DOTALL)
_FIELD_BREAK = re.compile(r"(?<!\\)\|")
_ROW_END = re.compile(r"</tr>", re.IGNORECASE)
_ENTITY = re.compile(r"&#?\w{1,10};")
_TAG = re.compile(r"<[^<>]*>")

Attributes = dict[str, str]


def read_dot(text: str, name: str, kind: GraphKind | None) -> Graph:
    if not (start := _START.search(text)):
        raise InputError("is not a DOT file: it has no `digraph {`")
    tokens = [found["token"] for found in _TOKEN.finditer(text, start.end()) if found["token"]]
    parser = _Parser(tokens)
    parser.statements(None, {}, {}, 0)
    raw = parser.raw
    raw.title = _text(start[1])
    for number, (node_name, (cluster, attributes)) in enumerate(parser.nodes.items(), 1):
        label, *members = _fields(attributes.get("label", node_name))
        identifier = _text(attributes.get("id", f"node{number}"))
        node = Node(identifier, label, _url(attributes), note="\n".join(members), cluster=cluster)
        raw.add(node_name, node, _text(attributes.get("fillcolor", "")), _text(attributes.get("color", "")))
    return raw.graph(name, kind)


class _Parser:
    def __init__(self, tokens: list[str]) -> None:
        self._tokens = tokens[::-1]
        self.raw = RawGraph()
        self.nodes: dict[str, tuple[str | None, Attributes]] = {}

    def statements(
        self, cluster: Cluster | None, node: Attributes, edge: Attributes, depth: int
    ) -> list[str]:
        """Reads up to the closing brace, and gives the nodes that were named."""
        if depth > MAX_NESTING:
            raise InputError(f"nests deeper than the limit of {MAX_NESTING} subgraphs")
        own: Attributes = {}
        defaults = {"graph": own, "node": dict(node), "edge": dict(edge)}
        named = []
        while (token := self._next()) != "}":
            if token.lower() in defaults:
                defaults[token.lower()].update(self._attributes())
            elif self._take("="):
                own[token] = self._next()
            else:
                named += self._chain(token, cluster, defaults, depth)
        if cluster and own:
            cluster.label = cluster.label or _fields(own.get("label", ""))[0]
            cluster.url = cluster.url or _url(own)
        return named

    def _chain(
        self, token: str, cluster: Cluster | None, defaults: dict[str, Attributes], depth: int
    ) -> list[str]:
        """A node or subgraph, or several with edges between them."""
        ends = [self._end(token, cluster, defaults, depth)]
        while self._take("->") or self._take("--"):
            ends.append(self._end(self._next(), cluster, defaults, depth))
        attributes = self._attributes()
        if len(ends) == 1:
            for name in ends[0]:
                self.nodes[name][1].update(attributes)
        for tails, heads in pairwise(ends):
            if len(self.raw.arrows) + len(tails) * len(heads) > MAX_EDGES:
                raise InputError(f"has more than the limit of {MAX_EDGES:,} edges")
            self.raw.arrows += _arrows(tails, heads, defaults["edge"] | attributes)
        return [name for end in ends for name in end]

    def _end(
        self, token: str, cluster: Cluster | None, defaults: dict[str, Attributes], depth: int
    ) -> list[str]:
        around = cluster.id if cluster else None
        if token.lower() == "subgraph" and (token := self._next()) != "{":
            if _text(token).startswith("cluster"):
                cluster = Cluster(_text(token), "", None, around)
                self.raw.clusters.append(cluster)
            token = self._next()
        if token == "{":
            return list(
                dict.fromkeys(self.statements(cluster, defaults["node"], defaults["edge"], depth + 1))
            )
        while self._take(":"):
            self._next()
        self.nodes.setdefault(_text(token), (around, dict(defaults["node"])))
        return [_text(token)]

    def _attributes(self) -> Attributes:
        attributes = {}
        while self._take("["):
            while (key := self._next()) != "]":
                attributes[_text(key)] = self._next() if self._take("=") else "true"
        return attributes

    def _next(self) -> str:
        if not self._tokens:
            raise InputError("is cut short: its graph has no closing brace")
        return self._tokens.pop()

    def _take(self, token: str) -> bool:
        return bool(self._tokens and self._tokens[-1] == token and self._tokens.pop())


def _arrows(tails: list[str], heads: list[str], attributes: Attributes) -> Iterator[Arrow]:
    label = "\n".join(_lines(attributes.get("label") or attributes.get("headlabel", "")))
    backward = _text(attributes.get("dir", "")) == "back"
    colour, dashed = _text(attributes.get("color", "")), "dashed" in attributes.get("style", "")
    url = link("", _text(attributes.get("headhref", "")))
    return (Arrow(tail, head, backward, colour, dashed, label, url) for tail in tails for head in heads)


def _url(attributes: Attributes) -> str | None:
    return link("", _text(attributes.get("URL") or attributes.get("href", "")))


def _text(token: str) -> str:
    return token[1:-1].replace('\\"', '"') if token.startswith('"') else token


def _lines(token: str) -> list[str]:
    if not token.startswith("<"):
        return _plain_lines(_text(token))
    return _tidy(_TAG.sub("", row) for row in _ROW_END.split(token[1:-1]))


def _plain_lines(text: str) -> list[str]:
    return _tidy(_ESCAPE.sub(_unescaped, text).split("\0"))


def _tidy(rows: Iterable[str]) -> list[str]:
    """Graphviz reads entities in every kind of label."""
    decoded = (_ENTITY.sub(lambda entity: html.unescape(entity[0]), row) for row in rows)
    return [line for row in decoded if (line := " ".join(row.split()))]


def _unescaped(escape: re.Match[str]) -> str:
    return {"n": "\0", "l": "\0", "r": "\0", "\n": ""}.get(escape[1], escape[1])


def _fields(token: str) -> list[str]:
    """A node's name, whose lines Doxygen broke at any character, and then the members of a UML box."""
    if token.startswith("<"):
        return _lines(token) or [""]
    text = _text(token)
    name, *fields = _FIELD_BREAK.split(text[1:-1]) if text.startswith("{") and text.endswith("}") else [text]
    return [" ".join(_plain_lines(name.replace("\\l", "")))] + [
        line for field in fields for line in _plain_lines(field)
    ]
