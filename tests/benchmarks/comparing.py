"""The row of the speed table that is about `diff`: (work, result, target)."""

import shutil
import statistics
import sys

from tests.benchmarks.projects import build, run, write_project


def comparing(name, tree, folder):
    """Both start with no cache."""
    old, new = (
        shutil.copytree(tree, folder / side, ignore_dangling_symlinks=True) for side in ("old", "new")
    )
    write_project(folder, [new])
    command = ("env", f"XDG_CACHE_HOME={folder / '.cache'}", sys.executable, "-m", "mkdocs_reforge")

    def compare():
        shutil.rmtree(folder / ".cache", ignore_errors=True)
        return run(folder, *command, "diff", old, new).seconds

    built = statistics.median(build(folder, cold=True).seconds for _ in range(3))
    compared = statistics.median(compare() for _ in range(3))
    result = f"{compared / built:.2f}x a cold build ({compared:.1f} s; the build {built:.1f} s)"
    yield f"{name}: `diff` of two copies", result, "1x"
