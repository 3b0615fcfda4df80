"""A rendered page, before the theme goes around it."""

from typing import Literal

from msgspec import Struct

Tone = Literal["good", "fair", "poor", "neutral", "accent"]


class Heading(Struct, array_like=True):
    """An entry of a page's outline."""

    label: str
    anchor: str
    children: list["Heading"] = []


class Document(Struct):
    title: str
    #: HTML, starting with the `<h1>`.
    content: str
    description: str = ""
    #: When empty, the content takes the outline's room.
    outline: list[Heading] = []


class Badge(Struct, frozen=True):
    """A note that one input adds to another's symbol, such as its coverage."""

    text: str
    tone: Tone
    #: Says in full what the text abbreviates.
    title: str
    #: From the mount of the page that shows it.
    url: str | None = None
