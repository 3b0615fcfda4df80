"""Links arrive at their targets, and Back returns to the page as it was left, on very long pages."""

import json
import shutil
from types import SimpleNamespace

import pytest
from playwright.sync_api import Error, expect
from selenium.common import TimeoutException, WebDriverException
from selenium.webdriver.common.by import By
from selenium.webdriver.support.wait import WebDriverWait

from tests.sample.generate import run_doxygen
from tests.support import sites
from tests.support.browser import DESKTOP, PHONE, launch, watched_page
from tests.support.firefox import firefox
from tests.support.reading import write_files
from tests.support.tools import needs, other_doxygen

MEMBERS = 1100
BIG, LISTING = "api/classBig.html", "api/big_8h_source.html"
DOXYFILE = """
PROJECT_NAME = Large
INPUT = big.h
EXTRACT_ALL = YES
SOURCE_BROWSER = YES
GENERATE_LATEX = NO
GENERATE_TREEVIEW = NO
HAVE_DOT = NO
QUIET = YES
"""
#: Null until the element is laid out and has stayed where it is for several frames.
STEADY_TOP = """async selector => {
    const top = () => document.querySelector(selector)?.getBoundingClientRect().top;
    const first = top();
    for (let frame = 0; frame < 4; frame++) {
        await new Promise(requestAnimationFrame);
        if (top() !== first) return null;
    }
    return document.querySelector(selector)?.checkVisibility({contentVisibilityAuto: true}) ? first : null;
}"""


def header():
    """The members' heights vary, so that no estimate of them is right."""
    members = "".join(
        f"/// Step {n}. {'It takes many words to say so. ' * (n // 100 % 3 * 9)}"
        f"See step{(n + 500) % MEMBERS}() and Other.\nint step{n}(int value);\n"
        for n in range(MEMBERS)
    )
    classes = "".join(f"class Small{n:03} {{}};\n" for n in range(120))
    return (
        "/// The base.\nclass Base { public:\n/// Kept.\nvoid inheritedOne();\n};\n"
        f"/// Another.\nclass Other {{ public: int zone; int size; void shift(); ~Other(); }};\n{classes}"
        "/// @defgroup tools Tools\n\n/// Big.\nclass Big : public Base { public:\n"
        "/// Colours.\nenum Colour { Crimson, ///< Red.\nTeal ///< Green.\n};\n"
        f"/// @ingroup tools\n/// In a group.\nvoid groupedOne();\n{members}}};\n"
    )


@pytest.fixture(scope="module")
def large(tmp_path_factory, serve, sample):
    """One build. Its copy without instant navigation differs only in that feature's name."""
    project = write_files(tmp_path_factory.mktemp("large"), {"big.h": header(), "Doxyfile": DOXYFILE})
    sites.run_program(project, str(other_doxygen("1.13.2")))
    url = serve(project / "site")
    site = sites.build_site(
        project,
        ["html", sample.coverage],
        theme={"features": ["navigation.instant"]},
        plugins=["search", "offline", "reforge"],
        site_url=url,
    )
    plain = shutil.copytree(site.folder, project / "plain")
    for path in plain.rglob("*.html"):
        path.write_bytes(path.read_bytes().replace(b'"navigation.instant"', b""))
    members = site.soup(BIG).select(".rf-member")
    return SimpleNamespace(
        roots={"instant": url, "plain": serve(plain), "file": f"{site.folder.as_uri()}/"},
        ids={member.select_one(".rf-name").text: member["id"] for member in members},
        site=site,
    )


@pytest.fixture(scope="module")
def caching_browser(browser):
    with launch(browser.browser_type, back_forward_cache=True) as caching:
        yield caching


@pytest.fixture(
    params=[
        ("instant", DESKTOP, False),
        ("instant", PHONE, True),
        ("plain", DESKTOP, True),
        ("plain", PHONE, False),
        ("file", DESKTOP, False),
        ("file", PHONE, True),
    ],
    ids=lambda each: f"{each[0]}-{each[1]['width']}-{'cached' if each[2] else 'uncached'}",
)
def reader(request, large, browser, caching_browser):
    mode, viewport, caches = request.param
    page = watched_page(caching_browser if caches else browser, viewport=viewport)
    yield Reader(page, large.roots[mode], mode, caches)
    page.context.close()
    assert page.errors == []


class Reader:
    """Acts through scripts, since Playwright loses track of a page that comes from the cache."""

    def __init__(self, page, root, mode="plain", caches=False):
        self.page, self.root, self.mode = page, root, mode
        self.keeps_document = mode == "instant" or (mode == "plain" and caches)

    def open(self, url):
        self.page.goto(self.root + url)
        if self.mode == "instant":  # It starts when the sitemap has arrived.
            has_sitemap = "performance.getEntriesByType('resource').some(r => r.name.endsWith('sitemap.xml'))"
            self.page.wait_for_function(has_sitemap)

    def evaluate(self, script, argument=None):
        """None while one document replaces another."""
        session = self.page.context.new_cdp_session(self.page)
        try:
            call = {"expression": f"({script})({json.dumps(argument)})", "awaitPromise": True}
            return session.send("Runtime.evaluate", call | {"returnByValue": True})["result"].get("value")
        except Error:
            return None
        finally:
            session.detach()

    def top_of(self, selector, is_right=lambda top: True):
        """Waits until an element rests at a distance from the top of the window that `is_right` accepts."""
        tops = []

        def rests():
            tops.append(self.evaluate(STEADY_TOP, selector))
            return tops[-1] is not None and is_right(tops[-1])

        assert sites.eventually(rests, 15), (selector, tops[-3:])
        return tops[-1]

    def arrives_at(self, selector):
        return self.top_of(selector, lambda top: 48 <= top <= 280)

    def is_at(self, selector, expected):
        self.top_of(selector, lambda top: abs(top - expected) <= 2)

    def scroll_to(self, selector):
        """Brings an element to the middle of the window."""
        script = "s => document.querySelector(s).scrollIntoView({block: 'center', inline: 'nearest'})"

        def is_central():
            self.evaluate(script, selector)
            return 300 < self.top_of(selector) < 650

        assert sites.eventually(is_central, 15)
        return self.top_of(selector)

    def click(self, selector):
        self.top_of(selector)
        self.evaluate("s => document.querySelector(s).click()", selector)

    def go(self, steps):
        self.evaluate("steps => history.go(steps)", steps)


def test_links_and_back_on_a_page_of_many_members(large, reader):
    start, far, passed = (f"#{large.ids[f'step{n}']}" for n in (450, 950, 720))
    reader.open(BIG + start)
    start_top = reader.arrives_at(start)
    reader.evaluate("() => { window.sameDocument = true }")
    for _ in range(2):
        reader.click(f"{start} .rf-prose a")
        reader.arrives_at(far)
        reader.click(f"{far} .rf-name")  # A link to where the reader is adds no step to the history.
        reader.arrives_at(far)
        passed_top = reader.scroll_to(passed)
        reader.click(f"{passed} a[href*=classOther]")
        reader.top_of(f"h1:not(:has(~ * {far}))")
        reader.go(-1)
        reader.is_at(passed, passed_top)
        reader.go(-1)
        reader.is_at(start, start_top)
    assert reader.evaluate("() => 'sameDocument' in window") == reader.keeps_document


def test_links_and_back_between_a_long_listing_and_a_member(large, reader):
    link = large.site.soup(LISTING).select_one(f"li a[href$='{large.ids['step800']}']")
    line, member = f"#{link.find_parent('li')['id']}", f"#{large.ids['step800']}"
    reader.open(f"{LISTING}#l00400-l00404")
    reader.arrives_at(".rf-chosen")
    line_top = reader.scroll_to(line)
    for _ in range(2):
        reader.click(f"{line} a[href$='{member}']")
        reader.arrives_at(member)
        reader.go(-1)
        reader.is_at(line, line_top)


def test_back_restores_folds_filters_and_sorting(large, reader):
    type_text = """([selector, text]) => {
        const input = document.querySelector(selector);
        input.value = text;
        input.dispatchEvent(new Event("input"));
    }"""
    inherited = ".rf-fold[open] .rf-name[href*=classBase]"
    reader.open(BIG)
    reader.evaluate(type_text, [".rf-member-filter input", "One"])
    top = reader.top_of(inherited)
    for _ in range(2):
        reader.click(inherited)
        reader.top_of(".rf-member.rf-target")
        reader.go(-1)
        reader.is_at(inherited, top)
    assert reader.evaluate("() => document.querySelector('.rf-filter-status').value") == "2 found"

    rows = "() => [...document.querySelectorAll('.rf-counts tbody tr')].map(row => row.textContent)"
    reader.open("coverage/index.html")
    unsorted = reader.evaluate(rows)
    for button in (".rf-table-tools button + button", "th:last-child button", "th:last-child button"):
        reader.click(button)
    arranged, top = reader.evaluate(rows), reader.top_of(".rf-measured")
    assert arranged != unsorted
    for _ in range(2):
        reader.click(".rf-counts tbody a")
        reader.top_of(".rf-listing")
        reader.go(-1)
        reader.is_at(".rf-measured:has([aria-sort=descending])", top)
        assert reader.evaluate(rows) == arranged


def test_back_restores_an_open_fold_and_its_tab(sample_site, page):
    page.goto(f"{sample_site.url}api/classripple_1_1Filter.html")
    page.locator(".rf-page > .rf-diagrams > summary").click()
    page.get_by_role("tab").last.click()
    chosen = page.get_by_role("tab").last.text_content()
    for _ in range(2):
        page.locator(".rf-links").get_by_role("link", name="All members").click()
        page.wait_for_selector(".rf-index")
        page.go_back()
        expect(page.get_by_role("tab", selected=True)).to_have_text(chosen)
        expect(page.locator(".rf-page > .rf-diagrams figure").last).to_be_visible()


def test_a_search_result_on_the_same_page_stays_in_view_on_a_phone(large, new_page):
    reader = Reader(new_page(viewport=PHONE), large.roots["instant"], "instant")
    reader.open(f"{BIG}#{large.ids['step100']}")
    reader.page.click(".md-header__button[for=__search]")
    reader.page.wait_for_selector("body[data-md-scrolllock]", state="attached")
    reader.page.locator(".md-search__input").press_sequentially("step900")
    reader.page.locator(f".md-search-result__link[href$='{large.ids['step900']}']").first.click()
    reader.page.wait_for_selector("body:not([data-md-scrolllock])")
    reader.arrives_at(f"#{large.ids['step900']}")


@pytest.mark.parametrize("width", [390, 1100, 1440])
def test_the_sidebar_opens_at_the_page_and_scrolls(large, new_page, width):
    page = new_page(viewport={"width": width, "height": 844})
    page.goto(f"{large.roots['plain']}api/classSmall090.html")
    current = page.locator(".rf-tree [aria-current]")
    current.wait_for(state="attached")
    if width < 1220:
        page.click(".md-header__button[for=__drawer]")
    expect(current).to_be_in_viewport(ratio=1)
    reader, row = Reader(page, ""), ".rf-tree a[href$='Small{:03}.html']".format
    current.hover()
    top = reader.top_of(row(90))
    page.mouse.wheel(0, reader.top_of(row(40)) - top)
    reader.is_at(row(40), top)


def test_a_name_in_a_phones_sidebar_wraps_between_its_words(new_page, build_site, serve, tmp_path):
    needs("doxygen")
    source = write_files(tmp_path / "src", {"a.h": "namespace a::b { class MemoryPoolAllocator {}; }"})
    options = {"INPUT": "a.h", "EXTRACT_ALL": "YES", "HAVE_DOT": "NO", "WARNINGS": "NO"}
    site = build_site([run_doxygen(tmp_path / "html", source=source, **options)])
    page = new_page(viewport=PHONE)
    page.goto(f"{serve(site.folder)}api/classa_1_1b_1_1MemoryPoolAllocator.html")
    assert "Memory<wbr>Pool<wbr>Allocator" in page.inner_html(".rf-tree [aria-current]")


@pytest.mark.parametrize(
    ("old", "heading", "kind", "first"),
    [
        ("functions_s.html", "#index_s", "", "shift"),
        ("functions_z.html#index_z", "#index_z", "", "zone"),
        ("functions_func_s.html", "#index_s", "function", "shift"),
        ("functions_vars.html#index_s", "#index_s", "variable", "size"),
        ("functions_~.html#index__7E", "#index_o", "", "~Other"),
        ("classes.html#letter_S", "#index_s", None, "Small000"),
    ],
)
def test_an_old_index_url_keeps_its_letter_and_kind(large, page, old, heading, kind, first):
    page.goto(f"{large.roots['plain']}api/{old}")
    expect(page.locator(f"{heading}.rf-target" if "#" in old else heading)).to_be_in_viewport()
    expect(page.locator(f"{heading} ~ ul li:visible a").first).to_have_text(first)
    if kind is not None:
        expect(page.get_by_label("Kind")).to_have_value(kind)


def test_the_old_anchor_of_an_inherited_row_opens_its_fold(large, page):
    anchor = large.site.soup("api/classBase.html").select_one(".rf-member")["id"]
    assert f'id="r_{anchor}"' in (large.site.project / "html/classBig.html").read_text(encoding="utf-8")
    page.goto(f"{large.roots['plain']}{BIG}#r_{anchor}")
    expect(page.locator(".rf-row.rf-target", has_text="inheritedOne")).to_be_in_viewport()


@pytest.mark.parametrize("viewport", [DESKTOP, PHONE], ids=["desktop", "phone"])
def test_the_member_filter(large, new_page, viewport):
    page = new_page(viewport=viewport)
    page.goto(f"{large.roots['plain']}{BIG}#{large.ids['step700']}")
    page.keyboard.press("m")
    field = page.get_by_role("searchbox", name="Filter members")
    expect(field).to_be_focused()
    expect(field).to_be_in_viewport()
    status = page.locator(".rf-filter-status")
    for text, name in {"inherited": "inheritedOne", "grouped": "groupedOne", "teal": "Teal"}.items():
        field.fill(text)
        expect(page.locator(".rf-page").get_by_text(name).locator("visible=true").first).to_be_in_viewport()
        expect(status).to_have_text("1 found")
    field.fill("no such name")
    expect(status).to_have_text("Nothing matches")
    page.evaluate("id => { location.hash = id }", large.ids["step300"])
    expect(page.locator(f"#{large.ids['step300']}")).to_be_in_viewport()
    expect(field).to_have_value("")


@pytest.mark.parametrize("navigation_api", [True, False], ids=["current", "without-navigation-api"])
def test_links_and_back_in_firefox(large, navigation_api):
    start, far = (f"#{large.ids[f'step{n}']}" for n in (450, 950))
    with firefox({"dom.navigation.webidl.enabled": navigation_api}) as driver:

        def wait_for(selector, is_right=lambda top: 48 <= top <= 100):
            tops = []

            def rests(_):
                tops.append(driver.execute_script(f"return ({STEADY_TOP})(arguments[0])", selector))
                return tops[-1] is not None and is_right(tops[-1])

            try:
                WebDriverWait(driver, 30, 0.05, [WebDriverException]).until(rests)
            except TimeoutException:
                pytest.fail(f"{selector} is at {tops[-3:]} in {driver.current_url}")

        driver.get(large.roots["instant"] + BIG + start)
        assert driver.execute_script("return 'navigation' in window") == navigation_api
        for _ in range(2):
            wait_for(start)
            driver.find_element(By.CSS_SELECTOR, f"{start} .rf-prose a").click()
            wait_for(far)
            driver.execute_script("scrollBy(0, -200)")
            wait_for(far, lambda top: 248 <= top <= 300)
            driver.find_element(By.CSS_SELECTOR, f"{far} a[href*=classOther]").click()
            wait_for(f"h1:not(:has(~ * {far}))", lambda top: True)
            driver.back()
            wait_for(far, lambda top: 248 <= top <= 300)
            driver.back()
        wait_for(start)
