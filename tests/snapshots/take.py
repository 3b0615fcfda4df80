"""Takes the snapshots. It uses only the commands, so it does not depend on how the code is laid out."""

import json
import re
import shutil
from difflib import unified_diff
from pathlib import Path

from bs4 import BeautifulSoup, NavigableString

from tests.sample.generate import OUTPUT, PREVIOUS
from tests.support.sites import build_site, run_module

EXPECTED = Path(__file__).parent / "expected"

_BLOCKS = re.compile(r"h\d|p|div|nav|details|summary|figure|table|tr|[dou]l|li|dt|dd|pre|section")
#: Graphviz places a diagram differently from one version to the next. The model has its nodes and edges.
_LEFT_OUT = "script, style, noscript, svg"
_ATTRIBUTES = ("href", "src", "title")
#: The start of one of Doxygen's digests is enough to read. The model has them whole.
_DIGEST = re.compile(r"([0-9a-f]{8})[0-9a-f]{24,}")


def sample(project):
    """The sample library and its coverage, each with the previous version as its baseline."""
    shutil.copytree(OUTPUT, project, dirs_exist_ok=True)
    shutil.copytree(PREVIOUS, project / "previous")
    site = build_site(
        project, [{"path": path, "baseline": f"previous/{path}"} for path in ("html", "coverage")]
    )
    return {
        "model.json": _json(project, "export", "json", "html", "coverage"),
        "api-diff.json": _json(project, "diff", "previous/html", "html", "--format", "json"),
        "coverage-diff.json": _json(project, "diff", "previous/coverage", "coverage", "--format", "json"),
        "api-pages.txt": _pages(site.folder / "api"),
        "coverage-pages.txt": _pages(site.folder / "coverage"),
    }


def loose(project):
    """Single files of the sample, as a user would paste them."""
    folder = project / "loose"
    folder.mkdir()
    for name in (
        "buffer_8cpp.js",
        "classripple_1_1Pipeline.js",
        "dir_68267d1309a1af8e8297ef4c3efbcdba.js",
        "classripple_1_1Stage__inherit__graph.map",
        "ripple_8h__incl.map",
    ):
        shutil.copy(OUTPUT / "html" / name, folder)
    (folder / "map-diff.txt").write_text(_map_diff(), encoding="utf-8")
    (folder / "function-table.txt").write_text(_function_table(), encoding="utf-8")
    site = build_site(project, [{"path": "loose", "mount": "loose"}])
    return {
        "model.json": _json(project, "export", "json", "loose"),
        "diff.json": _json(project, "diff", "loose/map-diff.txt", "--format", "json"),
        "pages.txt": _pages(site.folder / "loose"),
    }


CASES = {"sample": sample, "loose": loose}


def _map_diff():
    """The diff of an include map in which one header was replaced by another."""
    name = "pipeline_8cpp__incl.map"
    new = (OUTPUT / "html" / name).read_text(encoding="utf-8")
    old = new.replace("config_8h", "settings_8h")
    return "".join(unified_diff(old.splitlines(True), new.splitlines(True), f"a/{name}", f"b/{name}", n=99))


def _function_table():
    """The text of genhtml's page, as a browser copies it."""
    page = BeautifulSoup((OUTPUT / "coverage/src/buffer.cpp.func.html").read_bytes(), "html.parser")
    rows = (row for row in page.select("tr") if not row.select("tr"))
    return "\n".join("\t".join(cell.text.strip() for cell in row.select("td")) for row in rows)


def _json(project, *arguments):
    """A command's JSON, with each record on a line of its own."""
    output = run_module(project, "mkdocs_reforge", *arguments).stdout
    fields = []
    for key, value in json.loads(output).items():
        if isinstance(value, list) and value:
            text = "[\n" + ",\n".join(json.dumps(record, ensure_ascii=False) for record in value) + "\n]"
        else:
            text = json.dumps(value, ensure_ascii=False, indent=1)
        fields.append(f'"{key}": {text}')
    return "{\n" + ",\n".join(fields) + "\n}\n"


def _pages(folder):
    """Each page's article as text, with a line for each block. A redirect shows only its target."""
    lines = []
    for name in sorted(path.relative_to(folder).as_posix() for path in folder.rglob("*.html")):
        page = BeautifulSoup((folder / name).read_bytes(), "html.parser")
        for node in page.select(_LEFT_OUT):
            node.extract()
        lines += [f"=== {name}", *_text(page.article or page.a).splitlines()]
    return _DIGEST.sub(r"\1", "".join(f"{' '.join(line.split())}\n" for line in lines if line.strip()))


def _text(node):
    if isinstance(node, NavigableString):
        return str(node) if node.find_parent("pre") else node.replace("\n", " ")
    text = "".join(map(_text, node.children))
    if values := [node[name] for name in _ATTRIBUTES if node.get(name)]:
        text = f"[{text}]({' '.join(values)})"
    if node.get("id"):
        text = f"{{#{node['id']}}}{text}"
    if _BLOCKS.fullmatch(node.name):
        return f"\n{'.'.join([node.name, *node.get('class', ())])}: {text}\n"
    return f"{text} | " if node.name in ("td", "th") else text
