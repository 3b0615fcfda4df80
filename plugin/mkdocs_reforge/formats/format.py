"""What an input format says about itself: how it is detected, and how it is read."""

import re
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from pkgutil import resolve_name

from mkdocs_reforge.engine.calls import Call
from mkdocs_reforge.engine.context import Build
from mkdocs_reforge.formats.results import CoverageData, Tree
from mkdocs_reforge.model.problems import Problem
from mkdocs_reforge.sources.files import InputFile
from mkdocs_reforge.sources.inputs import Contents, Input


@dataclass(kw_only=True)
class Format:
    #: As `export json` gives it.
    name: str
    #: For messages, such as "a tracefile".
    description: str
    is_coverage: bool
    #: The `module:function` in this package that reads an input. It is imported only when one is found.
    reader: str
    #: The same for `first_calls`, if it has one.
    starter: str = ""
    #: For each kind of its files, patterns that the start of such a file has, in lower case.
    marks: dict[str, list[str]] = field(default_factory=dict)
    #: A second pattern that a file of that kind must have anywhere in its start.
    confirmations: dict[str, str] = field(default_factory=dict)
    #: The same as `marks`, for HTML pages. Their kinds end in `page`.
    page_marks: dict[str, list[str]] = field(default_factory=dict)
    #: Page marks that only generated content has. Such a page is no template, whatever its header has.
    content_marks: dict[str, list[str]] = field(default_factory=dict)
    #: The kinds that get a page of their own when they come alone.
    loose_kinds: tuple[str, ...] = ()
    find_damage: Callable[[Contents], Iterable[Problem]] = lambda _: ()

    def first_calls(self, input: Input) -> list[Call[object]]:
        """The calls that reading an input starts with, so that those of many can be started together."""
        calls: list[Call[object]] = (
            resolve_name(f"{__package__}.{self.starter}")(input) if self.starter else []
        )
        return calls

    def read(self, build: Build, input: Input) -> Tree | CoverageData:
        result: Tree | CoverageData = resolve_name(f"{__package__}.{self.reader}")(build, input)
        return result


@dataclass(kw_only=True)
class FolderFormat(Format):
    """An input is a folder of pages."""

    #: The folders that have its pages, and those of them that have a first page.
    find_folders: Callable[[list[InputFile]], tuple[set[str], set[str]]]
    #: The names of the scripts, styles and icons that its generator puts beside the pages.
    support_files: re.Pattern[str]
    #: Whether it can publish the pages of other tools that lie beside trees and reports.
    takes_other_pages: bool = False


@dataclass(kw_only=True)
class FileFormat(Format):
    """An input is any number of files, which are merged."""

    file_kind: str
    #: A file with such a name was meant to be one, whatever it contains.
    file_name: re.Pattern[str]
    #: Text that every whole file has. Among a tree's downloads, a mark alone proves too little.
    end_mark: str
