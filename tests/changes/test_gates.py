"""`diff` in a pull request: the public headers, accepted breaks, and versions that git has."""

import pytest

from tests.changes.test_trees import releases
from tests.support.changes import changes, diff_json, run_diff
from tests.support.reading import write_files
from tests.support.sites import build_site, commit_all, run_program

OLD = {
    "include/api.h": "struct Config { int port; };\nvoid start(int port);\nvoid stop(int code);\n",
    "src/inner.h": "void inner();\nvoid kept();\n",
    "src/api.c": '#include "api.h"\n#define LIMIT 1\nenum { ONE };\nvoid helper(void) {}\n',
    "guide.md": "# Guide\n\nCall start first.\n",
}
NEW = {
    "include/api.h": "struct Config { int host; };\nvoid start(long port);\n",
    "src/inner.h": "void kept();\n",
    "src/api.c": '#include "api.h"\n',
    "guide.md": "# Guide\n\nCall start last.\n",
}


@pytest.fixture(scope="module")
def trees(tmp_path_factory):
    return releases(tmp_path_factory.mktemp("releases"), OLD, NEW)


def breaks(*arguments):
    return {change for change in changes(*arguments) if change.endswith("!")}


def test_only_what_public_headers_declare_can_break(trees):
    public = {"removed Config::port!", "removed stop!"}
    assert breaks(*trees) == breaks(*trees, "--include", "*.h") == public | {"removed inner!"}
    assert breaks(*trees, "--public", "include/*") == breaks(*trees, "--public", "include") == public


def test_a_header_that_moved_to_a_new_public_folder_was_public_before(tmp_path):
    same = {"include/api.h": "void start();\n", "src/inner.h": "void inner();\n"}
    old = same | {
        "portable/port.h": "void send(int size);\nvoid shut();\n",
        "src/tool.h": "void tool(int);\n",
    }
    new = same | {"interface/port.h": "void send(int size);\n", "include/tool.h": "void tool();\n"}
    found = breaks(*releases(tmp_path, old, new), "--public", "include", "--public", "interface")
    assert found == {"removed shut!", "path interface/port.h!"}


def test_a_public_pattern_that_matches_nothing_cannot_pass_the_gate(trees):
    result = run_diff(*trees, "--public", "inclde/*", "--fail-on", "breaking")
    assert result.exit_code == 1
    cause = "has no header that the public pattern 'inclde/*' matches"
    assert result.stderr.splitlines()[-1] == f"Error: The check cannot pass: {trees[1]}: {cause}"
    result = run_diff(*trees, "--public", "inclde/*", "--public", "scr", "--fail-on", "breaking")
    assert result.stderr.endswith(f"{cause} (and 1 other problem)\n")


def test_the_failure_prints_the_lines_that_accept_it(trees, tmp_path):
    failed = run_diff(*trees, "--fail-on", "breaking")
    lines = failed.stderr.partition("--accept:\n")[2]
    assert lines.splitlines() == ["removed Config::port", "removed inner()", "removed stop(int)"]
    accepted = tmp_path / "accepted.txt"
    accepted.write_text(f"# Meant for 2.0\n{lines}removed old()\n", encoding="utf-8-sig", newline="\r\n")
    passed = run_diff(*trees, "--fail-on", "breaking", "--accept", accepted)
    assert passed.exit_code == 0
    assert "Breaks that were meant" in passed.stdout
    assert "the major number has to rise" in passed.stdout
    assert "this line names no break: removed old()" in passed.stderr
    stricter = run_diff(*trees, "--fail-on", "binary", "--accept", accepted)
    assert (stricter.exit_code, stricter.stderr.splitlines()[-1]) == (1, "changed start(int)")


def test_prose_is_compared(trees):
    assert [(page["title"], page["change"]) for page in diff_json(*trees)["pages"]] == [("Guide", "changed")]
    assert "+ Call start last." in run_diff(*trees).stdout


@pytest.mark.parametrize(
    ("new", "step"),
    [("void f();\nvoid g();", "minor"), ("/// Does it.\nvoid f();", "patch"), ("void g();", "major")],
)
def test_the_part_of_the_version_that_has_to_rise(tmp_path, new, step):
    assert diff_json(*releases(tmp_path, {"a.h": "void f();"}, {"a.h": new}))["semver"] == step


@pytest.fixture
def clone(trees, tmp_path, monkeypatch):
    """Its origin has the old tree in `api/` of the branch gh-pages."""
    origin = write_files(tmp_path / "origin", {".gitattributes": "*.html export-ignore\n"})
    run_program(origin, "cp", "-r", trees[0], "api")
    commit_all(origin)
    run_program(origin, "git", "branch", "gh-pages")
    run_program(tmp_path, "git", "clone", "--quiet", "--no-checkout", origin, "clone")
    monkeypatch.chdir(tmp_path / "clone")
    return tmp_path / "clone"


def test_a_ref_stands_for_a_path(trees, clone):
    assert (
        changes("git:gh-pages:api", trees[1]) == changes("git:origin/gh-pages", trees[1]) == changes(*trees)
    )
    assert [path.name for path in clone.iterdir()] == [".git"]


def test_a_ref_is_a_baseline(trees, clone):
    site = build_site(clone, [{"path": trees[1], "baseline": "git:gh-pages:api", "public": ["include/*"]}])
    page = site.soup("api/reforge/changes.html")
    assert "From git:gh-pages:api to" in page.article.text
    assert page.select_one(".rf-tally").text.split()[:2] == ["2", "breaking"]


@pytest.mark.parametrize(
    ("path", "message"),
    [
        ("git:pages", "Fetch it with `git fetch origin pages:refs/remotes/origin/pages`"),
        ("git:gh-pages:docs", "git:gh-pages:docs: gh-pages has no 'docs'"),
        ("git:--output=x", "has no branch, tag or commit"),
    ],
)
def test_a_missing_ref_says_what_to_fetch(trees, clone, path, message):
    result = run_diff(path, trees[1])
    assert (result.exit_code, message in result.stderr) == (1, True), result.stderr


def test_old_sources_come_from_git_and_without_them_the_gap_is_named(tmp_path, monkeypatch):
    def tracefile(*counts):
        return (
            "SF:a.c\n" + "".join(f"DA:{n},{count}\n" for n, count in enumerate(counts, 1)) + "end_of_record\n"
        )

    commit_all(write_files(tmp_path, {"a.c": "one();\ntwo();\n", "lcov.info": tracefile(1, 1)}))
    files = {
        "a.c": "fresh();\none();\ntwo();\n",
        "lcov.info": tracefile(0, 1, 0),
        "old.info": tracefile(1, 1),
    }
    monkeypatch.chdir(write_files(tmp_path, files))
    for arguments in (["git:HEAD:lcov.info"], ["old.info", "--old-source-root", "git:HEAD"]):
        assert "1 line stopped running, 1 new line never ran" in run_diff(*arguments, "lcov.info").stdout
    assert "2 lines in 1 file did not run, and cannot be paired" in run_diff("old.info", "lcov.info").stdout
