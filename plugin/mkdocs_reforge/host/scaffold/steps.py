"""Shell steps of the workflow."""

import shlex
from dataclasses import dataclass
from pathlib import Path

from mkdocs_reforge.host.scaffold.git import relative
from mkdocs_reforge.model.problems import BuildError


@dataclass(frozen=True)
class Step:
    name: str
    commands: tuple[str, ...]


def quoted(text: str) -> str:
    """One word for the shell, in which GitHub finds no expression to evaluate."""
    if not text.isprintable():
        raise BuildError(f"{text!r}: has a control character, which cannot be written into the workflow.")
    return shlex.quote(text).replace("${{", "$''{{")


def quoted_path(path: Path, start: Path) -> str:
    text = relative(path, start)
    return quoted(f"./{text}" if text.startswith("-") else text)
