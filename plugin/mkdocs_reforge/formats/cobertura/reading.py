"""Reads the Cobertura files of an input, and groups their counts by source file."""

import os
import re
from collections import defaultdict

from mkdocs_reforge.engine.calls import Call, text_of
from mkdocs_reforge.engine.context import Build
from mkdocs_reforge.formats.cobertura.reader import read_cobertura, unpack_runs
from mkdocs_reforge.formats.results import CoverageData
from mkdocs_reforge.formats.source_paths import normalised_path
from mkdocs_reforge.model.problems import InputError, Problem
from mkdocs_reforge.sources.inputs import Input

_ABSOLUTE = re.compile(r"(?:[A-Za-z]:)?[/\\]")


def read_reports(build: Build, input: Input) -> CoverageData:
    calls = {name: Call(read_cobertura, name, text_of(file)) for name, file in input.files.items()}
    runs = defaultdict(list)
    for name, report in sorted(build.read(calls).items()):
        build.problems += input.located(report.problems)
        for filename, parsed in report.files.items():
            try:
                runs[origin_of(filename, report.sources)].append(parsed)
            except InputError as error:
                build.problems += input.located(
                    [Problem(name, f"a class's filename {error}; it is left out")]
                )
    return CoverageData(
        input, {origin: Call(unpack_runs, found).uncached() for origin, found in runs.items()}
    )


def origin_of(filename: str, sources: list[str]) -> str:
    """A file's name starts at one of the report's source folders, and the report does not say which."""
    if not filename.strip() or _ABSOLUTE.match(filename):
        return normalised_path(filename)
    paths = [normalised_path(source.rstrip("/\\") + f"/{filename}") for source in sources]
    paths = list(filter(os.path.isfile, paths)) if len(paths) > 1 else paths
    return paths[0] if paths else normalised_path(filename)
