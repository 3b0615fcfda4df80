"""Colours source code with the classes that Material styles."""

import re
from functools import cache
from html import escape

from pygments.lexer import Lexer, RegexLexer
from pygments.lexers import find_lexer_class_for_filename
from pygments.lexers.special import TextLexer
from pygments.token import (
    STANDARD_TYPES,
    Comment,
    Error,
    Keyword,
    Name,
    Number,
    Operator,
    Punctuation,
    String,
    Text,
    _TokenType,
)

#: Longer lines are generated code, on which some lexers take minutes.
_LONGEST_LINE = 5000
#: The standard library's headers have no suffix.
_C_FAMILY = re.compile(r"|[ch](?:|[chp]|pp|xx|\+\+)|in[lco]|[it](?:pp|xx)|tcc|cpp[mh]|impl|cuh?|cl")
_TYPES = r"auto|bool|w?char(?:\d*_t)?|double|float|int|long|short|signed|unsigned|void|size_t|u?int\d+_t"
_KEYWORDS = (
    "alignas|alignof|asm|break|case|catch|class|co_await|co_return|co_yield|concept|const|const_cast|consteval|"
    "constexpr|constinit|continue|decltype|default|delete|do|dynamic_cast|else|enum|explicit|export|extern|false|"
    "final|for|friend|goto|if|inline|mutable|namespace|new|noexcept|nullptr|operator|override|private|protected|"
    "public|register|reinterpret_cast|requires|restrict|return|sizeof|static|static_assert|static_cast|struct|"
    "switch|template|this|thread_local|throw|true|try|typedef|typeid|typename|union|using|virtual|volatile|while"
)
_UNCOLOURED = {Name, Name.Other, Operator, Punctuation, Text, Text.Whitespace, Error}
_RAW = r"(?:u8|[uUL])?R\""


class _CFamilyLexer(RegexLexer):
    """Marks what Doxygen marks, so that the two mix in one listing.

    Pygments' own C++ lexer also looks for declarations, which makes it several times slower.
    """

    tokens = {  # noqa: RUF012
        "root": [
            (rf"(?:[^\w/\"'#]+|(?!(?:{_TYPES}|{_KEYWORDS})\b|{_RAW})[^\W\d]\w*)++", Text),
            (rf"(?:{_KEYWORDS})\b", Keyword),
            (rf"(?:{_TYPES})\b", Keyword.Type),
            (r"//(?:\\\n|.)*+|/\*[\s\S]*?(?:\*/|\Z)", Comment),
            (r"\d(?:[eEpP][+-]|'\w|[\w.])*+", Number),
            (r"#[ \t]*(?:include[ \t]*<[^<>\n]*>|[a-z]+)", Comment.Preproc),
            (rf"{_RAW}([^\s()\\]{{0,16}})\([\s\S]*?(?:\)\1\"|\Z)", String),
            (r"\"(?:\\[\s\S]|[^\"\\\n])*+\"?|'(?:\\.|[^'\\\n]){1,10}'", String),
            (r"[\s\S]", Text),
        ]
    }


def colour_lines(suffix: str, lines: list[str]) -> list[str]:
    """Each line as safe HTML."""
    if max(map(len, lines), default=0) > _LONGEST_LINE:
        return _plain(lines)
    pieces = []
    for _, token, text in _lexer(suffix.lower()).get_tokens_unprocessed("\n".join(lines) + "\n"):
        html = escape(text, quote=False)
        if (start := _start_tag(token)) and not text.isspace():
            html = start + html.replace("\n", f"</span>\n{start}") + "</span>"
            html = html.replace(f"{start}</span>", "")
        pieces.append(html)
    coloured = "".join(pieces).split("\n")[:-1]
    # A few lexers drop or add text, and counts must never be beside the wrong line.
    return coloured if len(coloured) == len(lines) else _plain(lines)


def _plain(lines: list[str]) -> list[str]:
    return [escape(line, quote=False) for line in lines]


@cache
def _lexer(suffix: str) -> Lexer:
    if _C_FAMILY.fullmatch(suffix):
        return _CFamilyLexer()
    return (find_lexer_class_for_filename(f"file.{suffix}") or TextLexer)()


@cache
def _start_tag(token: _TokenType) -> str:
    if token in _UNCOLOURED:
        return ""
    while token not in STANDARD_TYPES and token.parent is not None:
        token = token.parent
    return f'<span class="{STANDARD_TYPES[token]}">' if STANDARD_TYPES[token] else ""
