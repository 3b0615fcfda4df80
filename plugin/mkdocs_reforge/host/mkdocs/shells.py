"""Renders the user's real theme around markers, once for each mount and depth."""

from dataclasses import dataclass, field
from html import unescape

from jinja2 import Environment
from mkdocs.commands.build import get_context
from mkdocs.config.defaults import MkDocsConfig
from mkdocs.structure.files import File, Files
from mkdocs.structure.nav import Navigation
from mkdocs.structure.pages import Page
from mkdocs.structure.toc import AnchorLink, TableOfContents

from mkdocs_reforge.rendering import shell
from mkdocs_reforge.rendering.shell import Shell


class StandIn(Page):
    """Takes an entry page's place in the navigation, from another folder and with other content."""

    def __init__(self, entry: Page, file: File) -> None:
        vars(self).update(vars(entry))
        self._entry, self.file = entry, file
        file.page = self

    def __eq__(self, other: object) -> bool:
        return other is self._entry or other is self

    __hash__ = None  # type: ignore[assignment]


@dataclass
class Shells:
    config: MkDocsConfig
    env: Environment
    nav: Navigation
    files: Files
    #: By mount.
    entries: dict[str, Page]
    _made: dict[tuple[str, int], tuple[Shell, Shell]] = field(default_factory=dict)

    def __call__(self, mount: str, depth: int) -> tuple[Shell, Shell]:
        if (mount, depth) not in self._made:
            entry = self.entries[mount]
            self._made[mount, depth] = self._render(entry, depth, False), self._render(entry, depth, True)
        return self._made[mount, depth]

    def _render(self, entry: Page, depth: int, outline: bool) -> Shell:
        config = self.config
        page = self._stand_in(entry, depth, outline)
        entry.active = page.active = True
        try:
            context = get_context(self.nav, self.files.documentation_pages(), config, page)
            context = config.plugins.on_page_context(context, page=page, config=config, nav=self.nav)
            html = self.env.get_template(page.meta.get("template", "main.html")).render(context)
            html = config.plugins.on_post_page(html, page=page, config=config)
        finally:
            entry.active = False
        # The theme prints the page's own URL in places, as in the feedback widget.
        html = html.replace(page.url, shell.URL)
        return Shell.cut(html, unescape(config.site_description or config.site_name))

    def _stand_in(self, entry: Page, depth: int, outline: bool) -> Page:
        # No real page is in this folder, so that every link in the shell climbs to the root first.
        uri = "reforge-shell/" * depth + "reforge-shell.html"
        file = File(entry.file.src_uri, None, self.config.site_dir, False, dest_uri=uri)
        file.generated_by, file.name = entry.file.generated_by, entry.file.name
        file.content_string = entry.file.content_string
        page = StandIn(entry, file)
        page.title = shell.TITLE
        hidden = [*entry.meta.get("hide", ()), *(() if outline else ("toc",))]
        # The git plugins give a generated page the date of the build, which is not when it changed.
        meta = {key: value for key, value in entry.meta.items() if not key.startswith("git_")}
        page.meta = {**meta, "title": shell.TITLE, "description": shell.DESCRIPTION, "hide": hidden}
        page.canonical_url = self.config.site_url and f"{self.config.site_url.rstrip('/')}/{shell.URL}"
        page.content = f"<h1>{shell.CONTENT}</h1>"
        page.toc = TableOfContents([AnchorLink(shell.OUTLINE, shell.OUTLINE_ANCHOR, 2)] if outline else [])
        page.previous_page = page.next_page = None
        return page
