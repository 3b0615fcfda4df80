"""Real MkDocs sites, built and served."""

import json
import os
import shutil
import signal
import socket
import subprocess
import sys
import sysconfig
import time
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from threading import Thread
from urllib.parse import unquote, urlsplit
from urllib.request import ProxyHandler, build_opener

from bs4 import BeautifulSoup

from tests.support.tools import needs

_GIT_IDENTITY = {
    f"GIT_{role}_{field}": value
    for role in ("AUTHOR", "COMMITTER")
    for field, value in (("NAME", "Test"), ("EMAIL", "test@example.org"))
}
PALETTES = [
    {"media": "(prefers-color-scheme: light)", "scheme": "default"},
    {"media": "(prefers-color-scheme: dark)", "scheme": "slate"},
]


@dataclass
class Site:
    #: The folder of mkdocs.yml.
    project: Path
    log: str
    status: int

    @property
    def folder(self):
        return self.project / "site"

    def text(self, url):
        return (self.folder / url).read_text(encoding="utf-8")

    def soup(self, url):
        return BeautifulSoup(self.text(url), "html.parser")


def build_site(
    project, sources, *, pages=None, options=None, theme=None, check=True, host="mkdocs", **config
):
    """Writes a project and runs `mkdocs build --strict` in it, or the same command of another `host`."""
    write_project(project, sources, pages=pages, options=options, theme=theme, **config)
    run = run_module(
        project, *module_of(host), "build", "--strict", "--config-file", "mkdocs.yml", check=check
    )
    return Site(project, run.stdout, run.returncode)


def module_of(host):
    """What comes between `python -m` and `build` or `serve`."""
    return ("mkdocs_reforge", "zensical") if host == "zensical" else (host,)


def write_project(project, sources, *, pages=None, options=None, theme=None, **config):
    """Writes mkdocs.yml and docs/.

    `pages` maps names under docs/ to their text. `options` are the plugin's, `theme` adds to the theme's,
    and other keywords are keys of mkdocs.yml. In `plugins`, "reforge" stands for the plugin with its options.
    """
    for name, text in ({"index.md": "# Home\n"} | (pages or {})).items():
        path = project / "docs" / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(text, encoding="utf-8")
    reforge = {"reforge": {"sources": sources} | (options or {})}
    config = {"site_name": "Test", "plugins": ["search", "reforge"]} | config
    config["plugins"] = [reforge if plugin == "reforge" else plugin for plugin in config["plugins"]]
    config["theme"] = {"name": "material", "font": False, "palette": PALETTES} | (theme or {})
    (project / "mkdocs.yml").write_text(json.dumps(config, default=str), encoding="utf-8")


def run_program(folder, *command, check=True):
    """Its `stdout` has both streams. Programs that are installed beside Python are on its PATH."""
    environment = (
        os.environ | _GIT_IDENTITY | {"PYTHONIOENCODING": "utf-8", "XDG_CACHE_HOME": f"{folder}/.cache"}
    )
    environment["PATH"] = os.pathsep.join([sysconfig.get_path("scripts"), environment["PATH"]])
    program = shutil.which(command[0], path=environment["PATH"])
    streams = {"stdout": subprocess.PIPE, "stderr": subprocess.STDOUT, "encoding": "utf-8"}
    run = subprocess.run([program, *command[1:]], cwd=folder, env=environment, **streams)
    assert not check or run.returncode == 0, run.stdout
    return run


def run_module(folder, *arguments, check=True):
    return run_program(folder, sys.executable, "-m", *arguments, check=check)


def commit_all(folder):
    needs("git")
    for command in (["init", "--quiet"], ["add", "."], ["commit", "--quiet", "--message", "Start"]):
        run_program(folder, "git", *command)


def dead_links(site):
    """Each link or picture in a site's articles that leads to no file, or to no anchor in its file."""
    pages = {path: BeautifulSoup(path.read_bytes(), "html.parser") for path in site.rglob("*.html")}
    anchors = {path: {node["id"] for node in page.select("[id]")} for path, page in pages.items()}
    dead = []
    for path, page in pages.items():
        for node in page.select("article :is(a[href], img[src])"):
            url = urlsplit(node.get("href") or node.get("src", ""))
            target = (path.parent / unquote(url.path)).resolve() if url.path else path
            target = target / "index.html" if target.is_dir() else target
            arrives = target.exists() and unquote(url.fragment) in ("", *anchors.get(target, ()))
            if not url.scheme and not arrives:
                dead.append(f"{path.relative_to(site)}: {url.geturl()}")
    return dead


class _Handler(SimpleHTTPRequestHandler):
    # Connections stay open, as on a real host.
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True

    def handle(self):
        with suppress(ConnectionError):  # A page may close while it loads.
            super().handle()

    def translate_path(self, path):
        prefix = self.server.prefix
        return super().translate_path(
            path[len(prefix) - 1 :] if path.startswith(prefix) else "/\N{EMPTY SET}"
        )

    def log_message(self, *_):
        self.server.log(self.path)


@contextmanager
def serving(folder, prefix="/", log=lambda path: None):
    """Serves a folder on a free loopback port, and yields its URL, which ends in `/`."""
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(_Handler, directory=folder)) as server:
        server.prefix, server.log = prefix, log
        Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        try:
            yield f"http://127.0.0.1:{server.server_port}{prefix}"
        finally:
            server.shutdown()


def fetch(url):
    """The text at a loopback URL, or None if nothing is there."""
    with suppress(OSError), build_opener(ProxyHandler({})).open(url, timeout=30) as response:
        return response.read().decode()


def eventually(condition, seconds=30):
    deadline = time.monotonic() + seconds
    while not (result := condition()) and time.monotonic() < deadline:
        time.sleep(0.05)
    return result


@contextmanager
def dev_server(folder, module, *arguments):
    """Runs a `serve` command on a free loopback port, and yields its URL once it answers."""
    with socket.create_server(("127.0.0.1", 0)) as free:
        address = f"127.0.0.1:{free.getsockname()[1]}"
    command = [sys.executable, "-m", module, *map(str, arguments), "--dev-addr", address]
    # A background shell ignores SIGINT, and the server would inherit that. It does not inherit a handler.
    signal.signal(signal.SIGINT, signal.default_int_handler)
    with subprocess.Popen(command, cwd=folder) as server:
        try:
            assert eventually(lambda: server.poll() is not None or fetch(f"http://{address}/"), 120)
            yield f"http://{address}/"
        finally:
            server.send_signal(signal.SIGTERM if sys.platform == "win32" else signal.SIGINT)
            try:
                server.wait(30)
            finally:
                server.kill()
