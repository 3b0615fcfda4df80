"""Values, as tracefiles and reports write them."""

from functools import lru_cache

from mkdocs_reforge.model.coverage import BranchKind, Count, Tally

MAX_LINE = 10_000_000
BRANCH_KINDS: dict[str, BranchKind] = {"": "", "e": "exception", "f": "fallthrough"}
_LARGEST_INTEGER = 2**64 - 1
_LARGEST_COUNT = 1e200


# The same few numbers come again and again, and a cache is quicker than a call.
@lru_cache(maxsize=1 << 14)
def read_count(text: str) -> Count:
    """Raises `ValueError` for anything but a finite number."""
    try:
        count: Count = int(text)
    except ValueError:
        count = float(text)
        count = int(count) if count.is_integer() and abs(count) < _LARGEST_INTEGER else count
    if not -_LARGEST_COUNT < count < _LARGEST_COUNT:
        raise ValueError(text)
    return add(0, count)


@lru_cache(maxsize=1 << 14)
def read_line_number(text: str) -> int:
    if not 0 <= (number := int(text)) <= MAX_LINE:
        raise ValueError(text)
    return number


def stated_tally(hit: int, found: int, percent: str | None) -> Tally:
    """Where a count contradicts its rate, the rate is right: genhtml 2.5 counts some branches twice."""
    if percent:
        expected, precision = float(percent) * found / 100, 10 ** -len(percent.partition(".")[2])
        if abs(hit - expected) > precision * found / 100:
            hit = round(expected)
    return Tally(min(max(hit, 0), found), found)


def add(total: Count | None, count: Count) -> Count:
    """A sum that the cache can hold: past 64 bits it is no longer exact, as in lcov."""
    total = (total or 0) + count
    return total if total <= _LARGEST_INTEGER else float(total)
