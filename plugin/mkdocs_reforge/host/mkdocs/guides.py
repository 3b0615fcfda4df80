"""What the user's Markdown can use: `@reforge` lines, and `[text][ns::Name]` through mkdocs-autorefs."""

import re
from collections.abc import Callable, Container
from functools import partial
from html import unescape
from xml.etree.ElementTree import Element, SubElement

from markdown import Extension, Markdown
from markdown.blockprocessors import BlockProcessor
from mkdocs.config.defaults import MkDocsConfig
from mkdocs.structure.files import Files
from mkdocs.structure.pages import Page
from mkdocs_autorefs import AutorefsPlugin

from mkdocs_reforge.host.mkdocs.absent import LinksAsText
from mkdocs_reforge.host.mkdocs.site import Site, log
from mkdocs_reforge.model.problems import InputError, printable
from mkdocs_reforge.model.urls import join, relative

_DIRECTIVE = re.compile(r"^ {0,3}@reforge[ \t]+(\S.*?)[ \t]*$", re.MULTILINE)
#: After indented blocks and code, and before headings and paragraphs.
_PRIORITY = 75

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
        md.parser.blockprocessors.register(_Directives(md, self._render), "reforge", _PRIORITY)
        if self._site.absent:
            md.treeprocessors.register(LinksAsText(lambda: self.page, self.is_absent), "reforge-absent", 1)

    def is_absent(self, url: str) -> bool:
        exists = any(each in self.files for each in (url, f"{url}.md", join(url, "index.md")))
        return self._site.absent.may_have_url(url) and not exists

    def _render(self, directive: str) -> str | None:
        if self.page is None:
            return None
        try:
            return self._site.embeds.render(directive, self.page.file.dest_uri)
        except InputError as error:
            absent, what = self._site.absent, directive.split()[0]
            if absent and (what in ("coverage", "badge") or absent.may_have_name(directive)):
                return "<em>This comes from an optional source, which was absent from this build.</em>"
            log.warning(printable(f"{self.page.file.src_uri}: @reforge {directive}: {error}".strip()))
            return None


class _Directives(BlockProcessor):
    def __init__(self, md: Markdown, render: Callable[[str], str | None]) -> None:
        super().__init__(md.parser)
        self._render = render

    def test(self, parent: Element, block: str) -> bool:
        return _DIRECTIVE.search(block) is not None

    def run(self, parent: Element, blocks: list[str]) -> None:
        before, directive, after = _DIRECTIVE.split(blocks.pop(0), maxsplit=1)
        if before.strip():
            self.parser.parseBlocks(parent, [before.rstrip("\n")])
        html = self._render(directive)
        text = self.parser.md.htmlStash.store(html) if html else f"@reforge {directive}"
        SubElement(parent, "p").text = text
        if after.strip():
            blocks.insert(0, after.lstrip("\n"))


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
    if found := site.names.find(name):
        autorefs.register_url(name, relative("", found[0].url))
    elif site.absent.may_have_name(name):
        return reference[2]
    elif advice := site.names.advice(name):
        log.warning(printable(f"{source}: {name!r} does not name one symbol. {advice}"))
    return reference[0]


def _is_known(autorefs: AutorefsPlugin, name: str) -> bool:
    try:
        autorefs.get_item_url(name)
    except KeyError:
        return False
    return True
