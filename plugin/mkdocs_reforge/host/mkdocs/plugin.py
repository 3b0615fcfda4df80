"""The MkDocs plugin: which of our steps runs at which of its events."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from html import escape
from pathlib import Path
from typing import TYPE_CHECKING, Any, Literal

from jinja2 import Environment
from mkdocs.config.defaults import MkDocsConfig
from mkdocs.exceptions import PluginError
from mkdocs.plugins import BasePlugin, CombinedEvent, event_priority
from mkdocs.structure.files import File, Files, InclusionLevel
from mkdocs.structure.nav import Navigation
from mkdocs.structure.pages import Page
from mkdocs.utils import clean_directory
from mkdocs.utils.templates import TemplateContext

from mkdocs_reforge.host import navigation, serving
from mkdocs_reforge.host.checks import check_disk, check_folders
from mkdocs_reforge.host.mkdocs import files as generated
from mkdocs_reforge.host.mkdocs import guides, theme
from mkdocs_reforge.host.mkdocs.guides import EmbedExtension
from mkdocs_reforge.host.mkdocs.shells import Shells
from mkdocs_reforge.host.mkdocs.theme import install_search, prepare_search
from mkdocs_reforge.host.options import Options, settings_of
from mkdocs_reforge.host.pages import Anchors
from mkdocs_reforge.host.redirects import our_redirects, write_redirects
from mkdocs_reforge.host.session import Session
from mkdocs_reforge.host.site import Site
from mkdocs_reforge.host.theme import templates_of
from mkdocs_reforge.model.problems import BuildError, printable

if TYPE_CHECKING:  # Slow to import, and a build has no use for it.
    from mkdocs.livereload import LiveReloadServer


class ReforgePlugin(BasePlugin[Options]):
    # Or else `--strict` stops at a warning of MkDocs, before `_check_plugins` can say what to do.
    supports_multiple_instances = True

    def __init__(self) -> None:
        self._session = Session()
        self._keeps_files = False
        self._folder = ""

    @property
    def site(self) -> Site:
        return self._session.site

    def on_startup(self, *, command: Literal["build", "gh-deploy", "serve"], dirty: bool) -> None:
        self._session.is_serving = command == "serve"
        self._keeps_files = self._session.is_serving and dirty

    @event_priority(50)  # Early, so that the plugin that it adds gets this event too.
    def _add_autorefs(self, config: MkDocsConfig) -> None:
        guides.add_autorefs(config)

    @event_priority(-50)
    def _read(self, config: MkDocsConfig) -> None:
        self._folder = config.site_dir
        with _as_plugin_error():
            _check_plugins(config)
            theme.prepare_theme(config)
            prepare_search(config)
            settings = settings_of(self.config, config.config_file_path)
            check_folders(settings, Path(config.site_dir))
            has_changed = self._session.read(settings, templates_of(config.theme.custom_dir))
            if self._keeps_files and has_changed:
                clean_directory(config.site_dir)  # A guide may embed what has changed.
            elif self._keeps_files:
                serving.remove_outputs(self.site.plan, config.site_dir)
        config.site_name = config.site_name or escape(self.site.project.name())
        self._embedding = EmbedExtension(self.site)
        config.markdown_extensions.append(self._embedding)  # type: ignore[arg-type]

    on_config = CombinedEvent(_add_autorefs, _read)

    @event_priority(110)  # Before any other plugin can publish them.
    def _leave_out_inputs(self, files: Files, *, config: MkDocsConfig) -> None:
        generated.leave_out_inputs(files, self.site, Path(config.docs_dir))
        generated.leave_out_overrides(files, config)
        theme.leave_out_worker_map(files)

    @event_priority(50)  # Before the plugins that make the navigation from the files.
    def _add_entries(self, files: Files, *, config: MkDocsConfig) -> None:
        with _as_plugin_error():
            generated.check_claims(files, self.site)
        self._entries = {
            input.mount: generated.entry_file(input, config) for input in self.site.project.entries
        }
        for file in [*self._entries.values(), *theme.asset_files(config)]:
            files.append(file)
        if not any(file.dest_uri == "index.html" for file in files):
            files.append(generated.home_file(self.site, config))

    @event_priority(-110)  # After all others, which would take the stubs for files to work on.
    def _add_stubs(self, files: Files, *, config: MkDocsConfig) -> None:
        entries = {file.dest_uri: file.src_uri for file in self._entries.values()}
        config.nav = navigation.with_paths_replaced(config.nav, entries)
        self._embedding.files = files.src_uris
        if self.site.absent:
            config.nav = navigation.without_paths(config.nav, self._embedding.is_absent)
        generated.add_redirects(files, self.site, config)
        self._stubs = [
            stub for stub in generated.stub_files(self.site, config) if stub.src_uri not in files.src_uris
        ]
        for stub in self._stubs:
            files.append(stub)

    on_files = CombinedEvent(_leave_out_inputs, _add_entries, _add_stubs)

    @event_priority(110)  # awesome-nav makes the navigation again, from the files that are meant for it.
    def _offer_entries(self, nav: Navigation, *, config: MkDocsConfig, files: Files) -> None:
        for file in self._entries.values():
            file.inclusion = InclusionLevel.INCLUDED

    @event_priority(-100)
    def _place_entries(self, nav: Navigation, *, config: MkDocsConfig, files: Files) -> None:
        self._nav = nav
        self._pages = {mount: _page_of(file, config) for mount, file in self._entries.items()}
        _add_to_navigation(nav, list(self._pages.values()))
        generated.describe_stubs(self._stubs, self.site)

    on_nav = CombinedEvent(_offer_entries, _place_entries)

    def on_page_markdown(self, markdown: str, /, *, page: Page, config: MkDocsConfig, files: Files) -> None:
        self._embedding.page = page

    def on_page_context(
        self, context: TemplateContext, /, *, page: Page, config: MkDocsConfig, nav: Navigation
    ) -> None:
        self._embedding.page = page  # A blog renders its posts again here, for each page that lists them.

    @event_priority(101)
    def _remove_stubs(self, env: Environment, *, config: MkDocsConfig, files: Files) -> None:
        for stub in self._stubs:  # Links to them are resolved by now, and MkDocs must not copy them.
            files.remove(stub)
        for page in self._pages.values():
            page.present_anchor_ids = Anchors(self.site, page.file.dest_uri)  # type: ignore[assignment]
        self._shells = Shells(config, env, self._nav, files, self._pages)

    @event_priority(-40)  # After mkdocstrings has loaded its inventories, and before autorefs makes links.
    def _register_links(self, env: Environment, *, config: MkDocsConfig, files: Files) -> None:
        guides.register_links(config, files, self.site)

    on_env = CombinedEvent(_remove_stubs, _register_links)

    def on_template_context(
        self, context: TemplateContext, *, template_name: str, config: MkDocsConfig
    ) -> None:
        if template_name == "sitemap.xml":
            listed = context["pages"]
            context["pages"] = [*listed, *generated.sitemap_files(listed, self.site, config)]

    @event_priority(100)  # Before the plugins that finish what their page hooks began.
    def on_post_build(self, *, config: MkDocsConfig) -> None:
        folder = Path(config.site_dir)
        pending: dict[str, str] = getattr(config.plugins.get("redirects"), "redirects", {})
        redirects = {old: pending.pop(old) for old in our_redirects(self.site, pending)}
        with _as_plugin_error():
            self._session.publish(folder, self._shells, "mkdocstrings" in config.plugins)
            install_search(config)
            write_redirects(redirects, folder, config.use_directory_urls)
            self._session.end_build()

    def on_serve(
        self, server: "LiveReloadServer", *, config: MkDocsConfig, builder: Callable[..., Any]
    ) -> None:
        serving.remove_outputs(self.site.plan, config.site_dir)
        self._session.attach(server)

    def on_build_error(self, *, error: Exception) -> None:
        if not self._session.is_serving:
            self.on_shutdown()
        with _as_plugin_error():
            check_disk(error, self._folder)

    def on_shutdown(self) -> None:
        self._session.close()


def _check_plugins(config: MkDocsConfig) -> None:
    plugins = config.plugins.values()
    if sum(isinstance(plugin, ReforgePlugin) for plugin in plugins) > 1:
        raise BuildError(
            "mkdocs.yml lists the `reforge` plugin more than once. Keep one entry, and put all inputs in"
            " its `sources`. Each source can have a `mount` of its own."
        )
    # It runs the whole build again for each language, and takes every generated file for one in docs/.
    if any(type(plugin).__module__.startswith("mkdocs_static_i18n.") for plugin in plugins):
        raise BuildError(
            "The `i18n` plugin (mkdocs-static-i18n) cannot be used in the same mkdocs.yml as `reforge`."
            " Build the reference and the coverage with a second configuration file, into a folder of the"
            " translated site."
        )


def _add_to_navigation(nav: Navigation, entries: list[Page]) -> None:
    """Adds the entries that the user did not place."""
    for page in entries:
        if not any(page is placed for placed in nav.pages):
            first = page.file.src_uri == "index.md"
            nav.items.insert(0 if first else len(nav.items), page)
            nav.pages.insert(0 if first else len(nav.pages), page)
            nav.homepage = page if first else nav.homepage
    for before, after in zip(nav.pages, nav.pages[1:], strict=False):
        before.next_page, after.previous_page = after, before


def _page_of(file: File, config: MkDocsConfig) -> Page:
    return file.page or Page(None, file, config)


@contextmanager
def _as_plugin_error() -> Iterator[None]:
    """MkDocs shows its own kind of error as one message, and any other with a traceback."""
    try:
        yield
    except BuildError as error:
        raise PluginError(f"reforge: {printable(str(error))}") from None
