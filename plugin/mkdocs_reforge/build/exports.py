"""The whole model as JSON."""

from typing import Any

import msgspec

from mkdocs_reforge.build.coverage import coverage_records
from mkdocs_reforge.build.project import Project
from mkdocs_reforge.export.graphs import graph_record
from mkdocs_reforge.export.symbols import symbol_record
from mkdocs_reforge.model.urls import page_of
from mkdocs_reforge.sources.parts import Part

#: Rises when a field changes its meaning or goes. New fields do not change it.
VERSION = 1


def json_of(project: Project) -> bytes:
    excluded = {tree.part.mount: tree.reference.excluded for tree in project.trees}

    def placed(part: Part, record: dict[str, Any]) -> dict[str, Any]:
        if pages := excluded.get(part.mount):
            for linked in filter(None, (record.get("defined"), *record.get("nodes", ()))):
                if page_of(linked["url"] or "") in pages:
                    linked["url"] = None
        return record | {"mount": part.mount}

    model = {
        "version": VERSION,
        "sources": [{"kind": part.kind, "mount": part.mount, "title": part.title} for part in project.parts],
        "symbols": [placed(part, symbol_record(s)) for part, symbols in project.symbols() for s in symbols],
        "graphs": [placed(part, graph_record(g)) for part, graphs in project.graphs() for g in graphs],
        "coverage": [placed(r.part, record) for r in project.coverage() for record in coverage_records(r)],
    }
    return msgspec.json.encode(model)
