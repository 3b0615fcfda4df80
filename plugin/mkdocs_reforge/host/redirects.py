"""Lets the `redirect_maps` of the redirects plugin lead to generated pages."""

from pathlib import Path

from mkdocs.structure.files import File

from mkdocs_reforge.host.site import Site
from mkdocs_reforge.model.urls import page_of, relative
from mkdocs_reforge.rendering.shell import render_forward


def our_redirects(site: Site, redirects: dict[str, str]) -> dict[str, str]:
    """We write these ourselves, since the plugin knows only Markdown pages and ends each URL in a slash."""
    return {old: str(new) for old, new in redirects.items() if page_of(str(new)) in site.plan.outputs}


def write_redirects(redirects: dict[str, str], folder: Path, use_directory_urls: bool) -> None:
    for old, new in redirects.items():
        url = File(old, None, "", use_directory_urls).dest_uri
        (folder / url).parent.mkdir(parents=True, exist_ok=True)
        (folder / url).write_text(render_forward(relative(url, new)), encoding="utf-8")
