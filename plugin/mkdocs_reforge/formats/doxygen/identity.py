"""Finds what each page documents, without relying on its title's words, which may be in any language."""

import re
from collections.abc import Iterator
from posixpath import basename, dirname, join, splitext

from msgspec import Struct

from mkdocs_reforge.formats.doxygen.file_names import unescape
from mkdocs_reforge.model.navigation import NavEntry
from mkdocs_reforge.model.pages import PageKind
from mkdocs_reforge.model.reference import Summary
from mkdocs_reforge.model.symbols import CompoundKind, Symbol
from mkdocs_reforge.names.parser import split_scope, template_name

_PREFIXES: dict[str, CompoundKind] = {
    "class": "class",
    "struct": "struct",
    "union": "union",
    "interface": "interface",
    "protocol": "interface",
    "category": "class",
    "exception": "class",
    "enum": "class",
    "concept": "concept",
    "namespace": "namespace",
    "module__": "module",
}
_PREFIX = re.compile("|".join(_PREFIXES))
#: What each index lists. Those of classes and of namespaces have some of each other's: a later one wins,
#: unless a row elsewhere gives the page's keyword.
_INDEXES: dict[str, CompoundKind] = {
    "annotated": "class",
    "concepts": "concept",
    "namespaces": "namespace",
    "files": "file",
    "dirs": "directory",
    "modules": "group",
    "topics": "group",
}
_PAGE_KINDS: dict[CompoundKind, PageKind] = {
    "namespace": "namespace",
    "file": "file",
    "directory": "directory",
    "group": "group",
    "module": "group",
}
_DIRECTORY = re.compile(r"dir_([0-9a-f]{32}|\d{6})")
_ASCII_WORD = re.compile(r"\w+", re.ASCII)
SHORT_NAME = re.compile(r"a\d{5}")
_FILE_IN_TITLE = re.compile(r"[!-~]+\.\w+")
_HASHED = re.compile(r".{90,}[0-9a-f]{32}")
_ENGLISH_KIND = re.compile(r" (Struct|Union|Interface) (?:Template )?Reference$")
_NAME_IN_TITLE = re.compile(r"(?:[A-Za-z0-9_~:.@{}]|< .* >(?=::|$|[^>]*$))+")
_BOUNDARY = re.compile(r"\b")
_SCOPE_PARAMETERS = re.compile(r"< [A-Z_][\w, ]* >(?=::)")
_ARGUMENTS = re.compile(r"< ([\w., ]+) >")


class ListedPage(Struct):
    """A page as an index lists it."""

    kind: CompoundKind
    #: The labels from the index's top down to it.
    path: list[str]


def listed_pages(pages: dict[str, Summary]) -> dict[str, ListedPage]:
    indexes = {splitext(url)[0]: page for url, page in pages.items() if page.kind == "index"}
    keywords = {url: kind for page in pages.values() for url, kind in page.keywords.items()}
    return {
        entry.url: ListedPage(keywords.get(entry.url, kind), path)
        for stem, kind in _INDEXES.items()
        if stem in indexes
        for entry, path in _with_paths(indexes[stem].entries, [])
        if entry.url
    }


def identify(page: Summary, listed: ListedPage | None) -> None:
    """Names the page's symbol and sets its kind, or finds that it is only prose."""
    symbol = page.symbol
    found = symbol and _identity(page, symbol, listed)
    if not symbol or not found:
        page.symbol = None
        return
    symbol.kind, symbol.qualified = found
    page.kind = _PAGE_KINDS.get(symbol.kind, "class")
    if page.kind == "group":
        symbol.name = symbol.qualified
    elif page.kind in ("file", "directory"):
        symbol.name = basename(symbol.qualified)
    else:
        symbol.name = split_scope(symbol.qualified)[1]
        symbol.template_parameters = symbol.template_parameters or _titled_parameters(symbol.name, page.title)


def named_by_stem(stem: str) -> tuple[CompoundKind, str] | None:
    """What a file name alone says. A directory's has no name in it."""
    if _DIRECTORY.fullmatch(stem):
        return "directory", ""
    if stem.startswith("group__"):
        return "group", unescape(stem.removeprefix("group__"))
    if "." in unescape(stem) and "_1_1" not in stem:
        return "file", unescape(stem)
    prefix = _PREFIX.match(stem)
    return (_PREFIXES[prefix[0]], unescape(stem[prefix.end() :])) if prefix else None


def path_of(page: Summary, name: str) -> str:
    """A file's or directory's path, from the directories in its trail."""
    folders = [link.label for link in page.trail if link.url != page.url and link.url != page.companion]
    return name if "/" in name or not folders else "/".join([*folders, name])


def joined_path(labels: list[str]) -> str:
    """The path of an index's row. A file that shares its name may repeat its last folders in its label."""
    folder, name = "/".join(labels[:-1]), labels[-1].rstrip("/")
    repeats = "/" in name and f"/{folder}".endswith(f"/{dirname(name)}")
    return join(folder, basename(name) if repeats else name)


def _identity(page: Summary, symbol: Symbol, listed: ListedPage | None) -> tuple[CompoundKind, str] | None:
    stem = splitext(basename(page.url))[0]
    own_label = next((link.label for link in page.trail if link.url == page.url), "")
    if stem.startswith("module__"):
        return "module", unescape(stem.removeprefix("module__"))
    if stem.startswith("group__") or (listed and listed.kind == "group"):
        return "group", page.title
    is_directory = _DIRECTORY.fullmatch(stem)
    if listed and listed.kind in ("file", "directory"):
        in_trail = path_of(page, listed.path[-1].rstrip("/"))
        return "directory" if is_directory else "file", max(joined_path(listed.path), in_trail, key=len)
    if is_directory:
        return "directory", path_of(page, own_label or page.title.partition(" ")[0].rstrip("/") or stem)
    prefix = _PREFIX.match(stem)
    if prefix and not _HASHED.fullmatch(stem):
        name = _as_titled(unescape(stem[prefix.end() :]), page.title)
        if name and (
            listed or page.members or page.entries or page.companion or page.trail or symbol.signature
        ):
            return _PREFIXES[prefix[0]], name
    file = basename(unescape(stem))
    if "." in file and file in page.title and not stem.endswith("-example"):
        return "file", path_of(page, file)
    # With SHORT_NAMES, a file that contains only pages is in no index, so only its title names it.
    if (
        not listed
        and not symbol.wording
        and SHORT_NAME.fullmatch(stem)
        and (path := _FILE_IN_TITLE.search(page.title))
    ):
        return "file", path_of(page, path[0])
    if listed:
        english = _ENGLISH_KIND.search(page.title)
        kind = _PREFIXES[prefix[0]] if prefix else _PREFIXES[english[1].lower()] if english else listed.kind
        name = _without_parameters(_scoped(listed.path, page.title), symbol.template_parameters, listed.path)
        scope, own = split_scope(name)
        # The index has the arguments of a specialisation, but not the parameters of a template.
        return kind, name if "<" in listed.path[-1] else scope + template_name(own)
    # A class inside a private one is in no index, and a long name is cut short in its file's.
    if prefix and _HASHED.fullmatch(stem) and (names := _NAME_IN_TITLE.findall(page.title)):
        name, labels = max(names, key=len), [link.label for link in page.trail]
        return _PREFIXES[prefix[0]], _without_parameters(name, symbol.template_parameters, labels)
    return None


def _titled_parameters(name: str, title: str) -> tuple[str, ...]:
    """A page with no detailed description has only the names of its template's parameters, in its title."""
    for found in _ARGUMENTS.finditer(title):
        before = title[: found.start()]
        is_whole_name = before.endswith(name) and _BOUNDARY.match(before, len(before) - len(name))
        if is_whole_name and not title.startswith("::", found.end()):
            return tuple(found[1].split(", "))
    return ()


def _as_titled(name: str, title: str) -> str | None:
    """The name from a page's file name, with its language's separator, if the title bears it out."""
    last = template_name(split_scope(name)[1]).strip()
    # Some languages put no space between the name and their own words.
    if not last or last not in title or not set(_ASCII_WORD.findall(last)) <= set(_ASCII_WORD.findall(title)):
        return None
    dotted = name.replace("::", ".")
    return dotted if "::" in name and dotted in title else name


def _scoped(path: list[str], title: str) -> str:
    """The title's own spelling of the name that an index gives, if it has the whole of it."""
    last = template_name(split_scope(path[-1])[1])
    spellings = [name for name in _NAME_IN_TITLE.findall(title) if last in name]
    dotted = ".".join(path)
    return max([*spellings, dotted if dotted in title else "::".join(path)], key=len)


def _without_parameters(name: str, parameters: tuple[str, ...], path: list[str]) -> str:
    """A template is `Box`. Only a specialisation is `Box< int >`, as in the `path` of labels down to it."""
    declared = [re.split(r"[ .]", parameter.partition("=")[0].strip())[-1] for parameter in parameters]
    name = _ARGUMENTS.sub(lambda found: "" if found[1].split(", ") == declared else found[0], name)
    scope = "::".join(path)
    return _SCOPE_PARAMETERS.sub(lambda found: found[0] if f"{found[0]}::" in scope else "", name)


def _with_paths(entries: list[NavEntry], above: list[str]) -> Iterator[tuple[NavEntry, list[str]]]:
    for entry in entries:
        path = [*above, entry.label]
        yield entry, path
        yield from _with_paths(entry.children, path)
