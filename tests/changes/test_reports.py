import shutil

import pytest

from tests.sample.generate import PREVIOUS, run_genhtml
from tests.support.changes import diff_json, run_diff
from tests.support.reading import write_files
from tests.support.tools import needs


def record(path, lines, *extra):
    counts = [f"DA:{number},{count}" for number, count in lines.items()]
    return "\n".join([f"SF:{path}", *extra, *counts, "end_of_record\n"])


def compared(folder, old, new, *options):
    write_files(folder, {"old.info": old, "new.info": new})
    return diff_json(folder / "old.info", folder / "new.info", *options)["coverage"][0]


def uncovered(report):
    return {(file["path"], u["line"], u["was"]) for file in report["files"] for u in file["uncovered"]}


def test_the_second_release(sample):
    [report] = diff_json(PREVIOUS / "coverage", sample.coverage)["coverage"]
    assert (report["old"]["lines"], report["new"]["lines"]) == (
        {"hit": 74, "found": 85},
        {"hit": 73, "found": 94},
    )
    # `execute` moved down its file, and is no longer tested.
    lost = {("src/pipeline.cpp", 34 + offset, 13 + offset) for offset in range(3)}
    new = {("src/filters.cpp", line, None) for line in range(32, 36)}
    new |= {("include/ripple/stages/filters.h", 50, None), ("src/gain.cpp", 16, None)}
    assert uncovered(report) == lost | new | {("src/pipeline.cpp", 29, None)}
    functions = {function["name"]: function for file in report["files"] for function in file["functions"]}
    execute = functions["ripple::Pipeline::execute(Buffer<…>&)"]
    assert (execute["old"]["ran"], execute["new"]["ran"]) == (True, False)
    assert "src" in [directory["path"] for directory in report["directories"]]


def test_a_report_and_its_own_tracefile_do_not_differ(sample):
    for pair in ((sample.coverage, sample.tracefile), (sample.tracefile, sample.coverage)):
        assert run_diff(*pair, "--source-root", sample.library).stdout == "No change.\n"


def test_lines_are_not_paired_with_a_report_that_has_only_totals(tmp_path):
    needs("genhtml")
    files = {"old/a.c": "one();\ntwo();\n", "old.info": record("a.c", {1: 1, 2: 1})}
    files |= {"a.c": "fresh();\none();\ntwo();\n", "new.info": record("a.c", {1: 0, 2: 1, 3: 0})}
    write_files(tmp_path, files)
    old = run_genhtml(tmp_path / "old.info", tmp_path / "report", "--no-source", source=tmp_path / "old")
    roots = "--source-root", tmp_path, "--old-source-root", tmp_path / "old"
    [report] = diff_json(old, tmp_path / "new.info", *roots)["coverage"]
    assert (uncovered(report), report["files"][0]["unpaired"]) == (set(), 2)


@pytest.mark.corpus
def test_no_version_of_lcov_differs_from_its_tracefile(corpus, tmp_path):
    shutil.unpack_archive(corpus("genhtml-reports.tar.gz"), tmp_path)
    traces = [trace for trace in tmp_path.rglob("*.info") if trace.with_suffix("").is_dir()]
    outputs = {trace.stem: run_diff(trace.with_suffix(""), trace).stdout for trace in traces}
    only_totals = [outputs.pop(name) for name in list(outputs) if name.endswith("nosrc")]
    assert set(outputs.values()) == {"No change.\n"}
    assert {"as before" in text and "cannot be paired" in text for text in only_totals} == {True}


def test_files_pair_across_build_folders(tmp_path):
    old = (
        record("/one/src/a.c", {1: 1, 2: 1})
        + record("/one/src/gone.c", {1: 0})
        + record("/one/b/a.c", {1: 1})
    )
    new = record("/two/src/a.c", {1: 5, 2: 0}) + record("/two/b/a.c", {1: 7}) + record("/two/b/new.c", {4: 0})
    report = compared(tmp_path, old, new)
    states = {file["path"]: (bool(file["old"]), bool(file["new"])) for file in report["files"]}
    assert states == {"src/a.c": (True, True), "src/gone.c": (True, False), "b/new.c": (False, True)}
    assert uncovered(report) == {("src/a.c", 2, 2), ("b/new.c", 4, None)}


def test_todays_source_is_not_taken_for_the_old_one(tmp_path):
    write_files(tmp_path, {"src/a.c": "// new\nran();\nmissed();\nran();\n"})
    old, new = record("a.c", {1: 1, 2: 0, 3: 1}), record("a.c", {2: 1, 3: 0, 4: 1})
    assert uncovered(compared(tmp_path, old, new, "--source-root", tmp_path / "src")) == set()


def test_lines_pair_through_both_sources(tmp_path):
    write_files(tmp_path, {"1/a.c": "one();\ntwo();\n", "2/a.c": "zero();\n  one( );\ntwo();\n"})
    old, new = record("a.c", {1: 1, 2: 0}), record("a.c", {1: 0, 2: 0, 3: 0})
    roots = ("--old-source-root", tmp_path / "1", "--source-root", tmp_path / "2")
    assert uncovered(compared(tmp_path, old, new, *roots)) == {("a.c", 1, None), ("a.c", 2, 1)}


def test_without_source_lines_pair_through_their_function(tmp_path):
    old = record("a.c", {1: 1, 2: 1}, "FN:1,f", "FNDA:1,f")
    new = record("a.c", {11: 1, 12: 0}, "FN:11,f", "FNDA:1,f")
    assert uncovered(compared(tmp_path, old, new)) == {("a.c", 12, 2)}


def test_a_kind_of_count_that_one_lacks_is_no_change(tmp_path):
    assert compared(tmp_path, record("a.c", {1: 1}), record("a.c", {1: 1}, "BRDA:1,0,0,0"))["files"] == []


def test_a_drop_that_rounding_hides_fails_the_gate(tmp_path):
    lines = dict.fromkeys(range(1, 5001), 1) | dict.fromkeys(range(5001, 10001), 0)
    assert compared(tmp_path, record("a.c", lines), record("a.c", lines | {1: 0}))["dropped"]
    paths = (tmp_path / "old.info", tmp_path / "new.info")
    assert "50.0% of lines ran (-0.01)" in run_diff(*paths).stdout
    assert run_diff(*paths, "--fail-on", "coverage-drop").exit_code == 1
    assert run_diff(*reversed(paths), "--fail-on", "coverage-drop").exit_code == 0
