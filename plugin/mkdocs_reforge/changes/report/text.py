"""Changes for a terminal, and as Markdown for a pull request, where input text is always code."""

from collections.abc import Iterable, Iterator
from textwrap import indent

from mkdocs_reforge.changes.records import Changes
from mkdocs_reforge.changes.report.items import Cell, ChangeItem, ChangeSection, Code, Line, Table
from mkdocs_reforge.changes.report.page import TITLE, lead_of, sections_of, summary_of
from mkdocs_reforge.model.problems import one_line
from mkdocs_reforge.rendering.markdown import code_span, fenced

#: GitHub refuses a comment of more than 65,536 characters.
ROOM = 60_000
_MOST_UNFOLDED = 15
_MOST_LINES = 30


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


def _part(part: Changes, is_titled: bool) -> Iterator[str]:
    sections = sections_of(part)
    yield f"{one_line(part.title)}: " * is_titled + summary_of(sections)
    yield from ["".join(map(_words, lead_of(part)))] if part.versions and sections else ()
    for section in sections:
        yield f"\n{section.title}"
        yield from [f"  {section.note}"] if section.note else ()
        width = max((len(item.label) for item in section.items), default=0)
        yield from (line for item in section.items for line in _item(item, width))
        yield from _table(section.table) if section.table else ()


def _item(item: ChangeItem, width: int) -> Iterator[str]:
    inside = f", with {len(item.inside):,} inside it" if item.inside else ""
    yield f"  {item.label:{width}}  {''.join(map(_words, item.phrase))}{inside}"
    notes = ("".join(map(_words, note)) for note in item.notes)
    yield from (f"  {'':{width}}    {line}" for line in (*notes, *code_lines(item.lines)))


def _words(piece: str | Code) -> str:
    return piece if isinstance(piece, str) else one_line(piece.text)


def _table(table: Table) -> Iterator[str]:
    rows = [["", *table.columns], *([_words(name), *map(cell_text, cells)] for name, cells in table.rows)]
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    for row in rows:
        yield "".join(f"  {text:{width}}" for text, width in zip(row, widths, strict=True)).rstrip()


def changes_markdown(parts: list[Changes]) -> str:
    accounts = [(part, sections_of(part)) for part in parts]
    left, room = sum(len(sections) for _, sections in accounts), ROOM
    blocks = []
    for part, sections in accounts:
        blocks += [
            f"## {TITLE}" + f" in {_markdown_words(Code(part.title))}" * (len(parts) > 1),
            f"{summary_of(sections)} {''.join(map(_markdown_words, lead_of(part)))}".rstrip(),
        ]
        for section in sections:
            # Each may take half of the room that is left, since the first matter most.
            blocks.append(_markdown_section(section, room // min(2, left)))
            left, room = left - 1, room - len(blocks[-1])
    return "\n\n".join(blocks)


def _markdown_section(section: ChangeSection, room: int) -> str:
    count = len(section.table.rows if section.table else section.items)
    rows = list(_fitting(_rows(section.table) if section.table else map(_markdown_item, section.items), room))
    more = f"\n\n… and {count - len(rows):,} more." if len(rows) < count else ""
    body = (_head(section.table) if section.table else "") + "\n".join(rows) + more
    if count > _MOST_UNFOLDED and section.anchor != "breaking":
        body = f"<details><summary>Show {count:,}</summary>\n\n{body}\n\n</details>"
    return "\n\n".join(filter(None, (f"### {section.title}", section.note, body)))


def _fitting(rows: Iterable[str], room: int) -> Iterator[str]:
    for row in rows:
        if (room := room - len(row) - 1) < 0:
            return
        yield row


def _markdown_item(item: ChangeItem) -> str:
    inside = f", with {len(item.inside):,} inside it" if item.inside else ""
    text = f"- **{item.label}** {''.join(map(_markdown_words, item.phrase))}{inside}"
    text += "".join(f"  \n  {''.join(map(_markdown_words, note))}" for note in item.notes)
    if not item.lines:
        return text
    lines = [*code_lines(item.lines[:_MOST_LINES]), *["…"] * (len(item.lines) > _MOST_LINES)]
    block = fenced("\n".join(lines), "diff" if item.lines[0].label == "-" else "")
    return f"{text}\n{indent(block, '  ')}"


def _markdown_words(piece: str | Code) -> str:
    return piece if isinstance(piece, str) else code_span(one_line(piece.text))


def _head(table: Table) -> str:
    return f"| | {' | '.join(table.columns)} |\n|---|{'--:|' * len(table.columns)}\n"


def _rows(table: Table) -> Iterator[str]:
    return (
        f"| {_markdown_words(name)} | {' | '.join(map(cell_text, cells))} |" for name, cells in table.rows
    )
