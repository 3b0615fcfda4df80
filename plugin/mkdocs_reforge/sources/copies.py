"""What is published of a picture or download. A browser runs the scripts in an SVG that it opens."""

import re
from xml.etree import ElementTree

from mkdocs_reforge.model.problems import InputError
from mkdocs_reforge.sources.files import InputFile, read_unpacked
from mkdocs_reforge.sources.text import decode

_SVG = "http://www.w3.org/2000/svg"
#: A browser would show these as documents, with their scripts and style sheets.
_ACTIVE_SUFFIXES = (
    ".html",
    ".xhtml",
    ".htm",
    ".shtml",
    ".xht",
    ".mht",
    ".mhtml",
    ".xsl",
    ".xslt",
    ".js",
    ".mjs",
    ".css",
)
_XML_SUFFIXES = (".xml", ".rss", ".atom", ".rdf", ".xsd", ".mml", ".kml", ".gpx", ".wsdl", ".dae", ".xul")
_ACTIVE_XML = re.compile(
    r"xml-stylesheet|www\.w3\.org/(?:1999/xhtml|2000/svg|1998/Math)|<!ENTITY|xmlns[^=]*=\s*[\"'][^\"']*&"
)
_DRAWING = {
    *(
        "svg",
        "g",
        "a",
        "defs",
        "symbol",
        "use",
        "switch",
        "title",
        "desc",
        "style",
        "image",
        "marker",
        "mask",
    ),
    *("path", "rect", "circle", "ellipse", "line", "polyline", "polygon", "text", "tspan", "textPath"),
    *("clipPath", "pattern", "linearGradient", "radialGradient", "stop", "filter"),
}
_SAFE_LINK = re.compile(r"#|data:image/(?:png|jpeg|gif|webp)[;,]")
_PAGE_LINK = re.compile(r"https?://|[^:]*$")
_OUTSIDE_STYLE = re.compile(r"@import|\\|url\(\s*+[\"']?+(?!#|data:)", re.IGNORECASE)

ElementTree.register_namespace("", _SVG)
ElementTree.register_namespace("xlink", "http://www.w3.org/1999/xlink")


def may_be_copied(name: str) -> bool:
    return not name.lower().endswith(_ACTIVE_SUFFIXES)


def safe_copy(file: InputFile) -> bytes:
    name = file.name.lower()
    if name.endswith((".svg", ".svgz")):
        return _inert_svg(read_unpacked(file.path))
    data = file.path.read_bytes() if name.endswith(("gz", ".z")) else read_unpacked(file.path)
    if name.endswith(_XML_SUFFIXES) and _ACTIVE_XML.search(decode(data)):
        raise InputError("is XML that a browser would run, so it is not published")
    return data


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
