"""What authors wrote, as the minimal pages that Pagefind reads."""

import re
from collections.abc import Iterable, Iterator
from html import escape
from urllib.parse import quote

from msgspec import Struct

from mkdocs_reforge.model.reference import Passage
from mkdocs_reforge.model.urls import join

#: A result's whole record is downloaded to show it, so long pages are split.
RECORD_CHARACTERS = 4000
#: These scripts have no spaces for Pagefind to split at, so each character becomes a word.
_UNSPACED = re.compile("[\u3040-\u30ff\u3400-\u9fff]")


class ProsePage(Struct, array_like=True):
    mount: str
    url: str
    title: str


def prose_records(pages: Iterable[tuple[ProsePage, list[Passage]]]) -> Iterator[str]:
    seen: set[tuple[str, str]] = set()
    for page, passages in pages:
        body = ""
        for passage in passages:
            # Doxygen repeats a member's words under each override, which would crowd out all else.
            identity = page.mount, passage.text or passage.heading
            if identity in seen:
                continue
            seen.add(identity)
            if body and len(body) + len(passage.text) > RECORD_CHARACTERS:
                yield _record(page, body)
                body = ""
            body += _section(page, passage)
        if body:
            yield _record(page, body)


def _section(page: ProsePage, passage: Passage) -> str:
    """Pagefind reports where each `id` stands, which tells a passage's address, heading and text apart."""
    url = quote(join(page.mount, page.url)) + (f"#{quote(passage.anchor)}" if passage.anchor else "")
    heading = passage.heading if passage.anchor else page.title
    return f'<h4 id="{url}">{_words(heading)}</h4><p id="text">{_words(passage.text)}</p>'


def _record(page: ProsePage, body: str) -> str:
    source = f'data-pagefind-filter="source[data-source]" data-source="/{escape(page.mount)}"'
    return f"<html><head><title>{escape(page.title)}</title></head><body {source}>{body}</body></html>"


def _words(text: str) -> str:
    return escape(text if text.isascii() else _UNSPACED.sub(r" \g<0> ", text), quote=False)
