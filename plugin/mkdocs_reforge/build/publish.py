"""The last step: workers make the planned files and write them."""

import os
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from itertools import chain
from pathlib import Path

from mkdocs_reforge.build.calls import Call
from mkdocs_reforge.build.context import Build
from mkdocs_reforge.build.outputs import (
    CopyOutput,
    FileOutput,
    FolderOutput,
    ForwardOutput,
    Output,
    PageOutput,
)
from mkdocs_reforge.build.plan import Plan
from mkdocs_reforge.build.progress import with_progress
from mkdocs_reforge.build.workers import TIME_LIMIT, Failure
from mkdocs_reforge.model.documents import Document
from mkdocs_reforge.model.problems import BuildError, Problem
from mkdocs_reforge.model.urls import relative
from mkdocs_reforge.render.forwarding import render_forward
from mkdocs_reforge.render.shell import Shell
from mkdocs_reforge.sources.copies import safe_copy

#: Search data for the largest trees takes minutes.
_FOLDER_LIMIT = 20 * TIME_LIMIT

#: Gives the shell for a mount and a depth of folders: without an outline, and with one.
Shells = Callable[[str, int], tuple[Shell, Shell]]


@dataclass
class Publisher:
    build: Build
    plan: Plan
    site: str
    shells: Shells

    def publish(self, outputs: Iterable[Output]) -> int:
        """Gives the number of bytes that it wrote."""
        queues: dict[float, list[Output]] = defaultdict(list)
        started: list[tuple[list[Output], Iterator[int | Failure]]] = []
        for output in outputs:
            if isinstance(output, FolderOutput):  # These are long, so they start first and alone.
                started.append(([output], self.build.workers.map([self._call(output)], _FOLDER_LIMIT)))
            else:
                queues[(isinstance(output, FileOutput) and output.limit) or TIME_LIMIT].append(output)
        for limit, queue in sorted(queues.items()):
            started.append((queue, self.build.workers.map(list(map(self._call, queue)), limit)))

        size, fallbacks = 0, []
        done = chain.from_iterable(zip(queue, results, strict=True) for queue, results in started)
        for output, result in with_progress(done, sum(len(queue) for queue, _ in started), "Writing"):
            if not isinstance(result, Failure):
                size += result
            elif isinstance(output, FileOutput) and output.fallback:
                self.build.problems.append(
                    Problem(output.url, f"{result.cause}; it is listed instead", lost=False)
                )
                fallbacks.append(FileOutput(output.url, output.fallback))
            else:
                file = output.file if isinstance(output, CopyOutput) else self._call(output).file()
                self.build.problems.append(Problem(str(file.path) if file else output.url, result.cause))
        return size + (self.publish(fallbacks) if fallbacks else 0)

    def _call(self, output: Output) -> Call[int]:
        path = f"{self.site}/{output.url}"
        match output:
            case PageOutput(url, document):
                mount = self.plan.owners[url].mount
                place = self.plan.places[mount].get(url[len(mount) :].lstrip("/"), "")
                shells = self.shells(mount, url.count("/"))
                return Call(_write_page, path, document, shells, url, mount, place, keep=False)
            case ForwardOutput(url, target):
                return Call(_write_forward, path, url, target, keep=False)
            case CopyOutput():
                return Call(_write_copy, path, output, keep=False)
            case FolderOutput():
                return Call(_write_folder, path, output.files, keep=False)
        return Call(_write, path, output.content, keep=False)


def case_clashes(plan: Plan, site: Path) -> list[tuple[str, str]]:
    """Pairs of URLs that differ only by case, if the site's disk cannot tell them apart."""
    first: dict[str, str] = {}
    pairs = [(other, url) for url in plan.outputs if (other := first.setdefault(url.lower(), url)) != url]
    if not pairs:
        return []
    probe = site / ".reforge-Case"
    _write(str(probe), "")
    folds_case = (site / probe.name.lower()).exists()
    probe.unlink()
    if not folds_case:
        return []
    for _, url in pairs:  # There, a page answers under both names by itself.
        if isinstance(output := plan.outputs[url], ForwardOutput) and output.target.lower() == url.lower():
            del plan.outputs[url]
    return [pair for pair in pairs if pair[1] in plan.outputs]


def _write_page(
    path: str, document: Document, shells: tuple[Shell, Shell], url: str, mount: str, place: str
) -> int:
    return _write(path, shells[bool(document.outline)].stamp(document, url, mount, place))


def _write_forward(path: str, url: str, target: str) -> int:
    return _write(path, render_forward(relative(url, target)))


def _write_copy(path: str, output: CopyOutput) -> int:
    return _write(path, safe_copy(output.file))


def _write_folder(path: str, files: dict[str, bytes]) -> int:
    return sum(_write(f"{path}/{name}", content) for name, content in files.items())


def _write(path: str, content: str | bytes) -> int:
    data = content.encode() if isinstance(content, str) else content
    try:
        _make_folder(path.rpartition("/")[0])
        with open(path, "wb") as file:  # noqa: PTH123 (a `Path` costs as much as writing a small file)
            return file.write(data)
    except OSError as error:
        raise BuildError(f"{path}: cannot be written: {error.strerror}") from error


def _make_folder(path: str) -> None:
    if not os.path.isdir(path):  # noqa: PTH112
        Path(path).mkdir(parents=True, exist_ok=True)
