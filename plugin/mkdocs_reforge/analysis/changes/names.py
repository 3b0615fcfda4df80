"""Compares symbols of which only names and URLs are known, as in a navtree."""

from collections.abc import Hashable

from mkdocs_reforge.analysis.changes.declarations import spelling
from mkdocs_reforge.analysis.changes.pairing import Pairing
from mkdocs_reforge.analysis.changes.symbols import folded, in_order
from mkdocs_reforge.model.changes import SymbolChange
from mkdocs_reforge.model.symbols import Symbol, is_source_file
from mkdocs_reforge.model.urls import anchor_of
from mkdocs_reforge.names.parser import split_scope, template_name


def compare_names(old: list[Symbol], new: list[Symbol]) -> list[SymbolChange]:
    found = Pairing(old, new)
    # Only their anchors tell overloads apart, where Doxygen has kept them.
    found.take(lambda symbol: (spelling(symbol.qualified), anchor_of(symbol.url)))
    found.take(lambda symbol: (spelling(symbol.qualified), bool(anchor_of(symbol.url))))
    found.take(lambda symbol: (symbol.name, anchor_of(symbol.url) or id(symbol)), _has_hashes)
    found.take(_bare_name, _lacks_a_scope)
    # A directory's page is named by a digest of its whole path, and another root changes them all.
    folders = [(before.url, after.url) for before, after in found.pairs if before.kind == "directory"]
    if folders and all(before != after for before, after in folders):
        found.old, found.new = ([s for s in side if s.kind != "directory"] for side in (found.old, found.new))
    removed = [SymbolChange(s, None, (), _may_be_used(s), inside) for s, inside in folded(found.old)]
    return in_order(removed + [SymbolChange(None, s, inside=inside) for s, inside in folded(found.new)])


def _bare_name(symbol: Symbol) -> Hashable:
    if anchor_of(symbol.url):
        return True, spelling(symbol.name)
    name = split_scope(symbol.name)[1] if "::" in symbol.name else symbol.name
    return False, template_name(name.rpartition("/")[2])


def _has_hashes(group: Pairing[Symbol]) -> bool:
    return all(len(anchor_of(symbol.url)) > 30 for symbol in group.new)


def _lacks_a_scope(group: Pairing[Symbol]) -> bool:
    """Some arrays do not tell a member's scope, and a page with a short name tells not even its kind."""
    return any(
        symbol.qualified == symbol.name if anchor_of(symbol.url) else symbol.kind in ("group", "file")
        for symbol in group.old + group.new
    )


def _may_be_used(symbol: Symbol) -> bool:
    return symbol.kind != "directory" and not is_source_file(symbol.name)
