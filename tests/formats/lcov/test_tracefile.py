import gzip

import msgspec
import pytest
from hypothesis import given
from hypothesis import strategies as st

from mkdocs_reforge.coverage.export import tracefile_section
from mkdocs_reforge.formats.lcov.tracefile import read_sections, split_tracefile
from mkdocs_reforge.model.coverage import Branch, Condition, Function, Tally
from mkdocs_reforge.model.problems import InputError
from mkdocs_reforge.model.settings import Source
from tests.support.coverage import lcov_summary, read_coverage, read_records, summary_of
from tests.support.tools import needs


def read_all(text):
    return {path: read_sections(sections) for path, sections in split_tracefile("t", text).by_path.items()}


def test_repeats_add_and_an_unevaluated_branch_adds_nothing():
    coverage = read_records("DA:1,2|DA:1,3|BRDA:1,0,0,-|BRDA:1,0,1,-|BRDA:1,0,0,2|BRDA:1,0,1,-").coverage
    assert coverage.lines == {1: 5}
    assert [branch.taken for branch in coverage.branches] == [2, None]


LINES = st.sampled_from(["1", "2", "02", "99999999"])
COUNTS = st.sampled_from(["0", "7", "99999999999", "18446744073709551615", "-1"])
BLOCKS, NAMES = st.sampled_from(["0", "1", "e0", "fU1"]), st.sampled_from(["0", "1", "1", "a,b"])
RECORDS = st.one_of(
    st.builds("DA:{},{}".format, LINES, COUNTS),
    st.builds("BRDA:{},{},{},{}".format, LINES, BLOCKS, NAMES, COUNTS | st.just("-")),
    st.builds("FN:{},{}".format, LINES, st.sampled_from(["f", "f", "g(a, b)", "3,f", "3"])),
    st.builds("FNDA:{},{}".format, COUNTS, st.sampled_from(["f", "f", "g(a, b)"])),
    st.sampled_from(
        ["FNL:0,1|FNA:0,2,f", "BA:1,2", "end_of_record", "SF:a.c", "DA:1,1", "BRDA:1,0,0,1", "odd"]
    ),
)


@given(st.lists(RECORDS, max_size=10))
def test_records_read_in_bulk_equal_those_read_one_by_one(records):
    """A space after a record keeps it out of the bulk."""
    assert read_records("|".join(records)) == read_records("|".join(records).replace("|", " |") + " ")


def test_names_and_expressions_may_hold_commas_and_colons():
    coverage = read_records("FN:1,4,f(int, a::b)|FNDA:3,f(int, a::b)|BRDA:2,e1,g(a,b) ? 1 : 2,7").coverage
    assert coverage.functions == [Function("f(int, a::b)", 3, 1, 4)]
    assert coverage.branches == [Branch(2, 1, "g(a,b) ? 1 : 2", 7, "exception")]


def test_functions_of_one_name_pair_with_counts_in_order():
    records = "FN:1,f|FN:2,f|FNDA:1,f|FNDA:0,f"
    coverage = read_records(f"{records}|end_of_record|SF:a.c|{records}").coverage
    assert coverage.functions == [Function("f", 2, 1), Function("f", 0, 2)]


@pytest.mark.parametrize(("second", "faulty_lines"), [("abc", []), ("xyz", [6])])
def test_sections_of_different_versions_are_reported(second, faulty_lines):
    text = "".join(f"SF:a.c\nVER:{version}\nDA:1,1\nend_of_record\n" for version in ("abc", second))
    assert [problem.line for problem in read_all(text)["a.c"].problems] == faulty_lines


def test_aliases_conditions_and_bazel_branches():
    coverage = read_records(
        "FNL:0,3,9|FNA:0,1,a|FNA:0,0,b|MCDC:4,2,t,1,0,f(x,y)|BA:5,0|BA:5,1|BA:5,2"
    ).coverage
    assert coverage.functions == [Function("a", 1, 3, 9), Function("b", 0, 3, 9)]
    assert coverage.conditions == [Condition(4, 2, 0, True, 1, "f(x,y)")]
    assert [branch.taken for branch in coverage.branches] == [None, 0, 1]


def test_unreachable_records_stay_out_of_totals():
    totals = read_records("BRDA:1,0,0,1|BRDA:1,U0,1,0|MCDC:1,U1,t,0,0,a|MCDC:1,1,f,1,0,a").coverage.totals
    assert totals.branches == totals.conditions == Tally(1, 1)


def test_summaries_count_only_where_there_are_no_records():
    totals = read_records("DA:1,1|LF:9|LH:0|FNF:4|FNH:3").coverage.totals
    assert (totals.lines, totals.functions) == (Tally(1, 1), Tally(3, 4))


def test_vast_counts_can_be_cached():
    reading = read_records(f"DA:1,1.5e+20|DA:2,0.5|DA:3,{2**64 - 1}|DA:4,{2**64 - 1}|DA:4,1")
    assert msgspec.msgpack.decode(msgspec.msgpack.encode(reading.coverage.lines)) == {
        1: 1.5e20,
        2: 0.5,
        3: 2**64 - 1,
        4: 2.0**64,
    }


@pytest.mark.parametrize(
    "record",
    [
        "DA:2",
        "DA:x,1",
        "DA:2,nan",
        "DA:2,1e999",
        "DA:-2,1",
        "DA:99999999999,1",
        "BRDA:2,0,1",
        "BRDA:2,q,0,1",
        "FN:f",
        "FNDA:x,f",
        "FNA:7,1,f",
        "BA:2,5",
        "MCDC:2,1",
        "LF:x",
        "DA 2,1",
        "XY:1",
    ],
)
def test_a_malformed_record_is_reported_at_its_line_and_changes_nothing(record):
    reading = read_records(f"DA:1,1|{record}")
    assert [(problem.line, problem.lost, record in problem.cause) for problem in reading.problems] == [
        (3, True, True)
    ]
    assert reading.coverage == read_records("DA:1,1").coverage


def test_a_negative_count_is_zero_with_a_warning():
    reading = read_records("DA:1,-5")
    assert reading.coverage.lines == {1: 0}
    assert "negative" in reading.problems[0].cause


def test_a_flood_of_faults_is_counted():
    problems = read_records("|".join(["DA:x"] * 1000)).problems
    assert len(problems) == 21
    assert "980 more" in problems[-1].cause


def test_records_outside_a_section_and_a_cut_file_are_reported():
    text = "DA:9,9\nSF:a.c\nDA:1,1\nend_of_record\nDA:2,1\nSF:\nDA:1,1\nSF:b.c\nDA:1,1\n"
    readings = read_all(text)
    problems = split_tracefile("t", text).problems + readings["a.c"].problems + readings["b.c"].problems
    assert sorted(problem.line for problem in problems) == [1, 5, 6, 8]
    assert readings["a.c"].coverage.lines == readings["b.c"].coverage.lines == {1: 1}


def test_a_file_with_no_section_is_refused():
    with pytest.raises(InputError, match="no SF record"):
        split_tracefile("t", "TN:\n")


def test_spellings_of_one_path_meet():
    paths = [r"c:\work\a.c", "C:/work/x/../a.c", "file:///C:/work/a.c", r"\\?\C:\work\a.c"]
    assert list(read_all("".join(f"SF:{path}\nend_of_record\n" for path in paths))) == ["C:/work/a.c"]


@pytest.mark.parametrize(
    "change",
    [
        lambda text: text.replace("\n", "\r\n"),
        lambda text: text.replace("\n", "\r"),
        lambda text: "  " + text.replace("\n", "  \n\n  "),
        lambda text: f"lcov.info\n12 lines\n```\n{text}```\n",
        lambda text: "".join(f"{n}\t{line}\n" for n, line in enumerate(text.splitlines(), 1)),
        lambda text: "".join(f"{n}\n{line}\n" for n, line in enumerate(text.splitlines(), 1)),
    ],
)
def test_a_pasted_tracefile_reads_as_a_clean_one(sample, change):
    text = sample.tracefile.read_text()
    assert read_all(change(text)) == read_all(text)


def test_totals_agree_with_lcov(sample):
    needs("lcov")
    assert summary_of(read_coverage(sample.tracefile).totals) == lcov_summary(sample.tracefile)


def test_several_tracefiles_merge_whether_packed_or_not(tmp_path):
    (tmp_path / "a.info").write_text("SF:/p/a.c\nDA:1,1\nDA:2,0\nend_of_record\n")
    (tmp_path / "b.info.gz").write_bytes(gzip.compress(b"SF:/p/a.c\nDA:2,4\nDA:x\nend_of_record\n"))
    result = read_coverage(Source(paths=(tmp_path / "a.info", tmp_path / "b.info.gz")))
    assert result.totals.lines == Tally(2, 2)
    assert result.warnings == [f"{tmp_path / 'b.info.gz'}:3: malformed DA record 'DA:x' is left out"]


FIELDS = st.sampled_from(
    ["0", "1", "2", "-", "-1", "e0", "U1", "t", "f", "1e30", "9" * 30, "", " ", "a,b", "²", "f(x)"]
)
RECORDS = st.builds(
    lambda kind, fields: f"{kind}:{','.join(fields)}",
    st.sampled_from(["DA", "BRDA", "BA", "FN", "FNDA", "FNL", "FNA", "MCDC", "LF", "LH", "TN", "?"]),
    st.lists(
        FIELDS | st.text(st.characters(exclude_categories=["C", "Z"], exclude_characters="|"), max_size=3),
        max_size=6,
    ),
)


@given(st.lists(RECORDS, max_size=12))
def test_any_records_are_read_or_reported_and_export_as_they_were_read(records):
    reading = read_records("|".join(records))
    assert all(2 <= problem.line <= len(records) + 1 for problem in reading.problems)
    assert msgspec.msgpack.decode(msgspec.msgpack.encode(reading), type=type(reading)) == reading
    again = read_all(tracefile_section("a.c", reading.coverage, extended=True))["a.c"]
    assert (again.coverage.totals, again.coverage.lines, again.problems) == (
        reading.coverage.totals,
        reading.coverage.lines,
        [],
    )


def test_lcov_1_counts_an_export_of_version_2_records(tmp_path):
    needs("lcov")
    coverage = read_records("FN:1,2,f|FNDA:1,f|DA:1,1|BRDA:1,0,a,1|BRDA:1,e0,b,0|BRDA:1,U0,c,0").coverage
    (tmp_path / "lcov.info").write_text(tracefile_section("a.c", coverage, extended=False))
    assert lcov_summary(tmp_path / "lcov.info") == {"lines": (1, 1), "functions": (1, 1), "branches": (1, 2)}


@pytest.mark.corpus
@pytest.mark.parametrize("name", ["llvm-cov", "nyc", "repeated-records", "count-without-function"])
def test_other_producers_agree_with_lcov(corpus, name):
    tracefile = corpus("tracefiles") / f"{name}.info"
    result = read_coverage(tracefile)
    assert (summary_of(result.totals), result.warnings) == (lcov_summary(tracefile), [])
