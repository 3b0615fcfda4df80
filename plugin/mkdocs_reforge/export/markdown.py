"""The Markdown export: the site's own plan, with each page turned into Markdown."""

import posixpath
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple, NoReturn

from mkdocs_reforge.analysis import Analysis
from mkdocs_reforge.engine.calls import Call, result_of
from mkdocs_reforge.engine.context import Build
from mkdocs_reforge.engine.plan import CopyOutput, FileOutput, ForwardOutput, Output, PageOutput, Plan
from mkdocs_reforge.engine.writer import Publisher, leave_out_clashes
from mkdocs_reforge.export.block_markdown import language_of, markdown_page
from mkdocs_reforge.export.inline_markdown import ExportPaths
from mkdocs_reforge.model.reference import Summary
from mkdocs_reforge.model.urls import join, page_of, relative
from mkdocs_reforge.project import Project
from mkdocs_reforge.rendering.markdown import escaped
from mkdocs_reforge.versions.pages import notice_text
from mkdocs_reforge.versions.plan import first_page, outputs_of

_SECTIONS = {
    "prose": "Pages",
    "group": "Topics",
    "namespace": "Namespaces",
    "class": "Classes",
    "file": "Files",
}


class IndexLink(NamedTuple):
    title: str
    #: From the export's root.
    file: str
    brief: str = ""


def plan_markdown(analysis: Analysis, plan: Plan) -> Plan:
    project, site = analysis.project, plan.outputs
    pages = [output for output in site.values() if isinstance(output, PageOutput)]
    assets = [output for output in site.values() if _is_asset(output)]
    files = {page.url: _markdown_name(page.url) for page in pages} | {a.url: a.url for a in assets}
    forwards = (output for output in site.values() if isinstance(output, ForwardOutput))
    files |= {old.url: files[page_of(old.target)] for old in forwards if page_of(old.target) in files}
    places = ExportPaths(files, frozenset(_listings(project)))
    languages, notices = dict(_languages(project)), dict(_notices(project, plan))

    def converted(page: PageOutput) -> Call[str]:
        language, notice = languages.get(page.url, ""), notices.get(page.url, "")
        return Call(markdown_page, result_of(page.document), page.url, places, language, notice).uncached()

    name = project.name()
    summary = f"The documentation of {name}. " + ". ".join(analysis.summaries(only_current=True)) + "."
    entries = [IndexLink(input.title, join(input.mount, "index.md")) for input in project.entries]
    entries += [
        IndexLink(release.name, _markdown_name(first_page(release)))
        for series in project.series
        for release in reversed(series.releases)
    ]
    outputs: list[Output] = [
        FileOutput("index.md", markdown_index(name, summary, {"Contents": entries})),
        FileOutput("llms.txt", markdown_index(name, summary, {"Contents": entries} | _sections(project))),
        *assets,
        *(FileOutput(files[page.url], converted(page)) for page in pages),
    ]
    return Plan({output.url: output for output in outputs})


def write_markdown(build: Build, plan: Plan, folder: Path) -> None:
    leave_out_clashes(build, plan, folder)
    Publisher(build, plan, str(folder), _no_shells).publish(plan.outputs.values())


def _no_shells(mount: str, depth: int) -> NoReturn:
    raise AssertionError("Markdown has no theme around it.")


def _markdown_name(url: str) -> str:
    return f"{posixpath.splitext(url)[0]}.md"


def _is_asset(output: Output) -> bool:
    """Scripts serve only our own pages, and a generator would take a download in Markdown for a page."""
    if isinstance(output, CopyOutput):
        return not output.url.lower().endswith((".md", ".markdown"))
    return isinstance(output, FileOutput) and output.url.endswith(".svg")


def _notices(project: Project, plan: Plan) -> Iterator[tuple[str, str]]:
    """For the pages of each release but the default, so that no reader takes one for current."""
    for series in project.series:
        default = _markdown_name(first_page(series.default))
        for release, outputs in outputs_of(plan, series.releases).items():
            if text := notice_text(series, release):
                for url in (output.url for output in outputs.values()):
                    link = f"[Go to {_line(series.default.name)}]({relative(url, default)})"
                    yield url, f"> {_line(text)} {link}"


def _listings(project: Project) -> Iterator[str]:
    for tree in project.trees:
        yield from (join(tree.input.mount, url) for url in tree.reference.listings)
    for report in project.coverage():
        yield from (join(report.input.mount, file.url) for file in report.files.values())


def _languages(project: Project) -> Iterator[tuple[str, str]]:
    """A page's language is that of the files that it names. If it names none, that of most of its tree's."""
    for tree in project.trees:
        reference = tree.reference
        named = {
            url: Counter(filter(None, map(language_of, _files_of(page))))
            for url, page in reference.pages.items()
        }
        usual = sum(named.values(), Counter(filter(None, map(language_of, reference.listings.values()))))
        for url, counts in named.items():
            if url not in reference.listings and (most := (counts or usual).most_common(1)):
                yield join(tree.input.mount, url), most[0][0]


def _files_of(page: Summary) -> set[str]:
    own = {page.symbol.qualified} if page.symbol and page.kind == "file" else set()
    return own or {link.label for link in page.origins} | {m.defined.file for m in page.members if m.defined}


def _sections(project: Project) -> dict[str, list[IndexLink]]:
    sections: dict[str, list[IndexLink]] = {title: [] for title in (*_SECTIONS.values(), "Coverage")}
    for tree in (tree for tree in project.trees if project.is_current(tree.input)):
        for url, page in sorted(tree.reference.pages.items()):
            if page.kind in _SECTIONS and (page.symbol or page.has_prose) and url != "index.html":
                title, brief = (page.symbol.qualified, page.symbol.brief) if page.symbol else (page.title, "")
                file = _markdown_name(join(tree.input.mount, url))
                sections[_SECTIONS[page.kind]].append(IndexLink(title or url, file, brief))
    for report in (report for report in project.reports if project.is_current(report.input)):
        sections["Coverage"] += [
            IndexLink(symbol.qualified, _markdown_name(join(report.input.mount, symbol.url)), symbol.brief)
            for symbol in report.symbols
            if symbol.kind == "file"
        ]
    return sections


def markdown_index(project: str, summary: str, sections: dict[str, list[IndexLink]]) -> str:
    blocks = [f"# {_line(project)}", f"> {_line(summary)}"]
    for title, pages in sections.items():
        rows = (f"- [{_line(page.title)}]({relative('', page.file)})" + _brief(page) for page in pages)
        blocks += [f"## {_line(title)}", "\n".join(rows)] if pages else []
    return "\n\n".join(blocks) + "\n"


def _brief(page: IndexLink) -> str:
    return page.brief and f": {_line(page.brief)}"


def _line(text: str) -> str:
    return escaped(" ".join(text.split()))
