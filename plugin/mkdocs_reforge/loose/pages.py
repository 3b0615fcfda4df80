"""Each loose file gets a page, and a folder of them gets a list."""

from collections.abc import Iterator

from mkdocs_reforge.coverage.plan import plan_pasted_table
from mkdocs_reforge.diagrams.loose import plan_loose_graph
from mkdocs_reforge.engine.calls import Call
from mkdocs_reforge.engine.context import Build
from mkdocs_reforge.engine.plan import Output, PageOutput, Plan
from mkdocs_reforge.formats.doxygen.navtree import subject_of, symbols_of
from mkdocs_reforge.loose.reading import FolderItem, LooseFiles
from mkdocs_reforge.model.documents import Additions, Document
from mkdocs_reforge.model.navigation import NavEntry
from mkdocs_reforge.model.symbols import Symbol
from mkdocs_reforge.model.urls import anchor_of, join
from mkdocs_reforge.reference.pages import fold
from mkdocs_reforge.rendering.templates import Templates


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


def render_folder(templates: Templates, title: str, items: list[FolderItem]) -> Document:
    return Document(title, templates.render("loose/folder.html", title=title, items=items))


def plan_loose(build: Build, plan: Plan, loose: LooseFiles, added: Additions) -> None:
    links = [item.link for item in loose.items()] + added.links
    entries = [NavEntry(link.label, link.url) for link in links if link.url != "index.html"]
    plan.add_with_sidebar(loose.input, _outputs(build, loose), entries, {})


def _outputs(build: Build, loose: LooseFiles) -> Iterator[Output]:
    mount = loose.input.mount
    scripts = {array.label: loose.urls[name] for name, array in loose.arrays.items()}
    for name, array in loose.arrays.items():
        url = loose.urls[name]
        found = list(symbols_of(array, url))
        pages = {symbol.url: scripts[entry.script] for entry, symbol in found if entry.script in scripts}
        arguments = (url, subject_of(array, url, name), [symbol for _, symbol in found], pages)
        yield PageOutput(join(mount, url), Call(render_navtree, build.templates, *arguments))
    for name, graphs in loose.graphs.items():
        if not loose.excerpts.get(name):  # A diff of arrays is a page of changes.
            yield from plan_loose_graph(build, graphs, join(mount, loose.urls[name]))
    for name, report in loose.tables.items():
        yield from plan_pasted_table(build, report, join(mount, loose.urls[name]))
    items = loose.items() + [FolderItem(link, "folder", "") for link in loose.below]
    if all(item.link.url != "index.html" for item in items):
        yield PageOutput(
            join(mount, "index.html"), Call(render_folder, build.templates, loose.input.title, items)
        )
