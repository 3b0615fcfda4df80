"""Each verdict, held against the compiler and against abidiff."""

import os
import subprocess
import tomllib
from pathlib import Path

import pytest

from tests.sample.generate import run_doxygen
from tests.support.changes import diff_json
from tests.support.reading import write_files
from tests.support.tools import needs, other_doxygen

TABLE = tomllib.loads(Path(__file__).with_name("edits.toml").read_text())
PREFIXES = {name: f"e{number:03}_" for number, name in enumerate(TABLE)}
#: Versions of Doxygen, and whether they show private members. All must give the same verdicts.
SETTINGS = [(None, "NO"), ("1.18.0", "YES")]


def text(name, part):
    return TABLE[name][part].replace("$", PREFIXES[name]) + "\n"


@pytest.fixture(scope="module")
def reports(tmp_path_factory):
    found = []
    for version, private in SETTINGS:
        folder, program = (
            tmp_path_factory.mktemp("edits"),
            other_doxygen(version) if version else needs("doxygen"),
        )
        options = {"INPUT": ".", "HAVE_DOT": "NO", "WARN_LOGFILE": os.devnull, "EXTRACT_PRIVATE": private}
        for side in ("old", "new"):
            source = write_files(folder / side, {f"{PREFIXES[name]}.h": text(name, side) for name in TABLE})
            run_doxygen(folder / f"{side}-html", source=source, program=program, **options)
        report = diff_json(folder / "old-html", folder / "new-html")
        found.append([symbol for group in report["symbols"].values() for symbol in group])
    return found


def compiled(name, side, folder):
    """The code that uses one side, as a library. None if it does not compile."""
    library = folder / f"{side}.so"
    flags = ["-std=c++20", "-g", "-femit-class-debug-always", "-fPIC", "-shared", "-nostdlib"]
    command = [needs("g++"), *flags, "-xc++", "-", "-o", library]
    run = subprocess.run(command, input=text(name, side) + text(name, "use"), text=True, capture_output=True)
    return None if run.returncode else library


def differ(old, new):
    """abidiff compares the types. The symbols that the code needs, and the values in it, are compared too."""

    def output(*command):
        return subprocess.run(command, text=True, capture_output=True, check=True).stdout

    contents = [
        output("nm", "--undefined-only", each)
        + output("objdump", "-s", "-j.text", "-j.data", "-j.dynsym", each).partition("Contents")[2]
        for each in (old, new)
    ]
    return (
        subprocess.run([needs("abidiff"), old, new], capture_output=True).returncode != 0
        or contents[0] != contents[1]
    )


@pytest.mark.parametrize("name", TABLE)
def test_the_compiler_agrees(reports, name, tmp_path):
    old, new = compiled(name, "old", tmp_path), compiled(name, "new", tmp_path)
    assert old, "The code must compile before the edit."
    is_binary = new and differ(old, new)
    for symbols in reports:
        own = [each for each in symbols if PREFIXES[name] in each["qualified"] + each["signature"]]
        reasons = [(each["qualified"], each["reason"]) for each in own]
        assert any(each["breaking"] for each in own) == (new is None), reasons
        assert all(each["reason"] for each in own if each["breaking"] or each["binary"])
        if new and not TABLE[name].get("unobservable"):
            assert any(each["binary"] for each in own) == is_binary, reasons
