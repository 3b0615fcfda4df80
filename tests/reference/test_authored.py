"""Formulas, graphs and other things that authors put in their pages, from Doxygen to the browser."""

import pytest

from tests.sample.generate import run_doxygen
from tests.support.browser import PHONE, axe_violations, scrolls_sideways
from tests.support.reading import write_files
from tests.support.tools import other_doxygen

STATIONS = " -> ".join(f"station_{number}" for number in range(12))
GUIDE = rf"""# Guide {{#mainpage}}

- [ ] open
- [x] done

| part | bytes |
|:--|--:|
| core | 4096 |

<span style="color:navy">navy</span>
<table><tr><th>state</th></tr><tr><td bgcolor="#ff0000">failed</td></tr></table>

\htmlonly <xmp>a <b> & c</xmp> \endhtmlonly

\include{{lineno}} example.c

\dot
digraph {{ rankdir=LR; station_11 [URL="\ref Shape"]; {STATIONS}; }}
\enddot
"""
FORMULAS = r"""/** A shape.

\f[ \vecthree{x}{y}{z} \f] \f$ \norm{v} \f$ \f$ \boxed{x} \f$ \f$ \cancel{y} \f$
\f[ \begin{array}{c|c} a & b \\ \hline c & d \end{array} \f]
\f$ \either{if \(a_1 > 0\)} \f$ \f$ \begin{smallmatrix} 1 & 0 \end{smallmatrix} \f$ \f$ \unheardof{x} \f$
*/
struct Shape { /** Its sides. */ int sides(int a, int b); };
/** A flow.
```mermaid
graph TD
  A-->B
```
*/
struct Flow {};
"""
FILES = {
    "guide.md": GUIDE,
    "shape.h": FORMULAS,
    "example.c": "int main() {\n  return 0;\n}\n",
    "macros.tex": r"\newcommand{\vecthree}[3]{\begin{bmatrix} #1\\ #2\\ #3 \end{bmatrix}}" + "\n",
    "config.js": r'MathJax.Hub.Config({TeX: {Macros: {norm: ["\\|#1\\|", 1], either: ["\\mbox{#1}", 1]}}});',
}


@pytest.fixture(scope="module")
def html(tmp_path_factory):
    folder = tmp_path_factory.mktemp("authored")
    options = {"INPUT": "guide.md shape.h", "EXAMPLE_PATH": ".", "USE_MDFILE_AS_MAINPAGE": ""}
    options |= {"USE_MATHJAX": "YES", "FORMULA_MACROFILE": "macros.tex", "MATHJAX_CODEFILE": "config.js"}
    options |= {"DOT_IMAGE_FORMAT": "svg", "INTERACTIVE_SVG": "YES", "MERMAID_RENDER_MODE": "CLIENT_SIDE"}
    source = write_files(folder / "src", FILES)
    return run_doxygen(folder / "html", source=source, program=other_doxygen("1.18.0"), **options)


@pytest.fixture(scope="module")
def site(html, build_site, serve):
    site = build_site([{"path": html, "mount": "api"}])
    site.url = serve(site.folder) + "api/"
    return site


def style(page, selector, name):
    return page.eval_on_selector(selector, "(node, name) => getComputedStyle(node)[name]", name)


def test_boxes_alignment_line_numbers_and_raw_text_are_kept(site, page):
    page.goto(site.url)
    assert page.locator(".rf-task").all_inner_texts() == ["☐ open", "☑ done"]
    assert "right" in style(page, "td:has-text('4096')", "textAlign")
    assert page.locator("pre:has-text('a <b> & c')").count() == 1
    numbers = page.eval_on_selector_all(
        "[data-linenos]", "all => all.map(n => getComputedStyle(n, '::before').content)"
    )
    assert [number.strip('" ') for number in numbers] == ["1", "2", "3"]


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_an_authors_colours_are_kept_and_can_be_read(site, new_page, scheme):
    page = new_page(color_scheme=scheme)
    page.goto(site.url)
    assert style(page, "span:text-is('navy')", "color") != style(page, ".rf-task", "color")
    assert style(page, "td:has-text('failed')", "backgroundColor") != "rgba(0, 0, 0, 0)"
    assert axe_violations(page) == []


@pytest.mark.parametrize("viewport", [PHONE, {"width": 1440, "height": 900}])
def test_an_interactive_graph_shows_and_its_node_is_a_link(site, new_page, viewport):
    page = new_page(viewport=viewport)
    page.goto(site.url)
    picture = page.locator(".rf-graph img")
    picture.scroll_into_view_if_needed()
    assert "station_11" in site.text(f"api/{picture.get_attribute('src')}")
    page.wait_for_function("document.querySelector('.rf-graph img').naturalWidth > 500")
    assert not scrolls_sideways(page)
    box = picture.bounding_box()
    page.mouse.click(box["x"] + box["width"] * 0.97, box["y"] + box["height"] / 2)
    page.wait_for_url("**/structShape.html")


def test_formulas_use_the_trees_macros_and_the_one_that_fails_is_reported(site):
    soup = site.soup("api/structShape.html")
    assert len(soup.select("math")) == 7
    assert [tex.get_text() for tex in soup.select(".rf-tex")] == [r"\( \unheardof{x} \)"]
    assert r"structShape.html: has a formula that cannot be typeset, and is shown as TeX: \( \unh" in site.log


def test_formulas_have_their_lines_and_a_font_that_only_they_load(site, page):
    requested = []
    page.on("request", lambda request: requested.append(request.url))
    page.goto(site.url, wait_until="networkidle")
    assert not [url for url in requested if url.endswith("math.ttf")]
    page.goto(site.url + "structShape.html", wait_until="networkidle")
    assert page.evaluate("[...document.fonts].some(f => f.family.includes('Math') && f.status == 'loaded')")
    heights = page.eval_on_selector_all(
        "math :is(mo, mtable)", "all => all.map(n => n.getBoundingClientRect().height)"
    )
    assert heights[0] >= heights[1] * 0.8  # The bracket is as tall as its matrix.
    assert style(page, "menclose[notation=box]", "borderTopWidth") == "1px"
    assert "gradient" in style(page, ".menclose-updiagonalstrike", "backgroundImage")
    assert style(page, "mtd[style*=border-top]", "borderTopStyle") == "solid"


def test_a_mermaid_block_is_in_the_form_that_material_draws(site):
    assert site.soup("api/structFlow.html").select_one("pre.mermaid > code").get_text() == "graph TD\n  A-->B"


def test_code_runs_from_left_to_right_in_a_right_to_left_site(html, build_site, serve, page):
    site = build_site([{"path": html, "mount": "api"}], theme={"language": "he"})
    url = serve(site.folder) + "api/"
    page.goto(url + "structShape.html")
    assert style(page, ".rf-prose", "direction") == "rtl"
    assert style(page, ".rf-member code", "direction") == "ltr"
    page.goto(url + "shape_8h_source.html")
    assert style(page, ".rf-listing li", "direction") == "ltr"
