"""The pages that are about graphs: a project's dependencies, a loose graph and a diff of one."""

from collections import Counter

from msgspec import Struct

from mkdocs_reforge.diagrams.dependencies import Dependencies, File
from mkdocs_reforge.diagrams.drawing.labels import VERBS, title_of
from mkdocs_reforge.diagrams.drawing.node_labels import numbered, short_paths
from mkdocs_reforge.model.documents import Document, Heading
from mkdocs_reforge.model.graphs import Comparison, Diagram, Graph
from mkdocs_reforge.model.problems import counted
from mkdocs_reforge.model.symbols import is_source_file
from mkdocs_reforge.model.urls import relative
from mkdocs_reforge.rendering.assets import data_script
from mkdocs_reforge.rendering.templates import Templates

DEPENDENCIES_URL = "reforge/dependencies.html"
DEPENDENCIES_DATA = "reforge/dependencies.js"
RANKED = 15


class GraphSection(Struct):
    """A graph on a page of its own, or a comparison and its two states."""

    graph: Graph
    diagrams: list[Diagram]
    comparison: Comparison | None = None
    old: Graph | None = None


def render_dependencies(templates: Templates, found: Dependencies, directories: list[Diagram]) -> Document:
    files = found.files
    headers = [file for file in files if not is_source_file(file.path)]
    content = templates.render(
        "diagrams/dependencies.html",
        url=DEPENDENCIES_URL,
        data=DEPENDENCIES_DATA,
        files=files,
        names=dict(zip((f.url for f in files), short_paths([f.path for f in files]), strict=True)),
        caveat=caveat_of(found),
        counted=counted,
        cycles=found.cycles,
        directories=directories,
        needed=sorted((file for file in files if file.dependents), key=lambda file: -file.dependents)[
            :RANKED
        ],
        heavy=sorted((file for file in headers if file.pulled_in), key=lambda file: -file.pulled_in)[:RANKED],
    )
    return Document(
        "Dependencies", content, "Include cycles, the costliest headers, and what a change affects"
    )


def distinct_paths(files: list[File]) -> list[str]:
    return numbered([file.path for file in files])


def render_dependency_data(found: Dependencies) -> bytes:
    files = [
        (path, relative(DEPENDENCIES_DATA, file.url), file.includes, file.conditional, file.possible)
        for path, file in zip(distinct_paths(found.files), found.files, strict=True)
    ]
    return data_script({"files": files, "caveat": caveat_of(found)})


def caveat_of(found: Dependencies) -> str:
    reasons = []
    if found.unlisted:
        reasons.append(
            f"there is no source listing of {counted(found.unlisted, 'file')},"
            " and only a listing shows every include under #if"
        )
    if found.ambiguous:
        reasons.append(f"it leaves out {counted(found.ambiguous, 'include')} that could name several files")
    return f"This may be incomplete: {'. Also, '.join(reasons)}." if reasons else ""


def impact_of(file: File, in_cycle: bool, caveat: str) -> str:
    conditional = f" ({file.conditional_dependents:,} conditional)" if file.conditional_dependents else ""
    possible = f"{counted(file.possible_dependents, 'file')}, through includes that could name several files"
    if file.dependents:
        rebuilt = f"A change here rebuilds {counted(file.dependents, 'other file')}{conditional}."
        rebuilt += f" It may also rebuild {possible}." * bool(file.possible_dependents)
    elif file.possible_dependents:
        rebuilt = f"A change here may rebuild {possible}."
    else:
        rebuilt = "No file in the documentation includes this one."
    sentences = [
        rebuilt,
        f"It pulls in {counted(file.pulled_in, 'project file')}." * bool(file.pulled_in),
        "It is part of an include cycle." * in_cycle,
        caveat,
    ]
    return " ".join(filter(None, sentences))


def render_loose(templates: Templates, url: str, sections: list[GraphSection]) -> Document:
    titles = [title_of(section.graph) for section in sections]
    names = [title.rpartition("/")[2] for title in titles]
    content = templates.render(
        "diagrams/loose.html",
        url=url,
        sections=list(zip(sections, titles, names, strict=True)),
        verbs=VERBS,
        evidence=lambda graph: Counter(edge.evidence for edge in graph.edges),
    )
    if len(sections) == 1:
        return Document(f"Changes to {names[0]}" if sections[0].comparison else names[0], content)
    outline = [Heading(name, f"graph-{number}") for number, name in enumerate(names, 1)]
    return Document(f"{len(sections)} graphs", content, outline=outline)
