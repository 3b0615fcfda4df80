"""The data from which the browser compares any two releases."""

from typing import Literal

from mkdocs_reforge.changes.declarations import is_deprecated, scopes_of, spelling
from mkdocs_reforge.changes.report.symbols import declaration_text
from mkdocs_reforge.versions.history import SeriesHistory, TreeHistory
from mkdocs_reforge.versions.lineage import Lineage
from mkdocs_reforge.versions.places import folder_of
from mkdocs_reforge.versions.series import Series

#: From a release on: its signature, its URL and whether it is deprecated, or else why there is none.
State = tuple[int, tuple[str, str, bool] | Literal["absent", "unknown"]]
#: A name, a kind, the row of its scope, its states, and the releases that break its users, with the reasons.
Row = tuple[str, str, int | None, list[State], list[tuple[int, str]]]


def comparison_rows(history: SeriesHistory) -> list[Row]:
    """The public symbols that are not the same in every release."""
    rows: list[Row] = []
    for tree in history.trees:
        lineages = [each for each in tree.lineages if each.is_public and not each.is_constant]
        lineages.sort(key=lambda lineage: lineage.newest.qualified)
        numbers = {spelling(each.newest.qualified): len(rows) + n for n, each in enumerate(lineages)}
        for lineage in lineages:
            symbol = lineage.newest
            scope = numbers.get(next(scopes_of(symbol), ""))
            states = _states(history.series, tree, lineage)
            rows.append((symbol.qualified, symbol.kind, scope, states, sorted(lineage.breaks.items())))
    return rows


def _states(series: Series, tree: TreeHistory, lineage: Lineage) -> list[State]:
    states: list[State] = []
    # Doxygens spell one declaration in different ways, so the text is kept until it really changes.
    signatures: dict[int, str] = {}
    for position, release in enumerate(series.releases):
        is_absent = lineage.presence(position) == "absent" or position in lineage.internal
        state: State = position, "absent" if is_absent else "unknown"
        if not is_absent and (symbol := lineage.symbols.get(position)):
            before = tree.previous.get(position, -1)
            kept = signatures.get(before, next(reversed(signatures.values()), None))
            is_new = position in lineage.changed or kept is None
            signatures[position] = declaration_text(symbol, False) if is_new or not kept else kept
            url = folder_of(tree.trees[position], release) + symbol.url
            state = position, (signatures[position], url, is_deprecated(symbol))
        if not states or states[-1][1] != state[1]:
            states.append(state)
    return states
