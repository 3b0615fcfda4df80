"""Finds the other Python packages that an existing mkdocs.yml needs."""

import re
from collections.abc import Iterator
from importlib.metadata import Distribution, distributions, entry_points, packages_distributions
from pathlib import Path
from typing import Any

from mkdocs_reforge.host.scaffold.git import files_to_push

#: Installed with this package.
_INCLUDED = {
    "markdown",
    "mkdocs",
    "mkdocs-autorefs",
    "mkdocs-material",
    "mkdocs-reforge",
    "pymdown-extensions",
}
_NAMES_MKDOCS = re.compile(rb"^mkdocs", re.MULTILINE | re.IGNORECASE)


def names_in(config: dict[str, Any], key: str) -> list[str]:
    """Of the plugins or the Markdown extensions, which are a list or a mapping."""
    entries = config.get(key) or []
    return [name for entry in entries for name in ([entry] if isinstance(entry, str) else entry)]


def requirements_file(root: Path, project: Path) -> Path | None:
    """The one nearest to the project's folder among those that list an MkDocs package."""
    found = (
        path
        for path in files_to_push(root)
        if path.suffix == ".txt" and "requirements" in f"{path.parent.name}/{path.name}"
        if path.is_file() and _NAMES_MKDOCS.search(path.read_bytes())
    )
    return min(found, key=lambda path: (not path.is_relative_to(project), len(path.parts)), default=None)


def needed_packages(config: dict[str, Any]) -> tuple[list[str], list[str]]:
    """Requirements at the installed versions, and the plugins and extensions of unknown origin."""
    requirements, unknown = [], []
    for name, providers in _providers(config):
        others = [found for found in providers if _normalised(found.name) not in _INCLUDED]
        # The name of a package that came from a URL may be somebody else's on PyPI.
        if not providers or any(found.read_text("direct_url.json") for found in others):
            unknown.append(name)
        else:
            requirements += [f"{found.name}=={found.version}" for found in others]
    if {"social", "optimize"} & {name.removeprefix("material/") for name in names_in(config, "plugins")}:
        requirements.append("mkdocs-material[imaging]")
    return list(dict.fromkeys(requirements)), unknown


def _providers(config: dict[str, Any]) -> Iterator[tuple[str, list[Distribution]]]:
    for name in names_in(config, "plugins"):
        found = _registered("mkdocs.plugins", f"material/{name}") or _registered("mkdocs.plugins", name)
        yield name, found + (_importable("mkdocstrings_handlers") if name == "mkdocstrings" else [])
    for name in names_in(config, "markdown_extensions"):
        yield name, _registered("markdown.extensions", name) or _importable(name.partition(".")[0])


def _registered(group: str, name: str) -> list[Distribution]:
    return [point.dist for point in entry_points(group=group, name=name) if point.dist]


def _importable(module: str) -> list[Distribution]:
    return [found for name in packages_distributions().get(module, []) for found in distributions(name=name)]


def _normalised(name: str) -> str:
    return re.sub(r"[-_.]+", "-", name).lower()
