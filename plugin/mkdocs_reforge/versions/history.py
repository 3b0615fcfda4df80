"""Compares each release with the one before, and works out where each symbol came, changed and went."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from itertools import pairwise
from posixpath import basename

from mkdocs_reforge.changes.comparing import compare_trees
from mkdocs_reforge.changes.coverage import compare_reports
from mkdocs_reforge.changes.declarations import declaration_of, spelling
from mkdocs_reforge.changes.facts import TreeFacts
from mkdocs_reforge.changes.headers import code_calls
from mkdocs_reforge.changes.records import Changes
from mkdocs_reforge.changes.symbols import pair_symbols, still_declared
from mkdocs_reforge.changes.verdicts import Judge
from mkdocs_reforge.coverage.report import Report
from mkdocs_reforge.engine.context import Build
from mkdocs_reforge.formats.results import Tree
from mkdocs_reforge.model.releases import History
from mkdocs_reforge.model.symbols import Symbol
from mkdocs_reforge.model.urls import page_of
from mkdocs_reforge.sources.inputs import Input
from mkdocs_reforge.versions.lineage import Lineage, Presence
from mkdocs_reforge.versions.matching import follow, pages_as_symbols, pair_pages
from mkdocs_reforge.versions.series import Series

_OF_THE_DECLARATION = {"signature", "access", "value"}


@dataclass
class TreeHistory:
    """One tree through the releases. Its dictionaries are by the position of a release."""

    trees: dict[int, Tree]
    #: The release that each is compared with.
    previous: dict[int, int]
    lineages: list[Lineage] = field(default_factory=list)
    #: By URL. A symbol that two pages document has two.
    by_url: dict[int, dict[str, Lineage]] = field(default_factory=lambda: defaultdict(dict))

    def histories(self, position: int) -> dict[str, History]:
        """By URL."""
        previous = self.previous.get(position)
        return {
            url: history
            for url, lineage in self.by_url[position].items()
            if lineage.symbols[position].kind not in ("page", "directory")
            if (history := lineage.history(position, previous))
        }


@dataclass
class SeriesHistory:
    series: Series
    trees: list[TreeHistory]
    #: Each tree and report, with what changed in it since the release before.
    changes: list[tuple[Tree | Report, Changes]]

    def histories(self) -> dict[Input, dict[str, History]]:
        return {tree.input: each.histories(at) for each in self.trees for at, tree in each.trees.items()}


def trace_series(build: Build, series: Series, trees: list[Tree], reports: list[Report]) -> SeriesHistory:
    result = SeriesHistory(series, [], [])
    for inputs in _counterparts(series, [tree.input for tree in trees]):
        found = {at: tree for at, input in inputs.items() for tree in trees if tree.input is input}
        with build.workers.ahead(call for tree in found.values() for call in code_calls(tree).values()):
            tracing = _Tracing(build, series, found)
        result.trees.append(tracing.history)
        result.changes += [
            (found[at], _named(series, at, tracing.history.previous[at], found[at], changes))
            for at, changes in tracing.changes.items()
        ]
    for inputs in _counterparts(series, [report.input for report in reports]):
        measured = {at: each for at, input in inputs.items() for each in reports if each.input is input}
        for before, at in pairwise(measured):
            changes = Changes(coverage=compare_reports(build, measured[before], measured[at]))
            result.changes.append((measured[at], _named(series, at, before, measured[at], changes)))
    return result


def _named(series: Series, position: int, before: int, version: Tree | Report, changes: Changes) -> Changes:
    changes.title, changes.mount = series.home.title, version.input.mount
    old, new = series.releases[before], series.releases[position]
    changes.versions = old.name, new.name
    changes.incomplete = [release.name for release in (old, new) if not release.is_whole]
    return changes


def _counterparts(series: Series, inputs: list[Input]) -> Iterable[dict[int, Input]]:
    """The inputs that stand for each other, by release. Their folders count only if a release has several."""
    own = [[input for input in release.inputs if input in inputs] for release in series.releases]
    has_several = any(len(found) > 1 for found in own)
    groups: dict[str, dict[int, Input]] = defaultdict(dict)
    for position, release in enumerate(series.releases):
        for input in own[position]:
            groups[release.url_of(input.mount) if has_several else ""][position] = input
    return groups.values()


class _Tracing:
    def __init__(self, build: Build, series: Series, trees: dict[int, Tree]) -> None:
        self._series, self._numbered = series, len(series.numbered)
        self._facts = {at: TreeFacts(build, tree) for at, tree in trees.items()}
        previous = self._previous()
        self.history = TreeHistory(trees, previous)
        self.changes = {at: _compare(self._facts[before], self._facts[at]) for at, before in previous.items()}

        symbols = {at: facts.api.symbols for at, facts in self._facts.items()}
        pages = {at: pages_as_symbols(trees[at].reference, {s.url for s in symbols[at]}) for at in trees}
        names = [release.name for release in series.releases]
        for found, pair, is_api in ((symbols, pair_symbols, True), (pages, pair_pages, False)):
            for group in follow(found, previous, pair):
                self._add(Lineage(group, names, self._numbered), is_api)
        for at in trees:
            self._add_repeats(at)
        self._mark_changes()

    def _previous(self) -> dict[int, int]:
        """A development folder may be stale, so it follows the release that it has most in common with."""
        numbered = [at for at in self._facts if at < self._numbered]
        previous = {at: before for before, at in pairwise(numbered)}
        names = {
            at: {(s.qualified, s.signature) for s in each.api.symbols} for at, each in self._facts.items()
        }
        for at in (at for at in self._facts if at >= self._numbered and numbered):
            previous[at] = min(reversed(numbered), key=lambda other: len(names[at] ^ names[other]))
        return previous

    def _add(self, lineage: Lineage, is_api: bool) -> None:
        self.history.lineages.append(lineage)
        for at, symbol in lineage.symbols.items():
            self.history.by_url[at].setdefault(symbol.url, lineage)
        if len(lineage.symbols) < len(lineage.names):
            self._fill_gaps(lineage, is_api)
        # Only a move or another access changes this, and it takes long to find out.
        is_public: dict[tuple[str, str], bool] = {}
        for at, symbol in lineage.symbols.items():
            if (place := (page_of(symbol.url), symbol.access)) not in is_public:
                is_public[place] = is_api and self._facts[at].api.is_public(symbol)
            if not is_public[place]:
                lineage.internal.add(at)

    def _fill_gaps(self, lineage: Lineage, is_api: bool) -> None:
        """Looks outwards from each release that documents it, as far as one that surely lacks it."""
        previous = self.history.previous
        for at, symbol in lineage.symbols.items():
            start = previous.get(at, -1) if at >= self._numbered else at - 1
            ways = [range(start, -1, -1), range(at + 1, self._numbered)]
            ways += (
                range(each, each + 1) for each in previous if each >= self._numbered and previous[each] == at
            )
            for way in ways:
                for other in way:
                    if other in lineage.symbols or other in lineage.gaps:
                        break
                    lineage.gaps[other] = self._presence(symbol, at, other, is_api)
                    if lineage.gaps[other] == "absent":
                        break

    def _presence(self, symbol: Symbol, home: int, other: int, is_api: bool) -> Presence:
        if other not in self._facts:
            return "unknown"
        if not is_api:
            return self._presence_of_page(symbol, other)
        own, api = self._facts[home].api, self._facts[other].api
        if symbol.kind == "namespace" and api.has_scope(symbol):
            return "declared"
        if not api.rules_out(symbol, own):
            return "unknown"
        # What moved to a base class is not removed.
        found = api.look_up(symbol) if other > home else []
        has_moved = any(spelling(each.qualified) != spelling(symbol.qualified) for each in found)
        return "declared" if has_moved or still_declared(Judge(own, api), symbol) else "absent"

    def _presence_of_page(self, page: Symbol, other: int) -> Presence:
        facts = self._facts[other]
        if page.kind == "file" and page.name in map(basename, facts.tree.reference.listings.values()):
            return "declared"
        return "absent" if self._series.releases[other].is_whole and facts.api.has_indexes else "unknown"

    def _add_repeats(self, at: int) -> None:
        """A function is documented with its source file too, and the API has only the header's."""
        api, known = self._facts[at].api, self.history.by_url[at]
        for symbol in (each for each in self.history.trees[at].reference.symbols if each.url not in known):
            namesakes = [each for each in api.named(symbol.qualified) if each.kind == symbol.kind]
            if len(namesakes) > 1:
                overload = declaration_of(symbol).overload
                namesakes = [each for each in namesakes if declaration_of(each).overload == overload]
            if namesakes:
                known[symbol.url] = known[namesakes[0].url]

    def _mark_changes(self) -> None:
        by_url, previous = self.history.by_url, self.history.previous
        for at, changes in self.changes.items():
            for change in changes.symbols:
                lineage = by_url[previous[at] if change.old else at].get((change.old or change.symbol).url)
                if lineage and _OF_THE_DECLARATION.intersection(change.aspects):
                    lineage.changed.add(at)
                if lineage and change.verdict.breaking:
                    lineage.breaks[at] = change.verdict.reason
        for lineage in (lineage for lineage in self.history.lineages if lineage.gaps):
            lineage.changed.update(_changed_across_gaps(lineage))


def _compare(old: TreeFacts, new: TreeFacts) -> Changes:
    """A patch release often has the very same pages."""
    before, after = ([page.digest for page in each.tree.reference.pages.values()] for each in (old, new))
    return Changes() if before == after else compare_trees(old, new)


def _changed_across_gaps(lineage: Lineage) -> Iterator[int]:
    for (before, old), (at, new) in pairwise(lineage.symbols.items()):
        if before + 1 < at < lineage.numbered and declaration_of(old)[:2] != declaration_of(new)[:2]:
            yield at
