"""Plans a tree's pages, its sidebar and its link previews."""

from collections.abc import Iterator
from posixpath import basename

import msgspec
from msgspec import Struct

from mkdocs_reforge.engine.calls import Call, result_of
from mkdocs_reforge.engine.context import Build
from mkdocs_reforge.engine.plan import FileOutput, FolderOutput, ForwardOutput, Output, PageOutput, Plan
from mkdocs_reforge.formats.results import Tree
from mkdocs_reforge.model.documents import Badge
from mkdocs_reforge.model.graphs import Diagram
from mkdocs_reforge.model.navigation import Link, NavEntry, walk
from mkdocs_reforge.model.pages import Page
from mkdocs_reforge.model.reference import Reference, Summary
from mkdocs_reforge.model.releases import History
from mkdocs_reforge.model.urls import join, published
from mkdocs_reforge.reference.indexes import indexed_names, old_index_view, render_name_index
from mkdocs_reforge.reference.links import relocated_targets
from mkdocs_reforge.reference.pages import Card, PageContext, anchors_of, render_page
from mkdocs_reforge.reference.previews import PREVIEWS, render_previews
from mkdocs_reforge.rendering.assets import MATH_FONT, math_font

_CARD_SAMPLES = 6


class PageExtras(Struct):
    """What other features add to a tree's pages. By page URL, and then by anchor, with `""` for the page."""

    diagrams: dict[str, dict[str, list[Diagram]]]
    badges: dict[str, dict[str, list[Badge]]]
    histories: dict[str, dict[str, History]]
    bases: dict[str, list[Link]]
    #: Those in the site's other trees, which Doxygen did not know of.
    subclasses: dict[str, list[Link]]
    line_marks: dict[str, Call[dict[int, str]]]
    #: Their own pages, for the sidebar and the overview.
    links: list[Link]


def plan_tree(build: Build, plan: Plan, tree: Tree, extras: PageExtras, absent: set[str]) -> None:
    """`absent` has the URLs, from the mount, that its pages refer to and that the site lacks."""
    entries = tree.reference.navigation + [NavEntry(link.label, link.url) for link in extras.links]
    kinds: dict[str, str] = {
        url: page.symbol.kind for url, page in tree.reference.pages.items() if page.symbol
    }
    if any(page.has_formulas for page in tree.reference.pages.values()):
        plan.outputs[MATH_FONT] = FileOutput(MATH_FONT, math_font())
    plan.add_with_sidebar(tree.input, _outputs(build, tree, extras, absent, _cards(entries)), entries, kinds)


def _outputs(
    build: Build, tree: Tree, extras: PageExtras, absent: set[str], cards: list[Card]
) -> Iterator[Output]:
    reference, mount = tree.reference, tree.reference.mount
    names = indexed_names(reference)
    for url, page in reference.pages.items():
        if url in reference.alphabets:
            document = Call(
                render_name_index, build.templates, url, page.title, names[reference.alphabets[url]]
            ).with_time_limit(None)
        else:
            around, marks = _context(reference, extras, page, absent, cards), extras.line_marks.get(url)
            document = Call(
                render_page,
                build.templates,
                result_of(tree.pages[url]),
                around,
                result_of(marks) if marks else None,
            )
        yield PageOutput(join(mount, url), document, Call(anchors_of, result_of(tree.pages[url])))
        if page.name != url and page.name not in reference.moved:
            yield ForwardOutput(join(mount, page.name), join(mount, url))
    if "index.html" not in reference.pages and "index.html" not in reference.moved:
        blank = Page("index.html", "prose", reference.title)
        around = PageContext("index.html", "prose", reference.title, cards=cards)
        yield PageOutput(join(mount, "index.html"), Call(render_page, build.templates, blank, around, None))
    for name in tree.input.files:
        if target := reference.moved.get(published(name)):
            view = old_index_view(name) if target in reference.alphabets else ("", "")
            for old in {name, published(name)}:
                yield ForwardOutput(join(mount, old), join(mount, target), *view)
    symbols = msgspec.msgpack.encode(reference.symbols)
    yield FolderOutput(join(mount, PREVIEWS), Call(render_previews, symbols).with_time_limit(None))


def _context(
    reference: Reference, extras: PageExtras, page: Summary, absent: set[str], cards: list[Card]
) -> PageContext:
    url = page.url
    around = PageContext(
        url=url,
        kind=page.kind,
        title=page.symbol.qualified if page.symbol else page.title or basename(url),
        symbol=page.symbol,
        trail=[link for link in page.trail if link.url != url],
        bases=extras.bases.get(url, []),
        subclasses=extras.subclasses.get(url, []),
        relocated=relocated_targets(reference, page),
        diagrams=extras.diagrams.get(url, {}),
        badges=extras.badges.get(url, {}),
        histories=extras.histories.get(url, {}),
        absent=frozenset(absent.intersection(page.targets)),
    )
    if page.kind == "class" and page.companion in reference.pages:
        around.member_list = page.companion
    if page.kind == "index":
        listed = (reference.pages.get(entry.url or "") for entry in walk(page.entries))
        around.kinds = [found.symbol.kind if found and found.symbol else "" for found in listed]
    if url == "index.html":
        around.cards = cards
        around.title = page.title or reference.project or reference.title
    return around


def _cards(entries: list[NavEntry]) -> list[Card]:
    cards = []
    for entry in entries:
        # If one namespace or folder contains everything, its contents are shown.
        children = entry.children
        while len(children) == 1 and children[0].children:
            children = children[0].children
        samples = tuple(Link(child.label, child.url) for child in children[:_CARD_SAMPLES])
        cards.append(Card(Link(entry.label, entry.url), sum(1 for _ in walk(entry.children)), samples))
    return cards
