"""Joins each member's row and block, which Doxygen keeps apart, into one record."""

import re
from collections.abc import Iterator
from functools import lru_cache
from html import unescape

from msgspec.structs import replace

from mkdocs_reforge.formats.doxygen.pages.blocks import Block
from mkdocs_reforge.formats.doxygen.pages.signatures import (
    kind_of,
    signature_of,
    split_declaration,
    typed_parameters,
)
from mkdocs_reforge.formats.doxygen.pages.tables import SummaryRow, SummaryTable
from mkdocs_reforge.model.html import Html, plain
from mkdocs_reforge.model.pages import Inherited, Member, MemberRef, Section, Signature, Value
from mkdocs_reforge.model.symbols import Access, SymbolKind
from mkdocs_reforge.model.urls import anchor_of, page_of, published, resolve
from mkdocs_reforge.names.parser import split_list

_ACCESS: dict[str, Access] = {"pro-": "protected", "pri-": "private", "pac-": "package"}
_LEADING_LABELS = re.compile(r"(?:(?:static|virtual)(?: |$))+")
#: Not a scope, which goes without saying.
_WORD = re.compile(r"\b\w{2,}+(?!::)")
_DOXYGENS_WORDS = {"friend", "typedef"}
_VALUE = re.compile(r'(?:<a href="[^"#]*#([^"]*)">([^<]*)</a>|([\w:.]+))\s*(.*)')
_TITLE_SUFFIX = re.compile(r"(\(\))?( \[\d+/\d+\])?$")


def join_members(page: str, tables: list[SummaryTable], blocks: list[Block], known: str) -> list[Section]:
    """`known` is text that the page shows anyway, such as its class's name."""
    known_words = _DOXYGENS_WORDS | set(re.findall(r"\w+", known))
    paired, alone = _pair(
        [entry for table in tables if not table.inherited_from for entry in table.entries], blocks
    )
    sections: list[Section] = []
    outer = ""
    for table in tables:
        if table.inherited_from:
            sections = sections or [Section("", "")]
            mentions = list(map(_mention, table.entries))
            sections[-1].inherited.append(Inherited(table.inherited_from, mentions, table.base))
            sections[-1].description += table.description
        elif table.title or table.entries or table.description:
            outer = outer if table.nested else table.anchor
            access = _access(outer, table.title)
            section = Section(table.anchor, table.title, access, table.nested, table.scope, table.description)
            for entry, block in zip(table.entries, paired, strict=False):
                here = block or entry.anchor or _leads_to(page, entry)
                section.items.append(_member(entry, block, outer, known_words) if here else _mention(entry))
            sections.append(section)

    for block in alone:
        if not sections or sections[-1].title != block.heading:
            sections.append(Section("", block.heading))
        sections[-1].items.append(_member(_entry_of(block), block, "", known_words))
    return sections


def class_templates(blocks: list[Block], members: list[Member]) -> list[Html]:
    """Each block repeats its class's `template` lines, and then has its member's own."""
    own = {member.anchor: bool(member.signature.template) for member in members}
    block = next((block for block in blocks if block.anchors and block.anchors[0] in own), None)
    return block.templates[: len(block.templates) - own[block.anchors[0]]] if block else []


def _pair(entries: list[SummaryRow], blocks: list[Block]) -> tuple[Iterator[Block | None], list[Block]]:
    """Each entry's block in turn, and the blocks that have no entry."""
    anchored = {block.anchors[0]: block for block in blocks if block.anchors}
    paired = [anchored.pop(_anchor(entry), None) for entry in entries]
    # Some rows have no link: an unnamed enum's, and an undocumented variable's whose block shows its value.
    named = {(b.values[0].name if b.values else _entry_of(b).name): b for b in anchored.values()}
    for position, entry in enumerate(entries) if named else ():
        if not _anchor(entry):
            names = [entry.name] if entry.name else [value.name for value in _values(entry.rest, None)[1]]
            paired[position] = next((named.pop(name) for name in names if name in named), None)
    taken = set(map(id, paired))
    return iter(paired), [block for block in blocks if id(block) not in taken]


def _anchor(entry: SummaryRow) -> str:
    return entry.anchor or anchor_of(entry.href or "")


def _leads_to(page: str, entry: SummaryRow) -> bool:
    """Doxygen links some members to a block that it then does not write."""
    return bool(_anchor(entry)) and page_of(resolve(page, unescape(entry.href or ""))) == published(page)


def _access(anchor: str, title: str) -> Access:
    # Before 1.7 sections have no anchors.
    told = (access for access in _ACCESS.values() if not anchor and access in title.lower())
    return _ACCESS.get(anchor[:4]) or next(told, "public")


@lru_cache(maxsize=1 << 14)
def _mention(entry: SummaryRow) -> MemberRef:
    callable_ = entry.rest.lstrip().startswith("(")
    signature = signature_of(entry.template, entry.type, entry.name, entry.rest, callable_)
    return MemberRef(signature, entry.href, entry.brief, entry.depth)


def _entry_of(block: Block) -> SummaryRow:
    """The row that a block would have, for one that has none on its page."""
    type_, name, rest = split_declaration(block.head, _TITLE_SUFFIX.sub("", block.title))
    if block.title in ("[union]", "[struct]") and block.head.endswith("</a>"):
        type_, name = block.title[1:-1], ""  # It has no variable, and the link leads to its class.
    elif block.head == "anonymous enum":
        type_, name = "enum", ""
    return SummaryRow(" ".join(block.templates[-1:]), type_, name, None, block.brackets or rest, None, "")


def _member(entry: SummaryRow, block: Block | None, section: str, known: set[str]) -> Member:
    anchor = block.anchors[0] if block and block.anchors else _anchor(entry)
    if block and entry.type == "def" and not entry.rest:
        entry = replace(entry, rest=block.brackets)
    elif block and entry.type == "}":  # The variable that ends an unnamed union or structure.
        entry = replace(entry, type=split_declaration(block.head, entry.name)[0])
    kind = kind_of(entry.type, entry.rest, "friends" if block and "friend" in block.labels else section)
    leading = _LEADING_LABELS.match(entry.type)
    labels = leading[0].split() if leading else []
    type_ = entry.type[leading.end() :] if leading else entry.type
    if block and kind == "enum" and not entry.name:
        type_ = block.head  # It says "anonymous enum".
    rest, values = (
        _values(entry.rest, block) if kind == "enum" else (entry.rest, block.values if block else [])
    )
    signature = signature_of(entry.template, type_, entry.name, rest, _is_callable(kind, rest))
    member = Member(
        anchor, kind, signature, labels, entry.brief, entry.brief, values=values, depth=entry.depth
    )
    if block:
        _add_block(member, block, known)
    return member


def _is_callable(kind: SymbolKind, rest: Html) -> bool:
    # A macro's value may start with a bracket too, but after a space.
    return (
        rest.startswith("(")
        if kind == "macro"
        else kind in ("function", "friend") and rest.lstrip().startswith("(")
    )


def _add_block(member: Member, block: Block, known: set[str]) -> None:
    signature = member.signature
    if signature.parameters is not None and block.brackets:
        # The description speaks of the definition's parameter names, which the declaration may lack.
        parameters = typed_parameters(signature.type, block.brackets)
        member.signature = Signature(
            signature.template, signature.type, signature.name, parameters, signature.tail
        )
    member.labels = list(dict.fromkeys(member.labels + block.labels))
    if "pure virtual" in member.labels and "virtual" in member.labels:
        member.labels.remove("virtual")
    repeated = not member.brief or _repeats(block.description, member.brief)
    member.description = block.description if repeated else f"<p>{member.brief}</p>{block.description}"
    member.deprecated = "rf-deprecated" in block.description
    member.defined = block.defined
    member.cross_references = block.cross_references
    member.source = block.source
    member.has_numbered_code = block.has_numbered_code
    if _says_more(block, member, known):
        member.definition = " ".join([*block.templates, block.head + block.brackets])


def _repeats(description: Html, brief: Html) -> bool:
    return description.startswith(f"<p>{brief}") or plain(brief).rstrip(". ") in plain(description)


def _says_more(block: Block, member: Member, known: set[str]) -> bool:
    signature = member.signature
    after = split_list(block.brackets, html=True)[1] if signature.parameters is not None else block.brackets
    theirs = _WORD.findall(plain(" ".join([*block.templates, block.head, after])))
    shown = " ".join([signature.template, signature.type, signature.name, signature.tail, *member.labels])
    return any(word not in shown for word in set(theirs) - known)


def _values(rest: Html, block: Block | None) -> tuple[Html, list[Value]]:
    """An enum's declaration without its braces, and the values from both the braces and the block."""
    before, brace, inside = rest.partition("{")
    described = _by_name(block.values if block else [])
    items, after = split_list(brace + inside, html=True) if brace else ((), "")
    values: dict[tuple[str, Html], Value] = {}
    for item in items:
        found = _VALUE.match(item)
        name = re.split(r"::|\.(?=\w)", plain(found[2] or found[3] or ""))[-1] if found else plain(item)
        initialiser = found[4] if found else ""
        value = described.pop(name, None) or Value(name, (found and found[1]) or "")
        values.setdefault((name, initialiser), replace(value, initialiser=initialiser))
    return before.rstrip() + after, [*values.values(), *described.values()]


def _by_name(values: list[Value]) -> dict[str, Value]:
    """Doxygen merges enums of one name in different files, and then lists a value once for each."""
    merged: dict[str, Value] = {}
    for value in values:
        first = merged.setdefault(value.name, value)
        if value.description not in first.description:
            first.description += value.description
    return merged
