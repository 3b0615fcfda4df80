"""What Doxygen's file names spell."""

import re

_ESCAPES = {
    "_": "_",
    **dict(zip("123456789", ":/<>*&|.!", strict=True)),
    **{
        f"0{code}": char
        for code, char in zip("0123456789abcdefghijkl", ", {}?^%()+=$\\@][#\"~';`", strict=True)
    },
}
_ESCAPE = re.compile(r"((?:_x[0-9A-F]{2})+)|_(0[0-9a-l]|[_1-9a-z])")


def unescape(stem: str) -> str:
    """`ns_1_1_task_8h` is `ns::Task.h`."""
    return _ESCAPE.sub(_unescaped, stem)


def _unescaped(match: re.Match[str]) -> str:
    if match[1]:
        return bytes.fromhex(match[1].replace("_x", "")).decode(errors="replace")
    return _ESCAPES.get(match[2]) or match[2].upper()
