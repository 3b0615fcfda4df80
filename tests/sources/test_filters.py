from mkdocs_reforge.sources.filters import Filter


def test_a_thing_stays_if_one_name_is_included_and_none_is_excluded():
    patterns = Filter(["*.h"], ["*::detail*"])
    assert patterns.keeps("lib::Task", "task.h")
    assert not patterns.keeps("lib::Task", "task.cpp")
    assert not patterns.keeps("lib::detail::Task", "task.h")
    assert Filter().keeps("anything")


def test_every_pattern_that_matches_counts_even_if_another_decides():
    patterns = Filter(["lib*", "typo"], ["test*", "*.cpp", "Tests"])
    assert not patterns.keeps("tests/a.cpp")
    assert patterns.unmatched() == ["lib*", "typo", "Tests"]
