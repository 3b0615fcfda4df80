"""The pieces that an account of changes is made of."""

from msgspec import Struct

from mkdocs_reforge.model.documents import Tone


class Code(Struct, frozen=True):
    """Text from an input."""

    text: str
    url: str | None = None


#: A plain string is our own words.
Phrase = list[str | Code]


class Line(Struct, frozen=True):
    """A line of code, in pieces of which every second one is marked."""

    label: str
    pieces: list[str]
    url: str | None = None


class ChangeItem(Struct):
    label: str
    tone: Tone
    phrase: Phrase
    lines: list[Line] = []
    #: The symbols that were added or removed with it.
    inside: list[Code] = []
    anchor: str = ""
    #: Sentences under it, such as the reason for its verdict.
    notes: list[Phrase] = []


class Cell(Struct):
    """How one rate moved."""

    old: str
    new: str
    #: In percentage points, with its sign.
    change: str
    tone: Tone
    counts: str


class Table(Struct):
    columns: list[str]
    #: None where nothing was measured.
    rows: list[tuple[str | Code, list[Cell | None]]]


class ChangeSection(Struct):
    anchor: str
    title: str
    #: The number and the noun for the summary. They are empty if the summary leaves the section out.
    count: str
    noun: str
    tone: Tone
    items: list[ChangeItem] = []
    table: Table | None = None
    note: str = ""


def listing(anchor: str, title: str, noun: str, tone: Tone, items: list[ChangeItem]) -> list[ChangeSection]:
    """No section, if it would be empty. An `{s}` in `noun` is its plural's."""
    noun = noun.format(s="s" * (len(items) != 1))
    return (
        [ChangeSection(anchor, title, f"{len(items):,}" if noun else "", noun, tone, items)] if items else []
    )
