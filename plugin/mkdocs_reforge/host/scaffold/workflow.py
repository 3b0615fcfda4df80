"""The workflow for GitHub Pages."""

import json
import re
import subprocess
import sys
from collections.abc import Generator, Iterator, Sequence
from importlib.resources import files
from pathlib import Path
from string import Template
from tempfile import TemporaryDirectory
from typing import Any

from mkdocs_reforge.formats.registry import FORMATS
from mkdocs_reforge.host.scaffold.config import plugin_options
from mkdocs_reforge.host.scaffold.git import relative
from mkdocs_reforge.host.scaffold.hosts import ZENSICAL, Host
from mkdocs_reforge.host.scaffold.packages import (
    Requirement,
    names_in,
    needed_packages,
    requirements_file,
    zensical_packages,
)
from mkdocs_reforge.host.scaffold.supply import ShellStep, Supply, quoted, quoted_path
from mkdocs_reforge.sources.inputs import Input

WORKFLOW = ".github/workflows/pages.yml"
_DEPLOYS = re.compile(rb"^[^#\n]*actions/deploy-pages", re.MULTILINE)
#: What `zensical new` writes as `site_url`.
_PLACEHOLDER_URL = "https://www.example.com/"


def workflow_text(
    root: Path, file: Path, config: dict[str, Any], steps: Sequence[ShellStep], host: Host, *, strict: bool
) -> str:
    """`file` is the configuration, and `steps` come before the build."""
    has_address = config.get("site_url") and config["site_url"] != _PLACEHOLDER_URL
    build = f"{host.command} build" if has_address else host.build_at_address.format(name=file.name)
    commands = [
        *([f"cd {quoted_path(file.parent, root)}"] if file.parent != root else []),
        f'{build}{" --strict" if strict else ""} --site-dir "$RUNNER_TEMP/site"',
    ]
    cache = file.parent / str(plugin_options(config).get("cache_dir", ".cache/plugin/reforge"))
    reads_history = any(name.startswith("git-") or name == "rss" for name in names_in(config, "plugins"))
    sources = plugin_options(config).get("sources") or ()
    reads_history |= any(isinstance(source, dict) and "history" in source for source in sources)
    template = (files("mkdocs_reforge.site_templates") / "init/pages.yml").read_text(encoding="utf-8")
    return Template(template).safe_substitute(
        depth=0 if reads_history else 2,
        steps="\n".join(_yaml(step) for step in steps if not step.is_review).lstrip(),
        cache=json.dumps(relative(cache, root), ensure_ascii=False),
        build=_yaml(ShellStep("Build the site", tuple(commands))).lstrip(),
        reviews="".join(f"{_yaml(step)}\n" for step in steps if step.is_review),
    )


def other_publishers(root: Path) -> Iterator[str]:
    """Pages shows only the last deployment, so ours would replace theirs, or theirs ours."""
    for path in sorted((root / WORKFLOW).parent.glob("*.y*ml")):
        if path != root / WORKFLOW and path.is_file() and _DEPLOYS.search(path.read_bytes()):
            yield (
                f"{relative(path, root)} also publishes to Pages, and the last to finish replaces the site."
                f" Delete it, or move its other steps to {WORKFLOW}."
            )


def install_step(
    root: Path, project: Path, config: dict[str, Any], requirement: Requirement, host: Host
) -> Generator[str, None, ShellStep]:
    """Yields what the user should know about it."""
    yield f"The workflow installs {requirement.text}. {requirement.note}".rstrip()
    commands = [f"pip install {quoted(requirement.text)}"]
    packages, unknown = (zensical_packages if host is ZENSICAL else needed_packages)(config)
    if (packages or unknown) and (listing := requirements_file(root, project)):
        yield f"It also installs {relative(listing, root)}."
        text = listing.read_text(encoding="utf-8", errors="replace").lower().replace("_", "-")
        # Ours goes last, to raise versions that are too old for it, unless pip would then look it up by name.
        commands.insert("mkdocs-reforge" in text, f"pip install --requirement {quoted_path(listing, root)}")
        packages = [
            name for name in packages if name.partition("==")[0].lower().replace("_", "-") not in text
        ]
        unknown = [name for name in unknown if name.lower().replace("_", "-") not in text]
    if packages:
        yield f"It also installs {', '.join(packages)}."
        commands.append(f"pip install {' '.join(map(quoted, packages))}")
    for name in unknown:
        yield f"No package from PyPI provides `{name}` here. Make sure that the workflow installs it."
    return ShellStep("Install Python packages", tuple(commands))


def input_steps(supplies: Sequence[Supply]) -> Iterator[ShellStep]:
    if packages := sorted({package for supply in supplies for package in supply.apt_packages}):
        install = f"sudo apt-get install -y {' '.join(packages)}"
        yield ShellStep("Install Doxygen", ("sudo apt-get update", install))
    yield from dict.fromkeys(step for supply in supplies for step in supply.steps)


def review_steps(root: Path, path: Path, supply: Supply, inputs: Sequence[Input]) -> Iterator[ShellStep]:
    """They write to the job's summary. A pull request is checked out as a merge, so `HEAD^1` is its base."""
    is_coverage = {FORMATS[input.format].is_coverage for input in inputs if input.format in FORMATS}
    if not supply.is_own or not path.is_relative_to(root):
        return
    name, output = quoted_path(path, root), '--format markdown >> "$GITHUB_STEP_SUMMARY"'
    if False in is_coverage and not supply.missing:
        old, commands = quoted(f"git:HEAD^1:{relative(path, root)}"), []
        if supply.recipe:
            old = f'"$base"/{name}'
            commands = ["base=$(mktemp -d)", 'git worktree add --detach "$base" HEAD^1']
            commands.append(f'(cd "$base" && {" && ".join(supply.recipe)})')
        yield ShellStep(
            "Show the API's changes", (*commands, f"mkdocs-reforge diff {old} {name} {output}"), True
        )
    if True in is_coverage:
        yield ShellStep(
            "Show the patch's coverage", (f"mkdocs-reforge check {name} --patch HEAD^1 {output}",), True
        )


def try_strict_build(file: Path, host: Host) -> Generator[str, None, bool]:
    """Whether the workflow can use `--strict`. Pages that never met it often have broken links."""
    with TemporaryDirectory() as site:
        module = host.command.replace("-", "_").split()
        command = [sys.executable, "-P", "-m", *module, "build", "--strict", "--site-dir", site]
        run = subprocess.run(command, cwd=file.parent, capture_output=True, text=True, errors="replace")
    if run.returncode == 0:
        return True
    if "in strict mode" in f"{run.stdout}{run.stderr}" or "'strict' mode" in f"{run.stdout}{run.stderr}":
        yield f"`{host.command} build --strict` has warnings, so the workflow builds without `--strict`."
    else:
        yield f"`{host.command} build` fails here. Run it to see why, as the workflow may fail too."
    return False


def _yaml(step: ShellStep) -> str:
    lines = [f"- name: {step.name}"]
    lines += ["  if: github.event_name == 'pull_request'", "  continue-on-error: true"] * step.is_review
    lines += ["  run: |", *(f"    {command}" for command in step.commands)]
    return "\n".join(f"      {line}" for line in lines)
