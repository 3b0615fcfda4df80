import pytest

from mkdocs_reforge.model.settings import Source
from mkdocs_reforge.pipeline import analyse_project
from tests.support.coverage import project_of


@pytest.fixture(scope="module")
def names(sample):
    with project_of(sample.coverage, sample.html, Source(paths=(sample.html,), mount="v1")) as (
        build,
        project,
    ):
        return analyse_project(build, project).names()


@pytest.mark.parametrize(
    ("name", "url"),
    [
        ("ripple::Buffer", "api/classripple_1_1Buffer.html"),
        ("::ripple::Buffer", "api/classripple_1_1Buffer.html"),
        ("Buffer", "api/classripple_1_1Buffer.html"),
        ("v1:ripple::Buffer", "v1/classripple_1_1Buffer.html"),
        ("ripple", "api/namespaceripple.html"),
        ("buffer.h", "api/buffer_8h.html"),
        ("core/buffer.h", "api/buffer_8h.html"),
        ("src/gain.cpp", "api/gain_8cpp.html"),
        ("coverage:gain.cpp", "coverage/src/gain.cpp.gcov.html"),
        ("Ready-made stages", "api/group__stages.html"),
    ],
)
def test_pages(names, name, url):
    assert [found.url for found in names.find(name)] == [url]


@pytest.mark.parametrize(
    ("name", "signatures"),
    [
        ("Buffer::size()", ["std::size_t size() const noexcept"]),
        ("Buffer(std::size_t)", ["Buffer(std::size_t size = 0)"]),
        ("Buffer::operator[](std::size_t)", ["T & operator[](std::size_t index)"]),
        ("Buffer::operator [] (std::size_t) const", ["const T & operator[](std::size_t index) const"]),
        (
            "ripple::Buffer::operator[]",
            ["T & operator[](std::size_t index)", "const T & operator[](std::size_t index) const"],
        ),
        ("RIPPLE_VERSION", ["#define RIPPLE_VERSION 204"]),
        ("Overflow::Clip", ["Clip"]),
    ],
)
def test_members(names, name, signatures):
    assert [found.symbol.signature for found in names.find(name)] == signatures


@pytest.mark.parametrize(
    ("name", "meant"),
    [
        ("ripple::Bufer", "'ripple::Buffer'"),
        ("other::Buffer::size", "'ripple::Buffer::size'"),
        ("process", "'ripple::Filter::process' or 'ripple::Gain::process'"),
        ("Buffer::operator[](int)", "'ripple::Buffer::operator[](std::size_t)'"),
        ("core/bufer.h", "'include/ripple/core/buffer.h'"),
    ],
)
def test_a_name_that_fits_no_one_symbol_gets_advice(names, name, meant):
    assert names.find(name) == []
    assert names.advice(name).startswith(f"Did you mean {meant}")


def test_a_name_like_no_other_gets_no_advice(names):
    assert names.advice("zzzz") == ""
