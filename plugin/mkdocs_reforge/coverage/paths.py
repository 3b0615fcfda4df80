"""Where measured files are published. Their paths come from another machine, and may be system headers."""

import posixpath
import re
from collections import Counter, defaultdict
from collections.abc import Collection, Mapping

from mkdocs_reforge.model.paths import folders_of
from mkdocs_reforge.model.symbols import is_source_file

#: Characters that a URL or a file system forbids, and the dot that would hide a file.
_UNSAFE = re.compile(r'[\x00-\x1f\x7f#?:*"<>|\\]|(?<![^/])\.')

#: The folder that files from outside the project are published in.
EXTERNAL = "external"

_ROOT = re.compile(r"^(?:[A-Z]:(?=/))?(?:/|\.\./)*")
_ABSOLUTE = re.compile(r"(?:[A-Z]:)?/")
#: Where compilers, SDKs and package managers keep their files.
_SYSTEM = re.compile(
    r"/(?:usr/(?:local/)?(?:include|lib\w*|share)|opt/(?:homebrew|local|rh)|Library|Applications|nix/store"
    r"|rustc)/|[A-Z]:/(?:Program Files[^/]*|msys64|mingw\w*)/"
    r"|.*?/(?:\.conan2?|\.cargo|\.rustup|\.platformio|\.cache|site-packages|vcpkg/installed)/"
    r"|.*?/include/(?=c\+\+/)"
)
#: Top folders that belong to a machine. In a container, others such as `/src` may be the project's own.
_MACHINE = re.compile(r"[A-Z]:|/(?:home|Users|root|tmp|private|var|opt|usr|mnt|srv|builds|__w|github)(?=/)")


def published_paths(paths: Mapping[str, str]) -> dict[str, str]:
    """The path that each file should have, by its origin, made unique."""
    paths = dict(sorted(paths.items()))
    taken = {folder for path in paths.values() for folder in folders_of(path)}
    for origin, path in paths.items():  # `/a.c` and `../a.c` are two files.
        stem, suffix = posixpath.splitext(path)
        copy = 1
        while path in taken:
            copy += 1
            path = f"{stem}~{copy}{suffix}"
        taken.add(path)
        paths[origin] = path
    return paths


def is_absolute(origin: str) -> bool:
    return bool(_ABSOLUTE.match(origin))


def is_system_path(origin: str) -> bool:
    return bool(_SYSTEM.match(origin))


def safe_url(path: str) -> str:
    return _UNSAFE.sub(lambda match: f"_{ord(match[0]):02x}", path)


class ProjectPaths:
    """An origin is a path as a tracefile or a report gives it."""

    def __init__(
        self, origins: Collection[str], sources: Mapping[str, str], root: str, inner: str = ""
    ) -> None:
        """`sources` has the file that was found for each origin, from the subfolder `inner` of `root`."""
        absolute = [origin for origin in origins if _ABSOLUTE.match(origin)]
        known = _checkout(absolute, sources, root, inner)
        self._prefix = known or _likeliest_checkout(absolute, has_others=len(absolute) < len(origins))
        outside = {origin for origin in absolute if not self._prefix or not origin.startswith(self._prefix)}
        self._shortened = _without_common_folders(origins)
        if outside or 0 < len(absolute) < len(origins):
            paths = {origin: self._from_project(origin) for origin in origins} | _external(outside)
        else:
            paths = self._shortened
        #: The path in the site of each origin.
        self.published = published_paths(paths)

    def names(self, origin: str) -> list[str]:
        """Every path that a pattern may mean the file by."""
        return [self.published[origin], self._from_project(origin), self._shortened[origin], origin]

    def _from_project(self, origin: str) -> str:
        return _ROOT.sub("", origin.removeprefix(self._prefix))


def _checkout(absolute: list[str], sources: Mapping[str, str], root: str, inner: str) -> str:
    """The project's folder on the machine that measured it, or "" if the local files do not show it."""
    votes = Counter(
        origin.removesuffix(sources[origin]).removesuffix(inner and f"{inner}/")
        for origin in absolute
        if origin in sources and origin.endswith(f"/{sources[origin]}")
    )
    is_here = root.count("/") > 1 and any(origin.startswith(f"{root}/") for origin in absolute)
    return max(votes, key=votes.__getitem__, default=f"{root}/" if is_here else "")


def _likeliest_checkout(absolute: list[str], has_others: bool) -> str:
    """The common folder of what is not the system's. Of several, the one where most files were compiled."""
    own = [origin for origin in absolute if not _SYSTEM.match(origin)] or ([] if has_others else absolute)
    groups = _by_top_folder(own).values()
    likeliest = max(groups, key=lambda group: (sum(map(is_source_file, group)), len(group)), default=[])
    return _common_folder(likeliest)


def _external(origins: Collection[str]) -> dict[str, str]:
    paths = {origin: origin[found.end() :] for origin in origins if (found := _SYSTEM.match(origin))}
    for group in _by_top_folder([origin for origin in origins if origin not in paths]).values():
        paths |= _without_common_folders(group)
    return {origin: f"{EXTERNAL}/{path}" for origin, path in paths.items()}


def _by_top_folder(origins: list[str]) -> dict[str, list[str]]:
    groups = defaultdict(list)
    for origin in sorted(origins):
        groups[top[0] if (top := _MACHINE.match(origin)) else ""].append(origin)
    return groups


def _without_common_folders(origins: Collection[str]) -> dict[str, str]:
    paths = {origin: _ROOT.sub("", origin) for origin in origins}
    common = _common_folder(paths.values())
    return {origin: path.removeprefix(common) for origin, path in paths.items()}


def _common_folder(paths: Collection[str]) -> str:
    """With its last slash."""
    return "".join(f"{name}/" for name in posixpath.commonprefix([path.split("/")[:-1] for path in paths]))
