"""Patch coverage in each output format of `check`."""

from collections.abc import Iterator

from mkdocs_reforge.cli.annotations import annotation
from mkdocs_reforge.coverage.export import tally_record
from mkdocs_reforge.coverage.patch import PatchCoverage, PatchFile
from mkdocs_reforge.model.coverage import Tally
from mkdocs_reforge.model.problems import one_line
from mkdocs_reforge.rendering.markdown import code_span

_UNMEASURED = "Changed source files that have no coverage data, and are not counted:"
#: A comment on GitHub may have 65,536 characters.
_MARKDOWN_FILES, _MARKDOWN_RUNS = 100, 20


def patch_text(patch: PatchCoverage) -> Iterator[str]:
    """No line starts with the input's text, which a CI runner could take for a command."""
    yield _headline(patch)
    for file in patch.files:
        missed = f", missed {', '.join(_runs(file))}" if file.missed else ""
        yield f"  {_rate(file.lines)} {file.path}{missed}"
    yield from [_UNMEASURED] * bool(patch.unmeasured)
    yield from (f"  - {path}" for path in patch.unmeasured)


def patch_markdown(patch: PatchCoverage) -> str:
    lines = [f"### {_headline(patch)}"]
    if patch.files:
        lines += ["", "| File | Lines | Branches | Missed lines |", "|---|--:|--:|---|"]
    for file in sorted(patch.files, key=lambda file: -file.lines.missed)[:_MARKDOWN_FILES]:
        runs = _runs(file)
        missed = ", ".join(runs[:_MARKDOWN_RUNS]) + ", …" * (len(runs) > _MARKDOWN_RUNS)
        cells = (code_span(one_line(file.path)), _rate(file.lines), _rate(file.branches), missed)
        lines.append(f"| {' | '.join(cells)} |")
    lines += _more(len(patch.files))
    if patch.unmeasured:
        names = patch.unmeasured[:_MARKDOWN_FILES]
        lines += ["", _UNMEASURED, "", *(f"- {code_span(one_line(path))}" for path in names)]
    return "\n".join(lines + _more(len(patch.unmeasured)))


def patch_record(patch: PatchCoverage) -> dict[str, object]:
    files = [
        {
            "path": file.path,
            "lines": tally_record(file.lines),
            "branches": tally_record(file.branches),
            "missed": file.missed,
            "partial": file.partial,
        }
        for file in patch.files
    ]
    totals = {"lines": tally_record(patch.lines), "branches": tally_record(patch.branches)}
    return {**totals, "files": files, "unmeasured": patch.unmeasured}


def patch_annotations(patch: PatchCoverage) -> Iterator[str]:
    yield annotation("notice", _headline(patch))
    for file in patch.files:
        for first, last in file.missed_runs:
            lines = f"line {first}" if first == last else f"lines {first}-{last}"
            yield annotation("warning", f"No test ran the added {lines}", file.path, first, last)
    for path in patch.unmeasured:
        yield annotation("notice", "This changed file has no coverage data", path)


def _headline(patch: PatchCoverage) -> str:
    if not patch.files:
        return "Patch coverage: the change adds no measured lines"
    branches = f", branches {_rate(patch.branches)}" if patch.branches.found else ""
    return f"Patch coverage: lines {_rate(patch.lines)}{branches}"


def _rate(tally: Tally) -> str:
    return f"{tally.rate} ({tally.hit:,}/{tally.found:,})" if tally.found else "-"


def _runs(file: PatchFile) -> list[str]:
    return [f"{first}" if first == last else f"{first}-{last}" for first, last in file.missed_runs]


def _more(count: int) -> list[str]:
    return ["", f"{count - _MARKDOWN_FILES:,} more are not shown."] if count > _MARKDOWN_FILES else []
