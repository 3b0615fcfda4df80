"""Marks each page with its release, and stores once what several releases have in common."""

import posixpath
from collections import defaultdict
from collections.abc import Hashable
from typing import NamedTuple
from urllib.parse import quote

from msgspec.structs import replace

from mkdocs_reforge.engine.calls import Call, result_of
from mkdocs_reforge.engine.context import Build
from mkdocs_reforge.engine.plan import (
    CopyOutput,
    FileOutput,
    FolderOutput,
    Output,
    PageOutput,
    Plan,
)
from mkdocs_reforge.model.navigation import Link
from mkdocs_reforge.model.urls import join
from mkdocs_reforge.reference.previews import PREVIEWS, Preview, in_shards, preview_of
from mkdocs_reforge.rendering.assets import STUB_LOADER, same_data_script, stub_loader
from mkdocs_reforge.sources.filters import Filter
from mkdocs_reforge.sources.inputs import Input
from mkdocs_reforge.versions.history import SeriesHistory
from mkdocs_reforge.versions.pages import ReleaseNotice, in_release, notice_text, render_stub
from mkdocs_reforge.versions.places import Places, find_places, folder_of, pages_in_default, runs_of
from mkdocs_reforge.versions.plan import data_folder, first_page, is_picture, outputs_of, plan_picker
from mkdocs_reforge.versions.series import Release


class _Picture(NamedTuple):
    #: Where it is stored, from the folder above the releases.
    path: str
    is_shared: bool


def share_outputs(build: Build, plan: Plan, history: SeriesHistory, linked: dict[str, set[str]]) -> None:
    """`linked` has the files that each page shows or links to. All of its URLs are from the site's root."""
    series = history.series
    outputs = outputs_of(plan, series.releases)
    names = [
        {
            name: _role(release, plan.owners[each.url], each.url)
            for name, each in found.items()
            if isinstance(each, PageOutput)
        }
        for release, found in outputs.items()
    ]
    places = find_places(history, names)
    plan.add(series.home, plan_picker(series, places))
    plan.outputs[STUB_LOADER] = FileOutput(STUB_LOADER, stub_loader())
    _share_previews(plan, history, outputs)

    # The first to have something stores it: the default, so that it is whole, and then the newest.
    ordered = sorted(series.releases, key=lambda each: (each is series.default, each.status != "development"))
    outputs = {release: outputs[release] for release in reversed(ordered)}
    pictures = _share_pictures(plan, outputs, {url for urls in linked.values() for url in urls})
    pages = _Pages(build, plan, history, places)
    stored: dict[Hashable, str] = {}
    for release, found in outputs.items():
        for name, output in found.items():
            if isinstance(output, PageOutput):
                shown = {url: pictures[url] for url in sorted(linked.get(output.url, ())) if url in pictures}
                holder = stored.setdefault((name, output.document.key, *shown.values()), output.url)
                plan.outputs[output.url] = pages.marked(release, output, holder, shown)
            else:
                _share_data(plan, stored, name, output)


def _role(release: Release, owner: Input, url: str) -> str:
    """What a page shares with its counterparts, whose folders may differ or have the version's number."""
    folder, name = posixpath.split(url[len(owner.mount) + 1 :])
    return f"{owner.title}/{folder.replace(release.name.removeprefix('v'), '*')}/{name}"


class _Pages:
    def __init__(self, build: Build, plan: Plan, history: SeriesHistory, places: list[Places]) -> None:
        self._templates, self._plan, self._series = build.templates, plan, history.series
        self._in_default = pages_in_default(history.series, places)
        self._titles = {
            join(tree.input.mount, url): page.symbol.qualified if page.symbol else page.title
            for each in history.trees
            for tree in each.trees.values()
            for url, page in tree.reference.pages.items()
        }

    def marked(
        self, release: Release, page: PageOutput, holder: str, pictures: dict[str, _Picture]
    ) -> PageOutput:
        """`holder` is the URL where the page is stored."""
        series, url = self._series, page.url
        page = replace(page, in_sitemap=release is series.default)
        canonical = self._in_default.get(url, "")
        if holder != url:
            mount = self._plan.owners[url].mount
            place = self._plan.places[mount].get(url[len(mount) + 1 :], "")
            title = self._titles.get(url) or series.home.title
            return replace(page, stub=render_stub(url, holder, title, release.name, place, canonical))
        if release is not series.default:
            self._plan.share_theme(page, whole=True)
        default = Link(series.default.name, canonical or first_page(series.default))
        text = notice_text(series, release)
        notice = ReleaseNotice(data_folder(series), release.name, release.mount, text, default)
        # These start above the release's folder, so that they hold in each release that shows the page.
        up = "../" * (release.url_of(url).count("/") + 1)
        hrefs = {each: up + quote(picture.path) for each, picture in pictures.items() if picture.is_shared}
        marking = Call(in_release, self._templates, result_of(page.document), url, notice, canonical, hrefs)
        return replace(page, document=marking.uncached().with_time_limit(page.document.time_limit))


def _share_previews(plan: Plan, history: SeriesHistory, outputs: dict[Release, dict[str, Output]]) -> None:
    """One folder has the previews of all releases, each with the releases that show it."""
    found: dict[str, dict[Preview, list[int]]] = defaultdict(lambda: defaultdict(list))
    for position, tree in (item for each in history.trees for item in each.trees.items()):
        release = history.series.releases[position]
        folder = folder_of(tree, release)
        url = outputs[release].pop(folder + PREVIEWS).url
        del plan.outputs[url], plan.owners[url]
        for symbol in tree.reference.symbols:
            found[folder + symbol.url][preview_of(symbol)].append(position)
    previews = {
        url: [(runs_of(at), each) for each, at in variants.items()] for url, variants in found.items()
    }
    files = Call(in_shards, previews).uncached().with_time_limit(None)
    plan.add(history.series.home, [FolderOutput(f"{data_folder(history.series)}/previews", files)])


def _share_pictures(
    plan: Plan, outputs: dict[Release, dict[str, Output]], shown: set[str]
) -> dict[str, _Picture]:
    """By the URL that each release has it at. A copy stays there only if `keep` names it."""
    copies: dict[tuple[str, Hashable], list[Release]] = defaultdict(list)
    for release, found in outputs.items():
        for name, output in found.items():
            if output.url in shown and is_picture(name):
                copies[name, _content(output)].append(release)
    pictures = {}
    for (name, _), (holder, *others) in copies.items():
        stored = f"{holder.mount}/{name}"
        pictures[stored] = _Picture(f"{holder.name}/{name}", is_shared=bool(others))
        for release in others:
            url = f"{release.mount}/{name}"
            pictures[url] = pictures[stored]
            keep = Filter(plan.owners[url].source.keep)
            if not (keep.has_patterns and keep.includes(f"{release.name}/{name}")):
                del plan.outputs[url], plan.owners[url]
                plan.stored_at[url] = stored
    return pictures


def _content(output: Output) -> Hashable:
    if isinstance(output, CopyOutput):
        return output.file.digest
    if isinstance(output, FileOutput):
        return output.content.key if isinstance(output.content, Call) else output.content
    return output.files.key if isinstance(output, FolderOutput) else output.url


def _share_data(plan: Plan, stored: dict[Hashable, str], name: str, output: Output) -> None:
    """The browser's data is replaced by scripts that load the stored copy."""
    if isinstance(output, FolderOutput) or (isinstance(output, FileOutput) and name.endswith(".js")):
        holder = stored.setdefault((name, _content(output)), output.url)
        if holder != output.url and isinstance(output, FolderOutput):
            files = Call(_same_files, result_of(output.files), holder).with_time_limit(None)
            plan.outputs[output.url] = FolderOutput(output.url, files)
        elif holder != output.url:
            plan.outputs[output.url] = FileOutput(output.url, same_data_script(holder))


def _same_files(files: dict[str, bytes], folder: str) -> dict[str, bytes]:
    return {name: same_data_script(f"{folder}/{name}") for name in files}
