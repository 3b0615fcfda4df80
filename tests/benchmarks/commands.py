"""Times the short commands: start-up beside an empty MkDocs site, and patch coverage beside diff-cover."""

import statistics
import sys

from tests.benchmarks.coverage import Timing, seconds, write_counts, write_sources
from tests.benchmarks.projects import write_project
from tests.support.reading import write_files
from tests.support.sites import commit_all

ROUNDS = 11


def start_up(folder):
    write_files(write_project(folder, []), {"a.c": "int a;\n", "a.info": "SF:a.c\nDA:1,1\nend_of_record\n"})
    targets = {"--version": 0.25, "--help": 0.25, "check a.info": 0.5}
    commands = [["mkdocs-reforge", *arguments.split()] for arguments in targets]
    empty, *ours = _medians(folder, [sys.executable, "-m", "mkdocs", "build"], *commands)
    for (arguments, target), taken in zip(targets.items(), ours, strict=True):
        result = f"{taken / empty:.2f}x an empty `mkdocs build` ({taken:.3f} s; {empty:.3f} s)"
        yield f"`{arguments}`", result, f"{target}x"


def time_patches(folder):
    """Needs `diff-cover`. The change adds the second half of one file."""
    for files, length in ((4, 3000), (1878, 400)):
        project = folder / str(files)
        sources = write_sources(project, files, length)
        write_counts(project, sources, seed=1)
        changed, text = next(iter(sources.items()))
        commit_all(write_files(project, {changed: "\n".join(text[: length // 2]) + "\n"}))
        write_files(project, {changed: "\n".join(text) + "\n"})
        ours, theirs = _medians(
            project,
            ["mkdocs-reforge", "check", "lcov.info", "--patch", "HEAD"],
            ["diff-cover", "lcov.info", "--compare-branch", "HEAD"],
        )
        size = (project / "lcov.info").stat().st_size / 1e6
        yield Timing(f"`check --patch`, {files:,} files in {size:.1f} MB", ours, "diff-cover", theirs, 1)


def _medians(folder, *commands):
    """The commands take turns, so that a busy moment affects them alike."""
    rounds = [[seconds(folder, *command) for command in commands] for _ in range(ROUNDS)]
    return map(statistics.median, zip(*rounds, strict=True))
