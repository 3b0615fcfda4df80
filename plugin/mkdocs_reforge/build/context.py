"""What every step of a build works with."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import TypeVar

from mkdocs_reforge.build.cache import Cache
from mkdocs_reforge.build.calls import Call
from mkdocs_reforge.build.progress import with_progress
from mkdocs_reforge.build.workers import Failure, Workers
from mkdocs_reforge.model.problems import Problem
from mkdocs_reforge.model.settings import Settings
from mkdocs_reforge.render.templates import Templates

T = TypeVar("T")


@dataclass
class Build:
    settings: Settings
    workers: Workers
    templates: Templates
    problems: list[Problem] = field(default_factory=list)

    def read(self, calls: Mapping[str, Call[T]]) -> dict[str, T]:
        """Runs calls in the workers. One that fails is left out, and becomes a problem of its file."""
        results = {}
        started = with_progress(self.workers.map(list(calls.values())), len(calls), "Reading")
        for (name, call), result in zip(calls.items(), started, strict=True):
            if isinstance(result, Failure):
                file = call.file()
                self.problems.append(Problem(str(file.path) if file else name, result.cause))
            else:
                results[name] = result
        return results


@contextmanager
def open_build(settings: Settings, templates: Templates | None = None) -> Iterator[Build]:
    with Workers(Cache(settings.cache_dir), settings.concurrency) as workers:
        yield Build(settings, workers, templates or Templates())
