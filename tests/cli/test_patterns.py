"""`include` and `exclude` on trees that Doxygen made, judged by searching all output for unique names."""

import html
import json
import re
from random import Random
from types import SimpleNamespace

import pytest

from tests.support.canaries import CANARY, Library, text_of
from tests.support.reading import write_files
from tests.support.sites import dead_links, run_program
from tests.support.tools import needs, other_doxygen

TREES = {
    "usual": (None, {}),
    "member pages": (None, {"SEPARATE_MEMBER_PAGES": "YES", "INLINE_SOURCES": "YES", "UML_LOOK": "YES"}),
    "no listings": (None, {"SOURCE_BROWSER": "NO", "VERBATIM_HEADERS": "NO", "HAVE_DOT": "NO"}),
    "short names": (None, {"SHORT_NAMES": "YES", "SOURCE_BROWSER": "NO", "DOT_IMAGE_FORMAT": "png"}),
    "old": ("1.9.1", {"INLINE_SOURCES": "YES", "CREATE_SUBDIRS": "YES"}),
    "new": ("1.18.0", {"INLINE_SOURCES": "YES", "INLINE_INHERITED_MEMB": "YES"}),
}
CODE_BLOCK = re.compile(r"<pre\b.*?</pre>|^ *```.*?^ *```", re.DOTALL | re.MULTILINE)
MARKUP = re.compile(r"<[^<>]*>|\]\([^()]*\)|[\[\\]")


def reforge(folder, *arguments, check=True):
    return run_program(folder, "mkdocs-reforge", *map(str, arguments), check=check)


def flags(include=(), exclude=()):
    return [
        *(f"--include={pattern}" for pattern in include),
        *(f"--exclude={pattern}" for pattern in exclude),
    ]


def random_patterns(library, random, with_include):
    def pattern(*kinds):
        thing = random.choice(library.of_kind(*kinds))
        return random.choice([thing.qualified, f"*{thing.name}"])

    include = [pattern("dir", "space"), pattern("file"), pattern("class", "method")] if with_include else []
    groups = [
        ("dir", "space", "file"),
        ("file", "class"),
        ("method", "field", "value"),
        ("function", "enum", "macro"),
    ]
    return include, [pattern(*kinds) for kinds in groups[with_include:]]


def leaks(library, kept, outputs):
    """The files that have a word of what is left out, except in the code of what stays."""
    hidden = [thing for thing in library.things if thing not in kept]
    words = {word for thing in hidden for word in (thing.canary, *thing.words)}
    texts = {word for thing in hidden if thing.kind == "file" for word in thing.words}
    typed = [thing for thing in kept if thing.type]
    declarations = "|".join(rf"(?:\w+::)*{thing.type.name}\W+(?:\w+::)*{thing.name}" for thing in typed)
    # A class that stays still says which header to include.
    headers = "|".join(f"#include <{thing.file.qualified}>" for thing in kept if thing.kind == "class")
    found = {}
    for name, text in outputs.items():
        outside_code = "" if name.endswith(("_source.html", "_source.md")) else CODE_BLOCK.sub("", text)
        outside_code = re.sub(headers, "", outside_code)
        tags = " ".join(re.findall(r"<[^<>]*>", outside_code))
        prose = re.sub(declarations, "", re.sub(headers, "", html.unescape(MARKUP.sub("", outside_code))))
        if leaked := words & set(CANARY.findall(f"{name} {tags} {prose}")) | texts & set(
            CANARY.findall(text)
        ):
            found[name] = sorted(leaked)
    return found


def publish(folder, tree, patterns):
    """The text of each file of the site and of the exports."""
    reforge(folder, "build", tree, "--output", "out/site", *patterns)
    reforge(folder, "export", "markdown", tree, "--output", "out/markdown", *patterns)
    files = (path for path in (folder / "out").rglob("*") if path.is_file())
    outputs = {path.relative_to(folder / "out").as_posix(): text_of(path) for path in files}
    exported = reforge(folder, "export", "json", tree, *patterns).stdout
    return outputs | {"json": exported[exported.index('{"') :]}


def exported_names(outputs):
    return {symbol["name"] for symbol in json.JSONDecoder().raw_decode(outputs["json"])[0]["symbols"]}


@pytest.mark.parametrize("name", TREES)
def test_what_is_left_out_is_in_no_output_and_the_rest_stays(name, tmp_path):
    needs("doxygen", "dot")
    version, settings = TREES[name]
    library = Library(Random(name))
    tree = library.document(tmp_path, other_doxygen(version) if version else "doxygen", **settings)
    with_include = name in ("usual", "no listings", "new")
    include, exclude = random_patterns(library, Random(f"{name}{with_include:d}"), with_include)
    kept = library.kept(include, exclude)
    outputs = publish(tmp_path, tree, flags(include, exclude))

    assert leaks(library, kept, outputs) == {}
    assert exported_names(outputs) >= {thing.name for thing in kept}
    pages = " ".join(
        text for name, text in outputs.items() if re.fullmatch(r"site/.*(?<!_source)\.html", name)
    )
    notes = {word for thing in kept if thing.kind != "file" for word in thing.words}
    assert notes - set(CANARY.findall(pages)) == set()
    assert {thing.canary for thing in kept if thing.kind != "dir"} <= set(
        CANARY.findall(outputs["site/objects.inv"])
    )
    assert dead_links(tmp_path / "out/site") == []


@pytest.fixture(scope="module")
def versions(tmp_path_factory):
    """A library, its tree, and the tree of a later version whose last header is gone."""
    needs("doxygen", "dot")
    library = Library(Random("versions"))
    old = library.document(tmp_path_factory.mktemp("old"), INLINE_SOURCES="YES")
    removed = [file for file in library.of_kind("file") if file.name.endswith(".h")][-1]
    files, library.files = (
        library.files,
        {k: v for k, v in library.files.items() if removed.name not in k + v},
    )
    new = library.document(tmp_path_factory.mktemp("new"), INLINE_SOURCES="YES")
    library.files = files
    return SimpleNamespace(library=library, old=old, new=new, removed=removed)


def test_including_headers_keeps_what_they_declare(versions, tmp_path):
    library = versions.library
    outputs = publish(tmp_path, versions.old, flags(include=["*.h"]))
    sources = {file for file in library.of_kind("file") if file.name.endswith(".cpp")}
    assert sources
    assert leaks(library, set(library.things) - sources, outputs) == {}
    assert exported_names(outputs) >= {thing.name for thing in library.things if thing not in sources}


def test_excluding_listings_removes_only_source_text(versions, tmp_path):
    library = versions.library
    outputs = publish(tmp_path, versions.old, flags(exclude=["*_source.html"]))
    assert exported_names(outputs) >= {thing.name for thing in library.things}
    assert [
        name for name, text in outputs.items() if "_source." in name or re.search(r"text\d+q", text)
    ] == []
    assert dead_links(tmp_path / "out/site") == []


def test_what_is_left_out_is_no_change_and_fails_no_gate(versions, tmp_path):
    library, removed = versions.library, versions.removed
    gone = [name for name, text in library.files.items() if removed.name in name + text]
    gate = ["diff", versions.old, versions.new, "--fail-on=breaking", "--format=json"]
    assert reforge(tmp_path, *gate, check=False).returncode == 1
    printed = reforge(tmp_path, *gate, *flags(exclude=gone)).stdout
    assert leaks(library, library.kept([], gone), {"diff": printed}) == {}
    report = reforge(tmp_path, "check", versions.old, *flags(exclude=gone), "--format=json").stdout
    assert '"left behind"' not in report


def test_the_changes_page_has_nothing_that_is_left_out(versions, build_site):
    library = versions.library
    exclude = [next(c.qualified for c in library.of_kind("class") if c.file is versions.removed), "*macro*"]
    site = build_site([{"path": versions.new, "baseline": versions.old, "exclude": exclude}])
    outputs = {path.name: text_of(path) for path in site.folder.rglob("*") if path.is_file()}
    assert versions.removed.name in outputs["changes.html"]
    assert leaks(library, library.kept([], exclude), outputs) == {}


def test_loose_files_obey_the_patterns(versions, tmp_path):
    library = versions.library
    for pattern in (
        "annotated_dup.js",
        "namespacespace*.js",
        "class*.js",
        "*__inherit__graph.svg",
        "*graph.map",
    ):
        for path in versions.old.glob(pattern):
            write_files(tmp_path / "loose", {path.name: path.read_bytes()})
    hidden, shown = library.of_kind("class")[0], library.of_kind("class")[-1]
    outputs = publish(tmp_path, "loose", flags(exclude=[hidden.qualified]))
    assert leaks(library, library.kept([], [hidden.qualified]), outputs) == {}
    assert shown.name in outputs["json"]


def test_a_caller_stays_when_only_the_file_that_defines_it_is_left_out(tmp_path):
    needs("doxygen")
    library = Library(Random(0))
    library.files = {
        "a.h": "/** @file */\n/** A. */\ninline void callee() {}\n/** B. */\nvoid caller();\n",
        "a.cpp": '/** @file */\n#include "a.h"\nvoid caller()\n{\n  callee();\n}\n',
    }
    outputs = publish(tmp_path, library.document(tmp_path, HAVE_DOT="NO"), flags(exclude=["*.cpp"]))
    assert "Referenced by caller()" in outputs["markdown/a_8h.md"]


def test_coverage_pages_do_not_link_to_what_is_left_out(sample, build_site):
    site = build_site([{"path": sample.html, "exclude": ["ripple::Buffer"]}, sample.coverage])
    assert "classripple_1_1Stage.html" in site.text("coverage/src/pipeline.cpp.gcov.html")
    assert dead_links(site.folder) == []


RARER_CASES = {
    "hidden.h": """/** @file */
/** A macro. @ingroup shown */
#define secretMacro 1
namespace lib {
/** Related. @relates Shown */
void secretRelated();
enum secretEnum { secretValue };
}
""",
    "shown.h": """/** @file */
/** @defgroup shown Shown */
/** A library. */
namespace lib {
/** A class. @ingroup shown */
class Shown { public: /** Runs. */ void run(); void undocumented(); };
/** A class. */
class secretClass : public Shown { public: /** Stops. */ void stop(); };
/** A namespace. */
namespace secretSpace { void secretUndocumented(); }
}
/** @example secretExample.cpp */
""",
    "secretExample.cpp": "int main() { lib::Shown shown; shown.run(); }\n",
}


@pytest.mark.parametrize(
    ("version", "settings"), [("1.9.1", {"SHORT_NAMES": "YES"}), ("1.18.0", {"SEPARATE_MEMBER_PAGES": "YES"})]
)
def test_groups_examples_related_functions_and_undocumented_members(tmp_path, version, settings):
    library = Library(Random(0))
    library.files = RARER_CASES
    common = {"EXAMPLE_PATH": "src", "FILE_PATTERNS": "*.h", "SOURCE_BROWSER": "NO", "HAVE_DOT": "NO"}
    tree = library.document(tmp_path, other_doxygen(version), **common, **settings)
    patterns = ["hidden.h", "lib::secretClass", "lib::secretSpace", "secretExample.cpp"]
    outputs = publish(tmp_path, tree, flags(exclude=patterns))
    found = {name: re.findall(r"secret[A-Z_]\w+", name + text) for name, text in outputs.items()}
    assert {name: words for name, words in found.items() if words and "_source." not in name} == {}
    assert exported_names(outputs) >= {"Shown", "run", "undocumented"}
    assert dead_links(tmp_path / "out/site") == []


def test_a_header_without_a_page_takes_its_aliases_and_enums_with_it(tmp_path):
    library = Library(Random(0))
    declarations = (
        "/** A. */\ntemplate <class T> using {0}Alias = T *;\n/** B. */\nenum {0}Enum {{ {0}Value }};"
    )
    library.files = {
        f"{name}.h": f"/** C. */\nnamespace lib {{\n{declarations.format(name)}\n}}\n"
        for name in ("secret", "shown")
    }
    tree = library.document(tmp_path, other_doxygen("1.18.0"), SOURCE_BROWSER="NO", HAVE_DOT="NO")
    names = exported_names(publish(tmp_path, tree, flags(exclude=["secret.h"])))
    assert {name for name in names if name.endswith(("Alias", "Enum"))} == {"shownAlias", "shownEnum"}
