"""`index.html`, `member.html` and `sections.html` escape by hand. Markup in each field must stay text."""

import re
import shutil
from html import escape
from urllib.parse import unquote

import pytest

#: It leaves an attribute with either kind of quote, and opens an element.
MARKUP = "\"'data-x=1><u/data-x=1>"
GAIN, BUFFER, GROUP = "classripple_1_1Gain.html", "classripple_1_1Buffer.html", "group__stages.html"
SIZE = "a0eb7633893e0e9e8eaf441ceeb77c000"
#: Each field's page, the text that the markup is added after, and the element and attribute that show it.
FIELDS = {
    "member anchor": (BUFFER, SIZE, ".rf-member", "id"),
    "link to a member": (BUFFER, SIZE, ".rf-member .rf-name", "href"),
    "member name": (BUFFER, r"(?:::|>)size(?= |</a> )", ".rf-member .rf-name", None),
    "member type": (BUFFER, r'(?:"memname"|"top")>std::size_t', ".rf-member h3 code", None),
    "parameter": (BUFFER, "<em>index", ".rf-member h3 code", None),
    "description": (BUFFER, "Makes a silent buffer", ".rf-member .rf-prose", None),
    "cross reference": (BUFFER, 'class="reference">Referenced by', ".rf-member .rf-refs", None),
    "file of a definition": (BUFFER, r'of file <a class="el" href="[^"]*">buffer', ".rf-source", "title"),
    "section title": (BUFFER, r"\nPublic Member Functions", "h2.rf-section", None),
    "section anchor": (BUFFER, '"pub-methods', "h2.rf-section", "id"),
    "inherited title": (GAIN, "Functions inherited from", ".rf-fold summary", None),
    "inherited name": (GAIN, ">~Stage", ".rf-row .rf-name", None),
    "inherited link": (GAIN, r"classripple_1_1Stage.html#\w+", ".rf-row .rf-name", "href"),
    "inherited brief": (GAIN, "Releases the stage", ".rf-row div", None),
    "enumerator name": (GROUP, "Keep", ".rf-values .rf-param", None),
    "enumerator anchor": (GROUP, r'"gga\w+', ".rf-values tr", "id"),
    "enumerator description": (GROUP, "It stays as it is", ".rf-values td + td", None),
    "index name": ("files.html", ">buffer.h", ".rf-index .rf-row > span", None),
    "index description": ("files.html", "What every program needs", ".rf-index .rf-row > div", None),
}
#: Fields whose reader may refuse the markup, or encode it. They need only be harmless.
REFUSABLE = {
    "label": (BUFFER, 'class="mlabel">explicit'),
    "link to a definition": (BUFFER, r"_source.html#l\d+"),
    "index link": ("files.html", "buffer_8h.html"),
    "index link to a listing": ("files.html", "buffer_8h_source.html"),
    "index kind": ("annotated.html", 'class="icon">C'),
    "page kind": (GAIN, r"ripple::Gain Class(?= Reference<)"),
}


@pytest.fixture(scope="module")
def pages(sample, build_site, tmp_path_factory):
    """Each field's page as it is published. Each has a tree of its own, so that no field hides another."""
    folder = tmp_path_factory.mktemp("trees")
    sources, urls = [], {}
    for number, (field, (name, pattern, *_)) in enumerate((FIELDS | REFUSABLE).items()):
        tree = folder / f"tree{number}"
        tree.mkdir()
        for page in ["index.html", name, BUFFER, "classripple_1_1Stage.html", "buffer_8h_source.html"]:
            shutil.copy(sample.html / page, tree)
        added = "#" + MARKUP if pattern.endswith(".html") else MARKUP
        text, count = re.subn(pattern, rf"\g<0>{escape(added)}", (tree / name).read_text("utf-8"))
        assert count, field
        (tree / name).write_text(text, "utf-8")
        sources.append({"path": tree, "mount": tree.name})
        urls[field] = f"{tree.name}/{name}"
    site = build_site(sources, check=False)  # The trees are incomplete, which causes warnings.
    return {field: site.soup(url) for field, url in urls.items()}


@pytest.mark.parametrize("field", FIELDS | REFUSABLE)
def test_markup_adds_no_element_or_attribute(pages, field):
    assert pages[field].select(".rf-member, .rf-row")
    assert pages[field].select("u, [data-x]") == []


@pytest.mark.parametrize("field", FIELDS)
def test_markup_is_shown_as_it_was_written(pages, field):
    selector, attribute = FIELDS[field][2:]
    nodes = pages[field].select(selector)
    values = [unquote(node.get(attribute, "")) if attribute else node.text for node in nodes]
    assert any(MARKUP in value.replace(" ", "") for value in values), values
