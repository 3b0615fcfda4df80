"""Pages for files that came without their tree."""

from msgspec import Struct

from mkdocs_reforge.model.documents import Document
from mkdocs_reforge.model.navigation import Link
from mkdocs_reforge.model.symbols import Symbol
from mkdocs_reforge.model.urls import anchor_of
from mkdocs_reforge.render.reference.folding import fold
from mkdocs_reforge.render.templates import Templates


class Item(Struct):
    """One of a folder's pages."""

    link: Link
    what: str
    file: str


def render_navtree(
    templates: Templates, url: str, subject: Symbol, symbols: list[Symbol], pages: dict[str, str]
) -> Document:
    """`pages` has the page of each entry whose own array came too, by the entry's URL."""
    folds = fold(symbols, lambda symbol: symbol.name, lambda _: True)
    content = templates.render(
        "loose/navtree.html",
        url=url,
        subject=subject,
        symbols=symbols,
        folds=folds,
        pages=pages,
        anchor=anchor_of,
    )
    return Document(subject.qualified, content)


def render_folder(templates: Templates, title: str, items: list[Item]) -> Document:
    return Document(title, templates.render("loose/folder.html", title=title, items=items))
