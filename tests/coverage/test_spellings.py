import pytest

from mkdocs_reforge.model.coverage import Tally
from tests.support.coverage import read_coverage, read_records
from tests.support.reading import write_files
from tests.support.sites import run_program
from tests.support.tools import needs


def report_of(folder, *paths):
    """The first path ran line 1, and the others line 2."""
    sections = (f"SF:{p}\nDA:1,{int(not n)}\nDA:2,{n}\nend_of_record\n" for n, p in enumerate(paths))
    return read_coverage(
        write_files(folder, {"t.info": "".join(sections)}) / "t.info", project_dir=folder
    ).report


@pytest.mark.parametrize(
    "paths",
    [
        ("{root}/src/a.c", "src/a.c"),
        ("{root}/src/a.c", "../src/a.c"),
        ("{root}/src/a.c", "{root}/link/a.c"),
        ("/home/ci/p/src/a.c", "src/a.c"),
        ("/home/ci/p/src/a.c", "D:\\a\\p\\src\\a.c"),
        ("{root}/src/a.c", "/Users/ci/p/src/a.c"),
    ],
)
def test_one_file_is_one_however_it_is_spelt(tmp_path, paths):
    root = write_files(tmp_path / "p", {"src/a.c": "x\ny\n"})
    (root / "link").symlink_to("src")
    (file,) = report_of(root, *(path.format(root=root) for path in paths)).files.values()
    assert (file.summary.totals.lines, file.summary.has_source) == (Tally(2, 2), True)


@pytest.mark.parametrize("paths", [("/ci/p/src/a.c", "src/a.c"), ("C:/P/Src/a.c", "c:/p/src/a.c")])
def test_spellings_are_merged_without_the_source_too(tmp_path, paths):
    assert report_of(tmp_path, *paths).root.totals.lines == Tally(2, 2)


@pytest.mark.parametrize(
    "paths",
    [
        ("/ci/one/src/a.c", "/ci/two/src/a.c"),
        ("/ci/p/src/a.c", "/ci/p/vendor/p/src/a.c"),
        ("src/a.c", "/usr/include/src/a.c"),
    ],
)
def test_files_that_only_end_alike_stay_apart(tmp_path, paths):
    assert len(report_of(write_files(tmp_path, {"src/a.c": "x\ny\n"}), *paths).files) == 2


def test_an_exact_path_beats_a_longer_match(tmp_path):
    root = write_files(tmp_path / "lib", dict.fromkeys(["src/a.c", "lib/src/a.c"], "x\ny\n"))
    assert report_of(root, root / "src/a.c").files["a.c"].source.name == "src/a.c"


def test_branch_blocks_merge_by_shape_and_order():
    first = "BRDA:1,0,0,1|BRDA:1,0,1,0|BRDA:1,1,0,0|BRDA:1,1,1,-"
    second = "BRDA:1,0,0,0|BRDA:1,e0,1,7|BRDA:1,4,0,0|BRDA:1,4,1,2"
    branches = read_records(f"{first}|end_of_record|SF:a.c|{second}").coverage.branches
    assert [(each.block, each.taken) for each in branches] == [
        (0, 1),
        (0, 2),
        (1, 0),
        (1, None),
        (2, 0),
        (2, 7),
    ]


def test_a_reports_hidden_folders_are_read_if_it_links_to_them(tmp_path):
    needs("genhtml")
    sources = {"src/.pio/lib/a.c": "int in_library;\n", "src/app/.b.c": "int in_app;\n"}
    trace = "".join(f"SF:{tmp_path}/{name}\nDA:1,1\nend_of_record\n" for name in sources)
    write_files(tmp_path, sources | {"t.info": trace})
    for folder in ("report", "report/.backup"):
        run_program(tmp_path, "genhtml", "t.info", "-o", folder, "--prefix", f"{tmp_path}/src")
    assert set(read_coverage(tmp_path / "report").report.files) == {".pio/lib/a.c", "app/.b.c"}
    for _ in range(2):
        run_program(tmp_path, "mkdocs-reforge", "build", "report", "-o", "site")
    assert "in_library" in (tmp_path / "site/_2epio/lib/a.c.gcov.html").read_text()
    assert "_2epio/lib/a.c.gcov.html" in (tmp_path / "site/.pio/lib/a.c.gcov.html").read_text()
