"""Makes graphs of maps, each from the best evidence that there is for it."""

from collections import defaultdict

from mkdocs_reforge.analysis.graphs.calls import join_calls
from mkdocs_reforge.analysis.graphs.classes import Classes, join_classes
from mkdocs_reforge.analysis.graphs.deduction import Findings, deduce
from mkdocs_reforge.analysis.graphs.directories import join_directories, join_groups
from mkdocs_reforge.analysis.graphs.drafts import Draft
from mkdocs_reforge.analysis.graphs.facts import Facts
from mkdocs_reforge.analysis.graphs.includes import join_includes, mark_more_includers, replay_includes
from mkdocs_reforge.analysis.graphs.strays import attach_strays
from mkdocs_reforge.analysis.graphs.strokes import join_strokes
from mkdocs_reforge.model.graphs import CALL_GRAPHS, CLASS_GRAPHS, FILE_GRAPHS, Graph, Outline, Usage


def recover(outlines: list[Outline], facts: Facts, usages: list[Usage]) -> list[Graph]:
    """The maps are taken to be of one tree, so that each tells of the others."""
    usage = _merged(usages)
    drafts = [Draft(outline, facts) for outline in outlines]
    _join_from_pages(drafts, facts, usage)

    unsolved = []
    for draft in (draft for draft in drafts if not draft.whole and draft.kind not in ("directory", "group")):
        if draft.outline.map.strokes:
            join_strokes(draft)
            draft.whole = draft.kind in CALL_GRAPHS and all(node.label for node in draft.nodes)
        elif draft.kind == "inheritance":
            attach_strays(draft, may_guess=not facts.bases)
        else:
            unsolved.append(draft)
    bounds = {(url, False): {link.url for link in links} for url, links in facts.includes.items()}
    alone = [draft for draft in unsolved if draft.kind == "collaboration" or draft.outline.presumed]
    shared = [draft for draft in unsolved if draft.kind != "collaboration" and not draft.outline.presumed]
    deduce([draft for draft in shared if draft.kind in FILE_GRAPHS], Findings(bounds=bounds))
    deduce([draft for draft in shared if draft.kind in CALL_GRAPHS], Findings())
    for draft in alone:
        deduce([draft], Findings())
    for draft in drafts:
        draft.whole |= len(draft.nodes) == 1 and bool(draft.nodes[0].label and draft.boxes[0])
    return [draft.graph() for draft in drafts]


def _join_from_pages(drafts: list[Draft], facts: Facts, usage: Usage) -> None:
    classes = Classes(facts, usage)
    classes.tie_templates([draft for draft in drafts if draft.kind == "inheritance"])
    includers = defaultdict(set)
    for url, includes in facts.includes.items():
        for include in includes:
            includers[include.url or ""].add(url)
    for draft in drafts:
        if draft.kind == "included-by":
            join_includes(draft, facts)
            mark_more_includers(draft, includers)
        elif draft.kind in CLASS_GRAPHS:
            join_classes(draft, classes)
        elif draft.kind == "group":
            join_groups(draft, facts)
    replay_includes([draft for draft in drafts if draft.kind == "include"], facts)
    join_calls([draft for draft in drafts if draft.kind in CALL_GRAPHS], usage)
    join_directories([draft for draft in drafts if draft.kind == "directory"], facts)


def _merged(usages: list[Usage]) -> Usage:
    merged = Usage()
    for usage in usages:
        merged.mentions |= usage.mentions
        merged.definitions |= usage.definitions
        merged.attributes |= usage.attributes
        merged.typedefs |= usage.typedefs
    return merged
