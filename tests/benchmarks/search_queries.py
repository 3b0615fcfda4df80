"""Queries as people type them, drawn from a tree's symbols, with what each should find.

A query is drawn for a name, and any symbol of that name (and scope, if it gives one) is the wanted result.
No query is dropped for being ambiguous, so the figures include misses that no ranking could avoid.
"""

import re
from dataclasses import dataclass
from itertools import islice
from posixpath import join
from string import ascii_lowercase

#: These must be first. The other forms must be among the first three.
CERTAIN_FORMS = (
    *("exact", "qualified", "dotted", "operator", "path"),
    *("inherited", "listed header", "title", "template", "call", "C function"),
)

_WORD = re.compile(r"[A-Z]+(?![a-z])|[A-Z]?[a-z]+|\d+")
_SOURCE_PAGE = re.compile(r"_8(?:c|cc|cpp|cxx)\.html#")
_HEADER_PAGE = re.compile(r"_8h\w*\.html#")
_PATH_KINDS = ("file", "directory")


@dataclass
class Query:
    form: str
    text: str
    name: str
    urls: set[str]
    #: If it is given, any page that has this phrase is the wanted result.
    phrase: str = ""


def draw_queries(symbols, count, draw):
    """Up to `count` queries of each form. A tree may have nothing of a form, such as no operators."""
    symbols = [
        symbol | _plain_names(symbol) | {"url": join(symbol["mount"], symbol["url"])} for symbol in symbols
    ]
    for form, spelling in _FORMS.items():
        drawn = ((symbol, spelling(symbol, draw)) for symbol in draw.sample(symbols, len(symbols)))
        for symbol, text in islice(((symbol, text) for symbol, text in drawn if text), count):
            yield Query(form, text, symbol["qualified"], _wanted(form, text, symbol, symbols))


def _wanted(form, text, symbol, symbols):
    if form == "phrase":
        described = {other["qualified"] for other in symbols if text in other["brief"]}
        return {other["url"] for other in symbols if other["qualified"] in described}
    if form == "typo, no prefix":  # Even with no typo, the query would fit all of these.
        ending = _without_prefix(symbol["name"]).lower()
        return {other["url"] for other in symbols if other["name"].lower().endswith(ending)}
    scoped = form in ("qualified", "dotted", "path") or (form == "operator" and "::" in text)
    tail = text.replace(".", "::") if form == "dotted" else text
    namesakes = [other for other in symbols if other["name"] == symbol["name"]]
    if form == "C function":
        namesakes = [other for other in namesakes if not _SOURCE_PAGE.search(other["url"])]
    if form == "template":
        return {other["url"] for other in namesakes if _has_tail(other["qualified"], symbol["qualified"])}
    return {other["url"] for other in namesakes if not scoped or _has_tail(other["qualified"], tail)}


def _plain_names(symbol):
    name, scope = symbol["name"], symbol["qualified"].removesuffix(symbol["name"])
    while "<" in scope and (shorter := re.sub(r"\s*<[^<>]*>", "", scope)) != scope:
        scope = shorter
    if not name.startswith("operator"):
        name = name.partition("<")[0].strip()
    return {"name": name, "qualified": scope + name}


def _has_tail(qualified, tail):
    return qualified == tail or qualified.endswith((f"::{tail}", f"/{tail}"))


def _tail(symbol, draw, separator):
    parts = symbol["qualified"].split(separator)
    return len(parts) > 1 and separator.join(parts[-draw.randint(2, len(parts)) :])


def _qualified(symbol, draw):
    return symbol["kind"] not in _PATH_KINDS and _tail(symbol, draw, "::")


def _dotted(symbol, draw):
    return (tail := _qualified(symbol, draw)) and tail.replace("::", ".")


def _operator(symbol, draw):
    special = re.match(r"operator\b|~", symbol["name"])
    return special and draw.choice([symbol["name"], _qualified(symbol, draw)])


def _template(symbol, _):
    parameters = [
        re.split(r"[ .]", code.partition("=")[0].strip())[-1] for code in symbol["template_parameters"]
    ]
    is_plain = parameters and symbol["name"].isidentifier() and all(map(str.isidentifier, parameters))
    return is_plain and f"{symbol['qualified']}<{', '.join(parameters)}>"


def _call(symbol, _):
    return symbol["kind"] == "function" and symbol["name"].isidentifier() and f"{symbol['name']}()"


def _c_function(symbol, _):
    is_global = symbol["kind"] == "function" and symbol["name"] == symbol["qualified"]
    return is_global and _HEADER_PAGE.search(symbol["url"]) and symbol["name"]


def _without_prefix(name):
    return name[word.end() :].lstrip("_") if (word := _WORD.match(name)) else ""


def _typo_without_prefix(name, draw):
    return len(ending := _without_prefix(name)) >= 8 and _typo(ending, draw)


def _phrase(symbol, draw):
    words = symbol["brief"].split()
    if len(words) < 6 or symbol["kind"] == "enumerator":  # Those are described under their enum.
        return None
    start = draw.randrange(len(words) - 4)
    return " ".join(words[start : start + 5])


def _long(form):
    """Nobody abbreviates a short name."""
    return lambda symbol, draw: re.fullmatch(r"\w{8,}", symbol["name"]) and form(symbol["name"], draw)


def _prefix(name, draw):
    return name[: draw.randint(len(name) * 2 // 3 + 1, len(name) - 1)]


def _middle(name, draw):
    return name[draw.randint(1, len(name) // 4) : -draw.randint(1, len(name) // 4)]


def _parts(name, draw):
    words = _WORD.findall(name)
    if len(words) < 3:
        return None
    del words[draw.randrange(len(words))]
    return " ".join(words).lower()


def _initials(name, _):
    words = _WORD.findall(name)
    return len(words) > 2 and "".join(word[0] for word in words).upper()


def _typo(name, draw):
    at, letter = draw.randrange(len(name) - 1), draw.choice(ascii_lowercase)
    edit = draw.choice(
        [name[at + 1], letter + name[at + 1], letter + name[at : at + 2], name[at + 1] + name[at]]
    )
    return name[:at] + edit + name[at + 2 :]


_FORMS = {
    "exact": lambda symbol, _: symbol["name"],
    "qualified": _qualified,
    "dotted": _dotted,
    "operator": _operator,
    "path": lambda symbol, draw: symbol["kind"] == "file" and _tail(symbol, draw, "/"),
    "any case": lambda symbol, _: symbol["name"] != symbol["name"].lower() and symbol["name"].lower(),
    "prefix": _long(_prefix),
    "middle": _long(_middle),
    "parts": _long(_parts),
    "initials": _long(_initials),
    "typo": _long(_typo),
    "filter": lambda symbol, _: f"{symbol['kind']}:{symbol['name']}",
    "phrase": _phrase,
    "template": _template,
    "call": _call,
    "C function": _c_function,
    "typo, no prefix": _long(_typo_without_prefix),
}
