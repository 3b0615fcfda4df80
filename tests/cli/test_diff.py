import shutil

import pytest
from bs4 import BeautifulSoup
from markdown import markdown

from tests.sample.generate import PREVIOUS
from tests.support.changes import diff_json, run_diff
from tests.support.reading import write_files


def arrays(folder, old, new):
    sides = {"old.js": old, "new.js": new}
    rows = {
        file: [f'[ "{name}", "a_8h.html#a{n}", null ]' for n, name in enumerate(names)]
        for file, names in sides.items()
    }
    write_files(folder, {file: f"var a_8h = [ {', '.join(found)} ];" for file, found in rows.items()})
    return folder / "old.js", folder / "new.js"


def test_text_marks_the_difference_and_exits_0(sample):
    result = run_diff(PREVIOUS / "html", sample.html)
    assert result.exit_code == 0
    lines = result.stdout.splitlines()
    place = next(place for place, line in enumerate(lines) if "fromDecibels(double" in line)
    assert lines[place + 1] == " " * lines[place].index("double") + "^" * len("double")


@pytest.mark.parametrize(("new", "status"), [(["a"], 1), (["a", "b", "c"], 0)])
def test_only_a_removal_fails_the_gate(tmp_path, new, status):
    result = run_diff(*arrays(tmp_path, ["a", "b"], new), "--fail-on", "breaking")
    assert (result.exit_code, "(member)" in result.stdout) == (status, True)


def test_folders_are_compared_part_by_part(sample, tmp_path):
    for name in ("html", "coverage"):
        shutil.copytree(getattr(sample, name), tmp_path / "new" / name)
    found = diff_json(PREVIOUS, tmp_path / "new")
    assert {symbol["mount"] for symbol in found["symbols"]["removed"]} == {"html"}
    assert [(report["mount"], report["dropped"]) for report in found["coverage"]] == [("coverage", True)]


def test_unusable_input_is_named(sample):
    for paths, cause in {
        (sample.tracefile,): "is not a unified diff",
        (sample.tracefile, sample.html / "files_dup.js"): "have nothing in common",
        (sample.html / "absent", sample.tracefile): "does not exist",
    }.items():
        result = run_diff(*paths)
        assert (result.exit_code, result.stdout) == (1, "")
        assert cause in result.stderr
        assert paths[0].name in result.stderr


def test_a_name_stays_text(tmp_path):
    names = ["<img src=x>", "`[a](b)`", "a|b *c*", "@everyone"]
    paths = arrays(tmp_path, ["kept"], ["kept", *names, "\\u001b[2J\\n# b"])
    assert "\x1b" not in run_diff(*paths).stdout
    page = BeautifulSoup(markdown(run_diff(*paths, "--format", "markdown").stdout), "html.parser")
    assert {code.text for code in page.select("li code")} == {*names, "\\x1b[2J\\n# b"}
    assert not page.select("img, a, em, h1")


def test_a_long_comment_fits_github(tmp_path):
    old, new = ([f"{side}_{number}" for number in range(5000)] for side in ("old", "new"))
    comment = run_diff(*arrays(tmp_path, old, new), "--format", "markdown").stdout
    assert len(comment) < 65_536
    assert comment.count(" more.") == 2
    assert "5,000 breaking changes, 5,000 added." in comment
