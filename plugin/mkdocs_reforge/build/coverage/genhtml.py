"""Reads a genhtml report."""

from collections import Counter, defaultdict
from collections.abc import Mapping

from mkdocs_reforge.analysis.coverage.paths import folders_of
from mkdocs_reforge.analysis.coverage.project_paths import ProjectPaths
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

    measured = sorted({*rows, *pages["source"], *pages["functions"]})
    origins = {path: rows[path].origin if path in rows else path for path in measured}
    project = ProjectPaths(set(origins.values()), {}, build.settings.project_dir.as_posix())
    plans, excluded = {}, {}
    for path, origin in origins.items():
        source, table, row = pages["source"].get(path), pages["functions"].get(path), rows.get(path)
        names = source.name if source else "", source or "", table.name if table else "", table or ""
        reading = Call(read_file, *names, row and row.totals)
        if part.filter.keeps(path, *project.names(origin)):
            plans[path] = Plan(origin, reading, Call(_source_of, reading, keep=False))
        else:
            excluded[path] = row.totals.lines.found if row else 0
    report = Report(part, measure(build, part, plans))
    _check_indexes(build, report, indexes, pages, excluded)

    tests = build.read({name: Call(read_descriptions, file) for name, file in pages["descriptions"].items()})
    report.about = About(indexes[min(indexes)].header.facts if indexes else [], tests.get("", []))
    urls = {(entry.children is None, entry.path): entry.url for entry in report.root.walk()}
    excluded_folders = {folder for path in excluded for folder in folders_of(path)[1:]}
    for name, (role, path) in roles.items():
        target = urls.get((role not in ("index", "descriptions"), path), "index.html")
        # Even a forwarding page would tell the name of what is excluded.
        if (path in excluded or path in excluded_folders) and target == "index.html":
            report.excluded.add(name)
        elif name != target:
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
    build: Build,
    report: Report,
    indexes: Mapping[str, Index],
    pages: Mapping[Role, Mapping[str, InputFile]],
    excluded: Mapping[str, int],
) -> None:
    """A missing page must not change a total unnoticed. `excluded` has each such file's number of lines."""
    lines = Counter({entry.path: entry.totals.lines.found for entry in report.root.walk()})
    for path, count in excluded.items():
        lines.update(dict.fromkeys(folders_of(path), count))
    for folder, index in indexes.items():
        name, problems = pages["index"][folder].name, list(index.problems)
        if absent := [
            path
            for path, row in index.files.items()
            if row.linked and path not in pages["source"] and path not in excluded
        ]:
            cause = (
                f"{len(absent)} of the source pages that it links to are missing, such as that of {absent[0]}"
            )
            problems.append(Problem(name, f"{cause}; only their totals are shown", lost=False, missing=True))
        stated, found = (index.header.totals or Totals()).lines.found, lines[folder]
        if stated > found:
            problems.append(
                Problem(name, f"counts {stated:,} lines, but the pages that are here have {found:,}")
            )
        report_problems(build, report.part, problems)


def _source_of(reading: Reading) -> str:
    return reading.source
