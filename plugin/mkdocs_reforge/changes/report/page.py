"""The sections of an account of changes, and the page that shows them."""

from mkdocs_reforge.changes.records import Changes, DependencyChanges, EdgeChange, IncludeGrowth, NodeChange
from mkdocs_reforge.changes.report.coverage import coverage_sections
from mkdocs_reforge.changes.report.items import ChangeItem, ChangeSection, Code, Phrase, listing
from mkdocs_reforge.changes.report.symbols import page_sections, symbol_sections, version_step
from mkdocs_reforge.diagrams.drawing.labels import VERBS
from mkdocs_reforge.model.documents import Document, Heading, Tone
from mkdocs_reforge.model.graphs import BASE_EDGES, Change, Diagram, Node
from mkdocs_reforge.model.problems import counted
from mkdocs_reforge.rendering.templates import Templates

TITLE = "What changed"
NOTHING = "No change."

_TONES: dict[Change | None, Tone] = {"added": "good", "removed": "poor"}


def sections_of(changes: Changes) -> list[ChangeSection]:
    coverage = coverage_sections(changes.coverage) if changes.coverage else []
    return [
        *symbol_sections(changes.symbols),
        *page_sections(changes.pages),
        *dependency_sections(changes.dependencies),
        *coverage,
    ]


def summary_of(sections: list[ChangeSection]) -> str:
    counts = ", ".join(f"{section.count} {section.noun}" for section in sections if section.count)
    return f"{counts}." if counts else NOTHING


def lead_of(changes: Changes) -> Phrase:
    """Names the versions, and says which part of a semantic version has to rise."""
    if not changes.versions:
        return []
    lead: Phrase = ["From ", Code(changes.versions[0]), " to ", Code(changes.versions[1]), "."]
    if changes.symbols:
        lead.append(f" In a semantic version, the {version_step(changes.symbols)} number has to rise.")
    if any(change.verdict.binary for change in changes.symbols):
        lead.append(" Programs that use it must be compiled again.")
    for name in changes.incomplete:
        lead += [
            " ",
            Code(name),
            " lacks some of its pages, so changes to what they documented are not listed.",
        ]
    return lead


def render_changes(
    templates: Templates, url: str, changes: Changes, diagrams: list[Diagram], is_linked: bool
) -> Document:
    """Unless `is_linked`, the site lacks the pages that the changes refer to."""
    sections = sections_of(changes)
    content = templates.render(
        "changes/page.html",
        url=url,
        title=TITLE,
        subject=changes.title,
        lead=lead_of(changes),
        sections=sections,
        diagrams=diagrams,
        is_linked=is_linked,
    )
    return Document(TITLE, content, summary_of(sections), [Heading(s.title, s.anchor) for s in sections])


def dependency_sections(found: DependencyChanges) -> list[ChangeSection]:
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


def _cycle(chain: list[Node]) -> ChangeItem:
    phrase: Phrase = [piece for node in chain for piece in (" → ", _code(node))]
    return ChangeItem("new cycle", "fair", phrase[1:])


def _weight(weight: IncludeGrowth) -> ChangeItem:
    words = f" pulls in {counted(weight.new, 'file')} of the project, up from {weight.old:,}"
    return ChangeItem("heavier", "fair", [_code(weight.header), words])


def _edge(edge: EdgeChange) -> ChangeItem:
    verb = "derives from" if edge.kind in BASE_EDGES else VERBS.get(edge.graph, "depends on")
    when = "" if edge.source.change == "added" else "now " if edge.change == "added" else "no longer "
    return ChangeItem(
        edge.change, _TONES[edge.change], [_code(edge.source), f" {when}{verb} ", _code(edge.target)]
    )


def _node(change: NodeChange) -> ChangeItem:
    node = change.node
    words = " is new to the graph of " if node.change == "added" else " is no longer in the graph of "
    return ChangeItem(node.change or "", _TONES[node.change], [_code(node), words, Code(change.graph)])
