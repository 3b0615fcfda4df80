"""Optional sources that are absent: links to them become text, and `nav` leaves them out."""

import posixpath
import re
from collections.abc import Callable
from urllib.parse import unquote
from xml.etree.ElementTree import Element

from markdown.treeprocessors import Treeprocessor
from mkdocs.structure.pages import Page

from mkdocs_reforge.formats.grouping import DEFAULT_TITLES, looks_like_coverage
from mkdocs_reforge.model.urls import join
from mkdocs_reforge.project import Project

_FILE_NAME = re.compile(r"/|\.\w+$")


class AbsentSources:
    def __init__(self, project: Project) -> None:
        absent = [contents for contents in project.sources if not contents.inputs]
        self._mounts = {contents.mount for contents in absent}
        if any(contents.source.mount is None for contents in absent):  # Its content would have chosen one.
            self._mounts |= DEFAULT_TITLES.keys()
        self._mounts -= {contents.mount for contents in project.sources if contents.inputs}
        self._are_coverage = all(map(looks_like_coverage, absent))
        self._any = bool(absent)

    def __bool__(self) -> bool:
        return self._any

    def may_have_url(self, url: str) -> bool:
        return any(url == mount or url.startswith(posixpath.join(mount, "")) for mount in self._mounts)

    def may_have_name(self, name: str) -> bool:
        """Coverage alone adds no class or function, so a misspelt one is still reported."""
        return self._any and (not self._are_coverage or bool(_FILE_NAME.search(name)))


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
