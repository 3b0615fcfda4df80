"""Makes a report of what a coverage format has read."""

import dataclasses
from collections import Counter
from collections.abc import Callable, Iterator, Mapping
from typing import NamedTuple

from mkdocs_reforge.coverage.counts import summarise_counts
from mkdocs_reforge.coverage.exclusions import excluded_functions, without_functions
from mkdocs_reforge.coverage.paths import ProjectPaths, safe_url
from mkdocs_reforge.coverage.report import FileSummary, MeasuredFile, Report
from mkdocs_reforge.coverage.source_files import find_sources, read_sources
from mkdocs_reforge.coverage.spellings import group_spellings
from mkdocs_reforge.engine.calls import Call, result_of, text_of
from mkdocs_reforge.engine.context import Build
from mkdocs_reforge.formats.discovery import local_path
from mkdocs_reforge.formats.lcov.pasted import read_pasted_index, read_table
from mkdocs_reforge.formats.merging import merge_files
from mkdocs_reforge.formats.registry import FORMATS
from mkdocs_reforge.formats.results import CoverageData, PublishedReport
from mkdocs_reforge.model.coverage import FileCoverage, ParsedFile, Tally, Totals
from mkdocs_reforge.model.paths import folders_of, match_tails
from mkdocs_reforge.model.problems import Problem
from mkdocs_reforge.sources.files import InputFile
from mkdocs_reforge.sources.inputs import Input


class FileToMeasure(NamedTuple):
    origin: str
    parsed: Call[ParsedFile]
    #: For use as a call's argument.
    source: str


def make_report(build: Build, data: CoverageData) -> Report:
    return (
        _with_its_pages(build, data, data.published) if data.published else _with_local_sources(build, data)
    )


def read_pasted_table(build: Build, input: Input, file: InputFile, url: str = "index.html") -> Report:
    """A table of functions or files, whose page is at `url`. An unreadable one has no files."""
    listed = build.read({file.name: Call(read_pasted_index, text_of(file))}).get(file.name, {})
    calls = {path: Call(_stated, totals).uncached() for path, totals in listed.items()}
    calls = calls or {file.name: Call(read_table, file.name, text_of(file))}
    files = _measure(
        build, input, {path: FileToMeasure(path, call, "") for path, call in calls.items()}, safe_url
    )
    for measured in files.values():
        measured.url, measured.origin = url, measured.summary.path or measured.origin
    kept = (measured for measured in files.values() if not input.filter.excludes_file(measured.origin))
    return Report(input, {measured.origin.lstrip("/"): measured for measured in kept}, is_excerpt=True)


def files_behind(build: Build, input: Input, report: Report) -> list[str]:
    """The names of the input's files that have the counts of a report, alone or merged."""
    quiet = dataclasses.replace(build, problems=[])
    origins = {path: file.origin for path, file in report.files.items()}

    def in_report(names: list[str]) -> list[Call[ParsedFile]]:
        chosen = dataclasses.replace(input, files={name: input.files[name] for name in names})
        data = FORMATS[input.format].read(quiet, chosen)
        assert isinstance(data, CoverageData)
        pairs = match_tails(origins, {origin: origin for origin in data.files}).pairs
        return [data.files[pairs[path]] for path in origins if path in pairs]

    def has_same_lines(names: list[str]) -> bool:
        lines = build.results([Call(_lines_of, result_of(parsed)) for parsed in in_report(names)])
        return list(lines) == [file.summary.totals.lines for file in report.files.values()]

    related = [name for name in input.files if in_report([name])]
    return related if has_same_lines(related) else [name for name in related if has_same_lines([name])]


def _with_local_sources(build: Build, data: CoverageData) -> Report:
    input, project = data.input, build.settings.project_dir
    if not input.filter.has_patterns and not build.settings.counts_only:
        build.workers.map(list(data.files.values()))  # They fill the cache while we look for the sources.
    root = local_path(build, input.source.source_root or project)
    # Excluded files are matched too, so that their text cannot go to another file of the same name.
    names = find_sources(build, input, root, list(data.files))
    inner = root.resolve().relative_to(project).parts if root.resolve().is_relative_to(project) else ()
    spellings = group_spellings(data.files, names)
    names = {origin: name for origin in spellings if (name := names.get(origin))}
    paths = ProjectPaths(spellings, names, project.as_posix(), "/".join(inner))
    matched = paths.published.items() if input.filter.has_patterns else ()
    pattern_names = {path: [*paths.names(origin), *spellings[origin]] for origin, path in matched}
    kept = {
        origin: path
        for origin, path in paths.published.items()
        if not pattern_names or input.filter.keeps_file(*pattern_names[path])
    }
    sources = read_sources(build, input, root, {origin: names.get(origin) for origin in kept})

    def parsed(origin: str) -> Call[ParsedFile]:
        runs = [result_of(data.files[spelling]) for spelling in spellings[origin]]
        return Call(merge_files, runs) if len(runs) > 1 else data.files[origin]

    wanted = {
        path: FileToMeasure(origin, parsed(origin), text_of(sources[origin]) if origin in sources else "")
        for origin, path in kept.items()
    }
    files = _measure(build, input, wanted, safe_url)
    for file in (file for file in files.values() if file.summary.stale):
        cause = f"seems to have changed since it was measured: {file.summary.stale}"
        build.problems.append(Problem(sources[file.origin].location, cause, lost=False))
    return Report(input, files, has_local_sources=True, pattern_names=pattern_names)


def _with_its_pages(build: Build, data: CoverageData, published: PublishedReport) -> Report:
    paths = ProjectPaths(set(published.origins.values()), {}, build.settings.project_dir.as_posix())
    matched = published.origins.items() if data.input.filter.has_patterns else ()
    pattern_names = {path: [path, *paths.names(origin)] for path, origin in matched}
    wanted = {
        path: FileToMeasure(
            origin, data.files[path], result_of(Call(_source_of, result_of(data.files[path])).uncached())
        )
        for path, origin in published.origins.items()
        if not pattern_names or data.input.filter.keeps_file(*pattern_names[path])
    }
    report = Report(data.input, _measure(build, data.input, wanted, _old_url), published.about, _old_url)
    report.pattern_names = pattern_names
    excluded = data.files.keys() - wanted.keys()
    build.problems += data.input.located(_check_totals(report, published, excluded))

    urls = {(entry.children is None, entry.path): entry.url for entry in report.root.walk()}
    hidden = excluded | {folder for path in excluded for folder in folders_of(path)[1:]}
    for name, (path, is_file, fragment, order) in published.pages.items():
        target = urls.get((is_file, path), "index.html")
        if path in hidden and target == "index.html":  # Even a forwarding page would reveal its name.
            report.excluded.add(name)
        elif name != target:
            report.forwards[name] = target + fragment
            report.orders |= {name: order} if order else {}
    return report


def _check_totals(report: Report, published: PublishedReport, excluded: set[str]) -> Iterator[Problem]:
    """A missing page must not change a total unnoticed."""
    lines = Counter({entry.path: entry.totals.lines.found for entry in report.root.walk()})
    for path in excluded:
        lines.update(dict.fromkeys(folders_of(path), published.lines.get(path, 0)))
    for folder, stated in published.totals.items():
        if missing := [path for path in stated.missing if path not in excluded]:
            cause = f"{len(missing)} source pages that it links to are missing, such as that of {missing[0]}"
            yield Problem(stated.page, f"{cause}; only their totals are shown", lost=False, missing=True)
        if stated.lines > lines[folder]:
            cause = f"counts {stated.lines:,} lines, but the pages that are here have {lines[folder]:,}"
            yield Problem(stated.page, cause)


def _measure(
    build: Build, input: Input, wanted: Mapping[str, FileToMeasure], url_of: Callable[[str], str]
) -> dict[str, MeasuredFile]:
    summarise: Callable[[ParsedFile, str, str], FileSummary] = summarise_counts
    if not build.settings.counts_only:
        from mkdocs_reforge.coverage.functions import summarise_file  # A gate does without the demanglers.

        summarise = summarise_file

    def summarised(wanted: Mapping[str, FileToMeasure]) -> dict[str, MeasuredFile]:
        calls = {path: Call(summarise, result_of(f.parsed), path, f.source) for path, f in wanted.items()}
        return {
            path: MeasuredFile(f"{url_of(path)}.gcov.html", *wanted[path], calls[path], summary)
            for path, summary in build.read(calls).items()
        }

    files = summarised(wanted)
    build.problems += input.located(problem for file in files.values() for problem in file.summary.problems)
    filtered = {
        path: wanted[path]._replace(parsed=Call(without_functions, result_of(file.parsed), names).uncached())
        for path, file in files.items()
        if input.filter.has_patterns and (names := excluded_functions(file.summary, input.filter))
    }
    return files | summarised(filtered)


def _old_url(path: str) -> str:
    """A report's pages stay where they were, unless no link can reach them or a host may hide them."""
    return safe_url(path) if "#" in path or "/." in f"/{path}" else path


def _stated(totals: Totals) -> ParsedFile:
    return ParsedFile(FileCoverage(totals))


def _source_of(parsed: ParsedFile) -> str:
    return parsed.source


def _lines_of(parsed: ParsedFile) -> Tally:
    """Each line once, as in a tracefile."""
    coverage = parsed.coverage
    return Tally.of(coverage.lines.values()) if coverage.repeats else coverage.totals.lines
