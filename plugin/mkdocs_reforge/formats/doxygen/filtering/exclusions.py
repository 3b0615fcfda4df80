"""Tells whether a row, link or node stands for something that `include` and `exclude` left out."""

import re
from collections.abc import Iterable, Iterator
from functools import cache
from posixpath import basename, splitext

from mkdocs_reforge.formats.doxygen.filtering.declarations import file_paths, twin_key
from mkdocs_reforge.formats.doxygen.identity import named_by_stem
from mkdocs_reforge.model.navigation import Link, NavEntry
from mkdocs_reforge.model.reference import Reference
from mkdocs_reforge.model.symbols import CLASS_KINDS
from mkdocs_reforge.model.urls import is_outside, page_of
from mkdocs_reforge.names.parser import split_scope
from mkdocs_reforge.sources.filters import Filter, with_folders

_SEPARATOR = re.compile(r"::|/")
_ARGUMENTS = re.compile(r"\s*<[^<>]*>")
_LINE = re.compile(r"#l\d+$")
_NAME = re.compile(r"[A-Za-z_][\w:]*")


class Exclusions:
    """Something that it was not told about is hidden only if an `exclude` pattern matches its name."""

    def __init__(self, patterns: Filter) -> None:
        self._patterns = patterns
        #: Whether each is hidden, by URL and by name.
        self._urls: dict[str, bool] = {}
        self._names: dict[str, bool] = {}
        #: The same for files and classes, by each end of their path or name.
        self._endings: dict[str, bool] = {}
        #: The same by the URL of the line that defines each, and its own name.
        self._definitions: dict[tuple[str | None, str], bool] = {}
        self._hides_name = cache(self._judge_name)

    def add_tree(self, reference: Reference, kept: set[str]) -> None:
        self._urls = {url: url not in kept for url in reference.pages}
        # A member stays if one of the pages that document it does.
        twins = {twin_key(symbol) for symbol in reference.symbols if symbol.url in kept}
        for symbol in reference.symbols:
            is_member = symbol.url not in reference.pages
            hidden = self._urls[symbol.url] = (
                twin_key(symbol) not in twins if is_member else self._urls[symbol.url]
            )
            if symbol.defined and "inherited" not in symbol.qualifiers:
                self._definitions[symbol.defined.url, symbol.name] = hidden
            if symbol.kind != "group":
                self._add(symbol.qualified, hidden, has_endings=symbol.kind in CLASS_KINDS)
        for url, path in file_paths(reference).items():
            # A file that only loses its listing is still a part of the project.
            hidden = url not in kept and not self._patterns.keeps(*with_folders(path))
            self._add(path, hidden, has_endings=True)
            if url in reference.listings:
                self._urls[url] = hidden

    def add_undocumented(self, name: str, files: Iterable[str]) -> None:
        """Something of the project's that has no page, with the files that are known to declare it."""
        if name not in self._names:
            names = list(with_outer(name))
            paths = [list(with_folders(file)) for file in files] or [[]]
            verdicts = [self._patterns.keeps(*names, *path) for path in paths]
            self._add(name, not any(verdicts) or self._judge_name(name), has_endings=True)

    def hides(self, link: Link) -> bool:
        """Its label is a qualified name or a path, as far as that is known."""
        url = link.url or ""
        if _LINE.search(url):
            # "References" and "Referenced by" may link to a definition, in a file that has another fate.
            hidden = self._definitions.get((url, split_scope(link.label)[1]))
            if hidden is not None or self._hides_name(link.label):
                return hidden is not False
        hidden = self._urls.get(url, self._urls.get(page_of(url)))
        if hidden is None:
            return self._hides_name(link.label) or self._patterns.excludes(*names_in_url(url))
        # An anchor that is no symbol's may be that of a class which is documented inside another page.
        by_name = self._has_hidden_argument if url in self._urls else self._hides_name
        return hidden or by_name(link.label)

    def without_hidden(self, entries: list[NavEntry]) -> list[NavEntry]:
        """What stays of a hidden entry's children takes its place."""
        kept = []
        for entry in entries:
            children = self.without_hidden(entry.children)
            if not self.hides(Link(entry.label, entry.url)):
                kept.append(NavEntry(entry.label, entry.url, children, entry.script))
            else:
                kept += children
        return kept

    def _add(self, name: str, hidden: bool, has_endings: bool) -> None:
        """A name that several things share is hidden only if all of them are."""
        self._names[name] = hidden and self._names.get(name, True)
        for ending in _endings(name) if has_endings else ():
            self._endings[ending] = hidden and self._endings.get(ending, True)

    def _judge_name(self, name: str) -> bool:
        name = re.sub(r"^(?:\.\.?/)+", "", name)
        if name in self._names or not name:
            return self._names.get(name, False)
        names = list(with_outer(_without_arguments(name)))
        if self._has_hidden_argument(name) or self._patterns.excludes(name, *names):
            return True
        return next((self._names[n] for n in names if n in self._names), self._endings.get(names[0], False))

    def _has_hidden_argument(self, name: str) -> bool:
        """An instance such as `Base< Hidden >` has no page, but would name the class."""
        if "<" not in name or name in self._names:
            return False
        arguments = _NAME.findall(name.partition("<")[2])
        return any(self._hides_name(word) for word in arguments if "::" in word or word in self._endings)


def names_in_url(url: str) -> list[str]:
    """A page's file name, and what that spells."""
    if not url or is_outside(url):
        return []
    page = page_of(url)
    named = named_by_stem(splitext(basename(page))[0].removesuffix("_source"))
    return [*([] if page.endswith("_source.html") else [page]), *with_outer(named[1] if named else "")]


def with_outer(name: str) -> Iterator[str]:
    """The name, and then the scopes or folders around it."""
    ends = [len(name), *reversed([found.start() for found in _SEPARATOR.finditer(name)])]
    return (name[:end] for end in ends if end)


def _endings(name: str) -> list[str]:
    return [name, *(name[found.end() :] for found in _SEPARATOR.finditer(name.partition("<")[0]))]


def _without_arguments(name: str) -> str:
    while (shorter := _ARGUMENTS.sub("", name)) != name and shorter:
        name = shorter
    return name
