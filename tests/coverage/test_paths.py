import pytest

from mkdocs_reforge.coverage.paths import ProjectPaths
from mkdocs_reforge.model.paths import match_tails


@pytest.mark.parametrize(
    ("origins", "expected"),
    [
        (["/home/me/p/a.c"], ["a.c"]),
        (["/home/me/p/src/a.c", "/home/me/p/src2/a.c"], ["src/a.c", "src2/a.c"]),
        (["C:/p/a.c", "C:/p/x/b.c"], ["a.c", "x/b.c"]),
        (["../../a.c", "/a.c", "b/c.c"], ["a.c", "a~2.c", "b/c.c"]),
        (["/p/a", "/p/a/b.c"], ["a~2", "a/b.c"]),
        (["/src/a.c", "/tests/b.c"], ["src/a.c", "tests/b.c"]),
        (["/usr/include/p/a.h", "/usr/include/p/x/b.h"], ["a.h", "x/b.h"]),
        (["src/a.c", "/usr/include/stdio.h"], ["src/a.c", "external/stdio.h"]),
    ],
)
def test_published_paths(origins, expected):
    paths = ProjectPaths(origins, {}, "").published
    assert [paths[origin] for origin in origins] == expected


@pytest.mark.parametrize(
    ("left", "right", "pairs", "ambiguous"),
    [
        (["/p/a/u.h", "/p/b/u.h"], ["b/u.h", "a/u.h"], {"/p/a/u.h": "a/u.h", "/p/b/u.h": "b/u.h"}, []),
        (["/p/a/u.h", "/p/b/u.h"], ["a/u.h"], {"/p/a/u.h": "a/u.h"}, []),
        (["/p/a/u.h", "/p/b/u.h"], ["u.h"], {}, ["/p/a/u.h", "/p/b/u.h"]),
        (["u.h"], ["a/u.h", "b/u.h"], {}, ["u.h"]),
        (["u.h"], ["u.h", "b/u.h"], {}, ["u.h"]),
        (["/p/u.h"], ["u.h", "b/u.h"], {"/p/u.h": "u.h"}, []),
        (["/p/menu.h"], ["u.h"], {}, []),
    ],
)
def test_longest_unambiguous_tail(left, right, pairs, ambiguous):
    matches = match_tails({path: path for path in left}, {path: path for path in right})
    assert (matches.pairs, matches.ambiguous) == (pairs, ambiguous)
