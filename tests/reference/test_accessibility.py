"""Every kind of page fits a phone, and axe-core finds no serious violation on it, light or dark."""

import pytest
from playwright.sync_api import expect

from tests.sample.generate import PREVIOUS
from tests.support.browser import DESKTOP, PHONE, axe_violations, scrolls_sideways
from tests.support.reading import doxygen_page, write_files

EACH_KIND = [
    "index",
    "classripple_1_1Filter",
    "namespaceripple",
    "pipeline_8h",
    "group__stages",
    "smoothing",
    "annotated",
    "functions",
    "pipeline_8cpp_source",
    "deprecated",
    "denoise_8cpp-example",
    "classripple_1_1Gain-members",
    "dir_d44c64559bbebec7f509842c48db8b23",
]
OTHER_PAGES = ["api/reforge/changes.html", "api/reforge/dependencies.html", "coverage/reforge/changes.html"]


@pytest.fixture(scope="module")
def urls(sample, build_site, serve, tmp_path_factory):
    names = ["pipeline_8h__incl.map", "pipeline_8h.js"]
    loose = write_files(tmp_path_factory.mktemp("loose"), {n: (sample.html / n).read_bytes() for n in names})
    site = build_site(
        [
            {"path": sample.html, "baseline": PREVIOUS / "html"},
            {"path": sample.coverage, "baseline": PREVIOUS / "coverage"},
            {"path": loose, "mount": "loose"},
        ]
    )
    loose_pages = [path.relative_to(site.folder).as_posix() for path in site.folder.glob("loose/*.html")]
    assert len(loose_pages) == 3
    root = serve(site.folder)
    return [root + url for url in (*(f"api/{name}.html" for name in EACH_KIND), *OTHER_PAGES, *loose_pages)]


@pytest.mark.parametrize(
    ("viewport", "scheme"), [(DESKTOP, "light"), (PHONE, "dark")], ids=["desktop", "phone"]
)
def test_each_kind_of_page_fits_and_is_accessible(urls, new_page, viewport, scheme):
    page = new_page(viewport=viewport, color_scheme=scheme, reduced_motion="reduce")
    for url in urls:
        page.goto(url)
        page.wait_for_selector(".rf-tree", state="attached")
        assert not scrolls_sideways(page), url
        assert axe_violations(page, "body") == [], url
    page.goto(urls[0].replace("index", "classripple_1_1Pipeline"))
    page.get_by_role("searchbox", name="Filter members").fill("run")
    assert axe_violations(page, "body") == []


def test_opening_the_search_never_widens_a_phones_page(sample_site, new_page):
    page = new_page(viewport=PHONE)
    page.goto(sample_site.url)
    widest = page.evaluate("""async () => {
        document.getElementById("__search").click();
        let widest = 0;
        while (!document.body.hasAttribute("data-md-scrolllock")) {
            widest = Math.max(widest, document.documentElement.scrollWidth);
            await new Promise(requestAnimationFrame);
        }
        return widest;
    }""")
    assert widest == PHONE["width"]


def test_wide_content(build_site, serve, new_page, tmp_path):
    cells = "<td>Unbreakable</td>" * 30
    table = "<p>Filler</p>" * 80 + f'<table class="doxtable"><tr>{cells}</tr></table>'
    par = '<dl class="section user"><dt>Modules and protocols that are supported</dt><dd>Many.</dd></dl>'
    site = build_site([write_files(tmp_path, {"index.html": doxygen_page("Home", par + table)})])
    page = new_page()
    page.goto(f"{serve(site.folder)}api/index.html")
    title, text = (page.locator(f".rf-facts > {tag}").bounding_box() for tag in ("dt", "dd"))
    assert (title["x"], title["width"]) == (text["x"], text["width"])

    box = page.locator(".md-typeset__scrollwrap")
    box.scroll_into_view_if_needed()
    expect(box).to_have_attribute("tabindex", "0")

    def right_edge():
        area = box.bounding_box()
        return page.screenshot(
            clip={"x": area["x"] + area["width"] - 8, "y": area["y"] + 4, "width": 4, "height": 4}
        )

    shaded = right_edge()
    box.evaluate("box => { box.scrollLeft = box.scrollWidth }")
    assert right_edge() != shaded
    assert not scrolls_sideways(page)
