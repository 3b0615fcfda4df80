"""Changes for a terminal."""

from collections.abc import Iterator

from mkdocs_reforge.model.changes import Changes
from mkdocs_reforge.model.problems import printable
from mkdocs_reforge.render.changes.page import sections_of, summary_of
from mkdocs_reforge.render.changes.words import Cell, Code, Item, Line, Table


def changes_text(parts: list[Changes]) -> str:
    return "\n\n".join("\n".join(_part(part, len(parts) > 1)) for part in parts)


def code_lines(lines: list[Line]) -> Iterator[str]:
    """Each with a line of carets under what is marked in it."""
    width = max((len(line.label) for line in lines), default=0)
    for line in lines:
        pieces = [one_line(piece.expandtabs(4)) for piece in line.pieces]
        yield f"{line.label:>{width}} {''.join(pieces)}"
        if carets := "".join(" ^"[place % 2] * len(piece) for place, piece in enumerate(pieces)).rstrip():
            yield f"{'':{width}} {carets}"


def cell_text(cell: Cell | None) -> str:
    if not cell:
        return "-"
    rates = " → ".join(rate for rate in dict.fromkeys((cell.old, cell.new)) if rate != "-")
    return f"{rates} ({cell.change})" if cell.change else rates


def one_line(text: str) -> str:
    return printable(text).replace("\n", "\\n")


def _part(part: Changes, is_titled: bool) -> Iterator[str]:
    sections = sections_of(part)
    yield f"{one_line(part.title)}: " * is_titled + summary_of(sections)
    for section in sections:
        yield f"\n{section.title}"
        width = max((len(item.label) for item in section.items), default=0)
        yield from (line for item in section.items for line in _item(item, width))
        yield from _table(section.table) if section.table else ()


def _item(item: Item, width: int) -> Iterator[str]:
    inside = f", with {len(item.inside):,} inside it" if item.inside else ""
    yield f"  {item.label:{width}}  {''.join(map(_words, item.phrase))}{inside}"
    yield from (f"  {'':{width}}    {line}" for line in code_lines(item.lines))


def _words(piece: str | Code) -> str:
    return piece if isinstance(piece, str) else one_line(piece.text)


def _table(table: Table) -> Iterator[str]:
    rows = [["", *table.columns], *([_words(name), *map(cell_text, cells)] for name, cells in table.rows)]
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    for row in rows:
        yield "".join(f"  {text:{width}}" for text, width in zip(row, widths, strict=True)).rstrip()
