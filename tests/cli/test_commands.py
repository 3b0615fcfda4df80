import json
import subprocess
import sys

import pytest
from bs4 import BeautifulSoup

from mkdocs_reforge.cli.main import COMMANDS, load_command
from tests.support.reading import doxygen_page, write_files
from tests.support.sites import dev_server, fetch
from tests.support.tools import REPOSITORY

ARRAY = """1
2
|
var _mix_8cpp =
[
[ "Mix", "_mix_8cpp.xhtml#a1", null ],
[ "Mix< float >", "_mix_8cpp.xhtml#a2", null ],
[ "Mix< int >", "_mix_8cpp.xhtml#a3", null ],
[ "Deck", "classdj_1_1_deck.xhtml", "classdj_1_1_deck" ]
];
|"""


@pytest.fixture(autouse=True)
def own_cache(tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / ".cache"))
    monkeypatch.chdir(tmp_path)


def run(*arguments):
    command = [sys.executable, "-m", "mkdocs_reforge", *map(str, arguments)]
    return subprocess.run(command, capture_output=True, encoding="utf-8")


def test_one_path_is_built_at_the_root(sample, tmp_path):
    result = run("build", sample.html, "-o", "site", "--strict")
    assert (result.returncode, result.stdout) == (0, "")
    assert (
        "<title>ripple::Buffer - Ripple</title>" in (tmp_path / "site/classripple_1_1Buffer.html").read_text()
    )


def test_several_paths_get_a_home_page(sample, tmp_path):
    assert run("build", sample.html, sample.coverage, "-o", "site", "--strict").returncode == 0
    home = BeautifulSoup((tmp_path / "site/index.html").read_bytes(), "html.parser")
    assert [link["href"] for link in home.select(".rf-cards a")] == ["api/index.html", "coverage/index.html"]


def test_a_pasted_navtree_array_gives_a_page_and_symbols(tmp_path):
    write_files(tmp_path, {"pasted.txt": ARRAY})
    assert run("build", "pasted.txt", "-o", "site", "--strict").returncode == 0
    page = BeautifulSoup((tmp_path / "site/index.html").read_bytes(), "html.parser").select_one(".rf-page")
    assert (page.h1.text, page.summary.text, page.select("a")) == ("Mix.cpp", "2 instantiations", [])
    symbols = json.loads(run("export", "json", "pasted.txt").stdout)["symbols"]
    assert [(symbol["qualified"], symbol["kind"]) for symbol in symbols[::3]] == [
        ("Mix", "member"),
        ("dj::Deck", "class"),
    ]


def test_a_folder_that_is_not_ours_is_not_emptied(tmp_path):
    write_files(
        tmp_path, {"in/index.html": doxygen_page("Start", "Hello"), "mine/thesis.txt": "Years of work"}
    )
    for output, cause in (
        ("mine", "did not make it"),
        (".", "overlaps the input"),
        ("in/site", "overlaps the input"),
    ):
        result = run("build", "in", "-o", output)
        assert (result.returncode, cause in result.stderr) == (1, True)
    assert (tmp_path / "mine/thesis.txt").exists()
    assert [run("build", "in", "-o", "site").returncode for _ in range(2)] == [0, 0]


def test_export_json(sample):
    model = json.loads(run("export", "json", sample.html, sample.tracefile).stdout)
    size = next(symbol for symbol in model["symbols"] if symbol["qualified"] == "ripple::Buffer::size")
    assert (size["name"], size["kind"], size["mount"]) == ("size", "function", "api")
    assert size["url"].startswith("classripple_1_1Buffer.html#a")
    graph = next(graph for graph in model["graphs"] if graph["name"] == "buffer_8h__incl")
    assert (graph["mount"], graph["nodes"][0]["url"]) == ("api", "buffer_8h.html")
    file = next(file for file in model["coverage"] if file["path"] == "src/pipeline.cpp")
    assert (file["mount"], file["url"]) == ("coverage", "src/pipeline.cpp.gcov.html")

    manual = (REPOSITORY / "docs/command-line.md").read_text(encoding="utf-8")
    assert f"**version {model['version']}**" in manual
    fields = {*size, *graph, *graph["nodes"][0], *graph["edges"][0], *file, *file["routines"][0]}
    assert [field for field in fields if f"`{field}`" not in manual] == []


@pytest.mark.parametrize("command", ["build -o out", "export markdown -o out", "export json"])
def test_excluded_pages_leave_no_link_in_any_output(sample, tmp_path, command):
    patterns = ["--exclude", "*_source.html", "--exclude", "ripple::Gain", "--exclude", "*filters.cpp"]
    text = run(*command.split(), sample.html, sample.coverage, *patterns).stdout
    text += "".join(path.read_text(encoding="latin-1") for path in tmp_path.glob("out/**/*.*"))
    assert "classripple_1_1Stage." in text
    assert [
        gone
        for gone in ("_source.html", "_source.md", "classripple_1_1Gain.", "filters.cpp.gcov")
        if gone in text
    ] == []


def test_export_lcov(sample):
    assert "SF:src/pipeline.cpp\n" in run("export", "lcov", sample.coverage).stdout
    assert "has no coverage" in run("export", "lcov", sample.html).stderr


def test_check_gates_on_coverage_and_damage(sample, tmp_path):
    assert [run("check", sample.coverage, "--fail-under", least).returncode for least in (10, 100)] == [0, 1]
    write_files(tmp_path, {"in/index.html": doxygen_page("Start", "Hello"), "in/a\u202e.html": ""})
    result = run("check", "in")
    assert (result.returncode, result.stdout) == (1, "Demo API reference at /: 1 page, 0 symbols, 0 graphs\n")
    assert r"a\u202e.html: is empty" in result.stderr


@pytest.mark.parametrize("command", [["build", "-o", "site"], ["export", "json"], ["check"]])
def test_a_missing_path_is_one_message(command):
    result = run(*command, "absent")
    assert (result.returncode, result.stdout, len(result.stderr.splitlines())) == (1, "", 1)
    assert "absent: does not exist" in result.stderr


def test_output_in_a_narrow_encoding_is_escaped(tmp_path, monkeypatch):
    monkeypatch.setenv("PYTHONIOENCODING", "cp1252")
    for name in ("a", "手册"):
        write_files(tmp_path, {f"{name}/index.html": doxygen_page("Start", "Hello")})
    assert r"\u624b\u518c at /" in run("check", "a", "手册").stdout


def test_wrong_usage_and_version():
    assert run("build").returncode == 2
    assert run("--version").stdout.startswith("mkdocs-reforge, version ")


def test_every_command_has_an_example_and_is_in_the_manual():
    manual = (REPOSITORY / "docs/command-line.md").read_text(encoding="utf-8")
    commands = {name: load_command(name) for name in COMMANDS} | {
        f"export {name}": each for name, each in load_command("export").commands.items()
    }
    for name, command in commands.items():
        assert f"mkdocs-reforge {name}" in command.help
        assert f"| `{name}" in manual


def test_serve(sample, tmp_path):
    with dev_server(tmp_path, "mkdocs_reforge", "serve", sample.html) as url:
        assert "owns its memory" in fetch(f"{url}classripple_1_1Buffer.html")
