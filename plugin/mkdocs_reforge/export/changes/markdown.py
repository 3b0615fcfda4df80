"""Changes as a comment on a pull request. Text from the input is always code, so it mentions nobody."""

from collections.abc import Iterable, Iterator
from textwrap import indent

from mkdocs_reforge.export.changes.text import cell_text, code_lines, one_line
from mkdocs_reforge.export.phrases import code_span, fenced
from mkdocs_reforge.model.changes import Changes
from mkdocs_reforge.render.changes.page import TITLE, sections_of, summary_of
from mkdocs_reforge.render.changes.words import Code, Item, Section, Table

#: GitHub refuses a comment of more than 65,536 characters.
ROOM = 60_000
_MOST_UNFOLDED = 15
_MOST_LINES = 30


def changes_markdown(parts: list[Changes]) -> str:
    accounts = [(part, sections_of(part)) for part in parts]
    left, room = sum(len(sections) for _, sections in accounts), ROOM
    blocks = []
    for part, sections in accounts:
        blocks += [f"## {TITLE}" + f" in {_words(Code(part.title))}" * (len(parts) > 1), summary_of(sections)]
        for section in sections:
            # Each may take half of the room that is left, since the first matter most.
            blocks.append(_section(section, room // min(2, left)))
            left, room = left - 1, room - len(blocks[-1])
    return "\n\n".join(blocks)


def _section(section: Section, room: int) -> str:
    count = len(section.table.rows if section.table else section.items)
    rows = list(_fitting(_rows(section.table) if section.table else map(_item, section.items), room))
    more = f"\n\n… and {count - len(rows):,} more." if len(rows) < count else ""
    body = (_head(section.table) if section.table else "") + "\n".join(rows) + more
    if count > _MOST_UNFOLDED and section.anchor != "breaking":
        body = f"<details><summary>Show {count:,}</summary>\n\n{body}\n\n</details>"
    return f"### {section.title}\n\n{body}"


def _fitting(rows: Iterable[str], room: int) -> Iterator[str]:
    for row in rows:
        if (room := room - len(row) - 1) < 0:
            return
        yield row


def _item(item: Item) -> str:
    inside = f", with {len(item.inside):,} inside it" if item.inside else ""
    text = f"- **{item.label}** {''.join(map(_words, item.phrase))}{inside}"
    if not item.lines:
        return text
    lines = [*code_lines(item.lines[:_MOST_LINES]), *["…"] * (len(item.lines) > _MOST_LINES)]
    block = fenced("\n".join(lines), "diff" if item.lines[0].label == "-" else "")
    return f"{text}\n{indent(block, '  ')}"


def _words(piece: str | Code) -> str:
    return piece if isinstance(piece, str) else code_span(one_line(piece.text))


def _head(table: Table) -> str:
    return f"| | {' | '.join(table.columns)} |\n|---|{'--:|' * len(table.columns)}\n"


def _rows(table: Table) -> Iterator[str]:
    return (f"| {_words(name)} | {' | '.join(map(cell_text, cells))} |" for name, cells in table.rows)
