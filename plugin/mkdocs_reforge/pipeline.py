"""The order of the steps. Each one takes the results of earlier steps, and returns its own."""

from mkdocs_reforge.analysis import Analysis
from mkdocs_reforge.changes.plan import plan_baseline, plan_loose_diffs
from mkdocs_reforge.coverage.join import join_coverage
from mkdocs_reforge.coverage.plan import plan_report
from mkdocs_reforge.diagrams.page_diagrams import find_diagrams, plan_diagrams
from mkdocs_reforge.engine.context import Build
from mkdocs_reforge.engine.plan import Plan
from mkdocs_reforge.engine.writer import start_folders
from mkdocs_reforge.formats.discovery import baseline_of
from mkdocs_reforge.linking.inventories import plan_inventories
from mkdocs_reforge.loose.pages import plan_loose
from mkdocs_reforge.migration.accounting import notes_on_files_left
from mkdocs_reforge.migration.old_urls import (
    add_unreferenced_files,
    page_urls,
    plan_redirects,
    referenced_files,
)
from mkdocs_reforge.project import Project, compare_with_baseline, read_project
from mkdocs_reforge.reference.plan import plan_tree
from mkdocs_reforge.search.plan import plan_prose, plan_symbols, searchables


def prepare_site(build: Build) -> tuple[Analysis, Plan]:
    """All but the writing, which needs the host's theme."""
    project = read_project(build, build.settings.sources)
    prose = start_folders(build, plan_prose(project.trees))  # It takes longest, so it starts first.
    analysis = analyse_project(build, project)
    plan = plan_pages(build, analysis)
    sources = list(searchables(project.trees, analysis.linkable, project.reports, project.loose))
    symbols = plan_symbols(sources, analysis.hierarchy, bool(prose))
    plan.outputs |= {output.url: output for output in (*prose, symbols)}
    plan_redirects(plan, project)
    start_folders(build, plan.outputs.values())
    build.problems += [*notes_on_files_left(build, project, plan), *project.unmatched_patterns()]
    return analysis, plan


def analyse_project(build: Build, project: Project) -> Analysis:
    diagrams = {t.input: find_diagrams(build, t) for t in project.trees}
    coverage = join_coverage(build, project.trees, project.reports)
    changes = []
    for contents in project.sources:
        if baseline := baseline_of(contents):
            changes += compare_with_baseline(build, project, contents.source, baseline)
    return Analysis(project, diagrams, coverage, changes)


def plan_pages(build: Build, analysis: Analysis) -> Plan:
    project, plan = analysis.project, Plan()
    for report in project.reports:
        plan_report(
            build, plan, report, analysis.coverage.reports[report.input], analysis.baseline(report.input)
        )
    for loose in project.loose:
        plan_loose(build, plan, loose, analysis.baseline(loose.input))
        plan.add(loose.input, plan_loose_diffs(build, loose))
    pages = page_urls(project, plan)
    for tree in project.trees:
        diagrams, coverage = analysis.diagrams[tree.input], analysis.coverage.trees[tree.input]
        copies, absent = referenced_files(build, tree, project.inputs, pages)
        plan_tree(build, plan, tree, analysis.extras(tree), absent)
        plan.add(tree.input, plan_diagrams(build, tree, diagrams, coverage.lines))
        plan.add(tree.input, plan_inventories(tree, analysis.linkable[tree.input], diagrams.bases))
        plan.add(tree.input, (copy for copy in copies if copy.url not in plan.outputs))
    for version, changes in analysis.changes:
        plan.add(version.input, plan_baseline(build, version, changes))
    for contents in project.sources:
        add_unreferenced_files(build, plan, contents)
    return plan
