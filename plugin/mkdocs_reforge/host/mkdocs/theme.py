"""What we ask of the user's theme, and what we add to it: styles, scripts and our search worker."""

from importlib.resources import files
from pathlib import Path

from mkdocs.config.defaults import MkDocsConfig
from mkdocs.plugins import get_plugin_logger
from mkdocs.structure.files import File

from mkdocs_reforge.model.problems import BuildError
from mkdocs_reforge.rendering import assets
from mkdocs_reforge.rendering.templates import Templates
from mkdocs_reforge.search.plan import SEARCH_FOLDER
from mkdocs_reforge.sources.files import decode

log = get_plugin_logger("reforge")

_SCRIPTS = files("mkdocs_reforge.site_templates") / "search"
_STOCK_WORKER = "assets/javascripts/workers/search.*.js"
_STAND_IN = "iframe-worker.js"


def prepare_theme(config: MkDocsConfig) -> None:
    if not any(Path(folder, "partials", "toc-item.html").exists() for folder in config.theme.dirs):
        raise BuildError(
            f"The theme {config.theme.name!r} is not supported: the pages are made for Material for MkDocs."
            " Set `theme: {name: material}` in mkdocs.yml."
        )
    # Before the user's own, so that those can override them.
    if assets.STYLES not in config.extra_css:
        config.extra_css.insert(0, assets.STYLES)
        config.extra_javascript.insert(0, assets.SCRIPTS)


def asset_files(config: MkDocsConfig) -> list[File]:
    contents = {assets.STYLES: assets.styles(), assets.SCRIPTS: assets.scripts()}
    return [File.generated(config, url, content=content) for url, content in contents.items()]


def templates_of(config: MkDocsConfig) -> Templates:
    """With the overrides in `reforge/` under the theme's `custom_dir`."""
    if not config.theme.custom_dir:
        return Templates()
    folder = Path(config.theme.custom_dir, "reforge")
    paths = sorted([*folder.rglob("*.html"), *folder.rglob("*.svg")])
    return Templates(
        tuple((path.relative_to(folder).as_posix(), decode(path.read_bytes())) for path in paths)
    )


def prepare_search(config: MkDocsConfig) -> None:
    """Lets the offline plugin do without the script that it would load from a CDN, and so work offline."""
    if _is_enabled(config, "material/offline"):
        others = [url for url in config.extra.get("polyfills", []) if "iframe-worker" not in str(url)]
        config.extra["polyfills"] = [*others, f"{SEARCH_FOLDER}/{_STAND_IN}"]


def install_search(config: MkDocsConfig) -> None:
    """Publishes our worker under the name of Material's, which goes on inside it."""
    if not _is_enabled(config, "material/search"):
        log.info("The site has no search box. To turn it on, add `search` to `plugins` in mkdocs.yml.")
    site = Path(config.site_dir)
    (site / SEARCH_FOLDER).mkdir(parents=True, exist_ok=True)
    (site / SEARCH_FOLDER / _STAND_IN).write_bytes((_SCRIPTS / _STAND_IN).read_bytes())
    # The theme's copy is read because the site's may be ours already. An override comes first and wins.
    for folder in reversed(config.theme.dirs):
        for stock in Path(folder).glob(_STOCK_WORKER):
            target = site / stock.relative_to(folder)
            target.parent.mkdir(parents=True, exist_ok=True)
            target.write_bytes(_worker(stock.read_bytes()))


def _worker(stock: bytes) -> bytes:
    scripts = [
        *sorted((_SCRIPTS / "engine").iterdir(), key=lambda script: script.name),
        _SCRIPTS / "material.js",
    ]
    ours = b"\n".join(script.read_bytes() for script in scripts if script.name.endswith(".js"))
    code = stock.partition(b"//# sourceMappingURL")[0]
    return b"%b\nserveSearch((addEventListener, postMessage) => {\n%b\n});\n" % (ours, code)


def _is_enabled(config: MkDocsConfig, plugin: str) -> bool:
    return plugin in config.plugins and bool(config.plugins[plugin].config["enabled"])
