"""The sources as read and planned. Under `serve` it lasts until an input or an option changes."""

import logging
import posixpath
from contextlib import ExitStack
from html import escape
from typing import TypeVar

from mkdocs.plugins import get_plugin_logger

from mkdocs_reforge.engine.calls import Call
from mkdocs_reforge.engine.context import open_build
from mkdocs_reforge.engine.plan import ForwardOutput, PageOutput
from mkdocs_reforge.engine.workers import Failure
from mkdocs_reforge.host.absent import AbsentSources
from mkdocs_reforge.host.serving import output_at
from mkdocs_reforge.linking.embeds import Embeds
from mkdocs_reforge.model.problems import printable
from mkdocs_reforge.model.settings import Settings
from mkdocs_reforge.pipeline import prepare_site
from mkdocs_reforge.rendering.templates import Templates

log = get_plugin_logger("reforge")

T = TypeVar("T")


class Site:
    def __init__(self, settings: Settings, templates: Templates) -> None:
        with ExitStack() as stack:
            self.build = stack.enter_context(open_build(settings, templates))
            self.analysis, self.plan = prepare_site(self.build)
            self._resources = stack.pop_all()
        self.project = self.analysis.project
        self.absent = AbsentSources(self.project)
        self.names = self.analysis.names()
        self.embeds = Embeds(self.build, self.analysis, self.names, self.plan)

    def close(self) -> None:
        self._resources.close()

    def report(self) -> None:
        """Logs the problems that have come up since the last time. What we lost fails `--strict`."""
        for problem in self.build.named_problems():
            log.log(logging.WARNING if problem.lost else logging.INFO, printable(str(problem)))
        self.build.problems.clear()

    def page(self, url: str) -> PageOutput | None:
        """The page that a reader of this URL arrives at."""
        output = self.plan.outputs.get(url)
        output = self.plan.outputs.get(output.target) if isinstance(output, ForwardOutput) else output
        return output if isinstance(output, PageOutput) else None

    def is_missing(self, url: str) -> bool:
        """Whether a URL lies in a source's folder, which has no such file."""
        is_ours = any(url.startswith(posixpath.join(input.mount, "")) for input in self.project.inputs)
        return is_ours and output_at(self.plan, url) is None

    def title_of(self, url: str) -> str | None:
        """As HTML, if it is a generated page."""
        document = self.result(page.document) if (page := self.page(url)) else None
        return escape(document.title) if document else None

    def result(self, call: Call[T] | None) -> T | None:
        result = self.build.workers.result(call) if call else None
        return None if isinstance(result, Failure) else result
