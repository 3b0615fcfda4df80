"""What genhtml's file names tell."""

import re
from typing import Literal

Role = Literal["source", "functions", "frame", "index", "descriptions"]

_ROLES: dict[Role, str] = {
    "source": r"(.+)\.gcov",
    "frame": r"(.+)\.gcov\.(?:frameset|overview)",
    "functions": r"(.+)\.func(?:-sort)?(?:-\w)?",
    "index": r"(?:(.+)/)?index(?:-[\w-]+)?",
    "descriptions": r"()descriptions",
}


def role_of(name: str) -> tuple[Role, str] | None:
    """What a page shows, and the path of the file or directory that it is about."""
    for role, pattern in _ROLES.items():
        if match := re.fullmatch(rf"{pattern}\.\w+", name, re.IGNORECASE):
            return role, match[1] or ""
    return None
