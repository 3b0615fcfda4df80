"""What answers at the addresses where a source used to be served."""

import posixpath

from msgspec.structs import replace

from mkdocs_reforge.engine.plan import CopyOutput, ForwardOutput, PageOutput, Plan
from mkdocs_reforge.model.urls import join
from mkdocs_reforge.project import Project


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
