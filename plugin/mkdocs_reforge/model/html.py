"""HTML that a reader has made safe. Its links are relative to the page that it came from."""

import re
from html import unescape
from typing import TypeAlias

Html: TypeAlias = str

TAG = re.compile(r"<[^>]*+>")
#: Many times faster than `plain`, for ruling out that there is no text.
starts_with_word = re.compile(r"(?:<[^>]*+>)*+\w").match
#: In a line of a listing.
CODE_COMMENT = re.compile(r'<span class="c">.*?</span>')


def plain(html: Html) -> str:
    """Its text, on one line."""
    text = TAG.sub("", html) if "<" in html else html
    if "&" in text:  # Nearly all are one of these, which `unescape` is slow at.
        text = text.replace("&lt;", "<").replace("&gt;", ">").replace("&nbsp;", " ")
        text = text.replace("&amp;", "&") if text.count("&") == text.count("&amp;") else unescape(text)
    return " ".join(text.split())


def cut(pattern: re.Pattern[str], html: str) -> tuple[str, list[str]]:
    """The HTML without a pattern's matches, and the one group of each."""
    pieces = pattern.split(html)
    return "".join(pieces[::2]), pieces[1::2]
