"""Runs Doxygen on real headers, and measures how much of each graph is recovered. See docs/diagrams.md.

python -m tests.benchmarks.diagrams NAME...

Each name is a folder of headers in one of the folders that REFORGE_CORPORA lists.
"""

import os
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from tests.sample.generate import run_doxygen
from tests.support.tools import find_corpus, needs, other_doxygen


def trees_of(name, folder):
    """Before Doxygen 1.9.7 an image map has only rectangles. Later ones also have a polygon for each edge."""
    headers = find_corpus(name) / "usr/include"
    options = {"INPUT": ".", "INCLUDE_PATH": ".", "DOT_CLEANUP": "NO", "WARN_LOGFILE": os.devnull}
    options |= {"STRIP_FROM_INC_PATH": ".", "EXAMPLE_PATH": "", "IMAGE_PATH": ""}
    for program, image in ((needs("doxygen"), "svg"), (other_doxygen("1.18.0"), "png")):
        output = folder / f"{name}-{image}"
        yield run_doxygen(output, source=headers, program=program, DOT_IMAGE_FORMAT=image, **options)


if __name__ == "__main__":
    with TemporaryDirectory() as scratch:
        trees = [tree for name in sys.argv[1:] for tree in trees_of(name, Path(scratch))]
        subprocess.run([sys.executable, "-m", "tests.benchmarks.graph_accuracy", *trees], check=True)
