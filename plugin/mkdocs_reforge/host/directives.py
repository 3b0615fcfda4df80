"""Finds the `@reforge` lines in Markdown."""

import re
from collections.abc import Callable
from xml.etree.ElementTree import Element, SubElement

from markdown import Markdown
from markdown.blockprocessors import BlockProcessor

_DIRECTIVE = re.compile(r"^ {0,3}@reforge[ \t]+(\S.*?)[ \t]*$", re.MULTILINE)
#: After indented blocks and code, and before headings and paragraphs.
_PRIORITY = 75


def add_directives(md: Markdown, render: Callable[[str], str | None]) -> None:
    """`render` gives the HTML for what follows `@reforge`. Without any, the line stays as text."""
    md.parser.blockprocessors.register(_Directives(md, render), "reforge", _PRIORITY)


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
