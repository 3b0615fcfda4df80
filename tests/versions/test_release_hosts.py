"""Releases on each host."""

import re

from playwright.sync_api import expect

from tests.support import sites


def test_the_picker_a_shared_page_and_search_stay_in_the_release(archive, serve, page, tmp_path, host):
    url = serve(tmp_path / "site", "/oven/")
    theme = {"features": ["navigation.instant"]}
    site = sites.build_site(tmp_path, [archive], theme=theme, site_url=url, host=host)
    assert ("v1.10/structTray" in (sitemap := site.text("sitemap.xml")), "v1.2/" in sitemap) == (True, False)
    page.goto(f"{url}api/v1.10/structTray.html")
    page.get_by_role("combobox", name="Version", exact=True).select_option("v1.2")
    expect(page).to_have_title("Tray (v1.2) - Test")
    expect(page.locator(".rf-tree [aria-current]")).to_have_attribute(
        "href", f"{url}api/v1.2/structTray.html"
    )
    page.keyboard.press("/")
    expect(page.locator("input:focus")).to_have_count(1)
    page.keyboard.type("Oven::heat\n")
    expect(page).to_have_url(re.compile(r"/api/v1\.2/classOven\.html#"))
    expect(page.locator(".rf-target > h3")).to_contain_text("heat(int degrees)")
