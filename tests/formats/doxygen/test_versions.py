"""The sample library through real Doxygens, with the options that change their markup."""

import os

import pytest

from tests.sample.generate import run_doxygen
from tests.support.losses import losses
from tests.support.oracles import disagreements_with_xml, missing_from_search_data
from tests.support.reading import read
from tests.support.tools import needs, other_doxygen

CASES = {
    "subdirectories": (
        None,
        {"CREATE_SUBDIRS": "YES", "HTML_FILE_EXTENSION": ".xhtml", "CASE_SENSE_NAMES": "NO"},
    ),
    "separate members": (None, {"SEPARATE_MEMBER_PAGES": "YES", "HTML_FILE_EXTENSION": ".htm"}),
    "short names": (
        "1.9.1",
        {"SHORT_NAMES": "YES", "OUTPUT_LANGUAGE": "Japanese", "GENERATE_TREEVIEW": "NO"},
    ),
    "inline sources": ("1.13.2", {"INLINE_SOURCES": "YES", "HIDE_SCOPE_NAMES": "YES", "REPEAT_BRIEF": "NO"}),
    "newest": ("1.18.0", {"OUTPUT_LANGUAGE": "French"}),
}


@pytest.fixture(scope="module", params=CASES)
def tree(request, tmp_path_factory):
    version, options = CASES[request.param]
    program = other_doxygen(version) if version else needs("doxygen")
    folder = tmp_path_factory.mktemp("doxygen")
    checks = {"SEARCHENGINE": "YES", "GENERATE_XML": "YES", "XML_OUTPUT": folder / "xml", "HAVE_DOT": "NO"}
    return run_doxygen(folder / "html", program=program, WARN_LOGFILE=os.devnull, **checks | options)


def test_the_model_agrees_with_doxygens_own_data(tree):
    project = read(tree)
    reference = project.trees[0].reference
    assert project.problems == []
    total, missing = missing_from_search_data(tree, reference)
    assert (total > 90, missing) == (True, [])
    total, different = disagreements_with_xml(tree.parent / "xml", reference)
    assert (total > 70, different) == (True, [])


def test_nothing_is_lost(tree, build_site):
    assert losses(tree, build_site([tree]).folder / "api") == []


@pytest.mark.parametrize(
    "options",
    [{"OUTPUT_LANGUAGE": "French"}, {"OUTPUT_LANGUAGE": "Japanese"}, {"REPEAT_BRIEF": "NO"}],
    ids=str,
)
def test_doxygens_own_sentences_are_told_from_the_authors(tmp_path, options):
    def words(name, **options):
        symbols = read(run_doxygen(tmp_path / name, HAVE_DOT="NO", **options)).trees[0].reference.symbols
        return {symbol.url: (symbol.brief, symbol.wording) for symbol in symbols}

    needs("doxygen")
    assert words("other", **options) == words("usual")
