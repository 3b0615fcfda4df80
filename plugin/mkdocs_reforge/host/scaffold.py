"""What `init` writes: mkdocs.yml or an addition to it, a first page, and a workflow for GitHub Pages."""

import json
import os
from collections.abc import Iterator, Sequence
from html import escape
from importlib.metadata import distribution
from importlib.resources import files
from pathlib import Path
from string import Template
from typing import Any

import yaml

from mkdocs_reforge.host.standalone import FEATURES, PALETTE
from mkdocs_reforge.host.yaml_text import dump, extended, load
from mkdocs_reforge.model.problems import BuildError
from mkdocs_reforge.rendering.markdown import escaped

_WORKFLOW = ".github/workflows/pages.yml"
_CACHE = ".cache/plugin/reforge"
_THEME = {
    "name": "material",
    "palette": PALETTE,
    "features": ["navigation.instant", "navigation.prune", *FEATURES],
}
#: Instant navigation needs the site's address, and only GitHub knows it.
_BUILD_AT_ADDRESS = (
    """printf 'INHERIT: {name}\\nsite_url: %s/\\n' "$SITE_URL" | mkdocs build --config-file -"""
)


def scaffold(folder: Path, paths: Sequence[Path], name: str) -> Iterator[str]:
    """Says what it does, line by line."""
    inputs = list(dict.fromkeys(path.resolve() for path in paths))
    if holder := next((path for path in inputs if folder.is_relative_to(path)), None):
        raise BuildError(
            f"{holder}: is an input, and inputs are never written to. Run `init` from outside it."
        )
    named = (Path(os.path.abspath(path)) for path in paths)  # noqa: PTH100 (a link stays as it was named)
    sources = [
        (p.relative_to(folder) if p.is_relative_to(folder) else p).as_posix() for p in dict.fromkeys(named)
    ]
    file = next(
        (f for f in (folder / "mkdocs.yml", folder / "mkdocs.yaml") if f.exists()), folder / "mkdocs.yml"
    )
    try:
        yield from _extend(file, sources) if file.exists() else _start(file, inputs, sources, name)
        config = load(file.read_text(encoding="utf-8"))
        yield _create(folder, _WORKFLOW, _workflow(file, config))
    except OSError as error:
        raise BuildError(f"{error.filename}: cannot be written: {error.strerror}") from error
    for source in (source for source in sources if Path(source).is_absolute()):
        yield f"{source} is outside this folder, so the workflow will not find it."
    yield "Run `mkdocs serve` to see the site. To publish it, set Pages' source to GitHub Actions, and push."


def _start(file: Path, inputs: list[Path], sources: list[str], name: str) -> Iterator[str]:
    folder = file.parent

    # Doxygen's pages are often in docs/ or site/ already, and MkDocs empties the second.
    docs = next(
        (
            n
            for n in ("docs", "guides")
            if folder / n not in inputs and not (folder / n / "index.html").exists()
        ),
        "mkdocs-docs",
    )
    site = "mkdocs-site" if (folder / "site").exists() else "site"
    folders = {key: value for key, value in (("docs_dir", docs), ("site_dir", site)) if key != f"{value}_dir"}
    blocks = [
        {"site_name": escape(name or folder.name, quote=False), **folders},
        {"theme": _THEME},
        {"plugins": ["search", {"reforge": {"sources": sources}}]},
        {"validation": {"anchors": "warn"}},
    ]
    yield _create(folder, file.name, "\n".join(map(dump, blocks)))
    if not (folder / docs / "README.md").exists():
        title = escaped(" ".join((name or folder.name).split()))
        text = f"# {title}\n\nThis page is {docs}/index.md. Write your guides beside it.\n"
        yield _create(folder, f"{docs}/index.md", text)


def _extend(file: Path, sources: list[str]) -> Iterator[str]:
    try:
        old = file.read_bytes().decode()
        config = load(old)
        if not isinstance(config, dict):
            raise ValueError("it holds no settings")
        new = _with_sources(old, config, sources, file.parent)
        if "theme" not in config and "INHERIT" not in config:
            new = extended(new, [], {"theme": _THEME})
    except (ValueError, yaml.YAMLError) as error:
        addition = dump({"plugins": [{"reforge": {"sources": sources}}]})
        raise BuildError(
            f"{file}: is left as it is, since {error}\nAdd this by hand:\n\n{addition}"
        ) from error
    if new != old:
        file.write_bytes(new.encode())
    yield f"Added to {file.name}" if new != old else f"{file.name} has these sources already"
    theme = config.get("theme", "material")
    if (theme.get("name") if isinstance(theme, dict) else theme) not in ("material", "null", None):
        yield f"Only Material is supported: set the theme's name in {file.name} to `material`."


def _with_sources(text: str, config: dict[str, Any], sources: list[str], folder: Path) -> str:
    plugin = {"reforge": {"sources": sources}}
    plugins = config.get("plugins")
    if plugins is None:
        if "INHERIT" in config:
            raise ValueError("a list of plugins here would replace the one that it inherits.")
        return extended(text, [], {"plugins": ["search", plugin]})
    holders = enumerate(plugins) if isinstance(plugins, list) else [(None, plugins)]
    for position, holder in holders:
        if holder == "reforge":
            raise ValueError("it names the plugin with no options.")
        if isinstance(holder, dict) and "reforge" in holder:
            path: list[str | int] = ["plugins", *([] if position is None else [position]), "reforge"]
            options = holder["reforge"] or {}
            if "sources" not in options:
                return extended(text, path, {"sources": sources})
            known = {(folder / each).resolve() for each in _paths(options["sources"])}
            new = [source for source in sources if (folder / source).resolve() not in known]
            return extended(text, [*path, "sources"], new) if new else text
    return extended(text, ["plugins"], plugin if isinstance(plugins, dict) else [plugin])


def _paths(sources: Any) -> Iterator[str]:
    if isinstance(sources, str):
        yield sources
    else:
        for source in [sources.get("path", [])] if isinstance(sources, dict) else sources:
            yield from _paths(source)


def _workflow(file: Path, config: dict[str, Any]) -> str:
    template = (files("mkdocs_reforge.site_templates") / "init/pages.yml").read_text(encoding="utf-8")
    build = "mkdocs build" if config.get("site_url") else _BUILD_AT_ADDRESS.format(name=file.name)
    return Template(template).safe_substitute(requirement=_requirement(), cache=_CACHE, build=build)


def _requirement() -> str:
    """What installs this version again."""
    ours = distribution("mkdocs-reforge")
    origin = json.loads(ours.read_text("direct_url.json") or "{}")
    if "vcs_info" in origin and origin["url"].startswith("https://"):
        return f"git+{origin['url']}@{origin['vcs_info']['commit_id']}"
    return f"mkdocs-reforge=={ours.version}"


def _create(folder: Path, name: str, text: str) -> str:
    path = folder / name
    path.parent.mkdir(parents=True, exist_ok=True)
    try:
        with path.open("x", encoding="utf-8", newline="\n") as file:
            file.write(text)
    except FileExistsError:
        return f"Kept {name} as it is"
    return f"Wrote {name}"
