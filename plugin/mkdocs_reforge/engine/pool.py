"""The pool of worker processes."""

from collections.abc import Callable
from concurrent.futures import Future
from typing import TypeVar

from pebble import CONSTS, ProcessExpired, ProcessPool

T = TypeVar("T")

# Every build ends by waiting this long for the pool's threads.
CONSTS.sleep_unit = 0.02


class Pool:
    def __init__(self, count: int, initializer: Callable[[], None]) -> None:
        self._pool = ProcessPool(count, initializer=initializer)

    def start(self, task: Callable[[], T], time_limit: float | None) -> Callable[[], T]:
        """Returns a function that waits for the result, or raises `ChildProcessError` with the cause."""
        future: Future[T] = self._pool.schedule(task, timeout=time_limit)

        def result() -> T:
            try:
                return future.result()
            except TimeoutError as error:
                raise ChildProcessError(f"took longer than the limit of {time_limit:g} s") from error
            except ProcessExpired as error:
                raise ChildProcessError(f"its worker process died (exit code {error.exitcode})") from error

        return result

    def stop(self) -> None:
        self._pool.stop()
        self._pool.join()
