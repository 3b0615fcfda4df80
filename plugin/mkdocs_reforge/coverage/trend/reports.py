"""Finds the report in each commit of a folder. Each blob is read once, and cached by its ID."""

import posixpath
import re
from collections.abc import Iterator
from typing import NamedTuple, TypeVar

from mkdocs_reforge.coverage.trend.blobs import (
    FileTotals,
    Listed,
    files_of_report,
    read_data_files,
    read_index_pages,
)
from mkdocs_reforge.engine.calls import Call
from mkdocs_reforge.engine.context import Build
from mkdocs_reforge.engine.workers import Failure
from mkdocs_reforge.model.problems import InputError
from mkdocs_reforge.sources.commits import Blob, Commit, Repository

T = TypeVar("T")

_INDEX = re.compile(r"(?:^|/)index\.\w+(?:\.gz)?$")
_DATA = re.compile(r"\.(?:info|lcov|dat|xml)(?:\.gz)?$", re.IGNORECASE)
#: Nearly all of genhtml's pages. Git need not list them.
_UNREAD_PAGES = ("*.gcov.*htm*", "*.func*.htm*", "*/index-*.htm*", "*.png")


class CommittedReport(NamedTuple):
    commit: Commit
    files: list[FileTotals]
    #: Why it has no files, if it has none.
    damage: str = ""


def committed_reports(build: Build, repository: Repository, tip: str, path: str) -> list[CommittedReport]:
    """Oldest first. A commit that removes the report, or brings the same one back, is not among them."""
    commits = repository.commits(tip, path, _UNREAD_PAGES, _is_wanted(path))
    pages = _index_pages(build, repository, commits)
    sources: list[tuple[Commit, list[Blob], bool]] = []
    for commit in commits:
        indexes = [blob for blob in commit.blobs if pages.get(blob)]
        blobs = indexes or [blob for blob in commit.blobs if blob not in pages] or commit.blobs
        if blobs and (not sources or blobs != sources[-1][1]):
            sources.append((commit, blobs, bool(indexes)))

    data = list(dict.fromkeys(tuple(blobs) for _, blobs, has_pages in sources if not has_pages))
    calls = [Call(read_data_files, repository, list(blobs)).with_time_limit(None) for blobs in data]
    known: dict[FileTotals, FileTotals] = {}
    listed = {blobs: _shared(each, known) for blobs, each in zip(data, _results(build, calls), strict=True)}

    def report(commit: Commit, blobs: list[Blob], has_pages: bool) -> CommittedReport:
        try:
            if has_pages:
                indexes = {posixpath.dirname(blob.name): page for blob in blobs if (page := pages[blob])}
                found = _shared(Listed(files_of_report(indexes)), known)
            else:
                found = listed[tuple(blobs)]
        except InputError as error:
            return CommittedReport(commit, [], str(error))
        empty = "" if found.files else "it has no genhtml report, tracefile or Cobertura XML"
        return CommittedReport(commit, found.files, found.damage or empty)

    return [report(*source) for source in sources]


def _is_wanted(path: str) -> re.Pattern[str]:
    return re.compile(rf"^{re.escape(path)}$|{_INDEX.pattern}|{_DATA.pattern}", re.IGNORECASE)


def _index_pages(build: Build, repository: Repository, commits: list[Commit]) -> dict[Blob, Listed | None]:
    """The pages that a commit adds are one call, so a new commit leaves the earlier calls as they were."""
    pages: dict[Blob, Listed | None] = {}
    batches = []
    for commit in commits:
        if batch := [blob for blob in commit.blobs if blob not in pages and _INDEX.search(blob.name)]:
            batches.append(batch)
            pages |= dict.fromkeys(batch)
    known: dict[FileTotals, FileTotals] = {}
    calls = [Call(read_index_pages, repository, batch).with_time_limit(None) for batch in batches]
    for batch, results in zip(batches, _results(build, calls), strict=True):
        pages |= zip(batch, (page and _shared(page, known) for page in results), strict=True)
    return pages


def _results(build: Build, calls: list[Call[T]]) -> Iterator[T]:
    """Damage is part of a result. A call fails only if git cannot give a blob."""
    for result in build.results(calls):
        if isinstance(result, Failure):
            raise InputError(result.cause)
        yield result


def _shared(listed: Listed, known: dict[FileTotals, FileTotals]) -> Listed:
    """Most rows repeat from commit to commit, so each is kept in memory once."""
    listed.files = [known.setdefault(file, file) for file in listed.files]
    return listed
