from itertools import combinations

import pytest
from hypothesis import given
from hypothesis import strategies as st

from mkdocs_reforge.coverage.report import PathEntry, folder_tree
from mkdocs_reforge.coverage.treemap import treemap
from mkdocs_reforge.model.coverage import Tally, Totals


@given(st.lists(st.integers(1, 5000), min_size=1, max_size=30))
def test_tiles_are_in_proportion_and_never_overlap(sizes):
    files = [PathEntry(f"{n}.c", "", Totals(Tally(0, size))) for n, size in enumerate(sizes)]
    tiles = treemap(folder_tree(files, str))
    assert sum(tile.lines.found for tile in tiles) == sum(sizes)
    scales = [tile.box.width * tile.box.height / tile.lines.found for tile in tiles]
    assert scales == pytest.approx(scales[:1] * len(tiles))
    for a, b in combinations((tile.box for tile in tiles), 2):
        across = min(a.x + a.width, b.x + b.width) - max(a.x, b.x)
        down = min(a.y + a.height, b.y + b.height) - max(a.y, b.y)
        assert min(across, down) < 1e-6
