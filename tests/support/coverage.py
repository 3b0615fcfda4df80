"""Coverage as the pipeline reads it, and as a plain reading of a tracefile says that it should be."""

import re
import subprocess
import tempfile
from collections import Counter, defaultdict
from contextlib import contextmanager
from pathlib import Path
from types import SimpleNamespace

from mkdocs_reforge.coverage.export import export_tracefile
from mkdocs_reforge.engine.context import open_build
from mkdocs_reforge.formats.lcov.tracefile import read_sections, split_tracefile
from mkdocs_reforge.model.settings import Settings, Source
from mkdocs_reforge.pipeline import analyse_project
from mkdocs_reforge.project import read_project


@contextmanager
def project_of(*sources, project_dir=None):
    """Each source is a path or a `Source`."""
    sources = tuple(each if isinstance(each, Source) else Source(paths=(each,)) for each in sources)
    with tempfile.TemporaryDirectory() as folder:
        settings = Settings(
            sources=sources, project_dir=project_dir or Path(folder), cache_dir=Path(folder), concurrency=1
        )
        with open_build(settings) as build:
            yield build, read_project(build, sources)


def read_coverage(*sources, extended=False, **options):
    """The first report, its tracefile, and what was said on the way."""
    with project_of(*sources, **options) as (build, project):
        report, analysis = project.coverage()[0], analyse_project(build, project)
        return SimpleNamespace(
            report=report,
            totals=report.root.totals,
            tracefile=export_tracefile(build, [report], extended=extended),
            trees=project.trees,
            analysis=analysis,
            warnings=[str(problem) for problem in build.problems if problem.lost],
            notes=[str(problem) for problem in build.problems if not problem.lost],
        )


def read_records(records):
    """The reading of one file's records, given with `|` between them."""
    text = f"SF:a.c|{records}|end_of_record".replace("|", "\n")
    return read_sections(split_tracefile("lcov.info", text).by_path["a.c"])


def counts_in(tracefile):
    """The counts of each file's lines, functions and branches, read with none of our code."""
    files = defaultdict(lambda: {"lines": Counter(), "functions": Counter(), "branches": defaultdict(list)})
    for kind, value in re.findall(r"^(\w+):(.*)$", tracefile, re.MULTILINE):
        fields = value.split(",")
        if kind == "SF":
            file = files[Path(value).name]
        elif kind == "DA":
            file["lines"][int(fields[0])] += int(fields[1])
        elif kind == "FNDA":
            file["functions"][",".join(fields[1:])] += int(fields[0])
        elif kind == "BRDA" and "U" not in fields[1]:
            file["branches"][int(fields[0])].append(fields[-1])
    return {name: {kind: dict(counts) for kind, counts in file.items()} for name, file in files.items()}


def lcov_summary(tracefile):
    """Hit and found, by kind, as lcov counts them."""
    command = ["lcov", "--rc", "lcov_branch_coverage=1", "--summary", tracefile]
    run = subprocess.run(command, check=True, text=True, stdout=subprocess.PIPE, stderr=subprocess.STDOUT)
    found = re.findall(r"(\w+)\.+: [\d.]+% \((\d+) of (\d+)", run.stdout)
    return {kind: (int(hit), int(total)) for kind, hit, total in found}


def summary_of(totals):
    """Our totals, in the shape of `lcov_summary`."""
    tallies = {kind: getattr(totals, kind) for kind in ("lines", "functions", "branches")}
    return {kind: (tally.hit, tally.found) for kind, tally in tallies.items() if tally.found}
