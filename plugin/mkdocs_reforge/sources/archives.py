"""Unpacks a .zip or .tar.gz source into the cache, once for each content."""

import hashlib
import tarfile
import tempfile
import zipfile
import zlib
from contextlib import suppress
from pathlib import Path

from mkdocs_reforge.model.problems import InputError

MAX_FILES = 1_000_000
MAX_BYTES = 16 << 30
#: Doxygen's HTML packs about 15 to 1. Small archives are let off.
MAX_RATIO = 200
_SMALL = 64 << 20


def is_archive(path: Path) -> bool:
    try:
        # Zeros alone would pass for an empty tar archive.
        return path.is_file() and (
            zipfile.is_zipfile(path) or (tarfile.is_tarfile(path) and _has_members(path))
        )
    except (OSError, EOFError, zlib.error):
        return False


def unpack(path: Path, cache: Path) -> Path:
    with path.open("rb") as file:
        folder = cache / hashlib.file_digest(file, "sha1").hexdigest()
    if not folder.is_dir():
        cache.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(dir=cache) as work:
            try:
                (_unzip if zipfile.is_zipfile(path) else _untar)(path, Path(work, "files"))
            except (
                OSError,
                EOFError,
                RuntimeError,
                zlib.error,
                tarfile.TarError,
                zipfile.BadZipFile,
            ) as error:
                raise InputError(f"cannot be unpacked: {error}") from error
            with suppress(OSError):  # Another build was quicker.
                Path(work, "files").rename(folder)
    return folder


def _has_members(path: Path) -> bool:
    with tarfile.open(path) as archive:
        return archive.next() is not None


def _unzip(path: Path, folder: Path) -> None:
    with zipfile.ZipFile(path) as archive:
        members = archive.infolist()
        _check_size(path, len(members), sum(member.file_size for member in members))
        archive.extractall(folder)


def _untar(path: Path, folder: Path) -> None:
    total = 0
    with tarfile.open(path) as archive:
        for count, member in enumerate(archive, 1):
            total += member.size
            _check_size(path, count, total)
            # What would land or point outside is left out, as it is in a folder.
            with suppress(tarfile.FilterError):
                archive.extract(member, folder, filter="data")


def _check_size(path: Path, files: int, size: int) -> None:
    limit = min(MAX_BYTES, max(_SMALL, MAX_RATIO * path.stat().st_size))
    if files > MAX_FILES or size > limit:
        raise InputError(f"unpacks to more than the limit of {limit >> 20} MiB or {MAX_FILES} files")
