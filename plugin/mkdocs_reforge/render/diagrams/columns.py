"""Small graphs stand in columns of equal boxes. So all that have the same edges share one layout."""

from bisect import bisect_right

from mkdocs_reforge.render.diagrams.layout import Layout, Route, Shape, Size, Spot, lay_out

MAX_BOXES = 40
_WIDTH = 100


def lay_out_in_columns(shape: Shape) -> tuple[Layout, list[Size]]:
    """Also gives each box's size. It lays out boxes of one width, and then fits each column to its widest."""
    sizes = [size for size, _ in shape.boxes]
    is_plain = not shape.frames and not any(label for _, _, label in shape.edges)
    if not is_plain or len(sizes) > MAX_BOXES or len({height for _, height in sizes}) != 1:
        return lay_out(shape), sizes
    height = sizes[0][1]
    layout = lay_out(shape._replace(boxes=(((_WIDTH, height), None),) * len(sizes)))

    widths: dict[int, int] = {}
    for (x, _), (width, _) in zip(layout.centres, sizes, strict=True):
        widths[x] = max(width, widths.get(x, 0))
    lefts = sorted(x - _WIDTH // 2 for x in widths)
    gains = [widths[x] - _WIDTH for x in sorted(widths)]

    def moved(spot: Spot) -> Spot:
        x, y = spot
        if not (count := bisect_right(lefts, x)):
            return spot
        return x + sum(gains[: count - 1]) + gains[count - 1] * min(x - lefts[count - 1], _WIDTH) // _WIDTH, y

    routes = [Route(list(map(moved, route.curve)), moved(route.tip), None) for route in layout.routes]
    fitted = Layout(moved(layout.size), list(map(moved, layout.centres)), routes, [])
    return fitted, [(widths[x], height) for x, _ in layout.centres]
