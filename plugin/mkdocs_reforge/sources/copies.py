"""What is published of a picture or download. A browser runs the scripts in an SVG that it opens."""

import gzip
import re
from xml.etree import ElementTree

from mkdocs_reforge.model.problems import InputError
from mkdocs_reforge.sources.files import InputFile, read_unpacked

_SVG = "http://www.w3.org/2000/svg"
#: A browser would show these as documents, with their scripts and style sheets, or a server would run them.
_ACTIVE_SUFFIXES = (
    *(".html", ".xhtml", ".htm", ".xhtm", ".shtml", ".xht", ".mht", ".mhtml", ".xsl", ".xslt"),
    *(".js", ".mjs", ".css", ".php", ".phtml", ".asp", ".aspx", ".jsp", ".cgi"),
)
#: Servers call dozens of suffixes XML, and a browser guesses where they name no type. So content decides.
_MARKUP = re.compile(rb"[\s\0\xef\xbb\xbf\xfe\xff]*+<")
#: Entities, default attributes and escape codes could each spell a namespace unseen.
_ACTIVE_XML = re.compile(
    r"xml-stylesheet|www\.w3\.org/(?:1999/xhtml|2000/svg|1998/Math)|<!ENTITY|<!ATTLIST|\x1b"
    r"|xmlns[^=<>]*+=\s*+[\"'][^\"'&]*+&"
)
#: How a file starts that a browser takes for HTML, by the MIME Sniffing standard.
_SNIFFED = re.compile(
    rb"\s*+<(?:!doctype html|html|head|script|iframe|h1|div|font|table|a|style|title|b|body|br|p|!--)[ >]",
    re.IGNORECASE,
)
_DRAWING = {
    *("svg", "g", "a", "defs", "symbol", "use", "switch", "title", "desc", "style", "image", "marker"),
    *("path", "rect", "circle", "ellipse", "line", "polyline", "polygon", "text", "tspan", "textPath"),
    *("mask", "clipPath", "pattern", "linearGradient", "radialGradient", "stop", "filter"),
}
_SAFE_LINK = re.compile(r"#|data:image/(?:png|jpeg|gif|webp)[;,]")
_PAGE_LINK = re.compile(r"https?://|[^:]*$")
_OUTSIDE_STYLE = re.compile(r"@import|\\|image-set|url\(\s*+[\"']?+(?!#|data:)", re.IGNORECASE)

ElementTree.register_namespace("", _SVG)
ElementTree.register_namespace("xlink", "http://www.w3.org/1999/xlink")


def may_be_copied(name: str) -> bool:
    return not name.lower().endswith(_ACTIVE_SUFFIXES)


def safe_copy(file: InputFile) -> bytes:
    name = file.name.lower()
    if name.endswith((".svg", ".svgz")):
        svg = _inert_svg(read_unpacked(file.path))
        return gzip.compress(svg, mtime=0) if name.endswith("z") else svg
    data = file.path.read_bytes() if name.endswith(("gz", ".z")) else read_unpacked(file.path)
    if _MARKUP.match(data) and not name.endswith(".txt") and _may_run(data, name):
        raise InputError("is markup that a browser would run, so it is not published")
    return data


def _may_run(markup: bytes, name: str) -> bool:
    is_html = _SNIFFED.match(markup) and not name.endswith(".xml")
    # Without its zeros, UTF-16 reads as ASCII.
    return bool(is_html or _ACTIVE_XML.search(markup.replace(b"\0", b"").decode("latin-1")))


def _inert_svg(data: bytes) -> bytes:
    try:
        root = ElementTree.fromstring(data)
    except (ElementTree.ParseError, ValueError, LookupError) as error:
        raise InputError(f"is not well-formed SVG: {error}") from error
    if _name(root) != "svg":
        raise InputError("is not SVG")
    for element in root.iter():
        element[:] = filter(_only_draws, element)
        links = _PAGE_LINK if _name(element) == "a" else _SAFE_LINK
        for key, value in list(element.attrib.items()):
            attribute = key.rpartition("}")[2].lower()
            unsafe_link = attribute in ("href", "base") and not links.match(value)
            if attribute.startswith("on") or unsafe_link or _OUTSIDE_STYLE.search(value):
                del element.attrib[key]
    svg: bytes = ElementTree.tostring(root, encoding="utf-8")
    return svg


def _name(element: ElementTree.Element) -> str:
    return element.tag.removeprefix(f"{{{_SVG}}}")


def _only_draws(element: ElementTree.Element) -> bool:
    name = _name(element)
    loads = name == "style" and _OUTSIDE_STYLE.search("".join(element.itertext()))
    return (name in _DRAWING or re.fullmatch(r"fe[A-Z]\w+", name) is not None) and not loads
