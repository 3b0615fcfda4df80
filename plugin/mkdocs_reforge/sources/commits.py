"""The commits that changed a folder, and their files. Nothing is checked out."""

import re
from collections.abc import Iterable, Iterator
from pathlib import Path

from msgspec import Struct

from mkdocs_reforge.sources.git import git_bytes, git_text, read_blobs

#: The user's configuration must not change what is listed, or how.
_LOG = (
    "log -z --raw --no-abbrev --format=%H%x20%cs%x20%s --encoding=UTF-8 --reverse --root --first-parent"
    " --diff-merges=first-parent --no-renames --no-relative --no-color --no-show-signature"
)


class Blob(Struct, frozen=True, array_like=True, order=True):
    #: From the repository's root.
    name: str
    id: str


class Commit(Struct):
    short_id: str
    date: str
    subject: str
    blobs: list[Blob] = []


class Repository:
    #: An object's ID stands for its content, so a cache's keys need not say where the repository is.
    digest = ""

    def __init__(self, folder: Path) -> None:
        self._folder = folder

    def commits(self, tip: str, path: str, skipped: Iterable[str], wanted: re.Pattern[str]) -> list[Commit]:
        """Oldest first, each with all of its `wanted` files under `path`. `skipped` has patterns for git."""
        paths = [f":(top,literal){path}", *(f":(top,exclude){pattern}" for pattern in skipped)]
        fields = iter(git_bytes(self._folder, *_LOG.split(), tip, "--", *paths).split(b"\0")[:-1])
        changes: list[tuple[Commit, dict[str, Blob | None]]] = []
        for field in (each.decode(errors="replace").lstrip("\n") for each in fields):
            if not field.startswith(":"):
                id_, date, subject = field.split(" ", 2)
                changes.append((Commit(id_[:9], date, subject), {}))
            elif wanted.search(name := next(fields).decode(errors="replace")):
                _, mode, _, id_, _ = field.split()
                changes[-1][1][name] = Blob(name, id_) if mode.startswith("100") else None
        files: dict[str, Blob | None] = {}
        for commit, changed in changes:
            files |= changed
            commit.blobs = sorted(filter(None, files.values()))
        return [commit for commit, changed in changes if changed]

    def read(self, blobs: list[Blob]) -> Iterator[bytes]:
        return read_blobs(self._folder, [(blob.name, blob.id) for blob in blobs])

    def cut_at(self, tip: str) -> str:
        """The commit whose parent a shallow clone lacks, or "" if the history of `tip` is whole."""
        oldest = git_text(self._folder, "rev-list", "--first-parent", "--max-parents=0", tip, "--")
        header = git_bytes(self._folder, "cat-file", "commit", oldest).partition(b"\n\n")[0]
        return oldest if b"\nparent " in header else ""
