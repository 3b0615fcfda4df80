"""What a history adds to a build, and whether its trend agrees with the committed reports.

The corpora must be clones that have the whole gh-pages branch checked out.
"""

import random
import resource
import statistics
import subprocess

from tests.benchmarks.projects import build, size, write_project
from tests.support.tools import find_corpus
from tests.support.trends import shown_counts, stated_counts

#: The folder has no subfolders, since genhtml would not count them.
PAGES = {
    "radiolib": ("index.html", "src/utils/index.html", "src/Module.cpp.gcov.html"),
    "mamico": (
        "index.html",
        "coupling/datastructures/index.html",
        "coupling/CouplingMDDefinitions.h.gcov.html",
    ),
}


def time_trend(folder):
    for name, pages in PAGES.items():
        clone = _git(find_corpus(name), "rev-parse", "--show-toplevel").strip()
        _git(folder, "clone", "--quiet", "--shared", clone, name)
        yield from _costs(name, folder / name)
        for page in pages:
            yield (
                f"{name}: the trend of {page}",
                f"{_agreeing(folder / name, page)} of 20 commits agree",
                "20",
            )


def _costs(name, clone):
    results = []
    for history in ({}, {"history": clone / "git:HEAD:coverage"}):
        project = write_project(clone.with_suffix(".project"), [{"path": clone} | history])
        cold, warm = (statistics.median(_cpu(project, each) for _ in range(3)) for each in (True, False))
        results.append((cold, warm, size(project / "site")))
    (cold, warm, bytes_), (cold_with, warm_with, bytes_with) = results
    yield (
        f"{name}: the history, cold",
        f"adds {cold_with / cold - 1:.2f}x ({cold:.1f} s; {cold_with:.1f} s)",
        "3x",
    )
    yield f"{name}: the history, cached", f"{warm_with - warm:+.2f} s (of {warm:.2f} s)", "next to nothing"
    yield (
        f"{name}: the history's size",
        f"{(bytes_with - bytes_) / 1e6:+.2f} MB (of {bytes_ / 1e6:.0f} MB)",
        "",
    )


def _cpu(project, cold):
    before = sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])
    build(project, cold=cold)
    return sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2]) - before


def _agreeing(clone, page):
    """A row holds until the next one. A page that a commit lacks must be a gap."""
    shown = shown_counts(
        (clone.with_suffix(".project") / "site/api/coverage" / page).read_text(encoding="utf-8")
    )
    changed = _git(clone, "log", "--reverse", "--format=%H", "--", "coverage").split()
    counts, by_commit = {}, {}
    for commit in changed:
        counts = shown.get(commit[:9], counts)
        if _git(clone, "ls-tree", commit, "coverage/index.html"):
            by_commit[commit] = counts
    return sum(
        by_commit[commit] == stated_counts(_git(clone, "show", f"{commit}:coverage/{page}"))
        for commit in random.Random(0).sample(list(by_commit), 20)
    )


def _git(folder, *arguments):
    return subprocess.run(
        ["git", *arguments], cwd=folder, capture_output=True, text=True, errors="replace"
    ).stdout
