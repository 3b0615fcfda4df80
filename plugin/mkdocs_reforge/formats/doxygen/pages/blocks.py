"""The blocks that document members in full, after a page's summary tables."""

import re
from html import escape

from msgspec import Struct
from selectolax.lexbor import LexborNode

from mkdocs_reforge.formats.doxygen.pages.code import FRAGMENT, fragment_text
from mkdocs_reforge.formats.doxygen.pages.description import take_definition, take_references
from mkdocs_reforge.formats.doxygen.pages.markup import Markup
from mkdocs_reforge.formats.doxygen.pages.tags import start_tag
from mkdocs_reforge.formats.html_parser import classes, remove, words
from mkdocs_reforge.model.html import Html, cut
from mkdocs_reforge.model.pages import Value
from mkdocs_reforge.model.symbols import Location

_LABEL = re.compile(r">\s*(\w[\w ]*?)\s*</span>")
_OLD_LABELS = re.compile(r"<code>\s*\[([a-z, ]+)\]\s*</code>")
_TEMPLATE = re.compile(start_tag("div", 'class="memtemplate"') + "(.*?)</div>", re.DOTALL)
_OLD_TEMPLATE = re.compile(start_tag("td(?=[^>]* colspan=)", 'class="md"') + "(.*?)</td>", re.DOTALL)
_LABELS = re.compile(start_tag("span", 'class="mlabels"'))
_NAME_CELL = re.compile(start_tag("td", 'class="(?:paramname|mdname)'))
_OPENING_CELL = re.compile(r"\((?:&nbsp;|\s)*</td>")
_HAS_VALUES = re.compile(r"\b(?:enum|struct|union|class)\b")
_FIELD = re.compile(r"([^[:()]*)(.*)")
#: Doxygen writes no text directly in these, and none of these blocks in a prototype.
_WRAPPERS = {"memproto", "mlabels-left", "mlabels-right"}
_BLOCK_TAGS = {"div", "p", "table", "ul", "ol", "dl", "pre", "details"}
_TAGS_OF_ROWS = r"(?:\s|</?(?:table|tbody|tr|td)\b[^>]*+>)*+"
#: Nearly all are like this, and need no walk.
_PLAIN_PROTOTYPE = re.compile(
    rf'<div [^>]*+>\s*+(?:<div class="memtemplate">(?:[^<]++|<(?!/?div))*+</div>\s*+)*+{_TAGS_OF_ROWS}'
    r'(?<=<td class="memname">)(?:[^<]++|<(?!/?table|div|p>|[uod]l|pre))*+'
    rf"</table>{_TAGS_OF_ROWS}"
    rf'(?:<span class="mlabels">(?:<span [^>]*+>[^<]*+</span>)*+</span>{_TAGS_OF_ROWS})?</div>'
)
_VALUE_CELLS = {"fieldtype", "fieldinit"}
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
    has_numbered_code: bool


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


def _take_block(node: LexborNode, page: str, markup: Markup) -> Block:
    anchors, heading, title = _take_lead_in(node)
    prototype, body, added = _parts(node)
    html = prototype.html or ""
    if node.tag == "div" and "memname" in html and not _PLAIN_PROTOTYPE.fullmatch(html):
        added = _take_additions(prototype) + added
        html = prototype.html or ""
    declaration, old_labels = cut(_OLD_LABELS, html)
    declaration, *labels = _LABELS.split(declaration, 1)
    declaration, templates = cut(_TEMPLATE if node.tag == "div" else _OLD_TEMPLATE, declaration)
    declaration = _NAME_CELL.sub(" <td>", declaration)
    head, *brackets = _OPENING_CELL.split(declaration, 1) if declaration.count("</td>") > 2 else [declaration]
    head = markup.line(head)

    values = _take_values(body, markup) if body and not brackets and _HAS_VALUES.search(head) else []
    description, defined, after = take_definition((body and body.inner_html) or "", page)
    source = FRAGMENT.match(after := after.lstrip())
    description += after[source.end() :] if source else after
    description, references = take_references(description)
    node.decompose(recursive=False)
    return Block(
        anchors=anchors,
        heading=heading,
        title=title,
        head=head,
        brackets="(" + markup.line(brackets[0]) if brackets else "",
        templates=list(map(markup.line, templates)),
        labels=_LABEL.findall("".join(labels)) + [label for old in old_labels for label in old.split(", ")],
        description=markup.prose(description + added),
        values=values,
        defined=defined,
        cross_references=list(map(markup.code, references)),
        source=markup.code(fragment_text(source)) if source else "",
        has_numbered_code=not source and ('"lineno"' in description or ' name="l0' in description),
    )


def _parts(node: LexborNode) -> tuple[LexborNode, LexborNode | None, str]:
    """A block's prototype, its description, and the HTML of whatever else is in it."""
    if node.tag == "div":
        parts = [part for part in node.iter(include_text=True) if part.is_element_node or part.text().strip()]
        if len(parts) == 2 and parts[0].is_element_node and parts[1].is_element_node:
            return parts[0], parts[1], ""
        known = {name: part for part in parts for name in classes(part) & {"memproto", "memdoc"}}
        taken = {part.mem_id for part in known.values()}
        added = "".join(part.html or "" for part in parts if part.mem_id not in taken)
        return (known["memproto"], known.get("memdoc"), added) if "memproto" in known else (node, None, "")
    # Before 1.4.7 the description is the last cell of the next table.
    table = node.next
    while table and not table.is_element_node:
        table = table.next
    if not table or table.tag != "table" or not (row := table.css_first("tr")):
        return node, None, ""
    table.decompose(recursive=False)
    return node, next(reversed(list(row.iter())), None), ""


def _take_additions(parent: LexborNode) -> str:
    """Removes what a project's own script added to a prototype or to a value's name, and gives its HTML."""
    added = []
    is_wrapper = parent.attrs.get("class") in _WRAPPERS
    for node in list(parent.iter(include_text=is_wrapper)):
        tag = node.tag
        is_part = tag in ("tbody", "tr", "td") or (tag == "table" and node.css_first("td.memname"))
        if is_part or "memtemplate" in classes(node):
            added.append(_take_additions(node))
        elif tag in _BLOCK_TAGS or (is_wrapper and "mlabels" not in classes(node)):
            added.append(node.html or "")
            node.decompose(recursive=False)
    return "".join(added).strip()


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
        first = cells[0]
        anchor = row.css_first("a[id], a[name]")
        name = anchor and (anchor.attrs.get("id") or anchor.attrs.get("name"))
        type_ = markup.line(first.inner_html or "") if first.attrs.get("class") == "fieldtype" else ""
        type_ = type_.removeprefix(f'<a id="{name}"></a>')
        added = _take_additions(cell)
        own, rest = _FIELD.findall(words(cell))[0]
        others = (each for each in cells if each.mem_id != cell.mem_id and not classes(each) & _VALUE_CELLS)
        description = markup.prose(" ".join(each.inner_html or "" for each in others) + added)
        values.append(Value(own, name or "", escape(rest, quote=False), description, type_))
        tables.append(_above(row, "table"))
        row.decompose(recursive=False)
    for table in {table.mem_id: table for table in tables}.values():
        if not table.css_first("td"):  # Only its heading is left.
            remove([table if table.attrs.get("class") else _above(table, "dl")])
    return values


def _above(node: LexborNode, tag: str) -> LexborNode:
    """The nearest ancestor with a tag, or the node itself if there is none."""
    above = node.parent
    while above and above.tag != tag:
        above = above.parent
    return above or node
