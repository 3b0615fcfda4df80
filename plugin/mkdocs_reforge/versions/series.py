"""Finds the sibling folders that are the releases of one project."""

import posixpath
from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import Literal

from mkdocs_reforge.formats.grouping import DEFAULT_TITLES
from mkdocs_reforge.formats.registry import FORMATS
from mkdocs_reforge.model.problems import BuildError, Problem
from mkdocs_reforge.model.settings import Versions
from mkdocs_reforge.sources.inputs import LOOSE, Contents, Input
from mkdocs_reforge.sources.release_names import ALIASES, DEVELOPMENT, is_release_name, version_of

Status = Literal["stable", "pre-release", "development"]


@dataclass(eq=False)
class Release:
    name: str
    mount: str
    status: Status
    #: Its trees, and then its reports.
    inputs: list[Input]
    #: The folders that equal it, such as `latest`. They are not read.
    aliases: list["Release"] = field(default_factory=list)
    #: False if it lacks pages or has damaged ones.
    is_whole: bool = True

    def url_of(self, url: str) -> str:
        """One of its URLs from the site's root, as seen from its folder."""
        return url[len(self.mount) + 1 :]


@dataclass(eq=False)
class Series:
    """The releases of one project."""

    #: The input in the folder above them. It is their one entry in the site's navigation.
    home: Input
    #: Oldest first, and then those in development.
    releases: list[Release]
    default: Release

    @property
    def numbered(self) -> list[Release]:
        return [release for release in self.releases if release.status != "development"]

    @property
    def others(self) -> list[Release]:
        return [release for release in self.releases if release is not self.default]

    @property
    def aliases(self) -> list[Release]:
        return [alias for release in self.releases for alias in release.aliases]

    @property
    def has_own_folder(self) -> bool:
        """Whether the folder above the releases has nothing of its own to publish."""
        return self.home.format == LOOSE and not self.home.files


def find_series(contents: Contents, problems: list[Problem]) -> list[Series]:
    """Adds an input for the folder above the releases, if the source has none there."""
    if (versions := contents.source.versions) is None or not contents.inputs:
        return []
    siblings: dict[str, dict[str, list[Input]]] = defaultdict(lambda: defaultdict(list))
    for input in (input for input in contents.inputs if input.format != LOOSE):
        parts = input.mount[len(contents.mount) :].strip("/").split("/")
        place = next((n for n, part in enumerate(parts) if _may_be_release(part, versions)), None)
        if place is not None:
            siblings[posixpath.join(contents.mount, *parts[:place]).rstrip("/")][parts[place]].append(input)
    _check_names(contents, versions, {name for folders in siblings.values() for name in folders})
    found = []
    for parent, folders in siblings.items():
        releases = [
            Release(name, posixpath.join(parent, name), status, sorted(folders[name], key=is_coverage))
            for name, status in _in_order(list(folders), versions)
        ]
        if len(releases) > 1 and releases[0].status != "development":
            for release in releases:
                _name_parts(release)
            found.append(Series(_home(contents, parent), releases, _default(releases, versions)))
            problems += _empty_folders(contents, parent, set(folders))
    return found


def is_coverage(input: Input) -> bool:
    return FORMATS[input.format].is_coverage


def _name_parts(release: Release) -> None:
    """A page's title gets its release's name, so that the same page of two releases is the same."""
    for input in release.inputs:
        is_only = sum(is_coverage(other) == is_coverage(input) for other in release.inputs) == 1
        default = DEFAULT_TITLES["coverage" if is_coverage(input) else "api"]
        input.title = default if is_only else release.url_of(input.mount) or default


def _may_be_release(name: str, versions: Versions) -> bool:
    return name in versions.order or name in versions.development or is_release_name(name)


def _check_names(contents: Contents, versions: Versions, names: set[str]) -> None:
    for name in (*filter(None, [versions.default]), *versions.order, *versions.development):
        if name not in names:
            known = f"Its releases are {', '.join(sorted(names))}." if names else "It has no releases."
            raise BuildError(
                f"{contents.source.paths[0]}: has no release {name!r}, which `versions` names. {known}"
            )


def _in_order(names: list[str], versions: Versions) -> Iterator[tuple[str, Status]]:
    development = [name for name in (*(versions.development or DEVELOPMENT), *ALIASES) if name in names]
    development = [name for name in dict.fromkeys(development) if name not in versions.order]
    numbers = {name: number for name in names if name not in development and (number := version_of(name))}
    # `zlib-1.3` and `libpng-1.6` are not releases of one project.
    [(project, _)] = Counter(number.project for number in numbers.values()).most_common(1) or [("", 0)]
    numbered = sorted((name for name in numbers if numbers[name].project == project), key=numbers.__getitem__)
    for name in (name for name in versions.order or numbered if name in names):
        yield name, "pre-release" if name in numbers and numbers[name].is_pre_release else "stable"
    for name in development:
        yield name, "development"


def _default(releases: list[Release], versions: Versions) -> Release:
    """The one that is asked for, or else the newest of the best status."""
    ranks = {"stable": 2, "pre-release": 1, "development": 0}
    return max(reversed(releases), key=lambda each: (each.name == versions.default, ranks[each.status]))


def _home(contents: Contents, mount: str) -> Input:
    if home := next((input for input in contents.inputs if input.mount == mount), None):
        return home
    folder = posixpath.join(contents.top, mount[len(contents.mount) :].strip("/"))
    path = Path(contents.path_of(folder))
    home = Input(LOOSE, contents.source, mount, posixpath.basename(mount), {}, contents.filter, folder, path)
    contents.inputs.append(home)
    return home


def _empty_folders(contents: Contents, mount: str, read: set[str]) -> Iterator[Problem]:
    """The siblings that are named like releases, and in which no tree or report was found."""
    start = posixpath.join(contents.top, mount[len(contents.mount) :].strip("/"), "")
    names = (
        name.removeprefix(start) for name in (*contents.files, *contents.skipped) if name.startswith(start)
    )
    for folder in sorted({name.partition("/")[0] for name in names if "/" in name} - read):
        if version_of(folder):
            cause = "is named like a release, but has no Doxygen pages or coverage report, so it is left out"
            yield Problem(contents.path_of(start + folder), cause, lost=False, missing=True)
