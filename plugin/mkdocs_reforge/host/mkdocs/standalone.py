"""A whole site from paths alone, for people who have no mkdocs.yml."""

import json
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from mkdocs.commands.build import build
from mkdocs.commands.serve import serve
from mkdocs.config import load_config
from mkdocs.exceptions import Abort

from mkdocs_reforge.host.console import printed_log
from mkdocs_reforge.model.problems import BuildError


def _palette(scheme: str, media: str, icon: str, name: str) -> dict[str, Any]:
    toggle = {"icon": f"material/{icon}", "name": name}
    return {"media": f"(prefers-color-scheme: {media})", "scheme": scheme, "toggle": toggle}


PALETTE = [
    _palette("default", "light", "weather-night", "Switch to dark mode"),
    _palette("slate", "dark", "weather-sunny", "Switch to light mode"),
]
FEATURES = ["navigation.top", "content.code.copy", "toc.follow"]


def build_site(options: dict[str, Any], folder: Path, strict: bool) -> None:
    """`options` are the plugin's. The site also works from `file://`."""
    with _project(options, ["offline"], FEATURES) as config_file:
        build(load_config(config_file, site_dir=str(folder), strict=strict))


def serve_site(options: dict[str, Any], address: str) -> None:
    with _project(options, [], [*FEATURES, "navigation.instant"]) as config_file:
        serve(config_file, dev_addr=address)


@contextmanager
def _project(options: dict[str, Any], plugins: list[str], features: list[str]) -> Iterator[str]:
    config = {
        "site_name": "",  # The plugin takes it from the sources.
        "theme": {"name": "material", "font": False, "palette": PALETTE, "features": features},
        # No page loads the theme's source maps, or its search for languages other than English.
        "exclude_docs": "/assets/**/*.map\n/assets/javascripts/lunr/",
        "plugins": ["search", *plugins, {"reforge": options}],
    }
    with printed_log(), TemporaryDirectory(prefix="reforge-") as folder:
        Path(folder, "docs").mkdir()
        # JSON is YAML too.
        Path(folder, "mkdocs.yml").write_text(json.dumps(config, ensure_ascii=False), encoding="utf-8")
        try:
            yield str(Path(folder, "mkdocs.yml"))
        except Abort as error:
            if "BuildError" not in error.message:  # That one has been logged.
                raise BuildError(error.message) from None
            raise SystemExit(1) from None
