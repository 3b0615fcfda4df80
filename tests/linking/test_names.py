"""What a name can be in links and embeds, on trees that Doxygen makes for the test."""

import re

import pytest

from mkdocs_reforge.names.typedefs import typedefs_of_classes
from mkdocs_reforge.pipeline import analyse_project
from tests.sample.generate import run_doxygen
from tests.support import sites
from tests.support.coverage import project_of
from tests.support.reading import write_files
from tests.support.tools import needs

LIBRARY = {
    "radio.h": """/** @file */
        struct Radio { Radio(); void send(); void begin(); };
        struct Chip : Radio { void begin(int); };
        struct SmallChip : Chip {};
        template <class T> struct List { void add(T); };
        template <> struct List<bool> { void flip(); };
        struct Names : List<int> {};
        typedef SmallChip Tiny;
        typedef Radio *Handle;
        namespace lab {
        struct Radio { void tune(); };
        typedef Radio Near;
        typedef ::Radio Far;
        typedef List<List<int> > Table;
        using Grid = Table;
        template <class T> using Row = List<T>;
        template <class Chip> using Same = Chip;
        }
        /** @page start Getting started
            @section wiring Wiring
            Connect the pins.
            @subsection power Power
            Use three volts.
            @section next What next
            Send something.
            <h2>Without a label</h2> */""",
    "kiln.h": "/** @file */\nint kiln_send_frame(int n);",
    "kiln.c": '/** @file */\n#include "kiln.h"\nint kiln_send_frame(const int n) { return n; }',
}


def doxygen(folder, files, **options):
    needs("doxygen")
    write_files(folder, files)
    defaults = {"EXAMPLE_PATH": "", "IMAGE_PATH": "", "INCLUDE_PATH": "", "HAVE_DOT": "NO", "WARNINGS": "NO"}
    defaults |= {"INPUT": " ".join(files), "EXTRACT_ALL": "YES", "WARN_AS_ERROR": "NO"}
    return run_doxygen(folder / "html", source=folder, **defaults | options)


@pytest.fixture(scope="module")
def library(tmp_path_factory):
    return doxygen(tmp_path_factory.mktemp("library"), LIBRARY)


@pytest.fixture(scope="module")
def names(library):
    with project_of(library) as (build, project):
        return analyse_project(build, project).names()


@pytest.mark.parametrize(
    ("name", "qualified"),
    [
        ("SmallChip::send()", "Radio::send"),
        ("SmallChip::begin", "Chip::begin"),
        ("api:Chip::send", "Radio::send"),
        ("Names::add", "List::add"),
        ("Tiny::send", "Radio::send"),
        ("Near::tune", "lab::Radio::tune"),
        ("lab::Far::send", "Radio::send"),
        ("Grid::add", "List::add"),
        ("Row<int>::add", "List::add"),
        ("List<T>", "List"),
        ("List<std::pair<int, int>>::add(T)", "List::add"),
        ("List<bool>", "List< bool >"),
        ("List::flip", "List< bool >::flip"),
        ("getting started", "Getting started"),
        ("Wiring", "Getting started/Wiring"),
        ("Getting started/Power", "Getting started/Power"),
    ],
)
def test_a_name_finds_one_thing(names, name, qualified):
    assert [found.symbol.qualified for found in names.find(name)] == [qualified]


@pytest.mark.parametrize("name", ["Chip::Radio()", "Radio::add", "SmallChip::absent"])
def test_what_a_class_does_not_inherit_is_not_found(names, name):
    assert names.find(name) == []


@pytest.mark.parametrize("name", ["Handle::send", "Near::send", "Far::tune", "Same::begin"])
def test_a_typedef_has_only_the_members_of_its_own_class(names, name):
    assert names.find(name) == []


def test_a_c_function_is_one_symbol_in_its_header(names):
    (found,) = names.find("kiln_send_frame")
    assert found.url.startswith("api/kiln_8h.html#")


def test_advice_forgives_a_typo_in_a_name_without_its_prefix(names):
    assert names.advice("sned_frame") == "Did you mean 'kiln_send_frame'?"


def test_a_section_is_embedded_with_its_subsections(library, build_site):
    site = build_site([library], pages={"index.md": "@reforge symbol Wiring"})
    text = site.soup("index.html").select_one(".rf-embed").text
    assert " ".join(text.split()) == "From Wiring Connect the pins. Power Use three volts."


def test_a_heading_without_a_label_is_linked_but_is_in_no_inventory(library, build_site):
    site = build_site([library], pages={"index.md": "[Without a label][]"})
    page, _, anchor = site.soup("index.html").select_one("a.autorefs")["href"].partition("#")
    assert site.soup(page).find(id=anchor).text.startswith("Without a label")
    assert "Wiring" in site.text("api/doxygen.tag")
    assert "Without a label" not in site.text("api/doxygen.tag")


def test_a_typedef_in_a_namespace_that_is_also_a_python_package(tmp_path):
    files = {
        "kiln.py": "def fire(): pass",
        "kiln.h": "namespace kiln { struct Oven { void heat(); }; typedef Oven Small; typedef int Count; }",
    }
    with project_of(doxygen(tmp_path, files)) as (_, project):
        found = typedefs_of_classes(project.trees[0].reference)
    assert {name.replace(".", "::"): class_[-4:] for name, class_ in found.items()} == {"kiln::Small": "Oven"}


def test_a_class_in_a_specialisation_keeps_its_arguments_when_its_file_name_is_cut_short(tmp_path):
    first = "A_first_parameter_with_a_name_that_is_long_enough_for_doxygen_to_cut_the_name_of_the_file"
    code = f"""struct nil;
        template <class {first}, class B> struct Signal {{ struct Slot {{}}; }};
        template <class {first}> struct Signal<{first}, nil> {{ struct Slot {{}}; }};"""
    with project_of(doxygen(tmp_path, {"a.h": code})) as (_, project):
        slots = {symbol.qualified for symbol in project.trees[0].reference.symbols if symbol.name == "Slot"}
    assert slots == {"Signal::Slot", f"Signal< {first}, nil >::Slot"}


def test_a_link_that_leaves_its_tree_and_comes_back_follows_it_to_its_mount(tmp_path, build_site):
    code = '/** See <a href="../html/structB.html">the other</a>. */ struct A {}; struct B {};'
    site = build_site([doxygen(tmp_path / "lib", {"a.h": code})])
    assert site.soup("api/structA.html").find("a", string="the other")["href"] == "structB.html"


def test_a_badge_counts_every_overload(sample, build_site):
    site = build_site([sample.html, sample.coverage], pages={"index.md": "@reforge badge Pipeline::run"})
    members = site.soup("api/classripple_1_1Pipeline.html").select(".rf-member")
    badges = [m.select_one("a.rf-badge") for m in members if m.select_one(".rf-name").text == "run"]
    counts = [re.match(r"(\d+) of (\d+)", badge["title"]).groups() for badge in badges]
    hit, found = (sum(map(int, column)) for column in zip(*counts, strict=True))
    assert len(counts) == 2
    assert site.soup("index.html").select_one(".rf-embed .rf-badge")["title"].startswith(f"{hit} of {found} ")


@pytest.mark.parametrize("address", ["../../core/html", "../elsewhere", "https://example.org/core"])
def test_trees_that_link_through_a_tag_file_follow_each_other_to_their_mounts(address, tmp_path, build_site):
    tags = tmp_path / "core.tag"
    core = doxygen(tmp_path / "core", {"buffer.h": "struct Buffer { void fill(); };"}, GENERATE_TAGFILE=tags)
    socket = {"socket.h": "/** Calls Buffer::fill(). */ struct Socket : Buffer {};"}
    net = doxygen(tmp_path / "net", socket, TAGFILES=f"{tags}={address}", CREATE_SUBDIRS="YES")
    pages = {"index.md": "[fill][Socket::fill]"}
    site = build_site([{"path": core, "mount": "libs/core"}, {"path": net, "mount": "net"}], pages=pages)
    assert sites.dead_links(site.folder) == []
    assert 'href="libs/core/structBuffer.html#' in site.text("index.html")
    (subclass,) = site.soup("libs/core/structBuffer.html").select('.rf-preamble a[href*="net/"]')
    assert subclass.text == "Socket"
    page = site.text(subclass["href"].removeprefix("../../"))
    assert 'href="../../../libs/core/structBuffer.html#' in page
    assert address not in page
