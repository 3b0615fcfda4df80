"""Colours source code with the classes that Material styles."""

import re
from functools import lru_cache
from html import escape
from itertools import groupby
from operator import itemgetter

from mkdocs_reforge.coverage.bodies import COMMENT

#: Longer lines are generated code, on which some lexers take minutes.
_LONGEST_LINE = 5000
#: The standard library's headers have no suffix.
_C_FAMILY = re.compile(r"|[ch](?:|[chp]|pp|xx|\+\+)|in[lco]|[it](?:pp|xx)|tcc|cpp[mh]|impl|cuh?|cl")
_TYPES = (
    r"auto|bool|char(?:\d*_t)?|double|float|int(?:\d+_t)?|long|short|signed|size_t|uint\d+_t|unsigned|void|"
    "wchar_t"
)
_KEYWORDS = (
    "alignas|alignof|asm|break|case|catch|class|co_await|co_return|co_yield|concept|const|const_cast|consteval|"
    "constexpr|constinit|continue|decltype|default|delete|do|dynamic_cast|else|enum|explicit|export|extern|false|"
    "final|for|friend|goto|if|inline|mutable|namespace|new|noexcept|nullptr|operator|override|private|protected|"
    "public|register|reinterpret_cast|requires|restrict|return|sizeof|static|static_assert|static_cast|struct|"
    "switch|template|this|thread_local|throw|true|try|typedef|typeid|typename|union|using|virtual|volatile|while"
)
#: Grouped by their first letter, which makes a word quicker to rule out.
_RESERVED = "|".join(
    f"{letter}(?:{'|'.join(word[1:] for word in words)})"
    for letter, words in groupby(sorted(f"{_TYPES}|{_KEYWORDS}".split("|")), itemgetter(0))
)
_RAW = r"(?:u8|[uUL])?R\""
_SIGNS = r"[^\w/\"'#]*+"
_CHARACTER = r"'(?:\\.|&(?:lt|gt|amp);|[^'\\\n]){1,10}'"
_DIRECTIVE = r"#[ \t]*+(?:include[ \t]*+&lt;(?:(?!&[lg]t;).)*+&gt;|[a-z]+)"
#: In escaped code of the C family: a stretch that is not coloured, and the token that follows it.
#: It marks what Doxygen marks, so that the two mix in one listing. Pygments is several times slower.
_C_TOKEN = re.compile(
    rf"({_SIGNS}(?:(?:[A-KM-QSTV-Z_]\w*+|(?!(?:{_RESERVED})\b|{_RAW})[^\W\d]\w*+"
    rf"|/(?![/*])|(?!{_CHARACTER}|{_DIRECTIVE})['#]){_SIGNS})*+)"
    rf"({COMMENT}|/\*[\s\S]*+|{_RAW}([^\s()\\]{{0,16}})\([\s\S]*?(?:\)\3\"|\Z)"
    r"|\d(?:[eEpP][+-]|'\w|[\w.])*+|\w++"
    rf"|\"(?:[^\"\\\n]++|\\[\s\S])*+\"?|{_CHARACTER}|{_DIRECTIVE}|\Z)"
)
_C_CLASSES = re.compile(
    rf"(?P<c>/)|(?P<m>\d)|(?P<cp>#)|(?P<s>['\"]|\w+\")|(?P<kt>(?:{_TYPES})$)|(?P<k>(?:{_KEYWORDS})$)|"
)


def colour_lines(suffix: str, lines: list[str]) -> list[str]:
    """Each line as safe HTML."""
    if max(map(len, lines), default=0) > _LONGEST_LINE:
        return _plain(lines)
    suffix, text = suffix.lower(), "\n".join(lines) + "\n"
    html = _colour_c(text) if _C_FAMILY.fullmatch(suffix) else _colour_other(suffix, text)
    coloured = html.split("\n")[:-1]
    # A few lexers drop or add text, and counts must never be beside the wrong line.
    return coloured if len(coloured) == len(lines) else _plain(lines)


def _plain(lines: list[str]) -> list[str]:
    return [escape(line, quote=False) for line in lines]


def _colour_c(text: str) -> str:
    found = _C_TOKEN.findall(escape(text, quote=False))
    return "".join([before + _c_span(token) for before, token, _ in found])


@lru_cache(maxsize=4096)
def _c_span(token: str) -> str:
    found = _C_CLASSES.match(token)
    return _span((found and found.lastgroup) or "", token)


def _colour_other(suffix: str, text: str) -> str:
    from mkdocs_reforge.coverage.lexers import classified  # Pygments is slow to import.

    return "".join([_span(name, escape(token, quote=False)) for name, token in classified(suffix, text)])


def _span(name: str, html: str) -> str:
    """It is closed at the end of each line."""
    if not name or html.isspace():
        return html
    start = f'<span class="{name}">'
    return (start + html.replace("\n", f"</span>\n{start}") + "</span>").replace(f"{start}</span>", "")
