"""The plugin beside other hosts, plugins and features of the theme. Those that can coexist share a build."""

import zlib

import pytest

from tests.support import sites
from tests.support.reading import write_files

BUFFER = "api/classripple_1_1Buffer.html"
FEATURES = [f"navigation.{name}" for name in ("tabs", "instant", "prune", "indexes")] + ["toc.integrate"]
LANGUAGES = [{"locale": "en", "name": "English", "default": True}, {"locale": "de", "name": "Deutsch"}]
I18N = {"i18n": {"languages": LANGUAGES}}
GUIDE = """---
tags: [Audio]
---
# Guide

[Ours][ripple::Buffer::size], [older][v1:ripple::Buffer::size], [Python's][tool.Gain] and [a heading][tuning].

## Tuning

::: tool.Gain

@reforge symbol ripple::Gain::name
"""
SUMMARY = f"""
* [Home](index.md)
* [Guide](guide.md)
* Reference
    * [Current](api/index.md)
    * [Older](v1/index.md)
    * [Buffers]({BUFFER})
"""


def navigation(page):
    return [
        link.get_text(strip=True) for link in page.select(".md-nav--primary a.md-nav__link:not([href^='#'])")
    ]


@pytest.fixture(scope="module")
def crowded(sample, serve, tmp_path_factory, host):
    """With directory URLs."""
    project = tmp_path_factory.mktemp("crowded")
    files = {
        "tool.py": 'class Gain:\n    """A gain in Python."""\n',
        "theme/main.html": '{% extends "base.html" %}{% block announce %}Big news{% endblock %}',
        "elsewhere/brand.css": "body { --brand: 1 }",
        "docs/index.md": "# Home\n",
        "docs/guide.md": GUIDE,
        "docs/SUMMARY.md": SUMMARY,
    }
    sites.commit_all(write_files(project, files))
    url = serve(project / "site", "/sub/")
    elsewhere = serve(project / "elsewhere").replace("127.0.0.1", "localhost")  # Another host, by its name.
    site = sites.build_site(
        project,
        [
            sample.html,
            {"path": sample.html, "mount": "v1"},
            sample.coverage,
            {"path": sample.tracefile, "mount": "unit"},
        ],
        plugins=[
            "search",
            "tags",
            {"privacy": {"assets_include": [f"{elsewhere.removeprefix('http://')}*"]}},
            "reforge",
            "autorefs",
            {
                "mkdocstrings": {
                    "handlers": {"python": {"paths": ["."], "options": {"show_root_heading": True}}}
                }
            },
            "literate-nav",
            "git-revision-date-localized",
            {"minify": {"minify_html": True}},
        ],
        host=host,
        theme={"features": FEATURES, "custom_dir": "theme"},
        extra_css=[f"{elsewhere}brand.css"],
        site_url=url,
    )
    site.url = url
    return site


@pytest.fixture(scope="module")
def offline(sample, build_site):
    """ProperDocs without directory URLs."""
    nav = f"nav:\n  - Reference: [api/index.md, Buffers: {BUFFER}]\n  - '*'\n"
    return build_site(
        [sample.html],
        host="properdocs",
        pages={
            "deep/guide.md": "# Guide\n\n[Size][Buffer::size]\n\n@reforge diagram Gain depth=1",
            ".nav.yml": nav,
        },
        plugins=["search", "offline", "awesome-nav", "reforge"],
        use_directory_urls=False,
    )


def test_mkdocstrings_and_autorefs_keep_their_names_and_we_keep_ours(crowded):
    guide = crowded.soup("guide/index.html")
    links = [link["href"].partition("#")[0].removeprefix("./") for link in guide.select("p > a.autorefs")]
    assert links == [f"../{BUFFER}", "../v1/classripple_1_1Buffer.html", "", ""]
    assert "A gain in Python." in guide.select_one(".doc-class").text
    assert guide.select_one(".rf-embed .rf-name").text == "name"
    assert b"tool.Gain py:class" in zlib.decompress(
        (crowded.folder / "objects.inv").read_bytes().split(b"\n", 4)[4]
    )


def test_literate_nav_and_pruning(crowded, host):
    """Zensical takes `api/index.md` for the index of its section."""
    first = "Current" if host == "mkdocs" else "Reference"
    assert {first, "Older", "Buffers"} <= set(navigation(crowded.soup(BUFFER)))
    assert "Older" not in navigation(crowded.soup("guide/index.html"))


def test_tabs(crowded):
    assert crowded.soup(BUFFER).select_one(".md-tabs__item--active").text.strip() == "Reference"


def test_an_integrated_outline_with_section_indexes(crowded, host):
    sidebar = ".md-sidebar--primary" if host == "mkdocs" else ".md-sidebar--secondary"
    assert "Public Member Functions" in crowded.soup(BUFFER).select_one(sidebar).text


def test_custom_dir(crowded):
    assert "Big news" in crowded.soup(BUFFER).select_one(".md-banner").text


def test_tags_and_git_dates_stay_on_the_users_pages(crowded):
    assert crowded.soup("guide/index.html").select_one(".md-tag").text.strip() == "Audio"
    assert crowded.soup("guide/index.html").select(".git-revision-date-localized-plugin")
    assert not crowded.soup(BUFFER).select(".md-tag, .git-revision-date-localized-plugin")


def test_minify(crowded):
    assert "<meta charset=utf-8>" in crowded.text(BUFFER)
    assert crowded.soup(BUFFER).title.text == "ripple::Buffer - Test"


def test_privacy(crowded):
    href = crowded.soup(BUFFER).select_one("link[href*='brand']")["href"]
    assert href.startswith("../assets/external/")
    assert "--brand" in sites.fetch(f"{crowded.url}api/{href}".replace("api/../", ""))


def test_several_sources_of_each_kind(crowded):
    for mount in ("api", "v1"):
        badges = crowded.soup(f"{mount}/classripple_1_1Gain.html").select(".rf-kicker a.rf-badge")
        assert [badge["href"].split("/")[1] for badge in badges] == ["coverage", "unit"]
        assert (crowded.folder / mount / "doxygen.tag").exists()


def test_instant_navigation_through_it_all(crowded, page):
    page.goto(f"{crowded.url}guide/", wait_until="networkidle")
    page.evaluate("window.sameDocument = true")
    page.get_by_role("link", name="older", exact=True).click()
    page.wait_for_url("**/v1/classripple_1_1Buffer.html#a*")
    page.locator(".rf-tree").locator("a[href$='Pipeline.html']").first.click()
    page.locator("h1", has_text="ripple::Pipeline").wait_for()
    assert page.url == f"{crowded.url}v1/classripple_1_1Pipeline.html"
    assert page.evaluate("window.sameDocument")


def test_properdocs_and_awesome_nav(offline):
    assert navigation(offline.soup("index.html")) == ["Ripple API reference", "Buffers", "Home", "Guide"]


def test_offline_without_directory_urls(offline, page):
    page.goto((offline.folder / "deep/guide.html").as_uri())
    page.locator(".rf-diagrams .rf-nodes").first.wait_for()
    page.get_by_role("link", name="Size", exact=True).click()
    assert page.locator(":target .rf-name").text_content() == "size"


def test_mkdocstrings_keeps_the_roots_inventory(sample, tmp_path):
    write_files(tmp_path, {"tool.py": '"""A tool."""', "docs/tool.md": "::: tool"})
    plugins = ["reforge", {"mkdocstrings": {"handlers": {"python": {"paths": ["."]}}}}]
    source = {"path": sample.html, "mount": "", "include": ["smoothing.html"]}
    site = sites.build_site(tmp_path, [source], plugins=plugins, exclude_docs="index.md")
    assert b"# Project: Test" in (site.folder / "objects.inv").read_bytes()


def test_a_second_entry_is_refused(sample, build_site):
    second = {"reforge": {"sources": [sample.coverage]}}
    site = build_site([sample.html], plugins=["reforge", second], check=False)
    assert site.status == 1
    assert "lists the `reforge` plugin more than once" in site.log
    assert "Traceback" not in site.log


@pytest.mark.parametrize("plugins", [["reforge", I18N], [I18N, "reforge"]], ids=["after", "before"])
def test_static_i18n_is_refused(sample, build_site, plugins):
    site = build_site([sample.html], plugins=plugins, check=False)
    assert site.status == 1
    assert "(mkdocs-static-i18n) cannot be used in the same mkdocs.yml" in site.log
    assert "Traceback" not in site.log


def test_a_second_configuration_builds_into_a_translated_site(sample, tmp_path):
    write_files(tmp_path, {"reference/index.md": "# Reference\n"})
    sites.write_project(tmp_path, [sample.tracefile], docs_dir="reference")
    (tmp_path / "mkdocs.yml").rename(tmp_path / "reference.yml")
    site = sites.build_site(tmp_path, [], pages={"index.de.md": "# Startseite\n"}, plugins=[I18N])
    sites.run_module(tmp_path, "mkdocs", "build", "-f", "reference.yml", "--site-dir", "site/reference")
    assert "Startseite" in site.text("de/index.html")
    assert "ripple" in site.text("reference/coverage/index.html")
