"""The `mkdocs-reforge` command."""

import errno
import sys
from io import TextIOWrapper
from typing import Any

import click

from mkdocs_reforge.cli.check import check
from mkdocs_reforge.cli.diff import diff
from mkdocs_reforge.cli.export import export
from mkdocs_reforge.cli.inputs import verbose_option
from mkdocs_reforge.cli.setup import init, schema
from mkdocs_reforge.cli.site import build, serve
from mkdocs_reforge.model.problems import BuildError, printable


class Commands(click.Group):
    def invoke(self, ctx: click.Context) -> Any:
        if isinstance(sys.stdout, TextIOWrapper):  # On Windows, a pipe cannot take every character.
            sys.stdout.reconfigure(errors="backslashreplace")
        try:
            return super().invoke(ctx)
        except BuildError as error:
            raise click.ClickException(printable(str(error))) from None
        except OSError as error:
            if error.errno == errno.EPIPE:  # Click ends quietly.
                raise
            message = f"{error.filename or 'The output'}: {error.strerror or error}"
            raise click.ClickException(printable(message)) from None


@click.group(
    cls=Commands,
    commands=[build, serve, init, export, diff, check, schema],
    context_settings={"help_option_names": ["-h", "--help"]},
)
@verbose_option
@click.version_option(package_name="mkdocs-reforge")
def main() -> None:
    """Turn published Doxygen HTML and LCOV reports into one Material site.

    A PATH is a Doxygen tree, a genhtml report, a tracefile, Cobertura XML, a folder or archive of those,
    or a loose navtree array, graph, map or function table. The format is detected from the content.

    \b
    Examples:
      mkdocs-reforge serve docs/html
      mkdocs-reforge build docs/html build/lcov.info -o site
      mkdocs-reforge init docs/html build/lcov.info
    """
