"""One symbol through the releases, and what that says about when it came, changed and went."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cached_property
from typing import Literal

from mkdocs_reforge.changes.declarations import is_deprecated
from mkdocs_reforge.changes.report.symbols import declaration_text
from mkdocs_reforge.model.releases import Event, History, HistoryStep, Milestone
from mkdocs_reforge.model.symbols import Symbol

#: `declared` is for a release whose header has it, but whose pages do not.
Presence = Literal["documented", "declared", "absent", "unknown"]

#: By what the release before had of it.
_FIRST_EVENTS: dict[Presence | None, Event] = {"absent": "added", "declared": "documented"}


@dataclass(eq=False)
class Lineage:
    """Its dictionaries are by the position of a release. Those in development follow the numbered ones."""

    symbols: dict[int, Symbol]
    #: The names of the releases, and how many of them are numbered.
    names: list[str]
    numbered: int
    #: For a release that does not document it. Where this says nothing, it is absent.
    gaps: dict[int, Presence] = field(default_factory=dict)
    #: Where its declaration differs from the one before.
    changed: set[int] = field(default_factory=set)
    #: Why code that uses it may not compile with a release.
    breaks: dict[int, str] = field(default_factory=dict)
    #: The releases that document it, but in which code outside the project cannot use it.
    internal: set[int] = field(default_factory=set)

    @property
    def is_public(self) -> bool:
        return len(self.internal) < len(self.symbols)

    @property
    def newest(self) -> Symbol:
        return self.symbols[max(self.symbols, key=lambda position: (position < self.numbered, position))]

    @cached_property
    def is_constant(self) -> bool:
        """Whether every release documents it with the same declaration, and none as deprecated."""
        is_everywhere = len(self.symbols) == len(self.names)
        is_everywhere &= len(self.internal) in (0, len(self.symbols))
        return is_everywhere and not (
            self.changed or self.breaks or any(map(is_deprecated, self.symbols.values()))
        )

    def presence(self, position: int) -> Presence:
        return "documented" if position in self.symbols else self.gaps.get(position, "absent")

    def history(self, position: int, previous: int | None) -> History | None:
        """As a release tells it, or None if nothing happened. `previous` is the one that it follows."""
        if self.is_constant:
            return None
        if position < self.numbered:
            return self._histories.get(position)
        assert previous is not None
        symbol, name = self.symbols[position], self.names[position]
        steps = (*self._steps, *self._steps_between(previous, position))
        if previous not in self.symbols:
            since = None if self.presence(previous) == "declared" else self._milestone(position, previous)
            return History(since, Milestone(name) if is_deprecated(symbol) else None, None, steps)
        known = self._histories.get(previous, History())
        deprecated = known.deprecated or (Milestone(name) if is_deprecated(symbol) else None)
        is_opened = previous in self.internal and position not in self.internal
        return _if_eventful(
            History(Milestone(name) if is_opened else known.since, deprecated, known.removed, steps)
        )

    @cached_property
    def _histories(self) -> dict[int, History]:
        found = {}
        for span in self._spans():
            known = [position for position in span if self.presence(position) != "unknown"]
            since = self._milestone(known[0], known[0] - 1) if known and known[0] else None
            end = span[-1] + 1
            removed = self._milestone(end, span[-1]) if end < self.numbered else None
            documented = [position for position in span if position in self.symbols]
            for position, deprecated in self._deprecations(documented):
                if position - 1 in self.internal and position not in self.internal:
                    since = Milestone(self.names[position])
                if history := _if_eventful(History(since, deprecated, removed, self._steps)):
                    found[position] = history
        return found

    def _spans(self) -> Iterator[list[int]]:
        """The runs of releases from which it is not known to be absent."""
        span: list[int] = []
        for position in range(self.numbered + 1):
            if position < self.numbered and self.presence(position) != "absent":
                span.append(position)
            elif span:
                yield span
                span = []

    def _deprecations(self, positions: list[int]) -> list[tuple[int, Milestone | None]]:
        """For each release, when the deprecation began that holds in it, or else the next one."""
        starts: dict[int, Milestone | None] = {}
        start = None
        for position in positions:
            if not is_deprecated(self.symbols[position]):
                start = None
                continue
            is_exact = position > 0 and self.presence(position - 1) in ("documented", "absent")
            starts[position] = start = start or Milestone(self.names[position], is_exact)
        upcoming = None
        for position in reversed(positions):
            starts[position] = upcoming = starts.get(position) or upcoming
        return sorted(starts.items())

    def _milestone(self, position: int, before: int) -> Milestone:
        return Milestone(self.names[position], self.presence(before) != "unknown")

    @cached_property
    def _steps(self) -> tuple[HistoryStep, ...]:
        steps: list[HistoryStep] = []
        before = None
        for position in range(self.numbered):
            if self.presence(position) != "unknown":
                steps += self._steps_between(before, position)
                before = position
        return tuple(steps)

    def _steps_between(self, before: int | None, position: int) -> Iterator[HistoryStep]:
        was, now = None if before is None else self.presence(before), self.presence(position)
        name, symbol = self.names[position], self.symbols.get(position)
        if not symbol:
            if now != was and (now == "declared" or was):
                yield HistoryStep(name, "not documented" if now == "declared" else "removed")
            return
        old = None if before is None else self.symbols.get(before)
        if not old or position in self.changed:
            # With only one, it is the signature that the page shows.
            signature = declaration_text(symbol, False) if self.changed else ""
            yield HistoryStep(name, "changed" if old else _FIRST_EVENTS.get(was, "declared"), signature)
        if old and (before in self.internal) != (position in self.internal):
            yield HistoryStep(name, "made internal" if position in self.internal else "made public")
        if is_deprecated(symbol) != bool(old and is_deprecated(old)):
            yield HistoryStep(name, "deprecated" if is_deprecated(symbol) else "no longer deprecated")


def _if_eventful(history: History) -> History | None:
    return history if history.since or history.deprecated or history.removed or history.last_change else None
