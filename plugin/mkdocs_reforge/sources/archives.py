"""Unpacks a .zip or .tar.gz source into the cache, once for each content."""

import hashlib
import lzma
import os
import shutil
import tarfile
import tempfile
import zipfile
import zlib
from contextlib import suppress
from pathlib import Path
from typing import IO

from mkdocs_reforge.model.problems import InputError

MAX_FILES = 1_000_000
MAX_BYTES = 16 << 30
#: Doxygen's HTML packs about 15 to 1. Small archives are let off.
MAX_RATIO = 200
_SMALL = 64 << 20
#: What a file takes besides its content, so that a flood of empty ones counts too.
_ENTRY_BYTES = 4096
_UTF8_NAME = 1 << 11
_DAMAGE = (
    *(OSError, EOFError, RuntimeError, ValueError),
    *(lzma.LZMAError, zlib.error, tarfile.TarError, zipfile.BadZipFile),
)


def is_archive(path: Path) -> bool:
    try:
        # Zeros alone would pass for an empty tar archive.
        return path.is_file() and (_is_zip(path) or (tarfile.is_tarfile(path) and _has_members(path)))
    except _DAMAGE:
        return False


def unpack(path: Path, cache: Path) -> Path:
    with path.open("rb") as file:
        folder = cache / hashlib.file_digest(file, "sha1").hexdigest()
    if not folder.is_dir():
        cache.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(dir=cache) as work:
            (files := Path(work, "files").resolve()).mkdir()
            try:
                (_unzip if _is_zip(path) else _untar)(path, files)
            except _DAMAGE as error:
                raise InputError(f"cannot be unpacked: {error}") from error
            with suppress(OSError):  # Another build was quicker.
                files.rename(folder)
    return folder


def _is_zip(path: Path) -> bool:
    """By its start: a cut one lacks its end, and a tar archive may end with one."""
    with path.open("rb") as file:
        return file.read(4) in (b"PK\3\4", b"PK\5\6")


def _has_members(path: Path) -> bool:
    with tarfile.open(path) as archive:
        return archive.next() is not None


def _unzip(path: Path, folder: Path) -> None:
    with zipfile.ZipFile(path) as archive:
        members = archive.infolist()
        _check_size(path, len(members), sum(member.file_size for member in members))
        for member in members:
            name = member.filename
            if not member.flag_bits & _UTF8_NAME:  # macOS writes UTF-8 without saying so.
                with suppress(UnicodeError):
                    name = name.encode("cp437").decode()
            if not name.endswith(("/", "\\")):
                _write(archive.open(member), _place(folder, name))


def _untar(path: Path, folder: Path) -> None:
    total, links = 0, []
    with tarfile.open(path) as archive:
        for count, member in enumerate(archive, 1):
            total += max(member.size, 0)
            _check_size(path, count, total)
            if member.isfile() and (content := archive.extractfile(member)):
                _write(content, _place(folder, member.name))
            elif member.islnk() or member.issym():
                links.append(member)
    # Symbolic links come last, so that nothing is made through one. They are judged as in any folder.
    for link in sorted(links, key=tarfile.TarInfo.issym):
        place = _place(folder, link.name)
        if place and not place.exists() and not any(map(os.path.islink, (place, *place.parents))):
            place.parent.mkdir(parents=True, exist_ok=True)
            if link.issym():
                place.symlink_to(link.linkname)
            elif original := _place(folder, link.linkname):
                place.hardlink_to(original)


def _place(folder: Path, name: str) -> Path | None:
    """None for what would land outside. PowerShell writes names with backslashes."""
    steps = [step for step in name.replace("\\", "/").split("/") if step not in ("", ".")]
    place = folder.joinpath(*steps)
    return place if steps and ".." not in steps and place.is_relative_to(folder) else None


def _write(content: IO[bytes], place: Path | None) -> None:
    if place:
        place.parent.mkdir(parents=True, exist_ok=True)
        with content, place.open("wb") as file:
            shutil.copyfileobj(content, file)


def _check_size(path: Path, files: int, size: int) -> None:
    limit = min(MAX_BYTES, max(_SMALL, MAX_RATIO * path.stat().st_size))
    if files > MAX_FILES or size + files * _ENTRY_BYTES > limit:
        raise InputError(f"unpacks to more than the limit of {limit >> 20} MiB or {MAX_FILES:,} files")
