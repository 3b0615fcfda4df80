"""The viewer, in Chromium."""

import re
from xml.etree import ElementTree

import pytest
from playwright.sync_api import expect

from mkdocs_reforge.formats.doxygen.graphs.dot import read_dot
from tests.sample.generate import run_doxygen
from tests.support.browser import DESKTOP, PHONE, axe_violations, scrolls_sideways
from tests.support.graphs import labelled_edges
from tests.support.reading import write_files
from tests.support.tools import needs

PAGE = "api/pipeline_8h.html"
FIGURE = ".rf-diagrams[open] figure:not([hidden])"


@pytest.fixture(scope="module")
def large_site(build_site, tmp_path_factory):
    """A chain of 40 headers, each of which also includes the one after the next."""
    nodes = "".join(f'Node{n} [label="header{n}.h", URL="h{n}.html"];' for n in range(1, 42))
    edges = "".join(f"Node{n} -> Node{n + 1}; Node{n} -> Node{n + 2};" for n in range(40))
    source = f'digraph "main.c" {{ Node0 [label="main.c", fillcolor=grey75]; {nodes} {edges} }}'
    folder = write_files(tmp_path_factory.mktemp("large"), {"large.dot": source})
    return build_site([folder], theme={"features": ["navigation.instant"]})


@pytest.fixture(scope="module")
def large_url(large_site, serve):
    return serve(large_site.folder) + "api/index.html"


def show(page, url):
    page.goto(url)
    expect(page.locator(f"{FIGURE} svg.rf-graph").first).to_have_attribute("style", re.compile("width"))
    return page.locator(FIGURE).first


def node(figure, label):
    return figure.locator(".rf-nodes > *").filter(has=figure.page.get_by_text(label, exact=True))


def width(figure):
    return figure.locator("svg.rf-graph").bounding_box()["width"]


def scrolled(figure):
    return figure.locator(".rf-stage").evaluate("stage => stage.scrollTop")


def middle(locator):
    box = locator.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def test_diagrams_load_when_shown_and_their_links_lead_on(page, sample_site):
    figure = show(page, sample_site.url + PAGE)
    assert page.locator("svg.rf-graph").count() == 1
    page.get_by_role("tab", name="Includes").press("ArrowRight")
    expect(node(figure, "ripple.h")).to_be_visible()
    node(figure, "gain.h").click()
    expect(page).to_have_url(sample_site.url + "api/gain_8h.html")


def test_the_viewer_works_after_instant_navigation(page, sample_site):
    show(page, sample_site.url + PAGE)
    page.get_by_role("link", name="Source", exact=True).click()
    page.locator(".rf-listing").get_by_role("link", name="ripple/core/stage.h").click()
    expect(page.locator('[data-look="root"] > text')).to_have_text("stage.h")


def test_the_viewer_works_from_a_file_despite_instant_navigation(page, large_site):
    expect(node(show(page, (large_site.folder / "api/index.html").as_uri()), "main.c")).to_be_visible()


def test_a_large_graph_opens_at_its_root_and_zooms_and_pans(page, large_url):
    figure = show(page, large_url)
    stage, opened = figure.locator(".rf-stage"), width(figure)
    expect(node(figure, "main.c")).to_be_in_viewport()
    x, y = middle(stage)
    page.mouse.move(x, y)
    page.mouse.down()
    page.mouse.move(x, y - 200, steps=4)
    page.mouse.up()
    assert scrolled(figure) == pytest.approx(200, abs=4)
    stage.press("ArrowDown")
    assert scrolled(figure) > 250
    stage.press("+")
    assert width(figure) > opened
    figure.get_by_role("button", name="Fit").click()
    height = figure.locator("svg.rf-graph").bounding_box()["height"]
    assert height == pytest.approx(stage.bounding_box()["height"], abs=1)


def test_the_wheel_scrolls_the_page_unless_control_is_held(page, large_url):
    figure = show(page, large_url)
    opened = width(figure)
    page.mouse.move(*middle(figure.locator(".rf-stage")))
    page.mouse.wheel(0, 20)
    page.wait_for_function("scrollY > 0")
    assert width(figure) == opened
    page.keyboard.down("Control")
    page.mouse.wheel(0, -100)
    page.wait_for_function(f"document.querySelector('svg.rf-graph').clientWidth > {opened + 10}")


def test_two_fingers_zoom(new_page, large_url):
    page = new_page(viewport=PHONE, has_touch=True)
    figure = show(page, large_url)
    opened, (x, y) = width(figure), middle(figure.locator(".rf-stage"))
    touch = page.context.new_cdp_session(page)
    for kind, reach in [("touchStart", 30), ("touchMove", 45), ("touchMove", 60)]:
        points = [{"x": x - reach, "y": y, "id": 0}, {"x": x + reach, "y": y, "id": 1}]
        touch.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})
    page.wait_for_function(f"document.querySelector('svg.rf-graph').clientWidth > {1.5 * opened}")
    assert not scrolls_sideways(page)


def test_finding_a_node_and_lighting_all_its_neighbours(page, large_url):
    figure = show(page, large_url)
    figure.get_by_label("Find a node").fill("HEADER30")
    expect(figure.locator(".rf-found")).to_be_in_viewport()
    figure.locator(".rf-found").hover()
    expect(figure.locator(".rf-nodes > .rf-lit > text")).to_have_text([f"header{n}.h" for n in range(28, 33)])
    expect(figure.locator(".rf-implied")).to_have_count(2)


def test_full_screen_ends_with_escape(page, large_url):
    figure = show(page, large_url)
    figure.get_by_role("button", name="Full screen").click()
    assert figure.bounding_box() == {"x": 0, "y": 0, **page.viewport_size}
    page.keyboard.press("Escape")
    expect(figure.get_by_role("button", name="Full screen")).to_be_focused()


def test_the_list_and_the_downloads_have_every_edge(page, large_url):
    figure = show(page, large_url)
    figure.get_by_role("button", name="List").click()
    expect(figure.locator(".rf-graph-list li li")).to_have_count(80)
    files = {}
    for name in ("DOT", "SVG"):
        with page.expect_download() as download:
            figure.get_by_role("link", name=name).click()
        files[name] = download.value.path().read_text(encoding="utf-8")
    edges = labelled_edges(read_dot(files["DOT"], "large", None))
    assert len(edges) == 80
    assert ("header1.h", "header3.h") in edges
    svg = ElementTree.fromstring(files["SVG"])
    assert len(svg.findall("*[@class='rf-nodes']//{*}text")) == 42
    assert "Left out for clarity: 38 of 80 edges" in "".join(svg.itertext())


@pytest.mark.parametrize("viewport", [PHONE, DESKTOP])
def test_a_large_graph_opens_at_full_size_and_its_overview_moves_it(new_page, large_url, viewport):
    figure = show(new_page(viewport=viewport), large_url)
    natural = figure.locator("svg.rf-graph").evaluate("svg => svg.viewBox.baseVal.width")
    assert width(figure) == pytest.approx(natural, abs=1)
    overview = figure.locator(".rf-overview")
    overview.click(position={"x": 20, "y": overview.bounding_box()["height"] - 2})
    figure.locator(".rf-stage").evaluate("stage => stage.scrollIntoView({block: 'end'})")
    expect(node(figure, "header41.h")).to_be_in_viewport()
    for target in figure.locator("button:visible, input, a").all():
        box = target.bounding_box()
        assert min(box["width"], box["height"]) >= 24


def show_dot(page, build_site, serve, folder, source):
    site = build_site([write_files(folder, {"graph.dot": source})])
    return show(page, serve(site.folder) + "api/index.html")


def downloaded_svg(figure):
    with figure.page.expect_download() as download:
        figure.get_by_role("link", name="SVG").click()
    return ElementTree.fromstring(download.value.path().read_text(encoding="utf-8"))


#: The texts that an edge passes through.
CROSSED = """svg => [...svg.querySelectorAll("text")].filter(text => {
  const { x, y, width, height } = text.getBBox();
  return [...svg.querySelectorAll(".rf-edges path")].some(path =>
    Array.from({ length: path.getTotalLength() }, (_, step) => path.getPointAtLength(step))
      .some(point => point.x > x && point.x < x + width && point.y > y && point.y < y + height));
}).map(text => text.textContent)"""


@pytest.mark.parametrize("viewport", [PHONE, DESKTOP])
def test_a_graph_runs_the_way_that_fits_and_no_edge_crosses_a_label(
    new_page, build_site, serve, tmp_path, viewport
):
    source = """digraph { the_first_long_name -> the_second_long_name -> the_third_long_name
        the_first_long_name -> the_third_long_name [label=shortcut]
        the_first_long_name -> side [label=aside]; side -> side [label=again] }"""
    figure = show_dot(new_page(viewport=viewport), build_site, serve, tmp_path, source)
    first, third = (node(figure, f"the_{name}_long_name") for name in ("first", "third"))
    for each in figure.locator(".rf-nodes > *").all():
        expect(each).to_be_in_viewport(ratio=1)
    expect(figure.locator(".rf-overview")).to_be_hidden()
    assert (middle(third)[1] - middle(first)[1] > 100) == (viewport == PHONE)
    assert figure.locator("svg.rf-graph").evaluate(CROSSED) == []


def test_long_labels_wrap_to_fit_a_phone(new_page, build_site, serve, tmp_path):
    names = [f"a_rather_long_name_of_{word}" for word in ("the_root", "one_side", "the_other")]
    source = f"digraph {{ {names[0]} -> {names[1]}; {names[0]} -> {names[2]} }}"
    figure = show_dot(new_page(viewport=PHONE), build_site, serve, tmp_path, source)
    for name in names:
        expect(node(figure, name)).to_be_in_viewport(ratio=1)


def test_a_cropped_graph_takes_more_of_the_page(new_page, build_site, serve, tmp_path):
    needs("doxygen", "dot")
    headers = {f"step_number_{n}.h": f'#include "step_number_{n + 1}.h"\n' for n in range(12)}
    headers["top.h"] = "".join(f"#include <leaf_number_{n}.h>\n" for n in range(10))
    headers["top.h"] += '#include "step_number_0.h"\nint f();\n'
    source = write_files(tmp_path / "src", headers)
    options = {"INPUT": ".", "EXAMPLE_PATH": "", "IMAGE_PATH": ""}
    url = serve(build_site([run_doxygen(tmp_path / "html", source=source, **options)]).folder)
    for viewport, gain in ((PHONE, 20), (DESKTOP, 200)):
        page = new_page(viewport=viewport)
        figure = show(page, url + "api/top_8h.html")
        expect(figure).to_have_class(re.compile("rf-wide"))
        assert figure.bounding_box()["width"] > page.locator("article").bounding_box()["width"] + gain
        assert not scrolls_sideways(page)


def test_doxygens_picture_opens_first_if_ours_lacks_a_name(page, build_site, serve, tmp_path):
    needs("doxygen", "dot")
    header = """/** A part. */ struct Part {};
    /** Its member is on no page. */ struct Secret { Part hidden; };
    /** Its member is on its page. */ struct Open { Part shown; /**< A member. */ };"""
    source = write_files(tmp_path / "src", {"a.h": header})
    options = {"INPUT": ".", "DOT_IMAGE_FORMAT": "png", "EXAMPLE_PATH": "", "IMAGE_PATH": ""}
    options |= {"EXTRACT_ALL": "NO", "HIDE_UNDOC_MEMBERS": "YES"}
    url = serve(build_site([run_doxygen(tmp_path / "html", source=source, **options)]).folder)
    figure = page.locator(FIGURE)
    page.goto(url + "api/structOpen.html")
    page.locator(".rf-diagrams > summary").click()
    expect(figure.get_by_text("shown", exact=True)).to_be_visible()
    page.goto(url + "api/structSecret.html")
    picture = figure.get_by_alt_text("Collaboration diagram by Doxygen")
    expect(picture).to_be_visible()
    expect(node(figure, "Part")).to_be_hidden()
    assert axe_violations(page, ".rf-diagrams") == []
    figure.get_by_role("button", name="Redrawn").click()
    expect(node(figure, "Part")).to_be_visible()
    expect(picture).to_be_hidden()
    figure.get_by_role("button", name="Original").click()
    figure.locator("area").press("Enter")
    expect(page).to_have_url(url + "api/structPart.html")


def test_the_keyboard_goes_from_find_to_the_node(page, large_url):
    figure = show(page, large_url)
    figure.get_by_label("Find a node").fill("header4")
    for key in ("Enter", "Enter", "Shift+Enter", "ArrowDown"):
        page.keyboard.press(key)
    expect(node(figure, "header40.h")).to_be_focused()


def test_full_screen_keeps_the_focus(page, sample_site):
    figure = show(page, sample_site.url + PAGE)
    figure.get_by_role("button", name="Full screen").click()
    for key in ["Tab"] * 25 + ["Shift+Tab"] * 25 + ["s"]:
        page.keyboard.press(key)
        assert figure.evaluate("figure => figure.contains(document.activeElement)")


def test_a_directory_folds_and_unfolds(page, build_site, serve, tmp_path):
    nodes = "".join(
        f'Node{n} [label="dir{n % 2}/h{n}.h", URL="{n}.html"]; Node0 -> Node{n};' for n in range(1, 21)
    )
    source = f'digraph "main.c" {{ Node0 [label="main.c", fillcolor=grey75]; {nodes} }}'
    figure = show_dot(page, build_site, serve, tmp_path, source)
    directory = figure.get_by_role("button", name="Directory dir1/")
    directory.press("Enter")
    expect(node(figure, "dir1/ (10 files)")).to_be_focused()
    expect(figure.locator(".rf-nodes > *")).to_have_count(12)
    expect(figure.locator(".rf-edges > *")).to_have_count(11)
    directory.click()
    expect(figure.locator(".rf-nodes > *")).to_have_count(21)


def test_system_headers_stay_in_rows_when_a_directory_folds(page, build_site, serve, tmp_path):
    nodes = "".join(
        f'Node{n} [label="dir{n % 2}/h{n}.h", URL="{n}.html"]; Node0 -> Node{n}; Node{n} -> Node10{n % 5};'
        for n in range(1, 21)
    ) + "".join(f'Node10{n} [label="system{n}.h"];' for n in range(5))
    source = f'digraph "main.c" {{ Node0 [label="main.c", fillcolor=grey75]; {nodes} }}'
    figure = show_dot(page, build_site, serve, tmp_path, source)
    figure.get_by_role("button", name="Directory dir1/").click()
    expect(node(figure, "dir1/ (10 files)")).to_be_visible()
    (row,) = {middle(node(figure, f"system{n}.h"))[1] for n in range(5)}
    assert row > middle(node(figure, "h20.h"))[1]
    expect(figure.get_by_label("Legend")).to_contain_text("Left out for clarity: 15 of 26 edges.")


def test_an_expanded_node_loses_its_mark_and_the_download_has_its_neighbours(
    page, build_site, serve, tmp_path
):
    needs("doxygen")
    users = {f"user{n}.h": '#include "hub.h"\n' for n in range(8)}
    source = write_files(tmp_path / "src", users | {"hub.h": '#include "base.h"\n', "base.h": "int f();\n"})
    options = {"INPUT": ".", "HAVE_DOT": "NO", "EXAMPLE_PATH": "", "IMAGE_PATH": ""}
    site = build_site([run_doxygen(tmp_path / "html", source=source, **options)])
    figure = show(page, serve(site.folder) + "api/hub_8h.html")
    expect(figure.locator('[data-look="more"]')).to_have_count(2)
    figure.get_by_role("button", name="Expand").click()
    expect(figure.locator(".rf-node-more")).to_have_text("+2")
    node(figure, "hub.h").click()
    expect(figure.locator('[data-look="more"]')).to_have_count(0)
    texts = {text.text for text in downloaded_svg(figure).findall(".//{*}text")}
    assert texts == {*users, "hub.h", "base.h", "includes"}


def test_a_node_adds_its_neighbours_and_back_restores_them_with_the_zoom(page, sample_site):
    figure = show(page, sample_site.url + PAGE)
    expect(node(figure, "gain.h")).to_have_count(0)
    figure.get_by_role("button", name="Expand").click()
    expect(node(figure, "stage.h").locator(".rf-node-more")).to_be_visible()
    node(figure, "stage.h").click()
    figure.get_by_role("button", name="Expand").click()
    figure.get_by_role("button", name="Zoom in").click()
    zoomed = width(figure)
    node(figure, "gain.h").press("Enter")
    expect(page.locator('[data-look="root"] > text')).to_have_text("gain.h")
    page.go_back()
    expect(figure.get_by_role("button", name="Reset")).to_be_visible()
    expect(node(figure, "gain.h")).to_have_count(1)
    assert width(figure) == pytest.approx(zoomed)


def test_the_focus_stays_on_an_expanded_node_that_has_no_link(page, sample_site):
    figure = show(page, sample_site.url + PAGE)
    figure.get_by_role("button", name="Expand").click()
    root = node(figure, "pipeline.h")
    expect(root.locator(".rf-node-more")).to_be_visible()
    root.press("Enter")
    expect(root.locator(".rf-node-more")).to_have_count(0)
    expect(root).to_be_focused()


def test_the_legend_shows_the_arrowhead_of_a_base(page, sample_site):
    page.goto(sample_site.url + "api/classripple_1_1Gain.html")
    page.locator(".rf-diagrams > summary").first.click()
    key = page.locator(FIGURE).first.get_by_label("Legend").get_by_text("derives from").locator("i")
    assert key.evaluate("key => getComputedStyle(key, '::after').content") == '"▷"'


@pytest.mark.parametrize("url", ["api/reforge/dependencies.html", "api/gain_8h.html#from=gain.h"])
def test_a_question_suggests_files_and_its_url_gives_the_answer(page, new_page, sample_site, url):
    page.goto(sample_site.url + url)
    page.get_by_label("a header").fill("gain")
    expect(page.get_by_role("option")).to_have_text(["src/gain.cpp", "include/ripple/stages/gain.h"])
    for key in ("ArrowDown", "ArrowDown", "Enter"):
        page.keyboard.press(key)
    other = new_page()
    other.goto(page.url)
    other.get_by_label("Files to rebuild").get_by_role("link", name="ripple.h").click()
    expect(other).to_have_url(re.compile("ripple_8h"))
    other.go_back()
    expect(other.get_by_label("a header")).to_have_value("include/ripple/stages/gain.h")


def test_a_diagram_that_loads_while_the_next_page_is_awaited_is_found(page, sample_site):
    page.set_viewport_size({"width": 1000, "height": 100})
    page.goto(sample_site.url + PAGE + "#details")
    page.evaluate("history.pushState(null, '', 'reforge/dependencies.html')")
    page.locator(".rf-diagrams[open]").first.get_by_role("tab").nth(1).click()
    expect(page.locator(f"{FIGURE} svg.rf-graph").first).to_be_visible()


def test_coverage_shades_only_what_was_measured(page, sample_site):
    figure = show(page, sample_site.url + PAGE)
    figure.get_by_role("button", name="Coverage").click()
    expect(node(figure, "buffer.h").locator(".rf-node-rate")).to_have_text("100.0%")
    expect(node(figure, "buffer.h")).to_have_attribute("data-tone", "good")
    assert node(figure, "vector").get_attribute("data-tone") is None


def test_why_one_file_includes_another_and_what_a_change_rebuilds(page, sample_site):
    page.goto(sample_site.url + "api/reforge/dependencies.html")
    page.get_by_label("one file").fill("gain.h")
    page.get_by_label("another").fill("pipeline.h")
    expect(page.locator(".rf-chain a")).to_have_text(
        [re.compile(f"/{n}.h") for n in ("gain", "stage", "pipeline")]
    )
    assert axe_violations(page) == []
    page.goto(sample_site.url + "api/gain_8h.html")
    page.get_by_role("tab", name="Impact").click()
    expect(page.get_by_label("Files to rebuild")).to_contain_text("include/ripple/ripple.h (directly)")


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_drawings_follow_the_palette_and_are_accessible(new_page, sample_site, scheme):
    page = new_page(viewport=PHONE, color_scheme=scheme)
    figure = show(page, sample_site.url + PAGE)
    fill = node(figure, "pipeline.h").locator("text").evaluate("text => getComputedStyle(text).fill")
    assert fill == page.evaluate("getComputedStyle(document.body).color")
    assert axe_violations(page, ".rf-diagrams") == []
    assert not scrolls_sideways(page)


def test_without_javascript_a_drawing_still_links(new_page, sample_site):
    page = new_page(java_script_enabled=False)
    page.goto(sample_site.url + PAGE)
    drawing = next(frame for frame in page.frames if frame.url.endswith("pipeline_8h__incl.svg"))
    drawing.get_by_text("buffer.h", exact=True).click()
    expect(page).to_have_url(sample_site.url + "api/buffer_8h.html")
