"""Changes as JSON."""

from typing import Any

import msgspec
from msgspec.structs import asdict

from mkdocs_reforge.changes.records import Changes, CoverageChanges, FunctionChange, PageChange, TotalsChange
from mkdocs_reforge.changes.report.page import label_of
from mkdocs_reforge.changes.report.symbols import version_step
from mkdocs_reforge.coverage.export import tally_record, totals_record
from mkdocs_reforge.model.coverage import Totals
from mkdocs_reforge.model.graphs import BASE_EDGES
from mkdocs_reforge.model.symbols import symbol_record

#: Rises when a field changes its meaning or goes. New fields do not change it.
VERSION = 1

Record = dict[str, Any]


def changes_json(parts: list[Changes]) -> str:
    model: Record = {
        "version": VERSION,
        "symbols": {"added": [], "removed": [], "changed": []},
        "semver": version_step([change for part in parts for change in part.symbols]),
        "pages": [_page(page) | {"mount": part.mount} for part in parts for page in part.pages],
        "edges": {"added": [], "removed": []},
        "nodes": {"added": [], "removed": []},
        "cycles": [],
        "heavier": [],
        "coverage": [_coverage(part.coverage) | {"mount": part.mount} for part in parts if part.coverage],
    }
    for part in parts:
        _add_symbols(model, part)
        _add_dependencies(model, part)
    return msgspec.json.encode(model).decode()


def _add_symbols(model: Record, part: Changes) -> None:
    for change in part.symbols:
        verdict = change.verdict
        shared: Record = {"mount": part.mount, "accepted": change.accepted} | asdict(verdict)
        if change.old and change.aspects:
            shared |= {"changes": change.aspects, "old": symbol_record(change.old)}
        records = model["symbols"]["changed" if change.aspects else "added" if change.new else "removed"]
        records.append(symbol_record(change.symbol) | shared)
        for symbol in change.inside:
            shared |= {"old": symbol_record(symbol)} if change.aspects else {}
            is_open = symbol.access in ("public", "protected")
            records.append(symbol_record(symbol) | shared | {"breaking": verdict.breaking and is_open})


def _page(page: PageChange) -> Record:
    change = "added" if page.old is None else "removed" if page.new is None else "changed"
    return {"title": page.title, "url": page.url, "change": change}


def _add_dependencies(model: Record, part: Changes) -> None:
    found, mount = part.dependencies, {"mount": part.mount}
    for edge in found.edges:
        kind = "inheritance" if edge.kind in BASE_EDGES else edge.graph
        ends = {"from": label_of(edge.source), "to": label_of(edge.target)}
        model["edges"][edge.change].append(ends | {"kind": kind, "evidence": edge.evidence} | mount)
    for node in (change.node for change in found.nodes):
        model["nodes"][node.change].append({"label": label_of(node), "url": node.url} | mount)
    model["cycles"] += ({"files": list(map(label_of, chain))} | mount for chain in found.cycles)
    model["heavier"] += (
        {"label": label_of(w.header), "old": w.old, "new": w.new} | mount for w in found.heavier
    )


def _coverage(found: CoverageChanges) -> Record:
    return {
        "old": _totals(found.old),
        "new": _totals(found.new),
        "dropped": found.dropped,
        "directories": list(map(_place, found.directories)),
        "files": list(map(_file, found.files)),
    }


def _place(change: TotalsChange) -> Record:
    return {"path": change.path, "url": change.url, "old": _totals(change.old), "new": _totals(change.new)}


def _file(file: TotalsChange) -> Record:
    uncovered = [{"line": line.number, "was": line.was, "text": line.text} for line in file.uncovered]
    functions = list(map(_function, file.functions))
    return _place(file) | {"functions": functions, "uncovered": uncovered, "unpaired": file.unpaired}


def _function(function: FunctionChange) -> Record:
    states = zip(function.ran, function.lines, strict=True)
    old, new = (None if ran is None else {"ran": ran, "lines": tally_record(lines)} for ran, lines in states)
    return {"name": function.name, "old": old, "new": new}


def _totals(totals: Totals | None) -> Record | None:
    return None if totals is None else totals_record(totals)
