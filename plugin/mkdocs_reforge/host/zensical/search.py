"""The files that the search dialog adds to our search data: its worker, and the text of the guides."""

import re
from html import unescape
from pathlib import Path

import msgspec

from mkdocs_reforge.host import theme
from mkdocs_reforge.host.zensical.command import unsupported
from mkdocs_reforge.rendering.assets import data_script
from mkdocs_reforge.search.plan import SEARCH_FOLDER

_INLINE_TAG = re.compile(r"</?(?:code|su[bp])>")
_TAG = re.compile(r"<[^>]*>")


class _Section(msgspec.Struct):
    location: str
    title: str
    text: str
    tags: list[str] = []


class _Index(msgspec.Struct):
    items: list[_Section]


def install_search(site: Path) -> None:
    try:
        sections = msgspec.json.decode((site / "search.json").read_bytes(), type=_Index).items
    except (FileNotFoundError, msgspec.DecodeError):
        raise unsupported("has no search.json that can be read") from None
    titles = {section.location: _text(section.title) for section in sections}
    passages = [
        (
            section.location,
            titles.get(section.location.partition("#")[0], ""),
            titles[section.location],
            " ".join([_text(section.text), *section.tags]),
        )
        for section in sections
    ]
    (site / SEARCH_FOLDER / "guides.js").write_bytes(data_script(passages))
    (site / SEARCH_FOLDER / "worker.js").write_bytes(theme.search_worker("zensical/worker.js"))


def _text(html: str) -> str:
    return " ".join(unescape(_TAG.sub(" ", _INLINE_TAG.sub("", html))).split())
