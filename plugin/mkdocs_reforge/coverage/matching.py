"""Joins measured files and functions to an API. Whatever is in doubt stays unjoined."""

import posixpath
import re
from collections import Counter, defaultdict
from collections.abc import Collection, Iterator, Mapping, Sequence

from msgspec import Struct

from mkdocs_reforge.coverage.report import SourceFunction
from mkdocs_reforge.model.coverage import Tally
from mkdocs_reforge.model.navigation import Link
from mkdocs_reforge.model.paths import folders_of, match_tails
from mkdocs_reforge.model.reference import Reference
from mkdocs_reforge.model.symbols import CLASS_KINDS, Parameter, Symbol
from mkdocs_reforge.model.urls import page_of
from mkdocs_reforge.names.parser import BUILT_IN_TYPES, normalised, parse_type, split_scope, without_arguments

#: More overloads than this of one name are not worth the time that pairing them takes.
_MOST_PAIRS = 40_000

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


class LocatedFunction(Struct):
    """A function, with the path of its file in the report."""

    path: str
    routine: SourceFunction


class FileMatches(Struct):
    """By path in the report: the URLs of a file's page and of its listing."""

    pages: dict[str, str]
    listings: dict[str, str]
    ambiguous: list[str]


class Scope(Struct):
    """What was measured of a class or a namespace."""

    symbol: Symbol
    routines: list[LocatedFunction]

    @property
    def lines(self) -> Tally:
        # Functions that start on the same line have the same lines.
        return sum(
            {(placed.path, placed.routine.line): placed.routine.lines for placed in self.routines}.values(),
            Tally(),
        )


def match_files(reference: Reference, origins: Mapping[str, str]) -> FileMatches:
    documented = {
        url: page.symbol.qualified
        for url, page in reference.pages.items()
        if page.kind == "file" and page.symbol
    }
    pages, listings = match_tails(origins, documented), match_tails(origins, reference.listings)
    return FileMatches(pages.pairs, listings.pairs, sorted({*pages.ambiguous, *listings.ambiguous}))


def match_directories(reference: Reference, files: FileMatches, origins: Mapping[str, str]) -> dict[str, str]:
    """The report's folder for each directory page, where all the files joined in it agree on one."""
    directories = {url: page.symbol for url, page in reference.pages.items() if page.kind == "directory"}
    by_path = {symbol.qualified: url for url, symbol in directories.items() if symbol}
    found = defaultdict(set)
    for path, url in (*files.pages.items(), *files.listings.items()):
        trail = [link for link in reference.pages[url].trail if link.url in directories]
        if not trail and url in reference.listings:  # The listing of an undocumented file may have none.
            trail = [Link(folder, by_path.get(folder)) for folder in folders_of(reference.listings[url])]
        above = zip(trail[::-1], folders_of(path)[::-1], origins[path].split("/")[-2::-1], strict=False)
        for link, folder, name in above:
            if not link.url or posixpath.basename(link.label.rstrip("/")) != name:
                break
            found[link.url].add(folder)
    return {url: folders.pop() for url, folders in found.items() if len(folders) == 1}


def match_functions(
    reference: Reference, files: FileMatches, routines: list[LocatedFunction]
) -> list[tuple[Symbol, LocatedFunction]]:
    measured = defaultdict(list)
    documented: defaultdict[str, dict[str, Symbol]] = defaultdict(dict)
    for placed in routines:
        measured[normalised(placed.routine.name)].append(placed)
    for symbol in functions_of(reference):
        documented[compiled_name(symbol)].setdefault(symbol.url, symbol)
    classes = {split_scope(without_arguments(s.name))[1] for s in reference.symbols if s.kind in CLASS_KINDS}
    classes -= {symbol.name for symbol in reference.symbols if symbol.kind == "typedef"}
    paths = {url: path for path, url in (*files.pages.items(), *files.listings.items())}

    joined = []
    for name, by_url in documented.items():
        symbols, candidates = list(by_url.values()), measured.get(name, [])
        if len(symbols) * len(candidates) > _MOST_PAIRS:
            continue
        # A function may be on several pages: where it is declared and defined, and where it is a friend.
        pages = defaultdict(list)
        for symbol in symbols:
            pages[page_of(symbol.url) if "::" not in name or symbol.kind == "friend" else ""].append(symbol)
        for group in pages.values():
            fits = [
                (s, r)
                for s, symbol in enumerate(group)
                for r, placed in enumerate(candidates)
                if _may_be_in(symbol, placed.path, paths, files) and _may_befriend(symbol, placed.routine)
            ]
            pairs = pair_overloads(group, [placed.routine for placed in candidates], fits, classes)
            joined += [(group[s], candidates[r]) for s, r in pairs]
    done, taken = {symbol.url for symbol, _ in joined}, {id(placed) for _, placed in joined}
    free = [placed for placed in routines if id(placed) not in taken]
    return joined + list(_by_place([s for s in functions_of(reference) if s.url not in done], free, paths))


def _by_place(
    symbols: list[Symbol], routines: list[LocatedFunction], paths: Mapping[str, str]
) -> Iterator[tuple[Symbol, LocatedFunction]]:
    """A name on its very line needs no scope, which differs for Python and for inline namespaces."""
    measured, documented = defaultdict(list), defaultdict(list)
    for placed in routines:
        measured[placed.path, placed.routine.line, normalised(placed.routine.name).split("::")[-1]].append(
            placed
        )
    for symbol in symbols:
        if symbol.defined and symbol.defined.line and (path := paths.get(page_of(symbol.defined.url or ""))):
            documented[path, symbol.defined.line, normalised(symbol.name)].append(symbol)
    for place, found in documented.items():
        if len(found) == len(measured[place]) == 1:
            yield found[0], measured[place][0]


def match_scopes(
    reference: Reference, routines: list[LocatedFunction], refused: Collection[str]
) -> list[Scope]:
    """A class that shares its name, as with a specialisation, or has code in a refused file, is left out."""
    symbols = defaultdict(list)
    for symbol in reference.symbols:
        if symbol.kind in CLASS_KINDS or symbol.kind == "namespace":
            symbols[normalised(without_arguments(symbol.qualified))].append(symbol)
    members = defaultdict(list)
    for placed in routines:
        names = normalised(placed.routine.name).split("::")
        for depth in range(1, len(names)):
            members["::".join(names[:depth])].append(placed)
    return [
        Scope(named[0], members[name])
        for name, named in symbols.items()
        if len(named) == 1 and members[name] and not any(placed.path in refused for placed in members[name])
    ]


def functions_of(reference: Reference) -> list[Symbol]:
    """The functions that have a body to measure, which an explicit instantiation does not."""
    functions = [
        symbol
        for symbol in reference.symbols
        if symbol.kind == "function" or (symbol.kind == "friend" and symbol.parameters)
        if "delete" not in symbol.qualifiers and "pure virtual" not in symbol.qualifiers
    ]
    templates = {symbol.qualified for symbol in functions if symbol.template_parameters}
    return [s for s in functions if s.defined or not _instantiates(s, templates)]


def _instantiates(symbol: Symbol, templates: Collection[str]) -> bool:
    name = without_arguments(symbol.name)
    return name != symbol.name and symbol.qualified.removesuffix(symbol.name) + name.strip() in templates


def compiled_name(symbol: Symbol) -> str:
    names = normalised(without_arguments(symbol.qualified)).split("::")
    if symbol.kind == "friend":  # It belongs to the scope around its class.
        del names[-2:-1]
    return "::".join(names)


def _may_befriend(symbol: Symbol, routine: SourceFunction) -> bool:
    """Many classes have a friend of one name, such as `operator==`, which takes that class."""
    if symbol.kind != "friend":
        return True
    owner = without_arguments(symbol.qualified).split("::")[-2:-1]
    return not set(owner).isdisjoint(re.findall(r"\w+", routine.suffix))


def _may_be_in(symbol: Symbol, path: str, paths: Mapping[str, str], files: FileMatches) -> bool:
    """Whether a function can be defined in the measured file at `path`."""
    if symbol.defined:
        if symbol.defined.url and (listed := paths.get(page_of(symbol.defined.url))):
            return listed == path
        return path not in files.listings and posixpath.basename(symbol.defined.file) == posixpath.basename(
            path
        )
    if "::" in symbol.qualified:
        return True
    # Any file may have a static function or a `main` of its own.
    is_private = "static" in symbol.qualifiers or symbol.name == "main"
    return not is_private or paths.get(page_of(symbol.url)) == path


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
