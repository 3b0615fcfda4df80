"""The HTML of each kind of embed."""

import re
from html import escape, unescape

from markupsafe import Markup

from mkdocs_reforge.coverage.report import PathEntry
from mkdocs_reforge.coverage.rows import file_rows
from mkdocs_reforge.formats.doxygen.pages.tags import sanitise
from mkdocs_reforge.model.coverage import Thresholds
from mkdocs_reforge.model.html import TAG, Html
from mkdocs_reforge.model.navigation import Link
from mkdocs_reforge.model.pages import Member, MemberRef, Page
from mkdocs_reforge.model.urls import is_outside, relative, resolve
from mkdocs_reforge.reference.links import with_relocated_links, without_links_to
from mkdocs_reforge.reference.pages import PageContext
from mkdocs_reforge.rendering.outline import OUTLINED_HEADING, with_outline
from mkdocs_reforge.rendering.templates import Templates

_ADDRESS = re.compile(r'( (?:href|src|data|data-src)=")([^"]*)')


def render_members(
    templates: Templates, page: Page, around: PageContext, anchors: list[str], owner: Link | None
) -> Html:
    """An enumerator is shown with its enum."""
    members = [
        member
        for member in page.members()
        if member.anchor in anchors or any(value.anchor in anchors for value in member.values)
    ]
    html = templates.render("embeds/members.html", members=members, around=around, owner=owner)
    return _with_live_links(html, around)


def render_compound(templates: Templates, page: Page, around: PageContext) -> Html:
    """Its description, and a row for each public member. A friend class is none."""
    mentions = [
        MemberRef(item.signature, f"#{escape(item.anchor)}", item.brief) if isinstance(item, Member) else item
        for section in page.sections
        if section.access == "public"
        for item in section.items
        if section.anchor != "friends" or item.signature.parameters is not None
    ]
    html = templates.render(
        "embeds/compound.html", page=page, symbol=around.symbol, around=around, mentions=mentions
    )
    return _with_live_links(html, around)


def render_prose(templates: Templates, page: Page, around: PageContext, anchor: str) -> Html:
    """A whole page, or the section at an anchor with its subsections."""
    texts = [with_outline(html)[0] for html in (page.description, *(m.description for m in page.members()))]
    prose = next(filter(None, (_section(text, anchor) for text in texts)), "") if anchor else texts[0]
    # Its headings must not take the anchors of the page that shows it.
    prose = OUTLINED_HEADING.sub(r"<h\1>\3</h\1>", prose)
    html = templates.render("embeds/prose.html", symbol=around.symbol, around=around, prose=prose)
    return _with_live_links(html, around)


def _section(html: Html, anchor: str) -> Html:
    if not (heading := next((h for h in OUTLINED_HEADING.finditer(html) if h[2] == escape(anchor)), None)):
        return ""
    # A section may end inside an element that it did not open.
    return sanitise(re.split(f"<h[1-{heading[1]}]", html[heading.end() :], maxsplit=1)[0])


def _with_live_links(html: Html, around: PageContext) -> Html:
    html = with_relocated_links(html, around.url, around.relocated)
    return without_links_to(html, around.url, around.absent)


def render_counts(templates: Templates, folder: PathEntry, thresholds: Thresholds) -> Html:
    totals = folder.totals
    kinds = [kind for kind in totals.__struct_fields__ if getattr(totals, kind).found]
    rows = Markup("".join(file_rows(folder, kinds, thresholds)))
    return templates.render("embeds/coverage.html", labels=map(str.capitalize, kinds), rows=rows)


def moved(html: Html, origin: str, destination: str) -> Html:
    """HTML that was made for one page, with addresses that work in another. Both are from the site's root."""

    def address(found: re.Match[str]) -> str:
        url = unescape(found[2])
        return found[0] if is_outside(url) else found[1] + escape(relative(destination, resolve(origin, url)))

    return TAG.sub(lambda tag: _ADDRESS.sub(address, tag[0]), html)
