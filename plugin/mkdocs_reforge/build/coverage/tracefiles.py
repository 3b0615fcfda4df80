"""Reads tracefiles as one report, with the sources that they name."""

import posixpath
from collections import defaultdict
from collections.abc import Iterable
from pathlib import Path

from mkdocs_reforge.analysis.coverage.paths import match_tails, share_only_a_name
from mkdocs_reforge.analysis.coverage.project_paths import ProjectPaths
from mkdocs_reforge.build.calls import Call
from mkdocs_reforge.build.context import Build
from mkdocs_reforge.build.coverage.measuring import Plan, measure, report_problems
from mkdocs_reforge.build.coverage.reports import Report
from mkdocs_reforge.lcov.sections import Section, Sections, split_tracefile
from mkdocs_reforge.lcov.tracefile import read_sections
from mkdocs_reforge.model.coverage import Tally
from mkdocs_reforge.model.problems import InputError, Problem
from mkdocs_reforge.model.reports import Reading
from mkdocs_reforge.sources.code import find_code
from mkdocs_reforge.sources.files import InputFile
from mkdocs_reforge.sources.parts import Part


def read_tracefiles(build: Build, part: Part) -> Report:
    tracefiles = build.read(_splitting(part)).values()
    report_problems(build, part, (problem for tracefile in tracefiles for problem in tracefile.problems))
    readings = _readings(tracefiles)
    if not part.filter.has_patterns:
        build.workers.map(list(readings.values()))  # They fill the cache while we look for the sources.

    project, root = build.settings.project_dir, part.source.source_root or build.settings.project_dir
    # Excluded files take part in the match, so that their text cannot go to a namesake.
    names = _find_sources(build, part, root, list(readings))
    inner = root.resolve().relative_to(project).parts if root.resolve().is_relative_to(project) else ()
    paths = ProjectPaths(readings, names, project.as_posix(), "/".join(inner))
    kept = {
        origin: path for origin, path in paths.published.items() if part.filter.keeps(*paths.names(origin))
    }
    sources = _read_sources(build, part, root, {origin: names.get(origin) for origin in kept})
    plans = {path: Plan(origin, readings[origin], sources.get(origin, "")) for origin, path in kept.items()}
    return Report(part, measure(build, part, plans))


def reported_tracefiles(build: Build, part: Part, report: Report) -> list[str]:
    """The names of the part's tracefiles that a genhtml report was made from, alone or merged."""
    origins = {path: file.origin for path, file in report.files.items()}

    def pair(measured: Iterable[str]) -> dict[str, str]:
        return match_tails(origins, {origin: origin for origin in measured}).pairs

    def has_same_lines(tracefiles: Iterable[Sections]) -> bool:
        readings = _readings(tracefiles)
        pairs = pair(readings)
        lines = build.results([Call(_lines_of, readings[pairs[path]]) for path in origins if path in pairs])
        return list(lines) == [file.summary.totals.lines for file in report.files.values()]

    calls = _splitting(part)
    split = zip(calls, build.results(list(calls.values())), strict=True)
    related = {name: found for name, found in split if isinstance(found, Sections) and pair(found.by_path)}
    if has_same_lines(related.values()):
        return list(related)
    return [name for name, tracefile in related.items() if has_same_lines([tracefile])]


def _splitting(part: Part) -> dict[str, Call[Sections]]:
    return {name: Call(split_tracefile, name, file, keep=False) for name, file in sorted(part.files.items())}


def _readings(tracefiles: Iterable[Sections]) -> dict[str, Call[Reading]]:
    sections: defaultdict[str, list[Section]] = defaultdict(list)
    for tracefile in tracefiles:
        for origin, found in tracefile.by_path.items():
            sections[origin] += found
    return {origin: Call(read_sections, found) for origin, found in sections.items()}


def _lines_of(reading: Reading) -> Tally:
    return reading.coverage.totals.lines


def _find_sources(build: Build, part: Part, root: Path, origins: list[str]) -> dict[str, str]:
    """The path from `root` of each measured file that is there."""
    try:
        if not root.is_dir():
            raise InputError("is given as source_root, but is not a folder")
        names = find_code(root, origins, tracked_only=part.source.source_root is None)
    except InputError as error:
        build.problems.append(Problem(str(root), str(error)))
        return {}
    pairs = match_tails({origin: origin for origin in origins}, {name: name for name in names}).pairs
    return {origin: name for origin, name in pairs.items() if not share_only_a_name(origin, name)}


def _read_sources(build: Build, part: Part, root: Path, names: dict[str, str | None]) -> dict[str, InputFile]:
    sources = {}
    for origin, name in names.items():
        try:
            if name and not _is_excluded(part, root, name):
                sources[origin] = InputFile.at(root / name, name)
        except InputError as error:
            build.problems.append(Problem(f"{root}/{name}", str(error)))
    if missing := [posixpath.basename(origin) for origin in names if origin not in sources]:
        cause = f"has no source for {len(missing):,} of {len(names):,} measured files, such as {missing[0]!r}"
        build.problems.append(Problem(str(root), f"{cause}; set source_root to show it", lost=False))
    return sources


def _is_excluded(part: Part, root: Path, name: str) -> bool:
    """Also where it is a link to an excluded file."""
    if not part.filter.has_patterns:
        return False
    return part.filter.excludes(name, (root / name).resolve().relative_to(root.resolve()).as_posix())
