"""Puts overloads together, and instantiations under their template."""

from collections.abc import Callable, Iterable, Iterator
from typing import Generic, TypeVar

from msgspec import Struct

from mkdocs_reforge.names.parser import template_name

T = TypeVar("T")


class Fold(Struct, Generic[T]):
    """All that goes by one name."""

    name: str
    overloads: list[T]
    instantiations: list[T]


def fold(items: Iterable[T], name_of: Callable[[T], str], may_hide: Callable[[T], bool]) -> list[Fold[T]]:
    """In order of first appearance. `may_hide` tells an instantiation with nothing of its own to show."""
    folds: dict[str, Fold[T]] = {}
    for position, item in enumerate(items):
        name = name_of(item)
        template = template_name(name) if name.endswith(">") else name
        found = folds.setdefault(template or str(position), Fold(template, [], []))
        (found.instantiations if template != name and may_hide(item) else found.overloads).append(item)
    for found in folds.values():
        if not found.overloads:
            found.overloads, found.instantiations = found.instantiations, []
    return list(folds.values())


def in_batches(folds: list[Fold[T]], size: int) -> Iterator[list[Fold[T]]]:
    """About `size` overloads at a time. One name can have a thousand, so a fold may be split."""
    batch: list[Fold[T]] = []
    count = 0
    for whole in folds:
        for start in range(0, len(whole.overloads), size):
            is_last = start + size >= len(whole.overloads)
            piece = Fold(whole.name, whole.overloads[start : start + size], whole.instantiations * is_last)
            batch.append(piece)
            if (count := count + len(piece.overloads)) >= size:
                yield batch
                batch, count = [], 0
    if batch:
        yield batch
