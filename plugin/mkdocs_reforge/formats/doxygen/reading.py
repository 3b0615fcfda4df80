"""Reads a Doxygen tree."""

from collections.abc import Iterator

from mkdocs_reforge.engine.calls import Call, result_of, text_of
from mkdocs_reforge.engine.context import Build
from mkdocs_reforge.engine.workers import Failure
from mkdocs_reforge.formats.doxygen.filtering.tree import filter_tree
from mkdocs_reforge.formats.doxygen.format import PAGE_KIND, ROOT_SCRIPTS
from mkdocs_reforge.formats.doxygen.linking import link_reference
from mkdocs_reforge.formats.doxygen.pages.pictures import AuthorsGraph
from mkdocs_reforge.formats.doxygen.pages.reader import read_page
from mkdocs_reforge.formats.doxygen.sidebar import Navtree, read_sidebar
from mkdocs_reforge.formats.doxygen.summaries import summarise
from mkdocs_reforge.formats.results import Tree
from mkdocs_reforge.model.navigation import walk
from mkdocs_reforge.model.pages import Page
from mkdocs_reforge.model.problems import Problem, counted
from mkdocs_reforge.model.reference import Summary
from mkdocs_reforge.model.urls import is_outside, page_of, published
from mkdocs_reforge.sources.files import InputFile
from mkdocs_reforge.sources.folders import is_page_name
from mkdocs_reforge.sources.inputs import Input

_HUGE_PAGE_BYTES = 2 << 20


def first_calls(input: Input) -> list[Call[object]]:
    """What `read_tree` starts with."""
    pages = _page_calls(input, []).values()
    return [*_navtree_calls(input), *(Call(summarise, result_of(page)) for page in pages)]


def read_tree(build: Build, input: Input) -> Tree:
    navtrees = build.workers.map(_navtree_calls(input))
    calls = _page_calls(input, build.problems)
    summaries = _summaries(build, input, calls)
    with_graphs = dict(_pages_with_graphs(input, summaries))
    calls |= with_graphs
    summaries |= _summaries(build, input, with_graphs)
    cut_off = (name for name, summary in summaries.items() if summary.cut_off)
    problems = [Problem(name, "is cut off, so its page has only what is there") for name in cut_off]
    problems += _formulas_left(summaries)
    navtree = next(navtrees, Navtree([], []))
    if isinstance(navtree, Failure):
        navtree = Navtree([], [Problem(ROOT_SCRIPTS[0], navtree.cause)])
    build.problems += input.located(problems + navtree.problems)

    reference = link_reference(input.mount, input.title, list(summaries.values()), navtree.entries)
    tree = Tree(input, reference, {url: calls[page.name] for url, page in reference.pages.items()})
    tree = filter_tree(build, tree, navtree.entries) if input.filter.has_patterns else tree
    build.problems += _missing_pages(tree)
    return tree


def _page_calls(input: Input, problems: list[Problem]) -> dict[str, Call[Page]]:
    return {
        file.name: Call(
            read_page,
            file.name,
            text_of(input.same_as.get(file.name, file)),
            file.is_page and file.kind != PAGE_KIND,
        )
        for file in _page_files(input, problems)
    }


def _summaries(build: Build, input: Input, pages: dict[str, Call[Page]]) -> dict[str, Summary]:
    """Huge pages go first, so that no worker is left alone with one at the end."""
    names = sorted(pages, key=lambda name: input.files[name].size < _HUGE_PAGE_BYTES)
    found = build.read({name: Call(summarise, result_of(pages[name])) for name in names})
    return {name: found[name] for name in pages if name in found}


def _page_files(input: Input, problems: list[Problem]) -> list[InputFile]:
    files: dict[str, InputFile] = {}
    for name, file in input.files.items():
        is_page = file.kind == PAGE_KIND or (is_page_name(name) and file.kind != "search-page")
        if is_page and (other := files.setdefault(published(name), file)) is not file:
            problems.append(Problem(str(file.path), f"is left out, since {other.name} has the same URL"))
    return list(files.values())


def _pages_with_graphs(input: Input, summaries: dict[str, Summary]) -> Iterator[tuple[str, Call[Page]]]:
    """The few pages that embed an author's SVG graph are read again, with the graph at hand."""
    svgs = {name for name, file in input.files.items() if file.kind == "svg"}
    for name, summary in summaries.items():
        urls = sorted(svgs.intersection(summary.targets))
        if urls and summary.kind != "foreign":
            files = [input.files.get(url.removesuffix(".svg") + "_org.svg", input.files[url]) for url in urls]
            shown = {url: file.name for url, file in zip(urls, files, strict=True)}
            yield (
                name,
                Call(_read_with_graphs, name, text_of(input.files[name]), shown, [*map(text_of, files)]),
            )


def _read_with_graphs(name: str, text: str, shown: dict[str, str], svgs: list[str]) -> Page:
    graphs = {url: AuthorsGraph(file, svg) for (url, file), svg in zip(shown.items(), svgs, strict=True)}
    return read_page(name, text, graphs=graphs)


def _formulas_left(summaries: dict[str, Summary]) -> Iterator[Problem]:
    if pages := sorted(name for name, summary in summaries.items() if summary.raw_formula):
        cause = (
            f"has a formula that cannot be typeset, and is shown as TeX: {summaries[pages[0]].raw_formula}"
        )
        others = f". Such formulas are on {counted(len(pages), 'page')}"
        yield Problem(pages[0], cause + others * (len(pages) > 1), lost=False)


def _navtree_calls(input: Input) -> list[Call[Navtree]]:
    scripts = {name: file for name, file in input.files.items() if file.kind == "navtree"}
    root = next((name for name in ROOT_SCRIPTS if name in scripts), None)
    names = [root, *(name for name in scripts if name not in ROOT_SCRIPTS)] if root else []
    call = Call(read_sidebar, names, [text_of(scripts[name]) for name in names]).with_time_limit(None)
    return [call] if root else []


def _missing_pages(tree: Tree) -> Iterator[Problem]:
    """Reports the pages that the lists of classes, namespaces and files name, and that are not there."""
    input, pages = tree.input, tree.reference.pages
    indexes = (pages[url] for url in ("annotated.html", "namespaces.html", "files.html") if url in pages)
    listed = {page_of(entry.url) for index in indexes for entry in walk(index.entries) if entry.url}
    missing = sorted(
        url
        for url in listed - pages.keys() - set(map(published, input.files))
        if not (is_outside(url) or url.startswith("../") or "dir_" in url or input.filter.excludes(url))
    )
    if missing:
        cause = f"lacks {counted(len(missing), 'page')} that its indexes list, such as {missing[0]}"
        yield Problem(str(input.path), cause, lost=False, missing=True)
