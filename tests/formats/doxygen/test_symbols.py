import pytest

from mkdocs_reforge.model.navigation import walk
from mkdocs_reforge.model.symbols import Parameter
from tests.support.oracles import missing_from_search_data
from tests.support.reading import doxygen_page, read, write_files


@pytest.fixture(scope="module")
def reference(sample):
    return read(sample.html).trees[0].reference


def named(reference, qualified):
    return [symbol for symbol in reference.symbols if symbol.qualified == qualified]


def test_a_class_template(reference):
    (buffer,) = named(reference, "ripple::Buffer")
    assert (buffer.kind, buffer.name, buffer.url) == ("class", "Buffer", "classripple_1_1Buffer.html")
    assert buffer.template_parameters == ("typename T",)
    assert buffer.brief == "A block of samples that owns its memory."
    assert buffer.defined.file == "buffer.h"


def test_overloads_are_each_a_symbol(reference):
    sized, listed = named(reference, "ripple::Buffer::Buffer")
    assert sized.parameters == (Parameter("std::size_t", "size", "0"),)
    assert "explicit" in sized.qualifiers
    assert sized.url != listed.url


def test_qualifiers_access_and_deprecation(reference):
    assert {"const", "noexcept"} <= set(named(reference, "ripple::Buffer::size")[0].qualifiers)
    assert named(reference, "ripple::Buffer::samples_")[0].access == "private"
    assert named(reference, "ripple::Filter::step")[0].access == "protected"
    assert 0 < sum(symbol.deprecated for symbol in reference.symbols) < 5


def test_a_member_of_a_group_keeps_its_scope(reference):
    (clip,) = named(reference, "ripple::Overflow::Clip")
    assert (clip.kind, clip.url.partition("#")[0]) == ("enumerator", "group__stages.html")


def test_files_have_their_paths(reference):
    assert named(reference, "include/ripple/core/buffer.h")[0].kind == "file"
    assert reference.listings["buffer_8h_source.html"] == "include/ripple/core/buffer.h"


def test_the_sidebar_is_the_same_without_a_navtree(reference, sample, tmp_path):
    pages = {path.name: path.read_bytes() for path in sample.html.glob("*.html")}
    derived = read(write_files(tmp_path, pages)).trees[0].reference.navigation
    assert [entry.url for entry in derived] == [entry.url for entry in reference.navigation]
    assert {entry.url for entry in walk(derived)} == {entry.url for entry in walk(reference.navigation)}


@pytest.mark.parametrize("name", ["functions_list.html", "classic_mode.html", "interface_design.html"])
def test_prose_whose_name_looks_like_something_else(name, tmp_path):
    text = '<div class="textblock"><p>Words.</p></div>'
    page = (
        read(write_files(tmp_path, {name: doxygen_page("Classic design", text)}))
        .trees[0]
        .reference.pages[name]
    )
    assert (page.kind, page.symbol) == ("prose", None)


@pytest.mark.corpus
@pytest.mark.parametrize("name", ["libeigen3-doc", "rapidjson-doc", "libpcl-doc", "libarm-compute-doc"])
def test_the_symbols_of_a_trees_own_search_data(name, corpus):
    total, missing = missing_from_search_data(corpus(name), read(corpus(name)).trees[0].reference)
    assert total > 100
    assert len(missing) <= 0.005 * total, missing[:20]


def test_a_class_in_no_index_with_a_name_too_long_for_its_file(tmp_path):
    name = "shapes::Outer< T >::Hidden::Helper< Key, Field[N], N >"
    page = doxygen_page(f"{name} Struct Template Reference".replace("<", "&lt;"), "<p>Copies a field.</p>")
    files = {"index.html": doxygen_page("Home", ""), f"structshapes_1_1{'_outer' * 14}{'0f' * 16}.html": page}
    (symbol,) = read(write_files(tmp_path, files)).trees[0].reference.symbols
    assert (symbol.kind, symbol.qualified) == ("struct", name.replace("< T >", ""))
