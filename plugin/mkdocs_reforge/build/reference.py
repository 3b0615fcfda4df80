"""Reads a Doxygen tree, and plans its pages."""

from collections.abc import Iterator
from posixpath import basename

import msgspec

from mkdocs_reforge.build.calls import Call
from mkdocs_reforge.build.context import Build
from mkdocs_reforge.build.filtering import filter_tree
from mkdocs_reforge.build.outputs import FolderOutput, ForwardOutput, Output, PageOutput
from mkdocs_reforge.build.trees import Tree, page_call
from mkdocs_reforge.build.workers import Failure
from mkdocs_reforge.doxygen.linking import link_reference
from mkdocs_reforge.doxygen.sidebar import ROOT_SCRIPTS, Navtree, read_sidebar
from mkdocs_reforge.doxygen.summaries import summarise
from mkdocs_reforge.model.navigation import Link, NavEntry, walk
from mkdocs_reforge.model.pages import Page
from mkdocs_reforge.model.problems import Problem
from mkdocs_reforge.model.reference import Summary
from mkdocs_reforge.model.symbols import Symbol
from mkdocs_reforge.model.urls import join, published
from mkdocs_reforge.render.reference.alphabets import alphabets, render_alphabet
from mkdocs_reforge.render.reference.pages import Card, Surroundings, render_page
from mkdocs_reforge.render.reference.previews import render_previews
from mkdocs_reforge.sources.files import InputFile
from mkdocs_reforge.sources.folders import is_page_name
from mkdocs_reforge.sources.parts import Part

_CARD_SAMPLES = 6


def read_tree(build: Build, part: Part) -> Tree:
    navtree = _start_navtree(build, part)
    files = _page_files(part, build.problems)
    summaries = build.read({file.name: Call(summarise, page_call(file)) for file in files})
    cut = (part.files[name] for name, summary in summaries.items() if summary.cut_off)
    build.problems += [
        Problem(str(file.path), "is cut off, so its page has only what is there") for file in cut
    ]
    entries = []
    for found in navtree:
        problems = found.problems if isinstance(found, Navtree) else [Problem(ROOT_SCRIPTS[0], found.cause)]
        build.problems += [_located(problem, part) for problem in problems]
        entries = found.entries if isinstance(found, Navtree) else []
    tree = Tree(part, link_reference(part.mount, part.title, list(summaries.values()), entries))
    return filter_tree(build, tree, entries) if part.filter.has_patterns else tree


def _page_files(part: Part, problems: list[Problem]) -> list[InputFile]:
    files: dict[str, InputFile] = {}
    for name, file in part.files.items():
        is_page = file.kind == "doxygen-page" or (is_page_name(name) and file.kind != "search-page")
        if is_page and (other := files.setdefault(published(name), file)) is not file:
            problems.append(Problem(str(file.path), f"is left out, since {other.name} has the same URL"))
    return list(files.values())


def _start_navtree(build: Build, part: Part) -> Iterator[Navtree | Failure]:
    scripts = {name: file for name, file in part.files.items() if file.kind == "navtree"}
    root = next((name for name in ROOT_SCRIPTS if name in scripts), None)
    names = [root, *(name for name in scripts if name not in ROOT_SCRIPTS)] if root else []
    return build.workers.map([Call(read_sidebar, names, [scripts[name] for name in names])] if root else [])


def _located(problem: Problem, part: Part) -> Problem:
    root = next(iter(part.files.values()))
    folder = root.path.parents[root.name.count("/")]
    return msgspec.structs.replace(problem, file=str(folder / problem.file))


def plan_tree(build: Build, tree: Tree, absent: set[str]) -> Iterator[Output]:
    """`absent` has the URLs, from the mount, that its pages refer to and that the site lacks."""
    reference, mount = tree.reference, tree.reference.mount
    names = alphabets(reference)
    for url, page in reference.pages.items():
        if url in reference.alphabets:
            document = Call(
                render_alphabet, build.templates, url, page.title, names[reference.alphabets[url]]
            )
        else:
            around = _surroundings(tree, page, absent)
            document = Call(render_page, build.templates, tree.page(url), around, tree.hits.get(url))
        yield PageOutput(join(mount, url), document)
        if page.name != url and page.name not in reference.moved:
            yield ForwardOutput(join(mount, page.name), join(mount, url))
    if "index.html" not in reference.pages and "index.html" not in reference.moved:
        blank = Page("index.html", "prose", reference.title)
        around = Surroundings("index.html", "prose", reference.title, cards=_cards(tree))
        yield PageOutput(join(mount, "index.html"), Call(render_page, build.templates, blank, around, None))
    for name in tree.part.files:
        if target := reference.moved.get(published(name)):
            for old in {name, published(name)}:
                yield ForwardOutput(join(mount, old), join(mount, target))
    symbols = msgspec.msgpack.encode(reference.symbols)
    yield FolderOutput(join(mount, "reforge/previews"), Call(_previews, symbols))


def navigation(tree: Tree) -> list[NavEntry]:
    return tree.reference.navigation + [NavEntry(link.label, link.url) for link in tree.extra_pages]


def _previews(symbols: bytes) -> dict[str, bytes]:
    return render_previews(msgspec.msgpack.decode(symbols, type=list[Symbol]))


def _surroundings(tree: Tree, page: Summary, absent: set[str]) -> Surroundings:
    reference, url = tree.reference, page.url
    around = Surroundings(
        url=url,
        kind=page.kind,
        title=page.symbol.qualified if page.symbol else page.title or basename(url),
        symbol=page.symbol,
        trail=[link for link in page.trail if link.url != url],
        bases=tree.bases.get(url, []),
        diagrams=tree.diagrams.get(url, {}),
        badges=tree.badges.get(url, {}),
        absent=frozenset(absent.intersection(page.targets)),
    )
    if page.kind == "index":
        listed = (reference.pages.get(entry.url or "") for entry in walk(page.entries))
        around.kinds = [found.symbol.kind if found and found.symbol else "" for found in listed]
    if url == "index.html":
        around.cards = _cards(tree)
        around.title = page.title or reference.project or reference.title
    return around


def _cards(tree: Tree) -> list[Card]:
    cards = []
    for entry in navigation(tree):
        # One namespace or folder that holds everything says less than what is in it.
        children = entry.children
        while len(children) == 1 and children[0].children:
            children = children[0].children
        samples = tuple(Link(child.label, child.url) for child in children[:_CARD_SAMPLES])
        cards.append(Card(Link(entry.label, entry.url), sum(1 for _ in walk(entry.children)), samples))
    return cards
