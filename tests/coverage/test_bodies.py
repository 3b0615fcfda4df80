"""Where functions end, and whether they ran."""

import gzip
import json
import subprocess

import pytest

from mkdocs_reforge.coverage.bodies import Bodies
from mkdocs_reforge.coverage.functions import fold_functions
from mkdocs_reforge.model.coverage import FileCoverage, Function, Tally, Totals
from tests.support.coverage import read_coverage
from tests.support.reading import write_files
from tests.support.tools import needs

AWKWARD = r"""
#include <stdexcept>
#include <string>
#define GETTER(name) int name() { return 1; }
#define TEST(name) void name()
struct Plain {
  std::string text = "}";
  int size() const {
    return text.size() + '}' + 1'000;  // }
  }
};
struct Box {
  int a, b;
  Box(int x)
      : a{x},
        b{[&] { return x; }()} {
    a += sizeof R"x(}")x";
  }
  bool operator()(int y = {}) const
  {
    return a < y;
  }
};
GETTER(first)
GETTER(second)
TEST(guarded)
try {
  throw std::runtime_error("{");
} catch (...) {
  first();
}
int branches(int x) {
#if 0
  }
#elif defined(ABSENT)
  if (x > 1) {
#else
  if (x > 2) {
#endif
    x++;
  }
  return x;
}
static int unused(int x) {
  return x + second();
}
template <class T>
static T twice(T x) {
  return x * 2;
}
int main(int count, char **) {
  Plain plain;
  guarded();
  auto never = [](int y) {
    return unused(y);
  };
  if (count > 5) return never(count);
  return Box(count)(plain.size()) + branches(count) + twice(count) == 0;
}
"""


@pytest.mark.parametrize("level", ["-O0", "-O2"])
def test_functions_have_the_lines_that_gcov_gives(tmp_path, level):
    needs("g++", "gcov", "lcov")
    write_files(tmp_path, {"a.cpp": AWKWARD})
    for command in (
        f"g++ {level} --coverage a.cpp -o a",
        "./a",
        "lcov -q -c -d . --no-external -o t.info",
        "gcov --json-format a.gcda",
    ):
        subprocess.run(command.split(), cwd=tmp_path, check=True, capture_output=True)
    files = json.loads(gzip.decompress((tmp_path / "a.gcov.json.gz").read_bytes()))["files"]
    (answer,) = (file for file in files if file["file"] == "a.cpp")
    ranges = {each["name"]: range(each["start_line"], each["end_line"] + 1) for each in answer["functions"]}
    ran = {line["line_number"] for line in answer["lines"] if line["count"]}
    measured = {line["line_number"] for line in answer["lines"]}

    summary = read_coverage(tmp_path / "t.info", project_dir=tmp_path).report.files["a.cpp"].summary
    functions = [each for outer in summary.routines for each in (outer, *outer.inner)]
    assert {variant.raw for each in functions for variant in each.variants} == set(ranges)
    for function in functions:
        lines = ranges[function.variants[0].raw]
        assert function.lines == Tally(len(ran & set(lines)), len(measured & set(lines))), function.name
        assert function.ran != ran.isdisjoint(lines) or function.is_lambda, function.name


@pytest.mark.parametrize(
    ("path", "name", "source", "end"),
    [
        ("a.c", "f", "f(a, b)\nint a;\nchar *b;\n{\n}\nint g() {}", 5),
        ("a.c", "f", "{\nreturn;\n}\nint g() {}", 3),
        ("a.c", "f", "int f();\nint g() {\n}", 0),
        ("a.c", "f", "int f() {\nif (x) {\n}", 0),
        ("a.c", "f", "/* EOF */\n/* EOF */", 0),
        ("a.h", "A::A", "A() =\ndefault;\nint g() {\n}", 2),
        ("a.h", "A::~A", "class A\n{\nint x;\n};", 1),
        ("a.js", "f", "function f({a}) {\nreturn `}` + '}}' + x.split(/}/);\n}, g() {\n}", 3),
        ("a.js", "(anonymous_0)", "run(() => {\n});\nmore();", 2),
        ("a.js", "f", "const f = (a) => a\nif (x) {\n}", 0),
        ("a.rs", "m::f", "fn f<'a>(x: &'a str) -> char {\n'}'\n}", 3),
        ("a.py", "f", "def f():\n  return {\n}\n", 0),
    ],
)
def test_ends(path, name, source, end):
    assert Bodies(path, source).end_of(name, 1) == end


def fold(path, lines, *functions):
    return fold_functions(FileCoverage(Totals(), lines, [Function(*each) for each in functions]), path)


def test_a_function_ran_if_its_lines_did():
    (function,) = fold("a.h", {1: 0, 2: 9}, ("f", 0, 1, 3))
    assert (function.ran, function.calls) == (True, None)


def test_a_line_that_another_function_ran_proves_nothing():
    assert [each.ran for each in fold("a.h", {1: 5}, ("f", 5, 1, 1), ("g", 0, 1, 1))] == [True, False]
    assert not fold("a.py", {1: 1, 2: 0}, ("f", 0, 1, 2))[0].ran


def test_without_an_end_only_the_lines_before_a_gap_show_that_it_ran():
    assert fold("a.c", {1: 0, 3: 4}, ("f", 0, 1))[0].ran
    assert not fold("a.c", {1: 0, 2: 0, 5: 4}, ("f", 0, 1))[0].ran


def test_without_an_end_there_is_no_rate():
    assert fold("a.c", {1: 1, 2: 1, 8: 0}, ("f", 1, 1))[0].lines == Tally()
