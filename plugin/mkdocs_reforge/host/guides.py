"""What the user's Markdown can ask for: embeds and links by name. `source` names the guide in warnings."""

from mkdocs_reforge.host.site import Site, log
from mkdocs_reforge.model.problems import InputError, printable


def render_embed(site: Site, directive: str, source: str, url: str) -> str | None:
    try:
        return site.embeds.render(directive, url)
    except InputError as error:
        absent, what = site.absent, directive.split()[0]
        if absent and (what in ("coverage", "badge") or absent.may_have_name(directive)):
            return "<em>This comes from an optional source, which was absent from this build.</em>"
        log.warning(printable(f"{source}: @reforge {directive}: {error}".strip()))
        return None


def find_name(site: Site, name: str, source: str) -> str | None:
    """The URL of the one symbol that it names."""
    if found := site.names.find(name):
        return found[0].url
    if not site.absent.may_have_name(name) and (advice := site.names.advice(name)):
        log.warning(printable(f"{source}: {name!r} does not name one symbol. {advice}"))
    return None
