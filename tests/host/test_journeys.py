"""A reader's main journeys, on MkDocs and on both looks of Zensical."""

import re
import shutil

import pytest
from playwright.sync_api import expect

from tests.support import sites
from tests.support.browser import DESKTOP, PHONE, axe_violations, scrolls_sideways

BUFFER, FILTER = "api/classripple_1_1Buffer.html", "api/classripple_1_1Filter.html"
GUIDE = """# Guide

Start with a [buffer][ripple::Buffer].

## Tuning

Lower the latency by choosing shorter blocks.
"""
RESULTS = ".md-search-result__link, .rf-search a"


@pytest.fixture(scope="module", params=["mkdocs", "zensical-modern", "zensical-classic"])
def site(request, sample, serve, tmp_path_factory):
    """Served at `.url` with instant navigation, and at `.plain_url` without."""
    host, _, variant = request.param.partition("-")
    project = tmp_path_factory.mktemp("journeys")
    url = serve(project / "site", "/ripple/")
    previous = sample.html.parents[1] / "v2.3/html"
    site = sites.build_site(
        project,
        [{"path": sample.html, "redirect_from": "old", "baseline": previous}, sample.coverage],
        host=host,
        pages={"guide.md": GUIDE},
        theme={"features": ["navigation.instant"], "variant": variant},
        options={"cache_dir": tmp_path_factory.getbasetemp() / "journeys-cache"},
        site_url=url,
    )
    plain = shutil.copytree(site.folder, project / "plain")
    for path in plain.rglob("*.html"):
        path.write_bytes(path.read_bytes().replace(b'"navigation.instant"', b""))
    site.url, site.plain_url = url, serve(plain)
    return site


def visit(page, url):
    """Instant navigation starts when the sitemap has arrived."""
    with page.expect_request_finished(lambda request: request.url.endswith("sitemap.xml")):
        page.goto(url)


def search(page, text):
    page.keyboard.press("/")
    expect(page.locator("input:focus")).to_have_count(1)
    page.keyboard.type(text)


@pytest.mark.parametrize(
    ("text", "url"),
    [
        ("Pipeline::run", r"api/classripple_1_1Pipeline\.html#\w+"),
        ("samples that owns its memory", r"api/classripple_1_1Buffer\.html.*"),
        ("blocks latency", "guide/#tuning"),
    ],
    ids=["symbol", "prose", "guide"],
)
def test_one_search_finds_everything_and_enter_opens_the_first(site, page, text, url):
    visit(page, f"{site.url}coverage/src/index.html")
    search(page, text)
    page.keyboard.press("Enter")
    expect(page).to_have_url(re.compile(f"^{re.escape(site.url)}{url}$"))
    expect(page.locator(RESULTS).first).to_be_hidden()


def test_search_on_a_phone(site, new_page):
    page = new_page(viewport=PHONE)
    visit(page, site.url)
    page.click(".md-header__button[for=__search]")
    page.locator("input:focus").press_sequentially("Buffer::size")
    page.locator(RESULTS).filter(has_text="Buffer::size").first.click()
    expect(page.locator(".rf-target .rf-name")).to_have_text("size")
    expect(page.locator(".rf-target")).to_be_in_viewport()


@pytest.mark.parametrize("instant", [True, False], ids=["instant", "plain"])
def test_from_a_guide_through_the_outline_and_the_tree_and_back(site, page, instant):
    root = site.url if instant else site.plain_url
    if instant:
        visit(page, f"{root}guide/")
    else:
        page.goto(f"{root}guide/")
    page.evaluate("window.sameDocument = true")
    page.get_by_role("link", name="buffer", exact=True).click()
    current, target = page.locator(".rf-tree [aria-current]"), page.locator(".rf-target")
    for _ in range(2):
        expect(current).to_contain_text("Buffer")
        page.locator(".md-sidebar--secondary").get_by_role("link", name="size", exact=True).click()
        expect(target).to_be_in_viewport()
        page.locator(".rf-tree").get_by_role("link", name=re.compile("Stage$")).click()
        expect(current).to_contain_text("Stage")
        page.go_back()
        expect(target.locator(".rf-name")).to_have_text("size")
        expect(target).to_be_in_viewport()
        page.go_back()
        expect(page).to_have_url(re.compile(f"{BUFFER}#?$"))
        expect(page.locator("h1")).to_be_in_viewport()
    assert page.evaluate("'sameDocument' in window") == instant


def test_the_tree_in_a_phones_drawer(site, new_page):
    page = new_page(viewport=PHONE)
    visit(page, site.url + BUFFER)
    current = page.locator(".rf-tree [aria-current]")
    current.wait_for(state="attached")
    page.click(".md-header__button[for=__drawer]")
    expect(current).to_be_in_viewport(ratio=1)
    page.locator(".rf-tree").get_by_role("link", name=re.compile("Stage$")).click()
    expect(page.locator("h1")).to_contain_text("Stage")
    expect(current).not_to_be_in_viewport()


def test_a_diagram_leads_to_a_class(site, page):
    visit(page, site.url + FILTER)
    page.locator(".rf-page > .rf-diagrams > summary").click()
    page.locator(".rf-page > .rf-diagrams .rf-nodes > *", has_text="Stage").first.click()
    expect(page).to_have_url(f"{site.url}api/classripple_1_1Stage.html")
    expect(page.locator("h1")).to_contain_text("Stage")


def test_from_the_navigation_to_a_files_coverage(site, page):
    visit(page, site.url)
    page.locator(".md-nav--primary").get_by_role("link", name="Coverage").click()
    page.locator(".rf-counts").get_by_role("link", name="src").click()
    page.locator(".rf-counts").get_by_role("link", name="gain.cpp").click()
    expect(page.locator(".rf-listing")).to_contain_text("Gain::fromDecibels")


def test_an_old_url_forwards_with_its_anchor(site, page):
    anchor = site.soup(BUFFER).select(".rf-member")[-1]["id"]
    page.goto(f"{site.url}old/classripple_1_1Buffer.html#{anchor}", wait_until="commit")
    page.wait_for_url(f"{site.url}{BUFFER}#{anchor}")
    expect(page.locator(f"#{anchor}")).to_be_in_viewport()


@pytest.mark.parametrize(("viewport", "scheme"), [(DESKTOP, "light"), (PHONE, "dark")], ids=["light", "dark"])
def test_pages_fit_and_are_accessible(site, new_page, viewport, scheme):
    page = new_page(viewport=viewport, color_scheme=scheme)
    for url in (BUFFER, "api/reforge/changes.html", "coverage/index.html"):
        page.goto(site.plain_url + url)
        assert not scrolls_sideways(page), url
        assert axe_violations(page, ".rf-page") == [], url


def test_slash_opens_the_search_after_a_click_on_a_radio_button(site, page):
    """The theme's colour switch and its content tabs are radio buttons."""
    page.goto(f"{site.plain_url}{BUFFER}")
    page.locator("article").evaluate(
        """each => each.insertAdjacentHTML("afterbegin", "<input type=radio>")"""
    )
    page.locator("article > input").click()
    page.keyboard.press("/")
    expect(page.locator(".md-search__input, .rf-search input")).to_be_focused()
