"""The summary tables that list a page's members, a row each."""

import re
from functools import lru_cache
from html import escape, unescape

from msgspec import Struct
from msgspec.structs import replace
from selectolax.lexbor import LexborNode

from mkdocs_reforge.formats.doxygen.pages.markup import Markup, one_line
from mkdocs_reforge.formats.doxygen.pages.tags import plain_link
from mkdocs_reforge.formats.html_parser import remove, words
from mkdocs_reforge.model.html import Html, plain, starts_with_word
from mkdocs_reforge.model.navigation import Link

_CELLS = {
    "memTemplParams": "template",
    "memItemLeft": "left",
    "memTemplItemLeft": "left",
    "memItemRight": "right",
    "memTemplItemRight": "right",
    "mdescRight": "brief",
}
_EMPTY_ROW = dict.fromkeys(("template", "left", "right", "brief", "added"), "")
#: Before 1.7 all sections share one table, which has no class.
_OLD_TABLES = "table:not([class]):has(> tbody > tr > td:is(.memItemLeft, .memTemplItemLeft))"
_OWN_ANCHOR = re.compile(r'<a id="([^"]+)">\s*</a>')
_NAME = re.compile(r'\s*<a(?: href="([^"]*)")?[^>]*>(.*?)</a>', re.DOTALL)
#: Objective-C has the sign of a method before its name.
_METHOD = re.compile(r"([-+]) (?=<a)")
_LAST_LINK = re.compile(r"<a href[^>]*>\w+</a>(?:\[[^<]*\])?(?=(?:&nbsp;|\s)*$)")
#: "More...": a link at the very end that has no class, and leads to an anchor.
_MORE = re.compile(plain_link('[^"]*#[^"]*') + r"[^<]*</a>\s*(?:<br>\s*)*$")


class SummaryRow(Struct, frozen=True):
    """One member or compound, as its row declares it."""

    template: Html
    type: Html
    name: str
    href: str | None
    #: What follows the name.
    rest: Html
    #: Set if the row itself is the member's place.
    anchor: str | None
    brief: Html
    #: How many unnamed structures and unions it is in.
    depth: int = 0


class SummaryTable(Struct):
    """The rows under one heading."""

    anchor: str = ""
    title: str = ""
    nested: bool = False
    description: Html = ""
    #: Set for the rows of a class that is documented inside its group's page.
    scope: str = ""
    #: Set for rows that a base class brings.
    inherited_from: str = ""
    base: Link | None = None
    entries: list[SummaryRow] = []


def take_tables(content: LexborNode, nodes: list[LexborNode], markup: Markup) -> list[SummaryTable]:
    tables: list[SummaryTable] = []
    for node in nodes or content.css(_OLD_TABLES):
        found = _read_table(node, markup)
        scope = _inlined_class(node)
        for table in found:
            table.scope = scope
        tables += found
        node.decompose(recursive=False)
    return tables


def _inlined_class(table: LexborNode) -> str:
    description = table.parent
    if description and description.parent and description.attrs.get("class") == "memdoc":
        return words(description.parent.css_first("td.memname")).partition(" ")[2]
    return ""


def _read_table(node: LexborNode, markup: Markup) -> list[SummaryTable]:
    own: tuple[SummaryTable, list[dict[str, str]]] = SummaryTable(), []
    parts = [own]
    inherited_classes: set[str] = set()
    for row in (row for body in node.iter() for row in body.iter() if row.is_element_node):
        class_ = row.attrs.get("class") or ""
        if class_.startswith("separator") and not row.text().strip():
            continue
        # A class's own rows may follow inherited ones, which share a CSS class with their heading.
        table, rows = own if inherited_classes.isdisjoint(class_.split()) else parts[-1]
        cells = _cells(row)
        # Some versions give a template's first line this class.
        if len(cells) == 1 and plain(cells.get("left", "")).startswith("template"):
            cells = {"template": cells["left"]}
        if cells and rows and ("brief" in cells or rows[-1].keys() == {"template"}):
            rows[-1] |= {name: rows[-1].get(name, "") + html for name, html in cells.items()}
        elif cells:
            rows.append(cells)
        else:
            if following := _take_heading(row):
                parts.append((table := following, []))
                if table.inherited_from:
                    inherited_classes = {"inherit", *class_.split()}
                else:
                    own = parts[-1]
            table.description += markup.prose("".join(cell.inner_html or "" for cell in row.iter()))
    for table, rows in parts:
        table.entries = _nested([_entry(markup, *(_EMPTY_ROW | row).values()) for row in rows])
    return [table for table, _ in parts]


def _cells(row: LexborNode) -> dict[str, str]:
    """Empty if it has none of Doxygen's cells. What stands in any other cell is `added`."""
    cells: dict[str, str] = {}
    added = ""
    for cell in row.iter():
        if not cell.is_element_node:
            continue
        if name := _CELLS.get((cell.attrs.get("class") or "").partition(" ")[0]):
            cells[name] = cells.get(name, "") + (cell.inner_html or "")
        else:
            added += cell.inner_html or ""
    if cells and added not in ("", "&nbsp;") and plain(added):
        cells["added"] = added
    return cells


def _take_heading(row: LexborNode) -> SummaryTable | None:
    if "inherit_header" in (row.attrs.get("class") or ""):
        link = row.css_first("a[href]")
        base = Link(words(link), escape(link.attrs["href"] or "")) if link else None
        title = words(row)
        remove(list(row.iter()))
        return SummaryTable(inherited_from=title, base=base)
    if heading := row.css_first("h2, div.groupHeader"):
        anchor = heading.css_first("a[id], a[name]")
        name = anchor and (anchor.attrs.get("id") or anchor.attrs.get("name"))
        table = SummaryTable(name or "", words(heading), nested=heading.tag == "div")
        remove([heading])
        return table
    return None


def _nested(entries: list[SummaryRow]) -> list[SummaryRow]:
    """An unnamed structure has a row for `struct {`, one for each field, and one for `} size`."""
    opened: list[int] = []
    for place, entry in enumerate(entries):
        if opened and entry.type.startswith("}"):
            first = opened.pop()
            if not entry.href:  # The first row has the anchor of the name that only the last one gives.
                entry = replace(entry, anchor=entries[first].anchor)
                entries[first] = replace(entries[first], anchor=None)
        entries[place] = replace(entry, depth=len(opened)) if opened else entry
        if entry.type.endswith("{") and not entry.name:
            opened.append(place)
    return entries


@lru_cache(maxsize=1 << 14)  # Derived classes repeat their bases' rows.
def _entry(markup: Markup, template: str, left: str, right: str, brief: str, added: str) -> SummaryRow:
    # A name that has no link is bold.
    template, left, right = map(
        markup.code, (template, left, right.replace("<b>", "<a>").replace("</b>", "</a>"))
    )
    own = _OWN_ANCHOR.search(template + left)
    if own:
        template, left = template.replace(own[0], ""), left.replace(own[0], "")
    if method := _METHOD.match(right):
        left, right = f"{method[1]} {left}", right[method.end() :]
    elif (
        not (starts_with_word(right) or plain(right))
        and (field := _LAST_LINK.search(left))
        and "enum" not in left
    ):
        left, right = left[: field.start()], field[0]  # A field of an unnamed union or structure.
    name = _NAME.match(right)
    rest = right[name.end() :] if name else right
    # An unnamed enum has its link on the keyword.
    linked = name or (_NAME.match(left) if "enum" in left else None)
    line = one_line(rest)
    return SummaryRow(
        template=one_line(template),
        type=one_line(left),
        name=plain(name[2]) if name else "",
        href=linked[1] if linked else None,
        rest=" " + line if line and rest.startswith((" ", "&nbsp;", "\n")) else line,
        anchor=unescape(own[1]) if own else None,
        brief=markup.prose(_without_more(brief) + added),
    )


def _without_more(brief: str) -> str:
    before, opening, after = brief.rpartition("<a ")
    return before if opening and _MORE.match(opening + after) else brief
