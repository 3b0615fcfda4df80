"""Recognises coverage formats that we do not read, to say how to get one that we do."""

import posixpath
import re
from collections import Counter
from collections.abc import Iterator
from contextlib import suppress

from mkdocs_reforge.model.problems import InputError, Problem
from mkdocs_reforge.sources.files import InputFile
from mkdocs_reforge.sources.inputs import Contents

_HEAD = 4096
#: Of one suffix in one folder, no more are opened. Doxygen's XML output has thousands.
_MOST_ALIKE = 50
_SUFFIXES = (".json", ".xml", ".gcov", ".json.gz", ".xml.gz")
_GCOVR = "`gcovr --lcov lcov.info`"
_LLVM = "`llvm-cov export -format=lcov PROGRAM -instr-profile=PROFILE > lcov.info`"
_COVERAGE_PY = "`coverage lcov -o lcov.info` or `coverage xml`"
_LCOV = "`lcov --capture --directory BUILD -o lcov.info`"
_REPORT_GENERATOR = "`reportgenerator -reports:FILE.xml -targetdir:. -reporttypes:Cobertura`"

#: Each format's name, a pattern that the start of its files has, and the command to run.
_FORMATS = (
    ("gcovr's JSON", r'"gcovr/format_version"', "`gcovr --add-tracefile FILE.json --lcov lcov.info`"),
    ("gcovr's JSON summary", r'"gcovr/summary_format_version"', _GCOVR),
    ("gcovr's HTML report", r"<title>GCC Code Coverage Report|gcovr\.com|gcovr-[a-z]-", _GCOVR),
    ("gcov's JSON", r'"gcc_version"\s*:', _LCOV),
    ("gcov's text output", r"\A\s*-:\s*0:Source:", _LCOV),
    ("llvm-cov's JSON", r'llvm\.coverage\.json\.export|\A\s*\{\s*"data"\s*:\s*\[\s*\{\s*"files"', _LLVM),
    ("llvm-cov's HTML report", r"<h2>Coverage Report</h2><h4>Created:|class='source-name-title'", _LLVM),
    ("coverage.py's JSON", r'"meta"\s*:\s*\{[^{}]*"branch_coverage"', _COVERAGE_PY),
    ("coverage.py's HTML report", r'src="coverage_html[\w.]*\.js"', _COVERAGE_PY),
    ("JaCoCo XML", r"(?i)<!DOCTYPE report[^>]*jacoco|<report name=[^>]*>\s*<sessioninfo", _REPORT_GENERATOR),
    ("JaCoCo's HTML report", r"jacoco-resources/", f"{_REPORT_GENERATOR} on its XML report"),
    ("Clover XML", r"<coverage [^>]*generated=[^>]*>\s*<project", _REPORT_GENERATOR),
    ("Sonar's generic coverage XML", r"<lineToCover\b", f"the tool that wrote it again, as in {_GCOVR},"),
)


def other_coverage(contents: Contents) -> Iterator[Problem]:
    """One for each format in a folder. It is an error only for a file that the user named."""
    named, seen = set(map(str, contents.source.paths)), set()
    opened: Counter[tuple[str, str]] = Counter()
    for name, file in contents.files.items():
        is_named, folder = file.location in named, posixpath.dirname(name)
        if file.kind != "page" and not (file.kind == "other" and (is_named or name.endswith(_SUFFIXES))):
            continue
        opened[alike := (folder, posixpath.splitext(name)[1])] += 1
        is_wanted = is_named or opened[alike] <= _MOST_ALIKE or "cov" in posixpath.basename(name).lower()
        if is_wanted and (cause := _advice(file)) and (is_named or (folder, cause) not in seen):
            seen.add((folder, cause))
            yield Problem(file.location, cause, lost=is_named)


def _advice(file: InputFile) -> str | None:
    with suppress(InputError):
        head = file.head(_HEAD)
        for name, mark, command in _FORMATS:
            if ("HTML" in name) == (file.kind == "page") and re.search(mark, head):
                return f"is {name}, which is not read as coverage. Run {command} and give the result"
    return None
