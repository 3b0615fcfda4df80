"""What `check` found, in each of its formats."""

import os
from collections.abc import Callable
from typing import NamedTuple

import msgspec

from mkdocs_reforge.build.accounting import FileOutcome
from mkdocs_reforge.export.changes.text import one_line
from mkdocs_reforge.export.phrases import code_span
from mkdocs_reforge.model.problems import Problem

#: Rises when a field changes its meaning or goes. New fields do not change it.
VERSION = 1


class Findings(NamedTuple):
    summaries: list[str]
    files: list[FileOutcome]
    problems: list[Problem]

    @property
    def left_behind(self) -> list[FileOutcome]:
        return [file for file in self.files if file.status == "left behind"]


def _text(found: Findings) -> str:
    left = [f"  {_near(file.path)}: {file.reason}" for file in found.left_behind]
    return "\n".join(map(one_line, [*found.summaries, *["Left behind:"] * bool(left), *left]))


def _markdown(found: Findings) -> str:
    sections = {
        "Found": found.summaries,
        "Problems": [str(problem).removeprefix(_here()) for problem in found.problems],
        "Left behind": [f"{_near(file.path)}: {file.reason}" for file in found.left_behind],
    }
    return "\n\n".join(
        f"### {title}\n\n" + "\n".join(f"- {code_span(one_line(line))}" for line in lines)
        for title, lines in sections.items()
        if lines
    )


def _json(found: Findings) -> str:
    files = [file._asdict() | {"path": _near(file.path)} for file in found.files]
    problems = [
        {"path": _near(each.file), "line": each.line, "message": each.cause, "fails": each.fails_gates}
        for each in found.problems
    ]
    model = {"version": VERSION, "summaries": found.summaries, "files": files, "problems": problems}
    return msgspec.json.encode(model).decode()


def _github(found: Findings) -> str:
    lines = [annotation("notice", summary) for summary in found.summaries]
    lines += [
        annotation("error" if each.fails_gates else "notice", each.cause, _near(each.file), each.line)
        for each in found.problems
    ]
    lines += [annotation("notice", f"Left behind: {f.reason}", _near(f.path)) for f in found.left_behind]
    return "\n".join(lines)


def annotation(level: str, message: str, file: str = "", line: int | None = None) -> str:
    """A workflow command of GitHub Actions, in which the input's text stays text."""

    def escaped(text: str) -> str:
        return one_line(text).replace("%", "%25")

    place = file and " file=" + escaped(file).replace(":", "%3A").replace(",", "%2C")
    return f"::{level}{place}{f',line={line}' if line else ''}::{escaped(message)}"


def _near(path: str) -> str:
    """From the working directory, if it is inside that."""
    return path.removeprefix(_here())


def _here() -> str:
    return f"{os.path.realpath('.')}{os.sep}"


FORMATS: dict[str, Callable[[Findings], str]] = {
    "text": _text,
    "markdown": _markdown,
    "json": _json,
    "github": _github,
}
