"""How many functions get a coverage badge, and whether it leads to their code. See docs/coverage.md.

python -m tests.benchmarks.coverage_join NAME...

Each name is a Doxygen tree with a genhtml report inside it, in a folder that REFORGE_CORPORA lists.
"""

import re
import sys
from functools import cache
from pathlib import Path
from string import digits
from tempfile import TemporaryDirectory
from urllib.parse import unquote

from bs4 import BeautifulSoup

from tests.benchmarks.fidelity import exported, report
from tests.support.sites import run_module
from tests.support.tools import find_corpus


@cache
def parsed(page):
    return BeautifulSoup(page.read_bytes(), "html.parser")


def plain_name(name):
    """Without template arguments, ABI tags or parameters. Written apart from the product's parser."""
    replaced = True
    while replaced:
        name, replaced = re.subn(r"<[^<>()]*>|\[abi:\w+\]", "", name)
    return re.sub(r"(?<!operator)\(.*", "", name).replace(" ", "")


def badge_target(site, symbol):
    """The coverage page and the line that a function's badge links to, or None."""
    page, _, anchor = symbol.url.partition("#")
    member = parsed(site / page).find(id=anchor)
    if badge := member and member.select_one(".rf-marks a[href*='.gcov.html#']"):
        path, _, line = badge["href"].partition("#")
        return ((site / page).parent / unquote(path)).resolve(), line
    return None


def is_named_at(name, page, anchor):
    """Some compilers record the line of the opening brace, so the three lines above count too."""
    prefix, line = anchor.rstrip(digits), int(anchor.lstrip("L"))  # genhtml 2 writes `L12`.
    rows = (parsed(page).find(id=f"{prefix}{number}") for number in range(line - 3, line + 1))
    code = "".join(row.get_text() for row in rows if row)
    return plain_name(name) in code.replace(" ", "")


def row(name, folder):
    tree, site = find_corpus(name), folder / "site"
    run_module(folder, "mkdocs_reforge", "build", tree, "-o", site)
    model = exported(folder, tree)
    measured = {plain_name(routine.name) for file in model.coverage for routine in file.routines}
    functions = [symbol for symbol in model.symbols if symbol.kind == "function" and symbol.url]
    targets = [(symbol, target) for symbol in functions if (target := badge_target(site, symbol))]
    in_both = measured & {plain_name(symbol.qualified) for symbol in functions}
    without_badge = in_both - {plain_name(symbol.qualified) for symbol, _ in targets}
    misplaced = [symbol.qualified for symbol, target in targets if not is_named_at(symbol.name, *target)]
    report(f"{name}, no badge", sorted(without_badge))
    report(f"{name}, misplaced", misplaced)
    counts = len(in_both), len(in_both - without_badge), len(targets), len(targets) - len(misplaced)
    return f"| {name} | {' | '.join(f'{count:,}' for count in counts)} |"


if __name__ == "__main__":
    print("| project | names in both | with a badge | badges | that lead to the function's name |")
    print("|---|--:|--:|--:|--:|")
    for name in sys.argv[1:]:
        with TemporaryDirectory() as folder:
            print(row(name, Path(folder)), flush=True)
