from random import Random

import pytest

from tests.support.canaries import Library
from tests.support.reading import write_files
from tests.support.tools import needs

HEADER = """/** A box. */
struct Box {
  /** Inlined into its callers. */
  int size() const {
    return 1;
  }
  /** Ran. */
  int open() {
    return 2;
  }
  /** Has no record, and never ran. */
  int shut() {
    return 3;
  }
  /** Has no record, and ran. */
  int weigh() {
    return 4;
  }
};
/** No test compiled it. */
struct Driver {
  /** Starts. */
  void begin(int pin);
};
"""
RECORDS = "FN:4,_ZNK3Box4sizeEv FN:8,_ZN3Box4openEv FNDA:0,_ZNK3Box4sizeEv FNDA:5,_ZN3Box4openEv"
LINES = "DA:4,0 DA:5,9 DA:8,5 DA:9,5 DA:12,0 DA:13,0 DA:16,1 DA:17,1"


@pytest.fixture(scope="module")
def site(build_site, tmp_path_factory):
    """The tracefile has no source, so only Doxygen's listing shows where the functions end."""
    needs("doxygen")
    folder, library = tmp_path_factory.mktemp("untested"), Library(Random(0))
    library.files = {"a.h": HEADER}
    others = "SF:lib/b.c DA:1,1 end_of_record SF:lib/deep/c.c DA:1,0 end_of_record"
    write_files(folder, {"t.info": "\n".join(f"SF:a.h {RECORDS} {LINES} end_of_record {others}".split())})
    return build_site([library.document(folder, HAVE_DOT="NO"), folder / "t.info"])


def test_only_functions_whose_lines_never_ran_are_untested(site):
    never_ran, unmeasured = site.soup("coverage/untested-api.html").select(".rf-counts tbody")
    assert [name.text for name in never_ran.select("b")] == ["shut"]
    assert [link.text for link in unmeasured.select("a")] == ["Driver", "begin(int)"]


def test_each_badge_counts_only_its_functions_lines(site):
    badges = site.soup("api/structBox.html").select("[title*='measured lines ran']")
    assert {badge["title"].partition(" measured")[0] for badge in badges} == {"5 of 8", "1 of 2", "2 of 2"}


def test_a_folder_also_gives_genhtmls_figure(site):
    text = site.soup("coverage/lib/index.html").text
    assert "The totals include subfolders. The files directly in this folder have 100.0%" in text
    assert "subfolders" not in site.soup("coverage/lib/deep/index.html").text
