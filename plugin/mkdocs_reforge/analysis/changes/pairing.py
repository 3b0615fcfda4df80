"""Pairs the things of two versions, by ever looser keys."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable
from dataclasses import dataclass, field
from typing import Generic, TypeVar

T = TypeVar("T")


@dataclass
class Pairing(Generic[T]):
    #: What has no pair yet.
    old: list[T]
    new: list[T]
    pairs: list[tuple[T, T]] = field(default_factory=list)

    def groups(self, key: Callable[[T], Hashable]) -> Iterable["Pairing[T]"]:
        groups: defaultdict[Hashable, Pairing[T]] = defaultdict(lambda: Pairing([], []))
        for thing in self.old:
            groups[key(thing)].old.append(thing)
        for thing in self.new:
            groups[key(thing)].new.append(thing)
        return groups.values()

    def take(self, key: Callable[[T], Hashable], only: Callable[["Pairing[T]"], bool] = bool) -> None:
        """Pairs, in order, those with equal keys, in each group of them that `only` accepts."""
        if self.old and self.new:
            groups, self.old, self.new = self.groups(key), [], []
            for group in groups:
                count = min(len(group.old), len(group.new)) if only(group) else 0
                self.pairs += zip(group.old[:count], group.new[:count], strict=True)
                self.old += group.old[count:]
                self.new += group.new[count:]
