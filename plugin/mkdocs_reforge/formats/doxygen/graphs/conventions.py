"""What Doxygen means by the names, links and colours in its graphs."""

import posixpath
import re
from functools import lru_cache

from mkdocs_reforge.formats.doxygen.file_names import unescape
from mkdocs_reforge.model.graphs import GraphKind
from mkdocs_reforge.model.urls import is_outside, resolve

_KINDS_BY_NAME: list[tuple[re.Pattern[str], GraphKind]] = [
    (re.compile(r"__dep__incl$"), "included-by"),
    (re.compile(r"__incl$"), "include"),
    (re.compile(r"__inherit__graph$"), "inheritance"),
    (re.compile(r"__coll__graph$"), "collaboration"),
    (re.compile(r"_icgraph$"), "caller"),
    (re.compile(r"_cgraph$"), "call"),
    (re.compile(r"^dir_\w+_dep$"), "directory"),
    (re.compile(r"^inherit_+graph_+\d+$"), "hierarchy"),
]
_WEB = re.compile(r"https?://", re.IGNORECASE)
_COMPOUND = re.compile(r"(?:class|struct|union|interface|protocol|exception|group__)(?!.*_8)(.+)")
_FILE_NAME = re.compile(r"[^<>()]*[^<>().]\.(?:[a-z+]{1,4}\d{0,2}|[CHF]\d{0,2}|HPP|CPP)")


def stem(url: str) -> str:
    return posixpath.splitext(posixpath.basename(url))[0]


def kind_by_name(name: str) -> GraphKind | None:
    """The kind that a graph's file name gives, or None, as with `SHORT_NAMES`."""
    name = stem(name).removesuffix("_org")
    return next((kind for pattern, kind in _KINDS_BY_NAME if pattern.search(name)), None)


def is_file_name(label: str) -> bool:
    return _FILE_NAME.fullmatch(label) is not None


def link(base: str, href: str | None) -> str | None:
    """Where a node leads. Maps and DOT files write `TAG$URL`, from the root of the tree that TAG names."""
    href = (href or "").strip()
    tag, dollar, rest = href.partition("$")
    if dollar and not is_outside(href):
        if tag:
            return None
        base, href = "", rest
    if not href or (is_outside(href) and not _WEB.match(href)):
        return None
    url = resolve(base, href)
    return url if _WEB.match(url) or not is_outside(url) else None


@lru_cache(maxsize=1 << 14)
def label_of_page(url: str) -> str | None:
    """The name of the file, class or group that a page is about, if the page's own name spells it."""
    if "#" in url:
        return None
    name = re.sub(r"[_-]source$", "", stem(url))
    if compound := _COMPOUND.fullmatch(name):
        return unescape(compound[1])
    return unescape(name) if "_8" in name else None
