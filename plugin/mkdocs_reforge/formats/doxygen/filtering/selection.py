"""Decides which pages and members of a tree a source's `include` and `exclude` patterns keep."""

from collections import defaultdict
from dataclasses import dataclass, field
from posixpath import basename, splitext

from mkdocs_reforge.formats.doxygen.filtering.declarations import Declarations, file_paths, twin_key
from mkdocs_reforge.formats.doxygen.filtering.pruning import GENERATED_LISTS
from mkdocs_reforge.model.reference import Reference, Summary
from mkdocs_reforge.model.symbols import Symbol
from mkdocs_reforge.model.urls import anchor_of, page_of
from mkdocs_reforge.sources.filters import Filter, with_folders, with_scopes

#: Doxygen makes these from the whole project, so `include` does not have to name them.
_GENERATED = (*GENERATED_LISTS, "inherits", "graph_legend", "citelist")


@dataclass
class _Item:
    """A page or a member."""

    #: Its own names, and those of the scopes, folders and page that it is in.
    names: list[str]
    #: The paths of the files that declare it.
    files: set[str] = field(default_factory=set)
    #: The URLs of the page, enum and class that it cannot be shown without.
    needs: list[str] = field(default_factory=list)
    #: The URLs of the namespaces or directories around it.
    within: list[str] = field(default_factory=list)
    #: Whether `include` keeps it with the first thing that it needs.
    follows: bool = False
    #: Whether `include` keeps it for its files, and whether it keeps it in any case.
    by_file: bool = True
    is_included: bool = False
    #: A namespace may have members in files that do not list it.
    is_namespace: bool = False


def kept_urls(reference: Reference, declarations: Declarations, patterns: Filter) -> set[str]:
    """The URLs of the pages and members that stay."""
    items = _Items(reference, declarations).by_url
    excluded = {url for url, item in items.items() if _is_excluded(item, patterns)}
    included = {url for url, item in items.items() if _is_included(item, patterns)}
    dependents, followers, contents = defaultdict(list), defaultdict(list), defaultdict(list)
    for url, item in items.items():
        for needed in item.needs:
            dependents[needed].append(url)
        for followed in item.needs[: item.follows]:
            followers[followed].append(url)
        for container in item.within:
            contents[container].append(url)
    excluded = _reached(excluded, dependents)

    # A namespace or directory goes when all the files that make it up do. Inner ones are decided first.
    for url, inside in sorted(contents.items(), key=lambda pair: len(pair[1])):
        files = items[url].files.union(*(items[other].files for other in inside))
        if _are_excluded(files, patterns) and excluded.issuperset(inside):
            excluded.add(url)
    above = {url: item.needs + item.within for url, item in items.items()}
    originals = _originals(reference.symbols)
    kept = _reached(_reached(included, followers) - excluded - originals.keys(), above) - excluded
    kept |= {
        url
        for url, original in originals.items()
        if url not in excluded and kept.issuperset([original, page_of(url)])
    }
    # A class that stays for the sake of one member still has its list of members.
    lists = {reference.pages[url].companion for url in kept & reference.pages.keys()}
    indexes = {url for url, page in reference.pages.items() if page.kind == "index"}
    return kept | (indexes.intersection(lists) - excluded) | (reference.pages.keys() - items.keys())


def _originals(symbols: list[Symbol]) -> dict[str, str]:
    """The URL of each member that a derived class repeats, as it does with `INLINE_INHERITED_MEMB`."""
    urls = {anchor_of(symbol.url): symbol.url for symbol in symbols if "inherited" not in symbol.qualifiers}
    repeated = (symbol.url for symbol in symbols if "inherited" in symbol.qualifiers)
    return {url: urls[anchor_of(url)] for url in repeated if anchor_of(url) in urls}


def _is_excluded(item: _Item, patterns: Filter) -> bool:
    by_name, by_file = patterns.excludes(*item.names), _are_excluded(item.files, patterns)
    return by_name or (by_file and not item.is_namespace)


def _is_included(item: _Item, patterns: Filter) -> bool:
    paths = [path for file in item.files for path in with_folders(file)] if item.by_file else []
    return patterns.includes(*item.names, *paths) or item.is_included


def _are_excluded(files: set[str], patterns: Filter) -> bool:
    verdicts = [patterns.excludes_file(file) for file in files]
    return bool(verdicts) and all(verdicts)


def _reached(start: set[str], edges: dict[str, list[str]]) -> set[str]:
    reached, pending = set(start), list(start)
    while pending:
        new = set(edges.get(pending.pop(), ())) - reached
        reached |= new
        pending += new
    return reached


class _Items:
    """Every page and member, except for the first page and the indexes, which always stay."""

    def __init__(self, reference: Reference, declarations: Declarations) -> None:
        self._declarations, self._pages, self._paths = declarations, reference.pages, file_paths(reference)
        self._named: dict[str, dict[str, str]] = defaultdict(dict)
        for url, page in self._pages.items():
            if page.symbol:
                self._named[page.kind][page.symbol.qualified] = url
        self._stems = {_stem(url): url for url in self._pages}
        self._listed_classes = {p.companion: url for url, p in self._pages.items() if p.kind == "class"}
        # A file's page may have a namespace's member without its scope.
        namespaces = (page for page in self._pages.values() if page.kind == "namespace")
        self._in_namespaces = {twin_key(member): member for page in namespaces for member in page.members}
        self._examples = self._pages["examples.html"].targets if "examples.html" in self._pages else []
        self.by_url: dict[str, _Item] = {}
        for url, page in self._pages.items():
            if url != "index.html" and (item := self._page(page)):
                self.by_url[url] = item
        for page in self._pages.values():
            self._add_members(page)

    def _page(self, page: Summary) -> _Item | None:
        item = _Item([page.url, page.name])
        if page.kind in ("file", "listing", "directory"):
            path = page.symbol.qualified if page.symbol else self._paths[page.url]
            item.names += with_folders(path)
            item.within = self._urls("directory", list(with_folders(path))[1:])
            item.files = set() if page.kind == "directory" else {path}
        elif page.symbol and page.kind == "group":
            item.names.append(page.symbol.qualified)
        elif page.symbol:
            item.files = self._declarations.of_page(page)
            item.is_namespace = page.kind == "namespace"
            self._place(item, page.symbol)
        elif (owner := self._owner(page)) is not page:
            item.needs = [owner.url]
        elif page.kind in ("index", "alphabet"):
            # A class's list of members goes with the class, and a list of includes with its directory.
            owner_url = self._listed_classes.get(page.url) or (page.trail[-1].url if page.trail else None)
            if not owner_url or owner_url not in self._pages or not self._pages[owner_url].symbol:
                return None
            item.needs, item.follows = [owner_url], True
        else:
            item.names += [page.title] * (page.url in self._examples or _stem(page.url).endswith("-example"))
            item.is_included = _stem(page.url) in _GENERATED
        return item

    def _add_members(self, page: Summary) -> None:
        owner = self._owner(page)
        names = [name for p in (page, owner) if p.url in self.by_url for name in self.by_url[p.url].names]
        enum = None
        for member in page.members:
            item = self.by_url[member.url] = _Item([*names], needs=[page.url], by_file=owner.kind != "file")
            self._place(item, self._in_namespaces.get(twin_key(member), member))
            if member.kind == "enumerator" and enum:
                item.needs.insert(0, enum.url)
                item.follows = True
                continue
            enum = member if member.kind == "enum" else None
            if owner.kind == "class" or len(item.needs) > 1:
                # A class declares its members, though a related function may come from another file.
                holder = self.by_url.get(owner.url if owner.kind == "class" else item.needs[1], item)
                is_related = "related" in member.qualifiers
                declared = self._declarations.of_free_member if is_related else self._declarations.of_member
                item.files = declared(member) or holder.files
            else:
                item.files = self._declarations.of_free_member(member)
        if owner is not page:
            self.by_url[page.url].needs.append(page.members[0].url)

    def _place(self, item: _Item, symbol: Symbol) -> None:
        names = list(with_scopes(symbol.qualified))
        item.names += names
        item.needs += self._urls("class", names[1:])
        item.within = self._urls("namespace", names[1:])

    def _urls(self, kind: str, names: list[str]) -> list[str]:
        return [url for name in names if (url := self._named[kind].get(name))]

    def _owner(self, page: Summary) -> Summary:
        """A page of one member is named after the page that lists it, and the member's anchor."""
        if page.kind != "member" or not page.members:
            return page
        stem = _stem(page.url).removesuffix(f"_{anchor_of(page.members[0].url)}")
        return self._pages[self._stems.get(stem, page.url)]


def _stem(url: str) -> str:
    return splitext(basename(url))[0]
