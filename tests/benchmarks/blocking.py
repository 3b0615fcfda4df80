"""Measures how long the largest pages of each kind block input, in Chromium with the CPU slowed 4x."""

import re
import statistics

from tests.benchmarks import projects
from tests.benchmarks.coverage import build, write_counts, write_sources
from tests.support.browser import chromium

LISTING_LINES = 20_000
_WATCH = """
window.tasks = [];
new PerformanceObserver((list) => tasks.push(...list.getEntries())).observe({ type: "longtask" });
"""
_LONGEST_SINCE_SHOWN = """() => {
  const shown = performance.getEntriesByName("first-contentful-paint")[0].startTime;
  return Math.max(0, ...tasks.map((t) => t.startTime + t.duration - Math.max(t.startTime, shown)));
}"""


def coverage_pages(folder):
    sources = write_sources(folder) | write_sources(folder, 1, LISTING_LINES)
    write_counts(folder, sources, seed=1)
    build(folder)
    pages = {
        f"a coverage table of {len(sources):,} files": "index.html",
        f"a coverage listing of {LISTING_LINES:,} lines": "part0/unit0/file0.cpp.gcov.html",
    }
    yield from _rows({name: folder / "site/coverage" / page for name, page in pages.items()})


def tree_pages(name, tree, folder):
    projects.build(projects.write_project(folder, [tree]))
    api = folder / "site/api"

    def largest(paths):
        return max(paths, key=lambda path: path.stat().st_size)

    classes = (path for path in api.glob("class?*.html") if not re.search(r"^classes\.|-members", path.name))
    pages = {
        "class": largest(classes),
        "listing": largest(api.glob("*_source.html")),
        # The hierarchy's page opens on its largest graph.
        "diagram": api / "inherits.html",
        "page": largest(api.glob("*.html")),
    }
    yield from _rows({f"{name}: its largest {kind}": page for kind, page in pages.items()})


def _rows(pages):
    with chromium() as browser:
        for name, page in pages.items():
            longest = statistics.median(longest_task(browser, page.as_uri()) for _ in range(3))
            yield f"{name}, longest task once it shows", f"{longest:.0f} ms", "200 ms"


def longest_task(browser, url):
    """In milliseconds. The browser reports no task of under 50."""
    page = browser.new_page(viewport={"width": 1440, "height": 900})
    page.context.new_cdp_session(page).send("Emulation.setCPUThrottlingRate", {"rate": 4})
    page.add_init_script(_WATCH)
    page.goto(url, timeout=120_000)
    page.wait_for_timeout(2000)
    longest = page.evaluate(_LONGEST_SINCE_SHOWN)
    page.close()
    return longest
