"""Addresses. The model's URLs are relative to their source's mount, and not percent-encoded."""

import posixpath
import re
from collections.abc import Iterable
from functools import lru_cache
from urllib.parse import quote, unquote

SCHEMES = {"http", "https", "ftp", "ftps", "mailto", "tel", "irc", "ircs", "news", "git", "svn"}
_SCHEME = re.compile(r"([^:/?#]*):")
_OUTSIDE = re.compile(r"[a-zA-Z][a-zA-Z0-9+.-]*:|/")
_NORMAL_PATH = re.compile(r"(?:\w++/)*+\w[\w.-]*+", re.ASCII)
_PLAIN_FOLDER = re.compile(r"(?:\w+/)+")
_MOVED_SUFFIX = re.compile(r"\.(?:(?i:xhtml)|HTML)(?=$|[#?])")


@lru_cache(maxsize=1 << 16)
def is_outside(url: str) -> bool:
    """Whether a URL has a scheme or starts at a server's root, so that it is not ours to change."""
    return _OUTSIDE.match(url) is not None


def is_safe(href: str) -> bool:
    """Browsers drop spaces from a scheme, so anything before a colon counts as one."""
    scheme = _SCHEME.match(href)
    return not scheme or scheme[1].lower() in SCHEMES


@lru_cache(maxsize=1 << 16)
def published(url: str) -> str:
    """Where a legacy page is served: browsers parse `.xhtml` as XML, which Material's pages are not.

    `.HTML` moves too: it comes from a disk that ignored case, where links to `.html` worked.
    """
    return url if is_outside(url) else _MOVED_SUFFIX.sub(".html", url)


def page_of(url: str) -> str:
    return url.partition("#")[0]


def anchor_of(url: str) -> str:
    return url.partition("#")[2]


def resolve(page: str, href: str) -> str:
    """The published URL, from the mount, of an `href` found in `page`."""
    path, mark, anchor = href.partition("#")
    target = _resolve_path(page[: page.rfind("/") + 1], path) if path else published(page)
    return href if target is None else target + mark + (unquote(anchor) if "%" in anchor else anchor)


def resolve_paths(page: str, paths: Iterable[str]) -> set[str]:
    """The same for many that have no anchor, giving the pages that they lead to."""
    folder = page[: page.rfind("/") + 1]
    urls = ((_resolve_path(folder, path) or path) if path else published(page) for path in paths)
    return {url.partition("#")[0] for url in urls}


@lru_cache(maxsize=1 << 16)
def _resolve_path(folder: str, path: str) -> str | None:
    if is_outside(path):
        return None
    # With CREATE_SUBDIRS, links from thousands of folders go up to the root, and so can share a result.
    rest = path.removeprefix("../" * folder.count("/"))
    if rest != path and _PLAIN_FOLDER.fullmatch(folder) and (found := _resolve_path("", rest)):
        return found
    path = unquote(path.partition("?")[0])
    if posixpath.basename(path) in ("", ".", ".."):
        path = posixpath.join(path, "index.html")
    return published(join(folder, path))


def join(mount: str, url: str) -> str:
    """A mount's URL as seen from the site's root."""
    path, mark, anchor = url.partition("#")
    return _join_path(mount, path) + mark + anchor


@lru_cache(maxsize=1 << 16)
def _join_path(mount: str, path: str) -> str:
    if _NORMAL_PATH.fullmatch(joined := f"{mount}/{path}" if mount else path):
        return joined
    return path if is_outside(path) else posixpath.normpath(posixpath.join(mount, path))


def relative(page: str, url: str) -> str:
    """The `href` that leads from `page` to `url`, both given from the same root. It never runs a script."""
    path, mark, anchor = url.partition("#")
    if path == page and anchor:
        return mark + anchor
    return _relative_path(page[: page.rfind("/") + 1], path) + mark + anchor


@lru_cache(maxsize=1 << 16)
def _relative_path(folder: str, path: str) -> str:
    if is_outside(path):
        return path if is_safe(path) else "#"
    here, there = folder.split("/")[:-1], path.split("/")
    while here and len(there) > 1 and here[0] == there[0]:
        del here[0], there[0]
    return quote("../" * len(here) + "/".join(there))


def across(mount: str, other: str, url: str) -> str:
    """A URL of the other mount, from this one."""
    if mount == other:
        return url
    return "../" * len([name for name in mount.split("/") if name]) + join(other, url)
