"""Pages that have only their head and their article. One script adds the rest of the theme to them all."""

import json
import re
from functools import cache
from html import escape
from importlib.resources import files
from typing import NamedTuple

from mkdocs_reforge.rendering.shell import CONTENT, MARKERS, OUTLINE, Shell, filled

_PARTS = re.compile(rf"(.*?</head>.*?<body\b[^>]*>)(.*)(<article\b.*?{CONTENT}.*?</article>)(.*)", re.DOTALL)


class _Parts(NamedTuple):
    """Each has text and markers by turns."""

    head: list[str]
    before: list[str]
    article: list[str]
    after: list[str]


@cache
def _parts(shell: Shell) -> _Parts | None:
    """None if an override of the theme has no `article`."""
    # Instant navigation would load such a page again after Back, and find no theme in it.
    found = _PARTS.fullmatch("".join(shell.pieces).replace('"navigation.instant"', '""'))
    return _Parts(*map(MARKERS.split, found.groups())) if found else None


def _markers(parts: _Parts) -> list[str]:
    return sorted({*parts.before[1::2], *parts.after[1::2]})


def theme_script(shells: tuple[Shell, Shell]) -> str:
    """For pages without an outline and with one."""
    themes = [parts and (_markers(parts), parts.before, parts.after) for parts in map(_parts, shells)]
    script = (files("mkdocs_reforge.site_templates") / "theme.js").read_text("utf-8")
    return f"{script}writeTheme({json.dumps(themes)});\n"


def page_without_theme(shell: Shell, values: dict[str, str], script: str) -> str:
    if not (parts := _parts(shell)):
        return shell.stamp(values)
    own = json.dumps([values[marker] for marker in _markers(parts)], ensure_ascii=False)
    own = own.replace("&", "&amp;").replace("'", "&#39;")
    return (
        f"{filled(parts.head, values)}<script src=\"{escape(script)}\" data-values='{own}'"
        f' data-theme="{int(bool(values[OUTLINE]))}"></script>'
        f"{filled(parts.article, values)}<script>reforgeFinish()</script></body></html>"
    )
