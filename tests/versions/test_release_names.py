"""Which folders are releases, and in which order."""

import random
import shutil

import pytest

from mkdocs_reforge.model.problems import BuildError
from mkdocs_reforge.model.settings import Versions
from mkdocs_reforge.sources.release_names import version_of
from tests.support.reading import doxygen_page, read, write_files
from tests.support.sites import build_site, commit_all, run_program


def trees(folder, *names):
    return write_files(folder, {f"{n}/index.html": doxygen_page("Home", f"<p>About {n}.</p>") for n in names})


def releases(project):
    (series,) = project.series
    return [release.name for release in series.releases], series.default.name


def test_versions_sort_by_their_numbers_and_stages():
    names = (
        "0.9 v1.0-dev 1.0a1 v1.0.0-beta.2 1.0-beta.10 1.0rc1 v1.0.0 1.0.post1 1_0_1 release-1.2 V1.10 1.x 2"
    )
    shuffled = random.Random(1).sample(names.split(), len(names.split()))
    assert sorted(shuffled, key=version_of) == names.split()


@pytest.mark.parametrize("name", ["part-2", "stm32", "html", "v", "x86_64", "1.0-doc", "d0", "py3.11"])
def test_other_names_are_no_versions(name):
    assert version_of(name) is None


@pytest.mark.parametrize(
    ("names", "ordered", "default"),
    [
        ("main v1.10 v1.9 v2.0-rc1", "v1.9 v1.10 v2.0-rc1 main", "v1.10"),
        ("v1.0-rc1 dev", "v1.0-rc1 dev", "v1.0-rc1"),
        ("latest 1.0 examples", "1.0 latest", "1.0"),
        ("zlib-1.2 zlib-1.3 png-1.6", "zlib-1.2 zlib-1.3", "zlib-1.3"),
        ("api/v1/html api/v2/docs/html", "v1 v2", "v2"),
    ],
)
def test_siblings_become_releases(tmp_path, names, ordered, default):
    assert releases(read(trees(tmp_path, *names.split()))) == (ordered.split(), default)


@pytest.mark.parametrize("names", ["v1.0", "main dev", "core extras", "v1.0 examples", "a/v1 b/v2"])
def test_other_folders_stay_apart(tmp_path, names):
    assert read(trees(tmp_path, *names.split())).series == []


def test_versions_overrides_the_names(tmp_path):
    folder = trees(tmp_path, "ant", "bee", "next", "v9")
    versions = Versions(order=("bee", "ant"), development=("next",), default="bee")
    assert releases(read(folder, versions=versions)) == (["bee", "ant", "next"], "bee")


def test_versions_can_be_turned_off(tmp_path):
    site = build_site(tmp_path / "project", [{"path": trees(tmp_path / "in", "v1", "v2"), "versions": False}])
    assert "About v1" in site.text("api/v1/index.html")
    assert "rf-release" not in site.text("api/v1/index.html")


def test_a_default_that_is_not_there_is_an_error(tmp_path):
    with pytest.raises(BuildError, match=r"has no release 'v3'.* v1, v2"):
        read(trees(tmp_path, "v1", "v2"), versions=Versions(default="v3"))


def test_a_glob_picks_folders_and_archives(tmp_path):
    folder = trees(tmp_path, "v1.0", "v2.0", "v2.1", "v2.2")
    shutil.make_archive(folder / "v2.2", "zip", folder / "v2.2")
    shutil.rmtree(folder / "v2.2")
    assert releases(read(folder / "v2.*")) == (["v2.0", "v2.1", "v2.2"], "v2.2")
    with pytest.raises(BuildError, match=r"v3\.\*: matches nothing"):
        read(folder / "v3.*")


def test_exclude_leaves_out_releases(tmp_path):
    project = read(trees(tmp_path, "v0.8", "v0.9", "v1.0", "main"), exclude=("v0.*/*", "main"))
    assert releases(project) == (["v1.0", "main"], "v1.0")
    assert project.sources[0].filter.unmatched() == ["main"]


def test_git_refs_are_releases(tmp_path):
    write_files(tmp_path, {"README": "No documentation yet."})
    commit_all(tmp_path)
    run_program(tmp_path, "git", "tag", "v0.1")
    for tag in ("v1.9", "v1.10"):
        write_files(tmp_path, {"docs/index.html": doxygen_page("Home", f"<p>About {tag}.</p>")})
        commit_all(trees(tmp_path, f"pages/{tag}"))
        run_program(tmp_path, "git", "tag", tag)
    for path in ("git:v*:docs", "git:HEAD:pages", "git:HEAD:pages/v1.*"):
        assert releases(read(tmp_path / path)) == (["v1.9", "v1.10"], "v1.10")
    site = build_site(tmp_path / "project", [{"path": ["git:v1.10:docs", "git:v1.9:docs"]}])
    assert "About v1.9" in site.text("api/v1.9/index.html")


def test_a_tracefile_belongs_to_its_release(tmp_path):
    folder = trees(tmp_path, "v1/html", "v2/html")
    write_files(folder, {f"v{n}/lcov.info": f"SF:a.c\nDA:1,1\nDA:2,{n - 1}\nend_of_record\n" for n in (1, 2)})
    found = {report.input.mount: report.root.totals.lines.hit for report in read(folder).reports}
    assert found == {"api/v1/coverage": 1, "api/v2/coverage": 2}


@pytest.mark.parametrize(
    ("names", "mounts"), [("v1.0 v1.1", "coverage/v1.0 coverage/v1.1"), ("3.11 3.12", "coverage")]
)
def test_folders_of_tracefiles_are_merged_unless_they_are_named_like_tags(tmp_path, names, mounts):
    write_files(tmp_path, {f"{name}/lcov.info": "SF:a.c\nDA:1,1\nend_of_record\n" for name in names.split()})
    assert [report.input.mount for report in read(tmp_path).reports] == mounts.split()


def test_a_folder_without_pages_is_reported(tmp_path):
    folder = write_files(trees(tmp_path, "v1", "v3"), {"v2/notes.txt": "Lost."})
    assert [problem.file for problem in read(folder).problems if problem.missing] == [str(folder / "v2")]
