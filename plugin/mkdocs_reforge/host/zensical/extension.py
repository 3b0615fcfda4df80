"""The Markdown extension that runs inside Zensical. It only marks what `guides.py` fills in afterwards."""

from html import escape
from xml.etree.ElementTree import Element

from markdown import Extension, Markdown
from markdown.treeprocessors import Treeprocessor

from mkdocs_reforge.host.directives import add_directives

EMBED, NAME = "data-reforge-embed", "data-reforge-name"
#: After the inline patterns, and before the table of contents copies the headings.
_PRIORITY = 15


class MarkerExtension(Extension):
    def __init__(self, has_autorefs: bool) -> None:
        super().__init__()
        self._has_autorefs = has_autorefs

    def extendMarkdown(self, md: Markdown) -> None:
        add_directives(md, lambda directive: f'<div {EMBED}="{escape(directive)}"></div>')
        md.treeprocessors.register(_Names(self._has_autorefs), "reforge-names", _PRIORITY)


class _Names(Treeprocessor):
    """Puts a marker around each `[text][name]`. If the user has autorefs, that may still resolve it first."""

    def __init__(self, has_autorefs: bool) -> None:
        super().__init__()
        self._has_autorefs = has_autorefs

    def run(self, root: Element) -> None:
        for reference in list(root.iter("autoref")):
            if "optional" in reference.attrib:
                continue
            if self._has_autorefs:
                inner = Element("autoref", reference.attrib, optional="optional")
                inner.text, inner[:] = reference.text, reference[:]
                reference.text, reference[:] = None, [inner]
            reference.tag, reference.attrib = "span", {NAME: reference.attrib["identifier"]}


def makeExtension(has_autorefs: bool) -> MarkerExtension:
    return MarkerExtension(has_autorefs)
