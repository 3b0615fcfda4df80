"""Lays files out as rectangles, with areas in proportion to their measured lines."""

from collections.abc import Iterator

from msgspec import Struct

from mkdocs_reforge.coverage.report import PathEntry
from mkdocs_reforge.model.coverage import Tally

#: Roughly pixels, on a wide screen.
_WIDTH, _HEIGHT = 900.0, 340.0
_TITLE_HEIGHT = 18.0
_SMALLEST_AREA = 500.0
_SMALLEST_FRAME = 70.0


class Rectangle(Struct):
    x: float
    y: float
    width: float
    height: float

    @property
    def inset(self) -> str:
        """As the value of the CSS property."""
        right, bottom = _WIDTH - self.x - self.width, _HEIGHT - self.y - self.height
        return " ".join(
            f"{abs(share):.2%}"
            for share in (self.y / _HEIGHT, right / _WIDTH, bottom / _HEIGHT, self.x / _WIDTH)
        )


class Tile(Struct):
    label: str
    url: str
    lines: Tally
    box: Rectangle
    #: The title of a directory whose files are tiles too.
    is_title: bool = False


def treemap(folder: PathEntry) -> list[Tile]:
    return list(_tiles(folder, Rectangle(0, 0, _WIDTH, _HEIGHT)))


def _tiles(folder: PathEntry, box: Rectangle) -> Iterator[Tile]:
    scale = box.width * box.height / max(folder.totals.lines.found, 1)
    measured = sorted(
        (c for c in folder.children or () if c.totals.lines.found), key=lambda c: -c.totals.lines.found
    )
    shown = [child for child in measured if child.totals.lines.found * scale >= _SMALLEST_AREA]
    if len(measured) - len(shown) == 1:
        shown = measured
    rest = sum((child.totals.lines for child in measured[len(shown) :]), Tally())
    sizes = [child.totals.lines.found for child in shown] + ([rest.found] if rest.found else [])
    boxes = list(_squarify([size * scale for size in sizes], box))
    for child, place in zip(shown, boxes, strict=False):
        child = child.skipping_lone_folders()
        label = child.label_in(folder)
        if child.children and min(place.width, place.height) >= _SMALLEST_FRAME:
            yield Tile(
                label,
                child.url,
                child.totals.lines,
                Rectangle(place.x, place.y, place.width, _TITLE_HEIGHT),
                True,
            )
            yield from _tiles(
                child, Rectangle(place.x, place.y + _TITLE_HEIGHT, place.width, place.height - _TITLE_HEIGHT)
            )
        else:
            yield Tile(label, child.url, child.totals.lines, place)
    if rest.found:
        yield Tile(f"{len(measured) - len(shown):,} smaller", folder.url, rest, boxes[-1])


def _squarify(areas: list[float], box: Rectangle) -> Iterator[Rectangle]:
    """Fills the box a strip at a time, and ends a strip when one more area would make it less square."""
    x, y, width, height = box.x, box.y, box.width, box.height
    while areas:
        side = max(min(width, height), 1e-9)
        count = 1
        while count < len(areas) and _elongation(areas[: count + 1], side) <= _elongation(
            areas[:count], side
        ):
            count += 1
        strip, areas = areas[:count], areas[count:]
        depth, along = sum(strip) / side, 0.0
        for area in strip:
            length = area / depth
            yield (
                Rectangle(x, y + along, depth, length)
                if width >= height
                else Rectangle(x + along, y, length, depth)
            )
            along += length
        if width >= height:
            x, width = x + depth, width - depth
        else:
            y, height = y + depth, height - depth


def _elongation(strip: list[float], side: float) -> float:
    square = (sum(strip) / side) ** 2
    return max(max(strip) / square, square / min(strip))
