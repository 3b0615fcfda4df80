"""A symbol as `export json` and `diff` give it."""

from typing import Any

from msgspec.structs import asdict

from mkdocs_reforge.model.symbols import Symbol


def symbol_record(symbol: Symbol) -> dict[str, Any]:
    """Every field is always there, so that a reader needs no defaults."""
    record = asdict(symbol)
    del record["wording"], record["value"]
    record["parameters"] = [asdict(parameter) for parameter in symbol.parameters]
    record["defined"] = symbol.defined and asdict(symbol.defined)
    return record
