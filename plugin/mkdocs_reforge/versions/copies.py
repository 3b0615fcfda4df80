"""Finds what releases have in common, so that it is read and rendered once."""

from mkdocs_reforge.engine.calls import Call
from mkdocs_reforge.engine.context import Build
from mkdocs_reforge.formats.doxygen.banners import digests_without_banners
from mkdocs_reforge.formats.doxygen.format import PAGE_KIND
from mkdocs_reforge.formats.results import Tree
from mkdocs_reforge.model.pages import Page
from mkdocs_reforge.sources.files import InputFile
from mkdocs_reforge.sources.release_names import ALIASES
from mkdocs_reforge.versions.series import Release, Series

_BATCH_PAGES = 200


def find_copies(build: Build, series: Series) -> None:
    """Sets each input's `same_as`, and turns a `latest` that equals a release into an alias of it."""
    inputs = [input for release in series.releases for input in release.inputs]
    pages = {file.digest: file for input in inputs for file in input.files.values() if file.kind == PAGE_KIND}
    calls = [
        Call(digests_without_banners, [file.location for file in batch]).uncached()
        for batch in _batches(pages)
    ]
    digests: dict[str, str] = {}
    for batch, found in zip(_batches(pages), build.workers.map(calls), strict=True):
        digests |= zip(
            (file.digest for file in batch), found if isinstance(found, list) else (), strict=False
        )
    # The oldest is read, so that a new release leaves the cache's keys as they are.
    firsts: dict[str, InputFile] = {}
    for input in inputs:
        input.same_as = {
            name: firsts.setdefault(digests[file.digest], file)
            for name, file in input.files.items()
            if file.digest in digests
        }
    for alias in [each for each in series.releases if each.name in ALIASES and each.status == "development"]:
        if twin := _twin(alias, series.releases):
            twin.aliases.append(alias)
            series.releases.remove(alias)
            series.default = twin if series.default is alias else series.default


def _batches(pages: dict[str, InputFile]) -> list[list[InputFile]]:
    files = list(pages.values())
    return [files[start : start + _BATCH_PAGES] for start in range(0, len(files), _BATCH_PAGES)]


def _twin(alias: Release, releases: list[Release]) -> Release | None:
    """A release with the very same files, or else the newest that differs only in its banner and footer."""
    candidates = [release for release in releases if release.name not in ALIASES]
    candidates.sort(key=lambda release: release.status != "development")
    for exactly in (True, False):
        wanted = _digests(alias, exactly)
        if twin := next((each for each in reversed(candidates) if _digests(each, exactly) == wanted), None):
            return twin
    return None


def _digests(release: Release, exactly: bool) -> dict[tuple[str, str], str]:
    return {
        (release.url_of(input.mount), name): (file if exactly else input.same_as.get(name, file)).digest
        for input in release.inputs
        for name, file in input.files.items()
    }


def share_equal_pages(trees: list[Tree]) -> None:
    """Pages whose files differ, say in a custom header, may still have been read to the same record."""
    firsts: dict[str, Call[Page]] = {}
    for tree in (tree for tree in trees if not tree.filtering):
        for url, page in tree.reference.pages.items():
            tree.pages[url] = firsts.setdefault(page.digest, tree.pages[url])
