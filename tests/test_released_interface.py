"""Everything that the manual of version 0.1.0 names still works. Add to these lists, and remove nothing."""

import difflib
import re
import shutil

import pytest

from tests.sample.generate import OUTPUT, PREVIOUS, run_doxygen
from tests.support.printed import first_json
from tests.support.reading import write_files
from tests.support.sites import build_site, dev_server, fetch, run_module
from tests.support.tools import needs

HTML, REPORT, TRACEFILE = OUTPUT / "html", OUTPUT / "coverage", OUTPUT / "lcov.info"
OLD_HTML, OLD_REPORT = PREVIOUS / "html", PREVIOUS / "coverage"
MAP = HTML / "pipeline_8cpp__incl.map"
HEADERS_ONLY = {"INPUT": ".", "HAVE_DOT": "NO", "INCLUDE_PATH": "", "EXAMPLE_PATH": "", "IMAGE_PATH": ""}


def reforge(folder, *arguments, check=True):
    return run_module(folder, "mkdocs_reforge", *arguments, check=check)


def printed_json(folder, *arguments):
    return first_json(reforge(folder, *arguments).stdout)


def map_diff():
    old = MAP.read_text("utf-8").splitlines(keepends=True)
    new = [line for line in old if "buffer_8h" not in line]
    return "".join(difflib.unified_diff(old, new, f"a/{MAP.name}", f"b/{MAP.name}", n=999))


# Options


def test_every_option_is_accepted_and_used(sample, tmp_path):
    inputs = tmp_path / "inputs"
    shutil.copytree(sample.library, inputs / "code")
    write_files(inputs, dict.fromkeys(["a.info", "b.info"], TRACEFILE.read_bytes()))
    sources = [
        {
            "path": HTML,
            "mount": "ref",
            "title": "Our API",
            "baseline": OLD_HTML,
            "exclude": ["*_source.html"],
        },
        {"path": ["a.info", "b.info"], "source_root": "code", "include": ["src/*"], "fail_under": 1},
    ]
    options = {"enabled": True, "concurrency": 1, "cache_dir": "kept", "project_dir": "inputs"}
    options |= {"highlight": False, "thresholds": {"fair": 11, "good": 22}, "all_edges": True}
    site = build_site(tmp_path, sources, options=options)

    assert "Our API" in site.text("index.html")
    assert (site.folder / "ref/reforge/changes.html").exists()
    assert not (site.folder / "ref/gain_8h_source.html").exists()
    assert list((inputs / "kept").iterdir())
    assert "from 22%" in site.text("coverage/index.html")
    assert not list(site.folder.rglob("*.h.gcov.html"))
    listing = site.soup(next(site.folder.rglob("pipeline.cpp.gcov.html")))
    assert "Pipeline::run" in "".join(line.text for line in listing.select("li.rf-ran"))
    assert not listing.select("li.rf-ran .k")


def test_the_options_that_stop_something(tmp_path):
    failed = build_site(tmp_path / "gate", [{"path": REPORT, "fail_under": 100}], check=False)
    assert (failed.status, "100" in failed.log) == (1, True)
    assert not (build_site(tmp_path / "off", [HTML], options={"enabled": False}).folder / "api").exists()


# Commands

FILTERS = ["--exclude", "*_source.html", "--include", "*", "--source-root", "."]
#: The arguments, the exit status, and a part of the output or a file that is written.
COMMANDS = {
    "version": (["--version"], 0, "mkdocs-reforge"),
    "wrong usage": (["build"], 2, "Usage"),
    "build": (["build", HTML, REPORT, "-o", "out", "--strict", *FILTERS], 0, "out/coverage/badge.svg"),
    "init": (["init", HTML], 0, "./mkdocs.yml"),
    # Without `--from`, the workflow depends on where this package was installed from.
    "workflow": (["init", HTML, "--from", "git+https://example.org/a@b"], 0, ".github/workflows/pages.yml"),
    "check": (["check", REPORT, "--fail-under", "1", *FILTERS], 0, "%"),
    "check fails": (["check", REPORT, "--fail-under", "100"], 1, "100"),
    "diff": (["diff", OLD_HTML, HTML, "--format", "text", *FILTERS], 0, "Likely to break users"),
    "diff breaks": (["diff", OLD_HTML, HTML, "--format", "markdown", "--fail-on", "breaking"], 1, "`"),
    "diff drops": (["diff", "full.info", "half.info", "--fail-on", "coverage-drop"], 1, "50.0%"),
    "diff roots": (["diff", "half.info", "full.info", "--old-source-root", "."], 0, "100.0%"),
    "diff of one file": (["diff", "maps.patch"], 0, "buffer.h"),
    "export json": (["export", "json", HTML, *FILTERS], 0, "ripple::Gain"),
    "export lcov": (["export", "lcov", REPORT, "--extended", *FILTERS], 0, "end_of_record"),
    "export markdown": (["export", "markdown", HTML, "-o", "out", *FILTERS], 0, "out/llms.txt"),
    "schema": (["schema"], 0, "fail_under"),
}


@pytest.mark.parametrize(("arguments", "status", "result"), COMMANDS.values(), ids=COMMANDS)
def test_a_command(tmp_path, arguments, status, result):
    trace = "SF:a.c\nDA:1,1\nDA:2,{}\nend_of_record\n".format
    write_files(tmp_path, {"full.info": trace(1), "half.info": trace(0), "maps.patch": map_diff()})
    run = reforge(tmp_path, *arguments, check=False)
    assert run.returncode == status, run.stdout
    assert (tmp_path / result).is_file() if "/" in result else result in run.stdout


def test_serve(tmp_path):
    # The fixture then gives the address in the option's long form, and the last one counts.
    with dev_server(tmp_path, "mkdocs_reforge", "serve", HTML, "-a", "127.0.0.1:0", *FILTERS) as url:
        assert "ripple" in fetch(f"{url}classripple_1_1Gain.html")


# JSON

SYMBOL = "mount name qualified kind url signature brief template_parameters qualifiers access deprecated"
#: Each path of keys, and the fields of the records there.
EXPORT_FIELDS = {
    "": "version sources symbols graphs coverage",
    "sources": "mount kind title",
    "symbols": f"{SYMBOL} parameters defined",
    "symbols.parameters": "type name default",
    "symbols.defined": "file line url",
    "graphs": "mount name kind root whole nodes edges",
    "graphs.nodes": "id label url truncated",
    "graphs.edges": "from to kind label evidence",
    "coverage": "mount path url lines functions branches conditions routines",
    **{f"coverage.{kind}": "hit found" for kind in ("lines", "functions", "branches", "conditions")},
    "coverage.routines": "name line lines variants inner",
    "coverage.routines.variants": "name demangled count",
}
DIFF_FIELDS = {
    "": "version symbols edges nodes cycles heavier coverage",
    "symbols.added": f"{SYMBOL} breaking",
    "symbols.removed": f"{SYMBOL} breaking",
    "symbols.changed": f"{SYMBOL} breaking old changes",
    "edges.added": "mount from to kind evidence",
    "edges.removed": "mount from to kind evidence",
    "nodes.added": "mount label url",
    "nodes.removed": "mount label url",
    "cycles": "mount files",
    "heavier": "mount label old new",
    "coverage": "mount old new dropped directories files",
    "coverage.directories": "path old new",
    "coverage.files": "path old new functions uncovered",
    "coverage.files.uncovered": "line text was",
}


def records_at(documents, path):
    for key in filter(None, path.split(".")):
        values = [document[key] for document in documents if document[key]]
        documents = [each for value in values for each in (value if isinstance(value, list) else [value])]
    return documents


def missing_fields(documents, expected):
    missing = set()
    for path, fields in expected.items():
        for record in records_at(documents, path) or [{}]:
            missing |= {f"{path}.{field}" for field in fields.split() if field not in record}
    return sorted(missing)


def test_the_fields_of_the_export(tmp_path):
    write_files(tmp_path, {"maps.patch": map_diff()})
    model = printed_json(tmp_path, "export", "json", HTML, REPORT, TRACEFILE, "maps.patch")
    assert (model["version"], missing_fields([model], EXPORT_FIELDS)) == (1, [])
    assert [source["kind"] for source in model["sources"]] == ["doxygen", "genhtml", "tracefiles", "loose"]
    assert {graph.get("side") for graph in model["graphs"]} == {None, "old", "new"}


def test_the_fields_of_a_diff(tmp_path):
    needs("doxygen")
    leaves = {f"{name}.h": f"int {name};\n" for name in "cdefghij"}
    old = leaves | {"a.h": '#include "gone.h"\n#include "c.h"\n', "b.h": '#include "a.h"\n', "gone.h": ""}
    new = leaves | {
        "a.h": "".join(f'#include "{name}.h"\n' for name in "bcdefghij"),
        "b.h": '#include "a.h"\n',
    }
    trees = [
        run_doxygen(tmp_path / f"{side}-html", source=write_files(tmp_path / side, files), **HEADERS_ONLY)
        for side, files in (("old", old), ("new", new | {"added.h": ""}))
    ]
    pairs = [trees, (OLD_HTML, HTML), (OLD_REPORT, REPORT)]
    diffs = [printed_json(tmp_path, "diff", *pair, "--format", "json") for pair in pairs]
    assert (diffs[0]["version"], missing_fields(diffs, DIFF_FIELDS)) == (1, [])


# Templates

REFERENCE_BLOCKS = "trail heading kicker brief preamble links diagrams description members origins"
REFERENCE_PAGES = ["base", "class", "namespace", "file", "directory", "group", "prose", "overview", "index"]
COVERAGE_BLOCKS = "trail heading kicker facts related totals body"
BLOCKS = {
    **{f"reference/{page}.html": REFERENCE_BLOCKS for page in REFERENCE_PAGES},
    "reference/listing.html": f"{REFERENCE_BLOCKS} companion",
    "reference/alphabet.html": "heading names",
    # Each page replaces `kicker` and `body`, so those are tested there.
    "coverage/base.html": "trail heading facts related totals",
    "coverage/directory.html": f"{COVERAGE_BLOCKS} treemap most_missed files tests",
    "coverage/file.html": f"{COVERAGE_BLOCKS} functions source",
    "coverage/untested.html": COVERAGE_BLOCKS,
    "diagrams/dependencies.html": "heading questions directories rankings cycles",
    "diagrams/loose.html": "heading summary diagrams nodes",
    "changes/page.html": "heading summary section",
    "loose/folder.html": "heading items",
    "loose/navtree.html": "heading entries",
}
WITHOUT_BLOCKS = [
    "reference/sections.html",
    "coverage/badge.svg",
    "diagrams/changes.html",
    *(f"embeds/{name}.html" for name in ("members", "compound", "diagram", "coverage", "badge")),
]
#: Each template's macros, with their parameters.
MACROS = {
    "reference/member.html": {"item": "member, around", "row": "mention"},
    "diagrams/block.html": {"diagram_block": "page_url, diagrams, open"},
}
#: By template or macro. `a[].b` is the field `b` of each item of `a`, and `a?.b` is that of `a` if it is set.
VARIABLES = {
    "reference/base.html": """
        around.url around.title around.kind around.diagrams.keys() around.badges.keys()
        around.trail[].label around.trail[].url around.bases[].label around.bases[].url
        around.symbol?.name around.symbol?.qualified around.symbol?.kind around.symbol?.url
        around.symbol?.signature around.symbol?.brief around.symbol?.parameters around.symbol?.qualifiers
        around.symbol?.template_parameters around.symbol?.access around.symbol?.deprecated
        around.symbol?.defined page.brief page.preamble page.declaration page.templates page.labels
        page.deprecated page.defined?.file page.defined?.line page.defined?.url page.groups page.origins
        page.rows description listing parts[].section.title parts[].section.access parts[].section.inherited
        parts[].folds[].name parts[].folds[].overloads parts[].folds[].instantiations parts[].batches
        relative(around.url,"index.html") coloured("int")""",
    "item": """
        member.anchor member.kind member.signature member.labels member.deprecated member.defined
        member.values member.brief member.description member.cross_references member.source
        signature(member.signature,"#")""",
    "reference/alphabet.html": """
        title kinds letters[].0
        letters[].1[].name letters[].1[].owner letters[].1[].kind letters[].1[].url""",
    "coverage/base.html": "place.url place.title place.trail place.related place.thresholds",
    "coverage/directory.html": "totals kinds folder about file_count tiles most_missed rows lacks_sources",
    "coverage/file.html": "totals kinds summary written lambdas scope api rows listing has_text hint",
    "coverage/untested.html": "untested measured unmeasured",
    "coverage/badge.svg": "rate tone",
    "diagrams/dependencies.html": "url data files cycles directories needed heavy",
    "diagrams/loose.html": "url verbs evidence sections[].0 sections[].1 sections[].2",
    "diagrams/changes.html": "section graph",
}
GUIDE = """
@reforge symbol ripple::Pipeline::run

@reforge symbol ripple::Gain

@reforge diagram gain.h kind=include depth=1

@reforge coverage src

@reforge badge

[a buffer][ripple::Buffer]
"""


def mark(owner, name):
    return f"[[{owner} {name}]]"


def printing(variable, label):
    """Jinja that prints a variable and then its label. An undefined name fails the build."""
    if found := re.match(r"(.*?)(\[\]|\?)(\..*)", variable):
        head, operator, rest = found.groups()
        items = head if operator == "[]" else f"[{head}] if each"
        return f"{{% for each in {items} %}}{printing('each' + rest, label)}{{% endfor %}}"
    return f"{{{{ {variable}|string|truncate(40)|forceescape }}}}{{% raw %}}{label}{{% endraw %}}"


def variables_of(owner):
    return "".join(printing(name, mark(owner, name)) for name in VARIABLES.get(owner, "").split())


def extending(template, blocks):
    text = f'{{% extends "default/{template}" %}}'
    for block in blocks.split():
        added = mark(template, block) + (variables_of(template) if block == "heading" else "")
        text += f"{{% block {block} %}}{added}{{{{ super() }}}}{{% endblock %}}"
    return text


def overrides():
    files = {template: extending(template, blocks) for template, blocks in BLOCKS.items()}
    for template in WITHOUT_BLOCKS:
        added = mark(template, "used") + variables_of(template)
        files[template] = f'{{% include "default/{template}" %}}<!-- {added} -->'
    for template, macros in MACROS.items():
        files[template] = f'{{% import "default/{template}" as default %}}'
        for macro, parameters in macros.items():
            body = f"{mark(template, macro)}{variables_of(macro)}{{{{ default.{macro}({parameters}) }}}}"
            files[template] += f"{{% macro {macro}({parameters}) %}}{body}{{% endmacro %}}"
    return files


def build_with(project, templates, sources, **options):
    write_files(project / "overrides/reforge", templates)
    return build_site(project, sources, theme={"custom_dir": "overrides"}, **options)


@pytest.fixture(scope="module")
def overridden(tmp_path_factory):
    project = tmp_path_factory.mktemp("overridden")
    array = (HTML / "classripple_1_1Gain.js").read_bytes()
    write_files(project / "loose", {"a.map": MAP.read_bytes(), "b.patch": map_diff(), "c.js": array})
    sources = [{"path": HTML, "baseline": OLD_HTML}, REPORT, "loose"]
    return build_with(project, overrides(), sources, pages={"guide.md": GUIDE})


def test_every_template_block_macro_and_variable(overridden):
    pages = [*overridden.folder.rglob("*.html"), overridden.folder / "coverage/badge.svg"]
    found = {each for page in pages for each in re.findall(r"\[\[\S+ \S+?\]\]", page.read_text("utf-8"))}
    expected = {mark(owner, name) for owner, names in BLOCKS.items() for name in names.split()}
    expected |= {mark(owner, name) for owner, names in VARIABLES.items() for name in names.split()}
    expected |= {mark(template, macro) for template, macros in MACROS.items() for macro in macros}
    expected |= {mark(template, "used") for template in WITHOUT_BLOCKS}
    assert sorted(expected - found) == []


def test_the_page_of_one_member_can_be_overridden(tmp_path):
    needs("doxygen")
    tree = run_doxygen(tmp_path / "html", SEPARATE_MEMBER_PAGES="YES", GENERATE_TREEVIEW="NO", HAVE_DOT="NO")
    template = "reference/separate.html"
    site = build_with(tmp_path, {template: extending(template, REFERENCE_BLOCKS)}, [tree])
    page = site.text(next(site.folder.glob("api/classripple_1_1Gain_a*.html")))
    assert [block for block in REFERENCE_BLOCKS.split() if mark(template, block) not in page] == []


def test_a_changed_override_of_the_badge_takes_effect(tmp_path):
    for label in ("tests", "lines"):
        badge = f"<svg><text>{label} {{{{ rate }}}} {{{{ tone }}}}</text></svg>"
        site = build_with(tmp_path, {"coverage/badge.svg": badge}, [REPORT])
        assert re.fullmatch(rf"<svg><text>{label} [\d.]+% \w+</text></svg>", site.text("coverage/badge.svg"))


def test_the_style_variables_and_published_files(overridden):
    styles = "".join(path.read_text("utf-8") for path in overridden.folder.glob("assets/reforge/**/*.css"))
    names = ["good", "fair", "poor", "muted", "border", "link"]
    assert [name for name in names if f"--rf-{name}:" not in styles] == []
    urls = ["api/objects.inv", "api/doxygen.tag", "api/reforge/changes.html", "coverage/untested-api.html"]
    assert [url for url in [*urls, ".nojekyll"] if not (overridden.folder / url).exists()] == []
