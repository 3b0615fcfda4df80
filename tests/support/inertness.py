"""What a browser would run or load, found by parsing as it does."""

import re

from selectolax.lexbor import LexborHTMLParser

_ACTIVE_TAGS = {"script", "style", "iframe", "object", "embed", "link", "meta", "base", "form", "set"}
_ACTIVE_URL = re.compile(r"javascript:|vbscript:|data:", re.IGNORECASE)
_DROPPED_FROM_URLS = re.compile(r"[\0- ]")


def active_parts(html, within="body"):
    found = []
    for node in LexborHTMLParser(html).css(f"{within} *"):
        # Without JavaScript, our own drawing stands in an `object`.
        if node.tag in _ACTIVE_TAGS and node.parent.tag != "noscript":
            found.append(node.html[:200])
        for name, value in node.attributes.items():
            is_link = name.endswith("href") and _ACTIVE_URL.match(_DROPPED_FROM_URLS.sub("", value or ""))
            if is_link or re.fullmatch(r"on[a-z]+", name):
                found.append(node.html[:200])
    return found
