"""Search in a project's releases, and for the names that only some of them have.

The default's names are in the site's index, and each other release has its own. One index of prose serves
them all, since most of it is the same.
"""

from collections import defaultdict
from collections.abc import Iterator

from msgspec.structs import replace

from mkdocs_reforge.engine.calls import Call, result_of
from mkdocs_reforge.engine.plan import FileOutput, FolderOutput, Output
from mkdocs_reforge.formats.results import Tree
from mkdocs_reforge.model.reference import Passage
from mkdocs_reforge.model.urls import join, relative
from mkdocs_reforge.names.hierarchy import ClassName, Hierarchy
from mkdocs_reforge.rendering.assets import data_script
from mkdocs_reforge.search.plan import SEARCH_FOLDER, prose_pages, symbol_files
from mkdocs_reforge.search.prose import ProsePage, index_prose
from mkdocs_reforge.search.symbols import ClassBases, Searchable, bucket_of, name_and_scope
from mkdocs_reforge.versions.history import SeriesHistory
from mkdocs_reforge.versions.places import Runs, runs_of
from mkdocs_reforge.versions.series import Release, Series

_FOLDER = f"{SEARCH_FOLDER}/releases"
_BUCKET_NAMES = 200

#: A name, a scope, a kind, the releases that may have it undocumented, those that document it, and a URL.
_PartialName = tuple[str, str, str, Runs, Runs, str]


def plan_release_prose(all_series: list[Series], trees: list[Tree]) -> Iterator[FolderOutput]:
    for number, series in enumerate(all_series):
        variants: dict[tuple[str, str, str], tuple[ProsePage, Call[list[Passage]], list[int]]] = {}
        for release in series.releases:
            for tree in (tree for tree in trees if tree.input in release.inputs):
                for page, text in prose_pages(tree):
                    own = replace(page, mount="", url=release.url_of(join(page.mount, page.url)))
                    *_, positions = variants.setdefault((own.url, own.title, text.key), (own, text, []))
                    positions.append(series.releases.index(release))
        found = variants.values()
        texts = [result_of(text) for _, text, _ in found]
        index = Call(index_shared_prose, [page for page, *_ in found], texts, [each for *_, each in found])
        yield FolderOutput(f"{_FOLDER}/{number}/prose", index.with_time_limit(None))


def index_shared_prose(
    pages: list[ProsePage], texts: list[list[Passage]], releases: list[list[int]]
) -> dict[str, bytes]:
    """Each passage is indexed once. Its mount is a number, for which `releases.js` gives its releases."""
    having: dict[tuple[str, str, str, str, str], set[int]] = defaultdict(set)
    for page, passages, positions in zip(pages, texts, releases, strict=True):
        for each in passages:
            having[page.url, page.title, each.anchor, each.heading, each.text].update(positions)
    numbers: dict[frozenset[int], int] = {}
    grouped: dict[tuple[int, str, str], list[Passage]] = defaultdict(list)
    for (url, title, *passage), found in having.items():
        grouped[numbers.setdefault(frozenset(found), len(numbers)), url, title].append(Passage(*passage))
    keys = sorted(grouped)
    files = index_prose(
        [ProsePage(str(n), url, title) for n, url, title in keys], [grouped[key] for key in keys]
    )
    return files | {"releases.js": data_script(list(map(runs_of, numbers)))}


def plan_all_symbols(
    sources: list[Searchable], hierarchy: Hierarchy, histories: list[SeriesHistory], has_prose: bool
) -> Iterator[Output]:
    """site_templates/search/engine/types.d.ts describes the files."""
    owners = {i.mount: each for history in histories for each in history.series.others for i in each.inputs}
    bases: dict[Release | None, ClassBases] = defaultdict(list)
    for derived, its in hierarchy.bases.items():
        release = owners.get(derived.mount)
        bases[release].append((derived, [base for base in its if owners.get(base.mount) is release]))
    current = [source for source in sources if source.mount not in owners]
    yield FolderOutput(
        f"{SEARCH_FOLDER}/symbols", symbol_files(current, bases[None], has_prose, bool(histories))
    )

    projects = []
    for number, history in enumerate(histories):
        folders: dict[str, str] = {}
        releases = []
        for position, release in enumerate(history.series.releases):
            folder = ""
            if release is not history.series.default:
                own = [source for source in sources if owners.get(source.mount) is release]
                files = _release_files(release, own, bases[release])
                if (
                    folder := folders.setdefault(files.key, f"{number}/{position}")
                ) == f"{number}/{position}":
                    yield FolderOutput(f"{_FOLDER}/{folder}/symbols", files)
            releases.append({"name": release.name, "mount": release.mount, "folder": folder})
        buckets = _name_buckets(history)
        yield from (
            FileOutput(f"{_FOLDER}/{number}/names/{n}.js", data_script(b)) for n, b in enumerate(buckets)
        )
        projects.append({"releases": releases, "buckets": len(buckets)})
    if projects:
        yield FileOutput(f"{_FOLDER}/index.js", data_script(projects))


def _release_files(release: Release, sources: list[Searchable], bases: ClassBases) -> Call[dict[str, bytes]]:
    """Its URLs start at the release's folder, so that equal releases share it."""

    def inside(name: ClassName) -> ClassName:
        return ClassName(release.url_of(name.mount), name.name)

    sources = [replace(each, mount=release.url_of(each.mount)) for each in sources]
    return symbol_files(
        sources, [(inside(derived), [*map(inside, its)]) for derived, its in bases], False, True
    )


def _name_buckets(history: SeriesHistory) -> list[list[_PartialName]]:
    names = list(_partial_names(history))
    buckets: list[list[_PartialName]] = [[] for _ in range(len(names) // _BUCKET_NAMES + 1)]
    for entry in names:
        buckets[bucket_of(entry[0].lower(), len(buckets))].append(entry)
    return buckets


def _partial_names(history: SeriesHistory) -> Iterator[_PartialName]:
    """The names that some release does not document. Overloads count as one."""
    series = history.series
    default, count = series.releases.index(series.default), len(series.releases)
    numbered = len(series.numbered)
    urls: dict[tuple[str, str, str], dict[int, str]] = defaultdict(dict)
    possible: dict[tuple[str, str, str], set[int]] = defaultdict(set)
    for tree in history.trees:
        for lineage in (lineage for lineage in tree.lineages if lineage.newest.kind != "page"):
            key: tuple[str, str, str] = (*name_and_scope(lineage.newest), lineage.newest.kind)
            urls[key] |= {
                at: join(tree.trees[at].input.mount, each.url) for at, each in lineage.symbols.items()
            }
            possible[key].update(at for at, presence in lineage.gaps.items() if presence != "absent")
    for key, found in urls.items():
        if len(found) < count:
            best = max(found, key=lambda at: (at == default, at < numbered, at))
            # A development folder ends no range of releases.
            runs = runs_of(at for at in found if at < numbered) + [(at, at) for at in found if at >= numbered]
            yield *key, runs_of(possible[key]), runs, relative("", found[best])
