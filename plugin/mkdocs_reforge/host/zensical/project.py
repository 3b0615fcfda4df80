"""The project as Zensical gets it: without the inputs, and with our entry pages, templates and settings."""

import glob
import posixpath
import re
import shutil
from collections.abc import Iterator
from dataclasses import dataclass, field
from html import escape
from pathlib import Path
from typing import Any

from mkdocs.structure.files import File

from mkdocs_reforge.host import navigation, pages, theme
from mkdocs_reforge.host.inputs import InputFiles
from mkdocs_reforge.host.redirects import our_redirects
from mkdocs_reforge.host.scaffold.git import git
from mkdocs_reforge.host.site import Site, log
from mkdocs_reforge.host.zensical import extension
from mkdocs_reforge.host.zensical.command import default_extensions
from mkdocs_reforge.host.zensical.config import Config
from mkdocs_reforge.host.zensical.shells import SHELL_TEMPLATE, shell_meta
from mkdocs_reforge.host.zensical.stage import Stage
from mkdocs_reforge.model.problems import printable
from mkdocs_reforge.model.urls import anchor_of, is_outside, join, page_of, resolve
from mkdocs_reforge.rendering import assets
from mkdocs_reforge.sources.files import decode

_TEMPLATES = theme.SITE_TEMPLATES / "zensical"
#: They take the navigation from files of the user's, which name `MOUNT/index.md`.
_NAV_PLUGINS = ("awesome-nav", "literate-nav")
#: They report a page that has no history.
_GIT_PLUGINS = ("git-authors", "git-revision-date-localized")
#: What may be the destination of an inline link or of a link's definition.
_DESTINATION = re.compile(r"\][(:]\s*(?:<([^>\n]+)>|([^\s)]+))")


@dataclass
class StagedProject:
    config: Config
    stage: Stage
    #: The source of each of the user's files, by its URL.
    guides: dict[str, str] = field(default_factory=dict)
    #: By mount: the page that stands for an input in the navigation, and gives its shells.
    entries: dict[str, str] = field(default_factory=dict)
    #: The URLs of the files that are only there for Zensical, and must not be published.
    temporary: set[str] = field(default_factory=set)
    #: Those in the `redirects` plugin's settings that lead to generated pages.
    redirects: dict[str, str] = field(default_factory=dict)

    @classmethod
    def create(cls, config: Config, folder: Path) -> "StagedProject":
        top = Path(git(config.folder, "rev-parse", "--show-toplevel") or config.folder.parent).resolve()
        stage = Stage(top, folder)
        # Zensical's own cache is for the project as it is. Its plugins keep their downloads.
        stage.remove(config.folder / ".cache")
        if (downloads := config.folder / ".cache/plugin").is_dir():
            stage.link(downloads)
        return cls(config, stage)

    @property
    def config_file(self) -> Path:
        return self.stage.path(self.config.folder / self.config.file.name)

    @property
    def site_folder(self) -> Path:
        return self.config_file.with_name("reforge-staged-site")

    @property
    def theme_folder(self) -> Path:
        return self.stage.root.with_name(f"{self.stage.root.name}-theme")

    def original_paths(self) -> dict[Path, Path]:
        """What the staged folders stand for."""
        return {
            self.theme_folder: self.config.custom_dir or self.theme_folder,
            self.stage.root: self.stage.top,
        }

    def url_of(self, source: str) -> str:
        return File(source, None, "", self.config.use_directory_urls).dest_uri

    def prepare(self, site: Site | None, output: Path) -> None:
        """With no `site`, the project stays as it is. `output` is where the finished site will go."""
        docs = self.config.docs
        inputs = site and InputFiles(site, docs)

        def is_wanted(path: Path) -> bool:
            if inputs and not path.is_dir() and inputs.surrounds(docs, path, path.suffix == ".md"):
                return False
            return path != output and not (inputs and inputs.has(path))

        for path in self.stage.files(docs, is_wanted):
            source = path.relative_to(docs).as_posix()
            self.guides[self.url_of(source)] = source
        values = self.config.values | (self._additions(site) if site else {})
        values |= {
            "docs_dir": docs.relative_to(self.config.folder).as_posix(),
            "site_dir": self.site_folder.name,
        }
        values.pop("strict", None)
        self.stage.remove(self.config.folder / self.site_folder.name)
        self.stage.write(self.config.folder / self.config.file.name, self.config.text(values))

    def _additions(self, site: Site) -> dict[str, Any]:
        config, values = self.config, self.config.values
        written = self._write_pages(site)
        hidden = "".join(f"\n/{glob.escape(page)}" for page in written if page not in self.entries.values())
        additions = {
            "theme": config.theme | {"custom_dir": str(self._write_templates())},
            "not_in_nav": (values.get("not_in_nav") or "") + hidden,
            # Before the user's own, so that those can override them.
            "extra_css": [assets.STYLES, *(values.get("extra_css") or [])],
            "extra_javascript": [assets.SCRIPTS, *(values.get("extra_javascript") or [])],
            "markdown_extensions": self._extensions(),
            "plugins": self._plugins(site, written),
        }
        if values.get("nav"):
            additions["nav"] = self._nav(site)
        if isinstance(values.get("validation"), dict):  # It would take each link by name for a mistake.
            additions["validation"] = values["validation"] | {"unresolved_references": False}
        if not config.use_directory_urls:
            extra = values.get("extra") or {}
            additions["extra"] = extra | {"polyfills": theme.with_frame_worker(extra.get("polyfills") or [])}
        return additions

    def _write_pages(self, site: Site) -> list[str]:
        """Gives the Markdown files that it added."""
        has_nav_plugin = any(self.config.plugin(name) is not None for name in _NAV_PLUGINS)
        targets = self._link_targets(site)
        texts = {source: _anchors(anchors) for source, anchors in targets.items()}
        for number, input in enumerate(site.project.entries):
            index = join(input.mount, "index.md")
            texts.setdefault(index, "")
            # In a folder of its own, the entry would become a section that has the folder's name.
            is_in_place = (has_nav_plugin or not input.mount) and self.url_of(index) not in self.guides
            entry = index if is_in_place else f"zz-reforge-entry-{number:03}.md"
            self.entries[input.mount] = entry
            texts[entry] = pages.entry_text(input, **shell_meta(self.config, entry)) + texts.get(entry, "")
        texts = {source: text for source, text in texts.items() if self.url_of(source) not in self.guides}
        self.temporary = set(map(self.url_of, texts))
        if "index.html" not in self.guides and "" not in self.entries:
            texts["index.md"] = pages.home_text(site, self.config.values.get("site_name") or "")
            self.temporary.discard("index.html")
        for source, text in texts.items():
            self.stage.write(self.config.docs / source, text)
        return [source for source in texts if source.endswith(".md")]

    def _link_targets(self, site: Site) -> dict[str, set[str]]:
        """Our files that guides link to, with their anchors. Zensical would report them as missing."""
        indexes = {join(input.mount, "index.md") for input in site.project.entries}
        targets: dict[str, set[str]] = {}
        for url in self._destinations():
            path = page_of(url)
            is_absent = site.absent.may_have_url(path) and posixpath.splitext(path)[1] and path[:3] != "../"
            if path in indexes or is_absent or (path in site.plan.outputs and posixpath.splitext(path)[1]):
                targets.setdefault(path, set()).add(anchor_of(url))
        # Both would be at the same URL.
        return {
            path: anchors for path, anchors in targets.items() if posixpath.basename(path) != "index.html"
        }

    def _destinations(self) -> Iterator[str]:
        for source in self.guides.values():
            if source.endswith(".md") and (path := self.config.docs / source).is_file():
                for bracketed, bare in _DESTINATION.findall(decode(path.read_bytes())):
                    href = bracketed or bare
                    url = resolve("", href[1:]) if href.startswith("/") else resolve(source, href)
                    if not is_outside(url):
                        yield url

    def _write_templates(self) -> Path:
        folder, custom = self.theme_folder, self.config.custom_dir
        if custom:  # Without the overrides of our templates, which Zensical would publish.
            shutil.copytree(
                custom,
                folder,
                ignore=lambda parent, _: ["reforge"] * (Path(parent) == custom),
                ignore_dangling_symlinks=True,
            )
        (folder / "partials").mkdir(parents=True, exist_ok=True)
        (folder / SHELL_TEMPLATE).write_bytes((_TEMPLATES / "shell.html").read_bytes())
        (folder / "partials/search.html").write_bytes((_TEMPLATES / "search.html").read_bytes())
        return folder

    def _extensions(self) -> Any:
        listed = self.config.values.get("markdown_extensions")
        if "markdown_extensions" not in self.config.values:
            listed = default_extensions()
        ours = {extension.__name__: {"has_autorefs": self.config.has_autorefs}}
        return [*listed, ours] if isinstance(listed, list) else (listed or {}) | ours

    def _plugins(self, site: Site, our_pages: list[str]) -> Any:
        plugins = []
        for name, options in self.config.plugins:
            if name == "redirects" and isinstance(options, dict) and (maps := options.get("redirect_maps")):
                self.redirects = our_redirects(site, maps) if options.get("enabled", True) else {}
                others = {old: new for old, new in maps.items() if old not in self.redirects}
                options = options | {"redirect_maps": others}
            if name in _GIT_PLUGINS and isinstance(options, dict):
                options = options | {"exclude": [*options.get("exclude", []), *map(glob.escape, our_pages)]}
            if name != "reforge":
                plugins.append({name: options})
        if not any("autorefs" in each for each in plugins):  # It reads `[text][name]`.
            plugins.append({"autorefs": {}})
        if isinstance(self.config.values["plugins"], list):
            return plugins
        return {name: options for each in plugins for name, options in each.items()}

    def _nav(self, site: Site) -> list[Any]:
        paths = {
            join(mount, name): entry
            for mount, entry in self.entries.items()
            for name in ("index.md", "index.html")
        }
        nav = navigation.with_paths_replaced(self.config.values["nav"], paths)

        def is_absent(path: str) -> bool:
            return site.absent.may_have_url(path) and path not in self.guides.values()

        nav = _with_titles(navigation.without_paths(nav, is_absent) or [], site)
        placed = set(_paths_in(nav))
        for path in sorted(placed - {*self.guides.values(), *self.entries.values()}):
            if path.endswith(".html") and site.is_missing(path):
                log.warning(printable(f"`nav` names {path}, which is not among the generated pages."))
        unplaced = [entry for entry in self.entries.values() if entry not in placed]
        first = [entry for entry in unplaced if entry == "index.md"]
        return [*first, *nav, *(entry for entry in unplaced if entry not in first)]


def _anchors(anchors: set[str]) -> str:
    return "".join(f'<a id="{escape(anchor)}"></a>\n' for anchor in sorted(anchors) if anchor)


def _with_titles(nav: Any, site: Site) -> Any:
    """To Zensical, a generated page is a link, and a link needs a title."""
    if isinstance(nav, dict):
        return {
            title: item if isinstance(item, str) else _with_titles(item, site) for title, item in nav.items()
        }
    if isinstance(nav, list):
        return [_with_titles(item, site) for item in nav]
    title = isinstance(nav, str) and site.title_of(nav)
    return {title: nav} if title else nav


def _paths_in(nav: Any) -> Iterator[str]:
    if isinstance(nav, dict | list):
        for item in nav.values() if isinstance(nav, dict) else nav:
            yield from _paths_in(item)
    else:
        yield str(nav)
