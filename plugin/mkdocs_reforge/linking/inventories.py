"""A tree's names for other tools to link to: Sphinx's `objects.inv` and Doxygen's tag file."""

import posixpath
import re
import zlib
from collections.abc import Iterator
from functools import lru_cache
from html import escape
from urllib.parse import quote

import msgspec
from msgspec import Struct

from mkdocs_reforge.engine.calls import Call
from mkdocs_reforge.engine.plan import FileOutput
from mkdocs_reforge.formats.results import Tree
from mkdocs_reforge.model.navigation import Link
from mkdocs_reforge.model.symbols import CLASS_KINDS, Symbol
from mkdocs_reforge.model.urls import anchor_of, join
from mkdocs_reforge.rendering.outline import is_labelled


def plan_inventories(
    tree: Tree, symbols: list[Symbol], bases: dict[str, list[Link]], with_tags: bool
) -> list[FileOutput]:
    """A tag file is too large to write for every release of a project."""
    reference = tree.reference
    labelled = (s for s in symbols if s.kind != "section" or is_labelled(anchor_of(s.url)))
    rows = [(s.name, s.qualified, s.kind, s.url, s.signature, s.qualifiers, s.access) for s in labelled]
    # As bytes, they reach a worker many times faster than pickled.
    names = msgspec.msgpack.encode(rows)
    labels = {url: [base.label for base in found] for url, found in bases.items()}
    project = reference.project or reference.title
    calls = {"objects.inv": Call(_inventory, project, names), "doxygen.tag": Call(_tags, names, labels)}
    return [
        FileOutput(join(reference.mount, name), call.with_time_limit(None))
        for name, call in calls.items()
        if with_tags or name != "doxygen.tag"
    ]


def _inventory(project: str, names: bytes) -> bytes:
    return sphinx_inventory(project, msgspec.msgpack.decode(names, type=list[Named]))


def _tags(names: bytes, bases: dict[str, list[str]]) -> bytes:
    return doxygen_tags(msgspec.msgpack.decode(names, type=list[Named]), bases)


class Named(Struct, array_like=True, gc=False):
    """As much of a symbol as an inventory needs."""

    name: str
    qualified: str
    kind: str
    url: str
    signature: str = ""
    qualifiers: tuple[str, ...] = ()
    access: str = "public"

    @property
    def scope(self) -> str:
        """With the `::` or dot at its end."""
        return self.qualified.removesuffix(self.name)


#: Each kind's object type in Sphinx's domains for C++, C and Python.
_ROLES = {
    "class": ("class", None, "class"),
    "interface": ("class", None, "class"),
    "struct": ("class", "struct", "class"),
    "union": ("union", "union", "class"),
    "concept": ("concept", None, None),
    "namespace": ("type", None, "module"),
    "module": (None, None, None),
    "typedef": ("type", "type", "type"),
    "enum": ("enum", "enum", "class"),
    "enumerator": ("enumerator", "enumerator", "attribute"),
    "function": ("function", "function", "method"),
    "friend": ("function", None, None),
    "macro": (None, "macro", None),
}
_MEMBER_ROLES = ("member", "member", "attribute")
_DOCUMENTS = ("file", "directory", "group", "page")

_TAG_KINDS = {"macro": "define", "enum": "enumeration", "enumerator": "enumvalue", "directory": "dir"}
_SCOPES = {*CLASS_KINDS, "namespace"}
_COMPOUNDS = {*_SCOPES, *_DOCUMENTS, "concept", "module"}
_GROUP = re.compile(r"(?:^|/)group__(\w+)\.")
_NOT_XML = bytes(set(range(32)) - {10})

_quoted = lru_cache(maxsize=256)(quote)


def sphinx_inventory(project: str, names: list[Named]) -> bytes:
    """Only the first of several overloads is listed."""
    rows: dict[str, str] = {}
    for named, key, title in _objects(names):
        if key not in rows:
            page, mark, anchor = named.url.partition("#")
            rows[key] = (
                f"{key} 1 {_quoted(page)}{mark}{anchor if anchor.isalnum() else quote(anchor)} {title}"
            )
    header = (
        f"# Sphinx inventory version 2\n# Project: {' '.join(project.split())}\n# Version: \n"
        "# The remainder of this file is compressed using zlib.\n"
    )
    lines = "".join(f"{row}\n" for row in rows.values() if "\n" not in row)
    return header.encode() + zlib.compress(lines.encode(), 1)


def _objects(names: list[Named]) -> Iterator[tuple[Named, str, str]]:
    """C cannot be distinguished from C++ here, so what could be either is in both domains."""
    structures = {f"{named.qualified}::" for named in names if named.kind in ("struct", "union")}
    modules = {f"{named.qualified}." for named in names if named.kind == "namespace"}
    is_dotted = any(named.kind in CLASS_KINDS and named.scope.endswith(".") for named in names)
    for named in names:
        # Sphinx looks labels up in lower case.
        if named.kind == "section":
            yield named, f"{anchor_of(named.url).lower()} std:label", named.name
            continue
        if named.kind in ("group", "page"):
            yield named, f"{_label(named).lower()} std:label", named.name
        if named.kind in _DOCUMENTS:
            name = named.qualified if named.kind in ("file", "directory") else _label(named)
            yield named, f"{name} std:doc", named.qualified
            continue
        cpp, c, python = _ROLES.get(named.kind, _MEMBER_ROLES)
        scope = named.scope
        if is_dotted and python:
            role = "function" if python == "method" and scope in modules else python
            yield named, f"{named.qualified} py:{role}", "-"
            continue
        if cpp:
            yield named, f"{named.qualified} cpp:{cpp}", "-"
        if c and (not scope or (c == "member" and scope in structures and scope.count("::") == 1)):
            yield named, f"{named.qualified.replace('::', '.')} c:{c}", "-"


def _label(named: Named) -> str:
    """What `\\ref` calls a group or a page, as far as its URL shows."""
    group = _GROUP.search(named.url)
    if group:
        return re.sub(r"_(_|[a-z])", lambda found: found[1].upper(), group[1])
    return posixpath.splitext(posixpath.basename(named.url))[0]


def doxygen_tags(names: list[Named], bases: dict[str, list[str]]) -> bytes:
    """`bases` is by the URL of each class."""
    pages = {named.url: [_head(named, bases)] for named in names if named.kind in _COMPOUNDS}
    scopes = {
        named.qualified + mark: pages[named.url]
        for named in names
        if named.kind in _SCOPES
        for mark in ("::", ".")
    }
    unscoped = ['<compound kind="file"><name>other</name><filename>index.html</filename>']
    rows, enum = unscoped, None
    for named in names:
        if named.kind in _COMPOUNDS:
            continue
        page, _, anchor = _text(named.url).partition("#")
        if named.kind == "section":
            # Doxygen numbers the headings of each project's Markdown from 0, so those would clash.
            if not anchor.startswith("autotoc_md"):
                section = f'<docanchor file="{page}" title="{_text(named.name)}">{anchor}</docanchor>'
                pages.get(page, unscoped).append(section)
            continue
        if named.kind == "enumerator" and named.scope == enum:
            value = f'<enumvalue file="{page}" anchor="{anchor}">{_text(named.name)}</enumvalue>'
            rows[-1] = f"{rows[-1].removesuffix('</member>')}{value}</member>"
            continue
        rows = scopes.get(named.scope) or pages.get(page) or unscoped
        rows.append(_member(named, page, anchor))
        enum = f"{named.qualified}::" if named.kind == "enum" else None
    compounds = ["\n".join(rows) for rows in (*pages.values(), *([unscoped] if unscoped[1:] else []))]
    body = "".join(f"{compound}</compound>\n" for compound in compounds)
    xml = f"<?xml version='1.0' encoding='UTF-8' standalone='yes' ?>\n<tagfile>\n{body}</tagfile>\n"
    return xml.encode().translate(None, _NOT_XML)


def _head(named: Named, bases: dict[str, list[str]]) -> str:
    if named.kind == "file":
        fields = f"<name>{_text(named.name)}</name><path>{_text(named.scope)}</path>"
    elif named.kind in ("group", "page"):
        fields = f"<name>{_text(_label(named))}</name><title>{_text(named.qualified)}</title>"
    else:
        fields = f"<name>{_text(named.qualified)}</name>"
    fields += f"<filename>{_text(named.url)}</filename>"
    fields += "".join(f"<base>{_text(base)}</base>" for base in bases.get(named.url, ()))
    return f'<compound kind="{_TAG_KINDS.get(named.kind, named.kind)}">{fields}'


def _member(named: Named, page: str, anchor: str) -> str:
    kind = "variable" if named.kind == "member" else _TAG_KINDS.get(named.kind, named.kind)
    before, bracket, after = named.signature.partition(f"{named.name}(")
    type_ = before.removesuffix(named.scope).strip() if bracket else ""
    return (
        f'<member kind="{kind}"{_attributes(named)}><type>{_text(type_)}</type>'
        f"<name>{_text(named.name)}</name><anchorfile>{page}</anchorfile><anchor>{anchor}</anchor>"
        f"<arglist>{bracket and _text(f'({after}')}</arglist></member>"
    )


def _attributes(member: Named) -> str:
    attributes = "" if member.access == "public" else f' protection="{member.access}"'
    if "pure virtual" in member.qualifiers:
        attributes += ' virtualness="pure"'
    elif "virtual" in member.qualifiers:
        attributes += ' virtualness="virtual"'
    return attributes + ' static="yes"' * ("static" in member.qualifiers)


def _text(text: str) -> str:
    return escape(text) if "<" in text or "&" in text or ">" in text or '"' in text else text
