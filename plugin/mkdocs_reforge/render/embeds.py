"""Pieces of the reference and of a report, to stand in a page of the user's own."""

import re
from html import escape, unescape

from markupsafe import Markup

from mkdocs_reforge.model.coverage import Thresholds
from mkdocs_reforge.model.html import TAG, Html
from mkdocs_reforge.model.pages import Member, Mention, Page
from mkdocs_reforge.model.reports import Entry
from mkdocs_reforge.model.urls import is_outside, relative, resolve
from mkdocs_reforge.render.coverage.rows import file_rows
from mkdocs_reforge.render.reference.links import without_links_to
from mkdocs_reforge.render.reference.pages import Surroundings
from mkdocs_reforge.render.templates import Templates

_ADDRESS = re.compile(r'( (?:href|src|data|data-src)=")([^"]*)')


def render_members(templates: Templates, page: Page, around: Surroundings, anchors: list[str]) -> Html:
    """An enumerator is shown with its enum."""
    members = [
        member
        for member in page.members()
        if member.anchor in anchors or any(value.anchor in anchors for value in member.values)
    ]
    html = templates.render("embeds/members.html", members=members, around=around)
    return without_links_to(html, around.url, around.absent)


def render_compound(templates: Templates, page: Page, around: Surroundings) -> Html:
    """Its description, and a row for each public member."""
    mentions = [
        Mention(item.signature, f"#{escape(item.anchor)}", item.brief) if isinstance(item, Member) else item
        for section in page.sections
        if section.access == "public"
        for item in section.items
    ]
    html = templates.render(
        "embeds/compound.html", page=page, symbol=around.symbol, around=around, mentions=mentions
    )
    return without_links_to(html, around.url, around.absent)


def render_counts(templates: Templates, folder: Entry, thresholds: Thresholds) -> Html:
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
