"""Finds the classes that a tree's typedefs stand for."""

import re
from collections.abc import Iterator

from mkdocs_reforge.model.reference import Reference
from mkdocs_reforge.model.symbols import CLASS_KINDS, Symbol
from mkdocs_reforge.names.parser import enclosing_scopes, without_arguments

_TYPE = r"(?:(?:typedef|const|struct|union|class) )*([\w:]+)"
#: A pointer, an array or a function type does not match, since it has no members.
_TYPEDEF = re.compile(rf"typedef {_TYPE} [\w:]+|(?:template ?)?using [\w:]+ = {_TYPE}")


def typedefs_of_classes(reference: Reference) -> dict[str, str]:
    """The qualified names of each typedef and of its class, without template arguments.

    Typedefs inside classes are left out. They are very many, and often depend on a template's arguments.
    """
    pages = reference.pages.values()
    classes = {_name(page.symbol) for page in pages if page.symbol and page.symbol.kind in CLASS_KINDS}
    typedefs = {
        _name(member): member
        for page in pages
        if page.kind != "class"
        for member in page.members
        if member.kind == "typedef" and _name(member) not in classes
    }
    targets = {
        name: next((each for each in _meanings(typedef) if each in classes or each in typedefs), "")
        for name, typedef in typedefs.items()
    }
    return {name: last for name in targets if (last := _follow(name, targets)) in classes}


def _name(symbol: Symbol) -> str:
    return without_arguments(symbol.qualified)


def _meanings(typedef: Symbol) -> Iterator[str]:
    """The qualified names that its type may have, from the innermost scope outwards."""
    found = _TYPEDEF.fullmatch(without_arguments(typedef.signature))
    written = found[1] or found[2] if found else ""
    if not written or any(written in parameter.split() for parameter in typedef.template_parameters):
        return
    if not written.startswith("::"):
        for scope in enclosing_scopes(_name(typedef)):
            yield f"{scope}::{written}"
            yield f"{scope}.{written}"  # Doxygen writes a namespace so if a Python package shares its name.
    yield written.removeprefix("::")


def _follow(name: str, targets: dict[str, str]) -> str:
    seen = set()
    while name in targets and name not in seen:
        seen.add(name)
        name = targets[name]
    return name
