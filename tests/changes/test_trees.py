"""Trees that real Doxygens make of known edits."""

import os
import shutil

import pytest

from tests.sample.generate import PREVIOUS, previous_release, run_doxygen
from tests.support.changes import changes, diff_json, run_diff
from tests.support.reading import write_files
from tests.support.tools import needs, other_doxygen

#: What `v2.3.patch` undoes.
EDITS = {
    "removed ripple::Mute!",
    "removed ripple::Mute::name!",
    "removed ripple::Mute::process!",
    "removed ripple::Pipeline::clear!",
    "removed include/ripple/stages/mute.h!",
    "signature ripple::Gain::fromDecibels",
    "bases ripple::Gain",
    "signature, documentation ripple::Pipeline::run",
    "deprecated ripple::Pipeline::execute",
    "value RIPPLE_VERSION",
    "documentation ripple::Stage::name",
    "added ripple::Overflow::Fold",
    "added ripple::LowPassFilter",
    *(
        f"added ripple::LowPassFilter::{name}"
        for name in ("LowPassFilter", "name", "step", "cutoff_", "last_")
    ),
    "removed node include/ripple/stages/mute.h",
    "removed include/ripple/ripple.h > include/ripple/stages/mute.h",
    "removed include/ripple/stages/mute.h > include/ripple/core/stage.h",
    "added include/ripple/core/stage.h > include/ripple/core/pipeline.h",
    "added src/filters.cpp > cmath",
    "removed ripple::Gain > ripple::detail::SampleCounter",
    "removed ripple::Mute > ripple::Stage",
    "added ripple::LowPassFilter > ripple::Filter",
}
OPTIONS = {
    "1.9.1": ("1.9.1", {}),
    "1.18": ("1.18.0", {}),
    "short names": ("1.18.0", {"SHORT_NAMES": "YES", "FULL_PATH_NAMES": "NO", "SOURCE_BROWSER": "NO"}),
    "other names": (
        "1.13.2",
        {
            "CREATE_SUBDIRS": "YES",
            "CASE_SENSE_NAMES": "NO",
            "HTML_FILE_EXTENSION": ".xhtml",
            "STRIP_FROM_PATH": "/",
        },
    ),
    "less shown": (None, {"EXTRACT_PRIVATE": "NO", "EXTRACT_STATIC": "NO", "SHOW_INCLUDE_FILES": "NO"}),
    "separate members": (None, {"SEPARATE_MEMBER_PAGES": "YES"}),
    "inherited members": (
        None,
        {"INLINE_INHERITED_MEMB": "YES", "HIDE_SCOPE_NAMES": "YES"},
    ),
}


def doxygen(folder, version=None, **options):
    program = other_doxygen(version) if version else needs("doxygen")
    return run_doxygen(folder, program=program, **{"WARN_LOGFILE": os.devnull, "HAVE_DOT": "NO"} | options)


def releases(folder, old, new, versions=(None, None), **options):
    """The trees of two `{name: code}`."""
    return [
        doxygen(
            folder / f"html{side}",
            version,
            source=write_files(folder / str(side), files),
            INPUT=".",
            **options,
        )
        for side, (files, version) in enumerate(zip((old, new), versions, strict=True))
    ]


def test_the_second_release_gives_exactly_its_edits(sample):
    assert changes(PREVIOUS / "html", sample.html) == EDITS
    [cycle] = diff_json(PREVIOUS / "html", sample.html)["cycles"]
    assert [path.rpartition("/")[2] for path in cycle["files"]] == ["stage.h", "pipeline.h", "stage.h"]


def test_macros_in_the_head_of_a_class_hide_no_break(tmp_path):
    heads = {
        "A": "Net_API A",
        "B": "API OLD B",
        "C": "DLL(net) C",
        "D": "D NET_FINAL",
        "E": "Net_API E : Base",
    }
    other = "struct Other { void gone(bool); };\ninline void Other::gone(bool) {}\nvoid gone(bool);\n"

    def files(member):
        classes = "".join(f"struct {head} {{ {member} int kept; }};\n" for head in heads.values())
        return {"a.h": f"struct Base {{}};\n{classes}", "b.h": other}

    macros = {"MACRO_EXPANSION": "YES", "PREDEFINED": "Net_API= API= OLD= DLL(x)= NET_FINAL=final"}
    trees = releases(tmp_path, files("void gone(bool);"), files(""), **macros)
    assert changes(*trees) == {f"removed {name}::gone!" for name in heads}


def test_a_definition_outside_its_class_does_not_stand_for_a_removed_function(tmp_path):
    kept = "struct A { void gone(); };\ninline void A::gone() {}\n"
    assert changes(*releases(tmp_path, {"a.h": f"{kept}void gone();\n"}, {"a.h": kept})) == {"removed gone!"}


def test_a_private_field_in_braces_is_not_taken_for_a_class(tmp_path):
    code = "struct Time {{ int s; }};\nclass A {{ int n; {} public: void run(); }};\n"
    trees = releases(tmp_path, {"a.h": code.format("")}, {"a.h": code.format("struct Time start{};")})
    [change] = diff_json(*trees)["symbols"]["changed"]
    assert "the new field `start`" in change["reason"]


def test_it_gives_them_from_the_oldest_doxygen_to_the_newest(tmp_path):
    needs("git")
    old = doxygen(tmp_path / "old", "1.9.1", source=previous_release(tmp_path / "ripple"), SHORT_NAMES="YES")
    assert changes(old, doxygen(tmp_path / "new", "1.18.0")) == EDITS


@pytest.mark.parametrize("case", OPTIONS)
def test_another_doxygen_or_option_is_no_change(sample, tmp_path, case):
    version, options = OPTIONS[case]
    assert changes(sample.html, doxygen(tmp_path, version, **options)) == set()


def test_a_missing_page_is_not_a_removal(sample, tmp_path):
    lacking = shutil.ignore_patterns("classripple_1_1Gain.html", "gain_8h.html", "group__core.html")
    assert changes(sample.html, shutil.copytree(sample.html, tmp_path / "html", ignore=lacking)) == set()


def test_one_saved_page_says_nothing_of_the_others(sample):
    assert changes(PREVIOUS / "html", sample.html / "classripple_1_1Pipeline.html") == {
        edit for edit in EDITS if "ripple::Pipeline::" in edit
    }


def test_each_kind_of_declaration(tmp_path):
    old = """
        #define LONG(a) do { \\
            one(a); } while (0)
        enum Mode { slow = 1, fast = 2 };
        typedef int Count;
        typedef void (*Hook)(int);
        template <class T> struct Box { T get(); };
        void declared(int size); int aged(); int dated(int a);
        class Api { public:
            void put(int key); void put(const char* name, int size); void put(double weight, bool exact);
            int size(); void renamed(int a); void inlined(); void hidden(); void fallback(int a = 1);
            virtual void hook(); static int shared; void nothing(void);
        private: void secret(int); void opened(); };
    """
    new = """
        #define LONG(a) do { \\
            two(a); } while (0)
        enum Mode { slow = 1, fast = 3 };
        using Count = int;
        typedef void (*Hook)(long);
        template <class T, int N> struct Box { T get(); };
        void declared( int   size ); API_DEPRECATED int aged(); int dated(int a) DEPRECATED("use b()");
        class Api { public:
            void put(float weight, bool exact); void put(int key); void put(const char* name, long size);
            int size() const; void renamed(int b); inline void inlined() {} void opened();
            void fallback(int a = 2); virtual void hook() = 0; int shared; void nothing();
        private: void secret(long); void hidden(); };
    """
    definition = '#include "a.h"\nvoid declared(int size) {}\nstatic void local(%s);\n'
    trees = releases(
        tmp_path, {"a.h": old, "a.cpp": definition % "int"}, {"a.h": new, "a.cpp": definition % "long"}
    )
    breaking = ["Hook", "Box", "Api::hook", "Api::shared"]
    assert changes(*trees) == {f"signature {name}!" for name in breaking} | {
        *(f"signature Api::{name}" for name in ("put", "size", "fallback")),
        "layout Api",
        "deprecated aged",
        "deprecated dated",
        "value LONG",
        "value fast",
        "names Api::renamed",
        "access Api::hidden!",
        "access Api::opened",
        "signature Api::secret",
        "signature local",
    }
    overloads = [symbol for symbol in diff_json(*trees)["symbols"]["changed"] if symbol["name"] == "put"]
    assert sorted([side["parameters"][0]["name"] for side in (put["old"], put)] for put in overloads) == [
        ["name", "name"],
        ["weight", "weight"],
    ]


def test_two_doxygens_read_an_edited_file_alike(tmp_path):
    code = """
        #define SWAP(a, b) do { /* in place */ \\
            a ^= b; } while (0)
        #define ONE(a) (a)
        typedef int *(*Maker)();
        void start(void *(*routine)(void *));
        struct Event { int tag; union { int key; float axis; } data; };
        template <class T> struct Box { T value; };
        template <> struct Box<int> { int bits; };
        struct Base { virtual void run(); void add(int); };
        struct Derived : Base { void run(); using Base::add; void add(float); };
    """
    trees = releases(tmp_path, {"a.h": code}, {"a.h": code + "void fresh();"}, ("1.9.1", "1.18.0"))
    assert changes(*trees) == {"added fresh"}


def test_unchanged_code_hides_a_parsers_mistake_but_not_a_macros_effect(tmp_path):
    files = {
        "odd.h": 'struct Odd { using Old DEPRECATED("use New instead") = int; };',
        "gated.h": '#include "config.h"\n#if FEATURE\nvoid gated();\n#endif\n',
    }
    old, new = (files | {"config.h": f"#define FEATURE {value}\n"} for value in (1, 0))
    assert changes(*releases(tmp_path, old, new, ("1.9.1", "1.18.0"))) == {
        "value FEATURE",
        "undocumented gated",
    }


def test_a_heavier_header_and_a_moved_one(tmp_path):
    parts = {f"lib/{name}.h": "// Text.\n" for name in "abc"} | {
        "lib/all.h": "".join(f'#include "{n}.h"\n' for n in "abc")
    }
    old = parts | {"lib/top.h": '#include "a.h"\n', "lib/x/tool.h": ""}
    new = parts | {"lib/top.h": '#include "a.h"\n#include "all.h"\n', "lib/y/tool.h": ""}
    trees = releases(tmp_path, old, new)
    assert changes(*trees) == {"added lib/top.h > lib/all.h", "path lib/y/tool.h!"}
    assert "lib/top.h pulls in 4 files of the project, up from 1" in run_diff(*trees).stdout


def test_graphs_tell_the_includes_of_a_tree_with_no_lists_or_listings(tmp_path):
    needs("dot")
    bare = {"SHOW_INCLUDE_FILES": "NO", "SOURCE_BROWSER": "NO", "VERBATIM_HEADERS": "NO", "INPUT": "."}
    codes = {"old": "#include <map>\n#include <set>\n", "new": "#include <map>\n"}
    trees = [
        doxygen(
            tmp_path / f"{side}-html",
            source=write_files(tmp_path / side, {"a.h": code}),
            HAVE_DOT="YES",
            **bare,
        )
        for side, code in codes.items()
    ]
    assert changes(*trees) == {"removed a.h > set"}


def documented(folder, code, **options):
    needs("doxygen")
    source = write_files(folder / "src", {"a.h": f"/// @file\n\n{code}"})
    return run_doxygen(folder / "html", source=source, INPUT=".", HAVE_DOT="NO", WARNINGS="NO", **options)


def test_a_cut_off_page_breaks_nothing(tmp_path):
    code = "/// A lid.\nclass Lid {\npublic:\n/// Opens it.\nvoid open();\nprivate:\n~Lid();\n};\n"
    old, new = (documented(tmp_path / name, code, EXTRACT_PRIVATE="NO") for name in ("old", "new"))
    page = old / "classLid.html"
    text = page.read_text("utf-8")
    page.write_text(text[: text.index("Detailed Description")], "utf-8")
    assert changes(old, new) == changes(new, old) == set()


def test_what_only_gained_documentation_is_no_addition(tmp_path):
    code = "#define LIMIT 3\nnamespace oven {\n/// A lid.\nstruct Lid {};\nvoid open();\n}\n"
    old = documented(tmp_path / "old", code, EXTRACT_ALL="NO", HIDE_UNDOC_MEMBERS="YES")
    new = documented(tmp_path / "new", code)
    assert diff_json(old, new)["semver"] == "patch"
    assert run_diff(old, new).stdout.startswith("2 newly documented.")


def test_a_namesake_in_an_outer_scope_does_not_hide_a_removal(tmp_path):
    code = "namespace oven {{\nint size();\nstruct Lid {{\n{}}};\n}}\n"
    old, new = (
        documented(tmp_path / "old", code.format("int size();\n")),
        documented(tmp_path / "new", code.format("")),
    )
    assert changes(old, new) == {"removed oven::Lid::size!"}


def test_an_unnamed_enum_of_a_specialisation_is_no_variable(tmp_path):
    code = "template <class T> struct Hot { enum { value }; };\n"
    code += "template <> struct Hot<int> { enum { value }; };\n"
    old = documented(tmp_path / "old", code, program=other_doxygen("1.13.2"))
    assert changes(old, documented(tmp_path / "new", code + "// Edited.\nint added;\n")) == {"added added"}


def test_enums_that_doxygen_gives_one_name_keep_their_values(tmp_path):
    code = """/** @file */
        namespace request { enum Flags { UPGRADE, /**< All. */ REMOVE /**< None. */ }; /**< Asked. */ }
        namespace plan { enum Flags { NOW, /**< At once. */ LATER /**< Then. */ }; /**< Planned. */ }"""
    source = write_files(tmp_path / "src", {"a.h": code})
    options = {"INPUT": ".", "EXTRACT_ALL": "NO", "HIDE_SCOPE_NAMES": "YES", "WARN_AS_ERROR": "NO"}
    tree = doxygen(tmp_path / "html", None, source=source, **options)
    assert changes(tree, tree) == set()
