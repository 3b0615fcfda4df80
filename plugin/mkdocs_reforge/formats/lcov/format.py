"""How tracefiles and genhtml reports are detected."""

import posixpath
import re
from collections.abc import Iterator

from mkdocs_reforge.formats.format import FileFormat, FolderFormat
from mkdocs_reforge.model.problems import Problem
from mkdocs_reforge.sources.files import InputFile
from mkdocs_reforge.sources.inputs import Contents

#: In genhtml's header, this is a link on every page but a report's own index.
_TOP_LEVEL = re.compile(r">\s*top level\s*</td", re.IGNORECASE)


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
    reader="lcov.genhtml:read_genhtml",
    marks={
        "function-table": [
            r"lcov - (?:\w+ )+report",
            r"function name\W.{0,80}hit count",
            r"hit count.{0,80}\tfunction name",
        ]
    },
    page_marks={"genhtml-page": [r"gcov\.css"]},
    content_marks={"genhtml-page": [r"""class=["']?(?:headeritem|headercovtable)"""]},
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
    reader="lcov.tracefile:read_tracefiles",
    marks={"tracefile": [r"\n[ \t]*+(?:\d++[ \t:|.]++)?(?:tn|[sk]f):"]},
    file_kind="tracefile",
    file_name=re.compile(r"\.(?:info|lcov)(?:\.(?:gz|xz|bz2|zst|zip))?$", re.IGNORECASE),
    end_mark="end_of_record",
)
