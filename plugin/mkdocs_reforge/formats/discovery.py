"""The first step: lists each source's files, and reports those that should be inputs and cannot be read."""

import os
import posixpath
import re
from collections.abc import Iterator
from pathlib import Path

from msgspec.structs import replace

from mkdocs_reforge.engine.calls import Call
from mkdocs_reforge.engine.context import Build
from mkdocs_reforge.engine.workers import Failure
from mkdocs_reforge.formats.detection import inspect_file
from mkdocs_reforge.formats.format import FileFormat
from mkdocs_reforge.formats.grouping import find_inputs
from mkdocs_reforge.formats.other_coverage import other_coverage
from mkdocs_reforge.formats.registry import FILE_FORMATS, FILE_KINDS, FORMATS, LOOSE_KINDS
from mkdocs_reforge.model.problems import UNREADABLE, BuildError, InputError, Problem
from mkdocs_reforge.model.settings import Source
from mkdocs_reforge.sources.archives import is_archive, unpack
from mkdocs_reforge.sources.files import InputFile
from mkdocs_reforge.sources.filters import Filter
from mkdocs_reforge.sources.folders import (
    DEAD_LINK,
    LINK_OUT,
    FolderListing,
    Skipped,
    is_page_name,
    list_files,
)
from mkdocs_reforge.sources.globs import is_glob, paths_of
from mkdocs_reforge.sources.inputs import Contents
from mkdocs_reforge.sources.revisions import check_out, git_name, is_in_repository, revision_of

_JEKYLL_TEMPLATE = re.compile(r"(?:^|/)_(?:layouts|includes)/")


def discover(build: Build, sources: tuple[Source, ...]) -> list[Contents]:
    found = [_contents(build, source) for source in sources]
    find_inputs(found)
    build.problems += (problem for contents in found for problem in contents.problems)
    return found


def baseline_of(contents: Contents) -> Source | None:
    """The source to compare with, unless either is optional and absent."""
    source = contents.source
    if not source.baseline or not contents.inputs or (source.optional and _is_absent(source.baseline)):
        return None
    root = revision_of(source.baseline) or source.source_root
    return replace(source, paths=(source.baseline,), baseline=None, source_root=root)


def _is_absent(path: Path) -> bool:
    if git_name(path):
        return not is_in_repository(path)
    return not path.exists() or (path.is_dir() and not list_files(path).locations)


def _contents(build: Build, source: Source) -> Contents:
    contents = Contents(source, Filter(source.include, source.exclude))
    locations: dict[str, str] = {}
    for position, (path, folder) in enumerate(paths_of(source).items()):
        if source.optional and _is_absent(path):
            cause = "is optional and absent, so the site has no pages for it"
            contents.problems.append(Problem(str(path), cause, lost=False, missing=True))
            continue
        listing = _list(build, path).inside(folder)
        contents.origins[folder] = path.parent if path.is_file() and not is_archive(path) else path
        # Tracefiles that merge often share a name.
        locations |= {f"{position}/{n}" if n in locations else n: at for n, at in listing.locations.items()}
        contents.skipped |= listing.skipped

    calls = [Call(inspect_file, location).uncached() for location in locations.values()]
    for (name, location), found in zip(locations.items(), build.results(calls), strict=True):
        if isinstance(found, Failure):
            contents.skipped[name] = Skipped(location, found.cause, is_damage=True)
            continue
        digest, kind, size = found
        if name.endswith(".gz") and kind != "other" and name[:-3] not in locations:
            name = name[:-3]
        if kind in ("page", "other") and _JEKYLL_TEMPLATE.search(name):
            kind = "template"
        contents.files[name] = InputFile(location, name, digest, kind, size)
    contents.problems += find_damage(contents)
    return contents


def local_path(build: Build, path: Path) -> Path:
    """The path itself, or the copy in the cache of the `git:REF` that it names."""
    return _from_git(build, path)[0] if git_name(path) else path


def _from_git(build: Build, path: Path) -> tuple[Path, dict[str, str]]:
    try:
        local, skipped = check_out(path, build.workers.cache.archives)
    except (InputError, OSError) as error:
        raise BuildError(f"{git_name(path)}: {error}.") from error
    build.archives[str(local.resolve())] = git_name(path) or ""
    return local.resolve(), skipped


def _list(build: Build, path: Path) -> FolderListing:
    if name := git_name(path):
        local, skipped = _from_git(build, path)
        listing = _list(build, local)
        listing.skipped |= {
            each: Skipped(f"{name}/{each}", why, is_damage=True) for each, why in skipped.items()
        }
        return listing
    if is_glob(path):
        raise BuildError(f"{path}: matches nothing. In mkdocs.yml, a path starts at that file's folder.")
    if not path.exists():
        raise BuildError(
            f"{path}: does not exist. Looked for a Doxygen tree, a genhtml report, a tracefile or an archive"
            " of them there. Correct the path (in mkdocs.yml it starts at that file's folder), or make it."
        )
    if not is_archive(path):
        return list_files(path)
    try:
        folder, skipped = unpack(path, build.workers.cache.archives)
    except (InputError, OSError) as error:
        raise BuildError(f"{path}: {error}") from error
    build.archives[str(folder.resolve())] = str(path)
    listing = list_files(folder)
    listing.skipped |= {name: Skipped(f"{path}/{name}", why, is_damage=True) for name, why in skipped.items()}
    return listing


def find_damage(contents: Contents) -> list[Problem]:
    """What a format says about one of its own files comes before the general rules."""
    problems = {problem.file: problem for each in FORMATS.values() for problem in each.find_damage(contents)}
    problems |= {problem.file: problem for problem in other_coverage(contents)}
    general = (*_skipped_inputs(contents), *_unreadable_inputs(contents))
    return [*problems.values(), *(problem for problem in general if problem.file not in problems)]


def _skipped_inputs(contents: Contents) -> Iterator[Problem]:
    merged = {_type(name) for name, file in contents.files.items() if file.kind in FILE_KINDS}
    for name, (location, reason, is_damage) in contents.skipped.items():
        if is_damage:
            yield Problem(location, reason)
        elif reason in (LINK_OUT, DEAD_LINK):
            if _format_by_name(name) or (_type(name)[1] and _type(name) in merged):
                yield Problem(location, f"{reason}. To merge a file from elsewhere, list it in `path`")
            elif is_page_name(name):
                yield Problem(location, reason, lost=reason == LINK_OUT)
            elif os.path.isdir(location) and any(_type(name)[0] == folder for folder, _ in merged):  # noqa: PTH112
                yield Problem(location, f"{reason}, and may contain coverage data", lost=False, missing=True)


def _unreadable_inputs(contents: Contents) -> Iterator[Problem]:
    """The files that the user named, and those whose names say that they are inputs."""
    files = contents.files.values()
    named = set(map(str, paths_of(contents.source))) if len(files) > 1 else ()
    kinds = {
        _type(file.name): file.kind for file in files if file.kind in LOOSE_KINDS or file.kind in FILE_KINDS
    }
    for file in files:
        if file.kind != "other" and (file.kind != "page" or is_page_name(file.name)):
            continue
        if file.location in named:
            yield Problem(file.location, file.flaw() or UNREADABLE)
        elif meant := _format_by_name(file.name):
            if (flaw := file.flaw()) or meant.file_kind in kinds.values():
                yield Problem(file.location, flaw or f"is not {meant.description}")
        elif _type(file.name)[1] and _type(file.name) in kinds and (flaw := file.flaw()):
            yield Problem(file.location, flaw)


def _format_by_name(name: str) -> FileFormat | None:
    return next((each for each in FILE_FORMATS if each.file_name.search(name)), None)


def _type(name: str) -> tuple[str, str]:
    """Its folder and its suffix."""
    return name.rpartition("/")[0], posixpath.splitext(name)[1]
