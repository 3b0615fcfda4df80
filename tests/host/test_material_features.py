"""Features of Material, and of the plugins that it recommends, on generated pages."""

import json
import shutil

import pytest
from playwright.sync_api import expect

from tests.support import sites

BUFFER = "api/classripple_1_1Buffer.html"
RATING = {
    "icon": "material/check",
    "name": "Good",
    "data": 1,
    "note": "<a href='?t={title}&u={url}'>Why?</a>",
}


@pytest.fixture(scope="module")
def site(sample, serve, tmp_path_factory, host):
    """Two versions side by side, as mike publishes them. The site is the newer."""
    project = tmp_path_factory.mktemp("features")
    root = serve(project / "published")
    redirects = {"old/buffer.md": BUFFER, "size.md": f"{BUFFER}#details", "start.md": "index.md"}
    site = sites.build_site(
        project,
        [sample.html, sample.coverage],
        host=host,
        plugins=["search", {"redirects": {"redirect_maps": redirects}}, "reforge"],
        theme={"features": ["navigation.instant", "navigation.instant.preview"]},
        extra={
            "version": {"provider": "mike"},
            "analytics": {"feedback": {"title": "Helpful?", "ratings": [RATING]}},
        },
        site_url=f"{root}2/",
    )
    for version in "12":
        sitemap = shutil.copytree(site.folder, project / "published" / version) / "sitemap.xml"
        sitemap.write_bytes(sitemap.read_bytes().replace(f"{root}2/".encode(), f"{root}{version}/".encode()))
    versions = [{"version": version, "title": f"v{version}", "aliases": []} for version in "21"]
    (project / "published/versions.json").write_text(json.dumps(versions))
    site.root = root
    return site


def test_the_feedback_widget_names_the_page(site):
    assert site.soup(BUFFER).select_one(".md-feedback a")["href"] == f"?t=ripple%3A%3ABuffer&u=/{BUFFER}"
    for url in (BUFFER, "api/index.html", "coverage/src/index.html"):
        assert "marker" not in site.text(url)
        assert "reforge-shell" not in site.text(url)


def test_a_redirect_leads_to_a_generated_page(site, page):
    for old, new in {"old/buffer/": BUFFER, "size/": f"{BUFFER}#details", "start/": ""}.items():
        page.goto(f"{site.root}2/{old}", wait_until="commit")
        page.wait_for_url(f"{site.root}2/{new}")


@pytest.mark.parametrize(
    "url", [f"{BUFFER}#details", "api/", "api/index.html", "coverage/src/", "coverage/src/index.html"]
)
def test_the_version_selector_stays_on_the_page(site, page, url):
    page.goto(f"{site.root}2/{url}", wait_until="networkidle")
    page.locator(".md-version__current").focus()
    page.get_by_role("link", name="v1").press("Enter")
    page.wait_for_url(f"{site.root}1/**")
    assert page.url == f"{site.root}1/{url}"


def test_a_link_has_one_preview(site, page):
    page.goto(f"{site.root}2/api/index.html", wait_until="networkidle")
    page.locator(".rf-prose a", has_text="Pipeline::run").first.hover()
    page.wait_for_selector(".md-tooltip2--active", state="attached")
    expect(page.locator(".rf-preview")).to_be_visible()
    expect(page.locator(".md-tooltip2--active")).to_be_hidden()
