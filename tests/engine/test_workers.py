import os
import shutil
import sys
import time

import pytest

from mkdocs_reforge.engine.cache import DAY, KEPT_DAYS, Cache, NoCache
from mkdocs_reforge.engine.calls import Call
from mkdocs_reforge.engine.workers import Failure, Workers
from mkdocs_reforge.model.problems import InputError
from mkdocs_reforge.sources.files import InputFile
from tests.support.reading import write_files
from tests.support.sites import run_module


def behave(how: str) -> str:
    if how == "hang":
        time.sleep(60)
    if how == "die":
        os._exit(9)
    if how == "refuse":
        raise InputError("is odd")
    if how == "fault":
        return {}[how]
    return how


def stamped(text: str) -> tuple[str, int]:
    return text, time.perf_counter_ns()


@pytest.fixture
def cache(tmp_path):
    return Cache(tmp_path / "cache")


def built(cache, *arguments):
    """The results of one build, which has processes of its own."""
    with Workers(cache, 2) as workers:
        return list(workers.map([Call(stamped, argument) for argument in arguments]))


def packs(tmp_path):
    return list(tmp_path.glob("cache/*/results-*/*"))


def age(tmp_path, days):
    for pack in packs(tmp_path):
        then = pack.stat().st_mtime - days * DAY
        os.utime(pack, (then, then))


def test_only_the_call_to_blame_fails(cache):
    calls = [
        Call(behave, how).uncached().with_time_limit(0.5)
        for how in ["a", "hang", "b", "die", "refuse", *"c" * 20]
    ]
    with Workers(cache, 2) as workers:
        results = list(workers.map(calls))
    assert results == [
        "a",
        Failure("took longer than the limit of 0.5 s"),
        "b",
        Failure("its worker process died (exit code 9)"),
        Failure("is odd"),
        *"c" * 20,
    ]


def test_a_result_is_known_by_content_not_by_path(cache, tmp_path):
    def result(name, text):
        (tmp_path / name).write_text(text)
        return built(cache, InputFile.at(tmp_path / name, name))[0]

    first = result("a", "same")
    assert result("b", "same") == first
    assert result("a", "changed")[0] == "changed"


@pytest.mark.parametrize(
    "damage",
    [
        lambda data: data[:-1],
        lambda data: data[:20],
        lambda data: b"",
        lambda data: b"\xff" * 8 + data[8:],
        lambda data: data[:30] + b"?" + data[31:],
        lambda data: data.replace(b"xyz", b"xxz"),
    ],
)
def test_a_damaged_entry_is_made_again_and_kept(cache, tmp_path, damage):
    first = built(cache, "xyz")
    (pack,) = packs(tmp_path)
    pack.write_bytes(damage(pack.read_bytes()))
    again = built(cache, "xyz")
    assert (again[0][0], again == first) == ("xyz", False)
    assert built(cache, "xyz") == again


def test_entries_that_no_build_uses_are_dropped(cache, tmp_path):
    used, unused = built(cache, "used", "unused")
    for _ in range(2):
        age(tmp_path, KEPT_DAYS * 0.6)
        assert built(cache, "used") == [used]
    assert not any(b"unused" in pack.read_bytes() for pack in packs(tmp_path))
    assert built(cache, "unused") != [unused]


def test_the_cache_may_be_deleted_during_a_build(cache, tmp_path):
    with Workers(cache, 2) as workers:
        first = next(workers.map([Call(stamped, "a")]))
        shutil.rmtree(tmp_path / "cache")
        again = next(workers.map([Call(stamped, "a")]))
    assert (again[0], again == first) == ("a", False)


def test_a_file_that_changes_after_its_digest_does_not_poison_the_cache(cache, tmp_path):
    path = tmp_path / "a"
    path.write_text("old")
    file = InputFile.at(path, "a")
    for text in ("new", "old"):
        path.write_text(text)
        with Workers(cache, 2) as workers:
            assert workers.result(Call(first_of, Call(stamped, file))) == text


def first_of(pair: tuple[str, int]) -> str:
    return pair[0]


def test_the_cache_touches_nothing_beside_its_own_folder(tmp_path):
    theirs = {".gitignore": "build/", "archives/v1/index.html": "Mine", "results-2020/a.pack": "Mine"}
    write_files(tmp_path, theirs)
    for path in tmp_path.rglob("*"):
        os.utime(path, (0, 0))
    built(Cache(tmp_path), "a")
    assert {name: (tmp_path / name).read_text() for name in theirs} == theirs


@pytest.mark.skipif(sys.platform != "linux", reason="only there does XDG_CACHE_HOME move the cache")
def test_another_version_of_a_library_has_a_cache_of_its_own(tmp_path, monkeypatch):
    write_files(tmp_path, {"a.info": "SF:a.c\nDA:1,1\nend_of_record\n"})
    run_module(tmp_path, "mkdocs_reforge", "export", "lcov", "a.info")
    write_files(tmp_path, {"lib/jinja2-99.dist-info/METADATA": "Name: jinja2\nVersion: 99\n"})
    monkeypatch.setenv("PYTHONPATH", str(tmp_path / "lib"))
    run_module(tmp_path, "mkdocs_reforge", "export", "lcov", "a.info")
    assert len(list(tmp_path.glob(".cache/**/results-*"))) == 2


def test_one_worker_means_this_process(cache):
    with Workers(cache, 1) as workers:
        assert workers.result(Call(os.getpid).uncached()) == os.getpid()


@pytest.mark.parametrize("count", [1, 2])
def test_a_fault_of_ours_logs_its_traceback(cache, caplog, count):
    caplog.set_level("DEBUG", "mkdocs")
    with Workers(cache, count) as workers:
        assert "KeyError('fault')" in workers.result(Call(behave, "fault")).cause
    assert "return {}[how]" in caplog.text


def test_work_on_a_whole_tree_has_no_time_limit(cache):
    calls = [Call(time.sleep, 0.5).uncached().with_time_limit(limit) for limit in (0.1, None)]
    with Workers(cache, 2) as workers:
        assert list(workers.map(calls)) == [Failure("took longer than the limit of 0.1 s"), None]


def test_calls_that_were_started_ahead_run_once_and_answer_in_any_order(tmp_path):
    def calls(letters):
        return [Call(stamped, letter) for letter in letters]

    with Workers(NoCache(tmp_path), 2) as workers, workers.ahead(calls("ab")), workers.ahead(calls("bcd")):
        first, second = (list(workers.map(calls(letters))) for letters in ("dcba", "abcd"))
    assert [letter for letter, _ in first] == list("dcba")
    assert first[::-1] == second
