"""Runs git."""

import os
import re
import subprocess
from collections.abc import Iterator
from contextlib import suppress
from io import BytesIO
from pathlib import Path

from mkdocs_reforge.model.problems import InputError

_BATCH = 500


class GitError(InputError):
    """Git is missing or failed. The message is git's own."""


def git_bytes(folder: Path, *arguments: str, input: bytes = b"") -> bytes:
    # A partial clone would otherwise fetch what it lacks.
    environment = os.environ | {"GIT_NO_LAZY_FETCH": "1"}
    try:
        run = subprocess.run(
            ["git", "-C", str(folder), *arguments],
            input=input,
            env=environment,
            capture_output=True,
            check=False,
        )
    except OSError as error:
        raise GitError(f"git cannot be run: {error.strerror}") from error
    if run.returncode:
        raise GitError(run.stderr.decode(errors="replace").strip().partition("\n")[0].removeprefix("fatal: "))
    return run.stdout


def git_text(folder: Path, *arguments: str) -> str:
    """The output without its last line break, decoded as file names are."""
    return os.fsdecode(git_bytes(folder, *arguments)).removesuffix("\n")


def read_blobs(folder: Path, blobs: list[tuple[str, str]]) -> Iterator[bytes]:
    """The content of each, given its name and its ID."""
    for batch in (blobs[start : start + _BATCH] for start in range(0, len(blobs), _BATCH)):
        ids = "".join(f"{id_}\n" for _, id_ in batch).encode()
        stream = BytesIO(git_bytes(folder, "cat-file", "--batch", input=ids))
        for name, _ in batch:
            size = stream.readline().split()[-1]
            if not size.isdigit():
                raise InputError(f"the repository lacks the content of {name!r}. Fetch it without a filter")
            yield stream.read(int(size) + 1)[:-1]


def resolve_commit(folder: Path, ref: str) -> str:
    """The commit's ID, which is safe to pass to git even if `ref` looks like an option."""
    return git_text(folder, "rev-parse", "--verify", "--end-of-options", f"{ref}^{{commit}}")


def is_shallow(folder: Path) -> bool:
    return git_text(folder, "rev-parse", "--is-shallow-repository") == "true"


def find_commit(folder: Path, ref: str) -> str | None:
    """A fresh clone has another branch only as `origin/NAME`."""
    for name in (ref, f"origin/{ref}"):
        with suppress(GitError):
            return resolve_commit(folder, name)
    return None


def fetch_command(folder: Path, ref: str, *, with_history: bool = False) -> str:
    """What brings a ref that the clone lacks. Only a branch or a tag can be fetched by its name."""
    name = re.sub(r"^origin/|[~^].*", "", ref)
    is_named = name not in ("", "HEAD", "@") and not re.fullmatch(r"[0-9a-f]{7,64}", name)
    needs_history = with_history or not is_named or name != ref.removeprefix("origin/")
    words = ["git fetch", *["--unshallow"] * (needs_history and is_shallow(folder)), "origin"]
    return " ".join(words + [f"{name}:refs/remotes/origin/{name}"] * is_named)
