"""What the rest of the site needs from a page: its symbols and its links."""

import re
from collections.abc import Iterator
from functools import lru_cache
from html import escape, unescape
from itertools import chain

import msgspec
from msgspec.structs import replace
from xxhash import xxh3_128_hexdigest

from mkdocs_reforge.formats.doxygen.identity import joined_path
from mkdocs_reforge.formats.doxygen.pages.directives import read_include_lines
from mkdocs_reforge.formats.doxygen.pages.signatures import template_parameters
from mkdocs_reforge.formats.doxygen.text import brief_of, headings, value_and_words, wording_of
from mkdocs_reforge.model.html import Html, plain
from mkdocs_reforge.model.navigation import Link, NavEntry
from mkdocs_reforge.model.pages import Member, MemberRef, Page, Row, Section
from mkdocs_reforge.model.reference import Summary
from mkdocs_reforge.model.symbols import CompoundKind, Parameter, Symbol
from mkdocs_reforge.model.urls import is_outside, page_of, published, resolve, resolve_paths
from mkdocs_reforge.names.parser import integer, parse_parameter, split_scope

_TARGET = re.compile(rb'<(?:a href|area href|img src)="([^"#]++)')
_RAW_FORMULA = re.compile(rb'<span class="rf-tex">([^<]{,80})')
_HREF = re.compile(r'<a href="([^"]*)"')
_TAIL_QUALIFIER = re.compile(r"\b(?:const|volatile|noexcept|override|final|delete|default)\b")
_KEYWORDS: dict[str, CompoundKind] = {
    "class": "class",
    "struct": "struct",
    "union": "union",
    "interface": "interface",
}


def summarise(page: Page) -> Summary:
    url = published(page.name)
    members = [
        symbol
        for section in page.sections
        for item in section.items
        if isinstance(item, Member)
        for symbol in _symbols(item, section, url)
    ]
    mentions = {
        resolve(url, unescape(item.href)): item.signature
        for section in page.sections
        for item in section.items
        if isinstance(item, MemberRef) and item.href and section.anchor != "inherited"
    }
    # The rest of the site has no use for a class's list of members.
    rows = [] if page.rows and all("#" in (row.href or "#") for row in page.rows) else page.rows
    # It contains all of the page's HTML, in whichever field that is.
    encoded = msgspec.msgpack.encode(replace(page, version=""))
    formula = _RAW_FORMULA.search(encoded)
    targets = _targets(page, encoded)
    outside = set(filter(is_outside, targets))
    bases = (each.base for section in page.sections for each in section.inherited)
    return Summary(
        name=page.name,
        url=url,
        kind=page.kind,
        title=page.title,
        project=page.project,
        version=page.version,
        relations=page.relations,
        symbol=_draft(page, url) if page.kind == "prose" else None,
        members=members,
        trail=page.trail,
        entries=_nested(rows, url) or [NavEntry(signature.name, to) for to, signature in mentions.items()],
        keywords={to: _KEYWORDS[found.type] for to, found in mentions.items() if found.type in _KEYWORDS},
        # The first link of a list of members leads to its class.
        companion=page.companion or (_first_link(page.description, url) if page.rows else None),
        origins=[Link(plain(html), _first_link(html, url)) for html in page.origins],
        listings=_listings(rows, url),
        include_lines=read_include_lines(page.listing, url) if page.listing else [],
        figures=page.figures,
        cut_off=page.cut_off,
        public_bases=[
            resolve(url, unescape(inherited.base.url))
            for section in page.sections
            for inherited in section.inherited
            if section.access == "public" and inherited.base and inherited.base.url
        ],
        digest=xxh3_128_hexdigest(encoded),
        has_formulas=b"<math" in encoded,
        raw_formula=plain(formula[1].decode(errors="ignore")) if formula else "",
        targets=[target for target in targets if target not in outside],
        web_pages=sorted(target for target in outside if target.endswith("html")),
        headings=headings(page),
        ancestors=list(
            dict.fromkeys(resolve(url, unescape(base.url)) for base in bases if base and base.url)
        ),
        has_prose=bool(page.brief or page.description or any(symbol.wording for symbol in members)),
    )


def _draft(page: Page, url: str) -> Symbol:
    """The page's own symbol. Linking gives it a name, or drops it if the page is only prose."""
    return Symbol(
        name="",
        qualified="",
        kind="class",
        url=url,
        signature=plain(page.declaration),
        brief=brief_of(page.brief, page.description),
        template_parameters=template_parameters(page.declaration) if page.declaration else (),
        qualifiers=("final",) * ("final" in page.labels),
        deprecated=page.deprecated,
        defined=page.defined,
        wording=wording_of(f"<p>{page.brief}</p>{page.description}"),
    )


def _symbols(member: Member, section: Section, page: str) -> Iterator[Symbol]:
    """Their names are qualified only as far as the page spells them."""
    signature = member.signature
    written = f"{section.scope}::{signature.name}" if section.scope else signature.name
    name = split_scope(written)[1]
    access = (
        "protected" if "protected" in member.labels else "private" if "private" in member.labels else None
    )
    if name and member.anchor and not name.startswith("@"):
        long_value, description = value_and_words(member)
        yield Symbol(
            name=name,
            qualified=written,
            kind=member.kind,
            url=f"{page}#{member.anchor}",
            signature=plain(signature.html()),
            brief=brief_of(member.brief, description),
            parameters=tuple(map(_parameter, signature.parameters or ())),
            template_parameters=template_parameters(signature.template) if signature.template else (),
            qualifiers=_qualifiers(member),
            access=access or section.access,  # type: ignore[arg-type]
            deprecated=member.deprecated,
            defined=member.defined,
            wording=wording_of(description),
            value=long_value,
        )
    in_java_or_csharp = member.defined and member.defined.file.endswith((".java", ".cs"))
    scoped = (
        in_java_or_csharp
        or "strong" in member.labels
        or signature.type.endswith(("class", "struct", "union"))
    )
    scope = f"{written}::" if scoped else written.removesuffix(name)
    for value, implied in zip(member.values, _implied_values(member), strict=True):
        if not value.anchor:
            continue
        yield Symbol(
            name=value.name,
            qualified=scope + value.name,
            kind="variable" if value.type else "enumerator",
            url=f"{page}#{value.anchor}",
            signature=plain(f"{value.type} {escape(value.name)} {value.initialiser}"),
            brief=brief_of("", value.description),
            access=section.access,
            wording=wording_of(value.description),
            value=implied,
        )


@lru_cache(maxsize=1 << 14)
def _parameter(code: Html) -> Parameter:
    return parse_parameter(plain(code))


def _implied_values(member: Member) -> Iterator[str]:
    """The initialiser that each enumerator would have, if it has none."""
    start, offset = "0", 0
    for value in member.values:
        if value.initialiser or value.type:
            start, offset = plain(value.initialiser).lstrip("= "), 0
            yield ""
        else:
            yield f"= {start} + {offset}" if (number := integer(start)) is None else f"= {number + offset}"
        offset += 1


def _qualifiers(member: Member) -> tuple[str, ...]:
    tail = member.signature.tail if member.signature.parameters is not None else ""
    found = member.labels + _TAIL_QUALIFIER.findall(tail.partition("-&gt;")[0]) if tail else member.labels
    return tuple(dict.fromkeys(found))


def _nested(rows: list[Row], page: str) -> list[NavEntry]:
    top: list[NavEntry] = []
    levels = [top]
    for row in rows:
        del levels[row.depth + 1 :]
        entry = NavEntry(row.label, _url(page, row.href or row.source_href), [])
        levels[-1].append(entry)
        levels.append(entry.children)
    return top


def _listings(rows: list[Row], page: str) -> dict[str, str]:
    listings = {}
    path: list[str] = []
    for row in rows:
        path[row.depth :] = [row.label]
        if url := _url(page, row.source_href):
            listings[url] = joined_path(path)
    return listings


def _first_link(html: Html, page: str) -> str | None:
    href = _HREF.search(html)
    return _url(page, href[1] if href else None)


def _url(page: str, href: Html | None) -> str | None:
    return resolve(page, unescape(href)) if href else None


def _targets(page: Page, encoded: bytes) -> list[str]:
    hrefs = {href.decode(errors="replace") for href in set(_TARGET.findall(encoded))}
    for section in page.sections:
        items = chain(section.items, *(inherited.mentions for inherited in section.inherited))
        hrefs.update(item.href for item in items if isinstance(item, MemberRef) and item.href)
    hrefs.update(row.source_href for row in page.rows if row.source_href)
    paths = {(unescape(href) if "&" in href else href).partition("#")[0] for href in hrefs}
    places = (page.defined, *(member.defined for member in page.members()))
    urls = {
        page.companion,
        *(link.url for link in page.trail + page.groups),
    }
    urls |= {place.url for place in places if place}
    return sorted({page_of(url) for url in urls if url} | resolve_paths(page.name, paths))
