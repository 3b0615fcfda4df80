"""What we take from any host's theme, and the files that we add to it."""

from importlib.resources import files
from pathlib import Path
from typing import Any

from mkdocs_reforge.rendering import assets
from mkdocs_reforge.rendering.templates import Templates
from mkdocs_reforge.search.plan import SEARCH_FOLDER
from mkdocs_reforge.sources.files import decode

SITE_TEMPLATES = files("mkdocs_reforge.site_templates")
_FRAME_WORKER = "iframe-worker.js"


def templates_of(custom_dir: Path | str | None) -> Templates:
    """With the overrides in `reforge/` under the theme's `custom_dir`."""
    if not custom_dir:
        return Templates()
    folder = Path(custom_dir, "reforge")
    paths = sorted([*folder.rglob("*.html"), *folder.rglob("*.svg")])
    return Templates(
        tuple((path.relative_to(folder).as_posix(), decode(path.read_bytes())) for path in paths)
    )


def asset_contents() -> dict[str, str]:
    return {assets.STYLES: assets.styles(), assets.SCRIPTS: assets.scripts()}


def search_worker(host_script: str) -> bytes:
    """The search engine, followed by the script that connects it to a host's search box."""
    engine = sorted((SITE_TEMPLATES / "search/engine").iterdir(), key=lambda script: script.name)
    scripts = [*engine, SITE_TEMPLATES / "search/worker.js", SITE_TEMPLATES / host_script]
    return b"\n".join(script.read_bytes() for script in scripts if script.name.endswith(".js"))


def with_frame_worker(polyfills: list[Any]) -> list[Any]:
    """Ours takes the place of the script that the offline plugin would load from a CDN."""
    others = [url for url in polyfills if "iframe-worker" not in str(url)]
    return [*others, f"{SEARCH_FOLDER}/{_FRAME_WORKER}"]


def install_frame_worker(site: Path) -> None:
    (site / SEARCH_FOLDER).mkdir(parents=True, exist_ok=True)
    (site / SEARCH_FOLDER / _FRAME_WORKER).write_bytes(
        (SITE_TEMPLATES / "search" / _FRAME_WORKER).read_bytes()
    )
