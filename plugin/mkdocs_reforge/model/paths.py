"""Pairs the paths of two machines or two versions, which may start in different folders."""

from collections import defaultdict
from collections.abc import Mapping

from msgspec import Struct


class Matches(Struct):
    pairs: dict[str, str]
    #: Keys on the left that match two on the right equally, or share their match with another.
    ambiguous: list[str]


def folders_of(path: str) -> list[str]:
    """The folders above a path, from the root, which is `""`."""
    names = path.split("/")
    return ["/".join(names[:depth]) for depth in range(len(names))]


def match_tails(left: Mapping[str, str], right: Mapping[str, str]) -> Matches:
    """Pairs the keys whose paths have the same ending, longest first. A tie pairs nothing."""
    sides = [{key: tuple(path.split("/")) for key, path in side.items()} for side in (left, right)]
    matches = Matches({}, [])
    for length in range(min(max(map(len, side.values()), default=0) for side in sides), 0, -1):
        tails: defaultdict[tuple[str, ...], tuple[list[str], list[str]]] = defaultdict(lambda: ([], []))
        for index, side in enumerate(sides):
            for key, names in side.items():
                if len(names) >= length:
                    tails[names[-length:]][index].append(key)
        for ours, theirs in tails.values():
            if not ours or not theirs:
                continue
            # A path that is all tail agrees with the other; one with a different folder next does not.
            whole = [
                [key for key in keys if len(side[key]) == length]
                for keys, side in zip((ours, theirs), sides, strict=True)
            ]
            best = (
                (whole[0] if len(theirs) == 1 and not whole[1] else ours) or ours,
                (whole[1] if len(ours) == 1 and not whole[0] else theirs) or theirs,
            )
            if len(best[0]) == len(best[1]) == 1:
                matches.pairs[best[0][0]] = best[1][0]
            else:
                matches.ambiguous.extend(ours)
            for keys, side in zip((ours, theirs), sides, strict=True):
                for key in keys:
                    del side[key]
    return matches


def share_only_a_name(first: str, second: str) -> bool:
    """Whether two paths put a file of one name in folders of different names."""
    ours, theirs = first.split("/")[-2:-1], second.split("/")[-2:-1]
    return bool(ours and theirs and ours != theirs and ".." not in ours + theirs)
