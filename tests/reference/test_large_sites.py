"""A large site keeps the theme's controls in one script."""

import pytest
from playwright.sync_api import expect

from tests.support import sites
from tests.support.reading import doxygen_page, write_files


@pytest.fixture(scope="module")
def site(serve, tmp_path_factory):
    project = tmp_path_factory.mktemp("large")
    pages = {
        f"page{n}.html": doxygen_page(
            f"Chapter {n}", f'<p>Text {n}. <a href="page{n + 1}.html">Onwards</a></p>'
        )
        for n in range(1000)
    }
    tree = write_files(project / "html", pages | {"index.html": doxygen_page("Book", "<p>A book.</p>")})
    url = serve(project / "site", "/book/")
    toggles = [{"toggle": {"icon": "material/circle", "name": f"Look {n}"}} for n in range(2)]
    palette = [
        {"scheme": scheme} | toggle for scheme, toggle in zip(("default", "slate"), toggles, strict=True)
    ]
    theme = {"features": ["navigation.instant"], "palette": palette}
    site = sites.build_site(project, [tree], theme=theme, site_url=url)
    site.url = url
    return site


def test_a_page_has_all_that_works_without_javascript(site):
    page = site.soup("api/page7.html")
    assert page.select(".md-search, [data-md-component=palette], #__config") == []
    assert "Text 7." in page.article.text
    assert [len(page.select(part)) for part in (".md-header", ".md-nav--primary", ".md-footer")] == [1, 1, 1]


def test_the_controls_work(page, site):
    page.goto(f"{site.url}api/page7.html")
    page.get_by_title("Look 0").click()
    page.evaluate("window.stayed = true")
    page.locator(".md-search__input").fill("Chapter 500")
    expect(page.locator(".md-search-result__link").first).to_contain_text("Chapter 500")
    page.keyboard.press("Enter")
    expect(page.locator(".rf-page")).to_contain_text("Text 500.")
    assert page.evaluate("window.stayed")
    page.reload()
    expect(page.locator("body")).to_have_attribute("data-md-color-scheme", "slate")
    expect(page.locator(".md-search")).to_have_count(1)
