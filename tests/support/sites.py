"""Real MkDocs sites, built and served."""

import json
import signal
import socket
import subprocess
import sys
import time
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from threading import Thread
from urllib.request import ProxyHandler, build_opener

from bs4 import BeautifulSoup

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


def build_site(project, sources, *, pages=None, options=None, theme=None, check=True, **config):
    """Runs `mkdocs build --strict` in `project`.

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
    command = [sys.executable, "-m", "mkdocs", "build", "--strict"]
    run = subprocess.run(command, cwd=project, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True)
    assert not check or run.returncode == 0, run.stdout
    return Site(project, run.stdout, run.returncode)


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
    with subprocess.Popen(command, cwd=folder) as server:
        try:
            assert eventually(lambda: server.poll() is not None or fetch(f"http://{address}/"), 120)
            yield f"http://{address}/"
        finally:
            server.send_signal(signal.SIGTERM if sys.platform == "win32" else signal.SIGINT)
