"""What every step of a build works with."""

import sys
import time
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import TypeVar

from msgspec.structs import replace

from mkdocs_reforge.engine.cache import Cache, NoCache
from mkdocs_reforge.engine.calls import Call
from mkdocs_reforge.engine.workers import Failure, Workers
from mkdocs_reforge.model.problems import BuildError, Problem
from mkdocs_reforge.model.settings import Settings
from mkdocs_reforge.rendering.templates import Templates

T = TypeVar("T")

#: Fewer items than this are done before anyone wonders.
_FEW = 500
_SECONDS_BETWEEN_LINES = 10


def with_progress(items: Iterable[T], total: int, doing: str) -> Iterable[T]:
    if total < _FEW:
        return items
    if not sys.stderr.isatty():
        return _with_lines(items, total, doing)
    from tqdm import tqdm

    return tqdm(items, doing, total, leave=False, unit=" files", delay=0.5)


def _with_lines(items: Iterable[T], total: int, doing: str) -> Iterator[T]:
    last = time.monotonic()
    for done, item in enumerate(items):
        if time.monotonic() - last > _SECONDS_BETWEEN_LINES:
            last = time.monotonic()
            print(f"reforge: {doing}: {done:,} of {total:,} files", file=sys.stderr)
        yield item


@dataclass
class Build:
    settings: Settings
    workers: Workers
    templates: Templates
    problems: list[Problem] = field(default_factory=list)
    #: The archive that each folder in the cache was unpacked from.
    archives: dict[str, str] = field(default_factory=dict)

    def results(self, calls: Sequence[Call[T]]) -> Iterable[T | Failure]:
        return with_progress(self.workers.map(calls), len(calls), "Reading")

    def read(self, calls: Mapping[str, Call[T]]) -> dict[str, T]:
        """Runs calls in the workers. One that fails is left out, and becomes a problem of its file."""
        results = {}
        for (name, call), result in zip(calls.items(), self.results(list(calls.values())), strict=True):
            if isinstance(result, Failure):
                file = call.file()
                self.problems.append(Problem(str(file.path) if file else name, result.cause))
            else:
                results[name] = result
        return results

    def remembered(self, call: Call[T]) -> T:
        """Caches a step of the parent process, which may start calls of its own.

        An argument that is no plain value has a `digest`. A step that meets a problem runs again next time.
        """
        known = len(self.problems)
        return self.workers.cache.remembered(call, lambda: len(self.problems) == known)

    def named_problems(self) -> list[Problem]:
        """Each once."""
        return [replace(problem, file=self.named(problem.file)) for problem in dict.fromkeys(self.problems)]

    def named(self, text: str) -> str:
        """With each file of an archive named by that archive, and not by its place in the cache."""
        for folder, archive in self.archives.items():
            text = text.replace(folder, archive)
        return text


@contextmanager
def open_build(settings: Settings, templates: Templates | None = None) -> Iterator[Build]:
    cache = (NoCache if settings.counts_only else Cache)(settings.cache_dir)
    with Workers(cache, settings.concurrency) as workers:
        build = Build(settings, workers, templates or Templates())
        try:
            yield build
        except BuildError as error:
            raise BuildError(build.named(str(error))) from error
