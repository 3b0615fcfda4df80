"""Pairs the functions of one name that Doxygen lists with those that were measured."""

import re
from collections import Counter
from collections.abc import Collection, Sequence

from mkdocs_reforge.coverage.records import SourceFunction
from mkdocs_reforge.model.symbols import Parameter, Symbol
from mkdocs_reforge.names.parser import BUILT_IN_TYPES, parse_type, without_arguments

#: A compiler and Doxygen may place a function some lines apart, as at its return type or its brace.
_NEARBY_LINES = 3
_WORD = re.compile(r"[A-Za-z_]\w*")
_BOUNDS = re.compile(r"\[.*\]")
_ARGUMENTS = re.compile(r"<.*>")
_LONG, _UNSIGNED_LONG = ("long", "long long", "int"), ("unsigned long", "unsigned long long", "unsigned")
#: What the standard's aliases stand for, on any common platform.
_ALIASES = {
    "int8_t": ("char",),
    "uint8_t": ("unsigned char",),
    "int16_t": ("short",),
    "uint16_t": ("unsigned short",),
    "int32_t": ("int", "long"),
    "uint32_t": ("unsigned", "unsigned long"),
    "int64_t": _LONG[:2],
    "uint64_t": _UNSIGNED_LONG[:2],
    "size_t": _UNSIGNED_LONG,
    "ptrdiff_t": _LONG,
    "string": ("basic_string",),
    "wstring": ("basic_string",),
    "string_view": ("basic_string_view",),
    "ostream": ("basic_ostream",),
    "istream": ("basic_istream",),
}


def pair_overloads(
    symbols: Sequence[Symbol],
    routines: Sequence[SourceFunction],
    fits: Collection[tuple[int, int]],
    classes: Collection[str],
) -> list[tuple[int, int]]:
    """Returns the pairs of indexes in `fits` where each side is the other's single best match.

    `classes` are the unqualified names that are known not to be aliases.
    """
    scores = {
        (s, r): score for s, r in fits if (score := _score(symbols[s], routines[r], classes)) is not None
    }
    pairs = []
    for level in sorted(set(scores.values()), reverse=True):
        best = [pair for pair, score in scores.items() if score == level]
        ours, theirs = Counter(s for s, _ in best), Counter(r for _, r in best)
        pairs += [(s, r) for s, r in best if ours[s] == theirs[r] == 1]
        scores = {(s, r): score for (s, r), score in scores.items() if s not in ours and r not in theirs}
    return pairs


def _score(symbol: Symbol, routine: SourceFunction, classes: Collection[str]) -> tuple[int, int] | None:
    """Their distance in lines and their similarity, or None if they cannot be the same function."""
    similarity = _similarity(symbol, routine, classes)
    if not (symbol.defined and symbol.defined.line and routine.line):
        return None if similarity is None else (-_NEARBY_LINES - 1, similarity)
    distance = abs(symbol.defined.line - routine.line)
    if distance == 0:
        return 0, -1 if similarity is None else similarity
    return None if similarity is None else (-min(distance, _NEARBY_LINES + 1), similarity)


def _similarity(symbol: Symbol, routine: SourceFunction, classes: Collection[str]) -> int | None:
    if routine.parameters is None:
        return 0
    written = [_decayed(p) for p in symbol.parameters if p.name or p.type not in ("", "void")]
    if routine.const != ("const" in symbol.qualifiers):
        return None
    if any("..." in p.type + p.name for p in symbol.parameters):
        return 0 if len(routine.parameters) >= len(written) - 1 else None
    if len(written) != len(routine.parameters):
        return None
    owner = without_arguments(symbol.qualified).split("::")[-2:-1]
    # A template's parameter may be named like a class.
    placeholders = _WORD.findall(
        " ".join([*symbol.template_parameters, *_ARGUMENTS.findall(symbol.qualified)])
    )
    similarity = 0
    for ours, theirs in zip(map(parse_type, written), map(parse_type, routine.parameters), strict=True):
        shaped_alike = (ours.pointers, ours.references) == (theirs.pointers, theirs.references)
        if theirs.name == ours.name or theirs.name in _ALIASES.get(ours.name, ()):
            if not shaped_alike or (ours.const != theirs.const and ours.pointers + ours.references):
                return None
            similarity += 2
        elif (
            (ours.name in classes and ours.name not in placeholders)
            or ours.name in _ALIASES
            or set(ours.name.split()) <= BUILT_IN_TYPES
            or ours.pointers > theirs.pointers
            or (ours.references and not theirs.references)
        ):
            return None
        elif [theirs.name] == owner and symbol.name in (theirs.name, "operator="):
            return None  # The compiler's own copy or move.
        else:  # An alias or a template's parameter.
            similarity += shaped_alike
    # Doxygen lists what `using Base::f` brings in beside the override that hides it.
    return 2 * similarity + ("override" in symbol.qualifiers)


def _decayed(parameter: Parameter) -> str:
    """Its type as a compiler records it: an array is a pointer, and `(*)` if it is to arrays."""
    dimensions = (parameter.type + parameter.name).count("[")
    return _BOUNDS.sub("", parameter.type) + ("", "*", "(*)")[min(dimensions, 2)]
