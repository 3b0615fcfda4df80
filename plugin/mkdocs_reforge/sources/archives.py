"""Unpacks a .zip or .tar.gz source into the cache, once for each content."""

import errno
import json
import lzma
import os
import shutil
import tarfile
import tempfile
import zipfile
import zlib
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import IO

from xxhash import xxh3_64_hexdigest

from mkdocs_reforge.model.problems import InputError
from mkdocs_reforge.sources.folders import MAX_DEPTH
from mkdocs_reforge.sources.writing import BAD_NAME_ERRORS, content_digest, folder_digests

MAX_FILES = 1_000_000
MAX_BYTES = 16 << 30
#: Doxygen's HTML packs about 15 to 1. Small archives are exempt.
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


def unpack(path: Path, cache: Path) -> tuple[Path, dict[str, str]]:
    """The folder of its files, and why each member that is not there was skipped."""
    digest = content_digest(path)

    def fill(target: "Target") -> None:
        try:
            (_unzip if _is_zip(path) else _untar)(path, target)
        except _DAMAGE as error:
            raise InputError(f"cannot be unpacked: {error}") from error
        if content_digest(path) != digest:
            raise InputError("changed while it was being unpacked")

    return cached_folder(digest, fill, cache)


def cached_folder(digest: str, fill: Callable[["Target"], None], cache: Path) -> tuple[Path, dict[str, str]]:
    folder = next(filter(_is_intact, cache.glob(f"{digest}-*")), None) or _filled(digest, fill, cache)
    with suppress(OSError):
        os.utime(folder)  # The cache drops what is not in use.
    return folder / "files", json.loads((folder / "skipped.json").read_bytes())


def _filled(digest: str, fill: Callable[["Target"], None], cache: Path) -> Path:
    """The folder's name has the digests of the archive and of what came out of it."""
    cache.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=cache) as temporary:
        work = Path(temporary, "unpacked").resolve()
        (work / "files").mkdir(parents=True)
        target = Target(work / "files")
        fill(target)
        (work / "skipped.json").write_text(json.dumps(target.skipped))
        folder = cache / f"{digest}-{_contents_digest(work)}"
        if not _is_intact(folder):
            shutil.rmtree(folder, ignore_errors=True)
            with suppress(OSError):  # Another build was quicker.
                work.rename(folder)
    return folder


def _contents_digest(folder: Path) -> str:
    return xxh3_64_hexdigest(json.dumps(folder_digests(folder), sort_keys=True).encode())


def _is_intact(folder: Path) -> bool:
    try:
        return folder.name.endswith(f"-{_contents_digest(folder)}")
    except OSError:
        return False


def _is_zip(path: Path) -> bool:
    """Checks the first bytes, since a cut-off zip has no end record and a tar archive may end with one."""
    with path.open("rb") as file:
        return file.read(4) in (b"PK\3\4", b"PK\5\6")


def _has_members(path: Path) -> bool:
    with tarfile.open(path) as archive:
        return archive.next() is not None


class Target:
    """The folder that members are written to."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self.skipped: dict[str, str] = {}

    def write(self, name: str, content: IO[bytes]) -> None:
        with content, self._skipping(name), self._new_path(name).open("wb") as file:
            shutil.copyfileobj(content, file)

    def link(self, link: tarfile.TarInfo) -> None:
        with self._skipping(link.name):
            if any(map(os.path.islink, self._path(link.name).parents)):
                raise InputError("is inside a link")
            if link.issym():
                self._new_path(link.name).symlink_to(link.linkname)
            else:
                self._new_path(link.name).hardlink_to(self._path(link.linkname))

    def _new_path(self, name: str) -> Path:
        path = self._path(name)
        path.parent.mkdir(parents=True, exist_ok=True)
        return path

    def _path(self, name: str) -> Path:
        """PowerShell writes names with backslashes."""
        steps = [step for step in name.replace("\\", "/").split("/") if step not in ("", ".")]
        path = self._folder.joinpath(*steps)
        if not steps or ".." in steps or not path.is_relative_to(self._folder):
            raise InputError("leads out of its archive")
        if len(steps) > MAX_DEPTH:
            raise InputError(f"is deeper than the limit of {MAX_DEPTH} folders")
        return path

    @contextmanager
    def _skipping(self, name: str) -> Iterator[None]:
        """One member's bad name must not cost the user the others."""
        try:
            yield
        except InputError as error:
            self.skipped[name] = str(error)
        except OSError as error:
            if error.errno not in (*BAD_NAME_ERRORS, errno.ENOENT):
                raise
            self.skipped[name] = f"cannot be unpacked: {error.strerror}"


def _unzip(path: Path, target: Target) -> None:
    with zipfile.ZipFile(path) as archive:
        members = archive.infolist()
        _check_size(path, len(members), sum(member.file_size for member in members))
        for member in members:
            name = member.filename
            if not member.flag_bits & _UTF8_NAME:  # macOS writes UTF-8 without saying so.
                with suppress(UnicodeError):
                    name = name.encode("cp437").decode()
            if not name.endswith(("/", "\\")):
                target.write(name, archive.open(member))


def _untar(path: Path, target: Target) -> None:
    total, links = 0, []
    with tarfile.open(path) as archive:
        for count, member in enumerate(archive, 1):
            total += max(member.size, 0)
            _check_size(path, count, total)
            if member.isfile() and (content := archive.extractfile(member)):
                target.write(member.name, content)
            elif member.islnk() or member.issym():
                links.append(member)
            elif not member.isdir():
                target.skipped[member.name] = "is not a regular file"
    # Symbolic links come last, so that no file is written through one. They are judged as in any folder.
    for link in sorted(links, key=tarfile.TarInfo.issym):
        target.link(link)


def _check_size(path: Path, files: int, size: int) -> None:
    limit = min(MAX_BYTES, max(_SMALL, MAX_RATIO * path.stat().st_size))
    if files > MAX_FILES or size + files * _ENTRY_BYTES > limit:
        raise InputError(f"unpacks to more than the limit of {limit >> 20} MiB or {MAX_FILES:,} files")
