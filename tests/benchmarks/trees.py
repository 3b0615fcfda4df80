"""The rows of the speed table that are about Doxygen trees. Each is (work, result, target)."""

import re
import shutil
import statistics
import time

from tests.benchmarks.projects import build, floor, run, size, write_project
from tests.sample.generate import OUTPUT
from tests.support.browser import chromium
from tests.support.sites import dev_server, eventually, fetch, serving

MIB = 1 << 20


def builds(name, tree, folder, peer=False, cold_target="3x", size_target="0.55x"):
    """Leaves a project in `folder`, with a copy of the tree as `html`."""
    tree = shutil.copytree(tree, folder / "html", ignore_dangling_symlinks=True)
    write_project(folder, [tree])
    unit = floor(tree)
    cold = statistics.median(build(folder, cold=True).seconds for _ in range(3))
    yield f"{name}: cold build", f"{cold / unit:.2f}x floor ({cold:.1f} s; floor {unit:.2f} s)", cold_target
    yield f"{name}: size of the site", f"{size(folder / 'site') / size(tree):.2f}x the input", size_target

    for path in tree.rglob("*"):
        path.touch()
    warm = statistics.median(build(folder).seconds for _ in range(3))
    yield (
        f"{name}: from the cache, every file with a new time",
        f"{warm / unit:.1f}x floor ({warm:.1f} s)",
        "1.5x",
    )
    page = next(path for path in sorted(tree.rglob("class*html")) if b"</p>" in path.read_bytes()[5000:])
    page.write_bytes(page.read_bytes().replace(b"</p>", b" Changed words.</p>"))
    changed = build(folder).seconds
    yield f"{name}: with one page changed", f"{changed / unit:.1f}x floor ({changed:.1f} s)", "2.5x"

    peak = build(folder, cold=True, watch_memory=True).peak_bytes
    yield f"{name}: peak memory", f"{peak / MIB:,.0f} MiB", "1,024 MiB"
    build(write_project(folder, [tree], pages=100, features=["navigation.prune"]))
    yield (
        f"{name}: size with 100 Markdown pages, pruned",
        f"{size(folder / 'site') / size(tree):.2f}x the input",
        "1x",
    )
    shutil.rmtree(folder / "docs")
    write_project(folder, [tree])
    if peer:
        theirs = doxysphinx(tree, folder / "sphinx")
        yield (
            f"{name}: beside doxysphinx and Sphinx (alabaster)",
            f"{theirs / cold:.1f}x faster ({theirs:.0f} s)",
            "15x",
        )


def doxysphinx(tree, folder):
    shutil.copytree(tree, folder / "src/api/html")
    (folder / "src/conf.py").write_text('project = "Timed"\n')
    (folder / "src/index.rst").write_text("Timed\n=====\n\n.. toctree::\n\n   api/html/index\n")
    convert = run(folder, "doxysphinx", "build", "src", "site", "src/api/html")
    return convert.seconds + run(folder, "sphinx-build", "-q", "-b", "html", "src", "site").seconds


def scale(name, tree, folder, small):
    """Sets a very large tree against a smaller one. Diagram layout is in both times."""
    unit = build(write_project(folder, [small]), cold=True).seconds / size(small)
    write_project(folder, [tree])
    seconds = build(folder, cold=True).seconds
    yield (
        f"{name}: time per MB",
        f"{seconds / size(tree) / unit:.2f}x that of libarm-compute-doc ({seconds:.0f} s)",
        "1.5x",
    )
    yield (
        f"{name}: peak memory",
        f"{build(folder, cold=True, watch_memory=True).peak_bytes / MIB:,.0f} MiB",
        "3,072 MiB",
    )


def reloading(name, project, empty):
    ours, bare = _edit_to_reload(project), _edit_to_reload(write_project(empty, []))
    yield f"{name}: `mkdocs serve`, edit to reload", f"{ours - bare:+.1f} s ({ours:.1f} s)", "+1 s"


def _edit_to_reload(project):
    with dev_server(project, "mkdocs", "serve", "--quiet") as url:
        time.sleep(2)

        def once(number):
            (project / "docs/index.md").write_text(f"# Edit {number}\n")
            start = time.perf_counter()
            assert eventually(lambda: f"Edit {number}" in (fetch(url) or ""))
            return time.perf_counter() - start

        return statistics.median(map(once, range(7)))


def largest_page(name, project):
    old = max((project / "html").glob("*html"), key=lambda path: path.stat().st_size)
    anchors = re.findall(r'<a id="(a\w{32})"', old.read_text())
    anchor = anchors[len(anchors) * 2 // 3]
    build(project)
    with chromium() as browser, serving(project) as url:
        theirs = _seconds_to_anchor(browser, f"{url}html/{old.name}", anchor)
        ours = _seconds_to_anchor(browser, f"{url}site/api/{old.stem}.html", anchor)
    work = f"{name}: its {old.stat().st_size / 1e6:.0f} MB page, opened at an anchor"
    yield work, f"{theirs / ours:.1f}x faster ({ours:.1f} s; the original {theirs:.1f} s)", "2x"


def _seconds_to_anchor(browser, url, anchor):
    """Until the page has loaded, the anchor is in view and a frame has been drawn."""
    in_view = "id => Math.abs(document.getElementById(id).getBoundingClientRect().top) < innerHeight"

    def once():
        page = browser.new_page(viewport={"width": 1440, "height": 900})
        start = time.perf_counter()
        page.goto(f"{url}#{anchor}", timeout=300_000)
        page.wait_for_function(in_view, arg=anchor, timeout=60_000)
        page.evaluate("new Promise(done => requestAnimationFrame(() => setTimeout(done)))")
        seconds = time.perf_counter() - start
        page.close()
        return seconds

    return statistics.median(once() for _ in range(3))


def small_inputs(folder):
    def seconds(name, sources):
        project = write_project(folder / name, sources)
        return statistics.median(build(project, cold=True).seconds for _ in range(5))

    empty = seconds("empty", [])
    inputs = {
        "the sample library, with its coverage": [OUTPUT / "html", OUTPUT / "coverage"],
        "one loose map": [OUTPUT / "html/pipeline_8cpp__incl.map"],
    }
    for number, (name, sources) in enumerate(inputs.items()):
        yield (
            f"{name}: cold build",
            f"{seconds(str(number), sources) - empty:+.1f} s (empty site {empty:.1f} s)",
            "+1 s",
        )
