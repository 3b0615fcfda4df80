"""Only what pages refer to is published, only from inside the source, and none of it can run."""

import gzip

import pytest

from tests.support.reading import doxygen_page, write_files

SVG = """<svg xmlns="http://www.w3.org/2000/svg" xmlns:x="http://www.w3.org/1999/xlink" onload="run()">
<script>run()</script><foreignObject><p>run()</p></foreignObject><style>@import "run()";</style>
<a x:href="javascript:run()"><set attributeName="href" to="javascript:run()"/>
<circle r="4" fill="url(#g)"/></a></svg>"""
LINKED = ["shown.png", "drawing.svg", "notes%20%C3%A9.txt", "packed.txt", "tool.js", "active.xml"]
ACTIVE = {
    "wide.xml": '<?xml version="1.0"?><a xmlns="http://www.w3.org/1999/xhtml"/>'.encode("utf-16-le"),
    "default.xml": '<!DOCTYPE a [<!ATTLIST a xmlns CDATA "http://www.w3.org/1999/&#120;html">]><a/>',
    "list.xspf": '<a xmlns="http://www.w3.org/1999/xhtml"/>',
    "untyped": "<b onmouseover=run()>",
    "search.php": "<?php run() ?>",
}
OUT_OF_BOUNDS = ["../secret.txt", ".env", "link.txt", "hidden.txt", "%2e%2e/secret.txt"]


@pytest.fixture(scope="module")
def site(tmp_path_factory, build_site):
    folder = tmp_path_factory.mktemp("input")
    links = "".join(f'<a href="{name}">{name}</a> ' for name in [*LINKED, *ACTIVE, *OUT_OF_BOUNDS])
    files = {
        "index.html": doxygen_page("Start", links),
        "shown.png": b"\x89PNG\0",
        "unused.png": b"\x89PNG\0",
        "drawing.svg": SVG,
        "notes é.txt": "<script> is only text here",
        "packed.txt.gz": gzip.compress(b"unpacked"),
        "tool.js": "run()",
        "active.xml": '<script xmlns="http://www.w3.org/1999/xhtml">run()</script>',
        ".env": "SECRET",
        "../secret.txt": "SECRET",
    }
    tree = write_files(folder / "html", files | ACTIVE)
    (tree / "link.txt").symlink_to(folder / "secret.txt")
    (tree / "hidden.txt").symlink_to(".env")
    return build_site([tree], check=False)


def test_only_files_that_pages_refer_to_come_along(site):
    published = {path.name for path in (site.folder / "api").iterdir() if path.is_file()}
    published -= {"objects.inv", "doxygen.tag"}
    assert published == {"index.html", "shown.png", "drawing.svg", "notes é.txt", "packed.txt"}
    assert site.text("api/packed.txt") == "unpacked"


def test_nothing_hidden_or_outside_is_published(site):
    assert not [path for path in site.folder.rglob("*") if path.is_file() and b"SECRET" in path.read_bytes()]


def test_an_svg_still_draws_but_cannot_run(site):
    svg = site.text("api/drawing.svg")
    assert "run()" not in svg
    assert '<circle r="4" fill="url(#g)"' in svg


def test_what_is_held_back_is_a_warning(site):
    assert site.status == 1
    assert "active.xml: is markup that a browser would run" in site.log
    assert "tool.js: is a script" in site.log
    assert all(f"{name}: is " in site.log for name in ACTIVE)
