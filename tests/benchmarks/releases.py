"""The rows about many releases in one site, and "since" against the headers that were tagged."""

import json
import shutil
import statistics
import subprocess
import sys
import tarfile
from io import BytesIO

from tests.benchmarks.projects import build, size, write_project
from tests.support.tools import corpus_path

MIB = 1 << 20
NEWEST = "v5.0.2"


def releases(folder):
    """`coremqtt` has the gh-pages branch of FreeRTOS/coreMQTT."""
    archive = shutil.copytree(
        corpus_path("coremqtt"), folder / "archive", ignore=shutil.ignore_patterns(".git")
    )
    single, whole = (
        write_project(folder / "one", [archive / NEWEST]),
        write_project(folder / "all", [archive]),
    )

    def with_one_more():
        for name in (NEWEST, "latest"):
            (archive / name).rename(folder / name)
        build(whole, cold=True)
        for name in (NEWEST, "latest"):
            (folder / name).rename(archive / name)
        return build(whole).seconds

    # The builds take turns, so that a busy moment affects them alike.
    rounds = [
        (with_one_more(), *(build(each, cold=True).seconds for each in (single, whole))) for _ in range(9)
    ]
    added, one, cold = map(statistics.median, zip(*rounds, strict=True))
    yield "coreMQTT: 17 folders, cold", f"{cold / one:.2f}x one release ({cold:.2f} s; {one:.2f} s)", "3x"
    yield (
        "coreMQTT: a release added to a warm cache",
        f"{added / one:.2f}x one release ({added:.2f} s)",
        "1.5x",
    )
    yield "coreMQTT: size of the site", f"{size(whole / 'site') / size(archive):.3f}x the input", "0.3x"
    peaks = [build(each, cold=True, watch_memory=True).peak_bytes / MIB for each in (whole, single)]
    yield "coreMQTT: peak memory", "{:.0f} MiB; one release {:.0f} MiB".format(*peaks), ""


def since(folder):
    """Needs Universal Ctags, and a clone of FreeRTOS/coreMQTT with its tags as `coremqtt-git`."""
    command = [sys.executable, "-m", "mkdocs_reforge", "export", "json", corpus_path("coremqtt")]
    symbols = json.loads(subprocess.run(command, capture_output=True, check=True).stdout)["symbols"]
    tags = sorted({each["mount"] for each in symbols if each["mount"].startswith("v")})
    declared = {tag: _declared(tag, folder / tag) for tag in tags}
    wrong, checked = set(), set()
    for symbol in symbols:
        tag, name = symbol["mount"], symbol["qualified"]
        if name in declared.get(tag, ()):
            first = tags.index(tag)
            while first and name in declared[tags[first - 1]]:
                first -= 1
            checked.add(name)
            if symbol["since"] != (tags[first] if first else None):
                wrong.add(name)
    yield (
        "coreMQTT: public symbols whose `since` agrees with the tags in every release",
        f"{len(checked - wrong)} of {len(checked)}. The others: {', '.join(sorted(wrong)) or 'none'}",
        "98%",
    )


def _declared(tag, folder):
    """The names in a tag's headers, as Doxygen qualifies them: a structure goes by its typedef."""
    packed = subprocess.run(
        ["git", "-C", corpus_path("coremqtt-git"), "archive", tag, "source"], capture_output=True, check=True
    )
    with tarfile.open(fileobj=BytesIO(packed.stdout)) as tar:
        tar.extractall(folder, filter="data")
    command = ["ctags", "--output-format=json", "--language-force=C", "--kinds-C=+p", *folder.rglob("*.h")]
    lines = subprocess.run(command, capture_output=True, check=True).stdout.splitlines()
    found = [json.loads(line) for line in lines]
    typedefs = {each.get("typeref"): each["name"] for each in found if each["kind"] == "typedef"}
    names = set()
    for each in found:
        scopes = (
            [each["scope"], typedefs.get(f"struct:{each['scope']}")] if each["kind"] == "member" else [""]
        )
        names |= {f"{scope}::{each['name']}".removeprefix("::") for scope in scopes}
    return names
