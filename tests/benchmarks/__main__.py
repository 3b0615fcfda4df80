"""Prints the speed table, with the peers run beside us. See docs/performance.md."""

import argparse
import tempfile
from pathlib import Path

from tests.benchmarks import blocking, trees
from tests.benchmarks.commands import start_up, time_patches
from tests.benchmarks.comparing import comparing
from tests.benchmarks.coverage import time_coverage
from tests.benchmarks.graph_speed import time_graphs
from tests.benchmarks.hosts import hosts
from tests.benchmarks.releases import releases, since
from tests.benchmarks.trend import time_trend
from tests.support.tools import find_corpus

ARM, PCL, OPENCV, VTK = "libarm-compute-doc", "libpcl-doc", "opencv-doc", "vtk9-doc"


def arm(folder):
    yield from trees.builds(ARM, find_corpus(ARM), folder / ARM)
    yield from trees.reloading(ARM, folder / ARM, folder / "bare")
    yield from trees.largest_page(ARM, folder / ARM)


def pcl(folder):
    yield from trees.builds(PCL, find_corpus(PCL), folder / PCL, peer=True)


def opencv(folder):
    tree = find_corpus(OPENCV)
    yield from trees.builds(OPENCV, tree, folder / OPENCV, cold_target="5x", size_target="under 1x")


def vtk(folder):
    yield from trees.scale(VTK, find_corpus(VTK), folder / VTK, find_corpus(ARM))


def browser(folder):
    yield from blocking.tree_pages(ARM, find_corpus(ARM), folder / ARM)
    yield from blocking.coverage_pages(folder)


def beside_peers(timings):
    for work, ours, peer_name, peer, target in timings:
        yield work, f"{peer / ours:.2f}x faster than {peer_name} ({ours:.2f} s; {peer:.2f} s)", f"{target}x"


GROUPS = {
    "arm": arm,
    "pcl": pcl,
    "opencv": opencv,
    "vtk": vtk,
    "coverage": lambda folder: beside_peers(time_coverage(folder)),
    "browser": browser,
    "patch": lambda folder: beside_peers(time_patches(folder)),
    "start-up": start_up,
    "graphs": lambda folder: beside_peers([time_graphs(folder)]),
    "diff": lambda folder: comparing(ARM, find_corpus(ARM), folder),
    "zensical": lambda folder: hosts(ARM, find_corpus(ARM), folder),
    "releases": releases,
    "since": since,
    "trend": time_trend,
    "small": trees.small_inputs,
}

parser = argparse.ArgumentParser(prog="python -m tests.benchmarks", description=__doc__)
parser.add_argument("groups", nargs="*", metavar="GROUP", help=f"any of {', '.join(GROUPS)}; by default all")
print("| work | result | target |\n|---|---|---|")
for group in parser.parse_args().groups or GROUPS:
    with tempfile.TemporaryDirectory() as scratch:
        for row in GROUPS[group](Path(scratch)):
            print("|", " | ".join(row), "|", flush=True)
