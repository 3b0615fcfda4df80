"""Reads genhtml reports, tracefiles and pasted tables into one kind of report."""

from mkdocs_reforge.build.calls import Call
from mkdocs_reforge.build.context import Build
from mkdocs_reforge.build.coverage.genhtml import read_genhtml
from mkdocs_reforge.build.coverage.measuring import Plan, measure
from mkdocs_reforge.build.coverage.reports import Report
from mkdocs_reforge.build.coverage.tracefiles import read_tracefiles
from mkdocs_reforge.lcov.listed import read_listed
from mkdocs_reforge.lcov.table import read_table
from mkdocs_reforge.model.coverage import FileCoverage, Totals
from mkdocs_reforge.model.reports import Reading
from mkdocs_reforge.sources.files import InputFile
from mkdocs_reforge.sources.parts import Part


def read_report(build: Build, part: Part) -> Report:
    return read_genhtml(build, part) if part.kind == "genhtml" else read_tracefiles(build, part)


def read_function_table(build: Build, part: Part, file: InputFile, url: str = "index.html") -> Report:
    """A pasted table of functions or files, whose page is at `url`. An unreadable one has no files."""
    listed = build.read({file.name: Call(read_listed, file)}).get(file.name, {})
    plans = {path: Plan(path, Call(_stated, totals, keep=False), "") for path, totals in listed.items()}
    files = measure(build, part, plans or {file.name: Plan(file.name, Call(read_table, file.name, file), "")})
    for measured in files.values():
        measured.url, measured.origin = url, measured.summary.path or measured.origin
    return Report(part, {measured.origin.lstrip("/"): measured for measured in files.values()})


def _stated(totals: Totals) -> Reading:
    return Reading(FileCoverage(totals))
