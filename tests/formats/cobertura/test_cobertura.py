import json
import subprocess
import sys
from xml.etree import ElementTree

import pytest

from mkdocs_reforge.coverage.cobertura_export import export_cobertura
from mkdocs_reforge.model.coverage import Tally
from mkdocs_reforge.model.problems import BuildError
from tests.support.coverage import project_of, read_coverage
from tests.support.reading import write_files
from tests.support.sites import run_program
from tests.support.tools import needs

CPP = """template <class T> T twice(T x) {
  if (x > 1) return x * 2;
  return x;
}
int main(int count, char **) {
  if (count > 5) return twice(0.5);
  return twice(count) + twice(2L) - 5;
}
"""
COVERLET = r"""<?xml version="1.0" encoding="utf-8"?>
<coverage line-rate="0.75" version="1.9" lines-covered="3" lines-valid="4">
<sources><source>C:\</source></sources><packages><package name="Shop"><classes>
<class name="Shop.Cart" filename="ci\Shop\Cart.cs"><methods>
  <method name="Total" signature="(System.Int32)"><lines>
    <line number="5" hits="2" branch="False"/>
    <line number="6" hits="2" branch="True" condition-coverage="50% (1/2)"/></lines></method></methods>
  <lines><line number="5" hits="2" branch="False"/>
    <line number="6" hits="2" branch="True" condition-coverage="50% (1/2)"/></lines></class>
<class name="Shop.Cart/&lt;Save&gt;d__3" filename="ci\Shop\Cart.cs"><methods>
  <method name="MoveNext" signature="()"><lines>
    <line number="6" hits="0"/><line number="9" hits="1"/></lines></method></methods>
  <lines><line number="6" hits="0"/><line number="9" hits="1"/></lines></class>
</classes></package></packages></coverage>
"""


def stated(text):
    root = ElementTree.fromstring(text)
    return [
        Tally(*(int(root.get(f"{kind}-{n}")) for n in ("covered", "valid"))) for kind in ("lines", "branches")
    ]


def exported(path, folder):
    with project_of(path, project_dir=folder) as (build, project):
        return export_cobertura(build, project.coverage())


def assert_totals_are_kept(folder):
    expected = stated((folder / "coverage.xml").read_text())
    again = exported(folder / "coverage.xml", folder)
    write_files(folder, {"again.xml": again})
    first, second = (
        read_coverage(folder / name, project_dir=folder) for name in ("coverage.xml", "again.xml")
    )
    assert [first.totals.lines, first.totals.branches] == stated(again) == expected
    assert (second.totals, first.warnings + second.warnings) == (first.totals, [])
    return first.report


def test_gcovr(tmp_path):
    needs("g++", "gcov")
    write_files(tmp_path, {"a.cpp": CPP})
    for command in (
        "g++ --coverage a.cpp -o a",
        "./a",
        f"{sys.executable} -m gcovr --cobertura coverage.xml",
    ):
        subprocess.run(command.split(), cwd=tmp_path, check=True, capture_output=True)
    twice, main = assert_totals_are_kept(tmp_path).files["a.cpp"].summary.routines
    assert (twice.name, twice.instantiations, twice.lines) == ("twice", Tally(2, 3), Tally(3, 3))
    assert (main.name, main.calls) == ("main", 1)


def test_coverage_py(tmp_path):
    write_files(tmp_path, {"pkg/a.py": "def f(x):\n    if x:\n        return 1\n    return 2\nf(1)\n"})
    for command in ("run --branch --source=pkg pkg/a.py", "xml"):
        run_program(tmp_path, sys.executable, "-m", "coverage", *command.split())
    assert assert_totals_are_kept(tmp_path).files["a.py"].summary.has_source


def test_coverlet(tmp_path):
    report = read_coverage(write_files(tmp_path, {"any.txt": COVERLET}) / "any.txt").report
    file = report.files["Cart.cs"]
    assert (file.origin, file.summary.totals.lines) == ("C:/ci/Shop/Cart.cs", Tally(3, 4))
    assert [each.name for each in file.summary.routines] == ["Shop.Cart.Total", "Shop.Cart.Save"]


def test_a_genhtml_report_and_a_tracefile_are_exported_with_their_totals(sample, tmp_path):
    for path in (sample.coverage, sample.tracefile):
        write_files(tmp_path, {"coverage.xml": exported(path, tmp_path)})
        assert read_coverage(tmp_path / "coverage.xml").totals == read_coverage(path).totals


def test_the_export_starts_at_the_project_and_keeps_text_as_text(tmp_path):
    trace = f'SF:{tmp_path}/src/a.c\nFN:1,"><x\x01\nDA:1,1\nend_of_record\n'
    write_files(tmp_path, {"src/a.c": "x", "t.info": trace})
    root = ElementTree.fromstring(
        run_program(tmp_path, "mkdocs-reforge", "export", "cobertura", "t.info").stdout
    )
    assert root.find(".//class").get("filename") == "src/a.c"
    assert root.find(".//method").get("name") == '"><x\ufffd'


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (
            '<!DOCTYPE coverage [<!ENTITY a "aa">]><coverage line-rate="1">&a;</coverage>',
            "declares the XML entity",
        ),
        (COVERLET[:-40], "is cut short"),
        ('<coverage line-rate="1"><packages/></coverage>', "measures nothing"),
    ],
)
def test_what_cannot_be_read_is_named(tmp_path, text, cause):
    with pytest.raises(BuildError, match=f"c.xml: {cause}"):
        read_coverage(write_files(tmp_path, {"c.xml": text}) / "c.xml")


def test_a_malformed_line_is_named(tmp_path):
    text = COVERLET.replace('<lines><line number="6" hits="0"/>', '<lines><line number="x" hits="0"/>')
    (warning,) = read_coverage(write_files(tmp_path, {"c.xml": text}) / "c.xml").warnings
    assert warning.endswith("c.xml:13: malformed <line> element is left out")


def test_the_same_counts_in_two_formats_are_published_once(sample, tmp_path):
    files = {"lcov.info": sample.tracefile.read_text(), "coverage.xml": exported(sample.tracefile, tmp_path)}
    with project_of(write_files(tmp_path, files)) as (_, project):
        assert [(report.input.format, report.input.mount) for report in project.reports] == [
            ("tracefiles", "coverage")
        ]


@pytest.mark.parametrize(
    ("name", "text", "advice"),
    [
        ("c.json", '{"gcovr/format_version": "0.6", "files": []}', "gcovr --add-tracefile"),
        ("c.json", '{"data":[{"files":[]}]}', "llvm-cov export -format=lcov"),
        ("c.json", '{"meta": {"format": 3, "branch_coverage": true}}', "coverage lcov"),
        ("a.c.gcov", "        -:    0:Source:a.c\n", "lcov --capture"),
        ("c.xml", '<report name="x"><sessioninfo id="a"/></report>', "JaCoCo"),
        ("coverage.xml", '<coverage version="1"><file path="a"><lineToCover/></file></coverage>', "Sonar"),
        ("c.html", "<html><head><title>GCC Code Coverage Report</title></head></html>", "gcovr --lcov"),
    ],
)
def test_other_formats_are_named_with_a_command(tmp_path, name, text, advice):
    with pytest.raises(BuildError, match=advice):
        read_coverage(write_files(tmp_path, {name: text}))


def test_another_format_is_also_named_inside_a_tree(sample, tmp_path):
    files = {path.name: path.read_bytes() for path in sample.html.glob("*.html")}
    write_files(tmp_path / "html", files | {"cov/c.json": '{"gcovr/format_version": "0.6"}'})
    printed = run_program(tmp_path, "mkdocs-reforge", "check", "html", "--format=json").stdout
    files = json.loads(printed.partition("\n")[0])["files"]
    assert "gcovr --add-tracefile" in next(f["reason"] for f in files if f["path"].endswith("c.json"))


def test_lines_outside_any_function_make_no_function(tmp_path):
    lines = '<lines><line number="1" hits="1"/></lines>'
    method = f'<methods><method name="&lt;unknown function 1&gt;" signature="">{lines}</method></methods>'
    text = f'<coverage><packages><package><classes><class filename="a.c">{method}{lines}</class>'
    write_files(tmp_path, {"coverage.xml": f"{text}</classes></package></packages></coverage>"})
    totals = read_coverage(tmp_path / "coverage.xml").totals
    assert (totals.lines, totals.functions) == (Tally(1, 1), Tally(0, 0))
