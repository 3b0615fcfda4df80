"""Worker processes that can be killed, so that no input can hang or crash a build."""

import atexit
import gc
import os
import traceback
from collections.abc import Iterable, Iterator, Sequence
from concurrent.futures import Future
from typing import Any, Self, TypeVar

from msgspec import Struct
from pebble import CONSTS, ProcessExpired, ProcessPool

from mkdocs_reforge.build.cache import Cache, decoded
from mkdocs_reforge.build.calls import Call
from mkdocs_reforge.model.problems import BuildError, InputError

T = TypeVar("T")

TIME_LIMIT = 60.0
_BATCH = 64
_ALLOCATIONS_BETWEEN_COLLECTIONS = 100_000
# Every build ends by waiting this long for the pool's threads.
CONSTS.sleep_unit = 0.02
# Python would spend a tenth of a build on walking and freeing the model as it exits.
atexit.register(gc.freeze)


class Failure(Struct):
    cause: str


class Workers:
    def __init__(self, cache: Cache, count: int | None = None) -> None:
        self.cache = cache
        self.count = count or usable_cpus()
        self._pool = ProcessPool(self.count, initializer=_start_worker)
        self._early: dict[str, Future[Any]] = {}

    def __enter__(self) -> Self:
        self.cache.open()
        self._thresholds = gc.get_threshold()
        _collect_rarely()
        return self

    def __exit__(self, *_: object) -> None:
        self._pool.stop()
        self._pool.join()
        self.cache.sweep()
        gc.set_threshold(*self._thresholds)

    def start(self, call: Call[object], limit: float) -> None:
        """Begins a long call whose `result` is wanted later."""
        if call.key not in self._early:
            self._early[call.key] = self._start([call], limit)

    def result(self, call: Call[T], limit: float = TIME_LIMIT) -> T | Failure:
        future = self._early.pop(call.key, None) or self._start([call], limit)
        return next(self._results([([call], future)], limit))

    def map(self, calls: Sequence[Call[T]], limit: float = TIME_LIMIT) -> Iterator[T | Failure]:
        """Starts the calls at once, and gives each one's result or failure in order."""
        started, done = [], 0
        while done < len(calls):
            # Batches shrink towards the end, so that the workers finish together.
            size = max(1, min(_BATCH, (len(calls) - done) // (2 * self.count)))
            batch = calls[done : (done := done + size)]
            started.append((batch, self._start(batch, limit)))
        return self._results(started, limit)

    def _start(self, batch: Sequence[Call[T]], limit: float) -> Future[Any]:
        return self._pool.schedule(_evaluate_all, (self.cache, batch), timeout=limit)

    def _results(
        self, started: Iterable[tuple[Sequence[Call[T]], Future[Any]]], limit: float
    ) -> Iterator[T | Failure]:
        for batch, future in started:
            try:
                results = future.result()
            except (TimeoutError, ProcessExpired) as error:
                if len(batch) > 1:  # Alone, only the call that is to blame fails.
                    yield from self._results([([c], self._start([c], limit)) for c in batch], limit)
                elif isinstance(error, TimeoutError):
                    yield Failure(f"took longer than the limit of {limit:g} s")
                else:
                    yield Failure(f"its worker process died (exit code {error.exitcode})")
            else:
                for call, result in zip(batch, results, strict=True):
                    yield decoded(call, result) if call.keep and isinstance(result, bytes) else result


def _start_worker() -> None:
    gc.freeze()  # Or the collector would make a copy of each page that a forked worker shares.
    _collect_rarely()


def _collect_rarely() -> None:
    """The model is millions of records with no cycles, which the collector would walk again and again."""
    gc.set_threshold(_ALLOCATIONS_BETWEEN_COLLECTIONS)


def usable_cpus() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def _evaluate_all(cache: Cache, calls: Sequence[Call[T]]) -> list[T | bytes | Failure]:
    with cache.batch():
        return [_evaluate(cache, call) for call in calls]


def _evaluate(cache: Cache, call: Call[T]) -> T | bytes | Failure:
    try:
        return cache.encoded(call) if call.keep else cache.evaluate(call)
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
        where = traceback.extract_tb(error.__traceback__)[-1]
        return Failure(f"could not be handled ({error!r:.200} in {where.name}, line {where.lineno})")
