"""The alphabetical indexes, each on one page that filters as you type."""

import re
from itertools import groupby
from urllib.parse import quote, urlencode

from msgspec import Struct

from mkdocs_reforge.model.documents import Document, Heading
from mkdocs_reforge.model.reference import Reference
from mkdocs_reforge.model.symbols import SymbolKind
from mkdocs_reforge.rendering.templates import Templates

_FAMILIES = ("classes", "functions", "namespacemembers", "globals")
_OLD_PAGE = re.compile(r"[a-z]+(?:_(?P<kind>[a-z]{4}))?(?:_(?P<letter>.|0x\w+))?\.\w+")
#: By Doxygen's abbreviation in the name of an index page.
_OLD_KINDS: dict[str, SymbolKind] = {
    "func": "function",
    "vars": "variable",
    "type": "typedef",
    "enum": "enum",
    "eval": "enumerator",
    "defs": "macro",
    "prop": "property",
    "evnt": "event",
    "rela": "friend",
}


class IndexedName(Struct, frozen=True, array_like=True):
    name: str
    #: The class, namespace or file that it belongs to.
    owner: str
    kind: SymbolKind
    url: str


def indexed_names(reference: Reference) -> dict[str, list[IndexedName]]:
    """The names in each family of indexes. Overloads are one name."""
    scopes = {page.symbol.qualified: page.kind for page in reference.pages.values() if page.symbol}
    found: dict[str, dict[tuple[str, str], IndexedName]] = {family: {} for family in _FAMILIES}
    for page in reference.pages.values():
        for symbol in [page.symbol, *page.members] if page.symbol and page.kind == "class" else page.members:
            scope = symbol.qualified.removesuffix(symbol.name).rstrip(":.")
            if symbol is page.symbol:
                family = "classes"
            elif page.kind == "class" or scopes.get(scope) == "class":
                family = "functions"
            else:
                family = "namespacemembers" if scope else "globals"
            owner = scope or (page.symbol.name if page.symbol and family == "globals" else "")
            found[family].setdefault(
                (symbol.name, owner), IndexedName(symbol.name, owner, symbol.kind, symbol.url)
            )
    found["modulemembers"] = found["namespacemembers"]
    return {family: list(names.values()) for family, names in found.items()}


def render_name_index(templates: Templates, url: str, title: str, names: list[IndexedName]) -> Document:
    names = sorted(
        names, key=lambda entry: (_letter(entry) == "_", _spelling(entry), entry.name, entry.owner)
    )
    letters = [(letter, list(entries)) for letter, entries in groupby(names, _letter)]
    kinds = sorted({entry.kind for entry in names})
    content = templates.render("reference/alphabet.html", url=url, title=title, letters=letters, kinds=kinds)
    return Document(
        title, content, outline=[Heading(letter.upper(), f"index_{letter}") for letter, _ in letters]
    )


def old_index_view(name: str) -> tuple[str, str]:
    """The query and the anchor that show what an old page, such as `functions_vars_s.html`, listed."""
    old = _OLD_PAGE.fullmatch(name)
    kind, letter = (_OLD_KINDS.get(old["kind"]), old["letter"]) if old else (None, None)
    # Destructors have no letter of their own here.
    is_destructors = letter in ("~", "0x7e")
    query = urlencode({k: v for k, v in {"kind": kind, "filter": "~" * is_destructors}.items() if v})
    return query and f"?{query}", f"index_{quote(letter)}" if letter and not is_destructors else ""


def _spelling(entry: IndexedName) -> str:
    """A destructor stands with its constructor."""
    return entry.name.lower().removeprefix("~")


def _letter(entry: IndexedName) -> str:
    first = _spelling(entry)[:1]
    return first if first.isalpha() else "_"
