"""Optional sources that are absent: links to them become text, and `nav` leaves them out."""

import posixpath
import re

from mkdocs_reforge.formats.grouping import DEFAULT_TITLES, looks_like_coverage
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
