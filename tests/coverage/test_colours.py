import re
from html import unescape

import pytest
from hypothesis import given
from hypothesis import strategies as st

from mkdocs_reforge.coverage.colours import colour_lines


def test_c_family():
    lines = ["#include <a>", "int if_; /* one", "two */ return 1'000 + 'x';", 'R"(if ")" // <b>']
    assert colour_lines("cpp", lines) == [
        '<span class="cp">#include &lt;a&gt;</span>',
        '<span class="kt">int</span> if_; <span class="c">/* one</span>',
        '<span class="c">two */</span> <span class="k">return</span> <span class="m">1\'000</span>'
        " + <span class=\"s\">'x'</span>;",
        '<span class="s">R"(if ")"</span> <span class="c">// &lt;b&gt;</span>',
    ]


def test_other_languages_and_generated_code():
    assert '<span class="k">def</span>' in colour_lines("py", ["def f(): pass"])[0]
    assert colour_lines("py", ["def <b>", "x" * 6000])[0] == "def &lt;b&gt;"


@pytest.mark.parametrize("suffix", ["c", "py", "js", "unknown"])
@given(lines=st.lists(st.text("if/*\"'\\#<>&R(1 \t\f`é", max_size=8), min_size=1, max_size=5))
def test_each_line_keeps_its_text_and_closes_its_tags(suffix, lines):
    coloured = colour_lines(suffix, lines)
    bare = [re.sub(r'<span class="\w+">([^<]*)</span>', r"\1", line) for line in coloured]
    assert "<" not in "".join(bare)
    assert list(map(unescape, bare)) == lines
