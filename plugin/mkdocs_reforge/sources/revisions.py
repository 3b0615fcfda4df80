"""`git:REF[:FOLDER]` in place of a path. Only the local repository is read."""

import os
from io import BytesIO
from pathlib import Path
from tarfile import SYMTYPE, TarInfo

from xxhash import xxh3_128_hexdigest

from mkdocs_reforge.model.problems import InputError
from mkdocs_reforge.sources.archives import Target, cached_folder
from mkdocs_reforge.sources.git import GitError, fetch_command, find_commit, git_bytes, git_text, read_blobs

_PREFIX = "git:"
_LINK_MODE = b"120000"


def git_name(path: Path) -> str | None:
    """The `git:…` that a path ends in. What precedes it is the folder that it was given in."""
    start = next((n for n, part in enumerate(path.parts) if part.startswith(_PREFIX)), None)
    return None if start is None or os.path.lexists(path) else "/".join(path.parts[start:])


def revision_of(path: Path) -> Path | None:
    """`git:REF` without its folder. The sources that a committed tracefile measured are looked for there."""
    if not git_name(path):
        return None
    repository, ref, _ = ref_parts(path)
    return git_path(repository, ref)


def git_path(repository: Path, ref: str, inner: str = "") -> Path:
    return repository / f"{_PREFIX}{ref}{inner and ':'}{inner}"


def object_id(path: Path) -> str | None:
    """It changes with the content. None if the repository lacks the ref or the path."""
    try:
        return _object(*ref_parts(path))
    except InputError:
        return None


def is_in_repository(path: Path) -> bool:
    return object_id(path) is not None


def ref_parts(path: Path) -> tuple[Path, str, str]:
    """The folder that it was given in, the ref, and the path inside the repository."""
    name = git_name(path) or ""
    ref, _, inner = name.removeprefix(_PREFIX).partition(":")
    return path.parents[name.count("/")], ref, inner


def _object(repository: Path, ref: str, inner: str) -> str:
    commit = require_commit(repository, ref)
    try:
        return git_text(repository, "rev-parse", "--verify", f"{commit}:{'' if inner == '.' else inner}")
    except GitError as error:
        raise InputError(f"{ref} has no {inner!r}. The path starts at the repository's root") from error


def check_out(path: Path, cache: Path) -> tuple[Path, dict[str, str]]:
    """The folder or file in the cache, and why each entry that is not there was skipped."""
    repository, ref, inner = ref_parts(path)
    object_ = _object(repository, ref, inner)
    file = Path(inner).name if git_text(repository, "cat-file", "-t", object_) == "blob" else ""

    def fill(target: Target) -> None:
        if file:
            target.write(file, BytesIO(git_bytes(repository, "cat-file", "blob", object_)))
        else:
            _write_tree(repository, object_, target)

    folder, skipped = cached_folder(xxh3_128_hexdigest(os.fsencode(object_ + file)), fill, cache)
    return folder / file, skipped


def require_commit(repository: Path, ref: str) -> str:
    git_text(repository, "rev-parse", "--git-dir")
    if commit := find_commit(repository, ref):
        return commit
    fetch = fetch_command(repository, ref)
    raise InputError(f"the repository has no branch, tag or commit {ref!r}. Fetch it with `{fetch}`")


def _write_tree(repository: Path, tree: str, target: Target) -> None:
    """`git archive` would leave files out and run filters, as the repository's attributes tell it to."""
    rows = git_bytes(repository, "ls-tree", "-r", "-z", "--full-tree", tree).split(b"\0")[:-1]
    entries = [(about.split(), os.fsdecode(name)) for about, name in (row.split(b"\t", 1) for row in rows)]
    blobs, links = [(mode, id_, name) for (mode, kind, id_), name in entries if kind == b"blob"], []
    contents = read_blobs(repository, [(name, id_.decode()) for _, id_, name in blobs])
    for (mode, _, name), content in zip(blobs, contents, strict=True):
        if mode == _LINK_MODE:
            links.append(link := TarInfo(name))
            link.type, link.linkname = SYMTYPE, os.fsdecode(content)
        else:
            target.write(name, BytesIO(content))
    for link in links:  # They come last, so that no file is written through one.
        target.link(link)
