import os
import time

import pytest

from mkdocs_reforge.build.cache import KEPT_DAYS, Cache
from mkdocs_reforge.build.calls import Call
from mkdocs_reforge.build.workers import Failure, Workers
from mkdocs_reforge.model.problems import InputError
from mkdocs_reforge.sources.files import InputFile


def behave(how: str) -> str:
    if how == "hang":
        time.sleep(60)
    if how == "die":
        os._exit(9)
    if how == "refuse":
        raise InputError("is odd")
    return how


def stamped(text: str) -> tuple[str, int]:
    return text, time.perf_counter_ns()


@pytest.fixture
def cache(tmp_path):
    cache = Cache(tmp_path / "cache")
    cache.open()
    return cache


def entries(tmp_path):
    return [path for path in tmp_path.glob("cache/results-*/*") if path.name != "swept"]


def test_only_the_call_to_blame_fails(cache):
    calls = [Call(behave, how, keep=False) for how in ["a", "hang", "b", "die", "refuse", *"c" * 20]]
    with Workers(cache, 1) as workers:
        results = list(workers.map(calls, limit=0.5))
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
        return cache.evaluate(Call(stamped, InputFile.at(tmp_path / name, name)))

    first = result("a", "same")
    assert result("b", "same") == first
    assert result("a", "changed")[0] == "changed"


@pytest.mark.parametrize(
    "damage", [lambda data: data[:-1], lambda data: b"", lambda data: data.replace(b"abc", b"xbc")]
)
def test_a_damaged_entry_is_made_again(cache, tmp_path, damage):
    first = cache.evaluate(Call(stamped, "abc"))
    (entry,) = entries(tmp_path)
    entry.write_bytes(damage(entry.read_bytes()))
    again = cache.evaluate(Call(stamped, "abc"))
    assert (again[0], again == first) == ("abc", False)


def test_entries_that_no_build_uses_are_dropped(cache, tmp_path):
    used = cache.evaluate(Call(stamped, "used"))
    cache.evaluate(Call(stamped, "unused"))
    long_ago = time.time() - (KEPT_DAYS + 1) * 24 * 3600
    cache.sweep()
    for entry in tmp_path.glob("cache/results-*/*"):
        os.utime(entry, (long_ago, long_ago))
    cache.evaluate(Call(stamped, "used"))
    cache.sweep()
    assert len(entries(tmp_path)) == 1
    assert cache.evaluate(Call(stamped, "used")) == used
