"""TeX to MathML."""

import re
from functools import cache, lru_cache

from math_core import LatexError, LatexToMathML

#: The converter's stack overflows on very deep nesting.
MAX_TEX_LENGTH = 8000

_MACROS = {"mbox": r"\text{#1}", "hbox": r"\text{#1}", "hdots": r"\dots", "ensuremath": "#1"}
_DELIMITED = re.compile(r"\$(.*)\$|\\\((.*)\\\)|\\\[(.*)\\\]", re.DOTALL)
_EQNARRAY = re.compile(r"\{eqnarray\*?\}")
_MIDDLE_COLUMN = re.compile(r"&([^&]{0,12})&")


@lru_cache(maxsize=4096)
def mathml(formula: str) -> str | None:
    """A formula with its delimiters, or None if it does not convert."""
    formula = formula.strip()
    if not formula or len(formula) > MAX_TEX_LENGTH:
        return None
    delimited = _DELIMITED.fullmatch(formula)
    tex = delimited[delimited.lastindex or 0] if delimited else formula
    if _EQNARRAY.search(tex):
        tex = _MIDDLE_COLUMN.sub(r"&\1", _EQNARRAY.sub("{align*}", tex))
    try:
        return _converter().convert_with_local_state(tex, displaystyle=formula.startswith(("\\[", "\\begin")))
    except LatexError:
        return None


@cache
def _converter() -> LatexToMathML:
    return LatexToMathML(macros=_MACROS, annotation=True)
