"""Finishes a guide that Zensical built: its embeds, its links by name, and its links to generated pages."""

from dataclasses import dataclass
from html import escape
from pathlib import Path
from posixpath import basename

from selectolax.lexbor import LexborHTMLParser, LexborNode

from mkdocs_reforge.host.guides import find_name, render_embed
from mkdocs_reforge.host.pages import Anchors
from mkdocs_reforge.host.serving import output_at
from mkdocs_reforge.host.site import Site, log
from mkdocs_reforge.host.zensical.config import Config
from mkdocs_reforge.host.zensical.extension import EMBED, NAME
from mkdocs_reforge.model.problems import printable
from mkdocs_reforge.model.urls import anchor_of, is_outside, page_of, relative, resolve


@dataclass
class Guide:
    site: Site
    config: Config
    #: It has the site's own files.
    folder: Path
    url: str
    #: What messages call it.
    source: str

    def finished(self, html: str) -> str:
        page = LexborHTMLParser(html)
        changes = [self._check_link(link) for link in page.css("article :is(a[href], img[src])")]
        names, embeds = page.css(f"[{NAME}]"), page.css(f"[{EMBED}]")
        for marker in reversed(names):  # An inner one first.
            self._replace(marker, self._link(marker))
        for marker in embeds:
            directive = marker.attributes[EMBED] or ""
            embed = render_embed(self.site, directive, self.source, self.url)
            self._replace(marker, embed or f"<p>@reforge {escape(directive)}</p>")
        return page.html or "" if names or embeds or any(changes) else html

    def _check_link(self, link: LexborNode) -> bool:
        """Whether it was turned into text."""
        href = link.attributes.get("href") or link.attributes.get("src") or ""
        url = resolve(self.url, href)
        path, anchor = page_of(url), anchor_of(url)
        if not page_of(href) or is_outside(url) or (self.folder / path).exists():
            return False
        if path.startswith("../"):
            self._check_folder(path)
            return False
        if self.site.absent.may_have_url(path) and path not in self.site.plan.outputs:
            self._replace(link, escape(link.attributes.get("alt") or "") or link.inner_html or "")
            return True
        if self.site.is_missing(path):
            # Zensical has reported a picture, and a Markdown page.
            if link.tag == "a" and self.config.validates("invalid_links", "not_found"):
                self._warn(f"the link to {path} leads to no page.")
        elif output_at(self.site.plan, path) is None:
            self._check_folder(path)
        elif anchor and self.site.page(path) and self.config.validates("invalid_link_anchors", "anchors"):  # noqa: SIM102
            if anchor not in Anchors(self.site, path):
                self._warn(f"the link to {path} names the anchor #{anchor}, which is not on that page.")
        return False

    def _check_folder(self, path: str) -> None:
        """Reports a link that seeks a generated page in the wrong folder. Zensical checks only Markdown."""
        name = "/".join(path.split("/")[-2 if basename(path) == "index.html" else -1 :])
        named = (url for url in self.site.plan.outputs if f"/{url}".endswith(f"/{name}"))
        if self.config.validates("invalid_links", "not_found") and (
            meant := next(filter(self.site.page, named), None)
        ):
            self._warn(f"the link to {path} leads to no page. Did you mean {relative(self.source, meant)}?")

    def _link(self, marker: LexborNode) -> str:
        name, label = marker.attributes[NAME] or "", marker
        if self.config.has_autorefs and marker.child:
            if marker.child.tag == "a":  # A heading or another plugin has the name.
                return marker.inner_html or ""
            label = marker.child if marker.child.tag == "span" else marker
        text = label.inner_html or ""
        if _is_in_link(marker):  # The outline repeats the headings.
            return text
        if url := find_name(self.site, name, self.source):
            return (
                f'<a class="autorefs autorefs-internal" href="{escape(relative(self.url, url))}">{text}</a>'
            )
        if self.site.absent.may_have_name(name):
            return text
        self._warn(f"Could not find cross-reference target {name!r}")
        return f"[{text}][{escape(name)}]"

    def _replace(self, node: LexborNode, html: str) -> None:
        wrapper = node.parser.create_node("div")
        wrapper.inner_html = html
        node.insert_before(wrapper)
        assert node.prev
        node.prev.unwrap(delete_empty=True)
        node.decompose()

    def _warn(self, message: str) -> None:
        log.warning(printable(f"{self.source}: {message}"))


def _is_in_link(node: LexborNode) -> bool:
    return node.parent is not None and (node.parent.tag == "a" or _is_in_link(node.parent))
