"""The reference in a browser."""

import re

from playwright.sync_api import expect

from tests.sample.generate import run_doxygen
from tests.support.reading import doxygen_page, write_files
from tests.support.tools import other_doxygen

BUFFER = "api/classripple_1_1Buffer.html"


def test_dark_mode_follows_the_palette(sample_site, new_page):
    def signature_background(scheme):
        page = new_page(color_scheme=scheme)
        page.goto(sample_site.url + BUFFER)
        colour = page.locator(".rf-member > h3").first.evaluate(
            "node => getComputedStyle(node).backgroundColor"
        )
        return int(re.search(r"\d+", colour)[0])

    assert signature_background("dark") < 80 < 200 < signature_background("light")


def test_members_are_on_the_first_screen(sample_site, page):
    page.goto(sample_site.url + BUFFER)
    expect(page.locator(".rf-member").first).to_be_in_viewport()


def test_the_sidebar_opens_at_the_page_and_navigates_instantly(sample_site, page):
    page.goto(sample_site.url + BUFFER)
    expect(page.locator(".rf-tree [aria-current]")).to_contain_text("Buffer")
    page.evaluate("window.sameDocument = true")
    page.locator(".rf-tree").get_by_role("button", name="Examples").click()
    page.locator(".rf-tree").get_by_role("link", name="denoise.cpp").click()
    expect(page.locator("h1")).to_have_text("denoise.cpp")
    expect(page.locator(".rf-tree [aria-current]")).to_have_text("denoise.cpp")
    assert page.evaluate("window.sameDocument")


def test_a_link_previews_its_symbol_on_hover_and_focus(sample_site, page):
    page.goto(f"{sample_site.url}api/index.html")
    page.locator(".rf-prose a", has_text="Pipeline::run").first.hover()
    expect(page.get_by_role("tooltip")).to_contain_text("void run(Block & block)")
    page.keyboard.press("Escape")
    expect(page.get_by_role("tooltip")).to_have_count(0)
    page.locator(".rf-prose a", has_text="ripple::Gain").first.focus()
    expect(page.get_by_role("tooltip")).to_contain_text("Multiplies every sample by a factor.")


def test_an_index_filters_and_keeps_the_way_to_a_match(sample_site, page):
    page.goto(f"{sample_site.url}api/annotated.html")
    page.get_by_role("searchbox", name="Filter").fill("statis")
    expect(page.locator(".rf-row:visible > span")).to_have_text(["ripple", "Pipeline", "Statistics"])
    page.goto(f"{sample_site.url}api/functions_func.html")
    page.get_by_label("Kind").select_option("variable")
    page.get_by_role("searchbox", name="Filter").fill("buffer")
    expect(page.locator(".rf-names li:visible a")).to_have_text(["samples_"])


def test_the_outline_filters_members(sample_site, page):
    page.goto(f"{sample_site.url}api/classripple_1_1Pipeline.html")
    page.get_by_role("searchbox", name="Filter members").fill("run")
    expect(page.locator("#rf-outline li li:visible")).to_have_text(["run"])


def test_an_anchor_inside_a_fold_is_revealed(sample_site, page):
    anchor = sample_site.soup("api/namespaceripple.html").select_one(".rf-fold .rf-member")["id"]
    page.goto(f"{sample_site.url}api/namespaceripple.html#{anchor}")
    expect(page.locator(f"#{anchor}")).to_be_in_viewport()


def test_pages_read_and_link_without_javascript(sample_site, new_page):
    page = new_page(java_script_enabled=False)
    page.goto(f"{sample_site.url}api/index.html")
    page.locator(".rf-cards").get_by_role("link", name="Class List").click()
    page.locator(".rf-index").get_by_role("link", name="Buffer").click()
    expect(page.locator(".rf-member").first).to_be_visible()


def test_an_old_xhtml_url_arrives_at_its_anchor_also_from_a_disk(build_site, serve, page, tmp_path):
    long = "<p>Filler</p>" * 200
    content = f'{long}<h2><a class="anchor" id="far"></a>Far down</h2>{long}'
    site = build_site(
        [
            write_files(
                tmp_path, {"index.xhtml": doxygen_page("A", "A"), "_b.xhtml": doxygen_page("B", content)}
            )
        ]
    )
    for root in (serve(site.folder), f"{site.folder.as_uri()}/"):
        page.goto(f"{root}api/_b.xhtml#far")
        expect(page.locator("#far")).to_be_in_viewport()
        assert page.url == f"{root}api/_b.html#far"
    page.errors.clear()  # Without the offline plugin, Material's own search cannot start from a disk.


def test_a_class_keeps_the_labels_of_its_title(sample_site):
    badges = sample_site.soup("api/classripple_1_1Filter.html").select(".rf-kicker span.rf-badge")
    assert [badge.get_text() for badge in badges] == ["abstract"]


def test_a_class_template_with_no_description_still_shows_its_parameters(tmp_path, build_site):
    lines = "".join(f'<div class="memtemplate">template&lt;class {name}&gt;</div>' for name in "TU")
    block = f'<a id="a1"></a><div class="memitem"><div class="memproto">{lines}U Box::value</div></div>'
    origin = "<hr>From:<ul><li>box.h</li></ul>"
    members = '<a href="members.html">List of all members</a><table></table>'
    files = {
        "index.html": doxygen_page("Home", ""),
        "classBox.html": doxygen_page("Box&lt; T &gt; Class Template Reference", block + origin),
        "classBare.html": doxygen_page("Bare&lt; K, V &gt; Class Template Reference", members + origin),
    }
    site = build_site([write_files(tmp_path, files)])
    shown = [site.soup(f"api/class{name}.html").select_one(".rf-preamble code") for name in ("Box", "Bare")]
    assert [code.get_text() for code in shown] == ["template<class T> class Box", "class Bare<K, V>"]


def test_a_page_of_very_many_overloads_lays_out_only_those_in_view(tmp_path, build_site, serve, page):
    blocks = "".join(
        f'<a id="a{n}"></a><div class="memitem"><div class="memproto">int test</div><div class="memdoc">'
        f'<div class="fragment"><div class="line">return {n};</div></div></div></div>'
        for n in range(600)
    )
    site = build_site([write_files(tmp_path, {"index.html": doxygen_page("Home", blocks)})])
    page.goto(f"{serve(site.folder)}api/index.html#a400")
    expect(page.get_by_text("return 400;")).to_be_in_viewport()
    shown = "members => members.filter(one => one.checkVisibility({contentVisibilityAuto: true})).length"
    assert page.locator(".rf-member").count() == 600
    assert page.locator(".rf-member").evaluate_all(shown) <= 200
    assert page.locator("pre > code").count() == 0


def test_a_class_links_to_all_its_members_when_only_the_outline_panel_did(tmp_path, build_site):
    html = run_doxygen(
        tmp_path / "html", program=other_doxygen("1.18.0"), HAVE_DOT="NO", GENERATE_TREEVIEW="YES"
    )
    page, link = "classripple_1_1Stage.html", 'href="classripple_1_1Stage-members.html"'
    assert link not in (html / page).read_text()
    assert link in build_site([html]).text(f"api/{page}")
    assert link not in build_site([{"path": html, "exclude": ["*-members.html"]}]).text(f"api/{page}")
