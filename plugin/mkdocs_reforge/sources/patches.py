"""The lines that a change adds, from a unified diff or from git."""

import os
import re
from collections.abc import Iterator
from pathlib import Path

from mkdocs_reforge.model.problems import BuildError, InputError
from mkdocs_reforge.sources.files import decode, read_unpacked
from mkdocs_reforge.sources.git import GitError, fetch_command, find_commit, git_bytes, git_text, is_shallow

#: The text of each added line, by its file's new path and its number there.
AddedLines = dict[str, dict[int, str]]

_HUNK = re.compile(r"@@ -\d+(?:,(\d{1,9}))? \+(\d{1,9})(?:,(\d{1,9}))? @@")
_ESCAPE = re.compile(rb"\\([0-3][0-7]{2}|.)")
_ESCAPES = {b"t": b"\t", b"n": b"\n", b"r": b"\r"}
#: The user's configuration and the change's own `.gitattributes` must not alter the diff.
_DIFF = (
    "diff --unified=0 --find-renames -l0 --text --no-color --no-ext-diff --no-textconv --no-relative"
    " --ignore-submodules --src-prefix=a/ --dst-prefix=b/"
)
_FETCH_HISTORY = "Run `git fetch --unshallow origin`. In GitHub Actions, set `fetch-depth: 0` on the checkout"


def read_change(ref_or_diff: str, folder: Path) -> AddedLines:
    """What a diff file adds, or what the working tree in `folder` adds since its merge base with a ref."""
    try:
        if os.path.exists(ref_or_diff) and not os.path.isdir(ref_or_diff):  # noqa: PTH110, PTH112
            if not (text := decode(read_unpacked(ref_or_diff))).strip():
                raise InputError("is an empty diff. Check that `git diff` worked, or give a git ref")
            return parse_diff(text)
        diff = git_bytes(folder, *_DIFF.split(), _merge_base(ref_or_diff, folder), "--")
        return parse_diff(diff.decode(errors="replace"))
    except InputError as error:
        raise BuildError(f"{ref_or_diff}: {error}") from error


def _merge_base(ref: str, folder: Path) -> str:
    if not (commit := find_commit(folder, ref)):
        try:
            git_text(folder, "rev-parse")
        except GitError as error:
            raise InputError(f"is not a file, and cannot be looked up as a git ref: {error}") from error
        fetch = fetch_command(folder, ref, with_history=True)
        raise InputError(
            f"is neither a file nor a commit of this clone. If it is a git ref, run `{fetch}`."
            " In GitHub Actions, set `fetch-depth: 0` on the checkout"
        )
    try:
        return git_text(folder, "merge-base", commit, "HEAD")
    except GitError as error:
        shallow = f"this clone is shallow, and lacks the commit where HEAD branched from it. {_FETCH_HISTORY}"
        raise InputError(shallow if is_shallow(folder) else "has no commit in common with HEAD") from error


def parse_diff(text: str) -> AddedLines:
    end = "\n" if "\n" in text else "\r"  # Otherwise a lone CR is part of a line, as it is for git.
    rows = enumerate(text.removesuffix(end).split(end), 1)
    added: AddedLines = {}
    old, new, is_diff = "", "", not text.strip()
    for number, row in rows:
        if row.startswith("diff --git "):  # Only this shows the old prefix of a new file.
            is_diff, old = True, row.removeprefix("diff --git ").lstrip('"')
        elif row.startswith("--- ") and not (row.startswith("--- /dev/null") and old):
            old = _header_path(row)
        elif row.startswith("+++ "):
            new = _without_prefix(old, _header_path(row))
            if new in added and new != "/dev/null":
                raise InputError(f"changes {new} twice. Give one diff of the whole change, not a series")
            added[new], old = {}, ""
        elif row.startswith("@@@"):
            raise InputError("is the combined diff of a merge. Give a diff against one parent")
        elif row.startswith("@@ ") and new:
            is_diff = True
            added[new] |= _read_hunk(number, row, rows)
    if not is_diff:
        raise InputError("is not a unified diff. Make one with `git diff --no-color`")
    return {path: lines for path, lines in added.items() if lines}


def _read_hunk(start: int, header: str, rows: Iterator[tuple[int, str]]) -> dict[int, str]:
    """Its header counts its lines, so a line of code such as `++ i` is never taken for a header."""
    if not (counts := _HUNK.match(header)):
        raise InputError(f"has a malformed hunk header at line {start}")
    old_left, line, new_left = map(int, counts.groups("1"))
    added = {}
    while old_left or new_left:
        row = next(rows, (0, "end"))[1].removesuffix("\r") or " "  # Editors strip a lone space.
        if row[0] == "+":
            added[line] = row[1:]
        old_left -= row[0] in " -"
        new_left -= row[0] in " +"
        line += row[0] in " +"
        if row[0] not in " +-\\" or min(old_left, new_left) < 0:
            raise InputError(f"is cut short or was edited: the hunk at line {start} has the wrong length")
    return added


def _header_path(row: str) -> str:
    def unescaped(found: re.Match[bytes]) -> bytes:
        return bytes([int(found[1], 8)]) if len(found[1]) > 1 else _ESCAPES.get(found[1], found[1])

    path = row[4:].partition("\t")[0].rstrip("\r ")
    return decode(_ESCAPE.sub(unescaped, path[1:-1].encode())) if path.startswith('"') else path


def _without_prefix(old: str, new: str) -> str:
    """Removes git's prefix, such as `b/`, or the folder by which the two sides differ."""
    (old_top, _, old_rest), (top, _, rest) = old.partition("/"), new.partition("/")
    is_git = top != old_top and len(top) == 1 and (len(old_top) == 1 or (top, old_top) == ("b", ""))
    return rest if top and rest and (is_git or (old_top != top and old_rest == rest)) else new
