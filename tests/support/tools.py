"""Things outside Python that some tests need."""

import os
import shutil
from pathlib import Path

import pytest

REPOSITORY = Path(__file__).parents[2]


def absent(reason):
    """Skips the test, except in CI, where a skip would hide that it never ran."""
    (pytest.fail if os.environ.get("CI") else pytest.skip)(reason)


def needs(*programs):
    """Call it in a test or fixture. Returns the path of the first program."""
    for program in programs:
        if not shutil.which(program):
            absent(f"{program} is not installed")
    return shutil.which(programs[0])


def corpus_path(name):
    """A file or folder under one of the folders in `REFORGE_CORPORA`."""
    folders = [Path(folder) for folder in os.environ.get("REFORGE_CORPORA", "").split(os.pathsep) if folder]
    found = next((folder / name for folder in folders if (folder / name).exists()), None)
    if found is None:
        pytest.skip(f"{name} is in none of the folders that REFORGE_CORPORA lists")
    return found


def find_corpus(name):
    """A file, or the largest Doxygen tree in a folder."""
    found = corpus_path(name)
    trees = sorted({style.parent for name in ("doxygen.css", "tabs.css") for style in found.rglob(name)})
    return max(trees, key=lambda tree: len(list(tree.rglob("*html"))), default=found)


def other_doxygen(version):
    """A version that is installed as `doxygen-VERSION/bin` in the folder `REFORGE_DOXYGENS`."""
    program = Path(os.environ.get("REFORGE_DOXYGENS", ""), f"doxygen-{version}", "bin", "doxygen")
    if not program.exists():
        absent(f"Doxygen {version} is not in the folder that REFORGE_DOXYGENS names")
    return program
