import shutil
from collections import Counter

import pytest

from mkdocs_reforge.coverage.matching import FileMatches, functions_of, match_directories
from mkdocs_reforge.model.settings import Source
from mkdocs_reforge.names.parser import normalised, without_arguments
from tests.sample.generate import run_doxygen
from tests.support.coverage import read_coverage
from tests.support.tools import needs

GAIN = "../coverage/src/gain.cpp.gcov.html"


def on_tree(result):
    return result.analysis.coverage.trees[result.trees[0].input]


def badges_of(result, symbol):
    return on_tree(result).additions.badges.get(symbol.url, [])


def badges(result):
    """The text and link of each badge, by qualified name."""
    found = {}
    for symbol in result.trees[0].reference.symbols:
        found.setdefault(symbol.qualified, set()).update((b.text, b.url) for b in badges_of(result, symbol))
    return found


def badge_ending(result, name):
    return set().union(*(found for qualified, found in badges(result).items() if qualified.endswith(name)))


@pytest.fixture(scope="module")
def joined(sample):
    return read_coverage(sample.html, sample.coverage)


def test_each_kind_of_symbol_has_a_badge(joined):
    assert badges(joined)["ripple::Gain::process"] == {("100.0% covered", f"{GAIN}#25")}
    assert badges(joined)["ripple::Gain::fromDecibels"] == {("100.0% covered", f"{GAIN}#21")}
    assert {url for _, url in badge_ending(joined, "gain.cpp")} == {GAIN}
    assert {url for _, url in badge_ending(joined, "src")} == {"../coverage/src/index.html"}
    assert badges(joined)["ripple"] == {(f"{joined.totals.lines.rate} covered", "../coverage/index.html")}
    assert badges(joined)["ripple::Pipeline"]
    assert joined.notes + joined.warnings == []


def test_what_was_not_measured_has_no_badge(joined):
    assert badge_ending(joined, "config.h") == set()


def test_every_function_badge_leads_to_that_function(joined, sample):
    tree, checked = joined.trees[0], 0
    for symbol in functions_of(tree.reference):
        for badge in badges_of(joined, symbol):
            path, line = badge.url.removeprefix("../coverage/").split(".gcov.html#")
            assert (
                symbol.name.partition("<")[0]
                in (sample.library / path).read_text().split("\n")[int(line) - 1]
            )
            assert not symbol.defined or int(line) == symbol.defined.line
            checked += 1
    assert checked >= 25


def test_a_tracefile_joins_alike_with_or_without_its_sources(joined, sample):
    expected = {name: {text for text, _ in found} for name, found in badges(joined).items()}
    for root in (None, sample.library):
        result = read_coverage(sample.html, Source(paths=(sample.tracefile,), source_root=root))
        assert {name: {text for text, _ in found} for name, found in badges(result).items()} == expected


def test_a_tree_without_listings_joins_by_names_and_types(joined, sample, tmp_path):
    needs("doxygen")
    run_doxygen(tmp_path / "html", SOURCE_BROWSER="NO", VERBATIM_HEADERS="NO", HAVE_DOT="NO")
    ours, expected = badges(read_coverage(tmp_path / "html", sample.coverage)), badges(joined)
    functions = [symbol.qualified for symbol in functions_of(joined.trees[0].reference)]
    assert {name: ours.get(name, set()) for name in functions} == {name: expected[name] for name in functions}


def test_a_function_on_its_line_joins_whatever_its_scope(sample, tmp_path):
    (tmp_path / "lcov.info").write_text(
        sample.tracefile.read_text().replace("6ripple4Gain", "6ripple2v14Gain")
    )
    result = read_coverage(sample.html, tmp_path / "lcov.info")
    assert badges(result)["ripple::Gain::process"] == {("100.0% covered", f"{GAIN}#L25")}


def assert_gain_is_refused(result, why):
    assert [note for note in result.notes if "gain.cpp: is not joined" in note and why in note]
    assert "left unjoined" in list(result.analysis.summaries())[-1]
    for name in ("gain.cpp", "ripple::Gain::process", "ripple::Gain"):
        assert badge_ending(result, name) == set()
    assert not [url for url in on_tree(result).line_marks if "gain_8cpp" in url]
    assert badges(result)["ripple::Pipeline"]


def test_another_revision_is_not_joined(sample, tmp_path):
    page = shutil.copytree(sample.coverage, tmp_path / "report") / "src/gain.cpp.gcov.html"
    page.write_text(page.read_text().replace("level / 20", "level / 10"))
    assert_gain_is_refused(read_coverage(sample.html, tmp_path / "report"), "differ at line 22")


def test_another_revision_is_noticed_without_its_source(sample, tmp_path):
    text = sample.tracefile.read_text().replace("FN:21,_ZN6ripple4Gain", "FN:19,_ZN6ripple4Gain")
    (tmp_path / "lcov.info").write_text(text.replace("FN:25,_ZN6ripple4Gain", "FN:23,_ZN6ripple4Gain"))
    assert_gain_is_refused(read_coverage(sample.html, tmp_path / "lcov.info"), "is not listed there")


def test_two_equal_matches_are_not_joined(sample, tmp_path):
    twin = "SF:/build/ripple/fork/src/gain.cpp\nDA:1,1\nend_of_record\n"
    (tmp_path / "lcov.info").write_text(sample.tracefile.read_text() + twin)
    assert_gain_is_refused(read_coverage(sample.html, tmp_path / "lcov.info"), "more than one file")


def test_a_directory_is_joined_through_listings_that_have_no_trail(sample):
    (tree,) = read_coverage(sample.html, sample.tracefile).trees
    reference = tree.reference
    listing = "gain_8h_source.html"
    reference.pages[listing].trail = []
    path = "include/ripple/stages/gain.h"
    found = match_directories(reference, FileMatches({}, {path: listing}, []), {path: f"/build/{path}"})
    assert {reference.pages[url].symbol.qualified: folder for url, folder in found.items()} == {
        folder: folder for folder in ("include", "include/ripple", "include/ripple/stages")
    }


@pytest.mark.corpus
@pytest.mark.parametrize("name", ["radiolib", "mamico"])
def test_real_projects_join(corpus, name):
    result = read_coverage(corpus(name))
    tree, files = result.trees[0], result.report.files.values()
    measured = Counter(routine.name.replace(" ", "") for file in files for routine in file.summary.routines)
    both = measured & Counter(
        normalised(without_arguments(s.qualified)) for s in functions_of(tree.reference)
    )
    api = result.analysis.coverage.reports[result.report.input].api
    assert sum(map(len, api.values())) >= 0.95 * both.total() > 500
