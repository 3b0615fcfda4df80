"""Real Sphinx and Doxygen runs link into the sample's site."""

import zlib
from xml.etree import ElementTree

from bs4 import BeautifulSoup

from mkdocs_reforge.linking.inventories import Named, doxygen_tags, sphinx_inventory
from tests.sample.generate import run_doxygen
from tests.support.reading import write_files
from tests.support.sites import run_module
from tests.support.tools import needs

#: Each reference, and the name that its link must arrive at.
ROLES = {
    ":cpp:class:`ripple::Buffer`": "ripple::Buffer",
    ":cpp:struct:`ripple::Pipeline::Statistics`": "ripple::Pipeline::Statistics",
    ":cpp:func:`ripple::Pipeline::run`": "run",
    ":cpp:func:`ripple::peak`": "ripple::peak",
    ":cpp:member:`ripple::Pipeline::Statistics::blocks`": "blocks",
    ":cpp:type:`ripple::Block`": "ripple::Block",
    ":cpp:enum:`ripple::Overflow`": "ripple::Overflow",
    ":cpp:enumerator:`ripple::Overflow::Clip`": "Clip",
    ":c:macro:`RIPPLE_VERSION`": "RIPPLE_VERSION",
    ":external:doc:`smoothing`": "Smoothing a noisy signal",
    ":external:ref:`choosing`": "Choosing a filter",
    ":external:doc:`src/gain.cpp`": "src/gain.cpp",
}
REFS = {
    "ripple::Buffer": "ripple::Buffer",
    "ripple::Pipeline::run()": "run",
    "ripple::Gain::process(Block&)": "process",
    "ripple::peak": "ripple::peak",
    "ripple::Block": "ripple::Block",
    "ripple::Overflow": "ripple::Overflow",
    "RIPPLE_VERSION": "RIPPLE_VERSION",
    "gain.h": "include/ripple/stages/gain.h",
    "stages": "Ready-made stages",
    "smoothing": "Smoothing a noisy signal",
    "choosing": "Choosing a filter",
}


def arrivals(site, path, selector):
    """The name at the end of each link."""
    names = []
    for link in BeautifulSoup(path.read_bytes(), "html.parser").select(selector):
        url, _, anchor = link["href"].removeprefix(site.url).partition("#")
        page = site.soup(url)
        name = (
            page.find(id=anchor).select_one(".rf-name, .rf-param") or page.find(id=anchor)
            if anchor
            else page.select_one(".rf-page h1")
        )
        names.append(name.text.strip().removesuffix("¶"))
    return names


def test_sphinx_links_into_the_site(sample_site, tmp_path):
    mapping = {"ripple": (f"{sample_site.url}api/", str(sample_site.folder / "api/objects.inv"))}
    config = f"extensions = ['sphinx.ext.intersphinx']\nintersphinx_mapping = {mapping!r}"
    write_files(tmp_path, {"conf.py": config, "index.rst": "Title\n=====\n\n" + "\n\n".join(ROLES)})
    run_module(tmp_path, "sphinx", "--nitpicky", "--fail-on-warning", ".", "out")
    assert arrivals(sample_site, tmp_path / "out/index.html", ".body a.external") == list(ROLES.values())


def test_doxygen_links_into_the_site(sample_site, tmp_path):
    needs("doxygen")
    references = "\n".join(f"- \\ref {name}" for name in REFS)
    write_files(
        tmp_path,
        {"user.h": f"/** \\mainpage\n{references}\n*/\n/// Mine.\nclass Echo : public ripple::Gain {{}};"},
    )
    tags = f'"{sample_site.folder}/api/doxygen.tag={sample_site.url}api"'
    options = {
        "EXAMPLE_PATH": "",
        "IMAGE_PATH": "",
        "INCLUDE_PATH": "",
        "HAVE_DOT": "NO",
        "WARN_AS_ERROR": "YES",
    }
    html = run_doxygen(tmp_path / "html", source=tmp_path, INPUT="user.h", TAGFILES=tags, **options)
    assert arrivals(sample_site, html / "index.html", ".textblock a[href]") == list(REFS.values())
    assert "ripple::Stage" in arrivals(sample_site, html / "classEcho.html", ".inherit_header a[href]")


def test_the_tag_file_says_what_is_virtual_as_doxygens_own_does(sample_site, tmp_path):
    needs("doxygen")
    run_doxygen(tmp_path / "html", GENERATE_TAGFILE=tmp_path / "own.tag", HAVE_DOT="NO")

    def virtuals(path):
        members = ElementTree.parse(path).iterfind(".//member[@virtualness]")
        return {(m.findtext("anchorfile"), m.findtext("name"), m.get("virtualness")) for m in members}

    theirs = virtuals(tmp_path / "own.tag")
    assert {virtualness for *_, virtualness in theirs} == {"virtual", "pure"}
    ours = virtuals(sample_site.folder / "api/doxygen.tag")
    assert ours >= theirs
    # Doxygen's file leaves out the overrides that do not repeat the keyword.
    assert {name for _, name, _ in ours} == {name for _, name, _ in theirs}


def rows(*names):
    return zlib.decompress(sphinx_inventory("A\nB", list(names)).split(b"\n", 4)[4]).decode().splitlines()


def test_c_and_python_have_their_domains():
    assert "box.size c:member 1 a%20b.html#a%24 -" in rows(
        Named("box", "box", "struct", "a b.html"), Named("size", "box::size", "variable", "a b.html#a$")
    )
    assert rows(
        Named("kit", "kit", "namespace", "n.html"),
        Named("run", "kit.run", "function", "n.html#a"),
        Named("Box", "kit.Box", "class", "c.html"),
        Named("open", "kit.Box.open", "function", "c.html#a"),
    ) == [
        "kit py:module 1 n.html -",
        "kit.run py:function 1 n.html#a -",
        "kit.Box py:class 1 c.html -",
        "kit.Box.open py:method 1 c.html#a -",
    ]


def test_names_stay_text():
    name = 'operator<"&\x01'
    tags = doxygen_tags([Named(name, name, "function", 'a.html#"', f"T<U> {name}(V &v)")], {})
    member = ElementTree.fromstring(tags).find("compound/member")
    assert [field.text for field in member] == ["T<U>", name[:-1], "a.html", '"', "(V &v)"]
    assert rows(Named("a\nb", "a\nb", "function", "a.html")) == []
