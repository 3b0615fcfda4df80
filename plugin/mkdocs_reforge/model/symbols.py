"""The named things of an API."""

from typing import Any, Literal

from msgspec import Struct
from msgspec.structs import asdict

#: Kinds that have a page of their own.
CompoundKind = Literal[
    "class", "struct", "union", "interface", "concept", "namespace", "module", "file", "directory", "group"
]
#: `member` is for a member whose kind the input does not give.
MemberKind = Literal[
    "function", "variable", "typedef", "enum", "enumerator", "macro", "property", "event", "friend", "member"
]
#: Pages of prose and their sections are no part of an API, but their titles are names too.
TitleKind = Literal["page", "section"]
SymbolKind = Literal[CompoundKind, MemberKind, TitleKind]
Access = Literal["public", "protected", "package", "private"]

CLASS_KINDS: frozenset[SymbolKind] = frozenset({"class", "struct", "union", "interface"})
TITLE_KINDS: frozenset[SymbolKind] = frozenset({"page", "section"})
#: The qualifiers that matter to a user, and that Doxygen shows in a declaration, as labels, or both.
SPECIFIERS = ("static", "explicit", "virtual", "pure virtual", "constexpr", "mutable", "final", "delete")
_SOURCE_SUFFIXES = (".c", ".cc", ".cpp", ".cxx", ".c++", ".m", ".mm", ".cu")


class Parameter(Struct, frozen=True, omit_defaults=True):
    type: str = ""
    name: str = ""
    default: str = ""


class Location(Struct, frozen=True, omit_defaults=True):
    """A place in the source code. `file` is as the page names it, often without its folders."""

    file: str
    line: int | None = None
    url: str | None = None


class Symbol(Struct, omit_defaults=True):
    """All of its fields are plain text."""

    name: str
    #: With its scope, as in `ns::Task::run`. For a file or directory, its path.
    qualified: str
    kind: SymbolKind
    url: str
    signature: str = ""
    brief: str = ""
    parameters: tuple[Parameter, ...] = ()
    template_parameters: tuple[str, ...] = ()
    #: `static`, `virtual`, `const` and the like.
    qualifiers: tuple[str, ...] = ()
    access: Access = "public"
    deprecated: bool = False
    defined: Location | None = None
    #: A digest of the words of its description, so that versions compare without their pages.
    wording: str = ""
    #: A macro's body or a variable's initialiser, where it is too long for the signature.
    #: For an enumerator with no initialiser, the one that it would have.
    value: str = ""


def is_source_file(path: str) -> bool:
    """Whether a file is compiled, and not included."""
    return path.lower().endswith(_SOURCE_SUFFIXES)


def symbol_record(symbol: Symbol) -> dict[str, Any]:
    """Every field is always there, so that a reader needs no defaults."""
    record = asdict(symbol)
    del record["wording"], record["value"]
    record["parameters"] = [asdict(parameter) for parameter in symbol.parameters]
    record["defined"] = symbol.defined and asdict(symbol.defined)
    return record
