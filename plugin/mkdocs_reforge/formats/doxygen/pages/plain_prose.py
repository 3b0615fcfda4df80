"""Recognises prose that the sanitiser would leave as it is. Most is, and checking takes a fifth of the time.

It has only a few harmless tags, spelled as we write them, each closed and in a place where HTML allows it.
"""

import re
from functools import cache


def _element(tags: str, content: str) -> str:
    return "|".join(f'<{tag}(?: class="[a-z -]++")?+>{content}</{tag}>' for tag in tags.split())


def _text_with(*elements: str) -> str:
    return rf"[^<]*+(?:(?:{'|'.join(elements)})[^<]*+)*+"


def _only(*elements: str) -> str:
    return rf"[ \n]*+(?:(?:{'|'.join(elements)})[ \n]*+)*+"


#: Its address has no scheme.
_LINK = r'<a href="[\w./#-]++">[^<]*+</a>'
_PHRASES = _LINK, "<br>", _element("code b em span", _text_with(_LINK))
_LINE = _text_with(*_PHRASES)
_ROWS = _only(_element("tr", _only(_element("td th", _LINE))))
_BLOCKS = (
    _element("p h3", _LINE),
    *_PHRASES,
    _element("table", _only(_element("tbody", _ROWS))),
    _element("ul", _only(_element("li", _LINE))),
)
_DEFINITIONS = _element("dl", _only(_element("dt", _LINE), _element("dd", _text_with(*_BLOCKS))))
_PROSE = _text_with(*_BLOCKS, _DEFINITIONS, _element("div", _text_with(*_BLOCKS, _DEFINITIONS)))
_OTHER_ENTITY = re.compile("&(?!lt;|gt;|amp;|nbsp;)")


def is_plain_prose(html: str) -> bool:
    """`html` is the parser's own writing, with its tags translated."""
    return bool(_prose().fullmatch(html)) and not _OTHER_ENTITY.search(html)


@cache
def _prose() -> re.Pattern[str]:
    """It is slow to compile, and a build from the cache does without it."""
    return re.compile(_PROSE, re.ASCII)
