import pytest
from selectolax.lexbor import LexborHTMLParser

from mkdocs_reforge.formats.doxygen.pages.figures import take_figures

AREA = '<area shape="rect" href="classBase.html" alt="{}" coords="5,5,60,32"/>'
LEGEND = '<center><span class="legend">[<a href="graph_legend.html">legend</a>]</span></center>'


def take(html, page="classTask.html"):
    content = LexborHTMLParser(f'<div class="contents">{html}</div>').css_first("div.contents")
    return take_figures(content, page), " ".join(content.text().split()), content


def section(picture, after=""):
    return (
        '<div class="dynheader">Diagramm:</div><div class="dynsummary"></div>'
        f'<div class="dyncontent"><div class="center">{picture}</div>{after}</div>'
    )


@pytest.mark.parametrize(
    ("picture", "kind", "anchor"),
    [
        ('<img src="a_8h__incl.png">', "include", ""),
        ('<iframe src="a_8h__dep__incl.svg"><p>No SVG</p></iframe>', "included-by", ""),
        ('<object data="classTask__coll__graph.svg"></object>', "collaboration", ""),
        ('<img src="classTask_a1f_icgraph.png">', "caller", "a1f"),
        ('<img src="dir_0a1b_dep.png">', "directory", ""),
        ('<img src="a00007.png" usemap="#aTask_inherit__map">', "inheritance", ""),
        ('<img src="a00007.png" usemap="#atask_8hdep">', "included-by", ""),
        ('<iframe src="a00007.svg"></iframe>', None, ""),
    ],
)
def test_a_diagram_leaves_with_its_caption_and_legend(picture, kind, anchor):
    figures, text, content = take(f"<p>Before</p>{section(picture, LEGEND)}<p>After</p>")
    assert [(figure.kind, figure.anchor) for figure in figures] == [(kind, anchor)]
    assert text == "BeforeAfter"
    assert [node.tag for node in content.iter()] == ["p", "p"]


@pytest.mark.parametrize(("alt", "kind", "by_dot"), [("Base", "inheritance", False), ("", "group", True)])
def test_a_picture_named_as_its_page_is_told_by_its_map(alt, kind, by_dot):
    image_map = f'<map name="m">{AREA.format(alt)}</map>'
    (figure,), _, _ = take(section('<img src="classTask.png" usemap="#m">', image_map))
    assert (figure.kind, figure.by_dot, figure.map.boxes[0].url) == (kind, by_dot, "classBase.html")


def test_the_markup_of_doxygen_1_4():
    html = (
        "<p>Text</p>Inheritance diagram for Task:<p><center>"
        '<img src="classTask__inherit__graph.png" usemap="#m">'
        f'</center><map name="m">{AREA.format("")}</map>'
        '<center><font size="2">[<a href="graph_legend.html">legend</a>]</font></center>'
        '<a href="x.html">Members</a>'
    )
    (figure,), text, _ = take(html)
    assert (figure.kind, len(figure.map.boxes), text) == ("inheritance", 1, "TextMembers")


def test_a_caption_whose_picture_was_never_drawn_goes():
    assert take('<div class="dynheader">Call graph:</div><div class="dynsection">\n</div>Text')[:2] == (
        [],
        "Text",
    )


def test_an_authors_pictures_stay():
    html = (
        '<div class="image"><center><img src="old_8h__incl.png"></center></div>'
        '<div class="dotgraph"><img src="dot_inline_dotgraph_1.png" usemap="#x"></div>'
        '<center><img src="photo.png"></center>'
    )
    figures, _, content = take(html)
    assert (figures, len(content.css("img"))) == ([], 3)
