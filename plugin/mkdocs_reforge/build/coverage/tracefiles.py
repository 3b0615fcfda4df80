"""Reads tracefiles as one report, with the sources that they name."""

import posixpath
from collections import defaultdict

from mkdocs_reforge.analysis.coverage.paths import match_tails, published_paths, share_only_a_name
from mkdocs_reforge.build.calls import Call
from mkdocs_reforge.build.context import Build
from mkdocs_reforge.build.coverage.measuring import Plan, measure, report_problems
from mkdocs_reforge.build.coverage.reports import Report
from mkdocs_reforge.lcov.sections import Section, split_tracefile
from mkdocs_reforge.lcov.tracefile import read_sections
from mkdocs_reforge.model.problems import InputError, Problem
from mkdocs_reforge.sources.code import find_code
from mkdocs_reforge.sources.files import InputFile
from mkdocs_reforge.sources.parts import Part


def read_tracefiles(build: Build, part: Part) -> Report:
    calls = {
        name: Call(split_tracefile, name, file, keep=False)
        for name, file in part.files.items()
        if file.kind == "tracefile"
    }
    sections: defaultdict[str, list[Section]] = defaultdict(list)
    for _, tracefile in sorted(build.read(calls).items()):
        report_problems(build, part, tracefile.problems)
        for origin, found in tracefile.by_path.items():
            sections[origin] += found
    # The prefix is that of all files, so that leaving some out moves no page.
    paths = {
        origin: path for origin, path in published_paths(sections).items() if part.filter.keeps(path, origin)
    }
    readings = {origin: Call(read_sections, sections[origin]) for origin in paths}
    build.workers.map(list(readings.values()))  # They fill the cache while we look for the sources.
    sources = _find_sources(build, part, list(paths))
    plans = {path: Plan(origin, readings[origin], sources.get(origin, "")) for origin, path in paths.items()}
    return Report(part, measure(build, part, plans))


def _find_sources(build: Build, part: Part, origins: list[str]) -> dict[str, InputFile]:
    root = part.source.source_root or build.settings.project_dir
    try:
        if not root.is_dir():
            raise InputError("is given as source_root, but is not a folder")
        names = find_code(root, origins, tracked_only=part.source.source_root is None)
    except InputError as error:
        build.problems.append(Problem(str(root), str(error)))
        return {}
    sources = {}
    matches = match_tails({origin: origin for origin in origins}, {name: name for name in names})
    for origin, name in matches.pairs.items():
        try:
            if not share_only_a_name(origin, name):
                sources[origin] = InputFile.at(root / name, name)
        except InputError as error:
            build.problems.append(Problem(str(root / name), str(error)))
    if missing := [posixpath.basename(origin) for origin in origins if origin not in sources]:
        cause = (
            f"has no source for {len(missing):,} of {len(origins):,} measured files, such as {missing[0]!r}"
        )
        build.problems.append(Problem(str(root), f"{cause}; set source_root to show it", lost=False))
    return sources
