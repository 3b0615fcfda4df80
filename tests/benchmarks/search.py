"""How well and how fast the search box answers, in Chromium.

    python -m tests.benchmarks.search TREE [TREE ...]

Each tree is built, and asked up to 40 seeded queries of each form through the worker that the site publishes.
"""

import gzip
import json
import random
import subprocess
import sys
import tempfile
from collections import defaultdict
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from statistics import quantiles
from urllib.parse import unquote, urlsplit

import click

from tests.benchmarks.search_page_queries import PageQueries
from tests.benchmarks.search_queries import CERTAIN_FORMS, draw_queries
from tests.support.browser import chromium, watched_page
from tests.support.sites import build_site, serving

#: Talks to the site's worker as Material does. `ask` times the first rows, and the answer with its prose.
CLIENT = """async () => {
  const worker = new Worker(JSON.parse(document.getElementById("__config").textContent).search);
  const index = await (await fetch("search/search_index.json")).json();
  worker.postMessage({ type: 0, data: { ...index, options: {} } });
  await new Promise((ready) => (worker.onmessage = ready));
  window.ask = (query) => new Promise((resolve) => {
    const start = performance.now();
    let symbols;
    worker.onmessage = ({ data: { data } }) => {
      const now = performance.now() - start;
      if (data.items[0]?.[0].title.includes("rf-hit-name")) symbols ??= now;
      if (data.final) resolve({ symbols, prose: now, urls: data.items.map((row) => row[0].location) });
    };
    worker.postMessage({ type: 2, data: query });
  });
}"""
COMMON_QUERIES = ["get", "config", "returns the number of", "default constructor", "memory is allocated"]


def measure(tree, count, seed, browser, project):
    site = build_site(project, [{"path": tree, "mount": "api"}], check=False)
    export = [sys.executable, "-m", "mkdocs_reforge", "export", "json", tree]
    symbols = json.loads(subprocess.check_output(export, cwd=project))["symbols"]
    draw = random.Random(seed)
    pages = PageQueries(Path(tree), symbols, draw)
    queries = [*draw_queries(symbols, count, draw), *pages.drawn(count)]

    typed = [query.text for query in draw.sample(queries, 30)] + COMMON_QUERIES
    keystrokes = [text[:length] for text in typed for length in range(1, len(text) + 1)]
    with visit(browser, site) as (ask, downloaded):
        before = downloaded()
        timings = [ask(text) for text in keystrokes]
        ranks = [rank_of(query, ask(query.text)["urls"], pages) for query in queries]
    first = (0, 0)
    for text in typed[-12:]:
        with visit(browser, site) as (ask, downloaded):
            ask(text)
            first = tuple(map(max, first, downloaded()))

    print(f"{tree}: {len(symbols)} symbols")
    print(f"  search data before use: {before[0]:.0f} KB")
    print(f"  for a first answer: at most {first[0]:.1f} KB, or {first[1]:.0f} KB gzipped")
    for part in ("symbols", "prose"):
        times = quantiles([timing[part] for timing in timings if timing[part] is not None], n=20)
        print(f"  {part}: median {times[9]:.0f} ms, 95th percentile {times[18]:.0f} ms ({len(timings)} keys)")
    return zip(queries, ranks, strict=True)


@contextmanager
def visit(browser, site):
    """A first visit. Gives a function that asks a query, and one for the plain and gzipped KB so far."""
    requests = []

    def downloaded():
        paths = {urlsplit(request).path[1:] for request in requests if "reforge/search/" in request}
        files = [(site.folder / path).read_bytes() for path in paths]
        return sum(map(len, files)) / 1000, sum(len(gzip.compress(file)) for file in files) / 1000

    with serving(site.folder, log=requests.append) as url:
        page = watched_page(browser)
        page.goto(url)
        page.evaluate(CLIENT)
        yield partial(page.evaluate, "query => ask(query)"), downloaded
        page.context.close()


def rank_of(query, urls, pages):
    urls = (unquote(url).removeprefix("api/") for url in urls)
    found = (pages.has_phrase(url, query.phrase) if query.phrase else url in query.urls for url in urls)
    return next((rank for rank, wanted in enumerate(found, 1) if wanted), None)


def report(results):
    tallies = defaultdict(list)
    for query, rank in results:
        certain = query.form in CERTAIN_FORMS
        passed = rank is not None and rank <= (1 if certain else 3)
        tallies[f"  {query.form}"].append(passed)
        tallies["names and titles: first" if certain else "the rest: in the top three"].append(passed)
        if not passed:
            print(f"missed {query.form} {query.text!r} for {query.name}: rank {rank}", file=sys.stderr)
    for name, passes in sorted(tallies.items()):
        print(f"{name:28} {sum(passes):4}/{len(passes):<4} {sum(passes) / len(passes):.1%}")


@click.command(help=__doc__)
@click.argument("trees", nargs=-1, required=True, type=click.Path(exists=True, resolve_path=True))
@click.option("--queries", default=40, help="Of each form, for each tree.")
@click.option("--seed", default=1)
def main(trees, queries, seed):
    results = []
    with chromium() as browser:
        for tree in trees:
            with tempfile.TemporaryDirectory() as project:
                results += measure(tree, queries, seed, browser, Path(project))
    report(results)


if __name__ == "__main__":
    main()
