"""The symbols of a navtree array that came without its pages. Only its names and URLs can tell of them."""

from collections.abc import Iterator
from posixpath import basename, splitext

from mkdocs_reforge.doxygen.identity import named_by_stem
from mkdocs_reforge.model.navigation import NavEntry
from mkdocs_reforge.model.symbols import Symbol
from mkdocs_reforge.model.urls import anchor_of, page_of
from mkdocs_reforge.names.parser import split_scope


def subject_of(array: NavEntry, url: str, fallback: str) -> Symbol:
    """What the array lists the contents of."""
    kind, name = named_by_stem(array.label.removesuffix("_dup")) or ("group", fallback)
    name = name or "Directory contents"
    return Symbol(name, name, kind, url)


def symbols_of(array: NavEntry, url: str) -> Iterator[tuple[NavEntry, Symbol]]:
    """Each entry with its symbol, which has an anchor of its own on the page at `url`."""
    taken: set[str] = set()

    def visit(entries: list[NavEntry], in_enum: bool) -> Iterator[tuple[NavEntry, Symbol]]:
        for entry in entries:
            stem = splitext(basename(page_of(entry.url or "")))[0]
            own = anchor_of(entry.url or "")
            anchor = own or stem or "entry"
            anchor = f"{anchor}-{len(taken)}" if anchor in taken else anchor
            taken.add(anchor)
            symbol = Symbol(entry.label, entry.label, "member", f"{url}#{anchor}")
            kind, name = named_by_stem(stem) or ("group", "")
            scope = name if kind not in ("file", "directory", "group") else ""
            if own:
                symbol.kind = "enumerator" if in_enum else "enum" if entry.children else "member"
                symbol.qualified = f"{scope}::{entry.label}" if scope else entry.label
            else:
                symbol.kind, symbol.qualified = kind, scope or entry.label
                symbol.name = split_scope(entry.label)[1] if scope else entry.label
            yield entry, symbol
            yield from visit(entry.children, symbol.kind == "enum")

    return visit(array.children, False)
