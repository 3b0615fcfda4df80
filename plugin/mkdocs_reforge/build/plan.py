"""Every file of the site, planned but not yet made."""

import posixpath
from collections.abc import Container, Iterable, Iterator
from dataclasses import dataclass, field

from msgspec.structs import replace

from mkdocs_reforge.build.calls import Call
from mkdocs_reforge.build.context import Build
from mkdocs_reforge.build.coverage import plan_report
from mkdocs_reforge.build.diagrams import plan_diagrams
from mkdocs_reforge.build.inventories import plan_inventories
from mkdocs_reforge.build.loose import plan_loose
from mkdocs_reforge.build.outputs import (
    CopyOutput,
    FolderOutput,
    ForwardOutput,
    Output,
    PageOutput,
)
from mkdocs_reforge.build.project import Project
from mkdocs_reforge.build.reference import navigation, plan_tree
from mkdocs_reforge.build.search import Searchable, plan_search
from mkdocs_reforge.build.trees import Tree
from mkdocs_reforge.model.navigation import NavEntry
from mkdocs_reforge.model.problems import BuildError, Problem
from mkdocs_reforge.model.urls import join, published
from mkdocs_reforge.render.sidebar import places, render_sidebar
from mkdocs_reforge.sources.copies import may_be_copied
from mkdocs_reforge.sources.files import InputFile
from mkdocs_reforge.sources.filters import Filter
from mkdocs_reforge.sources.folders import is_page_name
from mkdocs_reforge.sources.parts import Contents, Part


@dataclass
class Plan:
    outputs: dict[str, Output] = field(default_factory=dict)
    #: The part that each output belongs to, if it belongs to one.
    owners: dict[str, Part] = field(default_factory=dict)
    #: By mount, and then by URL from there: where each page stands in its sidebar.
    places: dict[str, dict[str, str]] = field(default_factory=dict)
    #: What answers at the sources' old addresses, unless the site has something else there.
    redirects: dict[str, Output] = field(default_factory=dict)

    def add_redirects(self, taken: Container[str]) -> None:
        """`taken` has the URLs of the user's own files."""
        for url, output in self.redirects.items():
            if url in taken:
                self.outputs.pop(url, None)
            else:
                self.outputs[url] = output

    def add(self, part: Part, outputs: Iterable[Output]) -> None:
        for output in outputs:
            if output.url.startswith(("../", "/")):
                raise BuildError(f"{origin(part)}: {output.url} would lie outside the site.")
            other = self.owners.setdefault(output.url, part)
            if other is not part:
                raise BuildError(
                    f"Both {origin(other)} and {origin(part)} claim the URL /{output.url}."
                    " Give one of them another `mount`."
                )
            self.outputs.setdefault(output.url, output)

    def add_sidebar(self, part: Part, entries: list[NavEntry], kinds: dict[str, str]) -> None:
        self.places[part.mount] = places(entries)
        self.add(part, [FolderOutput(join(part.mount, "reforge/tree"), Call(render_sidebar, entries, kinds))])


def plan_site(build: Build, project: Project) -> Plan:
    plan = Plan()
    for report in project.reports:
        plan.add(report.part, plan_report(build, report))
        plan.add_sidebar(report.part, report.navigation, {})
    for loose in project.loose:
        plan.add(loose.part, plan_loose(build, loose))
        entries = [
            NavEntry(to.label, to.url) for to in [item.link for item in loose.items()] + loose.extra_pages
        ]
        plan.add_sidebar(loose.part, [entry for entry in entries if entry.url != "index.html"], {})
    pages = {
        join(t.part.mount, url) for t in project.trees for url in (*t.reference.pages, *t.reference.moved)
    }
    pages |= {join(part.mount, "index.html") for part in project.parts} | plan.outputs.keys()
    for tree in project.trees:
        copies, absent = _copies(build, tree, project.parts, pages)
        plan.add(tree.part, plan_tree(build, tree, absent))
        plan.add(tree.part, plan_diagrams(build, tree))
        plan.add(tree.part, plan_inventories(tree))
        plan.add(tree.part, (copy for copy in copies if copy.url not in plan.outputs))
        kinds = {url: page.symbol.kind for url, page in tree.reference.pages.items() if page.symbol}
        plan.add_sidebar(tree.part, navigation(tree), dict(kinds))
    for contents in project.sources:
        _add_unreferenced(build, plan, contents)
    plan.outputs |= {output.url: output for output in plan_search(project.trees, list(_others(project)))}
    return plan


def origin(part: Part) -> str:
    return str(part.source.paths[0])


def _copies(
    build: Build, tree: Tree, parts: list[Part], pages: set[str]
) -> tuple[list[CopyOutput], set[str]]:
    """The files that a tree's pages refer to, and the URLs of those that cannot be published."""
    siblings = [part for part in parts if part.source is tree.part.source]
    files = {join(part.mount, name): file for part in siblings for name, file in part.files.items()}
    top = posixpath.join(siblings[0].mount, "")
    copies, absent = [], set()
    for target in sorted({target for page in tree.reference.pages.values() for target in page.targets}):
        url = join(tree.part.mount, target)
        if url in pages or not url.startswith(top) or url.startswith("../"):
            continue  # What lies outside the source is another project's, and may well be there.
        file = files.get(url) or _unpacked(files.get(f"{url}.gz"))
        if file and tree.part.filter.excludes(target):
            absent.add(target)
            continue
        if file and _is_inert(file):
            copies.append(CopyOutput(url, file))
            continue
        absent.add(target)
        if file and not is_page_name(url):
            cause = "is a script, a style sheet or a page under another name, so it is not published"
            build.problems.append(Problem(str(file.path), cause))
    known = {published(url) for url in files}
    if lacking := sorted(target for target in absent if join(tree.part.mount, target) not in known):
        cause = (
            f"links to {len(lacking)} of its files are now text, as it lacks them. The first is {lacking[0]}"
        )
        build.problems.append(Problem(origin(tree.part), cause, lost=False))
    return copies, absent


def _is_inert(file: InputFile) -> bool:
    return may_be_copied(file.name) and not file.kind.endswith("page")


def _add_unreferenced(build: Build, plan: Plan, contents: Contents) -> None:
    """Tag files, which other projects download, and the files that `keep` names."""
    keep = Filter(contents.source.keep)
    for name, file in contents.files.items():
        is_kept = keep.has_patterns and keep.includes(name, contents.url_of(name))
        if (is_kept or file.kind == "tag-file") and _is_inert(file) and not contents.filter.excludes(name):
            url = join(contents.mount, contents.url_of(name))
            holders = [part for part in contents.parts if url.startswith(posixpath.join(part.mount, ""))]
            part = max(holders, key=lambda part: len(part.mount))
            if file.kind != "tag-file":
                plan.add(part, [CopyOutput(url, file)])
            elif not contents.filter.has_patterns:
                plan.add(part, [copy := CopyOutput(url, file)])
                plan.outputs[url] = copy  # It says more than ours, if that has the same name.
            elif trees := [each for each in (part, *contents.parts) if each.kind == "doxygen"]:
                ours = plan.outputs[join(trees[0].mount, "doxygen.tag")]
                plan.add(part, [replace(ours, url=url)])  # The original names what is excluded.
    for pattern in keep.unmatched() if contents.parts else ():
        cause = f"the `keep` pattern {pattern!r} matches nothing"
        build.problems.append(Problem(str(contents.source.paths[0]), cause, lost=False))


def plan_redirects(plan: Plan, project: Project) -> None:
    """Pages forward. Downloads and tag files are copied, since a program would not follow a page."""
    for contents in project.sources:
        if (folder := contents.source.redirect_from) is None:
            continue
        names = set(map(contents.url_of, contents.files))
        for url, part in plan.owners.items():
            name, output = url.removeprefix(posixpath.join(contents.mount, "")), plan.outputs[url]
            old = join(folder, name)
            if part.source is not contents.source or old in plan.outputs:
                continue
            if isinstance(output, ForwardOutput):
                plan.redirects.setdefault(old, ForwardOutput(old, output.target))
            elif isinstance(output, PageOutput) and (name in names or "/reforge/" not in f"/{name}"):
                plan.redirects.setdefault(old, ForwardOutput(old, url))
            elif isinstance(output, CopyOutput) or name in names or name.endswith("badge.svg"):
                plan.redirects.setdefault(old, replace(output, url=old))


def _unpacked(file: InputFile | None) -> InputFile | None:
    """Packagers gzip downloads, and leave the links to them as they were."""
    return file and file.renamed(file.name.removesuffix(".gz"))


def _others(project: Project) -> Iterator[Searchable]:
    for report in project.reports:
        yield Searchable(report.part.mount, report.part.title, report.symbols, report.aliases)
    for loose in project.loose:
        yield Searchable(loose.part.mount, loose.part.title, loose.symbols(), listings={})
        for table in loose.tables.values():
            yield Searchable(loose.part.mount, loose.part.title, table.symbols, table.aliases)
