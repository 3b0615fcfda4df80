"""Times a large tracefile beside grcov, genhtml and gcovr."""

import json
import random
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from typing import NamedTuple

FILES, LINES = 1878, 400
ROUNDS = 5


class Timing(NamedTuple):
    work: str
    #: Seconds on the clock.
    ours: float
    peer_name: str
    peer: float
    #: How many times faster we aim to be.
    target: float


def time_coverage(folder):
    """Our timings with the peers'. Needs `grcov`, `genhtml`, `gcovr` and the C++ library's headers."""
    folder = Path(folder)
    sources = write_sources(folder)
    write_counts(folder, sources, seed=1)
    (folder / "gcovr").mkdir()
    gcovr = seconds(
        folder, "gcovr", "--json-add-tracefile", "gcovr.json", "--html-details", "gcovr/index.html"
    )
    rounds = [_round(folder, sources) for _ in range(ROUNDS)]
    grcov, genhtml, plain, coloured, recounted = map(statistics.median, zip(*rounds, strict=True))
    size = f"{FILES:,} files, {FILES * LINES:,} lines"
    return [
        Timing(f"a tracefile of {size}, `highlight: false`", plain, "grcov", grcov, 1.5),
        Timing("the same", plain, "genhtml", genhtml, 2),
        Timing("the same, with new counts on cached source", recounted, "genhtml", genhtml, 2),
        Timing("the same, cold, with colouring", coloured, "grcov", grcov, 1),
        Timing("the same", coloured, "gcovr", gcovr, 4),
    ]


def _round(folder, sources):
    for made in ("grcov", "genhtml", ".cache", "plain-cache"):
        shutil.rmtree(folder / made, ignore_errors=True)
    write_counts(folder, sources, seed=1)
    grcov = seconds(folder, "grcov", "lcov.info", "-s", "src", "-t", "html", "--branch", "-o", "grcov")
    genhtml = seconds(folder, "genhtml", "-q", "--branch-coverage", "lcov.info", "-o", "genhtml")
    plain = build(folder, highlight=False, cache_dir="plain-cache")
    coloured = build(folder, highlight=True)
    write_counts(folder, sources, seed=2)
    return grcov, genhtml, plain, coloured, build(folder, highlight=True)


def write_sources(folder, files=FILES, length=LINES):
    """Real C++, cut from the installed standard library. No two files are alike, so none is cached twice."""
    headers = sorted(Path("/usr/include/c++").glob("*/bits/*.h"))
    lines = [line for header in headers for line in header.read_text(errors="replace").split("\n")]
    step = (len(lines) - length) // files
    sources = {f"src/part{n % 10}/unit{n % 40}/file{n}.cpp": lines[n * step :][:length] for n in range(files)}
    for name, text in sources.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text("\n".join(text) + "\n")
    return sources


def write_counts(folder, sources, seed):
    """The same made-up counts for lcov and for gcovr: of statements, conditions and mangled functions."""
    rng = random.Random(seed)
    records, files = [], []
    for index, (name, text) in enumerate(sources.items()):
        records.append(f"SF:{folder / name}")
        lines, functions = [], []
        statements = [(n, line) for n, line in enumerate(text, 1) if line.rstrip().endswith((";", ")", "}"))]
        for place, (number, line) in enumerate(statements):
            count = rng.choice([0, 1, 3, 250, 18000])
            if place % 8 == 0:
                function = f"_ZN4demo8Unit{index:04}IfE6run{number:03}ERKSt6vectorIiSaIiEEm"
                records += [f"FN:{number},{function}", f"FNDA:{count},{function}"]
                functions.append(
                    {"name": function, "lineno": number, "execution_count": count, "blocks_percent": 50}
                )
            taken = [
                rng.choice([0, count]) for _ in range(2 * any(w in line for w in ("if", "for", "?", "&&")))
            ]
            records += [f"DA:{number},{count}", *(f"BRDA:{number},0,{n},{t}" for n, t in enumerate(taken))]
            branches = [
                {"branchno": n, "count": t, "fallthrough": False, "throw": False} for n, t in enumerate(taken)
            ]
            lines.append(
                {"line_number": number, "function_name": function, "count": count, "branches": branches}
            )
        records.append("end_of_record")
        files.append({"file": name, "lines": lines, "functions": functions})
    (folder / "lcov.info").write_text("\n".join(records) + "\n")
    (folder / "gcovr.json").write_text(json.dumps({"gcovr/format_version": gcovr_format(), "files": files}))


def gcovr_format():
    with tempfile.TemporaryDirectory() as empty:
        report = subprocess.run(["gcovr", "--json"], cwd=empty, check=True, capture_output=True).stdout
    return json.loads(report)["gcovr/format_version"]


def build(folder, **options):
    (folder / "docs").mkdir(exist_ok=True)
    (folder / "docs/index.md").write_text("# Home\n")
    plugins = ["search", {"reforge": {"sources": [{"path": "lcov.info", "source_root": "src"}], **options}}]
    (folder / "mkdocs.yml").write_text(
        json.dumps({"site_name": "Timed", "theme": "material", "plugins": plugins})
    )
    shutil.rmtree(folder / "site", ignore_errors=True)
    return seconds(folder, sys.executable, "-m", "mkdocs", "build", "--strict")


def seconds(folder, *command):
    start = time.perf_counter()
    run = subprocess.run(command, cwd=folder, capture_output=True, text=True)
    if run.returncode:
        sys.exit(run.stderr)
    return time.perf_counter() - start
