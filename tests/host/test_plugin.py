from functools import partial

import pytest

from tests.support.losses import losses
from tests.support.reading import doxygen_page, write_files

PAGES = {
    "index.html": doxygen_page("Start", '<p><a id="here"></a>Hello <a href="more.html">there</a></p>'),
    "more.html": doxygen_page("More", '<p><a id="deep"></a>More</p>'),
}


@pytest.fixture
def tree(tmp_path):
    return write_files(tmp_path / "html", PAGES)


def navigation(site, url="index.html"):
    return [link.get_text(strip=True) for link in site.soup(url).select(".md-nav--primary a.md-nav__link")]


def test_the_sample_loses_nothing(sample, sample_site):
    assert losses(sample.html, sample_site.folder / "api") == []


def test_pages_are_in_the_theme_with_nothing_of_doxygens(sample_site):
    page = sample_site.soup("api/classripple_1_1Buffer.html")
    assert page.title.text == "ripple::Buffer - Test"
    assert page.select_one("meta[name=description]")["content"] == "A block of samples that owns its memory."
    assert (
        page.select_one("link[rel=canonical]")["href"] == f"{sample_site.url}api/classripple_1_1Buffer.html"
    )
    loaded = [
        node.get("src") or node["href"] for node in page.select("script[src], link[rel=stylesheet], iframe")
    ]
    assert loaded
    assert all(url.startswith("../assets/") for url in loaded)


def test_pages_are_in_the_sitemap_but_not_in_lunr(sample_site):
    assert "api/classripple_1_1Buffer.html</loc>" in sample_site.text("sitemap.xml")
    assert "api/" not in sample_site.text("search/search_index.json")
    assert (sample_site.folder / ".nojekyll").exists()


def test_the_build_sums_up_each_source(sample_site):
    assert "API reference at /api: 75 pages, 104 symbols, 60 graphs" in sample_site.log


def test_a_source_joins_a_nav_that_omits_it(tree, build_site, host):
    build_site = partial(build_site, host=host)
    assert navigation(build_site([tree])) == ["Home", "Demo API reference"]
    assert navigation(build_site([tree], nav=["index.md"])) == ["Home", "Demo API reference"]
    assert navigation(build_site([tree], nav=[{"Ref": "api/index.md"}, "index.md"])) == ["Ref", "Home"]


def test_links_from_markdown_are_validated(tree, build_site, host):
    links = "[a](api/more.html#deep) [b](api/index.md#here) [c](api/more.html#absent) [d](api/absent.html)"
    site = build_site(
        [tree], pages={"index.md": links}, validation={"anchors": "warn"}, host=host, check=False
    )
    warnings = [line for line in site.log.splitlines() if line.startswith("WARNING")]
    assert (site.status, len(warnings)) == (1, 2)
    assert all("absent" in warning for warning in warnings)


def test_overrides_of_the_theme_and_of_our_blocks(tree, tmp_path, build_site, host):
    overrides = {
        "main.html": '{% extends "base.html" %}{% block announce %}Big news{% endblock %}',
        "reforge/reference/prose.html": '{% extends "default/reference/prose.html" %}'
        "{% block brief %}Mine: {{ page.title }}{% endblock %}",
    }
    text = build_site(
        [tree], theme={"custom_dir": write_files(tmp_path / "theme", overrides)}, host=host
    ).text("api/more.html")
    assert "Big news" in text
    assert "Mine: More" in text


def test_the_badges_template_is_used_but_not_published(tmp_path, build_site, host):
    write_files(tmp_path, {"a.info": "SF:a.c\nDA:1,1\nend_of_record\n"})
    theme = write_files(tmp_path / "theme", {"reforge/coverage/badge.svg": "<svg>{{ tone }}</svg>"})
    site = build_site([tmp_path / "a.info"], theme={"custom_dir": theme}, host=host)
    assert site.text("coverage/badge.svg") == "<svg>good</svg>"
    assert not (site.folder / "reforge/coverage/badge.svg").exists()


def test_a_source_inside_docs_is_read_not_copied(build_site, host):
    site = build_site(["docs/api"], pages={f"api/{name}": text for name, text in PAGES.items()}, host=host)
    assert site.soup("api/more.html").select_one(".md-content .rf-page h1").text == "More"


def test_excluded_pages_leave_text_and_no_trace(sample, build_site):
    site = build_site([{"path": sample.html, "exclude": ["*_source.html", "ripple::detail*"]}])
    assert not [*site.folder.glob("api/*_source.html"), *site.folder.glob("api/*detail*.html")]
    texts = [path.read_text() for path in site.folder.rglob("*.*") if path.suffix in (".html", ".js", ".svg")]
    assert not [text for text in texts if "_source.html" in text or "structripple_1_1detail" in text]


def test_a_damaged_page_is_named_and_the_rest_builds(tree, build_site):
    write_files(tree, {"empty.html": "", "cut.html": doxygen_page("Cut", "<p>First words and</p>")[:-45]})
    site = build_site([tree], check=False)
    assert site.status == 1
    assert "empty.html: is empty" in site.log
    assert "cut.html: is cut off" in site.log
    assert "First words" in site.text("api/cut.html")
    assert "Hello" in site.text("api/index.html")


@pytest.mark.parametrize(
    ("sources", "config", "message"),
    [
        (["absent"], {}, "absent: does not exist"),
        ([{"mount": "x"}, {"mount": "x"}], {}, "claim the URL /x/index.html"),
        ([{"mount": ""}], {}, "index.md claim the URL /index.html"),
        ([{"mount": "../up"}], {}, "is not a folder inside the site"),
        (["site/html"], {}, "which each build empties"),
        ([{}], {"theme": {"name": "mkdocs"}}, "The theme 'mkdocs' is not supported"),
    ],
)
def test_a_mistake_stops_the_build_with_one_message(tree, build_site, sources, config, message):
    sources = [source if isinstance(source, str) else {"path": tree} | source for source in sources]
    site = build_site(sources, check=False, **config)
    assert (site.status, site.log.count("ERROR"), "Traceback" in site.log) == (1, 1, False)
    assert message in site.log


def test_a_disabled_plugin_reads_nothing(build_site):
    assert not (build_site(["absent"], options={"enabled": False}).folder / "api").exists()
