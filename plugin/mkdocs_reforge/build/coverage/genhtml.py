"""Reads a genhtml report."""

from collections import defaultdict
from collections.abc import Mapping

from mkdocs_reforge.build.calls import Call
from mkdocs_reforge.build.context import Build
from mkdocs_reforge.build.coverage.measuring import Plan, measure, report_problems
from mkdocs_reforge.build.coverage.reports import Report
from mkdocs_reforge.lcov.genhtml.file import read_file
from mkdocs_reforge.lcov.genhtml.index import Index, read_descriptions, read_index
from mkdocs_reforge.lcov.genhtml.names import Role, role_of
from mkdocs_reforge.lcov.genhtml.page import identify
from mkdocs_reforge.model.coverage import Totals
from mkdocs_reforge.model.problems import Problem
from mkdocs_reforge.model.reports import About, Reading
from mkdocs_reforge.sources.files import InputFile
from mkdocs_reforge.sources.parts import Part


def read_genhtml(build: Build, part: Part) -> Report:
    roles = _roles(build, part)
    # Sorted pages repeat the one with the shortest name.
    pages: defaultdict[Role, dict[str, InputFile]] = defaultdict(dict)
    for name in sorted(roles, key=lambda name: (len(name), name)):
        pages[roles[name][0]].setdefault(roles[name][1], part.files[name])
    indexes = build.read(
        {folder: Call(read_index, file.name, folder, file) for folder, file in pages["index"].items()}
    )
    rows = {path: row for index in indexes.values() for path, row in index.files.items()}

    plans = {}
    for path in sorted({*rows, *pages["source"], *pages["functions"]}):
        source, table, row = pages["source"].get(path), pages["functions"].get(path), rows.get(path)
        names = source.name if source else "", source or "", table.name if table else "", table or ""
        reading = Call(read_file, *names, row and row.totals)
        origin = row.origin if row else path
        if part.filter.keeps(path, origin):
            plans[path] = Plan(origin, reading, Call(_source_of, reading, keep=False))
    report = Report(part, measure(build, part, plans))
    _check_indexes(build, report, indexes, pages)

    tests = build.read({name: Call(read_descriptions, file) for name, file in pages["descriptions"].items()})
    report.about = About(indexes[min(indexes)].header.facts if indexes else [], tests.get("", []))
    urls = {(entry.children is None, entry.path): entry.url for entry in report.root.walk()}
    for name, (role, path) in roles.items():
        target = urls.get((role not in ("index", "descriptions"), path), "index.html")
        if name != target:
            report.forwards[name] = target + "#functions" * (role == "functions")
    return report


def _roles(build: Build, part: Part) -> dict[str, tuple[Role, str]]:
    """By its name, or else by its content, what each page shows and of which path."""
    named = {name: role_of(name) for name in part.files}
    roles = {
        name: role
        for name, role in named.items()
        if role
        and (part.files[name].kind in ("genhtml-page", "page") or role[0] != "index")
        and not name.lower().endswith(".png")
    }
    others = (file for name, file in part.files.items() if file.kind == "genhtml-page" and name not in roles)
    return roles | build.read({file.name: Call(identify, file) for file in others})


def _check_indexes(
    build: Build, report: Report, indexes: Mapping[str, Index], pages: Mapping[Role, Mapping[str, InputFile]]
) -> None:
    """A page that is missing must not change a total, or lose its lines, unnoticed."""
    folders = {entry.path: entry.totals for entry in report.root.walk()}
    for folder, index in indexes.items():
        name, problems = pages["index"][folder].name, list(index.problems)
        if absent := [
            path for path, row in index.files.items() if row.linked and path not in pages["source"]
        ]:
            cause = (
                f"{len(absent)} of the source pages that it links to are missing, such as that of {absent[0]}"
            )
            problems.append(Problem(name, f"{cause}; only their totals are shown", lost=False))
        stated, found = (
            (index.header.totals or Totals()).lines.found,
            folders.get(folder, Totals()).lines.found,
        )
        if stated > found and not (report.part.source.include or report.part.source.exclude):
            problems.append(
                Problem(name, f"counts {stated:,} lines, but the pages that are here have {found:,}")
            )
        report_problems(build, report.part, problems)


def _source_of(reading: Reading) -> str:
    return reading.source
