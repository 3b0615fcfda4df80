"""How a Doxygen tree is detected."""

import posixpath
import re
from collections.abc import Iterator

from mkdocs_reforge.formats.format import FolderFormat
from mkdocs_reforge.model.problems import Problem
from mkdocs_reforge.sources.files import InputFile
from mkdocs_reforge.sources.inputs import Contents

ROOT_SCRIPTS = ("navtreedata.js", "navtree.js")
PAGE_KIND = "doxygen-page"

_SUBDIRECTORIES = re.compile(r"(^|/)d[0-9a-f]/d[0-9a-f]{2}$")
_GRAPH_KINDS = ("map", "svg", "dot")


def _find_folders(files: list[InputFile]) -> tuple[set[str], set[str]]:
    pages = [posixpath.split(file.name) for file in files if file.kind == PAGE_KIND]
    folders = {_SUBDIRECTORIES.sub("", folder) for folder in {folder for folder, _ in pages}}
    return folders, {folder for folder, name in pages if name.startswith("index.")}


def _find_damage(contents: Contents) -> Iterator[Problem]:
    files = contents.files.values()
    in_tree = any(file.kind == PAGE_KIND for file in files)
    graph_suffixes = {posixpath.splitext(file.name)[1] for file in files if file.kind in _GRAPH_KINDS} - {""}
    for file in (file for file in files if file.kind in ("other", "page")):
        if file.name.endswith(ROOT_SCRIPTS[0]):
            yield Problem(file.location, file.flaw() or "has no navigation array")
        # A tree has a graph in several forms, and Doxygen leaves empty files where Graphviz failed.
        elif in_tree and posixpath.splitext(file.name)[1] in graph_suffixes and (flaw := file.flaw()):
            yield Problem(file.location, flaw, lost=False)


DOXYGEN = FolderFormat(
    name="doxygen",
    description="Doxygen pages",
    is_coverage=False,
    reader="doxygen.reading:read_tree",
    starter="doxygen.reading:first_calls",
    marks={
        "diff": ["diff --git ", r"\n--- \S.{0,500}?\s++\+\+\+ \S"],
        "navtree": [r"""var\s+[\w$]+\s*=[\s\d]*\[[\s\d]*\[\s*"(?:[^"\\]|\\.)*+"\s*,\s*(?:"|null)"""],
        "map": [r"<map\s", r"<area\s", "base referer", r"rect \S+ \d+,\d+ \d+,\d+"],
        "svg": [r"<svg[\s>]"],
        "dot": [r"\n[ \t]*digraph\b[^{]{0,500}\{"],
        "tag-file": [r"<tagfile[\s>]"],
    },
    confirmations={"svg": 'graphviz|class="graph"'},
    page_marks={
        "template": [r"""<(?:link|script)\s[^<>]*=["']\$relpath"""],  # A project's HTML_HEADER.
        "search-page": [r'<body class="?srpage'],
        PAGE_KIND: [r"doxygen(?:\.css| \d[\d.]* *(?:-->|[\"']))"],
    },
    content_marks={PAGE_KIND: [r"""class=["']?(?:headertitle|memitemleft|memitem|el)["' >]"""]},
    loose_kinds=("navtree", "diff", *_GRAPH_KINDS),
    find_damage=_find_damage,
    find_folders=_find_folders,
    support_files=re.compile(
        r"(?:^|/)search/|\.(?:js|css|md5|map|dot|cmapx)$|(?:^|/)(?:formula\.repository|installdox|dot_\w+\.svg"
        r"|(?:ftv2\w+|(?:nav|tab|sync)_\w+|form_\d+(?:_dark)?|graph_legend|bc_s|bdwn|closed|open|doc|doxygen"
        r"|arrowdown|arrowright|folderclosed|folderopen|minus|plus|splitbar)d?\.(?:png|gif|svg))$"
    ),
    takes_other_pages=True,
)
