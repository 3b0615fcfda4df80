"""Rows of a summary table that do not stand for one plain member each."""

import pytest

from mkdocs_reforge.formats.doxygen.pages.reader import read_page
from tests.sample.generate import run_doxygen
from tests.support.reading import write_files
from tests.support.tools import needs, other_doxygen


def page_of(folder, code, name, version=None):
    program = other_doxygen(version) if version else needs("doxygen")
    options = {"INPUT": ".", "HAVE_DOT": "NO", "EXAMPLE_PATH": "", "IMAGE_PATH": "", "INCLUDE_PATH": ""}
    source = write_files(folder / "src", {"a.h": code})
    html = run_doxygen(folder / "html", source=source, program=program, EXTRACT_ALL="NO", **options)
    return read_page(name, (html / name).read_text())


@pytest.mark.parametrize("version", [None, "1.9.1", "1.13.2"])
def test_the_fields_of_an_unnamed_structure_are_nested_in_order(tmp_path, version):
    code = """/** An event. */
    struct Event {
        int tag; /**< Its kind. More about it. */
        union {
            struct { int x; /**< Across. In pixels. */ } mouse; /**< A click. Or a move. */
            int key; /**< A key. As a code. */
        } data; //!< What happened.
        int time; /**< When. In seconds. */
    };"""
    (section,) = page_of(tmp_path, code, "structEvent.html", version).sections
    rows = [(item.depth, item.signature.name or item.signature.type) for item in section.items]
    assert rows == [
        *[(0, "tag"), (0, "union {"), (1, "struct {"), (2, "x")],
        *[(1, "mouse"), (1, "key"), (0, "data"), (0, "time")],
    ]
    assert all(item.anchor for item in section.items if item.signature.name)


@pytest.mark.parametrize("version", [None, "1.9.1", "1.13.2", "1.18.0"])
def test_own_members_after_inherited_ones(tmp_path, version):
    code = """/** A base. */
    struct Base { void inherited(); //!< Old.
    };
    /** A class. */
    struct Derived : Base {
        void first(); //!< One.
        ///@{
        void grouped(); //!< Two.
    protected:
        int count; //!< Three.
        ///@}
    };"""
    page = page_of(tmp_path, code, "structDerived.html", version)
    assert {member.signature.name for member in page.members()} == {"first", "grouped", "count"}
    mentions = [each for section in page.sections for base in section.inherited for each in base.mentions]
    assert [each.signature.name for each in mentions] == ["inherited"]
