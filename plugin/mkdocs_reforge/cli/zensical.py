"""`zensical build` and `zensical serve`: the project in this folder, with Zensical as its host."""

import signal
import sys
from pathlib import Path

import click

from mkdocs_reforge.host.zensical.building import build_project, serve_project
from mkdocs_reforge.host.zensical.config import find_config

config_option = click.option(
    "-f",
    "--config-file",
    type=click.Path(exists=True, dir_okay=False, path_type=Path),
    help="Default: zensical.toml, mkdocs.yml or mkdocs.yaml in this folder.",
)


@click.group()
def zensical() -> None:
    """Build or serve the project in this folder with Zensical.

    Zensical loads no plugins, so use these commands in place of its own.

    \b
    Example:
      mkdocs-reforge zensical build --strict
    """
    # So that Zensical and the workers are stopped, and the temporary folders are removed.
    signal.signal(signal.SIGTERM, lambda number, _: sys.exit(128 + number))


@zensical.command()
@config_option
@click.option(
    "-d", "--site-dir", type=click.Path(file_okay=False, path_type=Path), help="Replaces `site_dir`."
)
@click.option("--site-url", metavar="URL", help="Replaces `site_url`.")
@click.option("-s", "--strict", is_flag=True, help="Fail if Zensical or mkdocs-reforge has a warning.")
def build(config_file: Path | None, site_dir: Path | None, site_url: str | None, strict: bool) -> None:
    """Build the site."""
    build_project(config_file or find_config(Path.cwd()), site_dir, site_url, strict)


@zensical.command()
@config_option
@click.option("-a", "--dev-addr", metavar="IP:PORT", help="Default: `dev_addr`, or localhost:8000.")
def serve(config_file: Path | None, dev_addr: str | None) -> None:
    """Serve the site, and reload it when a guide or an input changes."""
    serve_project(config_file or find_config(Path.cwd()), dev_addr)
