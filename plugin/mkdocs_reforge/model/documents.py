"""A rendered page, before the theme goes around it."""

from typing import Literal

from msgspec import Struct

from mkdocs_reforge.model.navigation import Link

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
    #: From the site's root, if it is another page's.
    canonical: str = ""


class Badge(Struct, frozen=True):
    """A note that one input adds to another's symbol, such as its coverage."""

    text: str
    tone: Tone
    #: Says in full what the text abbreviates.
    title: str
    #: From the mount of the page that shows it.
    url: str | None = None


class Additions(Struct):
    """What a feature adds to the pages of an input. URLs are from that input's mount."""

    #: By the URL of a page or a member.
    badges: dict[str, list[Badge]] = {}
    #: The feature's own pages, for the sidebar.
    links: list[Link] = []

    def add_badge(self, url: str, badge: Badge) -> None:
        self.badges.setdefault(url, []).append(badge)
