import subprocess
from base64 import b64encode
from hashlib import md5

import pytest

from mkdocs_reforge.coverage.report import check_coverage
from mkdocs_reforge.model.settings import Source
from tests.support.coverage import read_coverage
from tests.support.reading import write_files
from tests.support.tools import needs


def tracefile(folder, *paths, records="DA:1,1"):
    text = "".join(f"SF:{path}\n{records}\nend_of_record\n" for path in paths)
    return write_files(folder, {"lcov.info": text}) / "lcov.info"


def shown(result):
    return sorted(file.source.name for file in result.report.files.values() if file.source)


def test_paths_of_other_machines_are_matched_by_their_tails(tmp_path):
    root = write_files(
        tmp_path / "root", dict.fromkeys(["src/a.c", "test/a.c", "web/lib/b.js", "src/string.h"], "x")
    )
    trace = tracefile(tmp_path, r"D:\ci\src\a.c", "lib/b.js", "/usr/include/string.h")
    result = read_coverage(Source(paths=(trace,), source_root=root))
    assert shown(result) == ["src/a.c", "web/lib/b.js"]
    assert "1 of 3 measured files" in result.notes[0]


def test_only_visible_source_code_inside_the_root_is_shown(tmp_path):
    write_files(tmp_path, {"outside.c": "x", "other/far.c": "x"})
    inside = ["ok.c", ".hidden.c", ".git2/a.c", "key.pem", "settings.json", "passwd"]
    root = write_files(tmp_path / "root", dict.fromkeys(inside, "x"))
    links = {
        "out.c": "../outside.c",
        "key.c": "key.pem",
        "dot.c": ".hidden.c",
        "other": "../other",
        "loop.c": "loop.c",
    }
    for name, target in links.items():
        (root / name).symlink_to(target)
    paths = [
        *inside,
        "out.c",
        "key.c",
        "dot.c",
        "loop.c",
        "other/far.c",
        "../outside.c",
        tmp_path / "outside.c",
    ]
    assert shown(read_coverage(Source(paths=(tracefile(tmp_path, *paths),), source_root=root))) == ["ok.c"]


def test_by_default_a_checkout_shows_only_tracked_files(tmp_path):
    needs("git")
    root = write_files(tmp_path / "root", {"a.c": "x", "secret.py": "x"})
    (root / "link.py").symlink_to("secret.py")
    for command in (["init", "-q"], ["add", "a.c", "link.py"]):
        subprocess.run(["git", *command], cwd=root, check=True)
    trace = tracefile(tmp_path, "a.c", "secret.py", "link.py")
    assert shown(read_coverage(trace, project_dir=root)) == ["a.c"]
    assert shown(read_coverage(Source(paths=(trace,), source_root=root))) == ["a.c", "link.py", "secret.py"]


def test_a_checkout_that_git_cannot_list_shows_nothing(tmp_path):
    root = write_files(tmp_path / "root", {"a.c": "x", ".git": "damaged"})
    result = read_coverage(tracefile(tmp_path, "a.c"), project_dir=root)
    assert shown(result) == []
    assert "git cannot list" in result.warnings[0]


@pytest.mark.parametrize(
    ("records", "stale"),
    [
        (f"DA:1,1,{b64encode(md5(b'x = 1;').digest()).decode().rstrip('=')}", False),
        (f"DA:1,1,{md5(b'x = 1;').hexdigest()}", False),
        (f"DA:1,1,{md5(b'x = 2;').hexdigest()}", True),
        ("DA:2,1", True),
    ],
)
def test_a_source_that_has_changed_is_noticed(tmp_path, records, stale):
    root = write_files(tmp_path / "root", {"a.c": "x = 1;\r\n"})
    result = read_coverage(tracefile(tmp_path, "a.c", records=records), project_dir=root)
    assert ["seems to have changed" in note for note in result.notes] == [True] * stale


def test_include_and_exclude(tmp_path, sample):
    trace = tracefile(tmp_path, "/p/src/a.c", "/p/test/b.c")
    assert list(read_coverage(Source(paths=(trace,), exclude=("test/*",))).report.files) == ["src/a.c"]
    result = read_coverage(Source(paths=(sample.coverage,), include=("src/g*",)))
    assert (list(result.report.files), result.warnings) == (["src/gain.cpp"], [])


def test_the_gate_takes_the_exact_rate(tmp_path):
    report = read_coverage(tracefile(tmp_path, "a.c", records="LF:10000\nLH:7996")).report
    assert check_coverage([report], 79.96) is None
    assert (
        check_coverage([report], 80) == "line coverage is 79.9600% (7,996 of 10,000), under the required 80%"
    )
    assert "no lines were measured" in check_coverage([], 1)


def test_source_that_is_not_coloured_stays_text(tmp_path, build_site):
    root = write_files(tmp_path / "root", {"a.py": "def <b>\n"})
    source = {"path": tracefile(tmp_path, "a.py"), "source_root": root}
    site = build_site([source], options={"highlight": False})
    assert "</b>def &lt;b&gt;\n" in site.text("coverage/a.py.gcov.html")


@pytest.mark.parametrize("checkout", ["/home/ci/work/p", "/usr/src/app", "D:/a/p"])
@pytest.mark.parametrize("has_sources", [False, True])
def test_paths_and_patterns_start_at_the_project(tmp_path, checkout, has_sources):
    root = write_files(
        tmp_path / "root", {"src/a.c": "x", "tests/t.c": "x"} if has_sources else {"README": ""}
    )
    outside = ["/usr/include/c++/12/vector", "/opt/boost/include/b.h", "/home/ci/.conan2/p/z.h"]
    trace = tracefile(tmp_path, f"{checkout}/src/a.c", f"{checkout}/tests/t.c", *outside)
    report = read_coverage(Source(paths=(trace,), exclude=("tests/*",)), project_dir=root).report
    assert set(report.files) == {"src/a.c", "external/c++/12/vector", "external/b.h", "external/p/z.h"}


def test_a_pattern_may_name_a_folder_that_all_files_are_in(tmp_path):
    root = write_files(tmp_path / "root", {"src/a.c": "x", "src/b.c": "x"})
    trace = tracefile(tmp_path, "/ci/src/a.c", "/ci/src/b.c")
    assert list(
        read_coverage(Source(paths=(trace,), exclude=("src/b*",)), project_dir=root).report.files
    ) == ["a.c"]


def test_an_excluded_files_text_goes_to_no_other_file(tmp_path):
    root = write_files(tmp_path / "root", {"private/lib/a.c": "x", "private/b.c": "x", "ok.c": "x"})
    (root / "link.c").symlink_to("private/b.c")
    trace = tracefile(tmp_path, "public/lib/a.c", "b.c", "link.c", "ok.c")
    assert shown(read_coverage(Source(paths=(trace,), exclude=("private/*",)), project_dir=root)) == ["ok.c"]
