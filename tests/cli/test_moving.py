"""A published project moves over: `init`, a push, and the workflow's shell steps in a fresh clone."""

import shutil

import pytest

from mkdocs_reforge.host.scaffold.config import load
from mkdocs_reforge.host.scaffold.packages import given_requirement, requirement_of
from mkdocs_reforge.host.scaffold.supply import quoted
from mkdocs_reforge.model.problems import BuildError
from tests.support.reading import doxygen_page, write_files
from tests.support.sites import commit_all, run_module, run_program
from tests.support.tools import needs

WORKFLOW = ".github/workflows/pages.yml"
FROM = ("--from", "git+https://example.org/reforge@1")
DOXYFILE = """
INPUT = ../include \\
        ../src
RECURSIVE = YES
OUTPUT_DIRECTORY = "../build/the docs"
GENERATE_LATEX = NO
HAVE_DOT = NO
"""


def git(folder, *arguments):
    return run_program(folder, "git", *arguments).stdout.strip()


def init(folder, *arguments):
    return run_module(folder, "mkdocs_reforge", "init", *arguments).stdout


def sources(folder):
    return load((folder / "mkdocs.yml").read_text())["plugins"][-1]["reforge"]["sources"]


def push_and_build(project, is_pull_request=False):
    """Runs the workflow's steps, except those that install, and returns the site."""
    run_program(project, needs("actionlint", "bash"), WORKFLOW)
    commit_all(project)
    git(project.parent, "clone", "--quiet", project, "runner/clone")
    clone = project.parent / "runner/clone"
    for step in load((clone / WORKFLOW).read_text())["jobs"]["build"]["steps"]:
        if "run" in step and not step["name"].startswith("Install") and (is_pull_request or "if" not in step):
            variables = (
                "RUNNER_TEMP=$PWD/.. GITHUB_STEP_SUMMARY=$PWD/../summary.md SITE_URL=https://example.org/r"
            )
            script = f"export {variables}\n{step['run']}"
            run_program(clone, "bash", "-e", "-c", script)
    return clone.parent / "site"


@pytest.fixture
def project(sample, tmp_path):
    """Its gh-pages branch, checked out in ../pages, has the reference at the root and a report in tests/."""
    needs("doxygen", "git")
    project = shutil.copytree(sample.library, tmp_path / "project", ignore=shutil.ignore_patterns("docs"))
    commit_all(write_files(project, {"doc/Doxyfile": DOXYFILE, ".gitignore": "build/\n.cache/\n"}))
    (project / "build").mkdir()
    run_program(project / "doc", "doxygen")
    pages = shutil.copytree(project / "build/the docs/html", tmp_path / "pages")
    shutil.copytree(sample.coverage, pages / "tests")
    commit_all(write_files(pages, {"tests/gcov.css": ""}))
    git(project, "fetch", "--quiet", pages, "HEAD:refs/heads/gh-pages")
    return project


@pytest.mark.parametrize("report", ["committed", "build/report", None])
def test_every_page_answers_where_it_was_served(project, sample, report):
    if report:
        shutil.copytree(sample.coverage, project / report)
        git(project, "add", ".")
    said = init(project, *(["build/the docs/html", report] if report else ["../pages"]), *FROM)
    assert "the gh-pages branch has its pages there" in said
    assert "matches no input" not in said
    assert ("doxygen Doxyfile" in (project / WORKFLOW).read_text()) == bool(report)
    site, pages = push_and_build(project), project.parent / "pages"
    old = [page.relative_to(pages) for page in pages.rglob("*.html") if page.parent.name != "search"]
    assert len(old) > 60
    assert [page for page in old if not (site / page).exists()] == []
    assert "api/classripple_1_1Gain.html" in (site / "classripple_1_1Gain.html").read_text()


def test_an_input_that_the_workflow_cannot_get_is_optional(project, sample):
    shutil.copy(sample.tracefile, project / "build/lcov.info")
    said = init(project, "build/the docs/html", "build/lcov.info", *FROM)
    assert "The workflow cannot get build/lcov.info" in said
    assert "a coverage report at /tests that matches no input" in said
    assert sources(project)[1] == {"path": "build/lcov.info", "optional": "true"}
    assert 'href="api/"' in (push_and_build(project) / "index.html").read_text(encoding="utf-8")


def test_an_existing_site_keeps_its_plugins_and_its_broken_link(tmp_path):
    files = {
        "mkdocs.yml": "site_name: A\ntheme: material\nplugins:\n  - minify\n",
        "docs/index.md": "[Source](../src/a.md)\n",
        "docs/ref/index.html": doxygen_page("Start", "Hello"),
    }
    commit_all(project := write_files(tmp_path / "project", files))
    assert "builds without `--strict`" in init(project, "docs/ref", *FROM)
    assert sources(project) == [{"path": "docs/ref", "redirect_from": "ref"}]
    assert "pip install mkdocs-minify-plugin==" in (project / WORKFLOW).read_text()
    assert (push_and_build(project) / "ref/index.html").exists()


def test_a_second_run_adds_the_workflow(tmp_path):
    write_files(tmp_path, {"html/index.html": doxygen_page("Start", "Hello")})
    from_nowhere = (
        "import mkdocs_reforge.host.scaffold.packages as r; r.installed_requirement = lambda: None\n"
        "from mkdocs_reforge.cli.main import main; main()"
    )
    said = run_program(tmp_path, "python", "-c", from_nowhere, "init", "html").stdout
    assert "--from REQUIREMENT" in said
    assert "which is a guess" in said
    assert not (tmp_path / WORKFLOW).exists()
    init(tmp_path, *FROM)
    assert f"pip install {FROM[1]}" in (tmp_path / WORKFLOW).read_text()
    assert sources(tmp_path) == [{"path": "html", "redirect_from": ""}]


@pytest.mark.parametrize(
    "remote",
    [
        "git@example.org:a/b.git",
        "ssh://git@example.org:22/a/b.git",
        "https://me:secret@example.org/a/b.git",
    ],
)
def test_a_clone_is_installed_from_the_newest_commit_on_its_remote(tmp_path, remote):
    commit_all(first := write_files(tmp_path / "first", {"pyproject.toml": ""}))
    pushed = git(first, "rev-parse", "HEAD")
    origin = {"url": first.as_uri(), "dir_info": {}}
    assert requirement_of(origin) is None
    git(first, "remote", "add", "origin", remote)
    git(first, "update-ref", "refs/remotes/origin/main", pushed)
    commit_all(write_files(first, {"local.txt": ""}))
    git(tmp_path, "clone", "--quiet", first, "second")
    vcs = {"vcs": "git", "commit_id": git(first, "rev-parse", "HEAD")}
    for each in (origin, {"url": (tmp_path / "second").as_uri(), "vcs_info": vcs}):
        assert requirement_of(each).text == f"git+https://example.org/a/b.git@{pushed}"
        assert "not pushed" in requirement_of(each).note


@pytest.mark.parametrize(
    ("url", "expected"),
    [
        ("https://token@example.org/a.zip", "https://example.org/a.zip"),
        ("https://example.org/a.zip?token=secret", None),
        ("file:///a.whl", None),
    ],
)
def test_an_archive_is_installed_from_its_public_url(url, expected):
    found = requirement_of({"url": url, "archive_info": {}})
    assert (found and found.text) == expected


@pytest.mark.parametrize("text", ["", "--pre", "a\nb", "git+https://me:secret@example.org/a"])
def test_a_bad_requirement_is_refused(text):
    with pytest.raises(BuildError, match="--from"):
        given_requirement(text)


def test_a_requirement_stays_text(tmp_path):
    text = """a @ https://example.org/it's "$HOME" `pwd` ${{ github.ref }} # b: c"""
    assert "${{" not in quoted(text)
    assert run_program(tmp_path, needs("bash"), "-c", f"printf %s {quoted(text)}").stdout == text


@pytest.mark.parametrize("is_committed", [False, True])
def test_a_pull_request_gets_its_api_changes_in_the_summary(project, is_committed):
    html = project / "build/the docs/html"
    if is_committed:
        commit_all(shutil.copytree(html, project / "published").parent)
    init(project, "published" if is_committed else html, *FROM)
    commit_all(project)
    (project / "include/ripple/stages/fresh.h").write_text("/** @file */\n/** New. */\nvoid fresh(int);\n")
    if is_committed:
        run_program(project / "doc", "doxygen")
        shutil.copytree(html, project / "published", dirs_exist_ok=True)
    site = push_and_build(project, is_pull_request=True)
    assert "**added** `fresh(int)`" in (site.parent / "summary.md").read_text()
    assert "write" not in str(load((project / WORKFLOW).read_text())["jobs"]["build"]["permissions"])


@pytest.mark.parametrize("report", ["lcov.info", "report"])
def test_a_pull_request_gets_its_patch_coverage_in_the_summary(tmp_path, report):
    project = tmp_path / "project"

    def measure(code, counts):
        trace = f"SF:{project}/src/a.c\n{counts}end_of_record\n"
        write_files(project, {"src/a.c": code, "lcov.info": trace, ".gitignore": ".cache/\n"})
        run_program(project, needs("genhtml"), "lcov.info", "-o", "report")

    measure("int old;\n", "DA:1,0\n")
    commit_all(project)
    init(project, report, *FROM)
    commit_all(project)
    measure("int old;\nint ran;\nint missed;\n", "DA:1,0\nDA:2,1\nDA:3,0\n")
    summary = (push_and_build(project, is_pull_request=True).parent / "summary.md").read_text()
    assert "| `src/a.c` | 50.0% (1/2) | - | 3 |" in summary
