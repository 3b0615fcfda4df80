"""Signs of life in a long build: a bar on a terminal, and plain lines elsewhere."""

import sys
import time
from collections.abc import Iterable, Iterator
from typing import TypeVar

T = TypeVar("T")

#: Fewer items than this are done before anyone wonders.
_FEW = 500
_SECONDS_BETWEEN_LINES = 10


def with_progress(items: Iterable[T], total: int, doing: str) -> Iterable[T]:
    if total < _FEW:
        return items
    if not sys.stderr.isatty():
        return _with_lines(items, total, doing)
    from tqdm import tqdm

    return tqdm(items, doing, total, leave=False, unit=" files", delay=0.5)


def _with_lines(items: Iterable[T], total: int, doing: str) -> Iterator[T]:
    last = time.monotonic()
    for done, item in enumerate(items):
        if time.monotonic() - last > _SECONDS_BETWEEN_LINES:
            last = time.monotonic()
            print(f"reforge: {doing}: {done:,} of {total:,} files", file=sys.stderr)
        yield item
