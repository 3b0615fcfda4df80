"""The last step: workers make the planned files and write them."""

from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Iterator
from dataclasses import dataclass
from io import BufferedWriter, FileIO
from itertools import chain
from pathlib import Path

from mkdocs_reforge.engine.calls import Call, result_of
from mkdocs_reforge.engine.context import Build, with_progress
from mkdocs_reforge.engine.plan import (
    CopyOutput,
    FileOutput,
    FolderOutput,
    ForwardOutput,
    Output,
    PageOutput,
    Plan,
    ThemeOutput,
)
from mkdocs_reforge.engine.workers import Failure
from mkdocs_reforge.model.documents import Document
from mkdocs_reforge.model.problems import BuildError, InputError, Problem
from mkdocs_reforge.model.urls import relative
from mkdocs_reforge.rendering.shell import Shell, render_forward
from mkdocs_reforge.rendering.theme_script import page_with_script, theme_script
from mkdocs_reforge.sources.copies import safe_copy
from mkdocs_reforge.sources.files import InputFile
from mkdocs_reforge.sources.writing import BAD_NAME_ERRORS

_Single = PageOutput | ThemeOutput | FileOutput | CopyOutput | ForwardOutput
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
        files = sorted((each for each in outputs if not isinstance(each, FolderOutput)), key=_order)
        written = zip(files, self.build.workers.map(list(map(self._call, files))), strict=True)
        size, fallbacks = 0, []
        done: Iterable[tuple[Output, int | Failure]] = chain(self._write_folders(folders), written)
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

    def _write_folders(self, folders: list[FolderOutput]) -> Iterator[tuple[Output, int | Failure]]:
        """Equal folders share one result. A second call for it would wait behind all the pages."""
        alike = defaultdict(list)
        for folder in folders:
            alike[folder.files.key].append(folder)
        for group in alike.values():
            files = self.build.workers.result(group[0].files)
            yield from ((folder, self._write_folder(folder, files)) for folder in group)

    def _write_folder(self, folder: FolderOutput, files: dict[str, bytes] | Failure) -> int | Failure:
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
            case PageOutput(stub=stub) if stub:
                return Call(_write, path, stub).uncached()
            case PageOutput(url, document):
                mount = (owner := self.plan.owners[url]).mount
                place = self.plan.places[mount].get(url[len(mount) :].lstrip("/"), "")
                shells = self.shells(self.plan.shown_under.get(owner, owner).mount, url.count("/"))
                return (
                    Call(_write_page, path, result_of(document), shells, url, mount, place, output.theme)
                    .uncached()
                    .with_time_limit(document.time_limit)
                )
            case ThemeOutput(url, depth, whole):
                script = theme_script(self.shells(self.plan.owners[url].mount, depth), whole)
                return Call(_write, path, script).uncached()
            case ForwardOutput():
                return Call(_write_forward, path, output).uncached()
            case CopyOutput():
                return Call(_write_copy, path, output).uncached()
            case FileOutput(content=Call() as content):
                return Call(_write, path, result_of(content)).uncached().with_time_limit(content.time_limit)
        assert not isinstance(output.content, Call)
        return Call(_write, path, output.content).uncached()


def _order(output: _Single) -> int:
    """The slowest go first, so that the workers finish together. A batch has calls of one time limit."""
    match output:
        case FileOutput(fallback=fallback) if fallback:
            return 0
        case PageOutput(stub=stub, document=document) if not stub:
            return 3 if document.time_limit else 2
        case PageOutput() | ForwardOutput():
            return 4
    return 1


def start_folders(build: Build, outputs: Iterable[Output]) -> list[FolderOutput]:
    """They take long and need no theme, so workers can make them while the parent links and plans."""
    folders = [output for output in outputs if isinstance(output, FolderOutput)]
    for folder in reversed(folders):  # Search is planned last, and takes longest.
        build.workers.start(folder.files)
    return folders


def _write_page(
    path: str,
    document: Document,
    shells: tuple[Shell, Shell],
    url: str,
    mount: str,
    place: str,
    theme: ThemeOutput | None,
) -> int:
    shell = shells[bool(document.outline)]
    values = shell.values(document, url, mount, place)
    if theme:
        return _write(path, page_with_script(shell, values, relative(url, theme.url), theme.whole))
    return _write(path, shell.stamp(values))


def _write_forward(path: str, forward: ForwardOutput) -> int:
    href = relative(forward.url, forward.target)
    return _write(path, render_forward(href, forward.query, forward.default_anchor))


def _write_copy(path: str, output: CopyOutput) -> int:
    return _write(path, safe_copy(output.file))


def _write(path: str, content: str | bytes) -> int:
    data = content.encode() if isinstance(content, str) else content
    try:
        with _create(path) as file:
            return file.write(data)
    except OSError as error:
        if error.errno in BAD_NAME_ERRORS:
            raise InputError(
                f"cannot be published as …/{path.rpartition('/')[2][-60:]}: {error.strerror}"
            ) from error
        raise BuildError(f"{path}: cannot be written: {error.strerror}") from error


def _create(path: str) -> BufferedWriter:
    """A `Path`, a look at the folder and the checks of `open` would cost as much as writing a small file."""
    try:
        return BufferedWriter(FileIO(path, "w"))
    except (FileNotFoundError, NotADirectoryError):
        Path(path).parent.mkdir(parents=True, exist_ok=True)
        return BufferedWriter(FileIO(path, "w"))


def leave_out_clashes(build: Build, plan: Plan, folder: Path) -> None:
    for kept, left in _clashes(plan, folder):
        del plan.outputs[left]
        build.problems.append(Problem(left, f"is left out, since this disk cannot tell its name from {kept}"))


def _clashes(plan: Plan, site: Path) -> list[tuple[str, str]]:
    """Pairs of URLs that differ only by case, if the site's disk cannot tell them apart."""
    first: dict[str, str] = {}
    pairs = [(other, url) for url in plan.outputs if (other := first.setdefault(url.lower(), url)) != url]
    if not pairs:
        return []
    probe = site / ".reforge-Case"
    site.mkdir(parents=True, exist_ok=True)
    probe.touch()
    folds_case = (site / probe.name.lower()).exists()
    probe.unlink()
    if not folds_case:
        return []
    for _, url in pairs:  # There, a page answers under both names by itself.
        if isinstance(output := plan.outputs[url], ForwardOutput) and output.target.lower() == url.lower():
            del plan.outputs[url]
    return [pair for pair in pairs if pair[1] in plan.outputs]
