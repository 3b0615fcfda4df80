"""The first step: from the sources' paths to their files and inputs."""

import re
from pathlib import Path

from msgspec.structs import replace

from mkdocs_reforge.engine.calls import Call
from mkdocs_reforge.engine.context import Build
from mkdocs_reforge.engine.workers import Failure
from mkdocs_reforge.formats.damage import find_damage
from mkdocs_reforge.formats.detection import inspect_file
from mkdocs_reforge.formats.grouping import find_inputs
from mkdocs_reforge.model.problems import BuildError, InputError, Problem
from mkdocs_reforge.model.settings import Source
from mkdocs_reforge.sources.archives import is_archive, unpack
from mkdocs_reforge.sources.files import InputFile
from mkdocs_reforge.sources.filters import Filter
from mkdocs_reforge.sources.folders import FolderListing, Skipped, list_files
from mkdocs_reforge.sources.inputs import Contents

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
    return replace(source, paths=(source.baseline,), baseline=None)


def _is_absent(path: Path) -> bool:
    return not path.exists() or (path.is_dir() and not list_files(path).locations)


def _contents(build: Build, source: Source) -> Contents:
    contents = Contents(source, Filter(source.include, source.exclude))
    locations: dict[str, str] = {}
    for position, path in enumerate(source.paths):
        if source.optional and _is_absent(path):
            cause = "is optional and absent, so the site is built without it"
            contents.problems.append(Problem(str(path), cause, lost=False, missing=True))
            continue
        listing = _list(build, path)
        # Tracefiles that merge often share a name.
        locations |= {f"{position}/{n}" if n in locations else n: at for n, at in listing.locations.items()}
        contents.skipped |= listing.skipped

    calls = [Call(inspect_file, location).uncached() for location in locations.values()]
    for (name, location), found in zip(locations.items(), build.results(calls), strict=True):
        if isinstance(found, Failure):
            contents.skipped[name] = Skipped(location, found.cause, is_damage=True)
            continue
        digest, kind = found
        if name.endswith(".gz") and kind != "other" and name[:-3] not in locations:
            name = name[:-3]
        if kind in ("page", "other") and _JEKYLL_TEMPLATE.search(name):
            kind = "template"
        contents.files[name] = InputFile(location, name, digest, kind)
    contents.problems += find_damage(contents)
    return contents


def _list(build: Build, path: Path) -> FolderListing:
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
