"""Finds the tokens of any language, with Pygments."""

from collections.abc import Iterator
from functools import cache

from pygments.lexer import Lexer
from pygments.lexers import find_lexer_class_for_filename
from pygments.lexers.special import TextLexer
from pygments.token import (
    STANDARD_TYPES,
    Error,
    Name,
    Operator,
    Punctuation,
    Text,
    _TokenType,
)

_UNCOLOURED = {Name, Name.Other, Operator, Punctuation, Text, Text.Whitespace, Error}


def classified(suffix: str, text: str) -> Iterator[tuple[str, str]]:
    """Each token, after its class. One that is not coloured has none."""
    tokens = _lexer(suffix).get_tokens_unprocessed(text)
    return ((_class_of(token), piece) for _, token, piece in tokens)


@cache
def _lexer(suffix: str) -> Lexer:
    return (find_lexer_class_for_filename(f"file.{suffix}") or TextLexer)()


@cache
def _class_of(token: _TokenType) -> str:
    if token in _UNCOLOURED:
        return ""
    while token not in STANDARD_TYPES and token.parent is not None:
        token = token.parent
    return STANDARD_TYPES[token]
