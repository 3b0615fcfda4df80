"""Finds where a function ends in its source, for data that records only where it starts."""

import posixpath
import re
from collections.abc import Iterator
from itertools import accumulate

from mkdocs_reforge.coverage.revisions import with_line_feeds

#: The standard library's headers have no suffix.
_C_FAMILY = re.compile(
    r"(?:\.(?:[ch](?:c|h|p|pp|xx|\+\+)?|[it](?:pp|xx)|in[clo]|tcc|cuh?|mm?|cppm|cpph|impl))?"
)
_SCRIPTS = re.compile(r"\.[cm]?[jt]sx?")
_OTHERS_WITH_BRACES = re.compile(r"\.(?:rs|go|java|cs|d|sol)")

COMMENT = r"//(?:[^\n\\]++|\\\n?)*+|/\*[^*]*+\*++(?:[^/][^*]*+\*++)*+/"
_STRING = r'"(?:[^"\\\n]++|\\.)*+"'
_NOT_CODE = re.compile(
    rf"""{COMMENT}|R"([^\s()\\"]{{0,16}})\(.*?\)\1"|{_STRING}|'(?<![\dA-Fa-f]')(?:\\.\w*|[^'\\\n])'"""
    rf"|\n[ \t]*+#(?![ \t]*+(?:if|el|endif))(?:[^\n\\/\"]++|\\\n|{COMMENT}|{_STRING}|[^\n])*+",
    re.DOTALL,
)
_NOT_SCRIPT = re.compile(
    rf"""{COMMENT}|{_STRING}|'(?:\\.|[^'\\\n])*+'|`(?:\\.|[^`\\])*+`"""
    r"|(?<=[(=,:!&|?]) ?/(?:\\.|\[[^\]\n]*+\]|[^/\\\n])++/",
    re.DOTALL,
)
_TOKEN = re.compile(r"\(|\)|\{|\}|;|#[ \t]*+(?:if[ \t]++0\b|if|el|endif)")
_SPACE = re.compile(r"(?:\s|#[^\n]*+)*+")
#: After a brace that ends a member's initialiser, a `requires` clause or a `try` block.
_CONTINUES = re.compile(r"[,{]|\.\.\.|catch\b")
_LAMBDA = re.compile(r"(?:^|[^\w\s)\]]|\breturn)\s*\[[^\[\]]*\](?=\s*(?:[(<{]|mutable|->|$))")
_ANONYMOUS = re.compile(r"\bfunction\b|=>(?=\s*\{)")
_CLASS_HEAD = re.compile(r"\b(?:class|struct|union|using)\b")
_GENERATED = re.compile(r"_GLOBAL__|__static_initialization_and_destruction|__tcf_|__cxx_global_")
_OPERATOR = re.compile(r"operator(?<!\woperator)\b")
_SCOPE_END = re.compile(r"::|\.| / ")
_NO_BODY = re.compile(r"=\s*(?:default|delete)\s*\Z")
#: A function's name may be this many lines below the line that is given for it, as after `template <…>`.
_HEAD_LINES = 3


def is_c_family(path: str) -> bool:
    return bool(_C_FAMILY.fullmatch(posixpath.splitext(path)[1].lower()))


class Bodies:
    """The functions of one file. An end of 0 means that the text does not show it."""

    def __init__(self, path: str, source: str) -> None:
        suffix = posixpath.splitext(path)[1].lower()
        self._is_c, self._is_script = is_c_family(path), bool(_SCRIPTS.fullmatch(suffix))
        has_braces = self._is_c or self._is_script or _OTHERS_WITH_BRACES.fullmatch(suffix)
        text = "\n" + with_line_feeds(source).removesuffix("\n") if has_braces else ""
        self._code = (_NOT_SCRIPT if self._is_script else _NOT_CODE).sub(_blank, text)
        self._lines = self._code.split("\n")
        #: Without the line breaks.
        self._lengths_before = [0, *accumulate(map(len, self._lines))]

    def end_of(self, name: str, line: int, is_lambda: bool = False) -> int:
        """The last line of the function that starts at `line`. `name` may have its scope."""
        if not 0 < line < len(self._lines) or not (text := self._lines[line]).strip():
            return 0
        start = self._lengths_before[line] + line
        if is_lambda:
            ends = {self._scan(line, start + each.end()) for each in _LAMBDA.finditer(text) if self._is_c}
            return ends.pop() if len(ends) == 1 else 0
        if _GENERATED.match(name):
            return line
        word = "operator" if _OPERATOR.search(name) else _SCOPE_END.split(name)[-1]
        if (column := _column_of(word, text)) is not None:
            return self._scan(line, start + column)
        if not self._is_c:
            found = list(_ANONYMOUS.finditer(text)) if self._is_script else []
            return self._scan(line, start + found[0].end()) if len(found) == 1 else 0
        if _is_special_member(name) and _CLASS_HEAD.search(text):
            return line  # The compiler wrote it, and places it at its class.
        below = [each for each in self._lines[line : line + _HEAD_LINES] if word in each]
        is_lower = any(_column_of(word, each) is not None for each in below)
        return self._scan(line, start, may_be_macro=not is_lower or text.rstrip().endswith((")", ";", "}")))

    def _scan(self, line: int, start: int, may_be_macro: bool = False) -> int:
        """Follows the brackets from `start` to the end of the first body, or of a macro that has none."""
        code, parentheses, braces = self._code, 0, 0
        for token in self._tokens(start):
            char, end = token[0], token.end()
            if char in "()" and not braces:
                parentheses = max(0, parentheses + (1 if char == "(" else -1))
                is_over = may_be_macro and not parentheses and self._starts_a_declaration(end)
            elif char in "{}" and not parentheses:
                braces += 1 if char == "{" else -1
                is_over = braces < 0 or not (braces or (self._is_c and self._continues(start, end)))
            elif char == ";" and not braces and not parentheses:
                if not self._is_c:
                    return 0
                # Otherwise it follows a parameter that is declared in the old style of C.
                is_over = may_be_macro or bool(_NO_BODY.search(code, start, token.start()))
                if not is_over and code[start : token.start()].rstrip().endswith(")"):
                    return 0
            else:
                continue
            if is_over:
                last = line + code.count("\n", start, end)
                return last if braces == 0 or last == line else 0
        return 0

    def _tokens(self, start: int) -> Iterator[re.Match[str]]:
        """Only one branch of each `#if`, since two branches may open the same block."""
        skipped, resumes_at_else = 0, False
        for token in _TOKEN.finditer(self._code, start):
            if not token[0].startswith("#"):
                if not skipped:
                    yield token
            elif not skipped:
                resumes_at_else = token[0].endswith("0")
                skipped = int(resumes_at_else or token[0].endswith("el"))
            elif token[0].endswith("el"):
                skipped -= skipped == 1 and resumes_at_else
            else:
                skipped += -1 if token[0].endswith("endif") else 1

    def _after_space(self, position: int) -> int:
        space = _SPACE.match(self._code, position)
        return space.end() if space else position

    def _continues(self, start: int, position: int) -> bool:
        is_lambda = self._code[start - 1] == "]"
        return not is_lambda and bool(_CONTINUES.match(self._code, self._after_space(position)))

    def _starts_a_declaration(self, position: int) -> bool:
        """Whether what follows is on another line, and is not the rest of a function's head."""
        following = self._after_space(position)
        rest = self._code[following : following + 8]
        return "\n" in self._code[position:following] and not rest.startswith(
            ("{", ":", ",", "(", "->", "const\n", "const {", "noexcept", "override", "try")
        )


def _blank(match: re.Match[str]) -> str:
    return "\n" * match[0].count("\n") or " "


def _column_of(word: str, text: str) -> int | None:
    """Where the line has the name, followed by its parameters or template arguments."""
    column = text.find(word) if word else -1
    while column >= 0:
        before, after = text[column - 1 : column], text[column + len(word) :]
        is_called = word == "operator" or after.lstrip()[:1] in ("(", "<") or not after.strip()
        is_class = bool(_CLASS_HEAD.search(text[:column])) and not after.lstrip().startswith("(")
        if is_called and not before.isalnum() and before != "_" and (word == "operator" or not is_class):
            return column
        column = text.find(word, column + 1)
    return None


def _is_special_member(name: str) -> bool:
    *scopes, own = name.split("::")
    return own == "operator=" or [own.removeprefix("~")] == scopes[-1:]
