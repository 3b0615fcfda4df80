"""What we ask of the user's theme, and what we add to it: styles, scripts and our search worker."""

from fnmatch import fnmatch
from pathlib import Path

from mkdocs.config.defaults import MkDocsConfig
from mkdocs.structure.files import File, Files

from mkdocs_reforge.host.site import log
from mkdocs_reforge.host.theme import asset_contents, install_frame_worker, search_worker, with_frame_worker
from mkdocs_reforge.model.problems import BuildError
from mkdocs_reforge.rendering import assets

_STOCK_WORKER = "assets/javascripts/workers/search.*.js"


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
    return [File.generated(config, url, content=content) for url, content in asset_contents().items()]


def leave_out_worker_map(files: Files) -> None:
    """It describes the theme's search worker, which ours replaces."""
    for file in [file for file in files if fnmatch(file.src_uri, f"{_STOCK_WORKER}.map")]:
        files.remove(file)


def prepare_search(config: MkDocsConfig) -> None:
    """Lets the offline plugin do without the script that it would load from a CDN, and so work offline."""
    if _is_enabled(config, "material/offline"):
        config.extra["polyfills"] = with_frame_worker(config.extra.get("polyfills", []))


def install_search(config: MkDocsConfig) -> None:
    """Publishes our worker under the name of Material's, which goes on inside it."""
    if not _is_enabled(config, "material/search"):
        log.info("The site has no search box. To turn it on, add `search` to `plugins` in mkdocs.yml.")
    site = Path(config.site_dir)
    install_frame_worker(site)
    # The theme's copy is read because the site's may be ours already. An override comes first and wins.
    for folder in reversed(config.theme.dirs):
        for stock in Path(folder).glob(_STOCK_WORKER):
            target = site / stock.relative_to(folder)
            target.parent.mkdir(parents=True, exist_ok=True)
            target.write_bytes(_worker(stock.read_bytes()))


def _worker(stock: bytes) -> bytes:
    ours = search_worker("search/material.js")
    code = stock.partition(b"//# sourceMappingURL")[0]
    return b"%b\nserveSearch((addEventListener, postMessage) => {\n%b\n});\n" % (ours, code)


def _is_enabled(config: MkDocsConfig, plugin: str) -> bool:
    return plugin in config.plugins and bool(config.plugins[plugin].config["enabled"])
