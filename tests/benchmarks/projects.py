"""MkDocs projects to time, and the means to time them."""

import json
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from selectolax.lexbor import LexborHTMLParser

from tests.support.sites import module_of


class Run(NamedTuple):
    seconds: float
    #: The most that the process and all below it held at once, with shared pages counted once.
    peak_bytes: int


def floor(tree):
    """The seconds that one process needs merely to parse and serialise a tree's pages."""
    pages = [path for path in tree.rglob("*html") if path.is_file()]

    def once():
        start = time.perf_counter()
        for path in pages:
            LexborHTMLParser(path.read_bytes()).html  # noqa: B018
        return time.perf_counter() - start

    return statistics.median(once() for _ in range(3))


def size(folder):
    return sum(path.stat().st_size for path in folder.rglob("*") if path.is_file())


def write_project(folder, sources, pages=1, features=()):
    """With no sources, the plugin is left out."""
    for number in range(pages):
        path = folder / "docs" / (f"part{number % 10}/page{number}.md" if number else "index.md")
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(f"# Page {number}\n\nSome words.\n")
    plugins = ["search", *([{"reforge": {"sources": sources}}] if sources else [])]
    theme = {"name": "material", "font": False, "features": list(features)}
    config = {"site_name": "Timed", "site_url": "https://example.org/", "theme": theme, "plugins": plugins}
    (folder / "mkdocs.yml").write_text(json.dumps(config, default=str))
    return folder


def build(folder, cold=False, watch_memory=False, host="mkdocs"):
    for name in ("site", ".cache") if cold else ("site",):
        shutil.rmtree(folder / name, ignore_errors=True)
    return run(folder, sys.executable, "-m", *module_of(host), "build", watch_memory=watch_memory)


def run(folder, *command, watch_memory=False):
    """Watching memory takes time of its own, so a run that does is not one to quote the seconds of."""
    peak = 0
    with tempfile.TemporaryFile() as log:
        start = time.perf_counter()
        with subprocess.Popen(command, cwd=folder, stdout=log, stderr=log) as process:
            while watch_memory and process.poll() is None:
                peak = max(peak, _held(process.pid))
                time.sleep(0.2)
        seconds = time.perf_counter() - start
        if process.returncode:
            log.seek(0)
            sys.exit(log.read().decode())
    return Run(seconds, peak)


def _held(pid):
    with suppress(OSError, StopIteration):
        lines = Path(f"/proc/{pid}/smaps_rollup").read_text().splitlines()
        own = next(int(line.split()[1]) for line in lines if line.startswith("Pss:")) * 1024
        children = [
            child
            for path in Path(f"/proc/{pid}/task").glob("*/children")
            for child in path.read_text().split()
        ]
        return own + sum(map(_held, children))
    return 0
