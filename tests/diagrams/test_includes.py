"""A project's includes, from real Doxygen runs."""

import pytest

from mkdocs_reforge.diagrams.pages import caveat_of
from tests.sample.generate import run_doxygen
from tests.support.reading import diagrams_of, write_files
from tests.support.tools import needs

USER = """// A licence.
#ifndef USER_H
#define USER_H
#include "always.h"
#include <math.h>
#include <other/twin.h>
#ifdef FAST
#  include "fast.h"
#  include "always.h"
#else
#  include "../other/slow.h"
#endif
#if 0 // Not yet.
#  ifdef FAST
#    include "never.h"
#  endif
#else
#  include "instead.h"
#endif
#ifndef NO_EXTRAS
#define NO_EXTRAS
#include "twin.h"
#endif
/*
#include "never.h"
*/
int user();
#endif
"""
HEADERS = "lib/always lib/fast other/slow lib/never lib/instead lib/math lib/twin other/twin"


def diagrams(folder, main='#include "lib/user.h"\n', **options):
    needs("doxygen")
    files = {f"{name}.h": "int f();\n" for name in HEADERS.split()}
    source = write_files(folder / "src", files | {"lib/user.h": USER, "main.c": main})
    options |= {"INPUT": ".", "HAVE_DOT": "NO", "EXAMPLE_PATH": "", "IMAGE_PATH": "", "INCLUDE_PATH": ""}
    return diagrams_of(run_doxygen(folder / "html", source=source, **options))


@pytest.fixture(scope="module")
def listed(tmp_path_factory):
    return diagrams(tmp_path_factory.mktemp("listed"))


def test_listings_give_every_include_and_its_condition(listed):
    assert {target: state for source, target, state in listed.includes if source == "lib/user.h"} == {
        "lib/always.h": False,
        "other/twin.h": False,
        "lib/instead.h": False,
        "lib/fast.h": True,
        "other/slow.h": True,
        "lib/twin.h": True,
    }
    assert caveat_of(listed.dependencies) == ""


def test_the_impact_counts_conditional_includes(listed):
    assert listed.shown["fast_8h.html"][""][-1].answer.label == (
        "A change here rebuilds 2 other files (2 conditional)."
    )


def test_an_include_that_could_name_several_files_makes_the_answer_incomplete(tmp_path):
    found = diagrams(tmp_path, main='#include "twin.h"\n')
    assert not [target for source, target, _ in found.includes if source == "main.c"]
    assert caveat_of(found.dependencies) == (
        "This may be incomplete: it leaves out 1 include that could name several files."
    )
    answers = {d.key: d.answer.label for shown in found.shown.values() for d in shown[""] if d.answer}
    for twin in ("lib/twin.h", "other/twin.h"):
        assert "It may also rebuild 1 file, through includes that could name several files." in answers[twin]


def test_without_listings_the_answer_may_be_incomplete(tmp_path):
    found = diagrams(tmp_path, SOURCE_BROWSER="NO", VERBATIM_HEADERS="NO")
    assert ("lib/user.h", "lib/always.h", None) in found.includes
    assert "may be incomplete" in found.shown["always_8h.html"][""][-1].answer.label
