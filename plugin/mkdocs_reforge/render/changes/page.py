"""The sections of an account of changes, and the page that shows them."""

from mkdocs_reforge.model.changes import Changes
from mkdocs_reforge.model.documents import Document, Heading
from mkdocs_reforge.model.graphs import Diagram
from mkdocs_reforge.render.changes.coverage import coverage_sections
from mkdocs_reforge.render.changes.dependencies import dependency_sections
from mkdocs_reforge.render.changes.symbols import symbol_sections
from mkdocs_reforge.render.changes.words import Section
from mkdocs_reforge.render.templates import Templates

TITLE = "What changed"
NOTHING = "No change."


def sections_of(changes: Changes) -> list[Section]:
    coverage = coverage_sections(changes.coverage) if changes.coverage else []
    return [*symbol_sections(changes.symbols), *dependency_sections(changes.dependencies), *coverage]


def summary_of(sections: list[Section]) -> str:
    counts = ", ".join(f"{section.count} {section.noun}" for section in sections if section.count)
    return f"{counts}." if counts else NOTHING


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
        sections=sections,
        diagrams=diagrams,
        is_linked=is_linked,
    )
    return Document(TITLE, content, summary_of(sections), [Heading(s.title, s.anchor) for s in sections])
