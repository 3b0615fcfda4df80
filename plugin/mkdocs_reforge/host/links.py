"""`[text][ns::Name]` in Markdown, through mkdocs-autorefs."""

import re
from functools import partial
from html import unescape

from mkdocs.config.defaults import MkDocsConfig
from mkdocs.structure.files import Files
from mkdocs_autorefs import AutorefsPlugin

from mkdocs_reforge.host.site import Site, log
from mkdocs_reforge.model.problems import printable
from mkdocs_reforge.model.urls import relative

_REFERENCE = re.compile(r"<autoref ([^>]*)>(.*?)</autoref>", re.DOTALL)
_ATTRIBUTE = re.compile(r'([\w-]+)(?:="([^"]*)")?')


def add_autorefs(config: MkDocsConfig) -> None:
    """Where the user has not listed the plugin, it resolves only what is registered with it."""
    if "autorefs" not in config.plugins:
        plugin = AutorefsPlugin()
        plugin.load_config({})
        plugin.scan_toc = False
        config.plugins["autorefs"] = plugin


def register_links(config: MkDocsConfig, files: Files, site: Site) -> None:
    """Looks up only the names that pages use, and that neither a heading nor another plugin has taken."""
    autorefs = config.plugins["autorefs"]
    assert isinstance(autorefs, AutorefsPlugin)
    for file in files.documentation_pages():
        if file.page and file.page.content:
            register = partial(_register, autorefs, site, file.src_uri)
            file.page.content = _REFERENCE.sub(register, file.page.content)


def _register(autorefs: AutorefsPlugin, site: Site, source: str, reference: re.Match[str]) -> str:
    """Gives the HTML that stands for the reference from now on."""
    attributes = {name: unescape(value) for name, value in _ATTRIBUTE.findall(reference[1])}
    name, slug = attributes.get("identifier", ""), attributes.get("slug", "")
    # mkdocstrings tries every Python type as an optional link, and none of those is ours.
    if "optional" in attributes or _is_known(autorefs, name) or _is_known(autorefs, slug):
        return reference[0]
    if found := site.names.find(name):
        autorefs.register_url(name, relative("", found[0].url))
    elif site.absent.may_have_name(name):
        return reference[2]
    elif advice := site.names.advice(name):
        log.warning(printable(f"{source}: {name!r} does not name one symbol. {advice}"))
    return reference[0]


def _is_known(autorefs: AutorefsPlugin, name: str) -> bool:
    try:
        autorefs.get_item_url(name)
    except KeyError:
        return False
    return True
