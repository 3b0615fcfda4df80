"""Reads the lines of a source listing without the HTML parser, if they are exactly as Doxygen writes them.

Listings are half of a large tree's bytes. Any other markup in one is left to the parser.
"""

import re
from typing import NamedTuple

from mkdocs_reforge.formats.doxygen.pages.code import listing_from
from mkdocs_reforge.formats.doxygen.pages.tags import code_tags
from mkdocs_reforge.model.pages import Listing

_LONGEST_HEADER = 30_000
_START = '<div class="fragment">'
_END = "</div><!-- fragment --></div><!-- contents -->"
_LINK = r'<a class="[a-z_ ]++" href="[\w./#-]++"(?: title="[^"<>]*+")?+>[^<]*+</a>[^<]*+'
_COLOURED = rf'<span class="[a-z]++">[^<]*+(?:{_LINK})*+</span>[^<]*+'
_LINE = re.compile(
    r'<div class="line"><a (?:id="l\d++" )?+name="l(\d++)"></a>'
    rf'<span class="lineno">[^<]*+(?:{_LINK})?+</span>(?:&#160;|\xa0)?+'
    rf"([^<]*+(?:{_COLOURED}|{_LINK})*+)</div>\n"
    r'(?:<div class="foldopen"[^<>]*+>\n|</div>\n)*+',
    re.ASCII,
)
_TOOLTIPS = re.compile(r'(?:<div class="ttc" .*+(?<=</div></div>)\n)*+')
#: The parser would write these as characters.
_ENTITIES = {"&quot;": '"', "&#39;": "'", "&#160;": " ", "\xa0": " "}
_OTHER_ENTITY = re.compile("&(?!lt;|gt;|amp;)")


class PlainListing(NamedTuple):
    listing: Listing
    #: The page with only the first of its lines, for the parser to read the rest from.
    frame: str


def read_plain_listing(text: str, depth: int) -> PlainListing | None:
    if (start := text.find(_START, 0, _LONGEST_HEADER)) < 0:
        return None
    start += len(_START)
    if not (first := _LINE.match(text, start)) or (end := text.rfind(_END, start)) < 0:
        return None
    pieces = _LINE.split(text[start:end])
    if not _TOOLTIPS.fullmatch(pieces.pop()) or any(pieces[::3]):
        return None
    code = "\0".join(pieces[2::3])
    if code.count("<") != code.count(">") or "\0" in text or "\r" in code:
        return None
    code = code_tags(depth)(code)
    for entity, character in _ENTITIES.items():
        code = code.replace(entity, character)
    if _OTHER_ENTITY.search(code):
        return None
    return PlainListing(listing_from(pieces[1::3], code), f"{text[: first.end(2)]}</div>{text[end:]}")
