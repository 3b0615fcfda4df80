import json

import pytest

from mkdocs_reforge.model.problems import InputError
from mkdocs_reforge.sources.patches import parse_diff
from tests.support.reading import write_files
from tests.support.sites import commit_all, run_program
from tests.support.tools import needs

OLD = "".join(f"int old{number};\n" for number in range(10))
ADDED = "int ran;\nint missed;\n// comment\nint missed_too;\n"
COUNTS = "DA:1,0\nDA:11,1\nDA:12,0\nDA:14,0\nBRDA:11,0,0,1\nBRDA:11,0,1,0\n"
ODD_NAME = "src/é `x`|%,<b>.c"


def git(folder, *arguments):
    return run_program(folder, "git", *arguments).stdout


@pytest.fixture(scope="module")
def changed(tmp_path_factory):
    """A branch that renames and extends a file, while its base moves on."""
    folder = tmp_path_factory.mktemp("changed")
    write_files(folder, {"src/old.c": OLD, "test/b.c": "", "src/b.c": "int b;\n", ".gitignore": ".cache\n"})
    commit_all(folder)
    git(folder, "checkout", "-qb", "base")
    write_files(folder, {"src/b.c": ""})
    commit_all(folder)
    git(folder, "checkout", "-qb", "change", "HEAD~")
    (folder / "src/old.c").unlink()
    write_files(folder, {ODD_NAME: OLD + ADDED, "test/b.c": "int t;\n", ".gitattributes": "*.c -diff\n"})
    write_files(folder, {"README.md": "Not code\n", "CMakeLists.txt": "project(p)\n"})
    commit_all(folder)
    trace = f"SF:/ci/p/{ODD_NAME}\n{COUNTS}end_of_record\nSF:/ci/p/src/b.c\nDA:1,1\nend_of_record\n"
    return write_files(folder, {"t.info": trace})


def check(folder, *arguments):
    return run_program(folder, "mkdocs-reforge", "check", *arguments, check=False)


@pytest.mark.parametrize("change", ["base", "change.diff"])
def test_only_added_lines_count(changed, change):
    git(changed, "diff", "--text", "-M", "base...", "--output=change.diff")
    lines, branches = {"hit": 1, "found": 3}, {"hit": 1, "found": 2}
    file = {"path": ODD_NAME, "lines": lines, "branches": branches, "missed": [12, 14], "partial": [11]}
    patch = json.loads(check(changed, "t.info", "--patch", change, "--format=json").stdout)["patch"]
    assert patch == {"lines": lines, "branches": branches, "files": [file], "unmeasured": ["test/b.c"]}


@pytest.mark.parametrize(
    ("gate", "status"),
    [
        ("--fail-under-patch=33", 0),
        ("--fail-under-patch=34", 1),
        ("--fail-under-patch-branches=50", 0),
        ("--fail-under-patch-branches=51", 1),
        ("--fail-under-branches=51", 1),
    ],
)
def test_gates(changed, gate, status):
    run = check(changed, "t.info", "--patch=base", gate)
    assert (run.returncode, "under the required" in run.stdout) == (status, bool(status))


def test_a_change_without_measured_lines_passes(changed):
    run = check(changed, "t.info", "--patch=HEAD", "--fail-under-patch=100")
    assert (run.returncode, "adds no measured lines" in run.stdout) == (0, True)


def test_names_stay_text(changed):
    github, markdown = (
        check(changed, "t.info", "--patch=base", f"--format={f}") for f in ("github", "markdown")
    )
    assert "::warning file=src/é `x`|%25%2C<b>.c,line=12,endLine=14::No test ran" in github.stdout
    assert (
        r"| <code>src/é \`x\`&#124;%,&lt;b&gt;.c</code> | 33.3% (1/3) | 50.0% (1/2) | 12-14 |"
        in markdown.stdout
    )


def test_a_shallow_clone_is_told_what_to_fetch(changed, tmp_path):
    git(tmp_path, "clone", "-q", "--depth=1", changed.as_uri(), "clone")
    arguments = (tmp_path / "clone", changed / "t.info", "--patch=origin/base")
    command = check(*arguments).stdout.split("`")[1]
    git(tmp_path / "clone", "fetch", "-q", "--depth=1", "origin", "base:refs/remotes/origin/base")
    assert "this clone is shallow" in check(*arguments).stdout
    run_program(tmp_path / "clone", *command.split())
    assert "lines 33.3% (1/3)" in check(*arguments).stdout


@pytest.mark.parametrize("ref", ["HEAD^1", "base", "origin/base~1"])
def test_the_suggested_fetch_brings_any_kind_of_ref(changed, tmp_path, ref):
    git(tmp_path, "clone", "-q", "--depth=1", changed.as_uri(), "clone")
    arguments = (tmp_path / "clone", changed / "t.info", f"--patch={ref}")
    run_program(tmp_path / "clone", *check(*arguments).stdout.split("`")[1].split())
    assert "lines 33.3% (1/3)" in check(*arguments).stdout


def test_an_empty_diff_file_cannot_pass(changed, tmp_path):
    write_files(tmp_path, {"a.diff": ""})
    run = check(changed, "t.info", "--patch", tmp_path / "a.diff", "--fail-under-patch=80")
    assert (run.returncode, "a.diff: is an empty diff" in run.stdout) == (1, True)


def test_counts_of_another_project_cannot_pass(changed, tmp_path):
    write_files(tmp_path, {"t.info": "SF:/x/other.c\nDA:1,1\nend_of_record\n"})
    run = check(changed, tmp_path / "t.info", "--patch=base", "--fail-under-patch=1")
    assert (run.returncode, "has none of the measured files" in run.stdout) == (1, True)


@pytest.mark.parametrize(("line", "status"), [("int a;", 0), ("int other;", 1)])
def test_a_report_must_be_of_the_changed_revision(tmp_path, line, status):
    needs("genhtml")
    diff = f"--- /dev/null\n+++ b/src/a.c\n@@ -0,0 +1 @@\n+{line}\n"
    trace = f"SF:{tmp_path}/src/a.c\nDA:1,1\nend_of_record\n"
    write_files(tmp_path, {"src/a.c": "int a;\n", "t.info": trace, "a.diff": diff})
    run_program(tmp_path, "genhtml", "t.info", "-o", "report")
    run = check(tmp_path, "report", "--patch=a.diff", "--fail-under-patch=100")
    assert (run.returncode, "lines 100.0% (1/1)" in run.stdout) == (status, True)


@pytest.mark.parametrize(("old", "new"), [("a/", "b/"), ("i/", "w/"), ("", "")])
@pytest.mark.parametrize("end", ["\n", "\r\n", "\r"])
def test_a_new_file_is_found_under_any_prefix(old, new, end):
    rows = [
        f"diff --git {old}b/x.c {new}b/x.c",
        "--- /dev/null",
        f"+++ {new}b/x.c",
        "@@ -0,0 +1 @@",
        "+x",
        "",
    ]
    assert parse_diff(end.join(rows)) == {"b/x.c": {1: "x"}}


def test_code_that_looks_like_a_header_is_code():
    diff = "--- old/a.c\t2020\r\n+++ new/a.c\t2020\r\n@@ -1,2 +1,3 @@\r\n--- x\r\n+++ y\r\n\r\n+z\f\r\n"
    assert parse_diff(diff) == {"a.c": {1: "++ y", 3: "z\f"}}


@pytest.mark.parametrize(
    ("diff", "cause"),
    [
        ("origin/main", "not a unified diff"),
        ("--- a/a\n+++ b/a\n@@ -0,0 +1,2 @@\n+x\n", "cut short"),
        ("--- a/a\n+++ b/a\n@@ -0,0 +1 @@\n+x\n" * 2, "changes a twice"),
    ],
)
def test_a_diff_that_would_give_a_wrong_answer_is_refused(diff, cause):
    with pytest.raises(InputError, match=cause):
        parse_diff(diff)
