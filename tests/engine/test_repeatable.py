"""The same input gives the same site, byte for byte."""

import shutil
import subprocess
import sys

import pytest

SPAWNED = """
import multiprocessing, sys
from mkdocs.__main__ import cli
multiprocessing.set_start_method("spawn")
cli(["build", "--strict", *sys.argv[1:]])
"""


def contents(folder):
    return {path.relative_to(folder): path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def differences(one, other):
    one, other = contents(one), contents(other)
    return sorted(name for name in one.keys() | other.keys() if one.get(name) != other.get(name))


@pytest.fixture(scope="module")
def cold(sample, build_site):
    return build_site([sample.html, sample.coverage], options={"concurrency": 1})


def test_a_warm_build_equals_a_cold_one(cold):
    subprocess.run(
        [sys.executable, "-m", "mkdocs", "build", "-q", "-d", "warm"], cwd=cold.project, check=True
    )
    assert differences(cold.folder, cold.project / "warm") == []


def test_another_checkout_with_spawned_workers_and_a_shared_cache(cold, sample, tmp_path):
    shutil.copytree(sample.html.parent, tmp_path / "in put")
    shutil.copytree(cold.project / "docs", tmp_path / "docs")
    config = (cold.project / "mkdocs.yml").read_text().replace(str(sample.html.parent), "in put")
    (tmp_path / "mkdocs.yml").write_text(config.replace('"concurrency": 1', '"concurrency": 2'))
    builds = [subprocess.Popen([sys.executable, "-c", SPAWNED, "-d", name], cwd=tmp_path) for name in "ab"]
    assert [build.wait() for build in builds] == [0, 0]
    assert differences(cold.folder, tmp_path / "a") == []
    assert differences(cold.folder, tmp_path / "b") == []
