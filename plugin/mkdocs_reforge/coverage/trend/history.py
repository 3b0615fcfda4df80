"""The trend of a report over the commits that a source's `history` names."""

import posixpath
import re
from collections import Counter
from collections.abc import Iterator
from functools import cached_property

from msgspec import Struct, msgpack
from msgspec.structs import replace
from xxhash import xxh3_128_hexdigest

from mkdocs_reforge.coverage.exclusions import without_functions
from mkdocs_reforge.coverage.paths import ProjectPaths
from mkdocs_reforge.coverage.report import Report
from mkdocs_reforge.coverage.trend.blobs import FileTotals
from mkdocs_reforge.coverage.trend.paths import OUTSIDE, joined_paths
from mkdocs_reforge.coverage.trend.records import Point, Trend
from mkdocs_reforge.coverage.trend.reports import CommittedReport, committed_reports
from mkdocs_reforge.coverage.trend.steps import ROOT, find_changes, key_of, keys_above, make_trends
from mkdocs_reforge.engine.calls import Call
from mkdocs_reforge.engine.context import Build
from mkdocs_reforge.model.coverage import Tally, Totals
from mkdocs_reforge.model.problems import BuildError, InputError, Problem, counted, one_line
from mkdocs_reforge.model.settings import Source
from mkdocs_reforge.sources.commits import Repository
from mkdocs_reforge.sources.filters import Filter
from mkdocs_reforge.sources.git import fetch_command
from mkdocs_reforge.sources.revisions import git_name, ref_parts, require_commit

CURRENT = Point("Current")
_MOST_PROBLEMS = 10
_LONGEST_SUBJECT = 100
#: An e-mail address, and the account that GitHub names in a merge.
_PERSONAL = re.compile(r"\s*<?[\w.+-]{1,64}@[\w-]+\.[\w.-]+>?|(?<=\d) from [\w-]+/\S+$")
_FULL_ID = re.compile(r"\b([0-9a-f]{9})[0-9a-f]{31}\b")


class _Traced(Struct):
    trends: dict[str, Trend]
    #: Why each commit was left out, by its short ID.
    damaged: dict[str, str]


class _Current:
    """The report that the trend leads up to. Its digest stands for all that the trend depends on."""

    def __init__(self, build: Build, report: Report) -> None:
        self.build, self.report, source = build, report, report.input.source
        self.filter = Filter(source.include, source.exclude)
        self.files = {path: file.summary.totals for path, file in report.files.items()}
        #: An old report does not say how many of a file's functions the patterns leave out.
        self.lack_functions = [p for p, f in report.files.items() if f.parsed.function is without_functions]
        facts = (self.files, self.lack_functions, report.pattern_names, source.include, source.exclude)
        self.digest = xxh3_128_hexdigest(msgpack.encode(facts))

    def keeps(self, path: str, old_names: list[str]) -> bool:
        """A file that is no longer measured is matched under its old names, and those it would have now."""
        if path in self.report.pattern_names:
            return path in self.files
        names = [] if path.startswith(OUTSIDE) else [prefix + path for prefix in self._prefixes]
        return self.filter.keeps_file(*names, *old_names)

    @cached_property
    def _prefixes(self) -> list[str]:
        """What precedes the published path in the other names of most files."""
        names = self.report.pattern_names
        counts = Counter(n.removesuffix(path) for path in names for n in {*names[path]} if n.endswith(path))
        return [prefix for prefix, count in counts.items() if count * 2 >= len(names)]


def trace_history(build: Build, source: Source, reports: list[Report]) -> Iterator[dict[str, Trend]]:
    """For each report, the trends of its pages. Several reports have a subfolder each, as in the source."""
    assert source.history
    name = git_name(source.history)
    if not name:
        raise BuildError(f"{source.history}: `history` must have the form git:REF:FOLDER.")
    if not reports:
        build.problems.append(Problem(name, f"is not used, as {source.paths[0]} has no coverage report"))
    above = posixpath.commonpath([report.input.mount for report in reports] or [""])
    for report in reports:
        try:
            yield _trace_folder(build, source, name, report, report.input.mount.removeprefix(above))
        except InputError as error:
            if not source.optional:
                raise BuildError(f"{name}: {error}.") from error
            build.problems.append(Problem(name, f"{error}. There is no trend", lost=False, missing=True))
            yield {}


def _trace_folder(build: Build, source: Source, name: str, report: Report, inner: str) -> dict[str, Trend]:
    assert source.history
    folder, ref, path = ref_parts(source.history)
    path = "/".join(part for part in f"{path}/{inner}".split("/") if part not in ("", "."))
    repository, tip = Repository(folder), require_commit(folder, ref)
    cut = repository.cut_at(tip)
    traced = build.remembered(Call(_trace, _Current(build, report), repository, tip, path, cut))
    if cut:
        fetch = fetch_command(folder, ref, with_history=True)
        cause = f"this clone is shallow, so the history is cut at {cut[:9]}. Fetch the rest with `{fetch}`"
        cause += ". In GitHub Actions, set `fetch-depth: 0` on the checkout"
        build.problems.append(Problem(name, cause, lost=False, missing=True))
    elif not traced.trends and not traced.damaged:
        raise InputError(
            f"no commit of {ref} has a report in {path!r}. The path starts at the repository's root"
        )
    causes = [f"commit {commit} is left out of the trend: {why}" for commit, why in traced.damaged.items()]
    if (more := len(causes) - _MOST_PROBLEMS) > 1:
        causes[:more] = [f"{more:,} earlier commits are also left out of the trend"]
    build.problems += (Problem(name, cause, lost=False) for cause in reversed(causes))
    return traced.trends


def _trace(current: _Current, repository: Repository, tip: str, path: str, cut: str) -> _Traced:
    found = committed_reports(current.build, repository, tip, path)
    damaged = {each.commit.short_id: each.damage for each in found if each.damage}
    reports = [each for each in found if not each.damage]
    if not reports:
        return _Traced({}, damaged)
    points = [Point(each.commit.short_id, each.commit.date) for each in reports]
    paths = _paths_today(current, reports)

    def files(position: int) -> dict[str, Totals]:
        kept = paths[position]
        return {kept[file.path]: file.totals for file in reports[position].files if file.path in kept}

    unknown = {key for path in current.lack_functions for key in (path, *keys_above(path))}
    if _comparable(files(len(reports) - 1), unknown) != _comparable(current.files, unknown):
        points.append(CURRENT)
    last = len(points) - 1
    changes = find_changes(files(n) if n < last else current.files for n in range(last + 1))
    entries = {key_of(entry): entry.totals for entry in current.report.root.walk()}
    for key in unknown:
        changes[key] = _comparable_past(changes[key]) | {last: entries[key]}

    # A subject may name what the patterns leave out.
    named = () if current.filter.has_patterns else zip(points, reports, strict=False)
    subjects = {point: _public_subject(each.commit.subject) for point, each in named}
    trends = make_trends(changes, entries, points, subjects, "commit")
    for key, trend in trends.items():
        trend.notes = [
            *["Earlier commits were not available when this site was built."] * bool(cut),
            *[f"Left out for lack of a readable report: {counted(len(damaged), 'commit')}."]
            * bool(damaged and key == ROOT),
            *["Earlier function rates are not shown, as they count functions that this site leaves out."]
            * (key in unknown),
        ]
    return _Traced(trends, damaged)


def _comparable(files: dict[str, Totals], unknown: set[str]) -> dict[str, Totals]:
    return {path: replace(t, functions=Tally()) if path in unknown else t for path, t in files.items()}


def _comparable_past(changes: dict[int, Totals]) -> dict[int, Totals]:
    return {position: replace(totals, functions=Tally()) for position, totals in changes.items()}


def _paths_today(current: _Current, reports: list[CommittedReport]) -> list[dict[str, str]]:
    """For each report, the path that each file has today, unless the patterns leave it out."""
    newer = list(current.report.pattern_names or current.files)
    paths: list[dict[str, str]] = []
    known: dict[str, str] = {}
    for report in reversed(reports):
        origins = {file.path: file.origin for file in report.files}
        if origins != known:
            joined, known = joined_paths(origins, {*newer, *current.files}), origins
            newer, kept = list(joined.values()), _kept(current, report.files, joined)
        paths.append(kept)
    return paths[::-1]


def _kept(current: _Current, files: list[FileTotals], joined: dict[str, str]) -> dict[str, str]:
    if not current.filter.has_patterns:
        return joined
    names = ProjectPaths({file.origin for file in files}, {}, "").names
    kept = (file.path for file in files if current.keeps(joined[file.path], [file.path, *names(file.origin)]))
    return {path: joined[path] for path in kept}


def _public_subject(subject: str) -> str:
    text = one_line(_FULL_ID.sub(r"\1", _PERSONAL.sub("", subject[: 10 * _LONGEST_SUBJECT])))
    return text if len(text) <= _LONGEST_SUBJECT else f"{text[: _LONGEST_SUBJECT - 1]}…"
