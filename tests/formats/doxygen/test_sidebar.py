"""The rows of the sidebar, and the title of a source."""

import pytest

from tests.support.reading import doxygen_page, read, write_files


def labels(entries):
    return [(entry.label, labels(entry.children)) if entry.children else entry.label for entry in entries]


def class_page(name):
    content = '<a href="members.html">List of all members</a><table></table><hr>From:<ul><li>box.h</li></ul>'
    return doxygen_page(f"{name} Class Reference", content)


def index_page(title, rows):
    row = '<tr><td class="indexkey"><a class="el" href="{}">{}</a></td><td class="indexvalue"></td></tr>'
    return doxygen_page(title, f"<table>{''.join(map(row.format, rows, rows.values()))}</table>")


def navigation(folder, files):
    tree = write_files(folder, {"index.html": doxygen_page("Home", "")} | files)
    return labels(read(tree).trees[0].reference.navigation)


def test_a_flat_list_of_classes_is_nested_by_scope(tmp_path):
    classes = {
        "classa_1_1Box.html": "a::Box",
        "classa_1_1Box_1_1Lid.html": "a::Box::Lid",
        "classa_1_1Pair_3_01b_1_1Key_01_4.html": "a::Pair&lt; b::Key &gt;",
        "classFree.html": "Free",
    }
    files = {url: class_page(name) for url, name in classes.items()}
    assert navigation(tmp_path, files | {"annotated.html": index_page("Class List", classes)}) == [
        ("Class List", [("a", [("Box", ["Lid"]), "Pair< b::Key >"]), "Free"])
    ]


def test_neighbours_with_one_label_get_their_full_names(tmp_path):
    classes = {"classa_1_1Box.html": "a::Box", "classb_1_1Box.html": "b::Box"}
    files = {url: class_page(name) for url, name in classes.items()}
    hierarchy = index_page("Class Hierarchy", dict.fromkeys(classes, "Box"))
    assert navigation(tmp_path, files | {"hierarchy.html": hierarchy}) == [
        ("Class Hierarchy", ["a::Box", "b::Box"])
    ]


def test_many_pages_do_not_push_the_indexes_down(tmp_path):
    pages = {f"page{n}.html": f"Page {n}" for n in range(12)}
    files = {url: doxygen_page(title, "<p>Text</p>") for url, title in pages.items()}
    files |= {"pages.html": index_page("Related Pages", pages), "classBox.html": class_page("Box")}
    files["annotated.html"] = index_page("Class List", {"classBox.html": "Box"})
    assert navigation(tmp_path, files) == [("Pages", list(pages.values())), ("Class List", ["Box"])]


def test_indexes_that_all_bear_the_projects_title_get_their_own(tmp_path):
    page = (
        '<html><head><title>Demo - A Library</title><link href="doxygen.css"></head><body>'
        '<div class="contents"><ul><li>f() : <a class="el" href="index.html">Box</a></li></ul></div>'
    )
    files = dict.fromkeys(["functions.html", "globals.html"], page)
    assert navigation(tmp_path, files) == ["Class Members", "File Members"]


def titles(folder, projects, **options):
    home = doxygen_page("Home", "<p>Text</p>")
    trees = [
        write_files(folder / name, {"index.html": home.replace("Demo", p)}) for name, p in projects.items()
    ]
    return [tree.input.title for tree in read(*trees, **options).trees]


@pytest.mark.parametrize(
    ("projects", "expected"),
    [
        ({"a": "Kiln", "b": "Glaze API Documentation"}, ["Kiln API reference", "Glaze API reference"]),
        ({"v2": "Kiln", "v1": "Kiln"}, ["Kiln API reference", "v1"]),
        ({"a": "My Project"}, ["API reference"]),
    ],
)
def test_a_source_is_named_after_its_project(tmp_path, projects, expected):
    assert titles(tmp_path, projects) == expected


def test_a_given_title_is_kept(tmp_path):
    assert titles(tmp_path, {"a": "Kiln"}, title="API reference") == ["API reference"]
