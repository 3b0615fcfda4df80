"""We delete or replace only what we wrote."""

import os
from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from mkdocs_reforge.model.problems import BuildError
from mkdocs_reforge.sources.writing import FILE_LIST, output_folder, replace_file
from tests.support.reading import write_files

#: Few, so that runs and users often want the same name, or one as a file and the other as a folder.
NAMES = ["a", "b", "a/x", "a/y/z", "b/x", "c/d/e", "CNAME", ".nojekyll"]
RELEASED_MARK = "mkdocs-reforge empties this folder each time that it writes to it.\n"


def run(folder, files):
    with output_folder(folder) as staging:
        write_files(staging, files)


def state(folder):
    """Each file's text and each link's target."""
    paths = (os.path.join(parent, name) for parent, *names in os.walk(folder) for name in sum(names, []))  # noqa: PTH118, RUF017
    found = {os.path.relpath(path, folder): folder / path for path in paths}
    return {
        name.replace(os.sep, "/"): path.readlink() if path.is_symlink() else path.read_text()
        for name, path in found.items()
        if name != FILE_LIST and (path.is_symlink() or path.is_file())
    }


@settings(max_examples=150)
@given(random=st.randoms(use_true_random=False))
def test_runs_never_change_what_a_user_wrote(tmp_path_factory, random):
    root = tmp_path_factory.mktemp("runs")
    folder, outside = root / "out", write_files(root / "outside", {"x": "outside"})
    theirs = {}
    for step in range(8):
        action, before = random.choice(["run", "run", "fail", "write", "link"]), state(folder)
        if action in ("write", "link") and folder.exists():
            path = folder / (name := random.choice(NAMES))
            if not any(parent.is_symlink() for parent in (path, *path.parents)):
                with suppress(OSError):
                    path.parent.mkdir(parents=True, exist_ok=True)
                    path.symlink_to(outside) if action == "link" else path.write_text(f"user {step}")
                    theirs[name] = state(folder)[name]
            continue
        names = random.sample(NAMES, 3)
        files = {name: f"run {step}" for name in names if not any(n.startswith(f"{name}/") for n in names)}
        try:
            with output_folder(folder) as staging:
                write_files(staging, files)
                if action == "fail":
                    raise BuildError("failed")
        except BuildError as error:
            assert action == "fail" or any(
                f"{name}: would be" in str(error).replace(os.sep, "/") for name in theirs
            )
            assert state(folder) == before
        else:
            assert state(folder) == files | theirs
            assert files.keys() & theirs.keys() <= {".nojekyll"}
    assert state(outside) == {"x": "outside"}


def test_a_failed_run_claims_no_folder(tmp_path):
    (tmp_path / "empty").mkdir()
    for folder in (tmp_path / "new/site", tmp_path / "empty"):
        with pytest.raises(KeyboardInterrupt), output_folder(folder):
            raise KeyboardInterrupt
    assert list(tmp_path.rglob("*")) == [tmp_path / "empty"]


def test_a_folder_with_the_released_mark_loses_only_what_is_plainly_ours(tmp_path):
    theirs = {"CNAME": "example.org", "guide.md": "Mine", "own.html": "<p>Mine"}
    ours = {"index.md": "Old", "gone.html": '<div id="reforge-start">', "reforge/tree/0.js": "Old"}
    write_files(tmp_path, {FILE_LIST: RELEASED_MARK} | theirs | ours)
    for _ in range(2):
        run(tmp_path, {"index.md": "New"})
        assert state(tmp_path) == theirs | {"index.md": "New"}


def test_a_list_cannot_name_a_file_outside_its_folder(tmp_path):
    run(tmp_path / "other", {"a": "text"})
    listed = (tmp_path / "other" / FILE_LIST).read_text().replace('"a"', '"../other/a"')
    run(write_files(tmp_path / "site", {FILE_LIST: listed}), {"b": "text"})
    assert state(tmp_path / "other") == {"a": "text"}


def test_a_replaced_file_keeps_its_link_and_mode(tmp_path):
    real = write_files(tmp_path, {"real.yml": "old"}) / "real.yml"
    real.chmod(0o640)
    mode = real.stat().st_mode
    (tmp_path / "mkdocs.yml").symlink_to(real)
    replace_file(tmp_path / "mkdocs.yml", b"new")
    assert state(tmp_path) == {"mkdocs.yml": real, "real.yml": "new"}
    assert real.stat().st_mode == mode
