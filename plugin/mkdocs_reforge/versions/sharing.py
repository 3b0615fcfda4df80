"""Marks each page with its release, and stores once what several releases have in common."""

from collections import defaultdict
from collections.abc import Hashable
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
from mkdocs_reforge.versions.history import SeriesHistory
from mkdocs_reforge.versions.pages import ReleaseNotice, in_release, notice_text, render_stub
from mkdocs_reforge.versions.places import find_places, folder_of, pages_in, runs_of
from mkdocs_reforge.versions.plan import data_folder, first_page, is_picture, outputs_of, plan_picker
from mkdocs_reforge.versions.series import Release


def share_outputs(build: Build, plan: Plan, history: SeriesHistory, pictures: dict[str, set[str]]) -> None:
    """`pictures` has the files that each page shows or links to. All of its URLs are from the site's root."""
    series = history.series
    outputs = outputs_of(plan, series.releases)
    pages = [
        {name for name, each in found.items() if isinstance(each, PageOutput)} for found in outputs.values()
    ]
    places = find_places(history, pages)
    plan.add(series.home, plan_picker(series, places))
    _share_previews(plan, history, outputs)
    plan.outputs[STUB_LOADER] = FileOutput(STUB_LOADER, stub_loader())
    in_default = pages_in(series.releases.index(series.default), places)
    titles = {
        join(tree.input.mount, url): page.symbol.qualified if page.symbol else page.title
        for each in history.trees
        for tree in each.trees.values()
        for url, page in tree.reference.pages.items()
    }

    # The first to have something stores it, so that the default is whole.
    ordered = sorted(series.releases, key=lambda r: (r is series.default, r.status != "development"))
    outputs = {release: outputs[release] for release in reversed(ordered)}
    holders = _share_pictures(plan, outputs, {url for urls in pictures.values() for url in urls})
    stored: dict[Hashable, str] = {}
    for release, found in outputs.items():
        position, text = series.releases.index(release), notice_text(series, release)
        for name, output in found.items():
            url = output.url
            if not isinstance(output, PageOutput):
                _share_data(plan, stored, name, output)
                continue
            shown = {each: holders[each] for each in sorted(pictures.get(url, ())) if each in holders}
            holder = stored.setdefault((name, output.document.key, *shown.values()), url)
            same = (name, position) in in_default and f"{series.default.mount}/{in_default[name, position]}"
            output = plan.outputs[url] = replace(output, in_sitemap=not text)
            if holder != url:
                mount = plan.owners[url].mount
                place = plan.places[mount].get(url[len(mount) + 1 :], "")
                title = titles.get(url) or series.home.title
                output.stub = render_stub(url, holder, STUB_LOADER, title, release.name, place, same or "")
                continue
            if text:
                plan.share_theme(output, whole=True)
            default = Link(series.default.name, same or first_page(series.default))
            notice = ReleaseNotice(data_folder(series), release.name, release.mount, text, default)
            # They start above the release's folder, so that they hold in each release that shows the page.
            hrefs = {
                each: "../" * (name.count("/") + 1) + quote(to) for each, to in shown.items() if "/" in to
            }
            output.document = (
                Call(in_release, build.templates, result_of(output.document), url, notice, same or "", hrefs)
                .uncached()
                .with_time_limit(output.document.time_limit)
            )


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


def _share_pictures(plan: Plan, outputs: dict[Release, dict[str, Output]], shown: set[str]) -> dict[str, str]:
    """For each picture's URL: where it is stored, from the folder above the releases.

    For one that only a single release has, it is that release's name.
    """
    copies: dict[Hashable, list[tuple[Release, str]]] = defaultdict(list)
    for release, found in outputs.items():
        for name, output in found.items():
            if output.url in shown and is_picture(name):
                copies[name, _content(output)].append((release, name))
    holders = {}
    for (holder, name), *others in copies.values():
        holders[f"{holder.mount}/{name}"] = f"{holder.name}/{name}" if others else holder.name
        for release, _ in others:
            url = f"{release.mount}/{name}"
            holders[url] = f"{holder.name}/{name}"
            keep = Filter(plan.owners[url].source.keep)
            if not (keep.has_patterns and keep.includes(f"{release.name}/{name}")):
                del plan.outputs[url], plan.owners[url]
    return holders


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
