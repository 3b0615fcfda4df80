"""The only code that deletes or replaces files in a user's folders. It touches only what we wrote."""

import errno
import os
import shutil
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from io import FileIO
from pathlib import Path

import msgspec
from xxhash import xxh3_64

from mkdocs_reforge.model.paths import folders_of
from mkdocs_reforge.model.problems import BuildError

#: These concern one file's name, and not the disk: it is too long, or is both a file's and a folder's.
BAD_NAME_ERRORS = (errno.ENAMETOOLONG, errno.ENOTDIR, errno.EISDIR, errno.EEXIST)
#: In an output folder: the name and digest of each file that we wrote there.
FILE_LIST = ".reforge"
_STAGING = ".reforge-staging"
#: Version 0.1 wrote this in place of a list.
_MARK_WITHOUT_LIST = b"mkdocs-reforge empties this folder"
_PAGE_SIGNS = (b'id="reforge-start"', b">This page has moved.</a></body></html>")

Digests = dict[str, str]


def replace_file(path: Path, data: bytes) -> None:
    """Replaces it whole or not at all. A link stays a link, and the file keeps its permissions."""
    target = path.resolve()
    temporary = target.with_name(f".reforge-{os.urandom(16).hex()}")
    try:
        with temporary.open("xb") as file:
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        with suppress(FileNotFoundError):
            shutil.copymode(target, temporary)
        temporary.replace(target)
    except OSError as error:
        raise OSError(error.errno, error.strerror, str(path)) from error
    finally:
        temporary.unlink(missing_ok=True)


def content_digest(path: Path | str) -> str:
    from hashlib import file_digest  # It loads OpenSSL, which a gate does without.

    with FileIO(path) as file:
        return file_digest(file, xxh3_64).hexdigest()


def folder_digests(
    folder: Path | str, prefix: str = "", is_ours: Callable[[str], bool] = lambda _: False
) -> Digests:
    """Of everything in a folder but the hidden subfolders that are not ours. Links are not followed."""
    digests: Digests = {}
    for entry in list(os.scandir(folder)):
        name = prefix + entry.name
        if entry.is_symlink():
            digests[name] = f"link to {Path(entry).readlink()}"
        elif entry.is_file():
            digests[name] = content_digest(entry.path)
        elif entry.is_dir() and (not entry.name.startswith(".") or is_ours(name)):
            digests |= folder_digests(entry.path, f"{name}/", is_ours) or {f"{name}/": "empty"}
    return digests


@contextmanager
def output_folder(folder: Path) -> Iterator[Path]:
    """Gives an empty folder to write to. Its files move to `folder` only if the block succeeds."""
    created = [path for path in (folder, *folder.parents) if not path.exists()]
    has_files = not created and any(not entry.name.startswith(".") for entry in folder.iterdir())
    if has_files and not (folder / FILE_LIST).is_file():
        raise BuildError(f"{folder}: is not empty, and mkdocs-reforge did not make it. Choose a new folder.")
    staging = folder / _STAGING
    try:
        shutil.rmtree(staging, ignore_errors=True)  # Left by a run that was killed.
        staging.mkdir(parents=True)
        yield staging
        _update(folder, staging)
    finally:
        shutil.rmtree(staging, ignore_errors=True)
        with suppress(OSError):  # Only an empty folder can be removed.
            for path in created:
                path.rmdir()


def _update(folder: Path, staging: Path) -> None:
    new = folder_digests(staging, is_ours=lambda _: True)
    # A report's old URLs may be in hidden folders, such as `.pio`.
    earlier = (folder / FILE_LIST).read_bytes() if (folder / FILE_LIST).is_file() else b""
    present = folder_digests(
        folder, is_ours=lambda name: (staging / name).is_dir() or os.fsencode(f'"{name}/') in earlier
    )
    listed = _listed(folder, present, new)
    ours = {name: digest for name, digest in present.items() if (name, digest) in listed}
    theirs = present.keys() - ours.keys()
    # The user's own copy of a file that we would write, such as `.nojekyll`, stays the user's.
    new = {
        name: digest
        for name, digest in new.items()
        if not name.endswith("/") and not (name in theirs and (present[name] == digest or name[0] == "."))
    }
    _refuse_conflicts(folder, theirs, new)

    # While files move, the list has both versions, so that the next run can finish an interrupted one.
    replace_file(folder / FILE_LIST, msgspec.json.encode(sorted({*ours.items(), *new.items()})))
    for name in ours.keys() - new.keys():
        (folder / name).unlink()
        with suppress(OSError):
            for parent in reversed(folders_of(name)[1:]):
                (folder / parent).rmdir()
    for parent in {name.rpartition("/")[0] for name in new}:
        (folder / parent).mkdir(parents=True, exist_ok=True)
    for name, digest in new.items():
        if ours.get(name) != digest:
            (staging / name).replace(folder / name)
    replace_file(folder / FILE_LIST, msgspec.json.encode(sorted(new.items())))


def _listed(folder: Path, present: Digests, new: Digests) -> set[tuple[str, str]]:
    if FILE_LIST not in present:
        return set()
    data = (folder / FILE_LIST).read_bytes()
    if data.startswith(_MARK_WITHOUT_LIST):
        files = ((name, digest) for name, digest in present.items() if digest.isalnum() and name[-1] != "/")
        return {(name, digest) for name, digest in files if name in new or _looks_generated(folder, name)}
    try:
        return msgspec.json.decode(data, type=set[tuple[str, str]])
    except msgspec.DecodeError as error:
        raise BuildError(
            f"{folder / FILE_LIST}: is damaged, so it is not known which files may be replaced."
            " Choose a new folder."
        ) from error


def _looks_generated(folder: Path, name: str) -> bool:
    if name.endswith("html"):
        return any(map((folder / name).read_bytes().__contains__, _PAGE_SIGNS))
    return "reforge" in name.split("/")[:-1] and name.endswith((".js", ".svg", ".pf_fragment", ".pf_index"))


def _refuse_conflicts(folder: Path, theirs: set[str], new: Digests) -> None:
    new_folders = {parent for name in new for parent in folders_of(name)[1:]}
    conflicts = sorted(
        name
        for name in theirs
        if name in new or name in new_folders or not new.keys().isdisjoint(folders_of(name)[1:])
    )
    if conflicts:
        others = f" So would {len(conflicts) - 1:,} more." * (len(conflicts) > 1)
        raise BuildError(
            f"{folder / conflicts[0]}: would be replaced, but it is not as mkdocs-reforge wrote it.{others}"
            " Nothing was changed. Move or delete it, or choose a new folder."
        )
