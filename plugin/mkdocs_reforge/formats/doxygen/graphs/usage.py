"""What a page's members refer to. It is read only where a map needs it, as it is long and seldom of use."""

import re

from selectolax.lexbor import LexborNode

from mkdocs_reforge.formats.html_parser import parse_html
from mkdocs_reforge.model.graphs import Alias, CrossReferences, Usage
from mkdocs_reforge.model.html import CODE_COMMENT, plain
from mkdocs_reforge.model.navigation import Link
from mkdocs_reforge.model.pages import Listing
from mkdocs_reforge.model.urls import resolve
from mkdocs_reforge.names.parser import BLANK, mask, split

#: An inherited row has a second class, which names its base.
_ROWS = "tr:not([class*=' ']) > td:is(.memItemRight, .memTemplItemRight)"
_LONGEST_OPENING = 40
_ALIAS_LINES = 3
_UNNAMED = re.compile(r"[{@]|::\s*$")
_TYPE_NAME = re.compile(r"\w+(?: ?<\0*>)?(?:::\w+(?: ?<\0*>)?)*")
_ALIAS = re.compile(r"(?:template ?(<\0*>) ?)?(?:using (\w+) ?=([^;(]*)|typedef ([^;(,]*)\b(\w+) ?);")
_TEMPLATE_ARGUMENTS = re.compile(r"\s*<.*>")


def read_usage(text: str, page: str) -> Usage:
    tree = parse_html(text)
    usage = Usage()
    for item in tree.css("div.memitem"):
        if anchor := _anchor_before(item):
            for sentence in item.css("div.memdoc > p"):
                _read_sentence(sentence, f"{page}#{anchor}", page, usage)
    for cell in tree.css(_ROWS):
        _read_row(cell, page, usage)
    return usage


def _anchor_before(item: LexborNode) -> str | None:
    node = item.prev
    while node and node.tag not in ("a", "p", "div"):
        node = node.prev
    anchor = node.css_first("a[id], a[name]") if node and node.tag != "div" else None
    return anchor.attributes.get("id") or anchor.attributes.get("name") if anchor else None


def _read_sentence(sentence: LexborNode, member: str, page: str, usage: Usage) -> None:
    links = sentence.css("a.el[href]")
    if not links:
        return
    urls = [resolve(page, link.attributes["href"] or "") for link in links]
    if line := next((url for url, link in zip(urls, links, strict=True) if link.text().isdigit()), None):
        usage.definitions[member] = line
    elif sentence.first_child and len(opening := sentence.first_child.text().strip()) < _LONGEST_OPENING:
        # Unlinked names may follow the opening words.
        words = opening.split(",")[0].split()
        opening = " ".join(word for word in words if word.isalpha() or word == words[0])
        usage.mentions.setdefault(member, []).append(CrossReferences(opening, urls))


def _read_row(cell: LexborNode, page: str, usage: Usage) -> None:
    name = cell.css_first("a.el, b")
    left = cell.parent.css_first("td") if cell.parent else None
    if not name or not left:
        return
    member = resolve(page, name.attributes.get("href") or f"#{name.text()}")
    rest = cell.text().partition(name.text())[2].strip()
    if left.text().strip() == "using" and (used := _types(cell, page, own=member)):
        usage.typedefs[member] = (name.text(), used)
    elif not rest.startswith(("(", ")")) and (used := _types(left, page) or _unlinked_type(left)):
        is_typedef = left.text().lstrip().startswith("typedef")
        (usage.typedefs if is_typedef else usage.attributes)[member] = (name.text(), used)


def _unlinked_type(cell: LexborNode) -> list[Link]:
    """It may be a typedef that is not documented, or a class that Doxygen did not link."""
    return [Link(name)] if (name := type_name(cell.text())) else []


def type_name(code: str) -> str:
    """`const ns::Box< int > *` gives `ns::Box< int >`. An unnamed struct gives ""."""
    if _UNNAMED.search(code):
        return ""
    code = " ".join(code.split())
    names = [found for found in _TYPE_NAME.finditer(mask(code, "<")) if found[0] not in ("const", "volatile")]
    return code[names[-1].start() : names[-1].end()] if names else ""


def read_aliases(listing: Listing) -> list[tuple[str, Alias]]:
    """The typedefs and aliases of a listing. The pages leave out those that are not documented."""
    found = []
    for number, line in enumerate(listing.lines):
        if "using" not in line and "typedef" not in line:
            continue
        around = listing.lines[max(number - 1, 0) : number], listing.lines[number : number + _ALIAS_LINES]
        before, code = (plain(CODE_COMMENT.sub("", " ".join(lines))) for lines in around)
        if before.startswith("template") and before.endswith(">"):
            code = f"{before} {code}"
        if not (alias := _ALIAS.match(mask(code, "<"))):
            continue
        head, name, type_ = (code[slice(*alias.span(n))] for n in ((1, 2, 3) if alias[2] else (1, 5, 4)))
        parameters = tuple(item.partition("=")[0].strip().rpartition(" ")[2] for item in split(head[1:-1]))
        found.append((name, Alias(parameters, type_name(type_))))
    return found


def _types(cell: LexborNode, page: str, own: str = "") -> list[Link]:
    """The links outside template arguments, each with its own arguments: Doxygen looks no further."""
    nodes = list(cell.iter(include_text=True))
    text = "".join(node.text() for node in nodes)
    types, top, end = [], mask(text, "<"), 0
    for node in nodes:
        start, end = end, end + len(node.text())
        if node.tag == "a" and not top.startswith(BLANK, start) and (href := node.attributes.get("href")):
            arguments = _TEMPLATE_ARGUMENTS.match(text, end)
            types.append(Link(node.text() + (arguments[0].strip() if arguments else ""), resolve(page, href)))
    return [link for link in types if link.url != own]
