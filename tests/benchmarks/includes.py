"""Compares the `includes` of `export json` with the real headers and with `gcc -M`. See docs/diagrams.md.

python -m tests.benchmarks.includes NAME...

Each name is a folder of headers in one of the folders that REFORGE_CORPORA lists.
"""

import os
import re
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

import networkx as nx

from tests.sample.generate import run_doxygen
from tests.support.reading import diagrams_of
from tests.support.tools import find_corpus


def written_includes(root, headers, folders):
    """Each `#include` line that names one of the headers, found as a compiler would find it."""
    for header in headers:
        text = re.sub(r"(?s)/\*.*?\*/", "", (root / header).read_text(errors="replace"))
        for quote, name in re.findall(r'(?m)^\s*#\s*include\s*(["<])([^">]+)', text):
            search = [(root / header).parent] * (quote == '"') + folders
            found = next((folder / name for folder in search if (folder / name).is_file()), None)
            if found and (path := os.path.relpath(found, root)) != header:
                yield header, path


def compiled_includes(root, headers, folders):
    """Each header with each of the library's headers that the compiler reads for it."""
    for header in headers:
        command = ["gcc", "-x", "c++", "-M", "-MG", *(f"-I{folder}" for folder in folders), root / header]
        rule = subprocess.run(command, capture_output=True, text=True, check=False).stdout
        paths = {os.path.relpath(word, root) for word in rule.split() if word.startswith(str(root))}
        yield from ((header, path) for path in paths - {header})


def measure(name, scratch):
    root = (find_corpus(name) / "usr/include").resolve()
    folders = [root, *(folder for folder in root.iterdir() if folder.is_dir())]
    options = {"INPUT": ".", "HAVE_DOT": "NO", "WARN_LOGFILE": os.devnull, "FILE_PATTERNS": "*"}
    html = run_doxygen(
        scratch / name, source=root, EXAMPLE_PATH="", IMAGE_PATH="", INCLUDE_PATH="", **options
    )
    headers = sorted(str(path.relative_to(root)) for path in root.rglob("*") if path.is_file())
    ours = {(source, target) for source, target, _ in diagrams_of(html).includes}
    written = set(written_includes(root, headers, folders))
    compiled = set(compiled_includes(root, headers, folders))
    reached = set(nx.transitive_closure(nx.DiGraph(ours)).edges)
    both = len(ours & written)
    return (
        f"| {name} | {len(written):,} | {both / len(ours):.4f} | {both / len(written):.4f} |"
        f" {len(compiled & reached):,} of {len(compiled):,} |"
    )


if __name__ == "__main__":
    with TemporaryDirectory() as folder:
        for library in sys.argv[1:]:
            print(measure(library, Path(folder)), flush=True)
