"""`diff`: what changed between two versions."""

import re
from collections.abc import Callable
from pathlib import Path
from typing import Any

import click
from msgspec.structs import replace

from mkdocs_reforge.changes.comparing import compare_diff
from mkdocs_reforge.changes.records import Changes, SymbolChange
from mkdocs_reforge.changes.report.json import changes_json
from mkdocs_reforge.changes.report.symbols import accept_line
from mkdocs_reforge.changes.report.text import changes_markdown, changes_text
from mkdocs_reforge.cli.inputs import SourceRoot, reading, source_options, sources_of
from mkdocs_reforge.model.problems import BuildError, counted, one_line, require_whole
from mkdocs_reforge.project import Project, compare_with_baseline
from mkdocs_reforge.sources.files import decode
from mkdocs_reforge.sources.revisions import revision_of

_FORMATS: dict[str, Callable[[list[Changes]], str]] = {
    "text": changes_text,
    "markdown": changes_markdown,
    "json": changes_json,
}


@click.command()
@click.argument("old", type=click.Path(path_type=Path))
@click.argument("new", type=click.Path(path_type=Path), required=False)
@click.option("--format", "format_", type=click.Choice(list(_FORMATS)), default="text", show_default=True)
@click.option(
    "--fail-on",
    type=click.Choice(["breaking", "binary", "coverage-drop"]),
    multiple=True,
    help="Exit 1 if users' code may no longer compile, if it must also be compiled again, or if a smaller"
    " share of lines ran. Repeatable.",
)
@click.option(
    "--public",
    metavar="PATTERN",
    multiple=True,
    help="The headers that are the API. Default: all. Repeatable.",
)
@click.option(
    "--accept",
    type=click.Path(exists=True, dir_okay=False, path_type=Path),
    help="A file that lists the breaks that were meant, one to a line.",
)
@source_options
@click.option(
    "--old-source-root",
    type=SourceRoot(),
    help="Where the old tracefile's sources are, such as git:main. Default: as --source-root.",
)
def diff(
    old: Path,
    new: Path | None,
    format_: str,
    fail_on: tuple[str, ...],
    accept: Path | None,
    old_source_root: Path | None,
    **options: Any,
) -> None:
    """Say what changed in the API, the dependencies and the coverage.

    Given alone, OLD is a unified diff of maps or navtree arrays, which is both versions at once.

    \b
    Examples:
      mkdocs-reforge diff v1/html v2/html --fail-on breaking
      mkdocs-reforge diff main.info branch.info --format markdown
      mkdocs-reforge diff docs.patch
    """
    [source], [baseline] = sources_of([new or old], **options), sources_of([old], **options)
    with reading((source,)) as (build, project):
        if new:
            baseline = replace(
                baseline, source_root=old_source_root or revision_of(old.resolve()) or source.source_root
            )
            parts = [changes for _, changes in compare_with_baseline(build, project, source, baseline)]
        else:
            parts = [_of_diffs(project, old)]
    if accept:
        _accept(accept, parts)
    # As bytes, since JSON and Markdown are UTF-8 wherever they are written.
    output = _FORMATS[format_](parts)
    click.echo(output if format_ == "text" else output.encode())
    if fail_on:
        require_whole(build.named_problems())
    if failures := [
        failure for gate in dict.fromkeys(fail_on) if (failure := _failure(gate, parts, project))
    ]:
        lines = sorted({accept_line(c) for gate in fail_on for c in _failing(gate, parts)})
        advice = f" If that was meant, add these lines to {accept or 'a file, and name it with --accept'}:"
        raise BuildError("\n".join(["; ".join(failures) + "." + advice * bool(lines), *map(one_line, lines)]))


def _accept(file: Path, parts: list[Changes]) -> None:
    lines = {
        " ".join(re.sub(r"(?:^|\s)#.*", "", line).split()) for line in decode(file.read_bytes()).splitlines()
    }
    unused = lines - {""}
    for change in (c for part in parts for c in part.symbols if c.verdict.breaking or c.verdict.binary):
        line = accept_line(change)
        names = {line, line.partition(" ")[2], (change.old or change.symbol).qualified}
        change.accepted = not names.isdisjoint(lines)
        unused -= names
    for line in sorted(unused):
        click.echo(f"Note: {file}: this line names no break: {one_line(line)}", err=True)


def _failing(gate: str, parts: list[Changes]) -> list[SymbolChange]:
    changes = (change for part in parts for change in part.symbols if not change.accepted)
    is_strict = gate == "binary"
    return [
        c
        for c in changes
        if gate != "coverage-drop" and (c.verdict.breaking or (is_strict and c.verdict.binary))
    ]


def _of_diffs(project: Project, path: Path) -> Changes:
    diffs = [(loose.graphs[name], found) for loose in project.loose for name, found in loose.excerpts.items()]
    if not diffs:
        raise BuildError(f"{path}: is not a unified diff. To compare it, give the other version too.")
    return compare_diff([e for _, found in diffs for e in found], [g for graphs, _ in diffs for g in graphs])


def _failure(gate: str, parts: list[Changes], project: Project) -> str | None:
    reports = [part.coverage for part in parts if part.coverage]
    if gate != "coverage-drop":
        count = len(_failing(gate, parts))
        has_api = any(symbols for _, symbols in project.symbols()) or any(e.excerpts for e in project.loose)
        if not count and (not has_api or len(reports) == len(parts)):
            return f"no API was compared, so `--fail-on {gate}` cannot pass"
        effect = "may break users" + " or their compiled programs" * (gate == "binary")
        return f"{counted(count, 'change')} {effect}" if count else None
    if not reports or not all(report.old.lines.found and report.new.lines.found for report in reports):
        return "no line coverage was compared, so `--fail-on coverage-drop` cannot pass"
    falls = (
        f"line coverage fell from {old.hit:,} of {old.found:,} to {new.hit:,} of {new.found:,}"
        for old, new in ((report.old.lines, report.new.lines) for report in reports if report.dropped)
    )
    return next(falls, None)
