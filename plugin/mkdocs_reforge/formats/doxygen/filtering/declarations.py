"""Works out which files declare each class, namespace and member. No page states it directly."""

import re
from collections import Counter, defaultdict
from html import unescape

from msgspec import Struct

from mkdocs_reforge.model.html import CODE_COMMENT, plain
from mkdocs_reforge.model.navigation import Link
from mkdocs_reforge.model.pages import Listing
from mkdocs_reforge.model.reference import Reference, Summary
from mkdocs_reforge.model.symbols import Symbol, is_source_file
from mkdocs_reforge.model.urls import anchor_of, page_of, resolve

_MEMBER_LINK = re.compile(r'<a href="([^"#]*#[^"]*)"[^>]*>[^<]*</a>')
#: A type or a keyword stands before a declared name, unless the name starts its line.
_BEFORE_DECLARED = re.compile(r"(?:^|[{};])[\w\s:<>,*&\[\]#\"]*[\w*&>]$")
_BEFORE_USED = re.compile(r"\b(?:return|else|case|throw|new|delete|(?:el)?if(?:n?def)?|undef)\b[^{};]*$|->$")
_AFTER_TYPE = re.compile(r"[\w*&<]|::")
_TYPE = re.compile(r"\busing (\w+) ?=|\benum (?:class |struct )?(\w+) ?(?:[{:]|$)|^typedef [^;]*\b(\w+);")
_LONGEST_DECLARATION = 300
_DIGEST_LENGTH = 32


class HeaderScan(Struct):
    """What a header's text declares."""

    urls: list[str]
    #: The names of its aliases and enums, which Doxygen often does not link.
    types: list[str]


def scan_header(listing: Listing, page: str) -> HeaderScan:
    urls = []
    for line in listing.lines:
        for link in _MEMBER_LINK.finditer(line, 0, 10 * _LONGEST_DECLARATION):
            before = plain(line[: link.start()])[-_LONGEST_DECLARATION:]
            follows_type = _BEFORE_DECLARED.search(before) and not _BEFORE_USED.search(before)
            is_type = _AFTER_TYPE.match(plain(line[link.end() :])) and not before.endswith("define")
            if (follows_type or not link.start()) and not is_type:
                urls.append(resolve(page, unescape(link[1])))
    code = (plain(CODE_COMMENT.sub("", line)) for line in listing.lines)
    return HeaderScan(urls, [found[found.lastindex or 0] for line in code for found in _TYPE.finditer(line)])


def file_paths(reference: Reference) -> dict[str, str]:
    """The path of the file that each listing or file page shows."""
    pages = reference.pages.values()
    return reference.listings | {p.url: p.symbol.qualified for p in pages if p.symbol and p.kind == "file"}


class Declarations:
    def __init__(self, reference: Reference, scans: dict[str, HeaderScan]) -> None:
        """`scans` is by the URL of each listing."""
        self._paths = file_paths(reference)
        #: The files that list or document each URL.
        self._listers: dict[str, set[str]] = defaultdict(set)
        #: A global function is documented twice, on the pages of its header and of its source file.
        self._twins: dict[tuple[str, str], set[str]] = defaultdict(set)
        symbols = {symbol.url: symbol for symbol in reference.symbols}
        listed = {
            url: [entry.url or "" for entry in page.entries] + [member.url for member in page.members]
            for url, page in reference.pages.items()
            if page.kind == "file"
        }
        # A file's page lists all that it declares, except for functions that are related to a class.
        related = {url for url, symbol in symbols.items() if "related" in symbol.qualifiers}
        types = Counter(symbol.name for symbol in reference.symbols if symbol.kind in ("typedef", "enum"))
        #: The files that declare a type, if no other type has its name.
        self._by_name: dict[str, set[str]] = defaultdict(set)
        for file, scan in scans.items():
            has_page = reference.pages[file].companion in listed
            listed[file] = [url for url in scan.urls if url in related or not has_page]
            for name in (name for name in scan.types if types[name] == 1):
                self._by_name[name].add(self._paths[file])
        for file, urls in listed.items():
            for symbol in filter(None, map(symbols.get, urls)):
                self._listers[symbol.url].add(self._paths[file])
                if not is_source_file(self._paths[file]):
                    self._twins[twin_key(symbol)].add(self._paths[file])

    def of_page(self, page: Summary) -> set[str]:
        if page.kind != "class" or not page.symbol:
            return self._listers[page.url]
        first = [self._path(origin) for origin in page.origins[:1]]
        return self._definition(page.symbol) or _headers_first(self._listers[page.url]) or set(first)

    def of_member(self, member: Symbol) -> set[str]:
        """Without the file that only defines it, if another declares it."""
        twins = set() if "static" in member.qualifiers else self._twins[twin_key(member)]
        return _headers(self._listers[member.url]) or twins or self._listers[member.url]

    def of_free_member(self, member: Symbol) -> set[str]:
        """For one that is in no class, its definition and its name are the last resorts."""
        by_name = self._by_name[member.name] if member.kind in ("typedef", "enum") else set()
        return self.of_member(member) or self._definition(member) or by_name

    def _definition(self, symbol: Symbol) -> set[str]:
        return {self._path(Link(symbol.defined.file, symbol.defined.url))} if symbol.defined else set()

    def _path(self, file: Link) -> str:
        return self._paths.get(page_of(file.url or ""), file.label)


def twin_key(symbol: Symbol) -> tuple[str, str]:
    """It is the same wherever one member is documented."""
    anchor = anchor_of(symbol.url)
    # A long anchor is a digest of the declaration with its scope, which not every page spells out.
    is_unique = len(anchor) > _DIGEST_LENGTH and "inherited" not in symbol.qualifiers
    return anchor, symbol.name if is_unique else symbol.qualified


def _headers(paths: set[str]) -> set[str]:
    return {path for path in paths if not is_source_file(path)}


def _headers_first(paths: set[str]) -> set[str]:
    return _headers(paths) or paths
