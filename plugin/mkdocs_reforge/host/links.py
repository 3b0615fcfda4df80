"""`[text][ns::Name]` in Markdown, through mkdocs-autorefs."""

import re
from collections.abc import Iterator
from html import unescape

from mkdocs.config.defaults import MkDocsConfig
from mkdocs.structure.files import Files
from mkdocs_autorefs import AutorefsPlugin

from mkdocs_reforge.build.names import Names
from mkdocs_reforge.host.site import log
from mkdocs_reforge.model.problems import printable
from mkdocs_reforge.model.urls import relative

_REFERENCE = re.compile(r"<autoref ([^>]*)>")
_ATTRIBUTE = re.compile(r'([\w-]+)(?:="([^"]*)")?')


def add_autorefs(config: MkDocsConfig) -> None:
    """Where the user has not listed the plugin, it resolves only what is registered with it."""
    if "autorefs" not in config.plugins:
        plugin = AutorefsPlugin()
        plugin.load_config({})
        plugin.scan_toc = False
        config.plugins["autorefs"] = plugin


def register_links(config: MkDocsConfig, files: Files, names: Names) -> None:
    """Looks up only the names that pages use, and that neither a heading nor another plugin has taken."""
    autorefs = config.plugins["autorefs"]
    assert isinstance(autorefs, AutorefsPlugin)
    for source, name, slug in dict.fromkeys(_references(files)):
        if _is_known(autorefs, name) or _is_known(autorefs, slug):
            continue
        if found := names.find(name):
            autorefs.register_url(name, relative("", found[0].url))
        elif advice := names.advice(name):
            log.warning(printable(f"{source}: {name!r} does not name one symbol. {advice}"))


def _references(files: Files) -> Iterator[tuple[str, str, str]]:
    for file in files.documentation_pages():
        for tag in _REFERENCE.findall((file.page and file.page.content) or ""):
            attributes = {name: unescape(value) for name, value in _ATTRIBUTE.findall(tag)}
            # mkdocstrings tries every Python type as an optional link, and none of those is ours.
            if "optional" not in attributes:
                yield file.src_uri, attributes.get("identifier", ""), attributes.get("slug", "")


def _is_known(autorefs: AutorefsPlugin, name: str) -> bool:
    try:
        autorefs.get_item_url(name)
    except KeyError:
        return False
    return True
