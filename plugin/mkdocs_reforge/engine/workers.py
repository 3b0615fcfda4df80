"""Worker processes that can be killed, so that no input can hang or crash a build."""

import atexit
import gc
import os
import traceback
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from functools import partial
from itertools import groupby, islice
from threading import Lock
from typing import Any, Self, TypeVar

from msgspec import Struct

from mkdocs_reforge.engine.cache import Cache, decoded
from mkdocs_reforge.engine.calls import TIME_LIMIT, Call
from mkdocs_reforge.engine.log import log
from mkdocs_reforge.model.problems import BuildError, InputError, printable

T = TypeVar("T")

#: The calls of a batch share one time limit, so a longer limit allows a larger batch.
_BATCHED_PER_SECOND = 3
_ALLOCATIONS_BETWEEN_COLLECTIONS = 100_000
# Python would spend a tenth of a build on walking and freeing the model as it exits.
atexit.register(gc.freeze)

#: Waits for the results of a batch of calls.
_Pending = Callable[[], list[Any]]


class Failure(Struct):
    cause: str
    #: Set for a fault of ours.
    traceback: str = ""


class _Ahead:
    """Results that come in order, and are asked for in any."""

    def __init__(self, coming: Iterator[tuple[str, Any]]) -> None:
        self._coming = coming
        self._arrived: dict[str, Any] = {}

    def result(self, call: Call[object]) -> Any:
        while call.key not in self._arrived:
            key, self._arrived[key] = next(self._coming)
        return self._arrived[call.key]


class Workers:
    """With a `count` of 1 there are none: calls run in this process, where no time limit can stop them."""

    def __init__(self, cache: Cache, count: int | None = None) -> None:
        self.cache = cache
        self.count = count or usable_cpus()
        self._pool = None
        if count != 1:
            from mkdocs_reforge.engine.pool import Pool  # Its imports take longer than a small check.

            self._pool = Pool(self.count, _start_worker)
        self._ahead: dict[str, _Ahead] = {}
        self._early: dict[str, _Pending] = {}
        self._lock = Lock()  # `mkdocs serve` answers requests in threads.

    def __enter__(self) -> Self:
        self.cache.open()
        self._thresholds = gc.get_threshold()
        _collect_rarely()
        return self

    def __exit__(self, *_: object) -> None:
        if self._pool:
            self._pool.stop()
        self.cache.sweep()
        gc.set_threshold(*self._thresholds)

    def start(self, call: Call[object]) -> None:
        """Begins a long call whose `result` is wanted later."""
        if call.key not in self._early:
            self._early[call.key] = self._start([call])

    def result(self, call: Call[T]) -> T | Failure:
        self.start(call)
        return _decoded(call, next(self._results([([call], self._early.pop(call.key))])))

    def map(self, calls: Sequence[Call[T]]) -> Iterator[T | Failure]:
        """Starts the calls at once, and gives each one's result or failure in order."""
        return map(_decoded, calls, self._encoded(calls))

    @contextmanager
    def ahead(self, calls: Iterable[Call[object]]) -> Iterator[None]:
        """Starts cached calls that `map` will be asked for, some of them many times. Each runs once."""
        outer = self._ahead
        distinct = {call.key: call for call in calls if call.key not in outer}
        coming = _Ahead(zip(distinct, self._encoded([*distinct.values()]), strict=True))
        self._ahead = outer | dict.fromkeys(distinct, coming)
        try:
            yield
        finally:
            self._ahead = outer

    def _encoded(self, calls: Sequence[Call[T]]) -> Iterator[T | bytes | Failure]:
        if (ahead := self._ahead) and all(call.key in ahead for call in calls):
            return (ahead[call.key].result(call) for call in calls)
        started, left = [], len(calls)
        for limit, alike in groupby(calls, lambda call: call.time_limit):
            most = int(_BATCHED_PER_SECOND * (limit or TIME_LIMIT))
            # Batches shrink towards the end, so that the workers finish together.
            while batch := list(islice(alike, max(1, min(most, left // (2 * self.count))))):
                started.append((batch, self._start(batch)))
                left -= len(batch)
        return self._results(started)

    def _start(self, batch: Sequence[Call[T]]) -> _Pending:
        if not self._pool:
            return partial(self._evaluate_here, batch)
        return self._pool.start(partial(_evaluate_all, self.cache, batch), batch[0].time_limit)

    def _evaluate_here(self, batch: Sequence[Call[T]]) -> list[T | bytes | Failure]:
        with self._lock:
            return _evaluate_all(self.cache, batch)

    def _results(
        self, started: Iterable[tuple[Sequence[Call[T]], _Pending]]
    ) -> Iterator[T | bytes | Failure]:
        for batch, pending in started:
            try:
                results = pending()
            except ChildProcessError as error:
                if len(batch) > 1:  # Run one by one, only the call that is to blame fails.
                    yield from self._results([([call], self._start([call])) for call in batch])
                else:
                    yield Failure(str(error))
            else:
                for result in results:
                    if isinstance(result, Failure) and result.traceback:
                        log.debug("%s", printable(result.traceback))
                    yield result


def _decoded(call: Call[T], result: Any) -> T | Failure:
    return decoded(call, result) if call.is_cached and isinstance(result, bytes) else result


def _start_worker() -> None:
    gc.freeze()  # Or the collector would make a copy of each page that a forked worker shares.
    _collect_rarely()


def _collect_rarely() -> None:
    """The model is millions of records with no cycles, which the collector would walk again and again."""
    gc.set_threshold(_ALLOCATIONS_BETWEEN_COLLECTIONS)


@contextmanager
def without_collections() -> Iterator[None]:
    """For a step that builds the model and leaves little garbage, so that the model is never walked."""
    thresholds = gc.get_threshold()
    gc.set_threshold(0)
    try:
        yield
    finally:
        # This moves every object to the oldest generation.
        gc.freeze()
        gc.unfreeze()
        gc.set_threshold(*thresholds)


def usable_cpus() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def _evaluate_all(cache: Cache, calls: Sequence[Call[T]]) -> list[T | bytes | Failure]:
    with cache.batch():
        return [_evaluate(cache, call) for call in calls]


def _evaluate(cache: Cache, call: Call[T]) -> T | bytes | Failure:
    try:
        return cache.encoded(call) if call.is_cached else cache.evaluate(call)
    except InputError as error:
        return Failure(str(error))
    except BuildError:
        raise
    except MemoryError:
        return Failure("needs more memory than there is")
    except RecursionError:
        return Failure("nests too deeply")
    except OSError as error:
        return Failure(f"could not be made: {error}")
    except Exception as error:
        # A fault of ours on one odd file must not cost the user the other thousands.
        cause = f"could not be handled ({error!r:.200}). `--verbose` shows the traceback"
        return Failure(cause, traceback.format_exc())
