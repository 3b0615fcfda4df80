"""Reads the totals of each file from the blobs of a committed report. These are calls, and run in workers."""

import posixpath
from collections import defaultdict
from collections.abc import Iterable

from msgspec import Struct

from mkdocs_reforge.coverage.paths import ProjectPaths
from mkdocs_reforge.coverage.spellings import group_spellings
from mkdocs_reforge.formats.cobertura.format import COBERTURA
from mkdocs_reforge.formats.cobertura.reader import read_cobertura, unpack_runs
from mkdocs_reforge.formats.cobertura.reading import origin_of
from mkdocs_reforge.formats.detection import kind_of
from mkdocs_reforge.formats.lcov.format import GENHTML, TRACEFILES
from mkdocs_reforge.formats.lcov.index_pages import read_index
from mkdocs_reforge.formats.lcov.tracefile import TraceSection, read_sections, split_tracefile
from mkdocs_reforge.formats.merging import merge_files
from mkdocs_reforge.formats.registry import FILE_FORMATS
from mkdocs_reforge.model.coverage import ParsedFile, Tally, Totals
from mkdocs_reforge.model.problems import InputError, Problem
from mkdocs_reforge.sources.commits import Blob, Repository
from mkdocs_reforge.sources.files import decode, unpacked


class FileTotals(Struct, frozen=True, array_like=True, gc=False):
    path: str
    origin: str
    totals: Totals


class Listed(Struct, array_like=True):
    """What an index page or some data files list. The paths of a page start at its folder."""

    files: list[FileTotals] = []
    #: Why it cannot be used, if it cannot.
    damage: str = ""
    #: The folders whose index pages it links to.
    folders: list[str] = []
    #: What the first page of a report gives as its total. None for other pages.
    lines: Tally | None = None


def read_index_pages(repository: Repository, blobs: list[Blob]) -> list[Listed | None]:
    """None stands for a page that genhtml did not write."""
    return [_read_page(blob.name, data) for blob, data in zip(blobs, repository.read(blobs), strict=True)]


def _read_page(name: str, data: bytes) -> Listed | None:
    try:
        if kind_of(data := unpacked(data)) not in GENHTML.page_marks:
            return None
        index = read_index(name, "", decode(data))
        _require_whole(index.problems)
    except InputError as error:
        return Listed(damage=str(error))
    files = [FileTotals(path, row.origin, row.totals) for path, row in index.files.items()]
    stated = None if index.header.path else (index.header.totals or Totals()).lines
    return Listed(files, "", index.folders, stated)


def read_data_files(repository: Repository, blobs: list[Blob]) -> Listed:
    """Tracefiles are merged. Cobertura XML is read only if there is none, as it may repeat them."""
    texts: dict[str, dict[str, str]] = defaultdict(dict)
    contents = list(repository.read(blobs))
    try:
        for blob, packed in zip(blobs, contents, strict=True):
            data = unpacked(packed)
            kind = kind_of(data)
            for each in FILE_FORMATS:
                if each.file_kind == kind:
                    texts[kind][blob.name] = decode(data)
                elif each.file_name.search(blob.name) and kind in ("other", "page"):
                    raise InputError(f"{blob.name} is not {each.description}")
        runs = _tracefiles(texts[TRACEFILES.file_kind]) or _cobertura(texts[COBERTURA.file_kind])
    except InputError as error:
        return Listed(damage=str(error))
    spellings = group_spellings(runs, {})
    files = []
    for origin, path in ProjectPaths(spellings, {}, "").published.items():
        merged = merge_files([runs[spelling] for spelling in spellings[origin]])
        files.append(FileTotals(path, origin, merged.coverage.totals))
    return Listed(files)


def _tracefiles(texts: dict[str, str]) -> dict[str, ParsedFile]:
    sections: dict[str, list[TraceSection]] = defaultdict(list)
    for name, text in texts.items():
        tracefile = split_tracefile(name, text)
        _require_whole(tracefile.problems)
        for origin, found in tracefile.by_path.items():
            sections[origin] += found
    files = {origin: read_sections(found) for origin, found in sections.items()}
    _require_whole(problem for file in files.values() for problem in file.problems)
    return files


def _cobertura(texts: dict[str, str]) -> dict[str, ParsedFile]:
    runs = defaultdict(list)
    for name, text in texts.items():
        report = read_cobertura(name, text)
        _require_whole(report.problems)
        for filename, parsed in report.files.items():
            runs[origin_of(filename, report.sources)].append(parsed)
    return {origin: unpack_runs(found) for origin, found in runs.items()}


def _require_whole(problems: Iterable[Problem]) -> None:
    if problem := next((problem for problem in problems if problem.lost), None):
        raise InputError(str(problem))


def files_of_report(pages: dict[str, Listed]) -> list[FileTotals]:
    """`pages` has the index of each folder. Only linked ones count, since a deployment may leave old ones."""
    tops = [folder for folder, page in pages.items() if page.lines is not None]
    top = min(tops, key=len, default="")
    if not tops or not all(f"{folder}/".startswith(posixpath.join(top, "")) for folder in tops):
        damage = next((page.damage for page in pages.values() if page.damage), "")
        raise InputError("it has several reports" if tops else damage or "the report has no first page")
    files: list[FileTotals] = []
    folders = [""]
    for folder in folders:
        if not (page := pages.get(posixpath.join(top, folder).rstrip("/"))):
            raise InputError(f"the index page of {folder} is missing")
        if page.damage:
            raise InputError(page.damage)
        prefix = posixpath.join(folder, "")
        files += (FileTotals(prefix + file.path, file.origin, file.totals) for file in page.files)
        folders += (prefix + inner for inner in page.folders if prefix + inner not in folders)
    found = sum(file.totals.lines.found for file in files)
    hit = sum(file.totals.lines.hit for file in files)
    if (stated := pages[top].lines or Tally()) != Tally(hit, found):
        cause = f"its first page counts {stated.hit:,} of {stated.found:,} lines"
        raise InputError(f"{cause}, but its files have {hit:,} of {found:,}")
    return files
