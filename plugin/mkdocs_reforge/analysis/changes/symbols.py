"""Pairs the symbols of two versions, and tells how each pair differs."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Iterator
from difflib import SequenceMatcher
from itertools import product

from mkdocs_reforge.analysis.changes.declarations import TOKEN, declaration_of, spelling
from mkdocs_reforge.model.changes import Aspect, SymbolChange
from mkdocs_reforge.model.symbols import CLASS_KINDS, Symbol, split_scope
from mkdocs_reforge.model.urls import anchor_of

Pair = tuple[Symbol, Symbol]

#: Among more pairs of changed overloads than this, a likeness is chance.
_MOST_CANDIDATES = 400
_LEAST_LIKENESS = 0.6
_OPENNESS = ("private", "package", "protected", "public")
_SCOPES = CLASS_KINDS | {"namespace", "enum"}


class Api:
    """One version's symbols, and what it can tell of others. This one has only names, as a navtree does."""

    def __init__(self, symbols: Iterable[Symbol]) -> None:
        self.symbols = list(symbols)

    def is_public(self, symbol: Symbol) -> bool:
        """Whether code outside the project can use one of its own symbols."""
        return True

    def rules_out(self, symbol: Symbol, other: "Api") -> bool:
        """Whether it would show a symbol of the other version, if it had it."""
        return True

    def is_untouched(self, symbol: Symbol) -> bool:
        """Whether the code that declares one of its own symbols is known to be the other version's too."""
        return False

    def own_wording(self, symbol: Symbol) -> str:
        """Nothing for one of its own methods that only repeats the description of the one it overrides."""
        return symbol.wording

    def overrides(self, symbol: Symbol) -> bool:
        """Whether one of its own methods is virtual without saying so."""
        return False


def compare_symbols(old: Api, new: Api) -> list[SymbolChange]:
    pairs, removed, added = _pair(old.symbols, new.symbols)
    changes = []
    for before, after in pairs:
        aspects = _of_declaration(before, after, old, new) + _of_description(before, after, old, new)
        if aspects:
            narrowed = _OPENNESS.index(after.access) < _OPENNESS.index(before.access)
            breaking = ("signature" in aspects or ("access" in aspects and narrowed)) and old.is_public(
                before
            )
            changes.append(SymbolChange(before, after, aspects, breaking))
    for symbol, inside in _folded([symbol for symbol in removed if new.rules_out(symbol, old)]):
        changes.append(SymbolChange(symbol, None, breaking=old.is_public(symbol), inside=inside))
    for symbol, inside in _folded([symbol for symbol in added if old.rules_out(symbol, new)]):
        changes.append(SymbolChange(None, symbol, inside=inside))
    return sorted(changes, key=lambda change: (change.symbol.qualified, change.symbol.signature))


def _pair(old: list[Symbol], new: list[Symbol]) -> tuple[list[Pair], list[Symbol], list[Symbol]]:
    """The pairs, and what is left of each side."""
    pairs: list[Pair] = []
    removed: list[Symbol] = []
    added: list[Symbol] = []
    for olds, news in _grouped(old, new, lambda symbol: spelling(symbol.qualified)):
        for key in (_as_written, _as_declared, _as_overloaded):
            if olds and news:
                olds, news = _take_equal(olds, news, key, pairs)
        olds, news = _take_alike(olds, news, pairs)
        removed += olds
        added += news
    # A navtree tells a member's scope in some arrays and not in others.
    for olds, news in _grouped(removed, added, lambda symbol: symbol.kind == "member" and symbol.name):
        if olds and news and olds[0].kind == "member" and any(s.qualified == s.name for s in olds + news):
            _take_equal(olds, news, _as_overloaded, pairs)
    paired = {id(symbol) for pair in pairs for symbol in pair}
    return pairs, [s for s in removed if id(s) not in paired], [s for s in added if id(s) not in paired]


def _grouped(
    old: list[Symbol], new: list[Symbol], key: Callable[[Symbol], Hashable]
) -> Iterable[tuple[list[Symbol], list[Symbol]]]:
    groups: defaultdict[Hashable, tuple[list[Symbol], list[Symbol]]] = defaultdict(lambda: ([], []))
    for side, symbols in enumerate((old, new)):
        for symbol in symbols:
            groups[key(symbol)][side].append(symbol)
    return groups.values()


def _as_written(symbol: Symbol) -> Hashable:
    """With no signature, only their anchors tell overloads apart."""
    return symbol.kind, symbol.signature or anchor_of(symbol.url), symbol.wording


def _as_declared(symbol: Symbol) -> Hashable:
    return declaration_of(symbol)[:2]


def _as_overloaded(symbol: Symbol) -> Hashable:
    return symbol.kind, declaration_of(symbol).overload


def _take_equal(
    old: list[Symbol], new: list[Symbol], key: Callable[[Symbol], Hashable], pairs: list[Pair]
) -> tuple[list[Symbol], list[Symbol]]:
    removed: list[Symbol] = []
    added: list[Symbol] = []
    for olds, news in _grouped(old, new, key):
        pairs += zip(olds, news, strict=False)
        removed += olds[len(news) :]
        added += news[len(olds) :]
    return removed, added


def _take_alike(old: list[Symbol], new: list[Symbol], pairs: list[Pair]) -> tuple[list[Symbol], list[Symbol]]:
    """The likest overloads pair first. One that went and one that came are a pair, however unlike."""
    if len(old) == len(new) == 1:
        pairs.append((old[0], new[0]))
        return [], []
    if len(old) * len(new) > _MOST_CANDIDATES:
        return old, new
    olds, news = dict(enumerate(old)), dict(enumerate(new))
    likeness = {(i, j): _likeness(old[i], new[j]) for i, j in product(olds, news)}
    for i, j in sorted(likeness, key=likeness.__getitem__, reverse=True):
        if i in olds and j in news and likeness[i, j] >= _LEAST_LIKENESS:
            pairs.append((olds.pop(i), news.pop(j)))
    return list(olds.values()), list(news.values())


def _likeness(old: Symbol, new: Symbol) -> float:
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
    if old.deprecated != new.deprecated:
        return ("deprecated",) if new.deprecated else ("undeprecated",)
    differs = old.wording != new.wording and old_api.own_wording(old) != new_api.own_wording(new)
    return ("documentation",) if differs else ()


def _folded(symbols: list[Symbol]) -> Iterator[tuple[Symbol, list[Symbol]]]:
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


def scopes_of(symbol: Symbol) -> Iterator[str]:
    """The spelling of each scope around it, from the nearest outwards."""
    name = "" if symbol.kind in ("file", "directory", "group") else symbol.qualified
    while name := split_scope(name)[0].rstrip(":."):
        yield spelling(name)
