"""Pairs the symbols of two versions, and finds how each pair differs."""

from collections import defaultdict
from collections.abc import Hashable, Iterator
from difflib import SequenceMatcher
from itertools import product

from mkdocs_reforge.changes.api import Api
from mkdocs_reforge.changes.declarations import declaration_of, is_deprecated, scopes_of, spelling
from mkdocs_reforge.changes.pairing import Pairing
from mkdocs_reforge.changes.records import Aspect, SymbolChange
from mkdocs_reforge.model.symbols import CLASS_KINDS, Symbol, is_source_file
from mkdocs_reforge.model.urls import anchor_of
from mkdocs_reforge.names.parser import TOKEN, split_scope, template_name

#: Among more pairs of changed overloads than this, a similarity is chance.
_MOST_CANDIDATES = 400
_LEAST_SIMILARITY = 0.6
_OPENNESS = ("private", "package", "protected", "public")
_SCOPES = CLASS_KINDS | {"namespace", "enum"}


def compare_symbols(old: Api, new: Api) -> list[SymbolChange]:
    found = _pair(old.symbols, new.symbols)
    changes = []
    for before, after in found.pairs:
        aspects = _of_declaration(before, after, old, new) + _of_description(before, after, old, new)
        if aspects:
            narrowed = _OPENNESS.index(after.access) < _OPENNESS.index(before.access)
            breaking = ("signature" in aspects or ("access" in aspects and narrowed)) and old.is_public(
                before
            )
            changes.append(SymbolChange(before, after, aspects, breaking))
    for symbol, inside in folded([symbol for symbol in found.old if new.rules_out(symbol, old)]):
        changes.append(SymbolChange(symbol, None, breaking=old.is_public(symbol), inside=inside))
    for symbol, inside in folded([symbol for symbol in found.new if old.rules_out(symbol, new)]):
        changes.append(SymbolChange(None, symbol, inside=inside))
    return in_order(changes)


def in_order(changes: list[SymbolChange]) -> list[SymbolChange]:
    return sorted(changes, key=lambda change: (change.symbol.qualified, change.symbol.signature))


def _pair(old: list[Symbol], new: list[Symbol]) -> Pairing[Symbol]:
    found = Pairing[Symbol]([], [])
    for namesakes in Pairing(old, new).groups(lambda symbol: spelling(symbol.qualified)):
        namesakes.take(lambda symbol: (symbol.kind, symbol.signature, symbol.wording))
        namesakes.take(lambda symbol: declaration_of(symbol)[:2])
        namesakes.take(lambda symbol: (symbol.kind, declaration_of(symbol).overload))
        # If one overload was removed and one was added, they are a pair, however different.
        namesakes.take(lambda _: None, lambda left: len(left.old) == len(left.new) == 1)
        if 0 < len(namesakes.old) * len(namesakes.new) <= _MOST_CANDIDATES:
            _take_most_similar(namesakes)
        found.pairs += namesakes.pairs
        found.old += namesakes.old
        found.new += namesakes.new
    return found


def _take_most_similar(found: Pairing[Symbol]) -> None:
    olds, news = dict(enumerate(found.old)), dict(enumerate(found.new))
    similarity = {(i, j): _similarity(olds[i], news[j]) for i, j in product(olds, news)}
    for i, j in sorted(similarity, key=similarity.__getitem__, reverse=True):
        if i in olds and j in news and similarity[i, j] >= _LEAST_SIMILARITY:
            found.pairs.append((olds.pop(i), news.pop(j)))
    found.old, found.new = list(olds.values()), list(news.values())


def _similarity(old: Symbol, new: Symbol) -> float:
    """A parameter's name says more of what it is than its type does."""
    names = [{parameter.name for parameter in symbol.parameters} - {""} for symbol in (old, new)]
    shared = len(names[0] & names[1]) / max(1, len(names[0] | names[1]))
    return shared + SequenceMatcher(None, TOKEN.findall(old.signature), TOKEN.findall(new.signature)).ratio()


def _of_declaration(old: Symbol, new: Symbol, old_api: Api, new_api: Api) -> tuple[Aspect, ...]:
    written = [(s.signature, s.qualifiers, s.template_parameters, s.access, s.value) for s in (old, new)]
    if written[0] == written[1] or (old_api.is_untouched(old) and new_api.is_untouched(new)):
        return ()
    is_virtual = old_api.overrides(old) and new_api.overrides(new)
    before, after = declaration_of(old, is_virtual), declaration_of(new, is_virtual)
    # A class's page declares its template only above a detailed description. Its title always counts it.
    is_hidden = {old.kind, new.kind} <= CLASS_KINDS and not (old.signature and new.signature)
    differs = before.overload != after.overload or (before.rest != after.rest and not is_hidden)
    names = zip(before.names, after.names, strict=False)
    found: dict[Aspect, bool] = {
        "signature": differs,
        "access": old.access != new.access,
        "value": bool(before.value and after.value) and before.value != after.value,
        "names": not differs and any(one and other and one != other for one, other in names),
    }
    return tuple(aspect for aspect in found if found[aspect])


def _of_description(old: Symbol, new: Symbol, old_api: Api, new_api: Api) -> tuple[Aspect, ...]:
    if is_deprecated(old) != is_deprecated(new):
        return ("deprecated",) if is_deprecated(new) else ("undeprecated",)
    differs = old.wording != new.wording and old_api.own_wording(old) != new_api.own_wording(new)
    return ("documentation",) if differs else ()


def folded(symbols: list[Symbol]) -> Iterator[tuple[Symbol, list[Symbol]]]:
    """The outermost symbols, each with those of the others that are inside it."""
    scopes = {spelling(symbol.qualified): symbol for symbol in symbols if symbol.kind in _SCOPES}
    inside = defaultdict(list)
    outermost = []
    for symbol in symbols:
        if holders := [scopes[name] for name in scopes_of(symbol) if name in scopes]:
            inside[id(holders[-1])].append(symbol)
        else:
            outermost.append(symbol)
    return ((symbol, inside[id(symbol)]) for symbol in outermost)


def compare_names(old: list[Symbol], new: list[Symbol]) -> list[SymbolChange]:
    found = Pairing(old, new)
    # Only anchors distinguish overloads, and only if Doxygen did not change them.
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
    """Some arrays do not give a member's scope, and a short page name does not even give the kind."""
    return any(
        symbol.qualified == symbol.name if anchor_of(symbol.url) else symbol.kind in ("group", "file")
        for symbol in group.old + group.new
    )


def _may_be_used(symbol: Symbol) -> bool:
    return symbol.kind != "directory" and not is_source_file(symbol.name)
