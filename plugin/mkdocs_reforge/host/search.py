"""Puts our results into Material's search box."""

from importlib.resources import files
from pathlib import Path

from mkdocs.config.defaults import MkDocsConfig
from mkdocs.plugins import get_plugin_logger

from mkdocs_reforge.search.plan import SEARCH_FOLDER

log = get_plugin_logger("reforge")

_SCRIPTS = files("mkdocs_reforge.site_templates") / "search"
_STOCK_WORKER = "assets/javascripts/workers/search.*.js"
_STAND_IN = "iframe-worker.js"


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
    for name in ("prose.js", _STAND_IN):
        (site / SEARCH_FOLDER / name).write_bytes((_SCRIPTS / name).read_bytes())
    # The theme's copy is read because the site's may be ours already. An override comes first and wins.
    for folder in reversed(config.theme.dirs):
        for stock in Path(folder).glob(_STOCK_WORKER):
            target = site / stock.relative_to(folder)
            target.parent.mkdir(parents=True, exist_ok=True)
            target.write_bytes(_worker(stock.read_bytes()))


def _worker(stock: bytes) -> bytes:
    scripts = sorted((_SCRIPTS / "worker").iterdir(), key=lambda script: script.name)
    ours = b"\n".join(script.read_bytes() for script in scripts if script.name.endswith(".js"))
    code = stock.partition(b"//# sourceMappingURL")[0]
    return b"%b\nserveSearch((addEventListener, postMessage) => {\n%b\n});\n" % (ours, code)


def _is_enabled(config: MkDocsConfig, plugin: str) -> bool:
    return plugin in config.plugins and bool(config.plugins[plugin].config["enabled"])
