"""Decides how the workflow gets each input in a fresh clone, and writes the shell steps for it."""

import shlex
from dataclasses import dataclass
from pathlib import Path

from mkdocs_reforge.host.scaffold.doxyfile import DoxygenRun
from mkdocs_reforge.host.scaffold.git import git, is_ignored, is_tracked, relative, submodules
from mkdocs_reforge.host.scaffold.old_site import BRANCH, OldPlace
from mkdocs_reforge.model.problems import BuildError


@dataclass(frozen=True)
class ShellStep:
    name: str
    commands: tuple[str, ...]
    #: It runs only for a pull request, and never fails the workflow.
    is_review: bool = False


def quoted(text: str) -> str:
    """One word for the shell, in which GitHub finds no expression to evaluate."""
    if not text.isprintable():
        raise BuildError(f"{text!r}: has a control character, which cannot be written into the workflow.")
    return shlex.quote(text).replace("${{", "$''{{")


def quoted_path(path: Path, start: Path) -> str:
    text = relative(path, start)
    return quoted(f"./{text}" if text.startswith("-") else text)


@dataclass(frozen=True)
class Supply:
    #: For the user. `{}` stands for the input.
    message: str
    steps: tuple[ShellStep, ...] = ()
    apt_packages: tuple[str, ...] = ()
    #: The workflow has no way to get it.
    missing: bool = False
    #: Whether a pull request can change it.
    is_own: bool = True
    #: The commands that make it, from the repository's root. There are none if it is committed.
    recipe: tuple[str, ...] = ()


def supply_of(path: Path, root: Path, runs: list[DoxygenRun], place: OldPlace | None) -> Supply:
    """`path` is absolute, with its links as they were named."""
    real = path.resolve()
    if path.is_relative_to(root) and real.is_relative_to(root):
        reachable = real == path or is_tracked(root, path)
        if reachable and (run := next((run for run in runs if run.makes(real)), None)):
            return _from_doxygen(run, root)
        if reachable and (steps := _submodule_steps([real], root)):
            return Supply("The workflow gets {} from its submodule.", steps, is_own=False)
        if reachable and is_tracked(root, real) and not (real / ".git").exists():
            in_lfs = git(root, "ls-files", "--", f":(attr:filter=lfs){relative(real, root)}")
            steps = (ShellStep("Get large files", ("git lfs pull",)),) if in_lfs else ()
            return Supply("The workflow finds {} in the repository.", steps)
    # On GitHub's machines, the folder above the clone is the highest that a step can write to.
    if place and place.copy and path.is_relative_to(root.parent):
        return _from_branch(place.folder, path / place.copy.relative_to(real), root)
    if real.is_relative_to(root) and not git(root, "rev-parse", "HEAD") and not is_ignored(root, real):
        return Supply("Commit {} with the rest, so that the workflow finds it.")
    return Supply(
        "The workflow cannot get {}, which is not committed and is made by no Doxyfile here. The published"
        " site will lack it until you commit it, or add a step that makes it.",
        missing=True,
    )


def _from_doxygen(run: DoxygenRun, root: Path) -> Supply:
    commands = [
        f"mkdir -p {quoted_path(run.html, root)}",  # Doxygen makes only the last folder of a path.
        *([f"cd {quoted_path(run.directory, root)}"] if run.directory != root else []),
        f"doxygen {quoted_path(run.doxyfile, run.directory)}",
    ]
    return Supply(
        f"The workflow makes {{}} by running Doxygen on {relative(run.doxyfile, root)}.",
        (*_submodule_steps(run.named_paths(), root), ShellStep("Run Doxygen", tuple(commands))),
        ("doxygen", "graphviz") if run.needs_dot else ("doxygen",),
        recipe=tuple(commands),
    )


def _from_branch(folder: str, target: Path, root: Path) -> Supply:
    commands = (
        f"git fetch origin {BRANCH}",
        f"mkdir -p {quoted_path(target, root)}",
        f"git archive {quoted(f'FETCH_HEAD:{folder}')} | tar -x -C {quoted_path(target, root)}",
    )
    return Supply(
        f"The workflow takes {{}} from /{folder} of the {BRANCH} branch, so do not commit it. Keep that"
        " branch, and the workflow that updates it.",
        (ShellStep(f"Get pages from {BRANCH}", commands),),
        is_own=False,
    )


def _submodule_steps(needed: list[Path], root: Path) -> tuple[ShellStep, ...]:
    """Only for those that are needed, as another may be private."""
    used = [module for module in submodules(root) if any(path.is_relative_to(module) for path in needed)]
    commands = tuple(f"git submodule update --init {quoted_path(module, root)}" for module in used)
    return (ShellStep("Get submodules", commands),) if commands else ()
