"""The generated pages among the site's own: their entries, their anchors, and the URLs that they take."""

import json
import re
from collections.abc import Mapping
from functools import cached_property
from html import escape, unescape
from posixpath import basename
from typing import Any

from mkdocs_reforge.engine.plan import PageOutput
from mkdocs_reforge.host.site import Site, log
from mkdocs_reforge.loose.pages import render_folder
from mkdocs_reforge.loose.reading import FolderItem
from mkdocs_reforge.model.navigation import Link
from mkdocs_reforge.model.problems import BuildError, printable
from mkdocs_reforge.model.urls import join
from mkdocs_reforge.sources.inputs import Input, origin

_ID = re.compile(r""" id=(?:"([^"]*)"|([^\s>]+))""")


class Anchors:
    """A generated page's anchors, found only when a link asks for one."""

    def __init__(self, site: Site, url: str) -> None:
        self._site, self._page = site, site.page(url)

    @cached_property
    def _of_model(self) -> set[str]:
        return self._site.result(self._page.anchors if self._page else None) or set()

    @cached_property
    def _of_templates(self) -> set[str]:
        """Only the rendered page has those that a template or an override adds."""
        document = self._site.result(self._page.document if self._page else None)
        return {
            unescape(quoted or bare) for quoted, bare in _ID.findall(document.content if document else "")
        }

    def __contains__(self, anchor: str) -> bool:
        return anchor in self._of_model or anchor in self._of_templates


def check_claims(site: Site, own: Mapping[str, str]) -> None:
    """`own` has the site's own files by their URLs."""
    for url, name in own.items():
        if input := site.plan.owners.get(url):
            raise BuildError(
                f"Both {origin(input)} and {name} claim the URL"
                f" /{url}. Give the source another `mount`, or move that file."
            )


def add_redirects(site: Site, taken: set[str]) -> None:
    """The site's own files keep their URLs. That is expected of its first page, and a loss for any other."""
    site.plan.add_redirects(taken)
    for url in sorted(taken.intersection(site.plan.redirects) - {"index.html"}):
        log.info(printable(f"The old URL /{url} does not forward, since the site has its own file there."))


def entry_text(input: Input, **meta: Any) -> str:
    """The Markdown page that stands for an input's pages in the navigation."""
    return _front_matter(title=escape(input.title, quote=False), **meta)


def home_text(site: Site, site_name: str) -> str:
    """A first page for a site that has none of its own."""
    labels = {tree.input: "reference" for tree in site.project.trees}
    labels |= {report.input: "coverage" for report in site.project.reports}
    items = [
        FolderItem(Link(p.title, join(p.mount, "index.html")), labels.get(p, "files"), "")
        for p in site.project.entries
    ]
    content = render_folder(site.build.templates, unescape(site_name), items).content
    return _front_matter(title="Home", hide=["toc"]) + content


def _front_matter(**meta: Any) -> str:
    return f"---\n{json.dumps(meta | {'search': {'exclude': True}}, ensure_ascii=False)}\n---\n"


def sitemap_urls(site: Site, use_directory_urls: bool, has_versions: bool) -> list[str]:
    """An index page has two URLs, and mike's version selector stays only on one that is in the sitemap."""
    entries = {join(input.mount, "index.html") for input in site.project.entries if use_directory_urls}
    urls = []
    for url, output in site.plan.outputs.items():
        if isinstance(output, PageOutput) and output.in_sitemap:
            folder = url.removesuffix("index.html")
            if has_versions and basename(url) == "index.html":
                urls += [url, folder]
            else:
                urls.append(folder if url in entries else url)
    return urls
