"""Our part of one `build` or `serve` command, on any host."""

from pathlib import Path
from threading import Lock
from typing import TYPE_CHECKING

from mkdocs_reforge.engine.writer import Publisher, Shells, leave_out_clashes
from mkdocs_reforge.host import serving
from mkdocs_reforge.host.checks import check_size
from mkdocs_reforge.host.site import Site, log
from mkdocs_reforge.model.problems import printable
from mkdocs_reforge.model.settings import Settings
from mkdocs_reforge.model.urls import join
from mkdocs_reforge.rendering.templates import Templates

if TYPE_CHECKING:  # Slow to import, and a build has no use for it.
    from mkdocs.livereload import LiveReloadServer


class Session:
    def __init__(self, is_serving: bool = False) -> None:
        self.is_serving = is_serving
        #: If so, `publish` writes only each source's first page.
        self.writes_on_request = False
        self._site: Site | None = None
        self._inputs: object = None
        self._publisher: Publisher | None = None
        self._lock = Lock()

    @property
    def site(self) -> Site:
        assert self._site
        return self._site

    def read(self, settings: Settings, templates: Templates) -> bool:
        """Whether it had to. The last reading is kept if nothing has changed since."""
        self._settings = settings
        inputs = (settings, templates, self.is_serving and serving.fingerprint(settings))
        if self._site and inputs == self._inputs:
            return False
        self.close()
        self._site, self._inputs = Site(settings, templates), inputs
        for line in self.site.analysis.summaries():
            log.info(printable(line))
        self.site.report()
        return True

    def publish(self, folder: Path, shells: Shells, has_mkdocstrings: bool) -> None:
        """Adds our files to those that the host wrote."""
        site = self.site
        with self._lock:
            leave_out_clashes(site.build, site.plan, folder)
            if has_mkdocstrings and (folder / "objects.inv").exists():
                site.plan.outputs.pop("objects.inv", None)
            publisher = Publisher(site.build, site.plan, str(folder), shells)
            entries = [site.plan.outputs[join(input.mount, "index.html")] for input in site.project.entries]
            check_size(publisher.publish(entries if self.writes_on_request else site.plan.outputs.values()))
            self._publisher = publisher
            # Without it, GitHub Pages hides every file whose name starts with `_`.
            (folder / ".nojekyll").touch()
            site.report()

    def end_build(self) -> None:
        """A coverage gate fails only now, so that the site can show why."""
        if not self.is_serving:
            project = self.site.project
            self.close()
            project.check_fail_under()

    def attach(self, server: "LiveReloadServer") -> None:
        self.writes_on_request = True
        serving.write_on_request(server, self._write)
        serving.watch_inputs(server, lambda: self._settings)

    def close(self) -> None:
        site, self._site, self._publisher = self._site, None, None
        if site:
            site.close()

    def _write(self, url: str) -> bool:
        with self._lock:
            if not self._publisher or not (output := serving.output_at(self._publisher.plan, url)):
                return False
            self._publisher.publish([output])
            self.site.report()
            return True
