"""A page as Markdown that Python-Markdown and CommonMark read alike.

General converters drop anchors, know nothing of members and listings, and write escapes such as `\\<`
that Python-Markdown does not have.
"""

import posixpath
import re
from collections.abc import Iterable, Iterator

from selectolax.lexbor import LexborHTMLParser, LexborNode

from mkdocs_reforge.export.inline_markdown import ExportPaths, InlineMarkdown, anchor_tag, is_shown
from mkdocs_reforge.formats.html_parser import classes, words
from mkdocs_reforge.model.documents import Document
from mkdocs_reforge.rendering.markdown import escaped, fenced

_HEADINGS = {f"h{level}": "#" * level for level in range(1, 7)}
_CONTAINERS = {"div", "section", "p", "dd", "li", "details", "nav", "center", "article", "header", "footer"}
_BLOCKS = {*_CONTAINERS, *_HEADINGS}
_BLOCKS |= {"ul", "ol", "dl", "dt", "summary", "table", "pre", "blockquote", "figure", "hr"}
#: At the start of a line, these would begin a list, a heading or some extension's block.
_OPENER = re.compile(r"^(?:\d+(?=[.)](?: |$))|[#+\-=:/?@]|!(?!\[))")
_NEXT_LINE = re.compile(r"\n(?=.)")
_DEPTH = re.compile(r"--d:(\d+)")
_FIRST_LINE = re.compile(r"--l:(\d+)")
_SUFFIXES = {
    "c": "c",
    "cpp": "h hh hpp hxx h++ cc cpp cxx c++ cppm ixx inl ipp tpp tcc cu cuh ino",
    "csharp": "cs",
    "d": "d",
    "fortran": "f for f90 f95 f03 f08 f18",
    "java": "java",
    "javascript": "js",
    "objectivec": "m mm",
    "php": "php",
    "python": "py pyw pyi",
    "vhdl": "vhd vhdl",
}
_LANGUAGES = {suffix: language for language, suffixes in _SUFFIXES.items() for suffix in suffixes.split()}


class ListItem(str):
    """A list item, which follows another with no empty line between."""


def language_of(file: str) -> str:
    """As a fence names it. Empty if the suffix does not tell."""
    return _LANGUAGES.get(posixpath.splitext(file)[1][1:].lower(), "")


def markdown_page(
    document: Document, url: str, places: ExportPaths, language: str = "", notice: str = ""
) -> str:
    """`url` is the page's own in the site, and `notice` is Markdown to put under its title.

    With no `language`, a file's name in the title tells it.
    """
    body = LexborHTMLParser(f"<body>{document.content}").body
    assert body
    language = language or language_of(document.title.split(" ")[0])
    blocks = list(_Blocks(InlineMarkdown(url, places), language).of_children(body))
    # Generators take a page's title from its first line.
    title = next((block for block in blocks if block.startswith("# ")), f"# {escaped(document.title)}")
    top = [title, notice] if notice else [title]
    return _joined([*top, *(block for block in blocks if block is not title)]) + "\n"


def _joined(blocks: Iterable[str]) -> str:
    pieces, previous = [], ""
    for block in blocks:
        if previous:
            is_tight = (
                isinstance(block, ListItem) and isinstance(previous, ListItem) and "\n\n" not in previous
            )
            pieces.append("\n" if is_tight else "\n\n")
        pieces.append(previous := block)
    return "".join(pieces)


def _item(marker: str, blocks: Iterable[str], depth: int = 0) -> ListItem:
    text = _joined(blocks)
    indent = "    " * depth
    return ListItem(f"{indent}{marker} " + _NEXT_LINE.sub(f"\n{indent}    ", text))


def _paragraph(text: str) -> list[str]:
    text = text.strip().removeprefix("<br>").removesuffix("<br>").strip()
    if text.startswith("\\["):  # Arithmatex would take it for a formula.
        text = "&#91;" + text[2:]
    return [_OPENER.sub(lambda start: f"&#{ord(start[0][0])};{start[0][1:]}", text)] if text else []


class _Blocks:
    def __init__(self, inline: InlineMarkdown, language: str) -> None:
        self._inline, self._language = inline, language
        #: Python-Markdown finds a fence only at the start of a line.
        self._nested = 0

    def of_children(self, parent: LexborNode) -> Iterator[str]:
        run: list[LexborNode] = []
        for node in parent.iter(include_text=True):
            if node.tag not in _BLOCKS:
                run.append(node)
            elif is_shown(node):
                yield from _paragraph(self._inline.of(run, spaced=parent)) if run else ()
                run = []
                yield from self._of(node)
        yield from _paragraph(self._inline.of(run, spaced=parent)) if run else ()

    def _of(self, node: LexborNode) -> Iterator[str]:
        tag, names = node.tag or "", classes(node)
        if node.id:
            yield anchor_tag(node)
        if tag in _HEADINGS:
            yield from self._heading(node)
        elif "rf-listing" in names:
            yield fenced(_listing(node), "text" if "rf-counted" in names else self._language)
        elif tag == "pre":
            yield from _inner_anchors(node)
            yield self._code(node.text(), "mermaid" if "mermaid" in names else "")
        elif "rf-row" in names:
            depth = _DEPTH.search(node.attrs.get("style") or "")
            cells = [self._inline.of([cell]).strip() for cell in node.iter()]
            yield _item("-", _paragraph(": ".join(filter(None, cells))), int(depth[1]) if depth else 0)
        elif tag in ("ul", "ol"):
            items = [self._inside(child) for child in node.iter()]
            yield from (_item("-" if tag == "ul" else f"{n}.", item) for n, item in enumerate(items, 1))
        elif tag == "table":
            yield from self._parameters(node) if "rf-params" in names else self._table(node)
        elif tag == "blockquote" or "admonition" in names:
            yield re.sub(r"(?m)^", "> ", _joined(self._inside(node, itself=False))).replace("> \n", ">\n")
        elif tag == "figure":
            yield from self._figure(node)
        elif tag in ("dt", "summary") or "admonition-title" in names:
            if "rf-diagrams" not in classes(node.parent):
                yield from _paragraph(self._inline.strong(node))
        elif tag == "hr":
            yield "***"
        else:
            yield from self.of_children(node)

    def _inside(self, node: LexborNode, itself: bool = True) -> list[str]:
        self._nested += 1
        blocks = list(self._of(node) if itself else self.of_children(node))
        self._nested -= 1
        return blocks

    def _code(self, code: str, language: str) -> str:
        if not self._nested:
            return fenced(code, language)
        return (
            "<code>"
            + "<br>".join(escaped(line).replace("  ", "&nbsp; ") for line in code.splitlines())
            + "</code>"
        )

    def _heading(self, node: LexborNode) -> Iterator[str]:
        """A member's heading is its whole signature, which reads better as its name and a block of code."""
        code = node.css_first("code") if "rf-member" in classes(node.parent) else None
        name = code and code.css_first(".rf-name, b")
        yield from _inner_anchors(node)
        text = re.sub("#$", "&#35;", escaped(words(name or node).removesuffix("¶")))
        yield f"{_HEADINGS[node.tag or '']} {text}"
        if code:
            yield fenced(words(code), self._language)
            yield from _paragraph(" · ".join(self._inline.of([n]) for n in node.css(".rf-marks > *")))
            links = {words(link): link for link in code.css("a[href]:not(.rf-name)")}
            if links:
                yield "Types: " + ", ".join(self._inline.of([link]) for link in links.values())

    def _parameters(self, table: LexborNode) -> Iterator[str]:
        for row in _rows(table):
            if cells := list(row.iter()):
                head = " ".join(filter(None, (self._inline.code(cell) for cell in cells[:-1])))
                head = anchor_tag(row) + head
                first, *rest = self._inside(cells[-1], itself=False) or [""]
                is_line = "\n" not in first and not isinstance(first, ListItem) and not first.startswith(">")
                start = [": ".join(filter(None, (head, first)))] if is_line else [head, first]
                yield _item("-", [*start, *rest])

    def _table(self, table: LexborNode) -> Iterator[str]:
        if caption := table.css_first("caption"):
            yield from _paragraph(self._inline.strong(caption))
        found = _rows(table)
        rows = [self._cells(row) for row in found]
        if width := max(map(len, rows), default=0):
            head = rows.pop(0) if all(cell.tag == "th" for cell in found[0].iter()) else []
            lines = (row + [""] * (width - len(row)) for row in (head, ["---"] * width, *rows))
            yield "\n".join(f"| {' | '.join(line)} |" for line in lines)

    def _cells(self, row: LexborNode) -> list[str]:
        cells = []
        for cell in row.iter():
            span = cell.attrs.get("colspan") or ""
            cells += [self._inline.of([cell]).strip().removesuffix("<br>")]
            cells += [""] * (min(int(span), 100) - 1 if span.isdecimal() else 0)
        if cells:
            depth = _DEPTH.search(row.attrs.get("style") or "")
            cells[0] = anchor_tag(row) + "&emsp;" * (int(depth[1]) if depth else 0) + cells[0]
        return cells

    def _figure(self, figure: LexborNode) -> Iterator[str]:
        if "rf-diagrams" not in classes(figure.parent):
            yield from self.of_children(figure)
        elif picture := figure.css_first("object, img"):
            address = picture.attrs.get("data") or picture.attrs.get("src") or ""
            caption = figure.css_first("figcaption")
            yield from _paragraph(self._inline.strong(caption)) if caption else ()
            yield from _paragraph(self._inline.picture(address, words(caption) if caption else ""))
        elif answer := figure.css_first(".rf-answer"):
            yield from self._of(answer)


def _inner_anchors(node: LexborNode) -> list[str]:
    """For a block that can contain only text."""
    return _paragraph("".join(anchor_tag(inner) for inner in node.css("[id]") if inner.mem_id != node.mem_id))


def _rows(table: LexborNode) -> list[LexborNode]:
    return [row for part in table.iter() for row in part.iter() if row.tag == "tr"]


def _listing(listing: LexborNode) -> str:
    """Each line keeps its number. Where there is coverage, its count stands before it, as gcov has it."""
    is_counted = "rf-counted" in classes(listing)
    for note in listing.css("li > details, li > small"):
        note.decompose()
    lines: list[str] = []
    for row in listing.css("li"):
        if jump := _FIRST_LINE.search(row.attrs.get("style") or ""):
            lines += [""] * min(int(jump[1]) - 1 - len(lines), 1000)
        text = row.text().removesuffix("\n")
        if is_counted:
            count = row.child.text() if row.child and row.child.tag == "b" else ""
            number = re.sub(r"\D", "", row.id or "").lstrip("0")
            text = f"{'#####' if count == '0' else count:>6} {number:>5}: {text.removeprefix(count)}".rstrip()
        lines.append(text)
    return "\n".join(lines)
