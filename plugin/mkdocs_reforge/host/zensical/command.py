"""Zensical's command line."""

import re
import subprocess
import sys
import tomllib
from functools import cache
from importlib.metadata import PackageNotFoundError, version
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import click

from mkdocs_reforge.model.problems import BuildError

OLDEST = (0, 1, 0)
REQUIREMENT = f"zensical>={'.'.join(map(str, OLDEST))}"
_INSTALL = f'Run `python -m pip install "{REQUIREMENT}"`.'
#: Zensical reports its own errors as Python's. The last line has the cause.
_TRACEBACK = re.compile(r"^Traceback \(most recent call last\):\n(?: .*\n)+(?:RuntimeError: )?", re.MULTILINE)
_STRICT_ABORT = re.compile(r"^Aborted because --strict.*\n?", re.MULTILINE)


def installed_version() -> str:
    try:
        found = version("zensical")
    except PackageNotFoundError:
        raise BuildError(f"Zensical is not installed beside mkdocs-reforge. {_INSTALL}") from None
    if tuple(map(int, re.findall(r"\d+", found)[:3])) < OLDEST:
        raise BuildError(f"Zensical {found} is too old. {_INSTALL}")
    return found


def unsupported(what: str) -> BuildError:
    return BuildError(
        f"The site that Zensical {installed_version()} built {what}. If the theme's templates are"
        " overridden, compare them with the originals. Otherwise, this version of Zensical is not supported."
    )


def run_build(config_file: Path, strict: bool, names: dict[Path, Path]) -> bool:
    """Whether the build passed `strict`. In messages, each path in `names` is replaced by its value."""
    arguments = ["build", "--config-file", config_file.name]
    run = _run(config_file.parent, *arguments, *["--strict"] * strict)
    passed, output = run.returncode == 0, run.stderr
    if strict and not passed:  # If only warnings stopped it, its site is still needed to find ours.
        run = _run(config_file.parent, *arguments)
        output = run.stderr if run.returncode else output
    output = _STRICT_ABORT.sub("", _TRACEBACK.sub("", output))
    for staged, original in names.items():
        output = output.replace(str(staged), str(original))
    click.echo(output, nl=False, err=True)
    if run.returncode:
        raise BuildError("Zensical could not build the site.")
    return passed


@cache
def default_extensions() -> dict[str, Any]:
    """Zensical drops its default Markdown extensions once one is listed. A new project lists them all."""
    with TemporaryDirectory(prefix="reforge-") as folder:
        if (run := _run(Path(folder), "new")).returncode:
            raise BuildError(f"`zensical new` failed: {_TRACEBACK.sub('', run.stderr).strip()}")
        settings = tomllib.loads(Path(folder, "zensical.toml").read_text(encoding="utf-8"))
    extensions: dict[str, Any] = settings["project"]["markdown_extensions"]
    return extensions


def _run(folder: Path, *arguments: str) -> subprocess.CompletedProcess[str]:
    command = [sys.executable, "-P", "-X", "utf8", "-m", "zensical", *arguments]
    return subprocess.run(command, cwd=folder, capture_output=True, encoding="utf-8", errors="replace")
