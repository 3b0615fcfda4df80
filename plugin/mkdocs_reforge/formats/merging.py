"""Adds up the counts that several runs have for one file."""

from collections import defaultdict
from collections.abc import Iterable
from itertools import zip_longest
from operator import attrgetter

from msgspec.structs import replace

from mkdocs_reforge.model.coverage import Branch, Condition, Count, FileCoverage, Function, ParsedFile, Totals

LARGEST_INTEGER = 2**64 - 1


def add(total: Count | None, count: Count) -> Count:
    """A sum that the cache can store: past 64 bits it is no longer exact, as in lcov."""
    total = (total or 0) + count
    return total if total <= LARGEST_INTEGER else float(total)


def add_branch(total: Branch, branch: Branch) -> None:
    total.unreachable |= branch.unreachable
    if branch.taken is not None:
        total.taken = add(total.taken, branch.taken)


def merge_files(files: list[ParsedFile]) -> ParsedFile:
    if len(files) == 1:
        return files[0]
    lines: dict[int, Count] = {}
    functions: dict[tuple[int, str], Function] = {}
    conditions: dict[tuple[int, int, int, bool], Condition] = {}
    for coverage in (file.coverage for file in files):
        for line, count in coverage.lines.items():
            lines[line] = add(lines.get(line), count)
        for function in coverage.functions:
            known = functions.setdefault((function.line, function.name), replace(function, count=0))
            known.count, known.end = add(known.count, function.count), max(known.end, function.end)
        for each in coverage.conditions:
            same = conditions.setdefault(
                (each.line, each.size, each.index, each.sense), replace(each, taken=0)
            )
            same.taken, same.unreachable = add(same.taken, each.taken), same.unreachable or each.unreachable
    stated = zip(*(file.coverage.totals for file in files), strict=True)
    merged = FileCoverage(
        Totals(*(max(tallies, key=lambda tally: (tally.found, tally.hit)) for tallies in stated)),
        dict(sorted(lines.items())),
        [functions[key] for key in sorted(functions)],
        merge_branches([file.coverage.branches for file in files]),
        sorted(conditions.values(), key=lambda condition: (condition.line, condition.size)),
    )
    for line in sorted({line for file in files for line in file.coverage.repeats}):
        runs = (file.coverage.repeats.get(line, [file.coverage.lines.get(line, 0)]) for file in files)
        merged.repeats[line] = [add(0, sum(counts)) for counts in zip_longest(*runs, fillvalue=0)]
    merged.totals = merged.recounted()
    checksums = {line: checksum for file in files for line, checksum in file.checksums.items()}
    return ParsedFile(merged, checksums=checksums, problems=[p for file in files for p in file.problems])


def merge_branches(runs: list[list[Branch]]) -> list[Branch]:
    """As lcov 2.5 does: a line's blocks match by the kinds of their branches, in order, not by number."""
    merged: dict[tuple[int, tuple[str, ...], int], list[Branch]] = {}
    numbers: defaultdict[int, set[int]] = defaultdict(set)
    for run in runs if len(runs) > 1 else ():
        seen: defaultdict[tuple[int, tuple[str, ...]], int] = defaultdict(int)
        for block in _blocks(run):
            line, number = block[0].line, block[0].block
            shape = line, tuple([branch.kind for branch in block])
            seen[shape] += 1
            if known := merged.get((*shape, seen[shape])):
                for total, branch in zip(known, block, strict=True):
                    add_branch(total, branch)
            else:
                number = max(numbers[line]) + 1 if number in numbers[line] else number
                numbers[line].add(number)
                merged[*shape, seen[shape]] = [replace(branch, block=number) for branch in block]
    branches = runs[0] if len(runs) == 1 else [branch for block in merged.values() for branch in block]
    return sorted(branches, key=attrgetter("line", "block"))


def _blocks(branches: list[Branch]) -> Iterable[list[Branch]]:
    blocks = defaultdict(list)
    for branch in branches:
        blocks[branch.line, branch.block].append(branch)
    return blocks.values()
