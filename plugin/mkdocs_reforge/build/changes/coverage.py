"""Compares two coverage reports."""

from collections import defaultdict

from msgspec.structs import replace

from mkdocs_reforge.analysis.changes.coverage import compare_file, count_functions_alike, shared_kinds
from mkdocs_reforge.analysis.changes.paths import Paths
from mkdocs_reforge.analysis.coverage.paths import folders_of
from mkdocs_reforge.build.calls import Call
from mkdocs_reforge.build.context import Build
from mkdocs_reforge.build.coverage import Report
from mkdocs_reforge.model.changes import CoverageChanges, TotalsChange
from mkdocs_reforge.model.coverage import Tally, Totals


def compare_reports(build: Build, old: Report, new: Report) -> CoverageChanges:
    pairs = Paths(*({path: file.origin for path, file in side.files.items()} for side in (old, new))).pairs
    twins = {after: old.files[before] for before, after in pairs.items()}
    # A pasted table shows a few files, and says nothing of the others.
    has_all = "loose" not in (old.part.kind, new.part.kind)
    calls = {}
    for path, file in new.files.items():
        sides = [twins[path], file] if path in twins else [file]
        if has_all or path in twins:
            readings, summaries = [side.reading for side in sides], [side.summarising for side in sides]
            old_source = twins[path].source if path in twins else ""
            calls[path] = Call(compare_file, path, file.url, readings, summaries, old_source, file.source)
    files = list(build.read(calls).values())
    published = Paths({path: path for path in old.files}, {path: path for path in new.files})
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
        shared_kinds(whole[0], *whole), shared_kinds(whole[1], *whole), _changed(directories), _changed(files)
    )


def _sum(totals: list[Totals | None]) -> Totals:
    return sum((each for each in totals if each is not None), Totals())


def _changed(found: list[TotalsChange]) -> list[TotalsChange]:
    changed = (each for each in found if each.old != each.new or each.functions or each.uncovered)
    return sorted(changed, key=lambda each: each.path)
