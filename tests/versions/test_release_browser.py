"""Moving between releases, in Chromium."""

import re

import pytest
from playwright.sync_api import expect

from tests.support.browser import DESKTOP, PHONE, axe_violations, scrolls_sideways
from tests.support.reading import doxygen_page, write_files
from tests.support.sites import run_module
from tests.support.tools import REPOSITORY


def picker(page):
    return page.get_by_role("combobox", name="Version", exact=True)


def arrive(page, release):
    expect(picker(page)).to_have_value(release)
    expect(page.locator(".rf-release")).to_have_attribute("data-name", release)


def switch(page, release):
    picker(page).select_option(release)
    arrive(page, release)


def url_of(site, page, member):
    link = next(each for each in site.soup(f"api/{page}").select(".rf-name") if each.text == member)
    return f"{site.url}api/{page}{link['href']}"


def search(page, text):
    page.locator(".md-search__input").fill(text)
    expect(page.locator(f"[data-rf-query='{text}']")).to_be_attached()
    return page.locator(".md-search-result__link")


@pytest.mark.parametrize("viewport", [DESKTOP, PHONE], ids=["desktop", "phone"])
def test_the_picker_follows_a_symbol_whose_page_and_anchor_were_renamed(new_page, releases_site, viewport):
    page = new_page(viewport=viewport)
    page.goto(new := url_of(releases_site, "v1.10/classOven.html", "heat"))
    for _ in range(2):
        arrive(page, "v1.10")
        expect(page.locator(".rf-target")).to_be_in_viewport()
        switch(page, "v1.0")
        expect(page).to_have_url(url_of(releases_site, "v1.0/class_oven.html", "heat"))
        expect(page.locator(".rf-target > h3")).to_contain_text("heat(int degrees)")
        expect(page.locator(".rf-target")).to_be_in_viewport()
        assert not scrolls_sideways(page)
        page.go_back()
        expect(page).to_have_url(new)


@pytest.mark.parametrize(
    ("start", "member", "name", "parent"),
    [
        ("v1.10/classOven.html", "grill", "Oven::grill", "class_oven.html"),
        ("v1.10/structTimer.html", "seconds", "Timer::seconds", "index.html"),
    ],
)
def test_a_missing_symbol_leads_to_its_parent(page, releases_site, start, member, name, parent):
    page.goto(url_of(releases_site, start, member))
    expect(page.locator(".rf-target")).to_be_in_viewport()
    switch(page, "v1.0")
    expect(page).to_have_url(f"{releases_site.url}api/v1.0/{parent}")
    expect(page.get_by_role("alert")).to_contain_text(f"{name} is not in the documentation of v1.0")


def test_the_keyboard_chooses_first_and_goes_on_enter(page, releases_site):
    page.goto(f"{releases_site.url}api/v1.10/baking.html#flow")
    arrive(page, "v1.10")
    expect(picker(page).locator("option")).to_have_text(
        ["main", "v2.0-rc1", "v1.10 (latest)", "v1.2", "v1.0"]
    )
    for key in ("ArrowDown", "ArrowDown", "Enter"):
        picker(page).press(key)
    expect(page).to_have_url(f"{releases_site.url}api/v1.0/baking.html#flow")


def test_a_shared_page_belongs_to_the_release_that_was_asked_for(page, releases_site):
    url = url_of(releases_site, "v1.10/structTray.html", "width").replace("v1.10", "v1.2")
    page.goto(url)
    for _ in range(2):
        arrive(page, "v1.2")
        expect(page).to_have_url(url)
        expect(page).to_have_title("Tray (v1.2) - Test")
        expect(page.locator(".rf-target")).to_contain_text("width")
        expect(page.locator(".rf-tree [aria-current]")).to_have_attribute("href", url.partition("#")[0])
        expect(page.locator(".rf-release")).to_have_text("You are reading v1.2, an old release. Go to v1.10")
        page.locator(".md-nav--primary").get_by_role("link", name="Guide").click()
        expect(page.locator("h1")).to_have_text("Guide")
        expect(picker(page)).to_have_count(0)
        page.go_back()
    page.get_by_role("link", name="Go to v1.10").click()
    expect(page).to_have_url(url.replace("v1.2", "v1.10"))


def test_a_site_on_a_disk_stays_in_the_release(page, archive, tmp_path):
    run_module(tmp_path, "mkdocs_reforge", "build", archive, "-o", "site")
    page.goto((tmp_path / "site/v1.2/baking.html").as_uri())
    arrive(page, "v1.2")
    expect(page.locator("article img")).not_to_have_js_property("naturalWidth", 0)
    page.locator(".rf-page").get_by_role("link", name="Tray").click()
    expect(page).to_have_title(re.compile(r"Tray \(v1.2\)"))
    expect(search(page, "grill").first).to_have_attribute("href", re.compile("/v1.2/classOven.html#"))
    page.keyboard.press("Escape")
    switch(page, "v1.0")
    expect(page).to_have_url((tmp_path / "site/v1.0/struct_tray.html").as_uri())


@pytest.mark.parametrize(
    ("url", "text"), [("v1.2/structTray.html", "Holds the dough"), ("v1.0/class_oven.html", "Adds coal")]
)
def test_without_javascript_an_old_release_leads_to_its_text(new_page, releases_site, url, text):
    page = new_page(java_script_enabled=False)
    page.goto(f"{releases_site.url}api/{url}")
    expect(page.get_by_text(text).first).to_be_visible()


def test_search_stays_in_the_release(page, releases_site):
    page.goto(f"{releases_site.url}api/v1.0/index.html")
    arrive(page, "v1.0")
    expect(search(page, "heat").first).to_have_attribute("href", re.compile("/v1.0/class_oven.html#"))
    expect(search(page, "glowing coals").first).to_have_attribute("href", re.compile("/v1.0/class_oven.html"))
    expect(search(page, "Oven::grill").first).to_contain_text(
        re.compile("not in v1.0 +In v1.2 to v2.0-rc1, main")
    )
    page.goto(f"{releases_site.url}guide/")
    expect(search(page, "Timer").first).to_have_attribute("href", re.compile("/v1.10/structTimer.html"))
    expect(search(page, "steam").first).to_contain_text(re.compile("not in v1.10 +In main"))
    page.keyboard.press("Enter")
    arrive(page, "main")
    expect(search(page, "Bakes").first).to_contain_text("electricity")
    expect(page.locator(".md-search-result")).not_to_contain_text("coals")


def test_a_preview_is_that_of_the_release(page, releases_site):
    for release, name, brief in [("v1.0", "class_oven", "coals"), ("v1.2", "classOven", "electricity")]:
        page.goto(f"{releases_site.url}api/{release}/annotated.html")
        page.locator(f"article a[href$='{name}.html']").hover()
        expect(page.get_by_role("tooltip")).to_contain_text(brief)


def test_any_two_releases_can_be_compared(page, releases_site):
    page.goto(f"{releases_site.url}api/")
    page.locator("article").get_by_role("link", name="Compare releases").click()
    page.get_by_label("From").select_option("v1.0")
    page.get_by_label(re.compile("^to")).select_option("v2.0-rc1")
    for _ in range(2):
        expect(page.locator(".rf-compare h2")).to_have_text(["Removed (1)", "Changed (2)", "Added (4)"])
        names = page.locator(".rf-compare li > div > p:first-child > a")
        expect(names).to_have_text(
            ["Oven::stoke", "Oven::heat", "Oven::light", "HOTTEST", "Oven::Fan", "Oven::grill", "Timer"]
        )
        names.first.click()
        arrive(page, "v1.0")
        page.go_back()


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_the_pages_of_releases_are_accessible(new_page, releases_site, scheme):
    page = new_page(color_scheme=scheme)
    for url, ready in [
        ("", ".rf-releases"),
        ("reforge/compare.html", ".rf-account"),
        ("v1.2/classOven.html", ".rf-picker"),
    ]:
        page.goto(f"{releases_site.url}api/{url}")
        expect(page.locator(ready).first).to_be_visible()
        assert axe_violations(page, ".md-main, .rf-picker") == []


def test_a_hundred_releases_are_grouped(new_page, build_site, serve, tmp_path):
    names = [f"v{major}.{minor}" for major in range(1, 11) for minor in range(10)]
    folder = write_files(
        tmp_path, {f"{n}/index.html": doxygen_page("Home", f"<p>About {n}.</p>") for n in names}
    )
    page = new_page(viewport=PHONE)
    page.goto(serve(build_site([folder]).folder) + "api/v10.9/")
    arrive(page, "v10.9")
    expect(picker(page).locator("optgroup")).to_have_count(10)
    switch(page, "v3.4")
    expect(page.get_by_text("About v3.4.")).to_be_visible()
    assert not scrolls_sideways(page)


def test_the_demo_has_three_releases(page, serve, tmp_path, monkeypatch):
    monkeypatch.setenv("SITE_URL", url := serve(tmp_path / "site"))
    run_module(
        tmp_path, "mkdocs", "build", "--strict", "-f", REPOSITORY / "mkdocs.yml", "-d", tmp_path / "site"
    )
    page.goto(f"{url}api/v2.4/classripple_1_1Gain.html")
    page.locator("article").get_by_role("link", name="fromDecibels").first.click()
    expect(page.locator(".rf-target .rf-history > summary")).to_have_text("since v2.3 changed in v2.4")
    switch(page, "v2.3")
    expect(page.locator(".rf-target > h3")).to_contain_text("fromDecibels(float level)")
    switch(page, "v2.2")
    expect(page.get_by_role("alert")).to_contain_text("ripple::Gain::fromDecibels is not in")
