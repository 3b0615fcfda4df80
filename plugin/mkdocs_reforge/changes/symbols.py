"""Pairs the symbols of two versions, and finds how each pair differs."""

from collections import defaultdict
from collections.abc import Hashable, Iterator
from difflib import SequenceMatcher
from itertools import product

from msgspec.structs import replace

from mkdocs_reforge.changes.api import Api
from mkdocs_reforge.changes.classes import ClassJudge
from mkdocs_reforge.changes.declarations import FUNCTIONS, declaration_of, is_deprecated, scopes_of, spelling
from mkdocs_reforge.changes.pairing import Pairing
from mkdocs_reforge.changes.records import (
    HARMLESS,
    OPENNESS,
    Aspect,
    SymbolChange,
    Verdict,
    binary,
    breaking,
    code,
    worst,
)
from mkdocs_reforge.changes.types import covers
from mkdocs_reforge.changes.verdicts import Judge
from mkdocs_reforge.model.navigation import Link
from mkdocs_reforge.model.symbols import CLASS_KINDS, Symbol, is_source_file
from mkdocs_reforge.model.urls import anchor_of
from mkdocs_reforge.names.parser import TOKEN, split_scope, template_name

#: Among more pairs of changed overloads than this, a similarity is chance.
_MOST_CANDIDATES = 400
_LEAST_SIMILARITY = 0.6
_NOT_PUBLIC = Verdict(reason="It is not part of the public API.")
_UNDOCUMENTED = Verdict(
    reason="A header still declares it, perhaps under an #if. The pages do not say when that holds."
)
_NEWLY_DOCUMENTED = Verdict(reason="Its header already declared it.")
_SCOPES = CLASS_KINDS | {"namespace", "enum"}


def compare_symbols(old: Api, new: Api) -> list[SymbolChange]:
    found, judge = pair_symbols(old.symbols, new.symbols), Judge(old, new)
    classes = ClassJudge(judge)
    changes = [change for pair in found.pairs if (change := _changed(judge, classes, *pair))]
    for symbol, inside in folded([symbol for symbol in found.old if new.rules_out(symbol, old)]):
        changes.append(_gone(judge, classes, symbol, inside))
    judged = {id(symbol) for change in changes for symbol in (change.old, change.new)}
    added = [symbol for symbol in found.new if id(symbol) not in judged and old.rules_out(symbol, new)]
    # A namespace that only had no page does not bring its members with it.
    added = [symbol for symbol in added if symbol.kind != "namespace" or not old.has_scope(symbol)]
    for symbol, inside in folded(added):
        verdict = _of_addition(judge, symbol, judged)
        change = SymbolChange(None, symbol, (), verdict, inside, new.is_public(symbol))
        if not verdict.breaking and still_declared(Judge(new, old), symbol):
            change.verdict, change.was_declared = _NEWLY_DOCUMENTED, True
        changes.append(change)
    return in_order(changes)


def _changed(judge: Judge, classes: ClassJudge, old: Symbol, new: Symbol) -> SymbolChange | None:
    aspects = _of_declaration(old, new, judge.old, judge.new)
    if not aspects and (judge.old.is_cut_off(old) or judge.new.is_cut_off(new)):
        return None  # Its description, or its members, may be in the part that is lost.
    if (old.kind, new.kind) == ("variable", "function") and _is_still_a_variable(judge, old):
        aspects = ()
    if old.kind == new.kind == "enumerator" and judge.former_enum(old, new):
        aspects = ("signature", *aspects)
    verdicts = [judge.of_pair(old, new)] if set(aspects) - {"names"} else []
    twin = None
    if old.kind in CLASS_KINDS:
        twin = new if new.kind in CLASS_KINDS else judge.new.class_named(new.qualified)
    if twin and not (judge.old.is_untouched(old) and judge.new.is_untouched(twin)):
        as_a_whole = list(classes.changes(old, twin))
        aspects += tuple(dict.fromkeys(aspect for aspect, _ in as_a_whole))
        verdicts += [verdict for _, verdict in as_a_whole]
    verdict = worst(verdicts)
    if aspects and not verdict.reason:
        verdict = Verdict(reason="Code that uses it needs no change.")
    if not (aspects := aspects + _of_description(old, new, judge.old, judge.new)):
        return None
    is_public = judge.old.is_public(old)
    return SymbolChange(
        old, new, aspects, verdict if is_public or not verdicts else _NOT_PUBLIC, [], is_public
    )


def _gone(judge: Judge, classes: ClassJudge, symbol: Symbol, inside: list[Symbol]) -> SymbolChange:
    """Its old name may still work: through a base, an alias or an overload, or without documentation."""
    old, new = judge.old, judge.new
    scopes = (each for name in scopes_of(symbol) for each in new.named(name) if each.kind in _SCOPES)
    change = SymbolChange(symbol, None, (), breaking("Code that uses it no longer compiles."), inside)
    change.scope = next((Link(each.qualified, each.url) for each in scopes), None)
    used = [each for each in (inside if symbol.kind == "namespace" else [symbol]) if old.is_public(each)]
    declared = [still_declared(judge, each) for each in used]
    if not used:
        change.verdict, change.is_public = _NOT_PUBLIC, False
    elif all(declared):
        if closed := next(
            (d for d, s in zip(declared, used, strict=True) if d and OPENNESS[d.access] < OPENNESS[s.access]),
            None,
        ):
            change.verdict = breaking(f"It is now {closed.access}.")
        else:
            change.aspects, change.verdict = ("undocumented",), _UNDOCUMENTED
    elif classes.keeps_implicitly(symbol):
        change.verdict = binary("The compiler now writes it.")
    elif wider := _wider_specialisation(new, symbol, inside):
        change.verdict = binary(f"{code(wider.qualified)} now takes its place.")
    elif judge.has_other_operator(symbol):
        change.verdict = binary("The operator is now declared elsewhere, and is used as before.")
    elif found := new.look_up(symbol):
        is_function = symbol.kind in FUNCTIONS and found[0].kind in FUNCTIONS
        same = next(
            (each for each in found if not is_function or judge.has_same_parameters(symbol, each)), None
        )
        change.verdict = judge.of_function(symbol, same) if is_function else judge.of_pair(symbol, found[0])
        if same and spelling(same.qualified) != spelling(symbol.qualified) and not inside:
            change.new, change.aspects = same, ("moved",)
            if not change.verdict.breaking:
                change.verdict = binary(f"It is now {code(same.qualified)}, which its old name still finds.")
        elif not change.verdict.breaking:
            change.verdict = binary("Its calls still compile, and now go to another overload.")
    return change


def _wider_specialisation(api: Api, old: Symbol, members: list[Symbol]) -> Symbol | None:
    """As `convert<vector<T, A>>` is to `convert<vector<T>>`. It must have members of the same names."""
    if old.kind not in CLASS_KINDS or "<" not in old.name:
        return None
    names = {member.name for member in members if member.access != "private"}
    for new in (each for each in api.symbols if each.kind in CLASS_KINDS and "<" in each.name):
        if template_name(new.qualified) == template_name(old.qualified):
            source = api.headers.source_of(new)
            parameters = api.template_names(source.symbol if source else new)
            offered = {member.name for member in api.documented(new) if member.access != "private"}
            if names <= offered and covers(new.qualified, old.qualified, parameters):
                return new
    return None


def _is_still_a_variable(judge: Judge, symbol: Symbol) -> bool:
    """Doxygen takes `void (CDECL *hook)(int)` for a function."""
    declared = still_declared(judge, symbol)
    return bool(declared and declared.kind == "variable")


def still_declared(judge: Judge, symbol: Symbol) -> Symbol | None:
    """A declaration in a listing of the new version that takes its place."""
    before = list(judge.old.headers.declarations(symbol))
    # An outer scope counts only if no listing opens its own, as where a macro does that.
    scope = next(scopes_of(symbol), "")
    before = [each for each in before if split_scope(each[0])[1] == split_scope(scope)[1]] or before
    keys = {key for key, _ in before} or {scope}
    found = (each for _, each in judge.new.headers.declarations(symbol, keys))
    after = [replace(each, qualified=symbol.qualified) for each in found if "delete" not in each.qualifiers]
    is_untouched = before and {each.signature for _, each in before} <= {each.signature for each in after}
    if symbol.kind not in FUNCTIONS or is_untouched:
        return max(after, key=lambda each: OPENNESS[each.access], default=None)
    functions = [each for each in after if each.kind in FUNCTIONS]
    overload = declaration_of(symbol).overload
    if same := next((each for each in functions if declaration_of(each).overload == overload), None):
        return same
    # Doxygen misreads a function whose type is in a macro, as in `API(int) f()`.
    is_hidden = functions and not judge.new.look_up(symbol) and not judge.old.can_be_overridden(symbol)
    return functions[0] if is_hidden and not judge.why_calls_fail(symbol, functions) else None


def _of_addition(judge: Judge, symbol: Symbol, judged: set[int]) -> Verdict:
    """A new function can hide those of a base, make a call ambiguous, or be a final override."""
    is_rival = symbol.kind == "function" and symbol.name != "operator="
    for old in judge.old.look_up(symbol) if is_rival else ():
        if old.kind in FUNCTIONS and id(old) not in judged and judge.old.is_public(old):
            why = judge.why_calls_fail(old, judge.new.look_up(symbol))
            if why and split_scope(old.qualified)[0] != split_scope(symbol.qualified)[0]:
                return breaking(f"It hides {code(old.qualified)}.")
            if not why and judge.old.can_be_overridden(old) and judge.has_same_parameters(old, symbol):
                why = judge.why_not_overridden(old, symbol)
            if why:
                return breaking(why)
    return HARMLESS


def in_order(changes: list[SymbolChange]) -> list[SymbolChange]:
    return sorted(changes, key=lambda change: (change.symbol.qualified, change.symbol.signature))


def pair_symbols(old: list[Symbol], new: list[Symbol]) -> Pairing[Symbol]:
    found = Pairing[Symbol]([], [])
    for namesakes in Pairing(old, new).groups(lambda symbol: spelling(symbol.qualified)):
        if len(namesakes.old) == len(namesakes.new) == 1:
            found.pairs.append((namesakes.old[0], namesakes.new[0]))
            continue
        namesakes.take(lambda symbol: (symbol.kind, symbol.signature, symbol.wording, symbol.url))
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
    if old.kind != new.kind and "namespace" in (old.kind, new.kind):
        return ("signature",)
    if {old.kind, new.kind} <= CLASS_KINDS and old_api.has_source(old) and new_api.has_source(new):
        templates = (
            [" ".join(p.split()) for p in api.template_of(s)] for api, s in ((old_api, old), (new_api, new))
        )
        return ("signature",) if next(templates) != next(templates) else ()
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
    removed = [SymbolChange(s, None, (), _of_removed_name(s), inside) for s, inside in folded(found.old)]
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


def _of_removed_name(symbol: Symbol) -> Verdict:
    may_be_used = symbol.kind != "directory" and not is_source_file(symbol.name)
    return breaking("It is no longer listed.") if may_be_used else _NOT_PUBLIC
