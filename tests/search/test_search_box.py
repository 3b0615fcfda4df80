"""The search box of real sites, which also pins the private protocol of Material's worker."""

import re
import shutil

import pytest
from playwright.sync_api import expect

from tests.sample.generate import run_doxygen
from tests.support.browser import DESKTOP, PHONE, axe_violations, scrolls_sideways, settle
from tests.support.sites import dev_server, serving
from tests.support.tools import REPOSITORY, needs

BOX = ".md-search__input"
STATUS = ".md-search-result__meta"
ROWS = ".md-search-result__item"


def search(page, query):
    """Waits until the first row is the answer to this query."""
    page.fill(BOX, query)
    page.wait_for_function(
        "query => document.querySelector('[data-rf-query]')?.dataset.rfQuery === query", arg=query
    )
    return page.locator(ROWS)


def target(page):
    return page.locator(f"id={page.url.partition('#')[2]}")


@pytest.fixture
def home(page, sample_site):
    page.goto(sample_site.url)
    return page


def test_a_row_shows_kind_scope_signature_and_brief(home):
    row = search(home, "fromDec").first
    expect(row.locator(".rf-hit-kind")).to_have_text("function")
    expect(row.locator(".rf-hit-title")).to_have_text("ripple::Gain::fromDecibels")
    expect(row.locator("mark")).to_have_text("fromDec")
    expect(row.locator(".rf-hit-signature")).to_contain_text("double level")
    expect(row.locator(".rf-hit-brief")).to_have_text("The factor for a level in decibels.")


def test_overloads_are_one_row_and_documentation_comes_before_coverage(home):
    rows = search(home, "Pipeline::run")
    expect(rows.first).to_contain_text("2 overloads")
    assert "/api/classripple_1_1Pipeline.html#" in rows.nth(0).locator("a").get_attribute("href")
    assert "/coverage/" in rows.nth(1).locator("a").get_attribute("href")


def test_enter_opens_the_member_even_before_the_answer_has_come(home):
    home.evaluate("window.samePage = true")
    home.keyboard.press("/")
    home.keyboard.type("Pipeline.describe\n")
    home.wait_for_url(re.compile(r"/ripple/api/classripple_1_1Pipeline\.html#a"))
    expect(target(home)).to_be_attached()
    assert home.evaluate("window.samePage")
    expect(search(home, "MAF").first).to_contain_text("ripple::MovingAverageFilter")


def test_arrow_keys_choose_another_row(home):
    second = search(home, "Filter").nth(1).locator("a").get_attribute("href")
    for key in ("ArrowDown", "ArrowDown", "Enter"):
        home.keyboard.press(key)
    home.wait_for_url(second)


def test_arrow_keys_reach_every_row_and_none_is_blank(new_page, sample_site):
    page = new_page(viewport={"width": 1440, "height": 2000})
    page.goto(sample_site.url)
    rows = search(page, "function:")
    expect(page.locator(STATUS)).to_contain_text("Only the best 30 names are shown")
    reached = set()
    for _ in range(30):
        page.keyboard.press("ArrowDown")
        reached.add(page.evaluate("document.activeElement.href"))
    assert len(reached - {None}) == rows.count() == 30
    assert all(text.strip() for text in rows.all_inner_texts())


@pytest.mark.parametrize("viewport", [DESKTOP, PHONE])
def test_one_search_after_another(new_page, sample_site, viewport):
    page = new_page(viewport=viewport, has_touch=viewport == PHONE)
    page.goto(sample_site.url)
    for query, url in [
        ("Gain", r"1Gain\.html$"),
        ("Pipeline::describe", r"1Pipeline\.html#a"),
        ("Pipeline::run", r"1Pipeline\.html#a"),
        ("Buffer::size", r"1Buffer\.html#a"),
    ]:
        if viewport == PHONE:
            page.tap(".md-header__button[for=__search]")
            search(page, query).first.tap()
        else:
            page.keyboard.press("/")
            page.keyboard.type(f"{query}\n")
        page.wait_for_url(re.compile(url))
        expect(page.locator("#__search")).not_to_be_checked()
        if "::" in query:
            expect(page.locator(".rf-target h3")).to_contain_text(query.partition("::")[2])
            expect(page.locator(".rf-target h3")).to_be_in_viewport()
        expect(page.locator(".rf-page h1")).to_contain_text(query.partition("::")[0])
        settle(page)


def test_a_row_says_where_a_member_is_inherited_from_or_that_it_is_elsewhere(home):
    row = search(home, "LowPassFilter::process").first
    expect(row.locator(".rf-hit-title")).to_have_text("ripple::LowPassFilter::process")
    expect(row).to_contain_text("inherited from ripple::Filter")
    expect(search(home, "Gain::describe").first).to_contain_text("not in Gain")


def test_a_member_is_found_through_a_typedef(page, build_site, serve, tmp_path):
    needs("doxygen")
    code = "template <class T> struct Tree { void parse(); };\ntypedef Tree<char> Document;"
    (tmp_path / "a.h").write_text(code)
    options = {"INPUT": "a.h", "EXTRACT_ALL": "YES", "HAVE_DOT": "NO", "WARNINGS": "NO"}
    page.goto(serve(build_site([run_doxygen(tmp_path / "html", source=tmp_path, **options)]).folder))
    row = search(page, "Document::parse").first
    expect(row.locator(".rf-hit-title")).to_have_text("Document::parse")
    expect(row).to_contain_text("member of Tree")


def test_the_empty_box_shows_its_filters(home):
    home.click(BOX)
    home.get_by_role("button", name="value:").click()
    expect(home.locator(f"{ROWS} .rf-hit-kind").first).to_have_text("value")
    expect(home.locator(".rf-search-help")).to_be_hidden()


@pytest.mark.parametrize(
    ("query", "notice"),
    [
        ("in:nowhere Gain", "There is no source “nowhere”. The sources are: api, coverage."),
        ("klass:zzz", "There is no filter “klass:”."),
    ],
)
def test_an_unknown_source_or_filter_is_told(home, query, notice):
    home.fill(BOX, query)
    expect(home.locator(STATUS)).to_contain_text(notice)
    expect(home.locator(ROWS)).to_have_count(0)


def test_a_mangled_name_finds_its_coverage_and_then_its_documentation(home):
    rows = search(home, "_ZNK6ripple8Pipeline8describeB5cxx11Ev")
    for row, mount in enumerate(["/coverage/", "/api/"]):
        expect(rows.nth(row)).to_contain_text("ripple::Pipeline::describe")
        assert mount in rows.nth(row).locator("a").get_attribute("href")


@pytest.mark.parametrize(
    ("query", "url"),
    [
        ("mutual exclusion", "api/classripple_1_1Stage.html"),
        ('"flattens that pulse"', "api/smoothing.html#delay"),
        ("broadband", "api/smoothing.html#choosing"),
        ("independent channels in paral", "api/classripple_1_1Pipeline.html#a"),
        ("shorter blocks", "guide/"),
        ('"by choosing shorter blocks."', "guide/#tuning"),
        ('"lower the latency"', "guide/#tuning"),
        ("reduce the latency by choosing", "guide/#tuning"),
        ("lower latency by choosing", "guide/#tuning"),
        ("tuning", "guide/#tuning"),
        ("independent signals in parallel", "api/classripple_1_1Pipeline.html#a"),
        ("smoothing a noisy signal", "api/smoothing.html"),
        ("Choosing a filter", "api/smoothing.html#choosing"),
    ],
)
def test_a_phrase_finds_its_paragraph(home, sample_site, query, url):
    row = search(home, query).first
    assert row.locator("a").first.get_attribute("href").startswith(sample_site.url + url)
    expect(row.locator("mark").first).to_be_visible()


def test_the_manuals_examples(home):
    manual = (REPOSITORY / "docs/search.md").read_text(encoding="utf-8")
    examples = re.findall(r"^\| [a-z ]+ \| (`.+`) \| `(.+)` \|$", manual, re.MULTILINE)
    assert len(examples) > 10
    for queries, wanted in examples:
        for query in re.findall("`(.+?)`", queries):
            expect(search(home, query).first.locator(".rf-hit-title")).to_have_text(wanted)


def test_doxygens_own_words_are_not_indexed(home):
    for phrase in ("complete list of members", "explains how to interpret the graphs"):
        expect(search(home, "broadband")).to_have_count(1)
        home.fill(BOX, f'"{phrase}"')
        expect(home.locator(ROWS)).to_have_count(0)


def test_overloads_are_one_paragraph_too(home):
    expect(search(home, "through every stage")).to_have_count(1)


def test_symbols_come_before_the_users_pages_and_those_before_prose(home):
    rows = search(home, "block")
    expect(rows.last.locator(".rf-hit-excerpt")).to_be_attached()
    home.locator(".md-search__scrollwrap").evaluate("list => list.scrollTo(0, list.scrollHeight)")
    kinds = rows.evaluate_all(
        "rows => rows.map(r => r.querySelector('.rf-hit-name') ? 1 : r.querySelector('.rf-hit') ? 3 : 2)"
    )
    assert kinds == sorted(kinds)
    assert set(kinds) == {1, 2, 3}


def test_prose_is_filtered_by_source(home):
    expect(search(home, "text: in:api broadband").first).to_contain_text("Choosing a filter")
    home.fill(BOX, "in:coverage broadband")
    expect(home.locator(STATUS)).to_have_text("No matching documents")


def test_nothing_is_downloaded_before_use_and_nothing_generated_is_in_lunr(page, sample_site):
    requests = []
    with serving(sample_site.folder, log=requests.append) as url:
        page.goto(url)
        expect(page.locator(STATUS)).to_have_text("Type to start searching")
        assert [path for path in requests if "reforge/search" in path] == []
        search(page, "Gain")
        assert "/assets/reforge/search/symbols/index.js" in requests
    assert "api/" not in sample_site.text("search/search_index.json")


@pytest.mark.parametrize(
    ("missing", "query", "notice", "answer"),
    [
        ("symbols", "broadband", "symbols", "Choosing a filter"),
        ("symbols/details", "block", "symbols", "Guide"),
        ("prose", "Gain", "prose", "ripple::Gain"),
        ("prose/words", "Gain", "prose", "ripple::Gain"),
    ],
)
def test_missing_data_is_told_and_the_rest_answers(
    page, sample_site, serve, tmp_path, missing, query, notice, answer
):
    site = shutil.copytree(sample_site.folder, tmp_path / "site", ignore=shutil.ignore_patterns("api"))
    shutil.rmtree(site / "assets/reforge/search" / missing)
    page.goto(serve(site))
    expect(search(page, query).first).to_contain_text(answer)
    expect(page.locator(STATUS)).to_contain_text(f"Could not load the index of {notice}.")
    page.context.close()
    page.errors.clear()


@pytest.mark.parametrize(("viewport", "scheme"), [(PHONE, "light"), (DESKTOP, "dark")])
def test_rows_are_accessible_and_fit(new_page, sample_site, viewport, scheme):
    page = new_page(viewport=viewport, color_scheme=scheme, reduced_motion="reduce")
    page.goto(sample_site.url)
    if viewport == PHONE:
        page.click(".md-header__button[for=__search]")
    expect(search(page, "in:api decibels").first).to_be_in_viewport(ratio=1)
    assert axe_violations(page, ".md-search-result__list") == []
    assert not scrolls_sideways(page)


def test_symbols_pages_and_prose_are_found_from_a_file_url(page, build_site, sample):
    site = build_site(
        [sample.html],
        pages={"a.md": "# Réglages"},
        plugins=["search", "offline", "reforge"],
        theme={"language": "fr"},
    )
    page.goto((site.folder / "api/smoothing.html").as_uri())
    expect(search(page, "Réglages").first).to_contain_text("Réglages")
    expect(search(page, "choosing a filter").first.locator(".rf-hit-kind")).to_have_text("section")
    expect(search(page, "flattens that pulse").first).to_contain_text("Delay")
    search(page, "Gain::fromDecibels")
    page.keyboard.press("Enter")
    page.wait_for_url(re.compile(r"file:.*/api/classripple_1_1Gain\.html#a"))


def test_search_works_under_serve_and_with_materials_search_features(page, build_site, sample):
    features = ["search.highlight", "search.suggest", "search.share"]
    site = build_site([sample.html], pages={"a.md": "# Latency"}, theme={"features": features})
    with dev_server(site.project, "mkdocs", "serve") as url:
        page.goto(url)
        page.locator(BOX).press_sequentially("late")
        expect(page.locator(".md-search__suggest")).to_have_text("latency")
        search(page, "flattens that pulse")
        page.keyboard.press("Enter")
        expect(page.locator("article mark", has_text="flattens")).to_be_visible()
        page.close()


def test_a_site_without_the_search_plugin_is_told_how_to_turn_it_on(build_site, sample):
    assert "add `search` to `plugins`" in build_site([sample.tracefile], plugins=["reforge"]).log


def test_names_and_prose_stay_text_in_any_script(page, build_site, serve, tmp_path):
    needs("doxygen")
    attack = "<img src=x onerror=alert(1)>"
    spelled = attack.replace("<", "\\<").replace(">", "\\>")
    (tmp_path / "a.h").write_text(
        f'/// Beware {spelled} &amp;lt; here.\nvoid trap(const char *text = "{attack}");\n'
        "/// 这个函数解析输入的文本。\nvoid read();\n",
        encoding="utf-8",
    )
    html = run_doxygen(tmp_path / "html", source=tmp_path, INPUT="a.h", HAVE_DOT="NO", WARNINGS="NO")
    site = build_site([{"path": html, "title": attack}, {"path": html, "mount": "old"}])
    page.goto(serve(site.folder))
    for query in ("trap", "beware", f"beware {attack}"):
        expect(search(page, query).first).to_contain_text(f"Beware {attack} &lt; here.")
        assert page.locator(f"{ROWS} img").count() == 0
    expect(search(page, "解析输入").first).to_contain_text("这个函数解析输入的文本")


@pytest.mark.corpus
def test_ordinary_queries_on_cppunit(page, build_site, serve, corpus):
    page.goto(serve(build_site([corpus("libcppunit-doc")]).folder))
    wanted = {
        "TestResult": r"class (\w+::)?TestResult ",
        "TestResult::addFailure": r"function (\w+::)?TestResult::addFailure ",
        "Builder": r"class (\w+::)?TestSuiteBuilderContext ",
        "TestRsult": r"class (\w+::)?TestResult ",
        "operator==": r"function \S*operator== ",
        "TestAssert.h": r"file \S*TestAssert\.h ",
        "mutual exclusion": r"text .*mutual exclusion",
        "CPPUNIT_ASSERT_EQUAL": r"macro CPPUNIT_ASSERT_EQUAL ",
    }
    for query, row in wanted.items():
        expect(search(page, query).first).to_have_text(re.compile(f"^{row}"))
