"""The step that every kind of report shares: from the readings of its files to their summaries."""

from collections.abc import Iterable, Mapping
from typing import NamedTuple

from msgspec.structs import replace

from mkdocs_reforge.analysis.coverage.summaries import summarise
from mkdocs_reforge.build.calls import Call
from mkdocs_reforge.build.context import Build
from mkdocs_reforge.build.coverage.reports import MeasuredFile, Text, url_of_path
from mkdocs_reforge.model.problems import Problem
from mkdocs_reforge.model.reports import Reading
from mkdocs_reforge.sources.files import InputFile
from mkdocs_reforge.sources.parts import Part


class Plan(NamedTuple):
    origin: str
    reading: Call[Reading]
    source: Text


def measure(build: Build, part: Part, plans: Mapping[str, Plan]) -> dict[str, MeasuredFile]:
    calls = {path: Call(summarise, plan.reading, plan.source) for path, plan in plans.items()}
    files = {}
    for path, summary in build.read(calls).items():
        origin, reading, source = plans[path]
        url = f"{url_of_path(part, path)}.gcov.html"
        files[path] = MeasuredFile(url, origin, reading, source, calls[path], summary)
        report_problems(build, part, summary.problems)
        if summary.stale and isinstance(source, InputFile):
            cause = f"seems to have changed since it was measured: {summary.stale}"
            build.problems.append(Problem(str(source.path), cause, lost=False))
    return files


def report_problems(build: Build, part: Part, problems: Iterable[Problem]) -> None:
    """Readers know files by name alone, so that their results are the same in any checkout."""
    build.problems += (replace(problem, file=str(part.files[problem.file].path)) for problem in problems)
