"""The Markdown export: the site's own plan, with each page turned into Markdown."""

import posixpath
from collections.abc import Iterator
from pathlib import Path
from typing import NoReturn

from msgspec.structs import replace

from mkdocs_reforge.build.accounting import notes_on_files_left
from mkdocs_reforge.build.calls import Call
from mkdocs_reforge.build.clashes import leave_out_clashes
from mkdocs_reforge.build.context import Build
from mkdocs_reforge.build.diagrams.publishing import diagram_of
from mkdocs_reforge.build.outputs import CopyOutput, FileOutput, ForwardOutput, Output, PageOutput
from mkdocs_reforge.build.plan import Plan, plan_site
from mkdocs_reforge.build.project import Project
from mkdocs_reforge.build.publish import Publisher
from mkdocs_reforge.build.trees import Tree
from mkdocs_reforge.export.llms import Listed, markdown_index
from mkdocs_reforge.export.markdown import markdown_page
from mkdocs_reforge.export.phrases import Places
from mkdocs_reforge.model.urls import join, page_of

_SECTIONS = {
    "prose": "Pages",
    "group": "Topics",
    "namespace": "Namespaces",
    "class": "Classes",
    "file": "Files",
}


def plan_markdown(build: Build, project: Project) -> Plan:
    for tree in project.trees:
        _give_each_drawing_a_file(tree)
    plan = plan_site(build, project)
    build.problems += notes_on_files_left(build, project, plan)
    site = plan.outputs
    pages = [output for output in site.values() if isinstance(output, PageOutput)]
    assets = [output for output in site.values() if _is_asset(output)]
    files = {page.url: _markdown_name(page.url) for page in pages} | {a.url: a.url for a in assets}
    forwards = (output for output in site.values() if isinstance(output, ForwardOutput))
    files |= {old.url: files[page_of(old.target)] for old in forwards if page_of(old.target) in files}
    places = Places(files, frozenset(_listings(project)))

    name = project.name()
    summary = f"The documentation of {name}. " + ". ".join(project.summaries()) + "."
    entries = [Listed(part.title, join(part.mount, "index.md")) for part in project.parts]
    outputs: list[Output] = [
        FileOutput("index.md", markdown_index(name, summary, {"Contents": entries})),
        FileOutput("llms.txt", markdown_index(name, summary, {"Contents": entries} | _sections(project))),
        *assets,
        *(
            FileOutput(files[p.url], Call(markdown_page, p.document, p.url, places, keep=False))
            for p in pages
        ),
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


def _give_each_drawing_a_file(tree: Tree) -> None:
    """The site leaves some to its viewer alone."""
    for diagrams in (found for anchors in tree.diagrams.values() for found in anchors.values()):
        diagrams[:] = [
            replace(d, drawing=diagram_of(tree.drawn[d.key], d.key, d.caption, 1).drawing)
            if d.data and not d.drawing and not d.answer
            else d
            for d in diagrams
        ]


def _listings(project: Project) -> Iterator[str]:
    for tree in project.trees:
        yield from (join(tree.part.mount, url) for url in tree.reference.listings)
    for report in project.coverage():
        yield from (join(report.part.mount, file.url) for file in report.files.values())


def _sections(project: Project) -> dict[str, list[Listed]]:
    sections: dict[str, list[Listed]] = {title: [] for title in (*_SECTIONS.values(), "Coverage")}
    for tree in project.trees:
        for url, page in sorted(tree.reference.pages.items()):
            if page.kind in _SECTIONS and (page.symbol or page.has_prose) and url != "index.html":
                title, brief = (page.symbol.qualified, page.symbol.brief) if page.symbol else (page.title, "")
                file = _markdown_name(join(tree.part.mount, url))
                sections[_SECTIONS[page.kind]].append(Listed(title or url, file, brief))
    for report in project.reports:
        sections["Coverage"] += [
            Listed(symbol.qualified, _markdown_name(join(report.part.mount, symbol.url)), symbol.brief)
            for symbol in report.symbols
            if symbol.kind == "file"
        ]
    return sections
