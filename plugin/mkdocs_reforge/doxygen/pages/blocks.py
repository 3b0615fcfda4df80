"""The blocks that document members in full, after a page's summary tables."""

import re
from html import escape, unescape

from msgspec import Struct
from selectolax.lexbor import LexborNode

from mkdocs_reforge.doxygen.pages.code import FRAGMENT, fragment_text
from mkdocs_reforge.doxygen.pages.layout import words
from mkdocs_reforge.doxygen.pages.markup import Markup
from mkdocs_reforge.model.html import Html
from mkdocs_reforge.model.pages import Value
from mkdocs_reforge.model.symbols import Location
from mkdocs_reforge.model.urls import resolve

_LINK = r"<a [^>]*>[^<]*</a>"
_COMMA = r"\s*+(?:[^<\s]{1,4}+\s*+){0,2}+"  # or ", and"
#: "Definition at line 3 of file a.h", in any language and either order.
_DEFINITION = re.compile(
    r"<p[^>]*>[^<]*(?:<a [^>]*>(?P<before>[^<]*)</a>[^<]*)?<a"
    r' [^>]*?href="(?P<href>[^"#]*#l\d+)"[^>]*>\s*(?P<line>\d+)\s*</a>'
    r"[^<]*(?:<a [^>]*>(?P<after>[^<]*)</a>[^<]*)?</p>"
)
_REFERENCES = re.compile(r'<p class="reference">((?:[^<]++|<(?!/p>))*+)</p>')
#: Those that have no class are told by their English words, or by their length.
_OLD_REFERENCES = re.compile(
    r"<p>\s*((?:References|Referenced by|Implement(?:s|ed in)|Reimplemented (?:from|in))"
    rf"\s+(?:{_LINK}{_COMMA})+|[^<]{{1,30}}+(?:{_LINK}{_COMMA}){{8,}})</p>"
)
_LINKED_SENTENCE = re.compile(
    r'<p>([^<]{0,30}+<a class="el" href="(?P<page>[^"#.]++)\.\w+#[^>]*+>(?P<label>[^<(]++)</a>'
    rf"{_COMMA}(?:{_LINK}{_COMMA})*+[^<]{{0,30}}+)</p>"
)
_NOT_LETTERS = re.compile(r"&lt;.*|_1_1|[\W_]")
_LABEL = re.compile(r">\s*(\w[\w ]*?)\s*</span>")
_OLD_LABELS = re.compile(r"<code>\s*\[([a-z, ]+)\]\s*</code>")
_TEMPLATE = re.compile(r'<div class="memtemplate">(.*?)</div>', re.DOTALL)
_OLD_TEMPLATE = re.compile(r'<td class="md" colspan="\d">(.*?)</td>', re.DOTALL)
_OPENING_CELL = re.compile(r"\((?:&nbsp;|\s)*</td>")
_HAS_VALUES = re.compile(r"\b(?:enum|struct|union|class)\b")
_FIELD = re.compile(r"([^[:()]*)(.*)")
_VALUE_NAME = "td.fieldname, td:has(> em > a.anchor)"


class Block(Struct):
    anchors: list[str]
    #: The heading of the blocks that it stands among, and its own.
    heading: str
    title: str
    #: The declaration before and from its opening bracket.
    head: Html
    brackets: Html
    templates: list[Html]
    labels: list[str]
    description: Html
    values: list[Value]
    defined: Location | None
    cross_references: list[Html]
    source: Html


def take_blocks(nodes: list[LexborNode], page: str, markup: Markup) -> list[Block]:
    """Reads every block, and removes it with its headings."""
    for node in nodes:
        # An old table stays inside the paragraph that was never closed before it.
        if node.tag == "table" and node.parent and node.parent.tag == "p":
            node.parent.unwrap()
    blocks = [_take_block(node, page, markup) for node in reversed(nodes)]
    blocks.reverse()
    for before, block in zip(blocks, blocks[1:], strict=False):  # noqa: RUF007 (reads its own writes)
        block.heading = block.heading or before.heading
    return blocks


def take_definition(html: str, page: str) -> tuple[str, Location | None, str]:
    """The HTML before the sentence that says where something is defined, that place, and the HTML after."""
    found = _DEFINITION.search(html) if "#l" in html else None
    file = found and (found["after"] or found["before"])
    if not found or not file:
        return html, None, ""
    place = Location(unescape(file).strip(), int(found["line"]), resolve(page, unescape(found["href"])))
    return html[: found.start()], place, html[found.end() :]


def _take_block(node: LexborNode, page: str, markup: Markup) -> Block:
    anchors, heading, title = _take_lead_in(node)
    prototype, body = _parts(node)
    declaration, old_labels = _cut(_OLD_LABELS, prototype.html or "")
    declaration, _, labels = declaration.partition('<span class="mlabels">')
    declaration, templates = _cut(_TEMPLATE if node.tag == "div" else _OLD_TEMPLATE, declaration)
    for cell in ('<td class="paramname', '<td class="mdname'):
        declaration = declaration.replace(cell, f" {cell}")
    head, *brackets = _OPENING_CELL.split(declaration, 1) if declaration.count("</td>") > 2 else [declaration]
    head = markup.line(head)

    values = _take_values(body, markup) if body and not brackets and _HAS_VALUES.search(head) else []
    description, defined, after = take_definition((body and body.inner_html) or "", page)
    source = FRAGMENT.match(after := after.lstrip())
    description += after[source.end() :] if source else after
    description, references = _cut(_REFERENCES, description)
    description, unmarked = _take_unmarked_references(description)
    node.decompose(recursive=False)
    return Block(
        anchors=anchors,
        heading=heading,
        title=title,
        head=head,
        brackets="(" + markup.line(brackets[0]) if brackets else "",
        templates=list(map(markup.line, templates)),
        labels=_LABEL.findall(labels) + [label for old in old_labels for label in old.split(", ")],
        description=markup.prose(description),
        values=values,
        defined=defined,
        cross_references=list(map(markup.code, unmarked + references)),
        source=markup.code(fragment_text(source)) if source else "",
    )


def _take_unmarked_references(html: str) -> tuple[str, list[str]]:
    if "<a " not in html:
        return html, []
    html, sentences = _cut(_OLD_REFERENCES, html)
    # In any language, "Reimplemented from" calls a member by its class's name, as no author's link does.
    for found in _LINKED_SENTENCE.finditer(html):
        page, label = (_NOT_LETTERS.sub("", name).lower() for name in found.group("page", "label"))
        if label and page.endswith((f"class{label}", f"struct{label}", f"interface{label}")):
            html = html.replace(found[0], "", 1)
            sentences.append(found[1])
    return html, sentences


def _cut(pattern: re.Pattern[str], html: str) -> tuple[str, list[str]]:
    """The HTML without a pattern's matches, and the one group of each."""
    pieces = pattern.split(html)
    return "".join(pieces[::2]), pieces[1::2]


def _parts(node: LexborNode) -> tuple[LexborNode, LexborNode | None]:
    """A block's prototype and description."""
    if node.tag == "div":
        parts = list(node.iter())
        return parts[0] if parts else node, parts[-1] if len(parts) > 1 else None
    # Before 1.4.7 the description is the last cell of the next table.
    table = node.next
    while table and not table.is_element_node:
        table = table.next
    if not table or table.tag != "table" or not (row := table.css_first("tr")):
        return node, None
    table.decompose(recursive=False)
    return node, list(row.iter())[-1]


def _take_lead_in(block: LexborNode) -> tuple[list[str], str, str]:
    """Removes the anchors and headings that stand before a block, and gives them."""
    anchors: list[str] = []
    heading = title = ""
    node = block.prev
    while node and not heading:
        tag, before = node.tag, node.prev
        if tag == "h2" and node.attrs.get("class") == "memtitle":
            title = words(node).lstrip("◆§ ")
        elif tag == "h2" and anchors:
            heading = words(node)
        elif tag == "-comment" or not node.text().strip():
            if tag in ("div", "table", "img"):
                break
            # Before 1.6 the anchor is in a paragraph that was never closed.
            for link in [node] if tag == "a" else node.css("a") if tag == "p" else ():
                anchors += filter(None, [link.attrs.get("id") or link.attrs.get("name")])
        else:
            break
        node.decompose(recursive=False)
        node = before
    return anchors, heading, title


def _take_values(body: LexborNode, markup: Markup) -> list[Value]:
    values, tables = [], []
    for cell in body.css(_VALUE_NAME):
        row = _above(cell, "tr")
        cells = list(row.iter())
        first, last = cells[0], cells[-1]
        anchor = row.css_first("a[id], a[name]")
        name = anchor and (anchor.attrs.get("id") or anchor.attrs.get("name"))
        type_ = markup.line(first.inner_html or "") if first.attrs.get("class") == "fieldtype" else ""
        type_ = type_.removeprefix(f'<a id="{name}"></a>')
        own, rest = _FIELD.findall(words(cell))[0]
        values.append(
            Value(own, name or "", escape(rest, quote=False), markup.prose(last.inner_html or ""), type_)
        )
        tables.append(_above(row, "table"))
    for table in {table.mem_id: table for table in tables}.values():
        (table if table.attrs.get("class") else _above(table, "dl")).decompose(recursive=False)
    return values


def _above(node: LexborNode, tag: str) -> LexborNode:
    """The nearest ancestor with a tag, or the node itself if there is none."""
    above = node.parent
    while above and above.tag != tag:
        above = above.parent
    return above or node
