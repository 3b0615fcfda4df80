"""Under `mkdocs serve`, a file is written when it is asked for, so that a rebuild takes no time."""

import os
import posixpath
from collections.abc import Callable, Iterable
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING, Any

from mkdocs_reforge.engine.plan import FolderOutput, Output, Plan
from mkdocs_reforge.model.settings import Settings

if TYPE_CHECKING:  # Slow to import, and a build has no use for it.
    from mkdocs.livereload import LiveReloadServer


def write_on_request(server: "LiveReloadServer", write: Callable[[str], bool]) -> None:
    """`write` makes the file at a URL from the site's root, and says whether there is one."""
    serve: Any = server.get_app()

    def app(environ: dict[str, Any], start_response: Any) -> Iterable[bytes]:
        # MkDocs answers first, since it knows to wait for a build that is under way.
        replies: list[tuple[str, Any]] = []
        body: Iterable[bytes] = serve(environ, lambda *reply: replies.append(reply))
        path = environ["PATH_INFO"].encode("latin-1").decode(errors="replace")
        url = path.removeprefix(server.mount_path) + ("index.html" if path.endswith("/") else "")
        if replies[0][0].startswith("404") and write(url):
            body = serve(environ, start_response)
        else:
            start_response(*replies[0])
        return body

    server.set_app(app)


def output_at(plan: Plan, url: str) -> Output | None:
    output = plan.outputs.get(url) or plan.outputs.get(f"{url}/index.html")
    while output is None and (url := posixpath.dirname(url).strip("/")):
        output = found if isinstance(found := plan.outputs.get(url), FolderOutput) else None
    return output


def remove_outputs(plan: Plan, site: str) -> None:
    """MkDocs empties the site before each rebuild, which would make the first edit wait for this."""
    for url in plan.outputs:
        with suppress(OSError):
            Path(site, url).unlink()


def fingerprint(settings: Settings) -> list[tuple[str, int, int]]:
    """Changes when any input file does."""
    paths = [path for source in settings.sources for path in (*source.paths, source.baseline) if path]
    return [entry for path in paths for entry in _stats(str(path))]


def _stats(path: str) -> Iterable[tuple[str, int, int]]:
    names = [f"{folder}/{name}" for folder, _, found in os.walk(path) for name in found] or [path]
    for name in names:
        with suppress(OSError):
            stat = os.stat(name)  # noqa: PTH116
            yield name, stat.st_mtime_ns, stat.st_size
