import re
from xml.etree import ElementTree

import pytest

from tests.support.browser import DESKTOP, PHONE, axe_violations, scrolls_sideways
from tests.support.reading import write_files

HOSTILE = "<img src=x onerror=alert(1)>{{7*7}}"
PIPELINE = "coverage/src/pipeline.cpp.gcov.html"


@pytest.fixture(scope="module")
def traced(build_site, serve, tmp_path_factory):
    """A tracefile of 400 files, of which one has its source, and hostile names. Also a pasted table."""
    many = "".join(
        f"SF:/home/me/p/many/d{n % 4}/f{n}.c\nDA:1,{n % 2}\nDA:2,{n % 3}\nend_of_record\n" for n in range(398)
    )
    hostile = f"FN:1,{HOSTILE}\nFNDA:1,{HOSTILE}\nDA:1,1\nBRDA:1,0,{HOSTILE},0\nend_of_record\n"
    files = {
        "lcov.info": f"{many}SF:/home/me/p/a.c\n{hostile}SF:/home/me/p/.x/#{HOSTILE}.c\n{hostile}",
        "src/a.c": f"{HOSTILE}\n",
        "table.txt": "Function Name\tHit count\n_Z1fIiEvT_\t2\n_Z1fIcEvT_\t0\n_ZZ1fIiEvT_ENKUlvE_clEv\t0\n",
    }
    folder = write_files(tmp_path_factory.mktemp("traced"), files)
    sources = [{"path": folder / "lcov.info", "source_root": folder / "src"}, folder / "table.txt"]
    site = build_site(sources, options={"thresholds": {"fair": 10, "good": 50}})
    site.url = serve(site.folder)
    return site


def test_every_old_url_and_line_anchor_is_kept(sample, sample_site):
    for old in sample.coverage.rglob("*.html"):
        new = sample_site.text(f"coverage/{old.relative_to(sample.coverage)}")
        assert set(re.findall(r'<a name="(\d+)"', old.read_text())) <= set(re.findall(r'id="(\d+)"', new))
    assert "gain.cpp.gcov.html#functions" in sample_site.text("coverage/src/gain.cpp.func-sort-c.html")


def test_both_listings_have_links_and_counts(sample_site):
    ours, doxygens = (
        sample_site.soup("coverage/src/gain.cpp.gcov.html"),
        sample_site.soup("api/gain_8cpp_source.html"),
    )
    assert ours.find(id="22").b.text == doxygens.find(id="l00022").b.text == "1"
    assert "Brings a sample back" in ours.select_one(".rf-listing").text
    links = {link["href"].partition("#")[0] for link in ours.select(".rf-listing a")}
    assert "../../api/classripple_1_1Gain.html" in links
    assert all((sample_site.folder / "coverage/src" / link).exists() for link in links)


def test_the_untested_api_is_what_never_ran(sample_site):
    rows = sample_site.soup("coverage/untested-api.html").select(".rf-counts:not(.rf-unmeasured) tbody tr")
    links = [row.a["href"] for row in rows]
    assert links
    for page, _, anchor in (link.partition("#") for link in links):
        assert "never ran" in sample_site.text(f"coverage/{page}").partition(f'id="{anchor}"')[2][:3000]
    assert "../coverage/untested-api.html" in sample_site.text("api/index.html")


def test_the_badge_follows_the_thresholds(traced):
    badge = ElementTree.fromstring(traced.text("coverage/badge.svg"))
    assert (badge.get("aria-label"), badge[1].get("fill")) == ("coverage: 58.4%", "#1b7f3b")


def test_a_file_without_source_has_its_counts_and_says_what_to_do(traced):
    page = traced.soup("coverage/many/d1/f5.c.gcov.html")
    assert page.find(id="L2").b.text == "2"
    assert "source_root" in page.select_one(".admonition").text


def test_the_prefix_is_not_published_and_input_stays_text(traced):
    texts = [path.read_text(errors="replace") for path in traced.folder.rglob("*") if path.is_file()]
    assert not any("home/me" in text for text in texts)
    assert not list(traced.folder.glob("coverage/**/.*"))
    pages = [path.relative_to(traced.folder) for path in traced.folder.glob("coverage/_2ex/*.html")]
    assert len(pages) == 2
    for url in ("coverage/a.c.gcov.html", *pages):
        page = traced.soup(url)
        assert HOSTILE in page.select_one(".rf-page").text
        assert not page.select("[onerror]")


def test_a_pasted_table_is_folded(traced):
    text = " ".join(traced.soup("table/index.html").select_one(".rf-functions").text.split())
    assert "1 of 1 function and 0 of 1 lambda ran, compiled as 3" in text
    assert "1 of 2 instantiations ran" in text


def test_the_tree_opens_sorts_and_filters(traced, page):
    page.goto(f"{traced.url}coverage/index.html")
    names = page.locator(".rf-measured tbody th")
    assert names.all_text_contents() == [".x/", "many/", "a.c"]
    page.get_by_label("Files in many/").press("Enter")
    assert names.count() == 7
    page.get_by_role("button", name="All files").click()
    assert names.count() == 300
    page.get_by_role("button", name="Show more of 400 rows").click()
    assert names.count() == 400
    page.get_by_label("Filter rows").fill("d2/f1")
    for _ in range(2):
        page.get_by_role("button", name="Missed lines").click()
    missed = page.locator(".rf-measured td:last-child").all_text_contents()
    assert (missed[0], missed[-1], missed == sorted(missed, reverse=True)) == ("2", "1", True)
    assert all(name.startswith("f1") for name in names.all_text_contents())


def chosen(page):
    return page.locator(".rf-chosen").evaluate_all("lines => lines.map(line => line.id)")


def test_lines_and_ranges_are_links(sample_site, page):
    page.goto(f"{sample_site.url}{PIPELINE}#L40-L42")
    page.wait_for_selector(".rf-chosen")
    assert chosen(page) == ["40", "41", "42"]
    assert 0 < page.locator('[id="40"]').bounding_box()["y"] < DESKTOP["height"]
    page.locator('[id="38"]').click(position={"x": 10, "y": 8})
    page.locator('[id="39"]').click(position={"x": 10, "y": 8}, modifiers=["Shift"])
    assert (chosen(page), page.url.partition("#")[2]) == (["38", "39"], "38-39")


def test_keys_step_through_what_did_not_run(sample_site, page):
    page.goto(sample_site.url + PIPELINE)
    page.wait_for_selector(".rf-listing-tools")
    first = page.locator(".rf-listing :is(.rf-missed, .rf-partly)").first.get_attribute("id")
    visited = []
    for key in "jjk":
        page.keyboard.press(key)
        visited += chosen(page)
    assert visited[0] == visited[2] == first != visited[1]


@pytest.mark.parametrize(("scheme", "viewport"), [("light", DESKTOP), ("dark", PHONE)])
def test_pages_are_accessible_and_fit(sample_site, new_page, scheme, viewport):
    page = new_page(color_scheme=scheme, viewport=viewport)
    for url in ("coverage/index.html", f"{PIPELINE}#functions", "coverage/untested-api.html"):
        page.goto(sample_site.url + url)
        assert (axe_violations(page, ".md-content"), scrolls_sideways(page)) == ([], False)
