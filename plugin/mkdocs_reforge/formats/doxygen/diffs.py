"""Unified diffs, intact or flattened to one line by a web viewer."""

import re
from collections.abc import Iterator

from msgspec import Struct

from mkdocs_reforge.model.problems import InputError

_COUNT = r"([0-9]{1,9})(?:,([0-9]{1,9}))?"
_HEADER = re.compile(
    r"(?<!\S)---[ ](?P<old>[^\n]{1,500}?)\s+\+\+\+[ ](?P<new>[^\n]{1,500}?)\s+(?=@@[ ]-)"
    rf"|(?<!\S)@@[ ]-{_COUNT}[ ]\+{_COUNT}[ ]@@"
    r"|(?<!\S)diff[ ]--git[ ]"
)
_STRING = r'"(?:[^"\\]|\\.)*+"'
_VALUE = rf"(?:{_STRING}|null)"
#: The label and the link of a navtree's entry.
ENTRY = re.compile(rf"\[\s*({_STRING}),\s*({_VALUE}),\s*(?:{_VALUE}\s*\]|\[)")
#: The lines of maps and navtree arrays. In a flattened diff, only their shape shows where each starts.
_FLAT_LINE = re.compile(
    rf"""([-+]?)\s?(
        <(?:[^<>"]|"[^"]*+")*+>
      | \[\s*{_STRING},\s*{_VALUE},\s*(?:{_VALUE}\s*\],?|\[)
      | var\s\w+\s=
      | \](?:\s\](?!;))?[,;]?
      | \[
    )""",
    re.VERBOSE,
)


class FileChange(Struct):
    """Both sides of one file, as far as the diff shows them."""

    name: str
    old: str
    new: str
    #: False if the diff is known to skip lines. It may still end before the file does.
    continuous: bool = True


def read_diff(text: str) -> list[FileChange]:
    text = re.sub(r"\r\n?", "\n", text)
    changes: list[FileChange] = []
    headers = list(_HEADER.finditer(text))
    shown = 0
    for header, following in zip(headers, [*headers[1:], None], strict=False):
        if header["new"]:
            changes.append(FileChange(_name(header["new"]) or _name(header["old"]), "", ""))
            shown = 0
        elif header[3]:
            if not changes:
                changes.append(FileChange("", "", ""))
            start, counts = int(header[3]), (int(header[4] or 1), int(header[6] or 1))
            body = text[header.end() : following.start() if following else None]
            old, new = _sides(_marked_lines(body, start), *counts)
            change = changes[-1]
            change.old += "".join(old)
            change.new += "".join(new)
            change.continuous &= start <= shown + 1 and (len(old), len(new)) == counts
            shown += len(old)
    if not changes:
        raise InputError("is not a unified diff: it has no `@@` line")
    return changes


def _name(label: str) -> str:
    path = label.split("\t")[0].strip().strip('"')
    return "" if path == "/dev/null" else re.sub(r"^[ab]/", "", path)


def _marked_lines(body: str, start: int) -> Iterator[tuple[str, str]]:
    first, _, rest = body.partition("\n")
    flat = _FLAT_LINE.findall(first)
    if any(mark for mark, _ in flat):
        # Git repeats the nearest heading after `@@`.
        yield from flat[1:] if start > 1 and flat[0][1].startswith("var") and not flat[0][0] else flat
        return
    for line in rest.removesuffix("\n").split("\n"):
        if line.startswith(("+", "-")):
            yield line[0], line[1:]
        elif not line.startswith("\\"):
            yield "", line.removeprefix(" ")


def _sides(lines: Iterator[tuple[str, str]], old_count: int, new_count: int) -> tuple[list[str], list[str]]:
    """Whatever follows the counted lines, such as a page's footer, is not part of the hunk."""
    old: list[str] = []
    new: list[str] = []
    for mark, line in lines:
        if len(old) >= old_count and len(new) >= new_count:
            break
        if mark != "+":
            old.append(line + "\n")
        if mark != "-":
            new.append(line + "\n")
    return old, new
