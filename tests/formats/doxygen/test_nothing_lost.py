"""What no record of the reader takes is kept, and nothing of the old frame is."""

import random
import re

import pytest
from bs4 import BeautifulSoup
from selectolax.lexbor import LexborHTMLParser

from mkdocs_reforge.formats.doxygen.pages.reader import read_page
from mkdocs_reforge.formats.doxygen.summaries import summarise
from mkdocs_reforge.reference.pages import PageContext, render_page
from mkdocs_reforge.rendering.templates import Templates
from tests.sample.generate import run_doxygen
from tests.support.reading import doxygen_page, write_files
from tests.support.tools import needs

#: Doxygen's own headings, controls and diagrams, which are replaced whole.
REPLACED = ".memtitle, .dynheader, .dyncontent, .ttc, .levels, .toc"
ADDITIONS = ["<div>{}</div>", '<table class="bindings"><tr><th>Python:</th></tr><tr><td>{}</td></tr></table>']


def shown(name, text):
    page = read_page(name, text)
    kind = "class" if page.sections else "prose"
    content = render_page(
        Templates(), page, PageContext(name, kind, page.title, summarise(page).symbol), None
    ).content
    return BeautifulSoup(content, "html.parser").get_text(" ")


@pytest.mark.parametrize("seed", range(8))
def test_a_block_that_a_script_added_is_kept_wherever_it_stands(sample, seed):
    chance = random.Random(seed)
    pages = [
        path for path in sorted(sample.html.glob("*.html")) if 'class="memitem"' in path.read_text("latin-1")
    ]
    for path in chance.sample(pages, 8):
        document = LexborHTMLParser(path.read_text("latin-1"))
        replaced = {inner.mem_id for node in document.css(REPLACED) for inner in node.traverse()}
        places = [node for node in document.css(".contents :is(div, td)") if node.mem_id not in replaced]
        words = [f"added{number}word" for number in range(min(12, len(places)))]
        for word, place in zip(words, chance.sample(places, len(words)), strict=True):
            place.insert_child(LexborHTMLParser(chance.choice(ADDITIONS).format(word)).css("body > *")[0])
        text = shown(path.name, document.html)
        lost = [word for word in words if word not in text]
        assert not lost, [re.search(f"(?s).{{130}}{word}", document.html)[0] for word in lost]


def test_what_was_added_is_no_part_of_a_name_or_a_signature():
    page = read_page(
        "a_8h.html",
        doxygen_page(
            "a.h File Reference",
            '<a id="a1"></a><div class="memitem"><div class="memproto"><table class="memname"><tr>'
            '<td class="memname">enum Shape</td></tr></table><p>Python: cv.Shape</p></div>'
            '<div class="memdoc">'
            '<table class="fieldtable"><tr><td class="fieldname"><a id="a2"></a>RECT '
            "<div>Python: cv.RECT</div></td>"
            '<td class="fielddoc">Four corners.</td></tr></table></div></div>',
        ),
    )
    assert [symbol.name for symbol in summarise(page).members] == ["Shape", "RECT"]
    (member,) = page.members()
    assert "cv.Shape" in member.description
    assert "cv.RECT" in member.values[0].description


def test_enums_that_doxygen_merged_keep_each_description_and_list_a_value_once(tmp_path):
    needs("doxygen")
    code = "/** @file */\n/** A state. */\ntypedef enum {{ RUN /**< {} */, STOP /**< Stopped. */ }} state;\n"
    source = write_files(tmp_path / "src", {"a.c": code.format("Decoding."), "b.c": code.format("Encoding.")})
    options = {"INPUT": ".", "HAVE_DOT": "NO", "EXAMPLE_PATH": "", "IMAGE_PATH": "", "INCLUDE_PATH": ""}
    page = run_doxygen(tmp_path / "html", source=source, **options) / "a_8c.html"
    original, text = page.read_text(), shown(page.name, page.read_text())
    assert all(word in text for word in ("Decoding", "Encoding") if word in original)
    assert text.count("RUN") == text.count("Stopped") == 1


def test_the_frame_stays_out_when_a_stray_end_tag_closes_the_content_early():
    text = doxygen_page("Guide", "<p>First.</p></div><p>Second.</p>")
    text = text.replace("<body>", "<body><div>Take our survey</div><label>Toggle the menu</label>")
    text = text.replace("</body>", "<p>Copyright</p></body>")
    assert shown("guide.html", text).split()[1:] == ["First.", "Second."]


@pytest.mark.parametrize("left_open", ['<div class="header">', '<div class="nav">', "<form>"])
def test_the_content_stays_when_the_projects_header_leaves_an_element_open(left_open):
    text = doxygen_page("Guide", "<p>First.</p></div><p>Second.</p>").replace(
        "<body>", f"<body>{left_open}Menu"
    )
    assert shown("guide.html", text).split()[1:] == ["First.", "Second."]


def test_links_of_the_search_box_are_not_breadcrumbs():
    trail = (
        '<div id="nav-path" class="navpath"><ul><li class="navelem"><a href="index.html">kiln</a></li>'
        '<div id="MSearchSelectWindow"><a href="javascript:void(0)">Variables</a></div></ul></div>'
    )
    page = read_page("p.html", doxygen_page("Title", "<p>Text.</p>").replace("</body>", f"{trail}</body>"))
    assert [link.label for link in page.trail] == ["kiln"]
