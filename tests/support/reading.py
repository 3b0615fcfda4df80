"""The model of an input, without a site."""

from pathlib import Path
from tempfile import TemporaryDirectory

from mkdocs_reforge.engine.context import open_build
from mkdocs_reforge.model.settings import Settings, Source
from mkdocs_reforge.pipeline import analyse_project
from mkdocs_reforge.project import read_project


def read(*paths, **options):
    """The project, with its `analysis` and the build's `problems`. `options` are each source's."""
    sources = tuple(Source(paths=(Path(path).resolve(),), **options) for path in paths)
    with (
        TemporaryDirectory() as folder,
        open_build(Settings(sources=sources, project_dir=Path(folder), cache_dir=Path(folder))) as build,
    ):
        project = read_project(build, sources)
        project.analysis = analyse_project(build, project)
        project.problems = build.problems
        return project


def diagrams_of(*paths, **options):
    """Of the first tree."""
    return next(iter(read(*paths, **options).analysis.diagrams.values()))


def write_files(folder, files):
    """Makes the files of a `{name: text or bytes}`, and returns their folder."""
    for name, content in files.items():
        path = folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
    return folder


def doxygen_page(title, content):
    """A page in the markup of Doxygen 1.9."""
    return (
        '<!DOCTYPE html><html><head><meta name="generator" content="Doxygen 1.9.4"><title>Demo:'
        f" {title}</title>"
        f'</head><body><div class="header"><div class="headertitle"><div class="title">{title}</div>'
        "</div></div>"
        f'<div class="contents">{content}</div><!-- contents --></body></html>'
    )
