"""What `init` writes: a configuration or an addition to it, a first page, and a workflow for GitHub Pages."""

import os
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from mkdocs_reforge.host.scaffold import config
from mkdocs_reforge.host.scaffold.config import first_page, guides_folder
from mkdocs_reforge.host.scaffold.doxyfile import doxygen_runs
from mkdocs_reforge.host.scaffold.git import relative, repository_root
from mkdocs_reforge.host.scaffold.hosts import MKDOCS, Host
from mkdocs_reforge.host.scaffold.old_site import OldPlace, OldSite
from mkdocs_reforge.host.scaffold.packages import Requirement
from mkdocs_reforge.host.scaffold.supply import ShellStep, Supply, supply_of
from mkdocs_reforge.host.scaffold.workflow import (
    WORKFLOW,
    input_steps,
    install_step,
    other_publishers,
    review_steps,
    try_strict_build,
    workflow_text,
)
from mkdocs_reforge.model.problems import BuildError
from mkdocs_reforge.sources.inputs import Input
from mkdocs_reforge.sources.writing import replace_file


@dataclass
class _Source:
    #: Its path as the configuration has it.
    name: str
    #: The configuration does not list it yet.
    is_new: bool
    #: None if that is not known, or if it will be served at the same place.
    moved_from: OldPlace | None
    supply: Supply
    reviews: list[ShellStep]

    def entry(self) -> str | dict[str, Any]:
        options: dict[str, Any] = {"redirect_from": self.moved_from.folder} if self.moved_from else {}
        options |= {"optional": True} if self.supply.missing else {}
        return {"path": self.name, **options} if options else self.name

    def messages(self) -> Iterator[str]:
        if self.is_new and (place := self.moved_from):
            reason = f"as {place.evidence}" if place.evidence else "which is a guess"
            yield (
                f"The old URLs of {self.name} forward from /{place.folder}, {reason}."
                " If it was served elsewhere, change its `redirect_from`."
            )
        yield self.supply.message.replace("{}", self.name, 1)
        if self.supply.missing:
            advice = "It has" if self.is_new else "Make sure that it has"
            yield f"{advice} `optional: true`, so that the rest builds without it."


def scaffold(
    folder: Path,
    paths: Sequence[Path],
    name: str,
    inputs: Sequence[Input] = (),
    requirement: Requirement | None = None,
    host: Host = MKDOCS,
) -> Iterator[str]:
    """Says what it does, line by line. `inputs` are those of `paths` and of the configured sources."""
    real = [path.resolve() for path in paths]
    if holder := next((path for path in real if folder.is_relative_to(path)), None):
        raise BuildError(
            f"{holder}: is an input, and inputs are never written to. Run `init` from outside it."
        )
    root, file = repository_root(folder), host.config_file(folder)
    sources, left_behind = _survey(root, file, paths, inputs)
    entries = [each.entry() for each in sources if each.is_new]
    name = name or folder.name

    if has_own_content := file.exists():
        yield from _extend(file, entries, host)
        docs = str(config.read_config(file).get("docs_dir", "docs"))
        if "INHERIT" not in config.read_config(file) and not (folder / docs).exists():
            yield _write(folder, f"{docs}/index.md", first_page(name, docs, inputs))
    else:
        docs = guides_folder(folder, real)
        has_own_content = any((folder / docs).rglob("*.md"))
        if not any((folder / docs / home).exists() for home in ("index.md", "README.md")):
            yield _write(folder, f"{docs}/index.md", first_page(name, docs, inputs))
        site = "mkdocs-site" if (folder / "site").exists() else "site"  # MkDocs empties it.
        yield _write(folder, file.name, config.new_config(file, name, docs, site, entries))

    for each in sources:
        yield from each.messages()
    yield from left_behind
    if os.path.lexists(root / WORKFLOW):
        yield f"Kept {WORKFLOW} as it is. For one that does the above, delete it and run `init` again."
    elif requirement is None:
        yield (
            "Wrote no workflow yet, because the URL that mkdocs-reforge was installed from is not known."
            f" To write it, run `mkdocs-reforge init{'' if host is MKDOCS else ' --host zensical'} --from"
            " REQUIREMENT`, where REQUIREMENT is a URL such"
            " as git+https://HOST/PATH@COMMIT."
        )
    else:
        settings = config.read_config(file)
        install = yield from install_step(root, folder, settings, requirement, host)
        strict = (yield from try_strict_build(file, host)) if has_own_content else True
        steps = [install, *input_steps([each.supply for each in sources])]
        steps += (step for each in sources for step in each.reviews)
        text = workflow_text(root, file, settings, steps, host, strict=strict)
        yield _write(folder, relative(root / WORKFLOW, folder), text)
        yield from other_publishers(root)
        yield "To publish the site, set Pages' source to GitHub Actions, and push."
    yield f"Run `{host.command} serve` to see the site."


def _survey(
    root: Path, file: Path, paths: Sequence[Path], inputs: Sequence[Input]
) -> tuple[list[_Source], list[str]]:
    """All sources, old and new, and messages about what the old site had besides."""
    known = config.configured_paths(file)
    named: dict[Path, Path] = {}
    for path in [*known, *paths]:
        named.setdefault(path.resolve(), Path(os.path.abspath(path)))  # noqa: PTH100 (a link keeps its name)
    inputs_of = {real: [each for each in inputs if each.source.paths == (real,)] for real in named}
    old_site, runs = OldSite(root), doxygen_runs(root, file.parent)
    places = old_site.places(inputs_of, guess=not known)
    start = config.sources_folder(file)

    sources = []
    for real, path in named.items():
        place = places.get(real)
        supply = supply_of(path, root, runs, place)
        is_portable = path.is_relative_to(root) or not supply.missing
        name = relative(path, start) if is_portable else path.as_posix()
        is_new = all(real != other.resolve() for other in known)
        has_moved = place and place.folder != inputs_of[real][0].mount
        reviews = list(review_steps(root, path, supply, inputs_of[real]))
        sources.append(_Source(name, is_new, place if has_moved else None, supply, reviews))
    return sources, list(old_site.left_behind(inputs_of, places))


def _extend(file: Path, sources: list[Any], host: Host) -> Iterator[str]:
    text = config.extended_config(file, sources, needs_theme=host is MKDOCS)
    if text.encode() == file.read_bytes():
        yield f"{file.name} has these sources already"
    else:
        _write(file.parent, file.name, text)
        yield f"Added to {file.name}"
    if config.has_other_theme(config.read_config(file)):
        yield f"Only Material is supported: set the theme's name in {file.name} to `material`."


def _write(folder: Path, name: str, text: str) -> str:
    path = folder / name
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        replace_file(path, text.encode())
    except OSError as error:
        raise BuildError(f"{path}: cannot be written: {error.strerror}") from error
    return f"Wrote {name}"
