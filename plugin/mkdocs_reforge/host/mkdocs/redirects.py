"""Lets the `redirect_maps` of mkdocs-redirects lead to generated pages."""

from pathlib import Path

from mkdocs.config.defaults import MkDocsConfig
from mkdocs.structure.files import File

from mkdocs_reforge.host.mkdocs.site import Site
from mkdocs_reforge.model.urls import page_of, relative
from mkdocs_reforge.rendering.shell import render_forward


def write_redirects(config: MkDocsConfig, site: Site) -> None:
    """Takes these redirects from the plugin, which knows only Markdown pages and ends each URL in a slash."""
    pending: dict[str, str] = getattr(config.plugins.get("redirects"), "redirects", {})
    ours = {old: str(new) for old, new in pending.items() if page_of(str(new)) in site.plan.outputs}
    for old, new in ours.items():
        file = File(old, None, config.site_dir, config.use_directory_urls)
        path = Path(file.abs_dest_path)
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(render_forward(relative(file.dest_uri, new)), encoding="utf-8")
        del pending[old]
