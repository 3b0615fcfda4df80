"""HTML that a reader has made safe. Its links are relative to the page that it came from."""

import re
from html import unescape
from typing import TypeAlias

Html: TypeAlias = str

TAG = re.compile(r"<[^>]*>")


def plain(html: Html) -> str:
    """Its text, on one line."""
    return " ".join(unescape(TAG.sub("", html) if "<" in html else html).split())
