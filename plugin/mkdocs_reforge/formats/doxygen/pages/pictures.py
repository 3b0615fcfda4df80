"""What authors embedded in a page: pictures, their own graphs, and other documents."""

import re
from collections.abc import Iterator, Mapping
from html import escape
from typing import NamedTuple

from selectolax.lexbor import LexborHTMLParser, LexborNode

from mkdocs_reforge.formats.html_parser import parse_html
from mkdocs_reforge.model.urls import is_outside, relative, resolve

EMBEDS = "script, style, noscript, template, iframe, object, embed, video, audio, xmp, plaintext"
_PICTURE = re.compile(r"\.(svg|png|jpe?g|gif|webp)$", re.IGNORECASE)
_NUMBER = re.compile(r"-?\d{1,9}(?:\.\d+)?")


class AuthorsGraph(NamedTuple):
    """The file to show, which under `INTERACTIVE_SVG` is the one that needs no script, and its text."""

    url: str
    svg: str


def replace_embeds(embeds: list[LexborNode], page: str, graphs: Mapping[str, AuthorsGraph]) -> None:
    """A picture becomes an `img`, any other document a link, text a `pre`, and a script nothing."""
    for node in (node for node in reversed(embeds) if node.parent):
        if stand_in := _stand_in(node, page, graphs):
            node.insert_before(LexborHTMLParser(stand_in).css("body > *")[0])
        node.decompose(recursive=False)


def _stand_in(node: LexborNode, page: str, graphs: Mapping[str, AuthorsGraph]) -> str:
    if node.tag in ("script", "style"):
        return ""
    if node.tag in ("xmp", "plaintext"):
        return f"<pre>{escape(node.text())}</pre>"
    if "mermaid" in (node.attrs.get("class") or "").split():  # Material draws it.
        return f'<pre class="mermaid"><code>{escape(node.text().strip())}</code></pre>'
    holder = node.css_first("[src], [data]")
    url = (holder and (holder.attrs.get("src") or holder.attrs.get("data"))) or ""
    if graph := graphs.get(resolve(page, url)):
        links = "".join(_links(graph, page))
        return f'<span class="rf-graph"><img src="{escape(relative(page, graph.url))}">{links}</span>'
    url = escape(url)
    return url and (f'<img src="{url}">' if _PICTURE.search(url) else f'<a href="{url}">{url}</a>')


def _links(graph: AuthorsGraph, page: str) -> Iterator[str]:
    """An `img` runs no script and follows no link, so each link is laid over it, in its place."""
    tree = parse_html(graph.svg)
    size, shift = _numbers(tree.css_first("svg"), "viewBox")[2:], _numbers(tree.css_first("g"), "transform")
    if len(size) != 2 or not all(size) or len(shift) != 5:  # scale(x y) rotate(a) translate(x y)
        return
    for link in tree.css("g a"):
        href = link.attributes.get("xlink:href") or link.attributes.get("href")
        if href and (corners := _corners(link)):
            xs, ys = (
                [100 * (value + shift[3 + axis]) * shift[axis] / size[axis] for value in corners[axis::2]]
                for axis in (0, 1)
            )
            place = " ".join(f"{side:.2f}%" for side in (min(ys), 100 - max(xs), 100 - max(ys), min(xs)))
            href = href if is_outside(href) else relative(page, resolve(graph.url, href))
            label = " ".join(link.text(separator=" ").split()) or href
            yield f'<a href="{escape(href)}" aria-label="{escape(label)}" style="--rf-place:{place}"></a>'


def _corners(link: LexborNode) -> list[float]:
    """The coordinates of what it encloses, x and y in turn."""
    corners = []
    for shape in link.css("polygon, path, ellipse, text"):
        corners += _numbers(shape, "points") + _numbers(shape, "d")
        match _numbers(shape, "cx", "cy", "rx", "ry") + _numbers(shape, "x", "y", "font-size"):
            case [x, y, across, down]:
                corners += [x - across, y - down, x + across, y + down]
            case [x, y, height] if not corners:
                half = len(shape.text()) * height / 4
                corners += [x - half, y - height, x + half, y]
    return corners if len(corners) > 1 else []


def _numbers(node: LexborNode | None, *attributes: str) -> list[float]:
    values = (node.attributes.get(name) or "" for name in attributes) if node else ()
    return [float(number) for value in values for number in _NUMBER.findall(value)]
