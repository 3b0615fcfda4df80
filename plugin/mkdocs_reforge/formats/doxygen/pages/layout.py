"""Tells a page's own content from the frame that Doxygen and the project put around it."""

import re
from collections.abc import Iterator

from msgspec import Struct
from selectolax.lexbor import LexborHTMLParser, LexborNode

from mkdocs_reforge.formats.html_parser import classes, parse_html, remove, words
from mkdocs_reforge.model.navigation import Link
from mkdocs_reforge.model.urls import resolve

_FRAME = (
    "#titlearea, #main-nav, #side-nav, #page-nav, #nav-path, #MSearchBox, #MSearchSelectWindow,"
    " #MSearchResultsWindow, div.tabs, div.tabs2, div.tabs3, div.tabs4, div.navpath, div.nav, div.header,"
    " div.qindex, address, hr.footer, form"
)
_CONTENT = "div.contents, .memitem, .memItemLeft"
_CRUMBS = "li.navelem, li:not([class]), div:is(.navpath, .nav) > :is(a, b)"
_CONTENT_TAGS = {"p", "dl", "pre", "h1", "h2"}
_CONTENT_CLASSES = {"memitem", "contents", "fragment"}
_SELF_CLOSED = re.compile(r"<(iframe|script)\b([^<>]*+)(?<=/)>")
_END = re.compile(r"</(?:body|html)", re.IGNORECASE)
_REFRESH = re.compile(r"""url\s*=\s*['"]?([^'"]+)""", re.IGNORECASE)


class PageLayout(Struct):
    content: LexborNode
    title: str
    project: str
    trail: list[Link]
    groups: list[Link]
    #: The links beside the title.
    shortcuts: list[str]
    labels: list[str]
    version: str


def parse(text: str) -> LexborHTMLParser:
    # In XHTML these may close themselves. Read as HTML, they would then swallow what follows.
    text = _SELF_CLOSED.sub(r"<\1\2></\1>", text)
    return parse_html(text)


def is_cut_off(text: str, body: LexborNode, foreign: bool) -> bool:
    """A minifier or a custom footer may leave out `</html>`, so something else must be missing as well."""
    if _END.search(text[-4000:]):
        return False
    lower = text.lower().strip()
    if not body.css_first("body > *") and words(body) in ("", "<", "</"):
        # Another tool's page may be only a script.
        return not (foreign and lower.endswith("</script>"))
    if foreign or "contents -->" in lower or "</address" in lower:
        return False
    ends_in_frame = body.css_first("#top") and not body.css_first("div.contents")
    is_unclosed = any(lower.count(f"<{tag}") > lower.count(f"</{tag}") for tag in ("div", "table"))
    return bool(ends_in_frame) or is_unclosed or lower.rfind("<") > lower.rfind(">")


def forwarding_target(document: LexborHTMLParser, name: str) -> str | None:
    """Where a redirection leads, or the main frame of a frameset."""
    if document.body is None and (frames := document.css("frame[src]")):
        return resolve(name, frames[-1].attrs["src"] or "")
    refresh = document.head and document.head.css_first('meta[http-equiv="refresh" i]')
    url = refresh and _REFRESH.search(refresh.attrs.get("content") or "")
    return resolve(name, url[1].strip()) if url else None


def read_layout(document: LexborHTMLParser, body: LexborNode, name: str, text: str) -> PageLayout:
    window_title = words(document.head and document.head.css_first("title"))
    project, _, title = window_title.partition(": ") if ": " in window_title else ("", "", window_title)
    # The content is most of a page, so it stands aside while the frame is searched.
    contents = body.css_first("div.contents")
    intact = contents if contents and not _ends_early(contents, text) else None
    if intact:
        intact.decompose(recursive=False)
    version = words(body.css_first("#projectnumber"))
    if banner := body.css_first("#projectname"):
        remove(banner.css("#projectnumber"))
        project = words(banner) or project
    path = body.css_first("div.navpath, div.nav")
    trail = _links(path.css(_CRUMBS), name) if path else []
    header = body.css_first("div.header")
    shortcuts = [link.url for link in _links(header.css(".summary a"), name) if link.url] if header else []
    heading = header and header.css_first(".title, h1")
    labels = list(map(words, heading.css(".mlabel"))) if heading else []
    groups, heading_words = _take_heading(heading, name) if heading else ([], "")
    if not intact:
        # A project's header may leave an element open, which then has the content in it.
        remove([node for node in body.css(_FRAME) if not node.css_first(_CONTENT)])
        remove(list(_frame_around(contents)) if contents else [])
    content = intact or body
    if not heading and (heading := _old_heading(content)):
        groups, heading_words = _take_heading(heading, name)
    title = heading_words or title.removesuffix(f" ({project})")
    return PageLayout(content, title, project, trail, groups, shortcuts, labels, version)


def _following(node: LexborNode) -> Iterator[LexborNode]:
    after = node.next
    while after:
        yield after
        after = after.next


def _is_end_mark(node: LexborNode) -> bool:
    return node.is_comment_node and (node.comment_content or "").strip() == "contents"


def _frame_around(contents: LexborNode) -> Iterator[LexborNode]:
    """All that stands before the content starts, and after the comment that marks its real end."""
    node, has_ended = contents, False
    while node.parent and node.tag != "body":
        before = node.prev
        while before:
            yield before
            before = before.prev
        for after in _following(node):
            if has_ended := has_ended or _is_end_mark(after):
                yield after
        node = node.parent


def _ends_early(contents: LexborNode, text: str) -> bool:
    """Whether an author's stray `</div>` closed it before Doxygen did."""
    if contents.next and _is_end_mark(contents.next):
        return False
    outside = (node.tag in _CONTENT_TAGS or classes(node) & _CONTENT_CLASSES for node in _following(contents))
    return any(outside) or text.rfind("</div><!-- contents -->") >= 0


def _old_heading(content: LexborNode) -> LexborNode | None:
    """Before 1.7 the title is the content's first `h1`; an author's own has an anchor in it."""
    heading = content.css_first("h1")
    return heading if heading and "doxsection" not in (heading.attrs.get("class") or "") else None


def _take_heading(heading: LexborNode, name: str) -> tuple[list[Link], str]:
    groups = _links(heading.css(".ingroups a, small a"), name)
    remove(heading.css(".ingroups, small, .mlabels"))
    title = words(heading)
    for anchor in heading.css("a[id], a[name]"):
        anchor.inner_html = ""
        heading.insert_before(anchor)
    heading.decompose(recursive=False)
    return groups, title


def _links(nodes: list[LexborNode], name: str) -> list[Link]:
    links = (next((inner for inner in node.traverse() if inner.tag == "a"), node) for node in nodes)
    hrefs = [(node, link.attrs.get("href")) for node, link in zip(nodes, links, strict=True)]
    return [Link(words(node), resolve(name, href) if href else None) for node, href in hrefs]
