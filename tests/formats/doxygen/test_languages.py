"""Kinds and names in languages other than classic C++, checked against Doxygen's own XML."""

from xml.etree import ElementTree

import pytest

from mkdocs_reforge.formats.doxygen.pages.reader import read_page
from tests.sample.generate import run_doxygen
from tests.support.reading import doxygen_page, read, write_files
from tests.support.sites import run_program
from tests.support.tools import needs, other_doxygen

SOURCES = {
    "geo.cppm": """/** Geometry. */
export module geo.core;
/** The area. */
export int area(int side);
/** A shape. */
export struct Shape { /** Its size. */ union { int whole; /**< Whole. */ float part; /**< Part. */ }; };
""",
    "view.h": """/** A view. */
@interface View : NSObject
/** Its width. */
@property (nonatomic) int width;
/** Sets it up. */
- (id)initWithWidth:(int)w height:(int)h;
/** Makes one. */
+ (View *)make;
@end
""",
    "oven.py": 'class Oven:\n    """An oven."""\n    def fire(self, degrees):\n        """Fires it."""\n',
}


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("languages")
    options = {"INPUT": ".", "FILE_PATTERNS": "*", "GENERATE_XML": "YES", "XML_OUTPUT": folder / "xml"}
    source = write_files(folder / "src", SOURCES)
    run_doxygen(folder / "html", source=source, program=other_doxygen("1.13.2"), HAVE_DOT="NO", **options)
    return folder


def test_each_member_has_the_kind_and_name_that_doxygen_knows(folder):
    listed = ElementTree.parse(folder / "xml/index.xml").iter("member")
    theirs = {(member.findtext("name"), member.get("kind")) for member in listed}
    symbols = read(folder / "html").trees[0].reference.symbols
    ours = {(symbol.name, symbol.kind) for symbol in symbols if "#" in symbol.url}
    assert ours == {(name, kind) for name, kind in theirs if name and not name.startswith("@")}
    assert {("initWithWidth:height:", "function"), ("whole", "variable")} <= ours
    assert ("geo.core", "module") in {(symbol.qualified, symbol.kind) for symbol in symbols}


def test_the_markdown_export_marks_signatures_with_their_language(folder):
    run_program(folder, "mkdocs-reforge", "export", "markdown", "html", "-o", "out")
    assert "```python\nfire(" in (folder / "out/classoven_1_1Oven.md").read_text().replace("def ", "")
    assert "```cpp\nint whole" in (folder / "out/structShape.md").read_text()


def test_an_old_python_method_has_its_parameters_only_in_its_details():
    content = (
        '<table class="memberdecls"><tr><td class="memItemLeft">def</td><td class="memItemRight">'
        '<a class="el" href="#a1">fire</a></td></tr></table><a id="a1"></a><div class="memitem">'
        '<div class="memproto"><table class="memname"><tr><td class="memname">def Oven::fire</td><td>(</td>'
        '<td class="paramname">self, heat</td><td>)</td></tr></table></div><div class="memdoc"></div></div>'
    )
    (member,) = read_page("classOven.html", doxygen_page("Oven Class Reference", content)).members()
    assert (member.kind, member.signature.parameters) == ("function", ("self", "heat"))


def test_a_fortran_parameter_keeps_its_attributes(tmp_path):
    needs("doxygen")
    code = """module flow
contains
subroutine step(grid, value, target)
  real, dimension(3, 3), intent(inout) :: grid
  integer :: value
  character(len=*), optional :: target
end subroutine
real function speed(cell, n)
  double precision, intent(in) :: cell
  integer, value :: n
end function
end module
"""
    source = write_files(tmp_path / "src", {"flow.f90": code})
    options = {"INPUT": "flow.f90", "EXTRACT_ALL": "YES", "OPTIMIZE_FOR_FORTRAN": "YES", "WARNINGS": "NO"}
    html = run_doxygen(tmp_path / "html", source=source, HAVE_DOT="NO", **options)
    symbols = {symbol.name: symbol for symbol in read(html).trees[0].reference.symbols}
    assert [each.name for each in symbols["step"].parameters] == ["grid", "value", "target"]
    assert symbols["step"].parameters[0].type == "real, dimension(3, 3), intent(inout)"
    assert [each.name for each in symbols["speed"].parameters] == ["cell", "n"]
