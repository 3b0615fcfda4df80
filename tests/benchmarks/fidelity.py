"""How much of real Doxygen trees reaches the site. See docs/inputs.md.

python -m tests.benchmarks.fidelity NAME... [--headers NAME]

Each name is a folder in one of the folders that REFORGE_CORPORA lists.
"""

import argparse
import os
import shutil
import sys
from collections import Counter
from pathlib import Path
from tempfile import TemporaryDirectory
from types import SimpleNamespace

from tests.sample.generate import run_doxygen
from tests.support.losses import losses
from tests.support.oracles import disagreements_with_xml, missing_from_search_data
from tests.support.printed import first_json
from tests.support.sites import run_module
from tests.support.tools import find_corpus


def exported(folder, tree):
    """What `export json` prints, with attributes for keys."""
    output = run_module(folder, "mkdocs_reforge", "export", "json", tree).stdout
    return first_json(output, object_hook=lambda fields: SimpleNamespace(**fields))


def report(name, differences):
    for difference in differences:
        print(f"{name}: {difference}", file=sys.stderr)


def reports_in(folder, names):
    return [name for name in names if Path(folder, name, "gcov.css").exists()]


def site_row(name, folder):
    tree = shutil.copytree(
        find_corpus(name), folder / "html", ignore=reports_in, ignore_dangling_symlinks=True
    )
    run_module(folder, "mkdocs_reforge", "build", tree, "-o", "site")
    lost = losses(tree, folder / "site")
    total, missing = missing_from_search_data(tree, exported(folder, tree))
    report(name, lost + missing)
    kinds = Counter(line.split(": ", 1)[1].split()[0] for line in lost)
    pages = sum(path.parent.name != "search" for path in tree.rglob("*.*htm*"))
    symbols = f"{total - len(missing):,} of {total:,}" if total else "no search data"
    return f"| {name} | {pages:,} | {kinds['anchor']} | {kinds['word']} | {kinds['dead']} | {symbols} |"


def xml_agreement(name, folder):
    options = {"INPUT": find_corpus(name), "GENERATE_XML": "YES", "XML_OUTPUT": folder / "xml"}
    tree = run_doxygen(folder / "html", HAVE_DOT="NO", WARN_LOGFILE=os.devnull, **options)
    total, different = disagreements_with_xml(folder / "xml", exported(folder, tree))
    report(name, different)
    return f"{name}: {total - len(different):,} of {total:,} symbols agree with Doxygen's XML"


def main():
    parser = argparse.ArgumentParser(prog="python -m tests.benchmarks.fidelity")
    parser.add_argument("trees", nargs="*", metavar="NAME", help="a published tree")
    parser.add_argument("--headers", action="append", default=[], metavar="NAME", help="to run Doxygen on")
    arguments = parser.parse_args()
    print("| tree | pages | anchors lost | words lost | dead links | search symbols found |")
    print("|---|--:|--:|--:|--:|--:|")
    for measure, names in ((site_row, arguments.trees), (xml_agreement, arguments.headers)):
        for name in names:
            with TemporaryDirectory() as folder:
                print(measure(name, Path(folder)), flush=True)


if __name__ == "__main__":
    main()
