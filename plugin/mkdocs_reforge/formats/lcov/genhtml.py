"""Reads a genhtml report."""

from collections import defaultdict

from mkdocs_reforge.engine.calls import Call, text_of
from mkdocs_reforge.engine.context import Build
from mkdocs_reforge.formats.lcov.file_pages import read_file
from mkdocs_reforge.formats.lcov.format import GENHTML
from mkdocs_reforge.formats.lcov.index_pages import (
    Role,
    order_of,
    read_descriptions,
    read_index,
    role_by_content,
    role_of,
)
from mkdocs_reforge.formats.results import CoverageData, OldPage, PublishedReport, StatedTotal
from mkdocs_reforge.model.coverage import About, Totals
from mkdocs_reforge.sources.files import InputFile
from mkdocs_reforge.sources.inputs import Input


def read_genhtml(build: Build, input: Input) -> CoverageData:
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
        and (input.files[name].kind in (*GENHTML.page_marks, "page") or role[0] != "index")
        and not name.lower().endswith(".png")
    }
    others = (
        file for name, file in input.files.items() if file.kind in GENHTML.page_marks and name not in roles
    )
    return roles | build.read({file.name: Call(role_by_content, text_of(file)) for file in others})
