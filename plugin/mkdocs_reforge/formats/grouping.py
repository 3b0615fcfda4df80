"""Groups a source's files into inputs, and gives each input its mount."""

import posixpath
import re
from collections import Counter, defaultdict
from collections.abc import Container, Iterable, Iterator
from fnmatch import fnmatchcase
from itertools import chain, count
from pathlib import Path

from mkdocs_reforge.formats.format import FileFormat, FolderFormat
from mkdocs_reforge.formats.other_coverage import other_coverage
from mkdocs_reforge.formats.registry import FILE_FORMATS, FOLDER_FORMATS, FORMATS, LOOSE_KINDS
from mkdocs_reforge.formats.results import Tree
from mkdocs_reforge.model.problems import UNREADABLE, BuildError
from mkdocs_reforge.sources.files import InputFile
from mkdocs_reforge.sources.folders import is_page_name
from mkdocs_reforge.sources.globs import is_glob
from mkdocs_reforge.sources.inputs import LOOSE, Contents, Input
from mkdocs_reforge.sources.release_names import is_release_name

DEFAULT_TITLES = {"api": "API reference", "coverage": "Coverage"}
#: "My Project" is Doxygen's default.
_UNNAMED_PROJECTS = ("", "My Project")
_DOCUMENTATION_WORDS = re.compile(r"(?:(?:^|[\s:-]+)(?:API|reference|documentation|docs|manual))+$", re.I)
_TAG = re.compile(r"v\d+\.\d")
_COVERAGE_NAME = re.compile(r"cov(?!er(?!age))|\.info|cobertura", re.IGNORECASE)

#: The files of each input, by its folder from the source's mount and its format's name.
Places = dict[tuple[str, str], dict[str, InputFile]]


def find_inputs(sources: list[Contents]) -> None:
    """Sets each source's mount and inputs."""
    taken: set[str] = set()
    mounts: set[str] = set()
    for contents in sources:
        source, path = contents.source, contents.source.paths[0]
        places = _places(contents)
        if places:
            is_coverage = all(_is_coverage(kind, files) for (_, kind), files in places.items())
        elif source.optional and not contents.files:
            is_coverage = looks_like_coverage(contents)
        else:
            raise BuildError(_nothing_found(contents))
        default = "coverage" if is_coverage else "api"
        is_file = path.is_file() or (not path.exists() and is_coverage)
        name = path.name.partition(".")[0] if is_file else path.name
        name = (re.sub(r"[^\w.-]+", "-", name).strip("-.") or "releases") if is_glob(path) else name
        first = default not in taken
        name = name if first or source.mount is not None else _unused(name, mounts)
        taken.add(default)
        contents.mount = source.mount if source.mount is not None else default if first else name
        mounts.add(contents.mount)
        title = source.title or (DEFAULT_TITLES[default] if first else name)
        if places and not any(folder == "" for folder, _ in places):
            places["", LOOSE] = {}
        for (folder, kind), files in sorted(places.items()):
            label = title if not folder else "Coverage" if folder == "coverage" else folder
            mount = posixpath.join(contents.mount, folder).rstrip("/")
            # Files that merge keep their names from the source's root.
            inside = (
                ""
                if isinstance(FORMATS.get(kind), FileFormat)
                else posixpath.join(contents.top, folder).rstrip("/")
            )
            contents.inputs.append(
                Input(
                    kind, source, mount, label, files, contents.filter, inside, Path(contents.path_of(inside))
                )
            )


def title_after_projects(trees: list[Tree]) -> None:
    """A source that has no `title` is named after its project. Versions of one keep their folders' names."""
    projects = Counter(tree.reference.project for tree in trees)
    for tree in trees:
        title_after_project(tree.input, tree.reference.project, projects[tree.reference.project] == 1)
        tree.reference.title = tree.input.title


def title_after_project(input: Input, project: str, is_only_version: bool = True) -> None:
    is_default = input.title == DEFAULT_TITLES["api"]
    is_folder = input.title == input.source.paths[0].name and is_only_version
    if not input.source.title and project not in _UNNAMED_PROJECTS and (is_default or is_folder):
        input.title = f"{_DOCUMENTATION_WORDS.sub('', project)} {DEFAULT_TITLES['api']}".strip()


def looks_like_coverage(contents: Contents) -> bool:
    """Guesses from the path and the options, for a source that is absent."""
    source = contents.source
    has_coverage_option = source.fail_under is not None or source.source_root is not None
    return has_coverage_option or bool(_COVERAGE_NAME.search("/".join(source.paths[0].parts[-2:])))


def _is_coverage(name: str, files: dict[str, InputFile]) -> bool:
    formats = [LOOSE_KINDS[file.kind] for file in files.values()] if name == LOOSE else [FORMATS[name]]
    return all(each.is_coverage for each in formats)


def _places(contents: Contents) -> Places:
    """Also sets the source's `top`."""
    files = [file for file in contents.files.values() if file.kind != "template"]
    if left_out := _excluded_releases(contents):
        files = [file for file in files if left_out.isdisjoint(_folders(file.name))]
    roots = _roots(files)
    places: Places = defaultdict(dict)
    rest = []
    # By the tree, report or release that they lie in, and then by location, so that a link counts once.
    merged: dict[tuple[str | None, str], dict[str, InputFile]] = defaultdict(dict)
    file_formats = {each.file_kind: each for each in FILE_FORMATS}
    counts = [file.name for file in files if file.kind in file_formats]
    releases = _release_folders(roots, counts) if contents.source.versions else set()
    for file in files:
        root = next((folder for folder in _folders(file.name) if folder in roots), None)
        found = file_formats.get(file.kind)
        if found and (not roots or found.file_name.search(file.name) or found.end_mark in file.text()):
            release = next((folder for folder in _folders(file.name) if folder in releases), None)
            merged[release if root is None else root, found.name].setdefault(file.location, file)
        if root is None:
            rest.append(file)
        else:
            name = _below(root, file.name)
            places[root, roots[root].name][name] = file.renamed(name)

    if roots and any(file.kind == "page" and is_page_name(file.name) for file in rest):
        name = next(each.name for each in FOLDER_FORMATS if each.takes_other_pages)
        places["", name] = {file.name: file for file in rest}
    elif loose := {file.name: file for file in rest if file.kind in LOOSE_KINDS}:
        places["", LOOSE] = loose
    # A tracefile beside a report is often the one that it was made from, and must not move the report.
    if all(root in roots for root, _ in merged) or any(each.is_coverage for each in roots.values()):
        contents.top = _common_folder([folder for folder, _ in places])
    places = {(_below(contents.top, folder), name): group for (folder, name), group in places.items()}
    for (root, name), group in sorted(merged.items(), key=lambda item: list(FORMATS).index(item[0][1])):
        folder = _below(contents.top, root or contents.top)
        is_alone = not any(f"{other}/".startswith(posixpath.join(folder, "")) for other, _ in places)
        folder = folder if is_alone else _free_folder(folder, places)
        places[folder, name] = {file.name: file for file in group.values()}
    return places


def _excluded_releases(contents: Contents) -> set[str]:
    """Only a pattern such as `v1.*/*` names folders. A bare `main` is more likely meant for a function."""
    patterns = [pattern[:-2] for pattern in contents.source.exclude if pattern.endswith("/*")]
    folders = {folder for name in contents.files for folder in _folders(name)} if patterns else ()
    return {
        folder
        for folder in folders
        if is_release_name(posixpath.basename(folder)) and any(fnmatchcase(folder, each) for each in patterns)
        if contents.filter.excludes(f"{folder}/")
    }


def _release_folders(roots: Iterable[str], counts: list[str]) -> set[str]:
    """A folder of only tracefiles may be one job of a test matrix, unless it is named like a tag."""
    with_pages = {f for root in roots for f in _folders(f"{root}/") if is_release_name(posixpath.basename(f))}
    tagged = {f for name in counts for f in _folders(name) if _TAG.match(posixpath.basename(f))}
    return with_pages | (tagged if len(tagged) > 1 else set())


def _common_folder(folders: list[str]) -> str:
    """A path that is too high for its one tree, with any trees inside that, is taken to mean the tree."""
    top = min(folders, key=len, default="")
    return top if all(f"{folder}/".startswith(f"{top}/") for folder in folders) else ""


def _below(top: str, folder: str) -> str:
    return folder[len(top) :].lstrip("/")


def _free_folder(parent: str, places: Places) -> str:
    taken = {above for folder, _ in places for above in _folders(f"{folder}/")}
    return _unused(posixpath.join(parent, "coverage"), taken)


def _unused(name: str, taken: Container[str]) -> str:
    return next(each for each in chain([name], (f"{name}-{n}" for n in count(2))) if each not in taken)


def _roots(files: list[InputFile]) -> dict[str, FolderFormat]:
    """The folder of each tree and report. One inside another is a root if it has a first page of its own."""
    roots: dict[str, FolderFormat] = {}
    for each in reversed(FOLDER_FORMATS):
        folders, firsts = each.find_folders(files)
        roots |= dict.fromkeys((f for f in folders if f in firsts or folders.isdisjoint(_folders(f))), each)
    return roots


def _folders(name: str) -> Iterator[str]:
    """The folders above a name, nearest first."""
    while name:
        name = name.rpartition("/")[0]
        yield name


def _nothing_found(contents: Contents) -> str:
    path = contents.source.paths[0]
    if damage := next((problem for problem in contents.problems if problem.lost), None):
        return str(damage)
    if other := next(other_coverage(contents), None):
        return str(other)
    empty = not contents.files or (path.is_file() and not path.stat().st_size)
    formats = ", ".join(each.description for each in FORMATS.values())
    return (
        f"{path}: {'is empty' if empty else UNREADABLE}. Looked for {formats}, a navtree array, a graph or"
        " its map, a diff of those, and a function table. Give the folder that has the index.html of the"
        " report or the tree, or one such file."
    )
