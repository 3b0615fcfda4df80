"""What keeps a source's old URLs working: copies of its pictures and downloads, and redirects."""

import posixpath

from msgspec.structs import replace

from mkdocs_reforge.engine.context import Build
from mkdocs_reforge.engine.plan import CopyOutput, ForwardOutput, PageOutput, Plan
from mkdocs_reforge.formats.results import Tree
from mkdocs_reforge.model.problems import Problem
from mkdocs_reforge.model.urls import join, published
from mkdocs_reforge.project import Project
from mkdocs_reforge.sources.copies import may_be_copied
from mkdocs_reforge.sources.files import InputFile
from mkdocs_reforge.sources.filters import Filter
from mkdocs_reforge.sources.folders import is_page_name
from mkdocs_reforge.sources.inputs import Contents, Input, origin


def page_urls(project: Project, plan: Plan) -> set[str]:
    """The URLs that are planned so far, and those of all trees' pages."""
    trees = (
        join(t.input.mount, url) for t in project.trees for url in (*t.reference.pages, *t.reference.moved)
    )
    return {*trees, *(join(input.mount, "index.html") for input in project.inputs), *plan.outputs}


def referenced_files(
    build: Build, tree: Tree, inputs: list[Input], pages: set[str]
) -> tuple[list[CopyOutput], set[str]]:
    """The files that a tree's pages refer to, and the URLs of those that cannot be published."""
    siblings = [input for input in inputs if input.source is tree.input.source]
    top = posixpath.join(siblings[0].mount, "")
    copies, absent = [], set()
    for target in sorted({target for page in tree.reference.pages.values() for target in page.targets}):
        url = join(tree.input.mount, target)
        if target in tree.reference.relocated:
            continue
        if url in pages or not url.startswith(top) or url.startswith("../"):
            continue  # What lies outside the source is another project's, and may well be there.
        file = _file_at(url, siblings) or _unpacked(_file_at(f"{url}.gz", siblings))
        if file and tree.input.filter.excludes_file(target):
            absent.add(target)
            continue
        if file and _is_inert(file):
            copies.append(CopyOutput(url, file))
            continue
        absent.add(target)
        if file and not is_page_name(url):
            cause = "is a script, a style sheet or a page under another name, so it is not published"
            build.problems.append(Problem(str(file.path), cause))
    known = {published(join(each.mount, name)) for each in siblings if absent for name in each.files}
    if lacking := sorted(target for target in absent if join(tree.input.mount, target) not in known):
        cause = (
            f"links to {len(lacking)} of its files are now text, as it lacks them. The first is {lacking[0]}"
        )
        build.problems.append(Problem(origin(tree.input), cause, lost=False))
    return copies, absent


def _file_at(url: str, inputs: list[Input]) -> InputFile | None:
    holders = (input for input in reversed(inputs) if url.startswith(posixpath.join(input.mount, "")))
    return next(filter(None, (each.files.get(url[len(each.mount) :].lstrip("/")) for each in holders)), None)


def _is_inert(file: InputFile) -> bool:
    return may_be_copied(file.name) and not file.is_page


def add_unreferenced_files(build: Build, plan: Plan, contents: Contents) -> None:
    """Tag files, which other projects download, and the files that `keep` names."""
    keep = Filter(contents.source.keep)
    for name, file in contents.files.items():
        is_kept = keep.has_patterns and keep.includes(name, contents.url_of(name))
        if (
            (is_kept or file.kind == "tag-file")
            and _is_inert(file)
            and not contents.filter.excludes_file(name)
        ):
            url = join(contents.mount, contents.url_of(name))
            holders = [input for input in contents.inputs if url.startswith(posixpath.join(input.mount, ""))]
            input = max(holders, key=lambda input: len(input.mount))
            if file.kind != "tag-file":
                plan.add(input, [CopyOutput(url, file)])
            elif not contents.filter.has_patterns:
                plan.add(input, [copy := CopyOutput(url, file)])
                plan.outputs[url] = copy  # It says more than ours, if that has the same name.
            else:  # The original names what is excluded.
                urls = (join(each.mount, "doxygen.tag") for each in (input, *contents.inputs))
                ours = [plan.outputs[each] for each in urls if each in plan.outputs]
                plan.add(input, [replace(output, url=url) for output in ours[:1]])
    for pattern in keep.unmatched() if contents.inputs else ():
        cause = f"the `keep` pattern {pattern!r} matches nothing"
        build.problems.append(Problem(str(contents.source.paths[0]), cause, lost=False))


def _unpacked(file: InputFile | None) -> InputFile | None:
    """Packagers gzip downloads, and leave the links to them as they were."""
    return file and file.renamed(file.name.removesuffix(".gz"))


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
                plan.redirects.setdefault(old, replace(output, url=old))
            elif isinstance(output, PageOutput) and (name in names or "/reforge/" not in f"/{name}"):
                plan.redirects.setdefault(old, ForwardOutput(old, url))
            elif isinstance(output, CopyOutput) or name in names or name.endswith("badge.svg"):
                plan.redirects.setdefault(old, replace(output, url=old))
