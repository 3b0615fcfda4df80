"""Plans the pages about a project's releases, the picker's data, and the URLs of aliases."""

from collections import Counter
from collections.abc import Iterator
from posixpath import basename

from msgspec.structs import replace

from mkdocs_reforge.changes.plan import URL as CHANGES_URL
from mkdocs_reforge.changes.records import Changes
from mkdocs_reforge.changes.report.page import TITLE as CHANGES_TITLE
from mkdocs_reforge.changes.report.symbols import section_of
from mkdocs_reforge.coverage.report import Report
from mkdocs_reforge.coverage.trend.records import Trend
from mkdocs_reforge.engine.calls import Call
from mkdocs_reforge.engine.context import Build
from mkdocs_reforge.engine.plan import (
    CopyOutput,
    FileOutput,
    FolderOutput,
    ForwardOutput,
    Output,
    PageOutput,
    Plan,
)
from mkdocs_reforge.formats.results import Tree
from mkdocs_reforge.model.navigation import Link, NavEntry
from mkdocs_reforge.model.urls import across, join
from mkdocs_reforge.rendering.assets import data_script
from mkdocs_reforge.sources.inputs import Input
from mkdocs_reforge.versions.comparison import comparison_rows
from mkdocs_reforge.versions.history import SeriesHistory
from mkdocs_reforge.versions.pages import (
    COMPARE_TITLE,
    ReleaseRow,
    notice_text,
    render_comparison,
    render_releases,
)
from mkdocs_reforge.versions.places import Places, render_places, shard_count
from mkdocs_reforge.versions.series import Release, Series

_COMPARE_URL = "reforge/compare.html"
_PICTURES = (".png", ".svg", ".jpg", ".jpeg", ".gif", ".webp")
#: Programs and other sites load these, and would not follow a page that forwards.
_LOADED_ELSEWHERE = ("objects.inv", "doxygen.tag", "badge.svg")


def data_folder(series: Series) -> str:
    return join(series.home.mount, "reforge/releases")


def first_page(release: Release) -> str:
    return join(release.inputs[0].mount, "index.html")


def is_picture(name: str) -> bool:
    return name.lower().endswith(_PICTURES)


def _list_url(series: Series) -> str:
    """From the home's mount."""
    return "index.html" if series.has_own_folder else "reforge/releases.html"


def release_links(history: SeriesHistory) -> dict[Input, list[Link]]:
    """For the sidebars of the releases, and of a home that has pages of its own."""
    series, changed = history.series, {version.input for version, _ in history.changes}
    parts = {input: release.inputs for release in series.releases for input in release.inputs}
    parts[series.home] = []
    return {
        input: [
            *(
                Link(other.title, across(input.mount, other.mount, "index.html"))
                for other in its
                if other is not input
            ),
            *[Link(CHANGES_TITLE, CHANGES_URL)] * (input in changed),
            Link("All releases", across(input.mount, series.home.mount, _list_url(series))),
        ]
        for input, its in parts.items()
    }


def outputs_of(plan: Plan, releases: list[Release]) -> dict[Release, dict[str, Output]]:
    """By their URLs from each release's folder."""
    owners = {input: release for release in releases for input in release.inputs}
    found: dict[Release, dict[str, Output]] = {release: {} for release in releases}
    for url, input in plan.owners.items():
        if (release := owners.get(input)) and url in plan.outputs:
            found[release][release.url_of(url)] = plan.outputs[url]
    return found


def plan_series(
    build: Build, plan: Plan, history: SeriesHistory, beside: list[Link], trends: dict[str, Trend]
) -> None:
    """`beside` has the other trees and reports in the home's folder, with URLs from there."""
    series, home = history.series, history.series.home
    url, compare = join(home.mount, _list_url(series)), join(home.mount, _COMPARE_URL)
    rows = list(_rows(history))[::-1]
    default = Link(series.default.name, first_page(series.default))
    links = [Link(COMPARE_TITLE, _COMPARE_URL)] * bool(history.trees) + beside
    site_links = [Link(link.label, join(home.mount, link.url or "")) for link in links]
    outputs: list[Output] = [
        PageOutput(
            url, Call(render_releases, build.templates, url, home.title, default, rows, site_links, trends)
        )
    ]
    if history.trees:
        folder = data_folder(series)
        outputs += [
            PageOutput(compare, Call(render_comparison, build.templates, compare, home.title, folder, url)),
            FileOutput(f"{folder}/changes.js", data_script(comparison_rows(history))),
        ]
    if series.has_own_folder:
        start = len(home.mount) + bool(home.mount)
        entries = [NavEntry(link.label, link.url) for link in links]
        entries += [NavEntry(row.link.label, (row.link.url or "")[start:]) for row in rows]
        plan.add_with_sidebar(home, outputs, entries, {})
    else:
        plan.add(home, outputs)
    for release in series.releases:
        plan.shown_under |= dict.fromkeys(release.inputs, home)
    aliased = [release for release in series.releases if release.aliases]
    for release, found in outputs_of(plan, aliased).items():
        for alias in release.aliases:
            plan.add(alias.inputs[0], _alias_outputs(alias, found, plan))


def _rows(history: SeriesHistory) -> Iterator[ReleaseRow]:
    series = history.series
    for release in series.releases:
        found = [
            (version, changes) for version, changes in history.changes if version.input in release.inputs
        ]
        counts = Counter(section_of(change) for _, changes in found for change in changes.symbols)
        labels = [
            *["default"] * (release is series.default),
            *(alias.name for alias in release.aliases),
            *[release.status] * (release.status != "stable"),
            *["incomplete"] * (not release.is_whole),
        ]
        pages = [Link(_label(release, *each), join(each[0].input.mount, CHANGES_URL)) for each in found]
        is_counted = any(not changes.coverage for _, changes in found)
        added, breaking = (counts[section] if is_counted else None for section in ("added", "breaking"))
        yield ReleaseRow(Link(release.name, first_page(release)), labels, pages, added, breaking)


def _label(release: Release, version: Tree | Report, changes: Changes) -> str:
    assert changes.versions
    what = version.input.title if len(release.inputs) > 1 else ""
    return f"{what} since {changes.versions[0]}".strip()


def _alias_outputs(alias: Release, outputs: dict[str, Output], plan: Plan) -> Iterator[Output]:
    for name, output in outputs.items():
        url = f"{alias.mount}/{name}"
        is_download = isinstance(output, CopyOutput) and not is_picture(name)
        if url in plan.outputs:
            continue
        if isinstance(output, PageOutput):
            yield ForwardOutput(url, output.url)
        elif isinstance(output, ForwardOutput) or is_download or basename(name) in _LOADED_ELSEWHERE:
            yield replace(output, url=url)


def plan_picker(series: Series, places: list[Places]) -> Iterator[Output]:
    """site_templates/versions/scripts/release.js describes the data."""
    releases = [
        {
            "name": release.name,
            "mount": release.mount,
            "home": release.url_of(first_page(release)),
            "status": release.status,
            "aliases": [alias.name for alias in release.aliases],
            "notice": notice_text(series, release),
        }
        for release in series.releases
    ]
    index = {
        "releases": releases,
        "default": series.releases.index(series.default),
        "shards": shard_count(places),
    }
    yield FileOutput(f"{data_folder(series)}/index.js", data_script(index))
    files = Call(render_places, places).uncached().with_time_limit(None)
    yield FolderOutput(f"{data_folder(series)}/places", files)
