"""Which folder names are those of releases, and their order."""

import re
from typing import NamedTuple

DEVELOPMENT = ("main", "master", "dev", "develop", "devel", "development", "trunk", "nightly")
#: Such a folder is an alias if it equals a release, and else development.
ALIASES = ("latest", "stable")

_PRE_RELEASES = {
    word: rank
    for rank, words in enumerate(["dev snapshot nightly", "a alpha", "b beta", "pre preview", "c rc"])
    for word in words.split()
}
_FINAL = max(_PRE_RELEASES.values()) + 1
_VERSION = re.compile(
    r"(?:(?:release|rel|version)[-_]?|(?P<project>[a-z][\w+-]*?)[-_])??(?P<v>v)?"
    r"(?P<numbers>\d+(?:[._-](?:\d+|x\b))*)"
    rf"(?:[._~-]?(?P<stage>{'|'.join(_PRE_RELEASES)}|post|patch|p)[._-]?(?P<step>\d*))?(?:\+[\w.-]*)?"
)
#: `2.x` follows every `2.N`.
_ANY_NUMBER = 1 << 62


class VersionNumber(NamedTuple):
    """It sorts as its releases do."""

    #: What stands before the number, as in `zlib-1.3`. It is empty for `v1.3` and `release-1.3`.
    project: str
    numbers: tuple[int, ...]
    stage: int
    step: int

    @property
    def is_pre_release(self) -> bool:
        return self.stage < _FINAL


def version_of(name: str) -> VersionNumber | None:
    if not (found := _VERSION.fullmatch(name.lower())):
        return None
    parts = re.split("[._-]", found["numbers"])
    if found["project"] and len(parts) == 1 and not found["v"]:
        return None  # Such as `part-2`.
    numbers = [_ANY_NUMBER if part == "x" else int(part) for part in parts]
    while numbers and not numbers[-1]:
        numbers.pop()
    stage = _PRE_RELEASES.get(found["stage"], _FINAL + bool(found["stage"]))
    return VersionNumber(found["project"] or "", tuple(numbers), stage, int(found["step"] or 0))


def is_release_name(name: str) -> bool:
    return name in DEVELOPMENT or name in ALIASES or version_of(name) is not None
