"""The last step: workers make the planned files and write them."""

import os
from collections import defaultdict
from collections.abc import Callable, Collection, Iterable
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
from mkdocs_reforge.model.problems import BuildError, InputError, Problem
from mkdocs_reforge.model.urls import relative
from mkdocs_reforge.render.forwarding import render_forward
from mkdocs_reforge.render.shell import Shell
from mkdocs_reforge.sources.copies import safe_copy
from mkdocs_reforge.sources.files import InputFile
from mkdocs_reforge.sources.writing import BAD_NAME_ERRORS

#: Search data for the largest trees takes minutes.
_FOLDER_LIMIT = 20 * TIME_LIMIT

_Single = PageOutput | FileOutput | CopyOutput | ForwardOutput
#: Gives the shell for a mount and a depth of folders: without an outline, and with one.
Shells = Callable[[str, int], tuple[Shell, Shell]]


@dataclass
class Publisher:
    build: Build
    plan: Plan
    site: str
    shells: Shells

    def publish(self, outputs: Collection[Output]) -> int:
        """Gives the number of bytes that it wrote."""
        folders = start_folders(self.build, outputs)
        queues: dict[float, list[_Single]] = defaultdict(list)
        # There are few of the others and some are slow, so pages go last.
        for output in sorted(outputs, key=lambda output: isinstance(output, PageOutput | ForwardOutput)):
            if not isinstance(output, FolderOutput):
                queues[(isinstance(output, FileOutput) and output.limit) or TIME_LIMIT].append(output)
        started = [
            zip(queue, self.build.workers.map(list(map(self._call, queue)), limit), strict=True)
            for limit, queue in sorted(queues.items())
        ]

        size, fallbacks = 0, []
        done: Iterable[tuple[Output, int | Failure]] = chain(
            ((folder, self._write_folder(folder)) for folder in folders), *started
        )
        for output, result in with_progress(done, len(outputs), "Writing"):
            if not isinstance(result, Failure):
                size += result
            elif isinstance(output, FileOutput) and output.fallback:
                self.build.problems.append(
                    Problem(output.url, f"{result.cause}; it is listed instead", lost=False)
                )
                fallbacks.append(FileOutput(output.url, output.fallback))
            else:
                file = self._input_of(output)
                self.build.problems.append(Problem(str(file.path) if file else output.url, result.cause))
        return size + (self.publish(fallbacks) if fallbacks else 0)

    def _write_folder(self, folder: FolderOutput) -> int | Failure:
        files = self.build.workers.result(folder.files, _FOLDER_LIMIT)
        if isinstance(files, Failure):
            return files
        try:
            return sum(_write(f"{self.site}/{folder.url}/{name}", data) for name, data in files.items())
        except InputError as error:
            return Failure(str(error))

    def _input_of(self, output: Output) -> InputFile | None:
        if isinstance(output, CopyOutput):
            return output.file
        return None if isinstance(output, FolderOutput) else self._call(output).file()

    def _call(self, output: _Single) -> Call[int]:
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
        return Call(_write, path, output.content, keep=False)


def start_folders(build: Build, outputs: Iterable[Output]) -> list[FolderOutput]:
    """They take long and need no theme, so workers can make them while the parent links and plans."""
    folders = [output for output in outputs if isinstance(output, FolderOutput)]
    for folder in reversed(folders):  # Search is planned last, and takes longest.
        build.workers.start(folder.files, _FOLDER_LIMIT)
    return folders


def _write_page(
    path: str, document: Document, shells: tuple[Shell, Shell], url: str, mount: str, place: str
) -> int:
    return _write(path, shells[bool(document.outline)].stamp(document, url, mount, place))


def _write_forward(path: str, url: str, target: str) -> int:
    return _write(path, render_forward(relative(url, target)))


def _write_copy(path: str, output: CopyOutput) -> int:
    return _write(path, safe_copy(output.file))


def _write(path: str, content: str | bytes) -> int:
    data = content.encode() if isinstance(content, str) else content
    try:
        _make_folder(path.rpartition("/")[0])
        with open(path, "wb") as file:  # noqa: PTH123 (a `Path` costs as much as writing a small file)
            return file.write(data)
    except OSError as error:
        if error.errno in BAD_NAME_ERRORS:
            raise InputError(
                f"cannot be published as …/{path.rpartition('/')[2][-60:]}: {error.strerror}"
            ) from error
        raise BuildError(f"{path}: cannot be written: {error.strerror}") from error


def _make_folder(path: str) -> None:
    if not os.path.isdir(path):  # noqa: PTH112
        Path(path).mkdir(parents=True, exist_ok=True)
