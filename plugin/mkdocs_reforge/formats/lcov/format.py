"""How tracefiles and genhtml reports are detected and read."""

import posixpath
import re
from collections import defaultdict
from collections.abc import Iterator

from mkdocs_reforge.engine.calls import Call, text_of
from mkdocs_reforge.engine.context import Build
from mkdocs_reforge.formats.format import FileFormat, FolderFormat
from mkdocs_reforge.formats.lcov.file_pages import read_file
from mkdocs_reforge.formats.lcov.index_pages import (
    Role,
    order_of,
    read_descriptions,
    read_index,
    role_by_content,
    role_of,
)
from mkdocs_reforge.formats.lcov.tracefile import TraceSection, read_sections, split_tracefile
from mkdocs_reforge.formats.results import CoverageData, OldPage, PublishedReport, StatedTotal
from mkdocs_reforge.model.coverage import About, Totals
from mkdocs_reforge.model.problems import Problem
from mkdocs_reforge.sources.files import InputFile
from mkdocs_reforge.sources.inputs import Contents, Input

#: In genhtml's header, this is a link on every page but a report's own index.
_TOP_LEVEL = re.compile(r">\s*top level\s*</td", re.IGNORECASE)


def _read_tracefiles(build: Build, input: Input) -> CoverageData:
    calls = {
        name: Call(split_tracefile, name, text_of(file)).uncached() for name, file in input.files.items()
    }
    sections: defaultdict[str, list[TraceSection]] = defaultdict(list)
    for _, tracefile in sorted(build.read(calls).items()):
        build.problems += input.located(tracefile.problems)
        for origin, found in tracefile.by_path.items():
            sections[origin] += found
    return CoverageData(input, {origin: Call(read_sections, found) for origin, found in sections.items()})


def _read_genhtml(build: Build, input: Input) -> CoverageData:
    roles = _roles(build, input)
    # Sorted pages repeat the one with the shortest name.
    pages: defaultdict[Role, dict[str, InputFile]] = defaultdict(dict)
    for name in sorted(roles, key=lambda name: (len(name), name)):
        pages[roles[name][0]].setdefault(roles[name][1], input.files[name])
    indexes = build.read(
        {at: Call(read_index, file.name, at, text_of(file)) for at, file in pages["index"].items()}
    )
    build.problems += input.located(problem for index in indexes.values() for problem in index.problems)
    rows = {path: row for index in indexes.values() for path, row in index.files.items()}

    def page(role: Role, path: str) -> tuple[str, str]:
        return (file.name, text_of(file)) if (file := pages[role].get(path)) else ("", "")

    files = {
        path: Call(
            read_file,
            *page("source", path),
            *page("functions", path),
            rows[path].totals if path in rows else None,
        )
        for path in sorted({*rows, *pages["source"], *pages["functions"]})
    }
    tests = build.read(
        {at: Call(read_descriptions, text_of(file)) for at, file in pages["descriptions"].items()}
    )
    published = PublishedReport(
        origins={path: rows[path].origin if path in rows else path for path in files},
        lines={path: row.totals.lines.found for path, row in rows.items()},
        about=About(indexes[min(indexes)].header.facts if indexes else [], tests.get("", [])),
        pages={
            name: OldPage(
                path,
                role not in ("index", "descriptions"),
                "#functions" * (role == "functions"),
                order_of(name),
            )
            for name, (role, path) in roles.items()
        },
        totals={
            folder: StatedTotal(
                pages["index"][folder].name,
                (index.header.totals or Totals()).lines.found,
                [path for path, row in index.files.items() if row.linked and path not in pages["source"]],
            )
            for folder, index in indexes.items()
        },
    )
    return CoverageData(input, files, published)


def _roles(build: Build, input: Input) -> dict[str, tuple[Role, str]]:
    """By its name, or else by its content, what each page shows and of which path."""
    named = {name: role_of(name) for name in input.files}
    roles = {
        name: role
        for name, role in named.items()
        if role
        and (input.files[name].kind in ("genhtml-page", "page") or role[0] != "index")
        and not name.lower().endswith(".png")
    }
    others = (file for name, file in input.files.items() if file.kind == "genhtml-page" and name not in roles)
    return roles | build.read({file.name: Call(role_by_content, text_of(file)) for file in others})


def _find_folders(files: list[InputFile]) -> tuple[set[str], set[str]]:
    pages = [(*posixpath.split(file.name), file) for file in files if file.kind == "genhtml-page"]
    firsts = {
        folder for folder, name, file in pages if name.startswith("index.") and _TOP_LEVEL.search(file.text())
    }
    return {folder for folder, _, _ in pages}, firsts


def _reports_without_index(contents: Contents) -> Iterator[Problem]:
    """Only its index shows whether a report has all of its folders."""
    pages = [name for name, file in contents.files.items() if file.kind == "genhtml-page"]
    for name, file in contents.files.items():
        folder = name.removesuffix("gcov.css")
        inside = [page for page in pages if page.startswith(folder)] if folder != name else []
        if inside and not any(page.startswith(f"{folder}index") for page in inside):
            cause = "the report has no index page, so its totals cannot be checked"
            yield Problem(str(file.path.parent), cause, lost=False, missing=True)


GENHTML = FolderFormat(
    name="genhtml",
    description="a genhtml report",
    is_coverage=True,
    read=_read_genhtml,
    marks={
        "function-table": [
            r"lcov - (?:\w+ )+report",
            r"function name\W.{0,80}hit count",
            r"hit count.{0,80}\tfunction name",
        ]
    },
    page_marks={"genhtml-page": [r"""gcov\.css|class=["']?(?:headeritem|headercovtable)"""]},
    loose_kinds=("function-table",),
    find_damage=_reports_without_index,
    find_folders=_find_folders,
    support_files=re.compile(
        r"\.(?:css|gcov\.png)$|(?:^|/)(?:cmd_line|(?:amber|emerald|glass|ruby|snow|updown)\.png)$"
    ),
)
TRACEFILES = FileFormat(
    name="tracefiles",
    description="a tracefile",
    is_coverage=True,
    read=_read_tracefiles,
    marks={"tracefile": [r"\n[ \t]*+(?:\d++[ \t:|.]++)?(?:tn|[sk]f):"]},
    file_kind="tracefile",
    file_name=re.compile(r"\.(?:info|lcov)(?:\.(?:gz|xz|bz2|zst|zip))?$", re.IGNORECASE),
    end_mark="end_of_record",
)
