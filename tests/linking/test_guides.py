"""Links and embeds in the user's Markdown. The examples are those of the manual."""

import re

import pytest

from tests.support import sites
from tests.support.browser import PHONE, axe_violations, scrolls_sideways
from tests.support.tools import REPOSITORY

MANUAL = (REPOSITORY / "docs/linking.md").read_text(encoding="utf-8")
EXAMPLES = "\n".join(re.findall(r"^```markdown\n(.*?)^```", MANUAL, re.MULTILINE | re.DOTALL))
NESTED = """
Before
@reforge symbol Overflow::Clip
After

!!! note

    @reforge badge gain.cpp

```
@reforge symbol absent
```

[All](../api/index.html#start) [`Buffer::operator[]`][] [`ripple::peak(const Buffer<T> &)`][]
[`operator+=(const Buffer<T> &)`][] [Ready-made stages][] [run][run(std::vector<Block> &, bool)]
"""
MISTAKES = {
    "[a][ripple::Bufer]": "Did you mean 'ripple::Buffer'",
    "[a][zzzz]": "Could not find cross-reference target 'zzzz'",
    "[a][ripple::detail::SampleCounter]": "target 'ripple::detail::SampleCounter'",
    "@reforge symbol Pipelin": "Did you mean 'ripple::Pipeline'",
    "@reforge picture Gain": "symbol, diagram, coverage, badge",
    "@reforge diagram Gain kind=call": "It has: inheritance, collaboration.",
    "@reforge diagram Gain depth=0": "Expected a depth of 1 or more.",
    "@reforge diagram Gain size=2": "There is no option 'size'.",
    "@reforge coverage": "No source has coverage.",
}


@pytest.fixture(scope="module")
def site(sample, serve, tmp_path_factory, host):
    project = tmp_path_factory.mktemp("guides")
    url = serve(project / "site", "/sub/")
    site = sites.build_site(
        project,
        [sample.html, sample.coverage],
        host=host,
        pages={"guide.md": f"# Guide\n\n{EXAMPLES}", "deep/nested.md": NESTED},
        theme={"features": ["navigation.instant"]},
        markdown_extensions=["admonition"],
        validation={"anchors": "warn"},
        nav=["index.md", "guide.md", {"Buffers": "api/classripple_1_1Buffer.html"}, "api/smoothing.html"],
        site_url=url,
    )
    site.url = url
    return site


def test_names_become_links(site):
    links = {link.text: link["href"] for link in site.soup("guide/index.html").select("a.autorefs")}
    assert links["buffer"].rstrip("#") == "../api/classripple_1_1Buffer.html"
    assert links["buffer.h"].rstrip("#") == "../api/buffer_8h.html"
    page, _, anchor = links["ripple::Pipeline::run"].removeprefix("../").partition("#")
    assert site.soup(page).find(id=anchor).select_one(".rf-name").text == "run"


def test_every_link_arrives(site):
    assert sites.dead_links(site.folder) == []


def test_embeds_show_what_they_name(site):
    member, compound, _, table, badge = site.soup("guide/index.html").select(".rf-embed")
    assert member.select_one("h3 .rf-name").text == "run"
    assert member.select_one(".rf-owner a").text == "ripple::Pipeline"
    assert "Multiplies every sample by a factor." in compound.text
    assert "fromDecibels" in compound.text
    assert "factor_" not in compound.text
    assert [link.text for link in table.select("th a")][:2] == ["buffer.cpp", "filters.cpp"]
    assert badge.text.strip() == "77.7% covered"


def test_a_directive_is_a_block_like_any_other(site):
    article = site.soup("deep/nested/index.html").article
    before, embed, after = article.select(":scope > :is(p, .rf-embed)")[:3]
    assert (before.text, embed.select_one(".rf-name").text, after.text) == (
        "Before",
        "ripple::Overflow",
        "After",
    )
    assert article.select_one(".admonition .rf-badge").text == "90.9% covered"
    assert article.pre.text.strip() == "@reforge symbol absent"


def test_generated_pages_stand_in_the_navigation(site):
    links = site.soup("index.html").select(".md-nav--primary a.md-nav__link")
    assert [(link.text.strip(), link["href"].removeprefix("./")) for link in links[2:4]] == [
        ("Buffers", "api/classripple_1_1Buffer.html"),
        ("Smoothing a noisy signal", "api/smoothing.html"),
    ]
    assert site.soup("deep/nested/index.html").select('.md-nav--primary a[href="../../api/smoothing.html"]')
    assert site.text("sitemap.xml").count("api/smoothing.html<") == 1


def test_an_embedded_diagram_has_its_depth_and_its_links(site, page):
    page.goto(f"{site.url}guide/")
    page.locator(".rf-diagrams").scroll_into_view_if_needed()
    nodes = page.locator(".rf-diagrams .rf-nodes > *")
    nodes.first.wait_for()
    labels = {text.strip().rpartition("/")[2] for text in nodes.locator("text").all_text_contents()}
    assert labels == {"gain.h", "config.h", "stage.h"}
    nodes.filter(has_text="stage.h").click()
    page.wait_for_url(f"{site.url}api/stage_8h.html")


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_embeds_fit_a_phone_and_are_accessible(site, new_page, scheme):
    page = new_page(viewport=PHONE, color_scheme=scheme)
    page.goto(f"{site.url}guide/")
    assert not scrolls_sideways(page)
    assert axe_violations(page, ".rf-embed") == []


def test_each_mistake_fails_a_strict_build_with_advice(sample, build_site, host):
    pages = {f"{number}.md": text for number, text in enumerate(MISTAKES)}
    site = build_site(
        [{"path": sample.html, "exclude": ["ripple::detail*"]}], pages=pages, host=host, check=False
    )
    assert site.status == 1
    warnings = [line for line in site.log.splitlines() if line.startswith("WARNING")]
    for page, message in zip(pages, MISTAKES.values(), strict=True):
        assert any(f" {page}: " in line and message in line for line in warnings), site.log


def test_an_embed_in_a_blog_post_links_rightly_from_each_list_of_posts(sample, build_site, host):
    post = "---\ndate: 2024-01-01\n---\n# News\n\n@reforge symbol ripple::Gain\n"
    site = build_site(
        [sample.html], pages={"blog/posts/news.md": post}, plugins=["blog", "reforge"], host=host
    )
    assert site.soup("blog/index.html").select('a[href="../api/classripple_1_1Gain.html"]')
