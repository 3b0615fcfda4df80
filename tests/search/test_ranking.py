import random

import pytest

from mkdocs_reforge.model.symbols import Symbol
from mkdocs_reforge.names.hierarchy import ClassName
from mkdocs_reforge.search.symbols import Searchable, fold
from tests.support.ranking import rank


def symbol(kind, qualified, **fields):
    name = qualified.rpartition("/" if kind in ("file", "directory") else "::")[2]
    return Symbol(name, qualified, kind, f"{kind} {qualified}", **fields)


API = [
    symbol("namespace", "unit"),
    symbol("class", "unit::TestResult"),
    symbol("function", "unit::TestResult::TestResult"),
    symbol("function", "unit::TestResult::~TestResult"),
    symbol("function", "unit::TestResult::addFailure"),
    symbol("function", "unit::TestResult::operator=="),
    symbol("function", "unit::TestResult::operator()"),
    symbol("function", "unit::TestResult::operator<<"),
    symbol("function", "unit::TestResult::operator bool"),
    symbol("class", "unit::TestResultCollector"),
    symbol("function", "unit::TestResultCollector::addFailure"),
    symbol("function", "unit::Log::addFailure"),
    symbol("function", "unit::Log::operator="),
    symbol("function", "unit::Log::operator<"),
    symbol("class", "unit::TestSuiteBuilderContext"),
    symbol("class", "unit::TestSuiteBuilderContextBase"),
    symbol("class", "unit::Box< T >"),
    symbol("function", "unit::Box< T >::open"),
    symbol("variable", "unit::Log::box"),
    symbol("function", "unit::A::close", access="private"),
    symbol("function", "unit::B::close", deprecated=True),
    symbol("function", "unit::Socket::close"),
    symbol("macro", "UNIT_ASSERT_EQUAL"),
    symbol("macro", "UNIT_ASSERT_EQUAL_MESSAGE"),
    symbol("function", "usb_get_device_list"),
    symbol("function", "list"),
    symbol("enumerator", "unit::list"),
    symbol("function", "unit::Log::get_operator"),
    symbol("class", "unit::Operator"),
    symbol("class", "unit::SpanRef"),
    symbol("function", "unit::Log::operator span< T >"),
    symbol("function", "unit::Operator::apply"),
    symbol("page", "Class: the basics"),
    symbol("interface", "<Camera>"),
    symbol("function", "größe"),
    symbol("file", "include/unit/TestResult.h"),
    symbol("file", "include/unit/ui/Runner.h"),
    symbol("file", "include/unit/text/Runner.h"),
    symbol("directory", "include/unit/text"),
    symbol("group", "Writing tests (basics)"),
    Symbol("parse", "org.demo.Reader.parse", "function", "function org.demo.Reader.parse"),
]
COVERED = [Symbol("close", "unit::Socket::close", "function", "covered close")]
SOURCES = [Searchable("coverage", "Coverage", COVERED), Searchable("api", "Unit API", API, listings={})]

FIRST = {
    "TestResult": "class unit::TestResult",
    "testresult": "class unit::TestResult",
    "  TestResult ": "class unit::TestResult",
    "TestRes": "class unit::TestResult",
    "test result": "class unit::TestResult",
    "test_result": "class unit::TestResult",
    "Box": "class unit::Box< T >",
    "box": "variable unit::Log::box",
    "Builder": "class unit::TestSuiteBuilderContext",
    "uiteBuild": "class unit::TestSuiteBuilderContext",
    "TSBC": "class unit::TestSuiteBuilderContext",
    "tsbcb": "class unit::TestSuiteBuilderContextBase",
    "teSuBu": "class unit::TestSuiteBuilderContext",
    "suite builder": "class unit::TestSuiteBuilderContext",
    "builder suite": "class unit::TestSuiteBuilderContext",
    "_list": "function usb_get_device_list",
    "get device": "function usb_get_device_list",
    "TestRsult": "class unit::TestResult",
    "TestRessult": "class unit::TestResult",
    "TestRezult": "class unit::TestResult",
    "TestRseult": "class unit::TestResult",
    "XestResult": "class unit::TestResult",
    "TestSiuteBuil": "class unit::TestSuiteBuilderContext",
    "get_devcie_list": "function usb_get_device_list",
    "devce_list": "function usb_get_device_list",
    "get_devcie": "function usb_get_device_list",
    "span< T >": "function unit::Log::operator span< T >",
    "Operator::apply": "function unit::Operator::apply",
    "Box< Operator >": "class unit::Box< T >",
    "Box<Operator, std::size_t>::open": "function unit::Box< T >::open",
    "get_operator()": "function unit::Log::get_operator",
    "Log::get_operator() const": "function unit::Log::get_operator",
    "Box<T>": "class unit::Box< T >",
    "Box< T >::open": "function unit::Box< T >::open",
    "class: the basics": "page Class: the basics",
    "folder:text": "directory include/unit/text",
    "value:list": "enumerator unit::list",
    "Camera-p": "interface <Camera>",
    "GRÖßE": "function größe",
    "TestResult::addFailure": "function unit::TestResult::addFailure",
    "Result::addFailure": "function unit::TestResult::addFailure",
    "Result.addFailure": "function unit::TestResult::addFailure",
    "TestResult addFailure": "function unit::TestResult::addFailure",
    "TestRsult::addFailure": "function unit::TestResult::addFailure",
    "::unit::Log::addFailure": "function unit::Log::addFailure",
    "log->addf": "function unit::Log::addFailure",
    "Collector::": "function unit::TestResultCollector::addFailure",
    "void Log::addFailure(Test *test, int) const": "function unit::Log::addFailure",
    "Derived::open": "function unit::Box< T >::open",
    "Reader.parse": "function org.demo.Reader.parse",
    "demo.Reader#parse": "function org.demo.Reader.parse",
    "TestResult::TestResult": "function unit::TestResult::TestResult",
    "~TestResult": "function unit::TestResult::~TestResult",
    "operator==": "function unit::TestResult::operator==",
    "operator ==": "function unit::TestResult::operator==",
    "bool operator==(const TestResult &)": "function unit::TestResult::operator==",
    "operator=": "function unit::Log::operator=",
    "operator<": "function unit::Log::operator<",
    "operator()": "function unit::TestResult::operator()",
    "operator bool": "function unit::TestResult::operator bool",
    "TestResult::operator<<(int)": "function unit::TestResult::operator<<",
    "Box<std::pair<int, int>>": "class unit::Box< T >",
    "Box<int>::open()": "function unit::Box< T >::open",
    "UNIT_ASSERT_EQUAL": "macro UNIT_ASSERT_EQUAL",
    "assert_equal": "macro UNIT_ASSERT_EQUAL",
    "TestResult.h": "file include/unit/TestResult.h",
    "ui/Runner.h": "file include/unit/ui/Runner.h",
    "<unit/text/Runner.h>": "file include/unit/text/Runner.h",
    "text\\Runner.h:12": "file include/unit/text/Runner.h",
    "/home/me/include/unit/text/Runner.h": "file include/unit/text/Runner.h",
    "unit/text/": "directory include/unit/text",
    "Writing tests (basics)": "group Writing tests (basics)",
    "file:TestResult": "file include/unit/TestResult.h",
    "function: TestResult": "function unit::TestResult::TestResult",
    "class:box": "class unit::Box< T >",
    "in:cov close": "covered close",
    "close coverage:": "covered close",
}
WHOLE = {
    "close": [
        "function unit::Socket::close",
        "function unit::B::close",
        "function unit::A::close",
        "covered close",
    ],
    "macro:": ["macro UNIT_ASSERT_EQUAL", "macro UNIT_ASSERT_EQUAL_MESSAGE"],
    "in:nowhere close": [],
    "text:close": [],
    '"close"': [],
    "mutual exclusion": [],
    "": [],
}


@pytest.fixture(scope="module")
def found():
    entries = fold(SOURCES)
    hits = rank(SOURCES, [*FIRST, *WHOLE])
    return {query: [entries[hit["entry"]].symbols[0].url for hit in hits[query]] for query in hits}


@pytest.mark.parametrize("query", FIRST)
def test_the_wanted_symbol_is_first(found, query):
    assert found[query][:1] == [FIRST[query]]


@pytest.mark.parametrize("query", WHOLE)
def test_the_whole_list(found, query):
    assert found[query] == WHOLE[query]


def test_a_class_comes_before_its_constructor_and_that_before_longer_names(found):
    assert found["TestResult"][:3] == [
        "class unit::TestResult",
        "function unit::TestResult::TestResult",
        "class unit::TestResultCollector",
    ]


def test_the_matched_characters_are_told():
    hits = rank(SOURCES, ["TSBC", "Builder", "TestRsult"])
    assert hits["TSBC"][0]["at"] == [0, 4, 9, 16]
    assert hits["Builder"][0]["at"] == list(range(9, 16))
    assert hits["TestRsult"][0]["at"] == [0, 1, 2, 3, 4, 6, 7, 8, 9]


def test_a_common_name_does_not_crowd_out_others():
    symbols = [symbol("function", f"Kernel{number}::configure") for number in range(100)]
    sources = [Searchable("api", "API", [*symbols, symbol("function", "configure_window")])]
    second = rank(sources, ["config"])["config"][1]
    assert fold(sources)[second["entry"]].name == "configure_window"


def test_a_class_is_not_buried_under_lower_case_namesakes():
    symbols = [symbol("function", f"Solver{number}::matrix") for number in range(9)]
    sources = [Searchable("api", "API", [*symbols, symbol("class", "Matrix")])]
    names = [fold(sources)[hit["entry"]].name for hit in rank(sources, ["matrix"])["matrix"]]
    assert names[:4] == ["matrix", "matrix", "Matrix", "matrix"]


def test_a_member_is_found_through_the_class_that_inherits_it():
    members = [
        "Radio::begin",
        "Radio::send",
        "SX1262::begin",
        "SX1262::SX1262",
        "SX1268::begin",
        "SX1268::tune",
        "SX1262::beginFSK",
    ]
    sources = [Searchable("api", "API", [symbol("function", name) for name in members])]
    radio, sx1261, sx1262 = (ClassName("api", name) for name in ("Radio", "SX1261", "SX1262"))
    queries = ["SX1261::begin", "SX1261::send", "SX1261::tune", "SX1261::SX1262", "Radio::tune"]
    rows = {
        query: [(fold(sources)[hit["entry"]].scope, "heir" in hit, hit.get("isOutside")) for hit in hits]
        for query, hits in rank(sources, queries, [(sx1261, [sx1262]), (sx1262, [radio])]).items()
    }
    assert rows["SX1261::begin"] == [
        ("SX1262", True, False),
        ("SX1262", True, False),
        ("SX1268", False, True),
    ]
    assert rows["SX1261::send"] == [("Radio", True, False)]
    assert rows["SX1261::tune"] == rows["Radio::tune"] == [("SX1268", False, True)]
    assert rows["SX1261::SX1262"] == [("SX1262", False, True)]


def test_any_text_is_a_query():
    pieces = [*"<>()[]{}:./\\\"'*+?^$|~ \t#a_İ😀", "operator", "::", "class:", "in:", "Test", "constructor:"]
    draw = random.Random(1)
    queries = {"".join(draw.choices(pieces, k=draw.randint(1, 9))) for _ in range(2000)}
    queries |= {"a" * 50_000, "a<" * 20_000, "a b " * 10_000, "operator" + " " * 50_000}
    sources = [Searchable("api", "API", [*API, symbol("function", "a_" * 300)])]
    assert all(len(hits) <= 31 for hits in rank(sources, sorted(queries)).values())
