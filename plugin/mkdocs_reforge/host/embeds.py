"""The `@reforge` line, as a Markdown extension."""

import re
from collections.abc import Callable
from xml.etree.ElementTree import Element, SubElement

from markdown import Extension, Markdown
from markdown.blockprocessors import BlockProcessor
from mkdocs.structure.pages import Page

from mkdocs_reforge.host.site import Site, log
from mkdocs_reforge.model.problems import InputError, printable

_DIRECTIVE = re.compile(r"^ {0,3}@reforge[ \t]+(\S.*?)[ \t]*$", re.MULTILINE)
#: After indented blocks and code, and before headings and paragraphs.
_PRIORITY = 75


class EmbedExtension(Extension):
    #: The page that is being rendered.
    page: Page | None = None

    def __init__(self, site: Site) -> None:
        super().__init__()
        self._site = site

    def extendMarkdown(self, md: Markdown) -> None:
        md.parser.blockprocessors.register(_Directives(md, self._render), "reforge", _PRIORITY)

    def _render(self, directive: str) -> str | None:
        if self.page is None:
            return None
        try:
            return self._site.embeds.render(directive, self.page.file.dest_uri)
        except InputError as error:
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
