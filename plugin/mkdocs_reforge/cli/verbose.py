"""The `--verbose` option, which may stand before or after the command."""

import logging

import click

from mkdocs_reforge.engine.log import log


def _show_tracebacks(_context: click.Context, _parameter: click.Parameter, verbose: bool) -> None:
    if verbose and not log.handlers:
        log.addHandler(logging.StreamHandler())
        log.setLevel(logging.DEBUG)
        log.propagate = False


verbose_option = click.option(
    "-v",
    "--verbose",
    is_flag=True,
    expose_value=False,
    callback=_show_tracebacks,
    help="Show the traceback of a fault in mkdocs-reforge.",
)
