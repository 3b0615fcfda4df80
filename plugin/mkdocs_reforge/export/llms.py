"""`llms.txt`: an index of the Markdown export for language models, and the export's first page."""

from typing import NamedTuple

from mkdocs_reforge.export.phrases import escaped
from mkdocs_reforge.model.urls import relative


class Listed(NamedTuple):
    title: str
    #: From the export's root.
    file: str
    brief: str = ""


def markdown_index(project: str, summary: str, sections: dict[str, list[Listed]]) -> str:
    blocks = [f"# {_line(project)}", f"> {_line(summary)}"]
    for title, pages in sections.items():
        rows = (f"- [{_line(page.title)}]({relative('', page.file)})" + _brief(page) for page in pages)
        blocks += [f"## {_line(title)}", "\n".join(rows)] if pages else []
    return "\n\n".join(blocks) + "\n"


def _brief(page: Listed) -> str:
    return page.brief and f": {_line(page.brief)}"


def _line(text: str) -> str:
    return escaped(" ".join(text.split()))
