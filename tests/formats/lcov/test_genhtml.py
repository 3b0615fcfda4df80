import random
import re
import shutil
import tarfile

import pytest
from msgspec.structs import replace

from mkdocs_reforge.formats.lcov.file_pages import read_file
from mkdocs_reforge.formats.lcov.index_pages import read_index
from mkdocs_reforge.model.coverage import Branch, Condition, Function, Tally, Totals
from tests.sample.generate import run_genhtml
from tests.support.coverage import counts_in, lcov_summary, read_coverage, summary_of
from tests.support.tools import needs

CODE = ["", "\tx = a ? b : c;", "  12 : [ + ] <b>&amp;", "</pre></span>", 'é = "ü";', "case 1: break;"]


def random_project(folder, seed):
    """Writes sources and their tracefile."""
    rng = random.Random(seed)
    records = []
    for index in range(6):
        path = folder / rng.choice(["a", "a/deep/er", "b c"]) / f"f{index}.c"
        path.parent.mkdir(parents=True, exist_ok=True)
        length = rng.randint(5, 40)
        path.write_text("".join(f"{rng.choice(CODE)}\n" for _ in range(length)), encoding="utf-8")
        records.append(f"SF:{path}")
        for line in sorted(rng.sample(range(1, length + 1), rng.randint(1, length))):
            records.append(f"DA:{line},{rng.choice([0, 0, 1, 7, 99_999_999_999])}")
            if line > 3 and rng.random() < 0.3:
                records += [f"FN:{line},fn<{line}>&", f"FNDA:{rng.choice([0, 5])},fn<{line}>&"]
            for block in range(rng.choice([0, 0, 1, 3])):
                records += [
                    f"BRDA:{line},{block},{n},{rng.choice(['-', 0, 1, 250])}"
                    for n in range(rng.randint(1, 9))
                ]
        records.append("end_of_record")
    (folder / "lcov.info").write_text("\n".join(records) + "\n")
    return folder / "lcov.info"


OPTIONS = [
    (),
    ("--legend", "--no-sort"),
    ("--html-gzip",),
    ("--missed", "--no-prefix"),
    ("--html-extension", "htm", "--show-details"),
]


@pytest.mark.parametrize("seed", range(len(OPTIONS)))
def test_random_counts_come_back_through_genhtml(tmp_path, seed):
    needs("genhtml", "lcov")
    tracefile = random_project(tmp_path / "project", seed)
    result = read_coverage(run_genhtml(tracefile, tmp_path / "report", *OPTIONS[seed]))
    assert counts_in(result.tracefile) == counts_in(tracefile.read_text())
    starts = [
        set(re.findall(r"^FN:.*", text, re.MULTILINE)) for text in (result.tracefile, tracefile.read_text())
    ]
    assert starts[0] == starts[1]
    (tmp_path / "again.info").write_text(result.tracefile)
    assert lcov_summary(tmp_path / "again.info") == lcov_summary(tracefile) == summary_of(result.totals)
    assert result.warnings + result.notes == []


@pytest.mark.parametrize("options", [(), ("--missed",)])
def test_a_report_without_source_gives_its_totals(tmp_path, options):
    needs("genhtml", "lcov")
    tracefile = random_project(tmp_path / "project", 9)
    result = read_coverage(run_genhtml(tracefile, tmp_path / "report", "--no-source", *options))
    (tmp_path / "again.info").write_text(result.tracefile)
    assert summary_of(result.totals) == lcov_summary(tracefile)
    assert read_coverage(tmp_path / "again.info").totals == result.totals


def test_genhtml_accepts_the_recovered_tracefile(sample, tmp_path):
    needs("genhtml")
    result = read_coverage(sample.coverage)
    assert counts_in(result.tracefile) == counts_in(read_coverage(sample.tracefile).tracefile)
    (tmp_path / "lcov.info").write_text(result.tracefile)
    assert read_coverage(run_genhtml(tmp_path / "lcov.info", tmp_path / "again")).totals == result.totals


def upper_case_tags(html):
    return re.sub(r"</?\w+", lambda tag: tag[0].upper(), html)


def minified(html):
    return re.sub(r"(?s)(<pre.*?</pre>)|(?<=>)\s+(?=<)", lambda match: match[1] or "", html)


@pytest.mark.parametrize("change", [upper_case_tags, minified, lambda html: html.replace("\n", "\r\n")])
def test_a_report_saved_by_another_tool_reads_the_same(sample, tmp_path, change):
    report = shutil.copytree(sample.coverage, tmp_path / "report")
    for page in report.rglob("*.html"):
        page.write_bytes(change(page.read_text()).encode("utf-16"))
    assert read_coverage(report).tracefile == read_coverage(sample.coverage).tracefile


def test_missing_and_cut_pages_are_reported_and_the_totals_stand(sample, tmp_path):
    report = shutil.copytree(sample.coverage, tmp_path / "report")
    (report / "src/gain.cpp.gcov.html").unlink()
    cut = report / "src/pipeline.cpp.gcov.html"
    cut.write_text(cut.read_text()[:6000])
    (report / "src/buffer.cpp.gcov.html").write_text("")
    result = read_coverage(report)
    assert result.totals == read_coverage(sample.coverage).totals
    assert any("pipeline.cpp.gcov.html: has no footer" in warning for warning in result.warnings)
    assert any("buffer.cpp.gcov.html" in warning for warning in result.warnings)
    assert any("src/gain.cpp" in note for note in result.notes)


def test_a_missing_directory_is_reported(sample, tmp_path):
    report = shutil.copytree(sample.coverage, tmp_path / "report", ignore=shutil.ignore_patterns("stages"))
    assert "but the pages that are here have" in read_coverage(report).warnings[0]


def test_one_page_under_any_name(sample, tmp_path):
    shutil.copy(sample.coverage / "src/gain.cpp.func.html", tmp_path / "saved.html")
    report = read_coverage(tmp_path / "saved.html").report
    assert "ripple::Gain::process" in [
        routine.name for routine in report.files["src/gain.cpp"].summary.routines
    ]


FOOTER = '<table><tr><td class="versionInfo">LCOV</td></tr></table>'


def test_version_2_rows():
    rows = [
        (1, ' : :<a>LBC</a><span class="tlaLBC"> (4) : int f() {</span>'),
        (
            2,
            " [<a title='GNC: exception branch \"a ? b : c\" was taken 2 times'>+</a> :"
            "[<span title='True sense of expression \"a\" was sensitized'> T </span>"
            "<span title='False sense of expression \"a\" was not sensitized'> f </span>]:"
            '<span class="tlaGNC"> &gt;12*10^11 : g();</span>',
        ),
        ("", '<i title="branch 1 marked unreachable"> x </i>][<i title="branch 0 was not executed"> # </i>]'),
        (3, ' : :<span class="tlaECB"> (9) : }</span>'),
        (4, " : : : /* EOF */"),
    ]
    listing = "".join(f'<span id="L{n}"><span class="lineNum"> {n}</span>{row}</span>\n' for n, row in rows)
    source = f"""<pre class="sourceHeading">Branch data MC/DC data TLA Line data Source code</pre>
        <pre class="source">{listing}</pre>{FOOTER}"""
    table = f"""<table><tr><td class="coverFn"><a href="#L1">f1</a><td class="coverFnHi">3
        <tr><td class="coverFnAlias"><a href="#L1">f1</a><td class="coverFnAliasLo">0
        <tr><td class="coverFnAlias"><a href="#L1">f2</a><td class="coverFnAliasHi">3</table>{FOOTER}"""
    reading = read_file("s", source, "t", table, None)
    coverage = reading.coverage
    assert (reading.source, reading.problems) == ("int f() {\ng();\n}\n", [])
    assert (coverage.lines, coverage.changes) == ({1: 0, 2: 12 * 10**11}, {1: "LBC", 2: "GNC", 3: "ECB"})
    assert coverage.branches == [
        Branch(2, 0, "a ? b : c", 2, "exception"),
        Branch(2, 0, "1", 0, "", True),
        Branch(2, 1, "0", None),
    ]
    assert coverage.conditions == [Condition(2, 1, 0, True, 1, "a"), Condition(2, 1, 0, False, 0, "a")]
    assert coverage.functions == [Function("f1", 0, 1), Function("f2", 3, 1)]


def test_version_2_columns_are_read_by_their_headings():
    kinds = "".join(f"<td class=tableHead colspan=3>{k} Coverage" for k in ("Line", "Branch", "Function"))
    heads = "<td class=tableHead>Rate<td class=tableHead>Total<td class=tableHead>Hit" * 3
    page = f"""<table><tr><td class=tableHead rowspan=2>File{kinds}<tr>{heads}
        <tr><td class=coverFile>a.c<td>50.0 %<td>8<td>4<td>-<td><td><td>0.0 %<td>2<td></table>"""
    assert read_index("i", "src", page).files["src/a.c"].totals == Totals(Tally(4, 8), Tally(0, 2))


@pytest.mark.corpus
def test_every_sample_report_comes_back(corpus, tmp_path):
    with tarfile.open(corpus("genhtml-reports.tar.gz")) as archive:
        archive.extractall(tmp_path, filter="data")
    reports = sorted(path.parent for path in tmp_path.glob("*/*/index.*"))
    assert len(reports) == 51
    for report in reports:
        # Those with details were made of the plain tracefile, run as two tests.
        plain = report.with_name(report.name.replace("details", "plain") + ".info")
        original = tmp_path / "original.info"
        original.write_bytes(plain.read_bytes() * (2 if "details" in report.name else 1))
        result, expected = read_coverage(report), read_coverage(original)
        # Version 2 can merge aliases, or names that demangle alike, and we show a report's own totals.
        merged = {"2.alias": Tally(5, 7), "2.demangle": Tally(5, 8)}.get(re.sub(r"\d+-", "", report.name))
        totals = replace(expected.totals, functions=merged or expected.totals.functions)
        assert (report.name, result.totals, result.warnings) == (report.name, totals, [])
        if "nosrc" in report.name:
            continue
        ours, theirs = counts_in(result.tracefile), counts_in(expected.tracefile)
        for file in (*ours.values(), *theirs.values()) if "demangle" in report.name else ():
            file["functions"] = sum(file["functions"].values())
        assert (report.name, ours) == (report.name, theirs)
        starts = [
            {
                (path, routine.line)
                for path, file in each.report.files.items()
                for routine in file.summary.routines
            }
            for each in (result, expected)
        ]
        assert {(path.removeprefix("home/dev/proj/"), line) for path, line in starts[0]} == starts[1]


def test_one_line_number_cannot_make_a_vast_page(sample):
    text = (sample.coverage / "src/gain.cpp.gcov.html").read_text("utf-8")
    reading = read_file("a.html", text.replace('"lineNum">      10 ', '"lineNum"> 9999999 '), "", "", None)
    assert len(reading.source) < len(text)
    assert [problem.cause[:12] for problem in reading.problems] == ["row '9999999"]
