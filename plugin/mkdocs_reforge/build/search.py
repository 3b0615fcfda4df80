"""Plans the search data: our index of symbols, and Pagefind's of prose."""

import os
import subprocess
from importlib.metadata import version
from pathlib import Path
from tempfile import TemporaryDirectory

import msgspec
from pagefind_bin import get_executable  # type: ignore[import-untyped]

from mkdocs_reforge.build.calls import Call
from mkdocs_reforge.build.outputs import FolderOutput
from mkdocs_reforge.build.trees import Tree
from mkdocs_reforge.model.problems import InputError
from mkdocs_reforge.model.reference import Passage, Reference, Summary
from mkdocs_reforge.render.search.entries import Searchable
from mkdocs_reforge.render.search.prose import ProsePage, prose_records
from mkdocs_reforge.render.search.symbols import symbol_index

__all__ = ["SEARCH_FOLDER", "Searchable", "plan_prose", "plan_search"]

SEARCH_FOLDER = "assets/reforge/search"
_RECORDS_PER_FILE = 4
#: What Pagefind needs of its own output. The rest is its user interface.
_PAGEFIND_FILES = ("pagefind.js", "pagefind-entry.json", "*.pf_meta", "wasm.en.*", "*/*")


def plan_search(trees: list[Tree], others: list[Searchable]) -> list[FolderOutput]:
    prose = plan_prose(trees)
    # As bytes, the symbols reach a worker many times faster than pickled.
    sources = msgspec.msgpack.encode([*(_searchable(tree.reference) for tree in trees), *others])
    return [*prose, FolderOutput(f"{SEARCH_FOLDER}/symbols", Call(index_symbols, sources, bool(prose)))]


def plan_prose(trees: list[Tree]) -> list[FolderOutput]:
    pages, passages = [], []
    for tree in trees:
        for url, page in sorted(tree.reference.pages.items()):
            if page.has_prose and not _in_doxygens_words(page):
                title = page.symbol.qualified if page.symbol else page.title
                pages.append(ProsePage(tree.reference.mount, url, title))
                passages.append(tree.prose(url))
    if not pages:
        return []
    return [
        FolderOutput(f"{SEARCH_FOLDER}/prose", Call(index_prose, pages, passages, version("pagefind-bin")))
    ]


def _in_doxygens_words(page: Summary) -> bool:
    return page.kind in ("index", "alphabet") or page.url == "graph_legend.html"


def _searchable(reference: Reference) -> Searchable:
    return Searchable(reference.mount, reference.title, reference.symbols, listings=reference.listings)


def index_symbols(sources: bytes, has_prose: bool) -> dict[str, bytes]:
    return symbol_index(msgspec.msgpack.decode(sources, type=list[Searchable]), has_prose)


def index_prose(pages: list[ProsePage], passages: list[list[Passage]], _version: str) -> dict[str, bytes]:
    """Pagefind's version is an argument so that it is part of the cache's key."""
    # Pagefind refuses to index nothing.
    records = list(prose_records(zip(pages, passages, strict=True))) or ["<html><body>none</body></html>"]
    with TemporaryDirectory() as folder:
        for number, record in enumerate(records):
            Path(folder, f"{number}.html").write_text(record, encoding="utf-8")
        files = len(records) // _RECORDS_PER_FILE + 1
        options = ["--site=.", "--force-language=en", f"--max-fragments={files}", "--silent"]
        # Settings that are meant for another site's Pagefind would change what this one writes, and where.
        env = {name: value for name, value in os.environ.items() if not name.upper().startswith("PAGEFIND_")}
        run = subprocess.run(
            [get_executable(), *options], cwd=folder, env=env, capture_output=True, text=True
        )
        if run.returncode:
            raise InputError(f"Pagefind could not index the prose: {run.stderr.strip() or run.returncode}")
        output = Path(folder, "pagefind")
        paths = sorted(path for pattern in _PAGEFIND_FILES for path in output.glob(pattern))
        return {path.relative_to(output).as_posix(): path.read_bytes() for path in paths}
