"""What the releases of a project show about one symbol."""

from typing import Literal

from msgspec import Struct

Event = Literal[
    "declared", "added", "documented", "changed", "deprecated", "no longer deprecated",
    "made public", "made internal", "not documented", "removed",
]  # fmt: skip


class Milestone(Struct, frozen=True, array_like=True):
    release: str
    #: If not, it may have happened in an earlier release, whose pages are missing.
    is_exact: bool = True


class HistoryStep(Struct, frozen=True, array_like=True):
    release: str
    event: Event
    signature: str = ""


class History(Struct, frozen=True, omit_defaults=True):
    #: None for what the oldest release has.
    since: Milestone | None = None
    deprecated: Milestone | None = None
    removed: Milestone | None = None
    #: Oldest first.
    steps: tuple[HistoryStep, ...] = ()

    @property
    def last_change(self) -> str | None:
        return next((step.release for step in reversed(self.steps) if step.event == "changed"), None)

    def differs_from(self, other: "History | None") -> bool:
        """Whether it has anything to add to that of the symbol around it."""
        milestones = self.since, self.deprecated, self.removed
        return bool(
            not other or self.last_change or milestones != (other.since, other.deprecated, other.removed)
        )
