"""What a source's `baseline` adds to the site: a page of changes, and badges on symbols."""

from msgspec.structs import replace

from mkdocs_reforge.build.calls import Call
from mkdocs_reforge.build.changes.comparing import Version, compare_with_baseline
from mkdocs_reforge.build.changes.pages import plan_changes
from mkdocs_reforge.build.context import Build
from mkdocs_reforge.build.discover import is_absent
from mkdocs_reforge.build.loose import Loose
from mkdocs_reforge.build.outputs import Output
from mkdocs_reforge.build.project import Project
from mkdocs_reforge.build.trees import Tree
from mkdocs_reforge.model.changes import Changes
from mkdocs_reforge.model.documents import Badge
from mkdocs_reforge.model.navigation import Link
from mkdocs_reforge.model.symbols import Symbol
from mkdocs_reforge.model.urls import anchor_of, page_of
from mkdocs_reforge.render.changes.page import TITLE, render_changes
from mkdocs_reforge.render.changes.symbols import badge_of
from mkdocs_reforge.sources.parts import Part

URL = "reforge/changes.html"


def add_baselines(build: Build, project: Project) -> list[tuple[Part, list[Output]]]:
    """Call it before the site is planned, and add the outputs that it gives to the plan."""
    outputs = []
    for source in build.settings.sources:
        if source.baseline and not (
            source.optional and any(map(is_absent, (*source.paths, source.baseline)))
        ):
            baseline = replace(source, paths=(source.baseline,), baseline=None)
            for version, changes in compare_with_baseline(build, project, source, baseline):
                # A pasted table is one of the loose files.
                owner = next((loose for loose in project.loose if loose.part is version.part), version)
                outputs.append((version.part, _add(build, owner, changes)))
    return outputs


def _add(build: Build, version: Version, changes: Changes) -> list[Output]:
    link, mount = Link(TITLE, URL), version.part.mount
    if isinstance(version, Tree):
        version.extra_pages.append(link)
        _add_badges(version, changes)
        pages = version.reference.pages
        return list(plan_changes(build, changes, mount, URL, lambda url: url == "index.html" or url in pages))
    if isinstance(version, Loose):
        version.extra_pages.append(link)
        return list(plan_changes(build, changes, mount, URL, lambda _: False))
    version.extra_pages[link] = Call(render_changes, build.templates, URL, changes, [], True)
    version.related.setdefault("", []).append(link)
    return []


def _add_badges(tree: Tree, changes: Changes) -> None:
    for change in changes.symbols:
        if change.new:
            badge = badge_of(change, URL)
            if change.new.kind == "enumerator":  # It is a row of its enum's table.
                title = "Since the previous version: values changed"
                _add_badge(tree, _enum_of(tree, change.new), Badge("changed", "fair", title, badge.url))
            else:
                _add_badge(tree, change.new.url, badge)
            for symbol in change.inside:
                if not anchor_of(symbol.url):
                    _add_badge(tree, symbol.url, badge)


def _add_badge(tree: Tree, url: str, badge: Badge) -> None:
    badges = tree.badges_at(url)
    if all(page_of(other.url or "") != URL for other in badges):
        badges.insert(0, badge)


def _enum_of(tree: Tree, value: Symbol) -> str:
    members = tree.reference.pages[page_of(value.url)].members
    before = (symbol for symbol in reversed(members[: members.index(value)]) if symbol.kind != "enumerator")
    return next((symbol.url for symbol in before if symbol.kind == "enum"), value.url)
