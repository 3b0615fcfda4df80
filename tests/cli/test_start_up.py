"""Imports take most of a short command's time, so these tests pin what each one loads."""

import json
import sys

import pytest

from tests.support.reading import write_files
from tests.support.sites import commit_all, run_program

SLOW_LIBRARIES = {
    "bs4",
    "hashlib",
    "jinja2",
    "mkdocs",
    "multi_demangle",
    "networkx",
    "nh3",
    "pebble",
    "pygments",
    "selectolax",
    "urllib.request",
}
FILES = {
    "a.c": "int a;\n",
    "lcov.info": "SF:a.c\nFN:1,a\nFNDA:1,a\nDA:1,1\nDA:x\nend_of_record\nSF:gone.c\nDA:1,0\nend_of_record\n",
    "coverage.xml": '<coverage line-rate="1"><packages><package><classes><class filename="a.c"><lines>'
    '<line number="2" hits="1"/></lines></class></classes></package></packages></coverage>',
}
LIST_MODULES = """
import atexit, sys
atexit.register(lambda: open("modules.txt", "w").write(" ".join(sys.modules)))
from mkdocs_reforge.cli.main import main
main()
"""


@pytest.fixture
def project(tmp_path):
    commit_all(write_files(tmp_path, FILES))
    return write_files(tmp_path, {"a.c": "int b;\n"})


def run(folder, *arguments):
    """A command's output, and the modules that it loaded."""
    output = run_program(folder, sys.executable, "-c", LIST_MODULES, *arguments, check=False).stdout
    return output, set((folder / "modules.txt").read_text().split())


@pytest.mark.parametrize(("option", "text"), [("--help", "Build a site."), ("--version", ", version ")])
def test_help_and_version_load_no_command(tmp_path, option, text):
    output, modules = run(tmp_path, option)
    assert text in output
    assert not modules & {*SLOW_LIBRARIES, "msgspec", "mkdocs_reforge.cli.inputs"}


@pytest.mark.parametrize("report", ["lcov.info", "coverage.xml"])
def test_a_gate_loads_nothing_that_makes_pages(project, report):
    output, modules = run(project, "check", report, "--patch", "HEAD")
    assert "Patch coverage: " in output
    others = {"importlib.metadata", "mkdocs_reforge.pipeline", "mkdocs_reforge.formats.doxygen.reading"}
    assert not modules & (SLOW_LIBRARIES | others)


def test_sources_of_one_name_get_mounts_of_their_own(project):
    output, _ = run(project, "check", "lcov.info", "coverage.xml")
    assert "coverage-2 at /coverage-2: 1 file" in output


@pytest.mark.parametrize("reports", [["lcov.info"], ["coverage.xml"], ["lcov.info", "coverage.xml"]])
def test_a_gate_finds_what_planning_the_site_finds(project, reports):
    def findings(*options):
        output, modules = run(project, "check", *reports, "--patch", "HEAD", "--format", "json", *options)
        found = next(json.loads(line) for line in output.splitlines() if line.startswith("{"))
        return found, "mkdocs_reforge.pipeline" in modules

    found, has_planned = findings()
    assert not has_planned
    assert {file["path"] for file in found["files"]} == set(reports)
    assert findings("--include", "*") == (found, True)
