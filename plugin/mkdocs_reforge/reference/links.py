"""The last pass over a page's HTML: its links and its anchors."""

import re
from html import escape, unescape
from posixpath import basename

from mkdocs_reforge.model.html import Html
from mkdocs_reforge.model.reference import Reference, Summary
from mkdocs_reforge.model.urls import published, relative, resolve

_LINK = re.compile(
    r'<a ([^>]*?)href="([^"#]+)[^"]*"([^>]*)>(.*?)</a>|<(?:img|area) [^>]*?\b(?:src|href)="([^"#]+)[^>]*>',
    re.DOTALL,
)
_LINKED_PAGE = re.compile(r'(<(?:a|area) [^>]*?href="|<img [^>]*?src=")([^"#]+)')
_ALT = re.compile(r' alt="([^"]*)"')
_ID = re.compile(r' id="([^"]*)"')


def with_short_self_links(html: Html, name: str) -> Html:
    """Doxygen spells out a page's own name, which would reload it."""
    url = escape(published(name))
    spellings = {basename(url), "../" * url.count("/") + url}
    for spelling in spellings:
        html = html.replace(f' href="{spelling}#', ' href="#')
    return html


def without_links_to(html: Html, page: str, absent: frozenset[str]) -> Html:
    """A link to a file that is not in the site becomes its text, and such a picture its description."""

    def replace(link: re.Match[str]) -> str:
        if resolve(page, unescape(link[2] or link[5])) not in absent:
            inside = (
                link[4] and without_links_to(link[4], page, absent) if link[4] and "<img" in link[4] else None
            )
            return link[0] if inside is None else link[0].replace(link[4], inside)
        if link[2]:
            kept = f"{link[1]}{link[3]}".strip()
            inside = without_links_to(link[4], page, absent)
            return f"<span {kept}>{inside}</span>" if kept else inside
        alt = _ALT.search(link[0])
        return alt[1].replace("<", "&lt;") if alt and link[0].startswith("<img") else ""

    return _LINK.sub(replace, html) if absent else html


def relocated_targets(reference: Reference, page: Summary) -> dict[str, str | None]:
    """The part of `Reference.relocated` that a page needs."""
    targets = (*page.targets, *page.web_pages) if reference.relocated else ()
    return {url: reference.relocated[url] for url in targets if url in reference.relocated}


def with_relocated_links(html: Html, page: str, relocated: dict[str, str | None]) -> Html:
    """Links and pictures in the site's other trees follow those to their mounts."""

    def replace(link: re.Match[str]) -> str:
        url = relocated.get(resolve(page, unescape(link[2])))
        return link[1] + escape(relative(page, url)) if url else link[0]

    absent = frozenset(old for old, new in relocated.items() if new is None)
    return _LINKED_PAGE.sub(replace, without_links_to(html, page, absent)) if relocated else html


def missing_anchors(html: Html, anchors: list[str]) -> Html:
    """Markers for the old anchors whose place is gone, so that links to them still open the page."""
    present = set(_ID.findall(html)) if anchors else ()
    spelled = (anchor if anchor.isalnum() else escape(anchor) for anchor in anchors)
    return "".join(f'<span id="{anchor}"></span>' for anchor in spelled if anchor not in present)
