from hypothesis import given
from hypothesis import strategies as st

from mkdocs_reforge.changes.coverage import match_lines

BODIES = [[f"int function_{n}(int value) {{", f"    use_{n}(value);", "    return 0;", "}"] for n in range(6)]
LINES = st.lists(st.sampled_from(["", "}", "return 0;", "a_rather_long_call(with, arguments);", "x++;"]))


@given(st.permutations(range(6)))
def test_the_lines_of_functions_follow_them_wherever_they_move(order):
    old, new = ([line for place in places for line in BODIES[place]] for places in (range(6), order))
    moved = {4 * now + row: 4 * was + row for now, was in enumerate(order) for row in range(1, 5)}
    assert match_lines(old, new) == moved


@given(LINES, LINES)
def test_only_equal_lines_pair_and_each_once(old, new):
    origins = match_lines(old, new)
    assert all(new[number - 1] == old[was - 1] for number, was in origins.items())
    assert len(set(origins.values())) == len(origins)
