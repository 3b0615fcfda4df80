"""The first step: from the sources' paths to their parts."""

from pathlib import Path

from mkdocs_reforge.build.calls import Call
from mkdocs_reforge.build.context import Build
from mkdocs_reforge.model.problems import BuildError, InputError
from mkdocs_reforge.model.settings import Source
from mkdocs_reforge.sources.archives import is_archive, unpack
from mkdocs_reforge.sources.damage import unread_files
from mkdocs_reforge.sources.discovery import find_parts
from mkdocs_reforge.sources.files import InputFile
from mkdocs_reforge.sources.folders import list_files
from mkdocs_reforge.sources.kinds import inspect_file
from mkdocs_reforge.sources.parts import Part


def discover(build: Build, sources: tuple[Source, ...]) -> list[Part]:
    return find_parts([(source, _files(build, source)) for source in sources])


def _files(build: Build, source: Source) -> list[InputFile]:
    paths: dict[str, str] = {}
    for position, path in enumerate(source.paths):
        listed = list_files(_unpacked(build, path), build.problems)
        # Tracefiles that merge often share a name.
        paths |= {f"{position}/{name}" if name in paths else name: file for name, file in listed.items()}
    before = len(build.problems)
    inspected = build.read({path: Call(inspect_file, path, keep=False) for path in paths.values()})
    if paths and not inspected:
        raise BuildError(str(build.problems[before]))

    files = []
    for name, location in paths.items():
        if found := inspected.get(location):
            packed = name.endswith(".gz") and found[1] != "other" and name[:-3] not in paths
            files.append(InputFile(location, name[:-3] if packed else name, *found))
    build.problems += unread_files(source, files)
    return files


def _unpacked(build: Build, path: Path) -> Path:
    if not path.exists():
        raise BuildError(
            f"{path}: does not exist. Looked for a Doxygen tree, a genhtml report, a tracefile or an archive"
            " of them there. Correct the path (in mkdocs.yml it starts at that file's folder), or make it."
        )
    try:
        return unpack(path, build.settings.cache_dir / "archives") if is_archive(path) else path
    except (InputError, OSError) as error:
        raise BuildError(f"{path}: {error}") from error
