"""Text as Markdown, in which the input's text stays text."""

import re

_SPECIAL = re.compile(r"[\\`*\[\]{<>|~^$]|&(?=#|\w+;)|(?<![^\W_])_|_(?![^\W_])|:(?=[a-z][a-z\d_+-]*:)|!$")
_ENTITIES = {"<": "&lt;", ">": "&gt;", "&": "&amp;"} | {char: f"&#{ord(char)};" for char in "|~^$:"}


def escaped(text: str) -> str:
    return _SPECIAL.sub(lambda found: _ENTITIES.get(found[0]) or f"\\{found[0]}", text)


def fenced(code: str, language: str) -> str:
    fence = "`" * max([3, *(len(run) + 1 for run in re.findall("`{3,}", code))])
    return f"{fence}{language}\n{code.rstrip()}\n{fence}"


def code_span(text: str) -> str:
    """A bar would end a table's cell."""
    return (
        f"<code>{escaped(text)}</code>" if "`" in text or "|" in text or text.endswith("\\") else f"`{text}`"
    )
