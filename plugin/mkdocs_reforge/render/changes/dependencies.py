"""Changes of dependencies in words."""

from mkdocs_reforge.model.changes import DependencyChanges, EdgeChange, NodeChange, Weight
from mkdocs_reforge.model.documents import Tone
from mkdocs_reforge.model.graphs import BASE_EDGES, Change, Node
from mkdocs_reforge.render.changes.words import Code, Item, Phrase, Section, listing
from mkdocs_reforge.render.diagrams.captions import VERBS
from mkdocs_reforge.render.plurals import counted

_TONES: dict[Change | None, Tone] = {"added": "good", "removed": "poor"}


def dependency_sections(found: DependencyChanges) -> list[Section]:
    items = [
        *map(_cycle, found.cycles),
        *map(_weight, found.heavier),
        *map(_edge, found.edges),
        # A project's own files are listed with its symbols.
        *(_node(change) for change in found.nodes if change.graph),
    ]
    return listing("dependencies", "Dependencies", "dependency change{s}", "accent", items)


def label_of(node: Node) -> str:
    return node.label or node.url or "?"


def _code(node: Node) -> Code:
    return Code(label_of(node), node.url)


def _cycle(chain: list[Node]) -> Item:
    phrase: Phrase = [piece for node in chain for piece in (" → ", _code(node))]
    return Item("new cycle", "fair", phrase[1:])


def _weight(weight: Weight) -> Item:
    words = f" pulls in {counted(weight.new, 'file')} of the project, up from {weight.old:,}"
    return Item("heavier", "fair", [_code(weight.header), words])


def _edge(edge: EdgeChange) -> Item:
    verb = "derives from" if edge.kind in BASE_EDGES else VERBS.get(edge.graph, "depends on")
    when = "" if edge.source.change == "added" else "now " if edge.change == "added" else "no longer "
    return Item(edge.change, _TONES[edge.change], [_code(edge.source), f" {when}{verb} ", _code(edge.target)])


def _node(change: NodeChange) -> Item:
    node = change.node
    words = " is new to the graph of " if node.change == "added" else " is no longer in the graph of "
    return Item(node.change or "", _TONES[node.change], [_code(node), words, Code(change.graph)])
