"""Whether our search finds every name in a tree's own Doxygen search data.

    python -m tests.benchmarks.search_names TREE [TREE ...]

A name is found if one of its results leads to a place that Doxygen's search gives for it.
"""

import sys
from collections import defaultdict
from html import unescape
from pathlib import Path

import pyjson5

from mkdocs_reforge.model.urls import join, page_of, resolve
from mkdocs_reforge.pipeline import analyse_project
from mkdocs_reforge.search.plan import searchables
from mkdocs_reforge.search.symbols import fold
from tests.support.coverage import project_of
from tests.support.ranking import rank


def doxygens_names(tree):
    """Each name with its URLs."""
    names = defaultdict(set)
    for script in tree.glob("search/all_*.js"):
        text = script.read_text(encoding="utf-8", errors="replace")
        for _, (name, *places) in pyjson5.decode(text[text.index("[") :], some=True):
            names[" ".join(unescape(name).split())] |= {resolve("search/", url) for url, *_ in places}
    names.pop("notitle", None)  # Doxygen's keyword for a main page that has no title.
    return names


def check(tree):
    with project_of(tree) as (build, project):
        analysis = analyse_project(build, project)
        sources = list(searchables(project.trees, analysis.linkable, [], []))
    reference = project.trees[0].reference
    listed = doxygens_names(tree)
    # Some are another project's, and packagers leave pages out.
    names = {
        name: {join(reference.mount, url) for url in urls}
        for name, urls in listed.items()
        if any(page_of(url) in reference.pages for url in urls)
    }
    places = [{join(sources[e.source].mount, symbol.url) for symbol in e.symbols} for e in fold(sources)]
    hits = rank(sources, list(names), analysis.hierarchy.bases.items())
    missed = [
        name for name, urls in names.items() if not any(places[hit["entry"]] & urls for hit in hits[name])
    ]
    for name in missed:
        print(f"missed {name!r}: {min(names[name])}", file=sys.stderr)
    absent = len(listed) - len(names)
    print(f"{tree}: found {len(names) - len(missed)} of {len(names)} names; {absent} more have no page")
    return not missed


if __name__ == "__main__":
    sys.exit(not all([check(Path(tree)) for tree in sys.argv[1:]]))  # noqa: C419
