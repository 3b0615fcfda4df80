"""The `mkdocs-reforge` command."""

import errno
import sys
from importlib import import_module
from io import TextIOWrapper
from typing import Any

import click

from mkdocs_reforge.cli.verbose import verbose_option

#: Each command's module in this package, and its line in `--help`.
COMMANDS = {
    "build": ("site", "Build a site."),
    "check": ("check", "Say what was found and what a site would leave behind."),
    "diff": ("diff", "Say what changed in the API, the dependencies and the coverage."),
    "export": ("export", "Write what was read in another format."),
    "init": ("setup", "Write or add to the configuration, and write a workflow that publishes."),
    "schema": ("setup", "Print a JSON schema of the plugin's options, for editors."),
    "serve": ("site", "Serve a site, and reload it when its inputs are generated again."),
    "zensical": ("zensical", "Build or serve the project in this folder with Zensical."),
}


def load_command(name: str) -> click.Command:
    command: click.Command = getattr(import_module(f"mkdocs_reforge.cli.{COMMANDS[name][0]}"), name)
    return command


class Commands(click.Group):
    """Imports only the command that is called, since imports take most of a short run."""

    def resolve_command(
        self, ctx: click.Context, args: list[str]
    ) -> tuple[str | None, click.Command | None, list[str]]:
        name, _, rest = super().resolve_command(ctx, args)
        return name, load_command(name) if name else None, rest

    def invoke(self, ctx: click.Context) -> Any:
        from mkdocs_reforge.model.problems import BuildError, printable  # `--help` does without msgspec.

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
    commands=[click.Command(name, short_help=summary) for name, (_, summary) in COMMANDS.items()],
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
