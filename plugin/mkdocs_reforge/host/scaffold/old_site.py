"""Works out where each input was served before the move."""

import hashlib
import posixpath
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from mkdocs_reforge.formats.registry import FORMATS
from mkdocs_reforge.host.scaffold.git import git, is_tracked
from mkdocs_reforge.sources.folders import is_page_name
from mkdocs_reforge.sources.inputs import Input

BRANCH = "gh-pages"
_STYLESHEETS = {"doxygen.css": "a Doxygen site", "gcov.css": "a coverage report"}


@dataclass(frozen=True)
class OldPlace:
    #: Of the site. The root is "".
    folder: str
    #: Why we think so, as the end of a sentence. None for a guess.
    evidence: str | None
    #: The local folder that is a copy of that folder of the branch, if there is one.
    copy: Path | None = None


class OldSite:
    def __init__(self, root: Path) -> None:
        self._root = root
        refs = (f"refs/remotes/origin/{BRANCH}", f"refs/heads/{BRANCH}", f"refs/remotes/*/{BRANCH}")
        commits = (git(root, "for-each-ref", "--count=1", "--format=%(objectname)", ref) for ref in refs)
        commit = next(filter(None, commits), None)
        entries = git(root, "ls-tree", "-r", "-z", commit).split("\0") if commit else []
        #: The id of each file of the branch, by its path.
        self._blobs = {path: about.split()[2] for about, _, path in (e.partition("\t") for e in entries if e)}

    def places(self, sources: dict[Path, list[Input]], *, guess: bool) -> dict[Path, OldPlace]:
        """With `guess`, the first Doxygen site was at the root unless something says otherwise."""
        pages = {path: found for path, inputs in sources.items() if (found := _pages(inputs))}
        matches = [(*match, path) for path, found in pages.items() for match in self._matches(found)]
        places: dict[Path, OldPlace] = {}
        for _, folder, path in sorted(matches, key=lambda match: match[0], reverse=True):
            if path not in places and all(place.folder != folder for place in places.values()):
                evidence = f"the {BRANCH} branch has its pages there"
                places[path] = OldPlace(folder, evidence, _folder_of(pages[path], path))
        for path in (path for path in pages if path not in places):
            if (local := _folder_of(pages[path], path)) and (place := self._by_location(local)):
                places[path] = place
        trees = [path for path, inputs in sources.items() if any(map(_is_tree, inputs))]
        if guess and trees and all(place.folder and path not in trees for path, place in places.items()):
            places[trees[0]] = OldPlace("", None)
        return places

    def left_behind(self, sources: dict[Path, list[Input]], places: dict[Path, OldPlace]) -> Iterator[str]:
        """A message for each reference or report on the branch that no input stands for."""
        taken = {
            posixpath.join(place.folder, posixpath.dirname(page)).rstrip("/")
            for path, place in places.items()
            for page in _pages(sources[path])
        }
        for folder, name in map(posixpath.split, self._blobs):
            if name in _STYLESHEETS and folder not in taken:
                yield (
                    f"The {BRANCH} branch has {_STYLESHEETS[name]} at /{folder} that matches no input."
                    " To keep it, give `init` that folder of a checkout of the branch."
                )

    def _matches(self, pages: dict[str, Path]) -> Iterator[tuple[tuple[int, int, int], str]]:
        """Each folder of the branch that has most of the pages, with a score."""
        named: Counter[str] = Counter()
        for steps in (path.split("/") for path in self._blobs):
            named.update("/".join(steps[:n]) for n in range(len(steps)) if "/".join(steps[n:]) in pages)
        folders = [folder for folder, count in named.items() if 2 * count > len(pages)]
        # The releases of one project have much the same names, so identical pages count first.
        ids = {name: _blob_id(file) for name, file in pages.items()} if folders else {}
        for folder in folders:
            same = sum(self._blobs.get(posixpath.join(folder, name)) == id for name, id in ids.items())
            yield (same, named[folder], -len(folder)), folder

    def _by_location(self, local: Path) -> OldPlace | None:
        if git(local, "branch", "--show-current") == BRANCH:
            folder = git(local, "rev-parse", "--show-prefix").rstrip("/")
            return OldPlace(folder, f"it is there in a checkout of {BRANCH}")
        if self._blobs or not is_tracked(self._root, local):
            return None
        # Without the branch, GitHub Pages serves either docs/ or the whole repository.
        if local.is_relative_to(self._root / "docs"):
            return OldPlace("/".join(local.relative_to(self._root).parts[1:]), "GitHub Pages can serve docs/")
        if any((self._root / name).exists() for name in (".nojekyll", "CNAME")):
            return OldPlace(local.relative_to(self._root).as_posix(), "the repository's root is a site")
        return None


def _pages(inputs: Sequence[Input]) -> dict[str, Path]:
    """The pages of one source, by their paths from its first input's folder."""
    pages: dict[str, Path] = {}
    for each in inputs:
        below = each.mount.removeprefix(inputs[0].mount).lstrip("/")
        named = ((name, file) for name, file in each.files.items() if is_page_name(name))
        pages |= {posixpath.join(below, name): file.path for name, file in named}
    return pages


def _folder_of(pages: dict[str, Path], path: Path) -> Path | None:
    """Where the pages' paths start. It may be below the input, and an archive has none."""
    name, file = next(iter(pages.items()))
    folder = file.parents[name.count("/")]
    return folder if folder.is_relative_to(path) else None


def _blob_id(file: Path) -> str:
    data = file.read_bytes()
    return hashlib.sha1(b"blob %d\0%b" % (len(data), data), usedforsecurity=False).hexdigest()


def _is_tree(input: Input) -> bool:
    return input.format in FORMATS and not FORMATS[input.format].is_coverage
