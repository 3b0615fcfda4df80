import pytest
from playwright.sync_api import expect

from tests.support.browser import PHONE
from tests.support.reading import write_files

FUNCTIONS = range(1, 400, 10)


@pytest.fixture(scope="module")
def unrun(build_site, serve, tmp_path_factory):
    """The page of a file with forty functions of ten lines, of which none ran."""
    source = "".join(f"int f{line}() {{\n" + "  g();\n" * 8 + "}\n" for line in FUNCTIONS)
    records = [f"FN:{line},_Z{len(str(line)) + 1}f{line}v" for line in FUNCTIONS]
    records += [f"DA:{line},0" for line in range(1, 401)]
    files = {"a.cpp": source, "t.info": "\n".join(["SF:a.cpp", *records, "end_of_record"])}
    folder = write_files(tmp_path_factory.mktemp("unrun"), files)
    site = build_site([{"path": folder / "t.info", "source_root": folder}])
    return f"{serve(site.folder)}coverage/a.cpp.gcov.html"


def test_steps_stop_at_each_function_and_start_where_the_reader_is(unrun, page):
    page.goto(unrun)
    status = page.locator(".rf-listing-tools output")
    status.wait_for(state="attached")
    for key in "jjj":
        page.keyboard.press(key)
    expect(status).to_have_text("3 of 40")
    expect(page.locator("#L21")).to_be_focused()
    page.keyboard.press("Shift")
    page.evaluate("document.getElementById('L305').scrollIntoView({behavior: 'instant'})")
    page.keyboard.press("j")
    assert page.locator(".rf-chosen").get_attribute("id") in ("L301", "L311")


def test_the_buttons_stay_in_reach_on_a_phone(unrun, new_page):
    page = new_page(viewport=PHONE)
    page.goto(f"{unrun}#L205")
    expect(page.locator("#L205")).to_be_in_viewport()
    expect(page.get_by_role("button", name="Next missed")).to_be_in_viewport()
    page.get_by_role("button", name="Next missed").click()
    expect(page.locator("#L211")).to_be_focused()


def test_go_to_line_answers_a_bad_number(unrun, page):
    page.goto(unrun)
    field = page.get_by_label("Go to a line")
    for typed, answer in (("401", True), ("12", False), ("x", True), ("0", True)):
        field.fill(typed)
        field.press("Enter")
        expect(page.locator(".rf-listing-tools output")).to_have_text("Enter a line from 1 to 400" * answer)
    assert page.url.endswith("#L12")


def test_the_filter_ignores_mangled_names(unrun, page):
    page.goto(f"{unrun}#functions")
    page.get_by_label("Filter rows").fill("_z")
    expect(page.locator(".rf-table-tools output")).to_have_text("Nothing matches")


@pytest.mark.parametrize(
    ("old", "table", "column"),
    [("src/index-sort-l.html", "files", "Lines"), ("src/gain.cpp.func-sort-c.html", "functions", "Calls")],
)
def test_sorted_pages_forward_to_the_same_order(sample_site, page, old, table, column):
    page.goto(f"{sample_site.url}coverage/{old}")
    expect(page.locator("[aria-sort=ascending]")).to_have_text(column)
    expect(page.locator(f"#{table}")).to_be_in_viewport()


def test_missed_lines_are_on_a_phones_screen(sample_site, new_page):
    page = new_page(viewport=PHONE)
    page.goto(f"{sample_site.url}coverage/index.html#files")
    expect(page.get_by_role("button", name="Missed lines")).to_be_in_viewport(ratio=1)


def test_a_functions_first_line_links_to_its_documentation(sample_site):
    links = sample_site.soup("coverage/src/gain.cpp.gcov.html").select("li[data-function] > small > a")
    assert any(link["href"].startswith("../../api/classripple_1_1Gain.html#") for link in links)
