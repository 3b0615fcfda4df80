"""Sites as GitHub Pages would serve them: pushed to a branch, and under a sub-path."""

import shutil

import pytest

from tests.support import sites
from tests.support.browser import settle
from tests.support.sites import run_program

BUFFER = "classripple_1_1Buffer"


@pytest.fixture
def project(sample, tmp_path):
    """Has the sample as Doxygen writes it for `.xhtml`, and an empty repository as its origin."""
    tree = shutil.copytree(sample.html, tmp_path / "project/legacy")
    for path in list(tree.iterdir()):
        content = path.read_bytes().replace(b".html", b".xhtml")
        path.unlink()
        path.with_name(path.name.replace(".html", ".xhtml")).write_bytes(content)
    sites.commit_all(tree.parent)
    run_program(tmp_path, "git", "init", "--bare", "origin.git")
    run_program(tree.parent, "git", "remote", "add", "origin", tmp_path / "origin.git")
    return tree.parent


@pytest.mark.parametrize(
    ("command", "version"),
    [(["mkdocs", "gh-deploy", "--strict"], ""), (["mike", "deploy", "--push", "2.4"], "2.4/")],
    ids=["gh-deploy", "mike"],
)
def test_a_reader_clicks_through_the_deployed_site(sample, project, serve, page, command, version):
    published = project.parent / "published"
    url = serve(published, "/ripple/")
    sites.write_project(
        project,
        ["legacy", sample.coverage],
        pages={"index.md": "# Home\n\nAsk for its [size][Buffer::size]."},
        theme={"features": ["navigation.instant"]},
        extra={"version": {"provider": "mike"}} if version else {},
        site_url=url,
    )
    run_program(project, *command)
    if version:
        run_program(project, *command[:-1], "2.3")
    run_program(project.parent, "git", "clone", "--branch", "gh-pages", "origin.git", published)
    assert (published / ".nojekyll").exists()
    url += version

    page.goto(url)
    page.get_by_role("link", name="size", exact=True).click()
    page.wait_for_url(f"{url}api/{BUFFER}.html#a*")
    anchor = page.url.partition("#")[2]
    page.locator(f"#{anchor} a.rf-badge").click()
    page.locator(".rf-totals").wait_for()
    assert page.url.startswith(f"{url}coverage/")
    settle(page)
    page.locator(".md-search__input").click()
    page.locator(".md-search__input").press_sequentially("LowPassFilter")
    page.locator(".md-search-result__link[href*='LowPassFilter.html']").first.click()
    page.wait_for_url(f"{url}api/classripple_1_1LowPassFilter.html*")

    page.goto(f"{url}api/{BUFFER}.xhtml#{anchor}", wait_until="commit")
    page.wait_for_url(f"{url}api/{BUFFER}.html#{anchor}")
    assert page.locator(":target .rf-name").text_content() == "size"
    if version:
        assert page.locator(".md-version__current").text_content() == "2.4"
        # The selector works once all of Material's requests for the list of versions are answered.
        page.goto(f"{url}api/index.html", wait_until="networkidle")
        page.locator(".md-version__current").focus()
        page.get_by_role("link", name="2.3").press("Enter")
        page.wait_for_url("**/ripple/2.3/api/index.html")
