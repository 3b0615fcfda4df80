"""The search engine's ranking of names, run by Node."""

import json
import subprocess
from pathlib import Path

from mkdocs_reforge.search.symbols import symbol_index
from tests.support.tools import needs


def rank(sources, queries, bases=()):
    """The hits of each query. Their `entry` is a place in `fold(sources)`."""
    request = {"index": symbol_index(sources, list(bases), False)["index.js"].decode(), "queries": queries}
    command = [needs("node"), Path(__file__).with_name("rank.mjs")]
    hits = subprocess.check_output(command, input=json.dumps(request).encode())
    return dict(zip(queries, json.loads(hits), strict=True))
