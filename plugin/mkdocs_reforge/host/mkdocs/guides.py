"""What the user's Markdown can use: `@reforge` lines, and `[text][ns::Name]` through mkdocs-autorefs."""

import posixpath
import re
from collections.abc import Callable, Container
from functools import partial
from html import unescape
from urllib.parse import unquote
from xml.etree.ElementTree import Element

from markdown import Extension, Markdown
from markdown.treeprocessors import Treeprocessor
from mkdocs.config.defaults import MkDocsConfig
from mkdocs.structure.files import Files
from mkdocs.structure.pages import Page
from mkdocs_autorefs import AutorefsPlugin

from mkdocs_reforge.host.directives import add_directives
from mkdocs_reforge.host.guides import find_name, render_embed
from mkdocs_reforge.host.site import Site
from mkdocs_reforge.model.urls import join, relative

_REFERENCE = re.compile(r"<autoref ([^>]*)>(.*?)</autoref>", re.DOTALL)
_ATTRIBUTE = re.compile(r'([\w-]+)(?:="([^"]*)")?')


class EmbedExtension(Extension):
    #: The page that is being rendered.
    page: Page | None = None
    #: The paths of the site's files, from the docs folder.
    files: Container[str] = ()

    def __init__(self, site: Site) -> None:
        super().__init__()
        self._site = site

    def extendMarkdown(self, md: Markdown) -> None:
        add_directives(md, self._render)
        if self._site.absent:
            md.treeprocessors.register(LinksAsText(lambda: self.page, self.is_absent), "reforge-absent", 1)

    def is_absent(self, url: str) -> bool:
        exists = any(each in self.files for each in (url, f"{url}.md", join(url, "index.md")))
        return self._site.absent.may_have_url(url) and not exists

    def _render(self, directive: str) -> str | None:
        if self.page is None:
            return None
        return render_embed(self._site, directive, self.page.file.src_uri, self.page.file.dest_uri)


class LinksAsText(Treeprocessor):
    """It runs before MkDocs checks the links."""

    def __init__(self, page: Callable[[], Page | None], is_absent: Callable[[str], bool]) -> None:
        super().__init__()
        self._page, self._is_absent = page, is_absent

    def run(self, root: Element) -> None:
        if (page := self._page()) is None:
            return
        for element in root.iter():
            address = element.get("href") or element.get("src") or ""
            path = unquote(re.split("[#?]", address)[0])
            url = path[1:] if path.startswith("/") else join(posixpath.dirname(page.file.src_uri), path)
            if path and ":" not in path and not path.startswith("//") and self._is_absent(url):
                element.tag, element.text = "span", element.get("alt") or element.text
                element.attrib.clear()


def add_autorefs(config: MkDocsConfig) -> None:
    """Where the user has not listed the plugin, it resolves only what is registered with it."""
    if "autorefs" not in config.plugins:
        plugin = AutorefsPlugin()
        plugin.load_config({})
        plugin.scan_toc = False
        config.plugins["autorefs"] = plugin


def register_links(config: MkDocsConfig, files: Files, site: Site) -> None:
    """Looks up only the names that pages use, and that neither a heading nor another plugin has taken."""
    autorefs = config.plugins["autorefs"]
    assert isinstance(autorefs, AutorefsPlugin)
    for file in files.documentation_pages():
        if file.page and file.page.content:
            register = partial(_register, autorefs, site, file.src_uri)
            file.page.content = _REFERENCE.sub(register, file.page.content)


def _register(autorefs: AutorefsPlugin, site: Site, source: str, reference: re.Match[str]) -> str:
    """Gives the HTML that stands for the reference from now on."""
    attributes = {name: unescape(value) for name, value in _ATTRIBUTE.findall(reference[1])}
    name, slug = attributes.get("identifier", ""), attributes.get("slug", "")
    # mkdocstrings tries every Python type as an optional link, and none of those is ours.
    if "optional" in attributes or _is_known(autorefs, name) or _is_known(autorefs, slug):
        return reference[0]
    if url := find_name(site, name, source):
        autorefs.register_url(name, relative("", url))
    elif site.absent.may_have_name(name):
        return reference[2]
    return reference[0]


def _is_known(autorefs: AutorefsPlugin, name: str) -> bool:
    try:
        autorefs.get_item_url(name)
    except KeyError:
        return False
    return True
