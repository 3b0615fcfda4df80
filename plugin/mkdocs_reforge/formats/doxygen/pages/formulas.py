"""TeX to MathML, with the macros that a page defines."""

import re
from functools import cache, lru_cache, reduce
from html import escape, unescape
from itertools import islice
from typing import NamedTuple

import pyjson5
from math_core import LatexError, LatexToMathML

#: The converter's stack overflows on very deep nesting.
MAX_TEX_LENGTH = 8000
#: A macro may call itself.
_MAX_EXPANSIONS = 500


class Macro(NamedTuple):
    name: str
    body: str
    parameters: int = 0


#: What MathJax knows and the converter does not.
_COMMON_MACROS = (
    *(Macro(name, r"\text{#1}", 1) for name in ("mbox", "hbox")),
    *(Macro(name, r"\dots") for name in ("hdots", "dotsc", "dotso")),
    *(Macro(name, r"\cdots") for name in ("dotsb", "dotsm", "dotsi")),
    *(Macro(name, r"\begin{matrix}#1\end{matrix}", 1) for name in ("matrix", "substack")),
    *(Macro(name, r"\boxed{\text{#1}}", 1) for name in ("fbox", "framebox")),
    Macro("ensuremath", "#1", 1),
    Macro("cr", r"\\"),
)
_REWRITES = [
    (re.compile(pattern), replacement)
    for pattern, replacement in (
        (r"\\(begin|end)\{smallmatrix\}", r"\\\1{matrix}"),
        (r"\\(begin|end)\{split\}", r"\\\1{aligned}"),
        (r"\\(begin|end)\{(equation|align|gather|multline)\}", r"\\\1{\2*}"),  # Each would be number 1.
        (r"\\[\r\n\t]", r"\\ "),
        (r"(?<!\\)\\[\[\]]|(?<!\\)\\\s*$", " "),
        (r"(\\(?:left|right|[bB]igg?[lr]?))\s*<", r"\1\\langle "),
        (r"(\\(?:left|right|[bB]igg?[lr]?))\s*>", r"\1\\rangle "),
        (r"(\\(?!operatorname|tag|hspace)[a-zA-Z]++)\*", r"\1 *"),
    )
]
#: A group, with up to eight levels of groups in it.
_GROUP = reduce(lambda inner, _: rf"\{{(?:\\.|[^{{}}\\]|{inner})*+\}}", range(8), r"\{[^{}]*+\}")
_ARGUMENT = re.compile(rf"\s*({_GROUP}|\\[a-zA-Z]+|\\?.|$)", re.DOTALL)
_NEW_COMMAND = re.compile(
    rf"\\(?:re)?newcommand\s*\{{?\\([a-zA-Z]+)\}}?(?:\[(\d)\])?\s*({_GROUP})", re.DOTALL
)
_TEXT = re.compile(rf"(\\text(?:tt|rm|bf|it|sf)?)\s*({_GROUP})", re.DOTALL)
_MATH_IN_TEXT = re.compile(r"(?:\\\(|(?<!\\)\$)(.*?)(?:\\\)|\$)", re.DOTALL)
_SPECIAL = re.compile(r"(?<!\\)[_&#%]")
_COMMAND = re.compile(r"\\([a-zA-Z]+|.)")
_PARAMETER = re.compile(r"(#[1-9])")
_CONFIGURED = re.compile(r"""acros(?<=\b[Mm]acros)["']?\s*:\s*(?=\{)""")
_DELIMITED = re.compile(r"\$(.*)\$|\\\((.*)\\\)|\\\[(.*)\\\]", re.DOTALL)
_EQNARRAY = re.compile(r"\{eqnarray\*?\}")
_MIDDLE_COLUMN = re.compile(r"&([^&]{0,12})&")
_ANNOTATION = re.compile(r'(?<=<annotation encoding="application/x-tex">).*(?=</annotation>)', re.DOTALL)


def page_macros(head: str, text: str) -> tuple[Macro, ...]:
    """Those of MathJax's configuration in the page's head, and those that a formula defines for the rest."""
    found = [macro for start in _CONFIGURED.finditer(head) for macro in _configured(head[start.end() :])]
    return (*found, *_defined(_definitions(text)))


@lru_cache(maxsize=16)
def _configured(script: str) -> list[Macro]:
    try:
        configured = pyjson5.decode(script, some=True)
    except pyjson5.Json5Exception:
        return []  # It is code and not data. The formulas that need it are reported.
    macros = []
    for name, value in configured.items():
        match value:
            case [str(body), int(count), *_] if count <= 9:
                macros.append(Macro(name, body, count))
            case str(body) | [str(body)]:
                macros.append(Macro(name, body))
    return macros


def _definitions(text: str) -> str:
    """The part of a page that has its `newcommand`s. It is often the same on every page."""
    # A search for one character is many times faster than one for a word.
    start, last = text.find("\\"), text.rfind("\\")
    if start < 0 or (first := text.find("newcommand", start, last + len("\\renewcommand"))) < 0:
        return ""
    end = text.find("</", text.rfind("newcommand", first, last + len("\\renewcommand")))
    return text[text.rfind("\\", 0, first + 1) : end if end > 0 else None]


@lru_cache(maxsize=16)
def _defined(text: str) -> list[Macro]:
    found = _NEW_COMMAND.findall(text) if "newcommand" in text else ()
    return [Macro(name, unescape(body[1:-1]), int(count or 0)) for name, count, body in found]


@lru_cache(maxsize=4096)
def mathml(formula: str, macros: tuple[Macro, ...] = ()) -> str | None:
    """A formula with its delimiters, or None if it does not convert."""
    formula = formula.strip()
    if not formula or len(formula) > MAX_TEX_LENGTH:
        return None
    delimited = _DELIMITED.fullmatch(formula)
    written = delimited[delimited.lastindex or 0] if delimited else formula
    known = {macro.name: macro for macro in (*_COMMON_MACROS, *macros, *_defined(written))}
    tex = _expanded(_NEW_COMMAND.sub("", written), known)
    if tex is None:
        return None
    if _EQNARRAY.search(tex):
        tex = _MIDDLE_COLUMN.sub(r"&\1", _EQNARRAY.sub("{align*}", tex))
    tex = _TEXT.sub(_plain_text, tex)
    for pattern, replacement in _REWRITES:
        tex = pattern.sub(replacement, tex)
    try:
        math = _converter().convert_with_local_state(tex, displaystyle=formula.startswith(("\\[", "\\begin")))
    except LatexError:
        return None
    return _ANNOTATION.sub(lambda _: escape(written, quote=False), math)


def _expanded(tex: str, macros: dict[str, Macro]) -> str | None:
    """The converter has macros too, but it cannot read a formula in an argument that ends up as text."""
    position = 0
    for _ in range(_MAX_EXPANSIONS):
        call = next((found for found in _COMMAND.finditer(tex, position) if found[1] in macros), None)
        if not call or len(tex) > MAX_TEX_LENGTH:
            return None if call else tex
        macro, position = macros[call[1]], call.start()
        found = list(islice(_ARGUMENT.finditer(tex, call.end()), macro.parameters))
        arguments = {f"#{n}": _ungrouped(argument[1]) for n, argument in enumerate(found, 1)}
        body = "".join(arguments.get(piece, piece) for piece in _PARAMETER.split(macro.body))
        tex = f"{tex[:position]}{body} {tex[[call, *found][-1].end() :]}"
    return None


def _ungrouped(argument: str) -> str:
    return argument[1:-1] if argument.startswith("{") else argument


def _plain_text(text: re.Match[str]) -> str:
    """MathJax allows a formula inside text, and characters that TeX reserves."""
    pieces = _MATH_IN_TEXT.split(text[2][1:-1])
    pieces[::2] = (text[1] + "{" + _SPECIAL.sub(r"\\\g<0>", piece) + "}" for piece in pieces[::2])
    pieces[1::2] = (_TEXT.sub(_plain_text, piece) for piece in pieces[1::2])
    return "{" + " ".join(pieces) + "}"


@cache
def _converter() -> LatexToMathML:
    return LatexToMathML(annotation=True, allow_unreliable_rendering=True)
