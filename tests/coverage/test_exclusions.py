import pytest

from mkdocs_reforge.model.settings import Source
from tests.support.canaries import text_of
from tests.support.coverage import read_coverage
from tests.support.reading import write_files
from tests.support.sites import run_program
from tests.support.tools import needs

SOURCES = {"src/app/a.c": "int shown;\n", "src/vendor/deep/b.c": "int secret_text;\n"}


def outputs_with(word, folder):
    files = (path for path in folder.rglob("*") if path.is_file())
    return [path.name for path in files if word in f"{path.relative_to(folder)} {text_of(path)}"]


@pytest.mark.parametrize("pattern", ["--exclude=vendor", "--exclude=*/deep", "--include=app"])
@pytest.mark.parametrize("path", ["t.info", "report"])
def test_a_pattern_for_a_folder_applies_to_its_files(tmp_path, path, pattern):
    needs("genhtml")
    trace = "".join(f"SF:{tmp_path}/{name}\nDA:1,1\nend_of_record\n" for name in SOURCES)
    write_files(tmp_path, SOURCES | {"t.info": trace})
    run_program(tmp_path, "genhtml", "t.info", "-o", "report", "--prefix", f"{tmp_path}/src")
    run_program(tmp_path, "mkdocs-reforge", "build", path, "-o", "site", pattern)
    assert outputs_with("secret_text", tmp_path / "site") == outputs_with("vendor/", tmp_path / "site") == []
    assert "a.c.gcov.html" in outputs_with("shown", tmp_path / "site")


def test_a_download_in_an_excluded_folder_is_not_kept(sample, tmp_path):
    write_files(tmp_path / "in", {"t.info": sample.tracefile.read_text(), "a/b/x.pdf": "x", "y.pdf": "y"})
    run_program(tmp_path, "mkdocs-reforge", "build", "in", "-o", "site", "--keep=*.pdf", "--exclude=a")
    assert [path.name for path in (tmp_path / "site").rglob("*.pdf")] == ["y.pdf"]


def test_an_excluded_class_has_no_row_and_no_search_entry(sample, tmp_path):
    def build(*patterns):
        run_program(tmp_path, "mkdocs-reforge", "build", sample.html, sample.tracefile, "-o", "s", *patterns)
        return outputs_with("6ripple4Gain", tmp_path / "s") + outputs_with("Gain::", tmp_path / "s/coverage")

    assert build()
    # A template of buffer.h has one of its lambdas as an argument, and signatures stay whole.
    assert set(build("--exclude=ripple::Gain", "--exclude=*_source.html")) == {"buffer.h.gcov.html"}


def test_lambdas_and_totals_go_with_an_excluded_function(tmp_path):
    names = ["_ZN1A1fEv", "_ZZN1A1fEvENKUlvE_clEv", "_ZZN1A1gEvENKUlvE_clEv", "_ZN1B1fEv"]
    records = "".join(f"FN:{line},{name}\nFNDA:1,{name}\nDA:{line},1\n" for line, name in enumerate(names, 1))
    write_files(tmp_path, {"t.info": f"SF:a.cpp\n{records}end_of_record\n"})
    report = read_coverage(Source(paths=(tmp_path / "t.info",), exclude=("A",))).report
    assert list(report.aliases) == ["_ZN1B1fEv"]
    assert (report.root.totals.functions.found, report.root.totals.lines.found) == (1, 4)
