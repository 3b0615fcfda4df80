"""Finds the Doxyfile that makes an input, and the folder to run it in."""

import re
from dataclasses import dataclass
from pathlib import Path

from mkdocs_reforge.host.scaffold.git import files_to_push
from mkdocs_reforge.sources.files import decode

_NAME = re.compile(r".*dox(y|ygen|yfile)([-_.][\w.-]*)?|doxy\w*(\.\w+)?", re.IGNORECASE)
#: Templates, which a build system must fill in first, and files that only have Doxygen in their name.
_OTHER_SUFFIXES = {".in", ".cmake", ".sh", ".py", ".md", ".yml", ".html", ".css", ".js", ".svg", ".png"}
_SETTING = re.compile(r"^[ \t]*(@?[A-Z][A-Z0-9_]*)[ \t]*(\+?)=(.*)", re.MULTILINE)
_WORD = re.compile(r'"([^"]*)"|(\S+)')

Settings = dict[str, list[str]]


@dataclass
class DoxygenRun:
    doxyfile: Path
    #: A Doxyfile's paths start at the working directory, not at the file.
    directory: Path
    settings: Settings

    @property
    def html(self) -> Path:
        output = self.directory / self._value("OUTPUT_DIRECTORY", ".") / self._value("HTML_OUTPUT", "html")
        return output.resolve()

    @property
    def needs_dot(self) -> bool:
        """Ubuntu's Doxygen uses dot unless it is turned off."""
        return self._value("HAVE_DOT", "YES").upper() != "NO"

    def makes(self, path: Path) -> bool:
        return self._value("GENERATE_HTML", "YES").upper() != "NO" and self.html.is_relative_to(path)

    def named_paths(self) -> list[Path]:
        """Every word of every setting, as if it were a path."""
        words = (word for words in self.settings.values() for word in words)
        return [(self.directory / word).resolve() for word in words]

    def finds_its_input(self) -> bool:
        return any((self.directory / word).exists() for word in self.settings.get("INPUT") or ["."])

    def _value(self, name: str, default: str) -> str:
        return " ".join(self.settings.get(name, [])) or default


def doxygen_runs(root: Path, project: Path) -> list[DoxygenRun]:
    """Each way to run a Doxyfile of the repository. Those whose output is there come first."""
    doxyfiles = [
        path
        for path in files_to_push(root)
        if _NAME.fullmatch(path.name) and path.suffix not in _OTHER_SUFFIXES and path.is_file()
    ]
    runs = [
        DoxygenRun(doxyfile, directory, _read(doxyfile, directory, {}, frozenset()))
        for doxyfile in doxyfiles
        for directory in dict.fromkeys([doxyfile.parent, project, root])
    ]
    usable = (run for run in runs if run.settings and run.finds_its_input())
    return sorted(
        usable,
        key=lambda run: (not run.html.exists(), run.directory != run.doxyfile.parent, len(run.doxyfile.name)),
    )


def _read(file: Path, directory: Path, settings: Settings, including: frozenset[Path]) -> Settings:
    text = re.sub(r"\\[ \t]*\r?\n", " ", decode(file.read_bytes()))
    for name, appends, value in _SETTING.findall(text):
        words = [quoted or bare for quoted, bare in _WORD.findall(value)]
        settings[name] = [*settings.get(name, []), *words] if appends else words
        if name == "@INCLUDE":
            folders = [".", *settings.get("@INCLUDE_PATH", [])]
            candidates = ((directory / folder / " ".join(words)).resolve() for folder in folders)
            if included := next((c for c in candidates if c.is_file() and c not in including), None):
                _read(included, directory, settings, including | {included})
    return settings
