import pytest

from tests.sample.generate import PREVIOUS
from tests.support.sites import dead_links


@pytest.fixture(scope="module")
def site(sample, build_site):
    array = sample.html / "classripple_1_1Gain.js"
    return build_site(
        [
            {"path": sample.html, "baseline": PREVIOUS / "html"},
            {"path": sample.coverage, "baseline": PREVIOUS / "coverage"},
            {"path": array, "baseline": array, "mount": "loose"},
        ]
    )


def badges(site, url):
    found = site.soup(f"api/{url}").select('.rf-badge[href*="changes.html"]')
    return {
        ((b.find_parent("h3") or b.find_next("h1")).select_one(".rf-name, h1 > span").text, b.text)
        for b in found
    }


def test_the_page_leads_with_what_breaks_and_marks_the_difference(site):
    page = site.soup("api/reforge/changes.html")
    assert page.select_one("article h2").text == "Likely to break users"
    marks = [mark.text for mark in page.select(".rf-states :is(del, ins)")]
    assert marks[:7] == ["203", "204", "float", "double", ", bool resetFirst = false", "short", "for logs"]
    assert "From 2.3 to 2.4. In a semantic version, the major number" in page.article.text
    removed = next(item for item in page.select(".rf-account > li") if "Pipeline::clear" in item.text)
    assert "Removes every stage." in removed.text
    assert "void clear()" in removed.text
    assert removed.a["href"] == "../classripple_1_1Pipeline.html"
    assert [caption.text for caption in page.select("figcaption")] == ["Includes", "Inheritance"]
    drawing = site.text("api/reforge/diagrams/changes-includes.svg")
    assert 'data-look="added"' in drawing
    assert 'data-look="removed"' in drawing


def test_symbols_have_badges(site):
    assert badges(site, "classripple_1_1Pipeline.html") == {("run", "changed"), ("execute", "changed")}
    assert badges(site, "classripple_1_1LowPassFilter.html") == {("ripple::", "new")}
    assert badges(site, "group__stages.html") == {("ripple::Overflow", "changed")}


def test_lost_lines_lead_to_the_source(site):
    links = site.soup("coverage/reforge/changes.html").select(".rf-missed a")
    assert "../src/pipeline.cpp.gcov.html#34" in [link["href"] for link in links]


def test_each_page_is_in_its_sidebar_and_no_link_is_dead(site):
    for mount in ("api", "coverage", "loose"):
        assert any("What changed" in path.read_text() for path in site.folder.glob(f"{mount}/reforge/tree/*"))
    assert "No change." in site.soup("loose/reforge/changes.html").text
    assert dead_links(site.folder) == []


@pytest.mark.parametrize("mount", ["api", "coverage"])
def test_the_page_fits_a_phone(site, serve, new_page, mount):
    page = new_page(viewport={"width": 390, "height": 800})
    page.goto(f"{serve(site.folder)}{mount}/reforge/changes.html")
    assert page.evaluate("document.documentElement.scrollWidth") == 390
