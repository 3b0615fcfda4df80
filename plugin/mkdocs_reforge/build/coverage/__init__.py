"""Coverage on its way through the pipeline: read, joined to the API, and planned as pages."""

from mkdocs_reforge.build.coverage.exports import coverage_records, export_tracefile
from mkdocs_reforge.build.coverage.gates import check_coverage
from mkdocs_reforge.build.coverage.join import join_coverage
from mkdocs_reforge.build.coverage.pages import plan_function_table, plan_report
from mkdocs_reforge.build.coverage.reading import read_function_table, read_report
from mkdocs_reforge.build.coverage.reports import Report
from mkdocs_reforge.build.coverage.tracefiles import reported_tracefiles

__all__ = [
    "Report",
    "check_coverage",
    "coverage_records",
    "export_tracefile",
    "join_coverage",
    "plan_function_table",
    "plan_report",
    "read_function_table",
    "read_report",
    "reported_tracefiles",
]
