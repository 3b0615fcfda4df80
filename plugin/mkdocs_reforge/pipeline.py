"""The order of the steps. Each one takes the results of earlier steps, and returns its own."""

from mkdocs_reforge.analysis import Analysis
from mkdocs_reforge.changes.plan import plan_baseline, plan_loose_diffs
from mkdocs_reforge.coverage.join import Joined, join_coverage
from mkdocs_reforge.coverage.plan import plan_report
from mkdocs_reforge.diagrams.page_diagrams import find_diagrams, plan_diagrams
from mkdocs_reforge.engine.context import Build
from mkdocs_reforge.engine.plan import Plan
from mkdocs_reforge.engine.workers import without_collections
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
from mkdocs_reforge.search.plan import plan_prose, searchables
from mkdocs_reforge.search.releases import plan_all_symbols, plan_release_prose
from mkdocs_reforge.trends import find_trends
from mkdocs_reforge.versions.history import trace_series
from mkdocs_reforge.versions.plan import plan_series
from mkdocs_reforge.versions.sharing import share_outputs


@without_collections()
def prepare_site(build: Build) -> tuple[Analysis, Plan]:
    """All but the writing, which needs the host's theme."""
    project = read_project(build, build.settings.sources)
    # These take longest, so they start first.
    prose = start_folders(build, plan_prose([t for t in project.trees if t.input not in project.release_of]))
    release_prose = start_folders(build, plan_release_prose(project.series, project.trees))
    analysis = analyse_project(build, project)
    plan = plan_pages(build, analysis)
    notes = [*notes_on_files_left(build, project, plan), *project.unmatched_patterns()]
    for history in analysis.series:
        share_outputs(build, plan, history, analysis.linked_files())
    sources = searchables(project.trees, analysis.linkable, project.reports, project.loose)
    symbols = plan_all_symbols(list(sources), analysis.hierarchy, analysis.series, bool(prose))
    plan.outputs |= {output.url: output for output in (*prose, *release_prose, *symbols)}
    plan_redirects(plan, project)
    plan.share_controls()
    start_folders(build, plan.outputs.values())
    build.problems += notes
    return analysis, plan


def analyse_project(build: Build, project: Project) -> Analysis:
    diagrams = {t.input: find_diagrams(build, t) for t in project.trees}
    coverage = Joined({}, {})
    for trees, reports in project.by_release():
        joined = join_coverage(build, trees, reports)
        coverage = Joined(coverage.trees | joined.trees, coverage.reports | joined.reports)
    changes = []
    for contents in project.sources:
        if baseline := baseline_of(contents):
            changes += compare_with_baseline(build, project, contents.source, baseline)
    series = [trace_series(build, each, project.trees, project.reports) for each in project.series]
    return Analysis(project, diagrams, coverage, changes, series, find_trends(build, project))


def plan_pages(build: Build, analysis: Analysis) -> Plan:
    project, plan = analysis.project, Plan()
    for report in project.reports:
        links = analysis.coverage.reports[report.input]
        trends = analysis.trends.pages.get(report.input, {})
        plan_report(build, plan, report, links, analysis.comparisons(report.input), trends)
    lists = [series.home for series in project.series if series.has_own_folder]
    for loose in (loose for loose in project.loose if loose.input not in lists):
        plan_loose(build, plan, loose, analysis.comparisons(loose.input))
        plan.add(loose.input, plan_loose_diffs(build, loose))
    pages = page_urls(project, plan)
    for tree in project.trees:
        diagrams, coverage = analysis.diagrams[tree.input], analysis.coverage.trees[tree.input]
        copies, absent = referenced_files(build, tree, project.inputs, pages)
        plan_tree(build, plan, tree, analysis.extras(tree), absent)
        plan.add(tree.input, plan_diagrams(build, tree, diagrams, coverage.lines))
        # One that replaces the input's own, without what is excluded, is needed in any release.
        with_tags = project.is_current(tree.input) or tree.filtering is not None
        symbols = analysis.linkable[tree.input]
        plan.add(tree.input, plan_inventories(tree, symbols, diagrams.bases, with_tags))
        plan.add(tree.input, (copy for copy in copies if copy.url not in plan.outputs))
    for version, changes in (*analysis.changes, *(pair for each in analysis.series for pair in each.changes)):
        plan.add(version.input, plan_baseline(build, version, changes))
    for history in analysis.series:
        trends = analysis.trends.lists.get(history.series, {})
        plan_series(build, plan, history, project.links_below(history.series.home), trends)
    for contents in project.sources:
        add_unreferenced_files(build, plan, contents)
    return plan
