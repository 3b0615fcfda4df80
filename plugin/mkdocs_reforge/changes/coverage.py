"""Compares two coverage reports, between which a file's text may have moved."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from difflib import SequenceMatcher
from itertools import count, takewhile

from msgspec.structs import replace

from mkdocs_reforge.changes.pairing import Pairing, PathPairs
from mkdocs_reforge.changes.records import CoverageChanges, FunctionChange, TotalsChange, UncoveredLine
from mkdocs_reforge.coverage.report import FileSummary, Report, SourceFunction
from mkdocs_reforge.coverage.revisions import source_lines
from mkdocs_reforge.engine.calls import Call, result_of
from mkdocs_reforge.engine.context import Build
from mkdocs_reforge.model.coverage import ParsedFile, Tally, Totals
from mkdocs_reforge.model.paths import folders_of

_LONGEST_SHOWN = 200


def compare_reports(build: Build, old: Report, new: Report) -> CoverageChanges:
    pairs = PathPairs(
        *({path: file.origin for path, file in side.files.items()} for side in (old, new))
    ).pairs
    twins = {after: old.files[before] for before, after in pairs.items()}
    has_all = not (old.is_excerpt or new.is_excerpt)
    calls = {}
    for path, file in new.files.items():
        sides = [twins[path], file] if path in twins else [file]
        if has_all or path in twins:
            parsed_files, summaries = (
                [result_of(side.parsed) for side in sides],
                [result_of(side.summarising) for side in sides],
            )
            old_source = twins[path].source if path in twins else ""
            calls[path] = Call(compare_file, path, file.url, parsed_files, summaries, old_source, file.source)
    files = list(build.read(calls).values())
    published = PathPairs({path: path for path in old.files}, {path: path for path in new.files})
    for path, file in old.files.items():
        if has_all and path not in pairs:
            files.append(TotalsChange(published.translated(path), None, file.summary.totals, None))

    whole = _sum([file.old for file in files]), _sum([file.new for file in files])
    if not all(count_functions_alike(twin.summary, new.files[path].summary) for path, twin in twins.items()):
        whole = whole[0], replace(whole[1], functions=Tally())
    folders = defaultdict(list)
    for each in files:
        each.old, each.new = (totals and shared_kinds(totals, *whole) for totals in (each.old, each.new))
        for folder in folders_of(each.path)[1:]:
            folders[folder].append(each)
    urls = {entry.path: entry.url for entry in new.root.walk() if entry.children}
    directories = [
        TotalsChange(path, urls.get(path), _sum([f.old for f in inside]), _sum([f.new for f in inside]))
        for path, inside in folders.items()
    ]
    return CoverageChanges(
        shared_kinds(whole[0], *whole),
        shared_kinds(whole[1], *whole),
        _only_changed(directories),
        _only_changed(files),
    )


def _sum(totals: list[Totals | None]) -> Totals:
    return sum((each for each in totals if each is not None), Totals())


def _only_changed(found: list[TotalsChange]) -> list[TotalsChange]:
    changed = (
        each for each in found if each.old != each.new or each.functions or each.uncovered or each.unpaired
    )
    return sorted(changed, key=lambda each: each.path)


def compare_file(
    path: str,
    url: str,
    parsed_files: list[ParsedFile],
    summaries: list[FileSummary],
    old_source: str,
    new_source: str,
) -> TotalsChange:
    """Each list has the old and then the new version. A new file has only the new."""
    new, summary = parsed_files[-1].coverage.lines, summaries[-1]
    old = parsed_files[0].coverage.lines if len(parsed_files) > 1 else {}
    routines = list(_paired(summaries[0].routines if len(summaries) > 1 else [], summary.routines))
    text = [] if summary.stale else source_lines(new_source)
    # A tracefile's source is read from the disk, where the old version's may be gone.
    has_old_text = (
        old_source and not summaries[0].stale and (parsed_files[0].source or old_source != new_source)
    )
    if len(parsed_files) == 1 or (text and has_old_text):
        origins: dict[int, int | None] = dict.fromkeys(new)
        origins |= match_lines(source_lines(old_source), text)
    elif old.keys() == new.keys():
        origins = {number: number for number in new}
    else:
        origins = dict(_match_routines(routines, list(old), list(new)))

    def is_uncovered(number: int) -> bool:
        return number in origins and ((was := origins[number]) is None or bool(old.get(was)))

    uncovered = [
        UncoveredLine(
            number,
            f"{url}#{summary.anchor % number}",
            "".join(text[number - 1 : number]).rstrip()[:_LONGEST_SHOWN],
            origins[number],
        )
        for number, hits in new.items()
        if not hits and is_uncovered(number)
    ]
    # Reports and tracefiles do not agree on where a function ends.
    lines_differ = list(map(bool, old.values())) != list(map(bool, new.values()))
    has_routines = all(side.routines for side in summaries)
    functions = [
        _function(before, after, url + summary.fragment(after) if after else "")
        for before, after in (routines if has_routines else ())
        if not before or not after or before.ran != after.ran or (lines_differ and _differ(before, after))
        if lines_differ or (before and after)
    ]
    unpaired = sum(not hits and number not in origins for number, hits in new.items())
    totals = summaries[0].totals if len(summaries) > 1 else None
    return TotalsChange(path, url, totals, summary.totals, functions, uncovered, unpaired)


def count_functions_alike(old: FileSummary, new: FileSummary) -> bool:
    """Versions and options of lcov differ in whether each instantiation of a template is a function."""
    before, after = ({(r.name, r.line, r.ran) for r in _written(side.routines)} for side in (old, new))
    is_same_code = bool(before) and before == after and old.totals.lines == new.totals.lines
    return not is_same_code or old.totals.functions.found == new.totals.functions.found


def shared_kinds(totals: Totals, old: Totals, new: Totals) -> Totals:
    """Without the kinds of count, such as branches, that one of two reports did not measure."""
    kinds = zip(totals, old, new, strict=True)
    return Totals(*(tally if before.found and after.found else Tally() for tally, before, after in kinds))


def match_lines(old: list[str], new: list[str]) -> dict[int, int]:
    """The old number of each new line that was there.

    A line that each side has once pairs wherever it is, and takes its equal neighbours along: first those
    below it, since the end of one function looks like that of any other.
    """
    olds, news = ({n: "".join(line.split()) for n, line in enumerate(side, 1)} for side in (old, new))
    if olds == news:
        return {number: number for number in news}
    counts = Counter(olds.values()), Counter(news.values())
    unique = {text: number for number, text in olds.items() if counts[0][text] == counts[1][text] == 1}
    origins: dict[int, int] = {}

    def pair(number: int, was: int) -> None:
        if number in news and news[number] == olds.get(was):
            origins[number] = was
            del olds[was], news[number]

    for number, text in list(news.items()):
        pair(number, unique.get(text, 0))
    for step, numbers in ((1, list(news)), (-1, list(news)[::-1])):
        for number in (number for number in numbers if number - step in origins):
            pair(number, origins[number - step] + step)
    # What is left pairs within the gap that follows the same line on both sides.
    for start in [number for number in news if number - 1 not in news]:
        was = origins.get(start - 1, 0) + 1
        gaps = [
            [side[n] for n in takewhile(side.__contains__, count(first))]
            for side, first in ((olds, was), (news, start))
        ]
        for i, j, size in SequenceMatcher(None, gaps[0], gaps[1]).get_matching_blocks():
            for offset in range(size):
                pair(start + j + offset, was + i + offset)
    return origins


def _paired(
    old: list[SourceFunction], new: list[SourceFunction]
) -> Iterator[tuple[SourceFunction | None, SourceFunction | None]]:
    """Pairs by signature, and then by name. Lambdas are only numbered, so they are never paired."""
    found = Pairing(_written(old), _written(new))
    found.take(lambda routine: routine.name + routine.suffix)
    found.take(lambda routine: routine.name)
    yield from found.pairs
    yield from ((routine, None) for routine in found.old)
    yield from ((None, routine) for routine in found.new)


def _written(routines: list[SourceFunction]) -> list[SourceFunction]:
    """Merges the functions on one line, since demangled names may not show that they are one template."""
    merged: dict[tuple[str, int | str], SourceFunction] = {}
    for routine in (routine for routine in routines if not routine.is_lambda):
        first = merged.setdefault(key := (routine.name, routine.line or routine.suffix), routine)
        if first is not routine:
            merged[key] = replace(first, variants=first.variants + routine.variants)
    return list(merged.values())


def _match_routines(
    routines: list[tuple[SourceFunction | None, SourceFunction | None]], old: list[int], new: list[int]
) -> Iterator[tuple[int, int | None]]:
    """Without source text, a function's lines are paired if they have the same offsets as before."""

    def offsets(routine: SourceFunction, numbers: list[int]) -> list[int]:
        return [number - routine.line for number in numbers if 0 < routine.line <= number <= routine.end]

    has_old = any(before for before, _ in routines)
    for before, after in routines:
        if after and not before and has_old:
            yield from ((after.line + offset, None) for offset in offsets(after, new))
        elif after and before and (found := offsets(after, new)) == offsets(before, old):
            yield from ((after.line + offset, before.line + offset) for offset in found)


def _differ(old: SourceFunction, new: SourceFunction) -> bool:
    return old.lines.hit * new.lines.found != new.lines.hit * old.lines.found


def _function(old: SourceFunction | None, new: SourceFunction | None, url: str) -> FunctionChange:
    named = new or old
    assert named
    ran = (old.ran if old else None, new.ran if new else None)
    return FunctionChange(
        named.name + named.suffix, url, ran, (old.lines if old else Tally(), new.lines if new else Tally())
    )
