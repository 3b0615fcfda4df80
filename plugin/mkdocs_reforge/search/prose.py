"""The index of what authors wrote, which Pagefind makes from minimal pages."""

import os
import re
import subprocess
from collections.abc import Iterable, Iterator
from html import escape
from pathlib import Path
from tempfile import TemporaryDirectory
from urllib.parse import quote

from msgspec import Struct
from pagefind_bin import get_executable  # type: ignore[import-untyped]

from mkdocs_reforge.model.problems import InputError
from mkdocs_reforge.model.reference import Passage
from mkdocs_reforge.model.urls import join

#: A result's whole record is downloaded to show it, so long pages are split.
RECORD_CHARACTERS = 4000
#: These scripts have no spaces for Pagefind to split at, so each character becomes a word.
_UNSPACED = re.compile("[\u3040-\u30ff\u3400-\u9fff]")
_RECORDS_PER_FILE = 4
#: What Pagefind needs of its own output. The rest is its user interface.
_PAGEFIND_FILES = ("pagefind.js", "pagefind-entry.json", "*.pf_meta", "wasm.en.*", "*/*")


class ProsePage(Struct, array_like=True):
    mount: str
    url: str
    title: str


def prose_records(pages: Iterable[tuple[ProsePage, list[Passage]]]) -> Iterator[str]:
    seen: set[tuple[str, str]] = set()
    for page, passages in pages:
        body = ""
        for passage in passages:
            # Doxygen repeats a member's words under each override, which would crowd out all else.
            identity = page.mount, passage.text or passage.heading
            if identity in seen:
                continue
            seen.add(identity)
            if body and len(body) + len(passage.text) > RECORD_CHARACTERS:
                yield _record(page, body)
                body = ""
            body += _section(page, passage)
        if body:
            yield _record(page, body)


def _section(page: ProsePage, passage: Passage) -> str:
    """Pagefind reports the position of each `id`, which separates a passage's address, heading and text."""
    url = quote(join(page.mount, page.url)) + (f"#{quote(passage.anchor)}" if passage.anchor else "")
    heading = passage.heading if passage.anchor else page.title
    return f'<h4 id="{url}">{_words(heading)}</h4><p id="text">{_words(passage.text)}</p>'


def _record(page: ProsePage, body: str) -> str:
    source = f'data-pagefind-filter="source[data-source]" data-source="/{escape(page.mount)}"'
    return f"<html><head><title>{escape(page.title)}</title></head><body {source}>{body}</body></html>"


def _words(text: str) -> str:
    return escape(text if text.isascii() else _UNSPACED.sub(r" \g<0> ", text), quote=False)


def index_prose(pages: list[ProsePage], passages: list[list[Passage]]) -> dict[str, bytes]:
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
