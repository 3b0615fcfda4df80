"""The row of the speed table that sets Zensical against MkDocs."""

import statistics

from tests.benchmarks.projects import build, write_project


def hosts(name, tree, folder):
    """The hosts take turns, so that a change in the machine's load affects both."""
    write_project(folder, [tree])
    runs = [
        [build(folder, cold=True, host=host).seconds for host in ("mkdocs", "zensical")] for _ in range(3)
    ]
    mkdocs, zensical = map(statistics.median, zip(*runs, strict=True))
    result = f"{zensical / mkdocs:.2f}x its time on MkDocs ({zensical:.1f} s; {mkdocs:.1f} s)"
    yield f"{name}: cold build on Zensical", result, "1.2x"
