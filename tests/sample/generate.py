"""Runs Doxygen and lcov on the sample library. `python -m tests.sample.generate` refreshes `output/`."""

import os
import re
import shutil
import subprocess
import tempfile
from itertools import product
from pathlib import Path

LIBRARY = Path(__file__).parent / "library"
RELEASES = Path(__file__).parent / "output"
OUTPUT, PREVIOUS, OLDEST = (RELEASES / name for name in ("v2.4", "v2.3", "v2.2"))

#: Stands in for the folder that the library was compiled in.
BUILD_ROOT = "/build/ripple"

DOXYGEN_OPTIONS = {
    "PROJECT_NAME": "Ripple",
    "PROJECT_NUMBER": "2.4",
    "INPUT": "include src docs",
    "RECURSIVE": "YES",
    "EXAMPLE_PATH": "examples",
    "IMAGE_PATH": "docs",
    "INCLUDE_PATH": "include",
    "STRIP_FROM_INC_PATH": "include",
    "JAVADOC_AUTOBRIEF": "YES",
    "EXTRACT_ALL": "YES",
    "EXTRACT_PRIVATE": "YES",
    "EXTRACT_STATIC": "YES",
    "SOURCE_BROWSER": "YES",
    "REFERENCED_BY_RELATION": "YES",
    "REFERENCES_RELATION": "YES",
    "GENERATE_TREEVIEW": "YES",
    "GENERATE_LATEX": "NO",
    "SEARCHENGINE": "NO",
    "USE_MATHJAX": "YES",
    "HAVE_DOT": "YES",
    "DOT_IMAGE_FORMAT": "svg",
    "CALL_GRAPH": "YES",
    "CALLER_GRAPH": "YES",
    "QUIET": "YES",
}

#: Of the earlier releases, a comparison needs neither graphs nor listings.
_BARE = {
    "HAVE_DOT": "NO",
    "SOURCE_BROWSER": "NO",
    "VERBATIM_HEADERS": "NO",
    "REFERENCED_BY_RELATION": "NO",
    "REFERENCES_RELATION": "NO",
    "GENERATE_TREEVIEW": "NO",
    "DISABLE_INDEX": "YES",
}
_NOT_COMPARED = "*-members.* *-example.* functions* globals* namespacemembers* classes.* dir_* smoothing.*"

_FURNITURE_SUFFIXES = {".css", ".png", ".md5"}
_FURNITURE_NAMES = {"doxygen.svg"}
_NAVTREE_DATA = re.compile(r"^var \w+ =\n[\[{]", re.MULTILINE)


def previous_release(folder):
    """Writes the sources of release 2.3 into a new folder, which must not be in a checkout."""
    shutil.copytree(LIBRARY, folder)
    _run("git", "apply", Path(__file__).with_name("v2.3.patch"), cwd=folder)
    return Path(folder).resolve()


def run_doxygen(output, *, source=LIBRARY, program="doxygen", **options):
    """Writes HTML into `output` and returns it. Options are the Doxyfile's, as in `HAVE_DOT="NO"`."""
    output = Path(output).resolve()
    output.mkdir(parents=True, exist_ok=True)
    settings = DOXYGEN_OPTIONS | {"HTML_OUTPUT": f'"{output}"'} | options
    doxyfile = "".join(f"{name} = {value}\n" for name, value in settings.items())
    _run(program, "-", cwd=source, input=doxyfile)
    return output


def run_lcov(tracefile, *, source=LIBRARY):
    """Compiles and runs the library's tests, and writes a tracefile that names the files in `source`."""
    source, tracefile = Path(source).resolve(), Path(tracefile).resolve()
    units = sorted([*source.glob("src/*.cpp"), *source.glob("tests/*.cpp")])
    with tempfile.TemporaryDirectory() as objects:
        _run("g++", "-std=c++17", "--coverage", f"-I{source}/include", *units, "-o", "tests", cwd=objects)
        _run("./tests", cwd=objects)
        lcov = ("lcov", "--quiet", "--rc", "lcov_branch_coverage=1")
        _run(*lcov, "--capture", "--directory", ".", "-o", "all.info", cwd=objects)
        _run(
            *lcov,
            "--extract",
            "all.info",
            f"{source}/src/*",
            f"{source}/include/*",
            "-o",
            tracefile,
            cwd=objects,
        )
    return tracefile


def run_genhtml(tracefile, output, *flags, source=LIBRARY):
    """Writes a report into `output` and returns it. Relative paths in the tracefile start at `source`."""
    tracefile, output = Path(tracefile).resolve(), Path(output).resolve()
    _run("genhtml", "--quiet", "--branch-coverage", *flags, tracefile, "-o", output, cwd=source)
    return output


def trim(folder):
    """Removes the generators' own scripts, styles and icons, which are not ours to publish."""
    for path in [path for path in Path(folder).rglob("*") if path.is_file()]:
        is_program = path.suffix == ".js" and not _NAVTREE_DATA.search(path.read_text())
        if is_program or path.suffix in _FURNITURE_SUFFIXES or path.name in _FURNITURE_NAMES:
            path.unlink()


def _run(*command, **options):
    environment = os.environ | {"SOURCE_DATE_EPOCH": "1767225600", "PERL_HASH_SEED": "0"}
    subprocess.run(command, check=True, text=True, env=environment, **options)


def main():
    shutil.rmtree(RELEASES, ignore_errors=True)
    run_doxygen(OUTPUT / "html")
    tracefile = run_lcov(OUTPUT / "lcov.info")
    run_genhtml(tracefile, OUTPUT / "coverage", "--prefix", LIBRARY.resolve())
    with tempfile.TemporaryDirectory() as folder:
        source = previous_release(Path(folder, "ripple"))
        run_doxygen(PREVIOUS / "html", source=source, PROJECT_NUMBER="2.3", **_BARE)
        tracefile = run_lcov(Path(folder, "lcov.info"), source=source)
        run_genhtml(tracefile, PREVIOUS / "coverage", "--no-sort", "--prefix", source, source=source)
        _run("git", "apply", Path(__file__).with_name("v2.2.patch"), cwd=source)
        run_doxygen(OLDEST / "html", source=source, PROJECT_NUMBER="2.2", **_BARE)
    for html, pattern in product((PREVIOUS / "html", OLDEST / "html"), _NOT_COMPARED.split()):
        for path in html.glob(pattern):
            path.unlink()
    trim(RELEASES)
    for path in RELEASES.glob("*/**/*.*"):
        text = path.read_text()
        path.write_text(text.replace(str(LIBRARY.resolve()), BUILD_ROOT).replace(str(source), BUILD_ROOT))


if __name__ == "__main__":
    main()
