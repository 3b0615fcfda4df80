"""Image maps: inside a page, in a file of their own, or in a diff."""

import posixpath
import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping

from msgspec.structs import replace
from selectolax.lexbor import LexborNode

from mkdocs_reforge.formats.doxygen.diffs import read_diff
from mkdocs_reforge.formats.doxygen.graphs.conventions import (
    is_file_name,
    kind_by_name,
    label_of_page,
    link,
    stem,
)
from mkdocs_reforge.formats.html_parser import parse_html
from mkdocs_reforge.model.graphs import Box, EdgePolygon, GraphKind, ImageMap, MappedGraph
from mkdocs_reforge.model.navigation import Link
from mkdocs_reforge.model.problems import InputError

_NUMBER = re.compile(r"-?[0-9]{1,9}")
_SERVER_SIDE_AREA = re.compile(r"\brect[ \t]+(\S+)[ \t]+([0-9]+,[0-9]+[ \t]+[0-9]+,[0-9]+)")
_END = re.compile(r"</map\s*>", re.IGNORECASE)
_TAG = re.compile(r"<(?:map|area)\s(?:[^<>\"]|\"[^\"]*\")*+>", re.IGNORECASE)

_SOURCE_FILE = re.compile(r"\.(?:c|cc|cpp|cxx|m|mm|cu)$", re.IGNORECASE)
_ROOT_PAGE = re.compile(r"(.+?)(?:(?:__dep)?__incl|__(?:inherit|coll)__graph|_dep|_([0-9a-z]+)_i?cgraph)")
_AREA = re.compile(r"<area\s", re.IGNORECASE)


def read_maps(text: str) -> list[ImageMap]:
    """Each map in a file. Whatever stands between the tags, such as a viewer's line numbers, is ignored."""
    tags = _TAG.findall(text.replace("\N{NO-BREAK SPACE}", " "))
    # Doxygen 1.5 writes areas with no map around them, and 1.4 a server-side map.
    body = parse_html("".join(tags))
    groups: list[tuple[str, list[Mapping[str, str | None]]]] = [("", [])]
    for node in body.css("map, area"):
        if node.tag == "map":
            groups.append((_name(node), []))
        else:
            groups[-1][1].append(node.attributes)
    if not tags:
        groups[0][1].extend({"href": href, "coords": at} for href, at in _SERVER_SIDE_AREA.findall(text))
    is_empty = text.strip() == "base referer"
    maps = [_image_map(name, areas, "") for name, areas in groups if areas or name or is_empty]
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


def read_loose_maps(text: str, file_name: str) -> list[MappedGraph]:
    outlines = [
        _mapped_graph(found, file_name) for found in read_maps(text) if found.boxes or found.name != "G"
    ]
    if not any(outline.map.boxes for outline in outlines):
        raise InputError("is an image map with no areas")
    return outlines


def read_map_pairs(text: str) -> list[tuple[MappedGraph, MappedGraph]]:
    """The old and the new state of each map in a diff. A file that was added or removed is empty in one."""
    pairs = []
    for change in read_diff(text):
        if _AREA.search(change.old + change.new) and "<div" not in change.old + change.new:
            sides = (change.old, change.new)
            name = read_maps(change.new + change.old)[0].name
            states = [read_maps(side)[0] if _AREA.search(side) else ImageMap(name, []) for side in sides]
            for state in states:
                state.partial |= not change.continuous or not state.name
            kind = _mapped_graph(max(states, key=lambda state: len(state.boxes)), change.name).kind
            pairs.append(
                (_mapped_graph(states[0], change.name, kind), _mapped_graph(states[1], change.name, kind))
            )
    if not pairs:
        raise InputError("is a diff, but of no image map")
    return pairs


def link_subjects(outlines: list[MappedGraph]) -> list[MappedGraph]:
    """No map links to its own root, but the others of its tree may."""
    urls = defaultdict(set)
    for box in (box for outline in outlines for box in outline.map.boxes):
        if box.url:
            urls[_page_key(box.url)].add(box.url)
            urls[box.label or box.url].add(box.url)
    subjects = [outline.subject or Link("") for outline in outlines]
    names = [subject.url or posixpath.basename(subject.label) for subject in subjects]
    uses = Counter((name, outline.kind) for name, outline in zip(names, outlines, strict=True))
    linked = []
    for outline, subject, name in zip(outlines, subjects, names, strict=True):
        # Two maps of one file are two versions of it, and neither speaks for the other.
        found = urls.get(name, ()) if uses[name, outline.kind] == 1 else ()
        linked.append(replace(outline, subject=Link(subject.label, min(found) if len(found) == 1 else None)))
    return linked


def _page_key(url: str) -> str:
    page, mark, anchor = url.partition("#")
    return stem(page) + mark + anchor


def _mapped_graph(found: ImageMap, file_name: str, kind: GraphKind | None = None) -> MappedGraph:
    """Until `link_subjects` runs, the subject's URL is only the stem and anchor from the file's name."""
    named = _ROOT_PAGE.fullmatch(stem(file_name))
    page = named and named[1] + (f"#{named[2]}" if named[2] else "")
    # Old maps are all called G.
    name = found.name if found.name != "G" else ""
    label = name or (page and label_of_page(page)) or ""
    by_name = kind_by_name(file_name)
    kind = kind or by_name or _kind(found)
    # A header among linked headers looks the same whether it includes them or they include it.
    presumed = kind == "include" and not by_name and not _SOURCE_FILE.search(name) and _all_linked(found)
    return MappedGraph(name or stem(file_name), kind, found, Link(label, page), presumed=presumed)


def _all_linked(found: ImageMap) -> bool:
    return all(box.url for box in found.boxes[1:])


def _kind(found: ImageMap) -> GraphKind:
    """Guesses the kind of a map whose file was renamed. If two kinds fit, the more common one wins."""
    urls = [box.url for box in found.boxes if box.url]
    others = found.boxes[1:]
    if any(stem(url).startswith("dir_") for url in urls):
        return "directory"
    if any("#" in url for url in urls):
        return "caller" if not found.boxes[0].url and others[0].right <= found.boxes[0].left else "call"
    if is_file_name(found.name) or any("_8" in stem(url) for url in urls):
        included = _all_linked(found) and any(_SOURCE_FILE.search(b.label or "") for b in others)
        return "included-by" if included and not _SOURCE_FILE.search(found.name) else "include"
    if any(stem(url).startswith("group__") for url in urls):
        return "group"
    if not urls or found.boxes[0].url:
        return "other"
    return "inheritance" if any(box.top > found.boxes[0].bottom for box in others) else "collaboration"
