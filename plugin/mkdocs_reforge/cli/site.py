"""`build` and `serve`: a whole site with no configuration."""

from pathlib import Path
from typing import Any

import click

from mkdocs_reforge.cli.inputs import (
    cache_dir,
    keep_option,
    output_option,
    paths_argument,
    source_options,
    sources_of,
    writing,
)
from mkdocs_reforge.host.mkdocs.standalone import build_site, serve_site


@click.command()
@paths_argument
@output_option
@source_options
@keep_option
@click.option("--strict", is_flag=True, help="Fail if anything could not be carried over.")
def build(paths: tuple[Path, ...], output: Path, strict: bool, **options: Any) -> None:
    """Build a site.

    One PATH is mounted at the root, so that the site can replace the old one in place.

    \b
    Example:
      mkdocs-reforge build docs/html build/lcov.info -o site
    """
    with writing(output, paths) as folder:
        build_site(_options(paths, **options), folder, strict)


@click.command()
@paths_argument
@source_options
@keep_option
@click.option("-a", "--dev-addr", metavar="IP:PORT", default="127.0.0.1:8000", show_default=True)
def serve(paths: tuple[Path, ...], dev_addr: str, **options: Any) -> None:
    """Serve a site, and reload it when its inputs are generated again.

    \b
    Example:
      mkdocs-reforge serve docs/html
    """
    serve_site(_options(paths, **options), dev_addr)


def _options(paths: tuple[Path, ...], **options: Any) -> dict[str, Any]:
    root = options["source_root"]
    shared = options | {"source_root": root and str(root)}
    sources = [{"path": str(source.paths[0]), "mount": source.mount} | shared for source in sources_of(paths)]
    return {"sources": sources, "project_dir": str(Path.cwd()), "cache_dir": str(cache_dir())}
