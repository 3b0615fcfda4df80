from pathlib import Path

import pytest

from mkdocs_reforge.host.scaffold import scaffold
from mkdocs_reforge.host.scaffold.config import load
from mkdocs_reforge.model.problems import BuildError
from tests.support.reading import doxygen_page, write_files
from tests.support.sites import run_module, run_program
from tests.support.tools import needs

WORKFLOW = ".github/workflows/pages.yml"
TREE = {"index.html": doxygen_page("Start", "Hello")}


@pytest.fixture
def init(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return lambda *paths: list(scaffold(tmp_path, [Path(path) for path in paths or ["html"]], "Ripple"))


@pytest.fixture(scope="module")
def started(tmp_path_factory):
    """Doxygen's pages are in docs/, where GitHub Pages served them from."""
    folder = tmp_path_factory.mktemp("started")
    write_files(folder / "docs", TREE)
    run_module(folder, "mkdocs_reforge", "init", "docs", "--from", "git+https://example.org/r@1")
    return folder


def test_a_new_project_builds_and_its_input_is_untouched(started):
    run_module(started, "mkdocs", "build", "--strict")
    assert "Hello" in (started / "site/api/index.html").read_text(encoding="utf-8")
    assert [path.name for path in (started / "docs").iterdir()] == ["index.html"]


def test_the_workflow_is_valid_and_its_command_builds(started, tmp_path):
    run_program(started, needs("actionlint", "bash"), WORKFLOW)
    steps = load((started / WORKFLOW).read_text())["jobs"]["build"]["steps"]
    build = next(step["run"] for step in steps if "mkdocs build" in step.get("run", ""))
    run_program(started, "bash", "-c", f"SITE_URL=https://example.org/r RUNNER_TEMP='{tmp_path}'; {build}")
    assert "<loc>https://example.org/r/api/</loc>" in (tmp_path / "site/sitemap.xml").read_text()
    cached = next(step["with"]["path"] for step in steps if "cache" in step.get("uses", ""))
    assert list((started / cached).glob("*/results-*/*"))


def test_the_workflow_fetches_the_history_of_a_trend(tmp_path):
    config = "site_name: R\nplugins: [reforge: {sources: [{path: html, history: 'git:gh-pages:coverage'}]}]\n"
    write_files(tmp_path, {"mkdocs.yml": config, "html/index.html": TREE["index.html"]})
    run_module(tmp_path, "mkdocs_reforge", "init", "html", "--from", "git+https://example.org/r@1")
    assert "fetch-depth: 0\n" in (tmp_path / WORKFLOW).read_text()


def test_nothing_is_overwritten(init, tmp_path):
    mine = {"docs/index.md": "Mine", WORKFLOW: "Mine", "site/thesis.txt": "Mine"}
    write_files(tmp_path, mine)
    init()
    config = (tmp_path / "mkdocs.yml").read_text()
    assert load(config)["site_dir"] == "mkdocs-site"
    assert "mkdocs.yml has these sources already" in init("./html/")
    assert (tmp_path / "mkdocs.yml").read_text() == config
    assert {(tmp_path / name).read_text() for name in mine} == {"Mine"}


@pytest.mark.parametrize(
    "marked",
    [
        "plugins:\n  - a  # why\n«  - reforge:\n      sources:\n        - html\n»\n# Next\nb: !ENV B\n",
        "plugins:\n- a:\n    f: !!python/name:x.y\n«- reforge:\n    sources:\n      - html\n»b: 1\n",
        "plugins:\n  - a: |\n      text\n«  - reforge:\n      sources:\n        - html\n»b: 1\n",
        "plugins:\n    search: {}\n«    reforge:\n      sources:\n        - html\n»",
        'plugins: [search«, {"reforge": {"sources": ["html"]}}»]  # all\n',
        'plugins: [«{"reforge": {"sources": ["html"]}}»]\n',
        'plugins:« [{"reforge": {"sources": ["html"]}}]»\nb: 1\n',
        "site_name: Café«\nplugins:\n  - search\n  - reforge:\n      sources:\n        - html\n»",
        "plugins:\n  - reforge:\n      sources:\n        - path: old\n«        - html\n»      enabled: no\n",
        'plugins:\n  - reforge: {sources: [old«, "html"»]}\n',
        "plugins:\n  - reforge:\n      highlight: no\n«      sources:\n        - html\n»",
    ],
)
@pytest.mark.parametrize(("start", "newline"), [("", "\n"), ("\ufeff", "\r\n")], ids=["plain", "windows"])
def test_an_existing_file_only_gains_what_is_marked(init, tmp_path, marked, start, newline):
    before, added, after = (
        f"{start}theme: material\n{marked}".replace("\n", newline).replace("»", "«").split("«")
    )
    (tmp_path / "mkdocs.yml").write_bytes(f"{before}{after}".encode())
    init()
    assert (tmp_path / "mkdocs.yml").read_bytes().decode() == before + added + after


@pytest.mark.parametrize(
    "text",
    ["", "plugins: [", "plugins: search", "INHERIT: base.yml", "a: &shared [search]\nplugins: *shared"],
)
def test_a_file_that_cannot_be_added_to_is_left_alone(init, tmp_path, text):
    (tmp_path / "mkdocs.yml").write_text(text)
    with pytest.raises(BuildError, match=r"(?s)is left as it is.*Add this by hand.*- html"):
        init()
    assert (tmp_path / "mkdocs.yml").read_text() == text


def test_a_theme_is_added_but_never_changed(init, tmp_path):
    (tmp_path / "mkdocs.yml").write_text("site_name: A\n")
    init()
    assert load((tmp_path / "mkdocs.yml").read_text())["theme"]["name"] == "material"
    (tmp_path / "mkdocs.yml").write_text("theme: readthedocs\n")
    assert any("Only Material is supported" in line for line in init())


def test_it_does_not_write_inside_an_input(init, tmp_path):
    with pytest.raises(BuildError, match="inputs are never written to"):
        init(".")
    assert not list(tmp_path.iterdir())
