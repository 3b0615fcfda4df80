"""Damage, limits and a machine that fails: each gets one message with the file and the cause."""

import gzip
import os
import shutil
import sys

import pytest

from tests.support.reading import doxygen_page, write_files
from tests.support.sites import run_program, write_project
from tests.support.tools import needs

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="needs Linux's limits and file names")

TRACEFILE = "SF:a.c\nDA:1,1\nend_of_record\n"
BINARY = bytes(range(256))
PAGE = doxygen_page("Start", "<p>Hello</p>")
SCRIPTS = ("loop", "absent", "cut", "empty", "deep")


def nested(opening, middle, closing, depth):
    return opening * depth + middle + closing * depth


def packed(start, mebibytes):
    return gzip.compress(start.encode()) + gzip.compress(b" " * (1 << 20)) * mebibytes


#: By file: its content, and what is said of it.
CASES = {
    "html/empty.html": ("", "is empty"),
    "html/binary.html": (BINARY, "is binary"),
    "html/cut.html": (PAGE[:-45], "is cut off"),
    "html/packed.html": (gzip.compress(PAGE.encode())[:-12], "cannot be read"),
    "html/swells.html": (packed("", 2000), "is larger than the limit of 512 MiB"),
    "html/long.html": (packed(PAGE, 129), "is larger than the limit of 128 MiB for a page"),
    "html/loop.js": ('var loop = [["A", "index.html", "loop"]];', "includes itself"),
    "html/absent.js": (None, "is missing"),
    "html/cut.js": ('var cut = [["A", "index.html", nu', "its navigation array is cut off"),
    "html/empty.js": ("", "is empty"),
    "html/deep.js": (
        "var deep = " + nested('[["A", null,', "null", "]]", 5000),
        "nests deeper than the limit",
    ),
    "html/deep.svg": (f"<svg>{nested('<g>', '', '</g>', 5000)}</svg>", "nests too deeply"),
    "other/navtreedata.js": ("/* The licence, and then", "has no navigation array"),
    "loose/cut.svg": ('<svg><g class="graph">', "is cut short"),
    "loose/empty.svg": ("", "is empty"),
    "loose/deep.dot": (f"digraph {nested('{', 'a', '}', 5000)}", "nests deeper than the limit"),
    "loose/dense.dot": (
        "digraph {{ {{ {0} }} -> {{ {0} }} }}".format(" ".join(map(str, range(5000)))),
        "has more than the limit of 200,000 edges",
    ),
    "traces/binary.info": (BINARY, "is binary"),
    "traces/cut.info": (TRACEFILE[:-5], "1: this section has no end_of_record"),
    "traces/long.info": (f"{TRACEFILE}SF:{'a/' * 500}a.c\n", "4: SF record is past the limit"),
    "named.txt": ("Shopping list", "contains no Doxygen HTML or coverage data"),
    "coverage/src/gain.cpp.gcov.html": ("", "is named as a source page"),
    "coverage/src/gain.cpp.func.html": (BINARY, "has no footer"),
}


def build(project, *limits, **environment):
    needs("env", "prlimit")
    variables = (f"{name}={value}" for name, value in environment.items())
    # Python would keep the bytecode that a limit on a file's size had cut short.
    command = [sys.executable, "-B", "-m", "mkdocs", "build", "--strict"]
    run = run_program(project, "env", *variables, "prlimit", *limits, *command, check=False)
    assert (run.returncode, "Traceback" in run.stdout) == (1, False), run.stdout
    return run.stdout


@pytest.fixture(scope="module")
def project(sample, tmp_path_factory):
    project = tmp_path_factory.mktemp("damaged")
    shutil.copytree(sample.coverage, project / "coverage")
    entries = ", ".join(f'["{name}", "index.html", "{name}"]' for name in SCRIPTS)
    whole = {
        "html/index.html": doxygen_page("Start", '<img src="deep.svg"><a href="café.html">Hello</a>'),
        os.fsdecode(b"html/caf\xe9.html"): PAGE,
        "html/\x1b[2J\n::error::.html": "",
        "html/navtreedata.js": f"var NAVTREE = [{entries}];",
        "other/index.html": PAGE,
        "loose/whole.dot": "digraph { a -> b }",
        "traces/whole.info": TRACEFILE,
    }
    write_files(project, whole | {name: text for name, (text, _) in CASES.items() if text is not None})
    write_project(project, ["html", "other", "loose", "coverage", {"path": ["traces", "named.txt"]}])
    return project


@pytest.fixture(scope="module")
def log(project):
    """With 2 GiB and a minute of CPU time for each process."""
    return build(project, f"--data={2 << 30}", "--cpu=60")


@pytest.mark.parametrize("name", CASES)
def test_each_is_a_warning_with_its_file_and_cause(log, name):
    warnings = [line.partition(f"/{name}:")[2].strip() for line in log.splitlines() if "WARNING" in line]
    assert any(warning.startswith(CASES[name][1]) for warning in warnings), log


def test_the_rest_is_built(project, log):
    for url in ("api/café.html", "other/index.html", "loose/whole.html", "traces/a.c.gcov.html"):
        assert (project / "site" / url).exists()
    assert 'href="café.html"' in (project / "site/api/index.html").read_text("utf-8")


def test_a_name_cannot_steer_the_terminal_or_start_a_line(log):
    assert r"/\x1b[2J\n::error::.html: is empty" in log


def test_a_disk_that_fills_under_our_pages(tmp_path):
    hook = (
        "import os, mkdocs.plugins\n@mkdocs.plugins.event_priority(200)\n"
        "def on_post_build(config): os.symlink('/dev/full', 'site/api/more.html')"
    )
    write_files(tmp_path, {"html/index.html": PAGE, "html/more.html": PAGE, "fill.py": hook})
    write_project(tmp_path, ["html"], hooks=["fill.py"])
    assert "api/more.html: cannot be written: No space left on device" in build(tmp_path)


def test_a_disk_that_fills_under_the_cache_and_the_theme(sample, tmp_path):
    write_project(tmp_path, [sample.html])
    assert ".js: cannot be written: File too large" in build(tmp_path, "--fsize=50000")


def test_a_slim_image_is_told_which_libraries_graphviz_needs(tmp_path):
    """The loader finds an empty file first, and so fails as it does when the library is absent."""
    write_files(tmp_path, {"a.dot": "digraph { a -> b; a -> c; b -> c }", "lib/libglib-2.0.so.0": ""})
    write_project(tmp_path, ["a.dot"])
    log = build(tmp_path, LD_LIBRARY_PATH=tmp_path / "lib")
    assert "libglib-2.0.so.0" in log
    assert "apt-get install libglib2.0-0 libexpat1 libx11-6 libxext6 libxrender1" in log


def test_a_disk_that_fills_under_a_commands_output(sample, tmp_path):
    command = 'exec "$0" -m mkdocs_reforge export json "$1" > /dev/full'
    run = run_program(tmp_path, "sh", "-c", command, sys.executable, sample.html, check=False)
    assert run.returncode == 1
    assert "Error: The output: No space left on device" in run.stdout
    assert "Traceback" not in run.stdout
