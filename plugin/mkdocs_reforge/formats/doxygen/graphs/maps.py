"""Image maps, inside a page or in a file of their own."""

import re
from collections.abc import Iterable, Mapping

from msgspec.structs import replace
from selectolax.lexbor import LexborHTMLParser, LexborNode

from mkdocs_reforge.formats.doxygen.graphs.conventions import label_of_page, link
from mkdocs_reforge.model.graphs import Box, EdgePolygon, ImageMap
from mkdocs_reforge.model.problems import InputError

_NUMBER = re.compile(r"-?[0-9]{1,9}")
_SERVER_SIDE_AREA = re.compile(r"\brect[ \t]+(\S+)[ \t]+([0-9]+,[0-9]+[ \t]+[0-9]+,[0-9]+)")
_END = re.compile(r"</map\s*>", re.IGNORECASE)
_TAG = re.compile(r"<(?:map|area)\s(?:[^<>\"]|\"[^\"]*\")*+>", re.IGNORECASE)


def read_maps(text: str) -> list[ImageMap]:
    """Each map in a file. Whatever stands between the tags, such as a viewer's line numbers, is ignored."""
    tags = _TAG.findall(text.replace("\N{NO-BREAK SPACE}", " "))
    # Doxygen 1.5 writes areas with no map around them, and 1.4 a server-side map.
    body = LexborHTMLParser("".join(tags))
    groups: list[tuple[str, list[Mapping[str, str | None]]]] = [("", [])]
    for node in body.css("map, area"):
        if node.tag == "map":
            groups.append((_name(node), []))
        else:
            groups[-1][1].append(node.attributes)
    if not tags:
        groups[0][1].extend({"href": href, "coords": at} for href, at in _SERVER_SIDE_AREA.findall(text))
    maps = [_image_map(name, areas, "") for name, areas in groups if areas or name]
    if not maps:
        raise InputError("is not an image map: it has no areas")
    maps[-1].partial = bool(maps[-1].name) and not _END.search(text)
    return maps


def read_page_map(node: LexborNode, page: str) -> ImageMap:
    return _image_map(_name(node), (area.attributes for area in node.css("area")), page)


def with_ids(in_page: ImageMap | None, in_file: ImageMap | None) -> ImageMap | None:
    """A page's copy of a map has lost its ids since 1.8.16, but only it has the links to other projects."""
    if not in_page or not in_file or len(in_page.boxes) != len(in_file.boxes):
        return in_page or in_file
    boxes = [replace(box, id=twin.id) for box, twin in zip(in_page.boxes, in_file.boxes, strict=True)]
    return ImageMap(in_file.name, boxes, in_file.polygons)


def _name(node: LexborNode) -> str:
    return node.attributes.get("name") or node.attributes.get("id") or ""


def _image_map(name: str, areas: Iterable[Mapping[str, str | None]], base: str) -> ImageMap:
    boxes, polygons = [], []
    for area in areas:
        numbers = [int(number) for number in _NUMBER.findall(area.get("coords") or "")]
        identifier = area.get("id") or ""
        if len(numbers) == 4:
            url = link(base, area.get("href"))
            label = " ".join((area.get("alt") or "").split()) or (label_of_page(url) if url else None)
            left, right = sorted(numbers[::2])
            top, bottom = sorted(numbers[1::2])
            title = " ".join((area.get("title") or "").split())
            boxes.append(Box(left, top, right, bottom, identifier, url, label, title))
        elif len(numbers) >= 8:
            # The outline runs up one side of the edge and back down the other.
            outline = list(zip(numbers[::2], numbers[1::2], strict=False))
            sides = zip(outline[: len(outline) // 2], reversed(outline), strict=False)
            polygons.append(
                EdgePolygon([((a[0] + b[0]) / 2, (a[1] + b[1]) / 2) for a, b in sides], identifier)
            )
    return ImageMap(name, boxes, polygons)
