"""Makes the sidebar's rows easy to scan: flat lists are nested, and neighbours get different labels."""

from collections import Counter
from posixpath import basename, splitext

from mkdocs_reforge.model.navigation import NavEntry
from mkdocs_reforge.model.reference import Reference, Summary
from mkdocs_reforge.names.parser import split_scope

_NESTED_INDEXES = ("annotated", "concepts", "examples", "files", "namespaces")
_PARENT_KINDS = ("namespace", "class", "directory")


def nested(index: NavEntry, reference: Reference) -> NavEntry:
    """Arranges a flat list of pages by their scopes or folders."""
    pages = [reference.pages[entry.url] for entry in index.children if entry.url in reference.pages]
    is_flat = len(pages) == len(index.children) and not any(entry.children for entry in index.children)
    if not is_flat or (index.url and splitext(index.url)[0] not in _NESTED_INDEXES):
        return index
    paths = [_path(page, entry.label) for page, entry in zip(pages, index.children, strict=True)]
    if all(len(path) == 1 for path in paths):
        return index
    parents = {_path(page, url): url for url, page in reference.pages.items() if page.kind in _PARENT_KINDS}
    root = NavEntry(index.label, index.url, [])
    rows: dict[tuple[str, ...], NavEntry] = {(): root}

    def parent_row(path: tuple[str, ...]) -> NavEntry:
        if path not in rows:
            rows[path] = NavEntry(path[-1], parents.get(path), [])
            parent_row(path[:-1]).children.append(rows[path])
        return rows[path]

    for page, path in zip(pages, paths, strict=True):
        if parents.get(path) == page.url:
            parent_row(path)
        else:
            parent_row(path[:-1]).children.append(NavEntry(path[-1], page.url))
    # A folder that contains everything would only be a level to click through.
    while len(root.children) == 1 and root.children[0].children and not root.children[0].url:
        root.children = root.children[0].children
    return root


def _path(page: Summary, label: str) -> tuple[str, ...]:
    """The scopes or folders above a page, and then its own name."""
    if page.kind == "foreign":
        return (*page.url.split("/")[:-1], label)
    if not page.symbol or page.kind == "group":
        return (label,) if " " in label else _folders(label)
    if page.kind in ("file", "directory"):
        above = [part for link in page.trail if link.url != page.url for part in _folders(link.label)]
        own = _folders(page.symbol.qualified)
        return (*above, own[-1]) if above else own
    return _scopes(page.symbol.qualified)


def _scopes(qualified: str) -> tuple[str, ...]:
    scope, name = split_scope(qualified)
    return (*_scopes(scope.rstrip(":.")), name) if scope and name else (qualified,)


def _folders(path: str) -> tuple[str, ...]:
    return tuple(filter(None, path.split("/"))) or (path,)


def told_apart(entries: list[NavEntry], reference: Reference) -> list[NavEntry]:
    """Neighbours with the same label get their full names, or else what they contain or their file's name."""
    if not entries:
        return []

    def full_name(entry: NavEntry) -> str:
        page = reference.pages.get(entry.url or "")
        return page.symbol.qualified if page and page.symbol and page.kind != "group" else entry.label

    def with_hint(entry: NavEntry) -> str:
        if entry.children:
            return f"{entry.label} ({entry.children[0].label})"
        page = reference.pages.get(entry.url or "")
        # The name of a directory's page is a checksum.
        has_name = page and page.kind != "directory"
        return f"{entry.label} ({splitext(basename(entry.url or ''))[0]})" if has_name else entry.label

    rows = [NavEntry(entry.label, entry.url, told_apart(entry.children, reference)) for entry in entries]
    for relabel in (full_name, with_hint) if len({row.label for row in rows}) < len(rows) else ():
        pages = Counter(label for label, _ in {(row.label, row.url) for row in rows})
        for row in rows:
            row.label = relabel(row) if pages[row.label] > 1 else row.label
    return rows
