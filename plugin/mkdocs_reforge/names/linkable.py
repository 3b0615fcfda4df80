"""Everything in a tree that has a name. Links, embeds, search and the inventories all start from this."""

import posixpath
from collections import defaultdict
from collections.abc import Iterator

from msgspec.structs import replace

from mkdocs_reforge.model.reference import Reference, Summary
from mkdocs_reforge.model.symbols import Location, Symbol, is_source_file
from mkdocs_reforge.names.parser import parse_type

#: Between a page's title and a section's, in the section's qualified name.
SECTION_SEPARATOR = "/"


def linkable(reference: Reference) -> list[Symbol]:
    """Its symbols, the files that have nothing but a listing, and the titles of its pages and sections."""
    documented = {symbol.qualified for symbol in reference.symbols if symbol.kind == "file"}
    listed = [
        Symbol(posixpath.basename(path), path, "file", url)
        for url, path in reference.listings.items()
        if path not in documented
    ]
    titles = [title for page in reference.pages.values() for title in _titles(page)]
    return [*_declared_once(reference), *listed, *titles]


def _titles(page: Summary) -> Iterator[Symbol]:
    title = page.symbol.qualified if page.symbol else page.title
    if page.kind in ("prose", "foreign") and title and page.url != "graph_legend.html":
        yield Symbol(title, title, "page", page.url)
    for heading in page.headings:
        qualified = f"{title}{SECTION_SEPARATOR}{heading.label}" if title else heading.label
        yield Symbol(heading.label, qualified, "section", f"{page.url}{heading.url}")


def _declared_once(reference: Reference) -> Iterator[Symbol]:
    """Doxygen documents a global function twice: with its header, and with the file that defines it."""
    source_files = {
        member.url: page.symbol.qualified
        for page in reference.pages.values()
        if page.symbol and page.kind == "file" and is_source_file(page.symbol.name)
        for member in page.members
    }
    definitions = defaultdict(list)
    for symbol in reference.symbols:
        is_shared = symbol.kind in ("function", "variable") and "static" not in symbol.qualifiers
        if is_shared and symbol.url in source_files:
            definitions[symbol.qualified, symbol.kind].append(symbol)

    repeated, briefs = set(), {}
    for symbol in (symbol for symbol in reference.symbols if symbol.url not in source_files):
        for definition in definitions.get((symbol.qualified, symbol.kind), ()):
            # C has no overloads, so its parameters may be spelled in any way.
            if source_files[definition.url].endswith(".c") or _types(definition) == _types(symbol):
                repeated.add(definition.url)
                briefs[symbol.url] = symbol.brief or definition.brief

    for symbol in (symbol for symbol in reference.symbols if symbol.url not in repeated):
        if symbol.url in briefs:
            yield replace(symbol, brief=briefs[symbol.url])
        elif symbol.url in source_files and not symbol.defined:
            yield replace(symbol, defined=Location(source_files[symbol.url]))
        else:
            yield symbol


def _types(function: Symbol) -> list[tuple[str, int, int]]:
    types = (parse_type(parameter.type or parameter.name) for parameter in function.parameters)
    return [
        (type.name, type.pointers, type.references) for type in types if type.name != "void" or type.pointers
    ]
