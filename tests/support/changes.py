"""`mkdocs-reforge diff`, run in this process."""

import json
from tempfile import TemporaryDirectory

from click.testing import CliRunner

from mkdocs_reforge.cli.main import main


def run_diff(*arguments):
    with TemporaryDirectory() as cache:
        runner = CliRunner(env={"XDG_CACHE_HOME": cache})
        return runner.invoke(main, ["diff", *map(str, arguments)], catch_exceptions=False)


def diff_json(*arguments):
    result = run_diff(*arguments, "--format", "json")
    assert result.exit_code == 0, result.stderr
    return json.loads(result.stdout)


def changes(*arguments):
    """A line for each symbol, edge and node. `!` marks what is likely to break users."""
    found = diff_json(*arguments)
    symbols = {
        f"{', '.join(symbol.get('changes', [state]))} {symbol['qualified']}{'!' * symbol['breaking']}"
        for state, listed in found["symbols"].items()
        for symbol in listed
    }
    edges = {f"{state} {e['from']} > {e['to']}" for state, listed in found["edges"].items() for e in listed}
    nodes = {f"{state} node {node['label']}" for state, listed in found["nodes"].items() for node in listed}
    return symbols | edges | nodes
