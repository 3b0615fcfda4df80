"""The paths that coverage data gives for its source files."""

import posixpath
import re

from mkdocs_reforge.model.problems import InputError

MAX_PATH_DEPTH = 100
MAX_NAME_BYTES = 240

_ROOT = re.compile(r"^(?:file:/*(?=/))?(?:/*\?)?/?([A-Za-z]):(?=/)|^file:/*(?=/)")


def normalised_path(written: str) -> str:
    path = written.strip().replace("\\", "/")
    path = posixpath.normpath(_ROOT.sub(lambda root: f"{root[1].upper()}:" if root[1] else "", path))
    names = path.split("/")
    if names[-1] in ("", ".", ".."):
        raise InputError("names no file")
    if len(names) > MAX_PATH_DEPTH or any(len(name.encode()) > MAX_NAME_BYTES for name in names):
        raise InputError(f"is past the limit of {MAX_PATH_DEPTH} folders or {MAX_NAME_BYTES} bytes a name")
    return path
