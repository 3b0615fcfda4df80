"""Under `serve`, a file is written when it is asked for, so that a rebuild takes no time."""

import os
import posixpath
import shutil
import time
from collections.abc import Callable, Iterable
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory
from threading import Thread
from typing import TYPE_CHECKING, Any

from mkdocs_reforge.engine.plan import FolderOutput, Output, Plan
from mkdocs_reforge.model.settings import Settings
from mkdocs_reforge.sources.globs import paths_of
from mkdocs_reforge.sources.revisions import git_name, is_in_repository, object_id

if TYPE_CHECKING:  # Slow to import, and a build has no use for it.
    from mkdocs.livereload import LiveReloadServer

_POLL_SECONDS = 0.5
#: A large tree is polled less often.
_SHARE_OF_A_CORE = 0.1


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
    for url, output in plan.outputs.items():
        with suppress(OSError):
            (shutil.rmtree if isinstance(output, FolderOutput) else os.unlink)(Path(site, url))


def watch_inputs(server: "LiveReloadServer", settings: Callable[[], Settings]) -> None:
    """MkDocs stops watching a path once it is deleted, so it watches a file that we touch for each change."""
    folder = TemporaryDirectory(prefix="reforge-")
    server.watch(folder.name)

    def poll(built: object) -> None:
        previous = built
        while True:
            started = time.monotonic()
            current = fingerprint(settings())
            # While files are still being written, or an input is gone, a build would fail.
            if current == previous != built and _are_present(settings()):
                built = current
                Path(folder.name, "changed").write_text(str(time.time_ns()), encoding="ascii")
            previous = current
            time.sleep(max(_POLL_SECONDS, (time.monotonic() - started) / _SHARE_OF_A_CORE))

    Thread(target=poll, args=(fingerprint(settings()),), daemon=True).start()


def _are_present(settings: Settings) -> bool:
    paths = (path for source in settings.sources if not source.optional for path in paths_of(source))
    return all(is_in_repository(path) if git_name(path) else path.exists() for path in paths)


def fingerprint(settings: Settings) -> list[tuple[str, int, int]]:
    """Changes when any input file does, or what a git ref points to."""
    paths = [
        path
        for source in settings.sources
        for path in (*paths_of(source), source.baseline, source.history)
        if path
    ]
    return [entry for path in paths for entry in _stats(path)]


def _stats(path: Path) -> Iterable[tuple[str, int, int]]:
    if git_name(path):
        yield f"{path}@{object_id(path)}", 0, 0
        return
    names = [f"{folder}/{name}" for folder, _, found in os.walk(path) for name in found] or [str(path)]
    for name in names:
        with suppress(OSError):
            stat = os.stat(name)  # noqa: PTH116
            yield name, stat.st_mtime_ns, stat.st_size
