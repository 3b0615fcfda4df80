"""The home page of a new site, and the folder that it goes into."""

from collections.abc import Sequence
from pathlib import Path
from urllib.parse import quote

from mkdocs_reforge.host.scaffold.git import is_ignored
from mkdocs_reforge.model.urls import join
from mkdocs_reforge.rendering.markdown import escaped
from mkdocs_reforge.sources.inputs import Input

#: What shows that a folder is Doxygen's, whose files MkDocs would publish as they are.
_DOXYGEN_OUTPUT = ("index.html", "latex/refman.tex", "xml/index.xml", "rtf/refman.rtf")


def guides_folder(folder: Path, inputs: Sequence[Path]) -> str:
    """docs/, unless it is Doxygen's output or git would not take a page in it."""

    def is_free(docs: Path) -> bool:
        generated = docs in inputs or any((docs / name).exists() for name in _DOXYGEN_OUTPUT)
        return not generated and not docs.is_file() and not is_ignored(folder, docs / "index.md")

    return next((name for name in ("docs", "guides") if is_free(folder / name)), "mkdocs-docs")


def first_page(name: str, docs_dir: str, inputs: Sequence[Input]) -> str:
    """It takes the URL of Doxygen's front page, so it leads there."""
    links = "".join(f"- [{_text(each.title)}]({quote(join(each.mount, 'index.md'))})\n" for each in inputs)
    blocks = [
        f"# {_text(name)}\n",
        links,
        f"<!-- This page is {docs_dir}/index.md. Write guides beside it. -->\n",
    ]
    return "\n".join(filter(None, blocks))


def _text(words: str) -> str:
    return escaped(" ".join(words.split()))
