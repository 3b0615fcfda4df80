"""A source may lie in the docs folder. The host must not publish its files as they are."""

from functools import cache
from pathlib import Path

from mkdocs_reforge.host.site import Site
from mkdocs_reforge.sources.globs import paths_of


class InputFiles:
    def __init__(self, site: Site, docs: Path) -> None:
        self._docs = docs = docs.resolve()
        inputs = {
            path.resolve()
            for source in site.build.settings.sources
            for path in (*paths_of(source), source.baseline)
            if path
        }
        self._contain_docs = any(docs.is_relative_to(path) for path in inputs)
        trees = {input.path for input in site.project.inputs}
        self._inside = {path for path in inputs | trees if not docs.is_relative_to(path)}
        self._real = cache(Path.resolve)
        self._has_folder = cache(self._lies_inside)

    def has(self, path: Path) -> bool:
        real = self._real(path)
        return self._has_folder(path.parent) or real in self._inside or self._has_folder(real.parent)

    def surrounds(self, folder: Path, file: Path, is_markdown: bool) -> bool:
        """If a source contains the whole docs folder, only the Markdown outside its trees is the user's own.

        `folder` is where the host found the file.
        """
        is_guide = is_markdown and self._real(file).is_relative_to(self._docs)
        return self._contain_docs and self._real(folder) == self._docs and not is_guide

    def _lies_inside(self, folder: Path) -> bool:
        """By any link on the way to it."""
        steps = map(self._real, (folder, *folder.parents))
        return any(step in self._inside or not self._inside.isdisjoint(step.parents) for step in steps)
