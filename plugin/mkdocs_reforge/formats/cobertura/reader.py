"""Reads one Cobertura file, as a stream and without expanding any entity."""

import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from xml.parsers import expat

from msgspec import Struct, msgpack

from mkdocs_reforge.formats.lcov.values import read_count, read_line_number
from mkdocs_reforge.formats.merging import add, merge_files
from mkdocs_reforge.model.coverage import Branch, Count, FileCoverage, Function, ParsedFile, Totals
from mkdocs_reforge.model.problems import InputError, Problem

#: A line states only how many branches it has, so a few bytes could otherwise ask for any amount of memory.
_MOST_BRANCHES_OF_A_LINE, _MOST_BRANCHES = 10_000, 5_000_000
_MOST_PROBLEMS = 20
_CONDITIONS = re.compile(r"\(\s*(\d{1,9})\s*/\s*(\d{1,9})\s*\)")
#: The class that C# makes of an async method or an iterator.
_STATE_MACHINE = re.compile(r"[/.]<(\w+)>d(?:__\d+)?(?:`\d+|<[^<>]*>)?$")
_PARAMETERS = re.compile(r"\(.*\)(?: ?(?:const|volatile|&))*")

Attributes = dict[str, str]


class Cobertura(Struct):
    #: The folders that the names of its files start at.
    sources: list[str]
    #: Each `ParsedFile` stays packed while it passes through the parent process.
    files: dict[str, bytes]
    problems: list[Problem]


@dataclass
class _LineElement:
    number: int
    hits: Count
    #: Whether each of its branches was taken, by its name.
    branches: dict[str, bool]


@dataclass
class _MethodElement:
    name: str
    hits: Count | None
    lines: list[_LineElement] = field(default_factory=list)


@dataclass
class _ClassElement:
    name: str
    filename: str
    lines: list[_LineElement] = field(default_factory=list)
    methods: list[_MethodElement] = field(default_factory=list)


def read_cobertura(name: str, text: str) -> Cobertura:
    reader = _XmlReader(name)
    try:
        reader.parser.Parse(text.lstrip(), True)
    except expat.ExpatError as error:
        cause = expat.ErrorString(error.code)
        raise InputError(f"is cut short or is not well-formed XML: {cause} at line {error.lineno}") from error
    # Microsoft's tools list each line of a class once, but their totals count it once for each method.
    owners = [owner for classes in reader.classes.values() for owner in classes]
    in_classes = sum(len(owner.lines) for owner in owners)
    in_methods = sum(len(method.lines) for owner in owners for method in owner.methods)
    by_method = str(in_classes) != reader.stated.get("lines-valid") == str(in_methods)
    files = {filename: _parsed(classes, by_method) for filename, classes in reader.classes.items()}
    totals = sum((file.coverage.totals for file in files.values()), Totals())
    if not totals.lines.found:
        reader.problems.append(Problem(name, "measures nothing: it has no counts"))
    else:
        reader.problems += _disagreements(name, reader.stated, totals)
    sources = list(dict.fromkeys(filter(None, map(str.strip, reader.sources))))
    return Cobertura(sources, {path: msgpack.encode(file) for path, file in files.items()}, reader.problems)


def unpack_runs(runs: list[bytes]) -> ParsedFile:
    return merge_files([msgpack.decode(run, type=ParsedFile) for run in runs])


class _XmlReader:
    def __init__(self, name: str) -> None:
        self.name = name
        self.sources: list[str] = []
        self.stated: Attributes = {}
        self.classes: defaultdict[str, list[_ClassElement]] = defaultdict(list)
        self.problems: list[Problem] = []
        self._class: _ClassElement | None = None
        self._method: _MethodElement | None = None
        self._branches = 0
        self.parser = expat.ParserCreate()
        self.parser.StartElementHandler = self._start
        self.parser.EndElementHandler = self._end
        self.parser.EntityDeclHandler = _refuse_entity

    def _start(self, tag: str, attributes: Attributes) -> None:
        try:
            if tag == "line" and self._class:
                (self._method or self._class).lines.append(self._line(attributes))
            elif tag == "method" and self._class:
                self._method = _MethodElement(_method_name(self._class, attributes), None)
                self._class.methods.append(self._method)
                self._method.hits = _count(attributes["hits"]) if "hits" in attributes else None
            elif tag == "class":
                self._class = _ClassElement(attributes.get("name", ""), attributes["filename"])
                self.classes[self._class.filename].append(self._class)
            elif tag == "source":
                self.sources.append("")
                self.parser.CharacterDataHandler = self._source_text
            elif tag == "coverage":
                self.stated = attributes
        except (KeyError, ValueError):
            if len(self.problems) < _MOST_PROBLEMS:
                cause = f"malformed <{tag}> element is left out"
                self.problems.append(Problem(self.name, cause, self.parser.CurrentLineNumber))

    def _end(self, tag: str) -> None:
        if tag == "method":
            self._method = None
        elif tag == "class":
            self._class = None
        elif tag == "source":
            self.parser.CharacterDataHandler = None

    def _source_text(self, text: str) -> None:
        self.sources[-1] += text

    def _line(self, attributes: Attributes) -> _LineElement:
        line = _LineElement(read_line_number(attributes["number"]), _count(attributes["hits"]), {})
        if stated := _CONDITIONS.search(attributes.get("condition-coverage", "")):
            taken, found = int(stated[1]), int(stated[2])
            if not taken <= found <= _MOST_BRANCHES_OF_A_LINE:
                raise ValueError(stated[0])
            self._branches += found
            if self._branches > _MOST_BRANCHES:
                raise InputError(f"has more than the limit of {_MOST_BRANCHES:,} branches")
            line.branches = {str(index): index < taken for index in range(found)}
        return line


def _refuse_entity(name: str, *_: object) -> None:
    raise InputError(f"declares the XML entity {name!r}. Cobertura needs none, and none is expanded")


def _count(text: str) -> Count:
    if (count := read_count(text)) < 0:
        raise ValueError(text)
    return count


def _method_name(owner: _ClassElement, attributes: Attributes) -> str:
    """gcovr's classes are files, and its methods have their scopes. Elsewhere the class is the scope."""
    name, signature = attributes["name"], attributes.get("signature", "")
    # gcovr gives every C function an empty list, and a JVM descriptor is not readable.
    if not _PARAMETERS.fullmatch(signature) or (signature == "()" and owner.filename.endswith(".c")):
        signature = ""
    if not owner.name or class_name(owner.name).endswith(class_name(re.split(r"[/\\]", owner.filename)[-1])):
        return name + signature
    if name == "MoveNext" and _STATE_MACHINE.search(owner.name):
        return _STATE_MACHINE.sub(r".\1", owner.name).replace("/", ".")
    # The names that a compiler makes for lambdas have angle brackets, which are not template arguments.
    return re.sub("[<>]", "", f"{owner.name.replace('/', '.')}.{name}") + signature


def class_name(filename: str) -> str:
    """The name of a class that stands for a whole file."""
    return re.sub(r"\W", "_", filename)


def _parsed(classes: list[_ClassElement], by_method: bool) -> ParsedFile:
    """A line is listed again for each instantiation or lambda on it, and producers count it each time."""
    counts: defaultdict[int, list[Count]] = defaultdict(list)
    coverage = FileCoverage(Totals())
    for owner in classes:
        in_methods = [line for method in owner.methods for line in method.lines]
        for line in in_methods if by_method else owner.lines or in_methods:
            block = len(counts[line.number])
            counts[line.number].append(line.hits)
            coverage.branches += (
                Branch(line.number, block, name, int(taken) if taken or line.hits else None, is_counted=False)
                for name, taken in line.branches.items()
            )
    for number, hits in sorted(counts.items()):
        coverage.lines[number] = add(0, sum(hits))
        if len(hits) > 1:
            coverage.repeats[number] = hits
    coverage.branches.sort(key=lambda branch: (branch.line, branch.block))
    coverage.functions = _functions([method for owner in classes for method in owner.methods])
    coverage.totals = coverage.recounted()
    return ParsedFile(coverage)


def _functions(methods: list[_MethodElement]) -> list[Function]:
    """A method has no count of its own, so that of its first line that ran is taken."""
    functions = []
    # gcovr lists no lines for some instantiations, and then nothing says whether they ran.
    for method in (method for method in methods if method.lines or method.hits is not None):
        if method.name.startswith("<unknown function"):  # Where gcovr puts the lines that no function has.
            continue
        lines = sorted(method.lines, key=lambda line: line.number)
        calls = next((line.hits for line in lines if line.hits), 0) if method.hits is None else method.hits
        # Some producers list only a method's first line.
        first, last = lines[0].number if lines else 0, lines[-1].number if len(lines) > 1 else 0
        functions.append(Function(method.name, calls, first, last))
    return sorted(functions, key=lambda function: (function.line, function.name))


def _disagreements(name: str, stated: Attributes, totals: Totals) -> Iterator[Problem]:
    for kind, tally in (("lines", totals.lines), ("branches", totals.branches)):
        hit, found = stated.get(f"{kind}-covered", ""), stated.get(f"{kind}-valid", "")
        if hit.isdecimal() and found.isdecimal() and (hit, found) != (str(tally.hit), str(tally.found)):
            cause = f"states {hit[:20]} of {found[:20]} {kind}, but lists {tally.hit} of {tally.found}"
            yield Problem(name, f"{cause}, which are used", lost=False)
