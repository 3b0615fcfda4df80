"""Every file of a source is accounted for, and no gate passes on missing or damaged data."""

import json
import re
import shutil
import subprocess

import pytest
from click.testing import CliRunner
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st
from markdown_it import MarkdownIt

from mkdocs_reforge.cli.main import main
from tests.support.reading import doxygen_page, write_files
from tests.support.tools import needs

LFS_POINTER = "version https://git-lfs.github.com/spec/v1\noid sha256:0\nsize 1\n"
ERROR_PAGE = "<html><body>404 Not Found</body></html>"
FOLDERS = ["", "a/", "a/b/", "c/"]
layouts = settings(max_examples=25, suppress_health_check=[HealthCheck.function_scoped_fixture])


@pytest.fixture(autouse=True)
def own_cache(tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / ".cache"))
    monkeypatch.chdir(tmp_path)


def run(*arguments):
    return CliRunner().invoke(main, list(map(str, arguments)), catch_exceptions=False)


def trace(path, *counts):
    lines = "".join(f"DA:{line},{count}\n" for line, count in enumerate(counts, 1))
    return f"TN:\nSF:{path}\n{lines}end_of_record\n"


def outcomes(folder, *options):
    files = json.loads(run("check", folder, "--format", "json", *options).stdout)["files"]
    return {file["path"].removeprefix(f"{folder}/"): file["status"] for file in files}


def genhtml(folder, output, *counts):
    write_files(folder, {"src/a.c": "int a;\nint b;\n", "made.info": trace(folder / "src/a.c", *counts)})
    subprocess.run([needs("genhtml"), "-q", "made.info", "-o", output], cwd=folder, check=True)
    return (folder / "made.info").read_text()


@layouts
@given(random=st.randoms(use_true_random=False))
def test_each_file_has_one_outcome_and_it_is_true(tmp_path_factory, random):
    root = tmp_path_factory.mktemp("layout")
    source, secret = root / "source", write_files(root, {"secret": "canary"}) / "secret"
    kinds = {
        "index.html": lambda word: (doxygen_page("Start", f"<p>{word}</p>"), "published"),
        "run.info": lambda word: (trace(f"/p/{word}.c", 1), "published"),
        "manual.pdf": lambda word: (word, "published"),
        "project.tag": lambda word: (f"<tagfile>{word}</tagfile>", "replaced"),
        "notes.txt": lambda word: (word, "left behind"),
        ".env": lambda word: (word, "left behind"),
        "_layouts/default.html": lambda word: (f"<html><body>{word} {{{{ content }}}}", "left behind"),
        "private.pdf": lambda word: (word, "excluded"),
        "failed.info": lambda word: (ERROR_PAGE + word, "damaged"),
        "large.info": lambda word: (LFS_POINTER + word, "damaged"),
    }
    names = {
        f"{random.choice(FOLDERS)}{kind}": kind for kind in ["index.html", *random.choices(list(kinds), k=7)]
    }
    words = {name: f"word{number}x" for number, name in enumerate(names)}
    files = {name: kinds[kind](words[name]) for name, kind in names.items()}
    write_files(source, {name: text for name, (text, _) in files.items()})
    expected = {name: status for name, (_, status) in files.items()}
    for name, status in random.sample(
        [("out.pdf", "left behind"), ("out.info", "damaged")], random.randrange(3)
    ):
        (source / name).symlink_to(secret)
        expected[name] = status

    options = ["--keep", "*.pdf", "--exclude", "*private*"]
    assert outcomes(source, *options) == expected
    assert run("export", "markdown", source, "-o", root / "out", "--exclude", "*private*").exit_code == 0
    text = "".join(path.read_text("latin-1") for path in (root / "out").rglob("*") if path.is_file())
    shown = {name for name, word in words.items() if word in text}
    assert shown == {name for name in words if expected[name] == "published" and not name.endswith(".pdf")}
    assert "canary" not in text


@layouts
@given(random=st.randoms(use_true_random=False))
def test_no_gate_passes_on_a_damaged_tracefile(tmp_path_factory, random):
    root = tmp_path_factory.mktemp("gates")
    files = {
        f"{random.choice(FOLDERS)}{n}.info": trace(f"/p/a{n}.c", 1, 1) + trace("/p/b.c", 1) for n in range(3)
    }
    whole, other = (write_files(root / name, files) for name in ("whole", "other"))
    gates = [
        ["check", other],
        ["check", other, "--fail-under", 0],
        ["diff", *random.sample([whole, other], 2), "--fail-on", "coverage-drop"],
    ]
    assert [run(*gate).exit_code for gate in gates] == [0, 0, 0]

    path = other / (name := random.choice(list(files)))
    cuts = [
        files[name][:end]
        for end in range(len(files[name]))
        if "end_of_record" not in files[name][end - 14 : end]
    ]
    damage = random.choice(
        [random.choice(cuts), ERROR_PAGE, LFS_POINTER, "SF:a.c\nend_of_record\n", whole / name, root / "gone"]
    )
    path.unlink()
    path.write_text(damage) if isinstance(damage, str) else path.symlink_to(damage)
    for gate in gates:
        result = run(*gate)
        assert (result.exit_code, path.name in result.stderr) == (1, True), result.output


def test_the_samples_files_are_all_published_or_replaced(sample):
    for folder in (sample.html, sample.coverage):
        found = outcomes(folder)
        assert len(found) == sum(path.is_file() for path in folder.rglob("*"))
        assert {
            name: status for name, status in found.items() if status not in ("published", "replaced")
        } == {}


def test_check_names_the_files_that_a_build_would_refuse_to_copy(tmp_path):
    page = doxygen_page("Start", '<p><img src="cut.svg"/><img src="whole.svg"/></p>')
    files = {"cut.svg": "<svg><g>", "whole.svg": "<svg><g/></svg>", "notes.md": "<div>Notes</div>"}
    write_files(tmp_path / "html", {"index.html": page, **files})
    found = outcomes("html", "--keep", "*.md")
    assert [found[name] for name in files] == ["damaged", "published", "damaged"]
    assert run("check", "html").exit_code == 1


def test_the_arrows_of_doxygen_1_8_are_replaced(tmp_path):
    write_files(tmp_path / "html", {"index.html": doxygen_page("Start", ""), "arrowdown.png": b"\x89PNG\0"})
    assert outcomes("html")["arrowdown.png"] == "replaced"


def test_a_nested_report_is_a_report_of_its_own(tmp_path):
    genhtml(tmp_path, "pages", 1, 0)
    genhtml(tmp_path, "pages/pr-12", 1, 1)
    assert re.findall(r"at (\S+): .*\((.*)\)", run("check", "pages").stdout) == [
        ("/", "1/2"),
        ("/pr-12", "2/2"),
    ]


def test_only_the_tracefile_that_a_report_was_made_from_is_skipped(tmp_path):
    made = genhtml(tmp_path, "build/html", 1, 0)
    write_files(tmp_path / "build", {"made.info": made + trace("/usr/include/a.h", 1)})
    result = run("check", "build")
    assert re.findall(r"at (\S+): .*\((.*)\)", result.stdout) == [("/", "1/2")]
    assert "made.info: has the counts of the report" in result.stdout
    write_files(
        tmp_path / "build", {"later.info": trace(tmp_path / "src/a.c", 1, 1), "py.info": trace("b.py", 1)}
    )
    assert re.findall(r"at (\S+): .*\((.*)\)", run("check", "build").stdout) == [
        ("/", "1/2"),
        ("/coverage", "3/3"),
    ]


@pytest.mark.parametrize("gone", ["src/gain.cpp.gcov.html", "src", "index*.html"])
def test_a_report_that_lacks_pages_passes_no_gate(sample, tmp_path, gone):
    write_files(shutil.copytree(sample.coverage, tmp_path / "cov"), {"gcov.css": ""})
    gate = ["check", "cov", "--fail-under", 1, "--exclude", "*stage.h"]
    assert run(*gate).exit_code == 0
    for path in tmp_path.glob(f"cov/{gone}"):
        shutil.rmtree(path) if path.is_dir() else path.unlink()
    assert run(*gate).exit_code == 1


def test_a_tree_that_lacks_a_page_passes_no_gate(sample, tmp_path):
    (shutil.copytree(sample.html, tmp_path / "new") / "classripple_1_1Gain.html").unlink()
    assert run("diff", sample.html, "new").exit_code == 0
    for gate in (["diff", sample.html, "new", "--fail-on", "breaking"], ["check", "new"]):
        result = run(*gate)
        assert (result.exit_code, "classripple_1_1Gain.html" in result.stderr) == (1, True)


def test_a_gate_needs_its_kind_of_data(sample):
    assert "no API" in run("diff", sample.tracefile, sample.tracefile, "--fail-on", "breaking").stderr
    assert "no line coverage" in run("diff", sample.html, sample.html, "--fail-on", "coverage-drop").stderr


def test_a_pattern_is_reported_if_it_matches_in_no_source(sample):
    patterns = ["--exclude", "ripple::Gain", "--exclude", "src/gain.cpp", "--exclude", "tset/*"]
    notes = run("check", sample.html, sample.coverage, *patterns).stderr
    assert set(re.findall(r"'(.*)' matches nothing", notes)) == {"tset/*"}


def test_names_stay_text_in_each_format(tmp_path):
    write_files(tmp_path / "in", {"a.info": trace("a.c", 1), "[x](y), 100%\n::error::z": ""})
    html = MarkdownIt().render(run("check", "in", "--format", "markdown").stdout)
    assert "<code>in/[x](y), 100%\\n::error::z: no published" in html
    assert (
        "::notice file=in/[x](y)%2C 100%25\\n%3A%3Aerror%3A%3Az::Left"
        in run("check", "in", "--format", "github").stdout
    )
