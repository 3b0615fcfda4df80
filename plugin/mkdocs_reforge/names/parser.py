"""Parses names, types and signatures. Any text is accepted: an unpaired bracket is an ordinary character."""

import re
from collections.abc import Iterator
from functools import lru_cache

from msgspec import Struct

from mkdocs_reforge.model.symbols import Parameter

BLANK = "\0"
#: The operators that look like brackets. Doxygen's `operator<< T >` is `operator<` with an argument.
OPERATOR = re.compile(
    r'operator(?<!\woperator) ?(?:<=>|<<(?! \w[^<(]*>$)=?|>>=?|->\*?|[<>]=?|\(\)|"" ?\w+)(?: (?=<))?'
)
_LITERAL = r""""(?:[^"\\\n]|\\.)*+"|'(?:[^'\\\n]|\\.){1,2}'"""
TOKEN = re.compile(rf"{_LITERAL}|@?\w+|::|\S")
_COMMENT = re.compile(rf"({_LITERAL})|//[^\n]*|/\*.*?(?:\*/|\Z)", re.DOTALL)
_BRACKET = re.compile(rf"\(|\)|<[<=]?|>|\[|]|\{{|}}|->|{OPERATOR.pattern}|{_LITERAL}")
_MARKUP = re.compile(r"<[^>]*+>|&lt;(?:&lt;)?|-?&gt;")
_ENTITIES = {"&lt;&lt;": "<<", "-&gt;": "->", "&lt;": "<", "&gt;": ">"}
_PAIR = re.compile(r".\0*[])}>]")
#: Most lists of parameters have no other brackets and no literals, and so need no mask.
_FLAT_LIST = re.compile(r'\(((?:[\w ,*:=.+-]++|&amp;|<a href="[\w./#-]*+">|</a>)*+)\)', re.ASCII)
DEEPEST_NESTING = 64
_OPERATOR_WORD = re.compile(r"operator(?<!\woperator)\b")
_HIDE, _SHOW = str.maketrans("<>", "⟨⟩", " "), str.maketrans("⟨⟩", "<>")
_INNERMOST_ARGUMENTS = re.compile(r"<(?:(?<=[\w…⟨⟩\]}=+*/%&|^!~,-]<)|(?<=operator\(\)<))[^<>]*>")
BUILT_IN_TYPES = {"void", "bool", "char", "short", "int", "long", "unsigned", "float", "double", "wchar_t"}
_PREFIXES = {"const", "volatile", "struct", "enum", "union", "class", "typename"}
_DECORATION = {*_PREFIXES, "restrict", "__restrict", "signed"}
_WORD = re.compile(r"[A-Za-z_]\w*")
_PLAIN_NAME = re.compile(r"[\w:.~]*")
_SCOPE = re.compile(r"\w+\s*::\s*")
_DECLARED_NAME = re.compile(
    r"\(\s*[*&^]+\s*(\w+)\s*\)|(?<=[\w*&>] )(\w+) (?=\([*&]\))|(?<![\w:])(\w+)\s*(?:\[.*\])?$"
)


def mask(code: str, brackets: str = "([{<", html: bool = False) -> str:
    """Replaces each character inside brackets and literals by `BLANK`, so a search finds only the top level.

    Positions stay the same, and what is not ASCII becomes `?`. With `html`, the code may contain links.
    """
    if html:
        code = _MARKUP.sub(lambda match: _ENTITIES.get(match[0], "").ljust(len(match[0]), BLANK), code)
    top, opened = bytearray(code, "ascii", "replace"), []
    for token in _BRACKET.finditer(code):
        text, (start, end) = token[0], token.span()
        if len(text) > 1:
            start += len("operator") if text[0] == "o" else 0
            top[start:end] = bytes(end - start)
        elif text in "([{<":
            opened.append((text, end))
        elif text != ">" or (opened and opened[-1][0] == "<"):
            while text != ">" and opened and opened[-1][0] == "<":
                opened.pop()  # It was a comparison.
            bracket, inside = opened.pop() if opened else ("", start)
            if bracket in brackets:
                top[inside:start] = bytes(start - inside)
    return top.decode()


def split(code: str, separator: str = ",", html: bool = False) -> tuple[str, ...]:
    """The items between the top-level matches of a regular expression, without the empty ones."""
    items, start = [], 0
    for match in re.finditer(separator, mask(code, html=html)) if re.search(separator, code) else ():
        items.append(code[start : match.start()].strip())
        start = match.end()
    return tuple(filter(None, (*items, code[start:].strip())))


@lru_cache(maxsize=1 << 14)
def split_list(code: str, html: bool = False) -> tuple[tuple[str, ...], str]:
    """The items inside the bracket that `code` starts with, and what follows that bracket."""
    if html and (flat := _FLAT_LIST.match(code)) and "operator" not in flat[1]:
        return tuple(filter(None, map(str.strip, flat[1].split(",")))), code[flat.end() :]
    if pair := _PAIR.match(mask(code, html=html)):
        return split(code[1 : pair.end() - 1], html=html), code[pair.end() :]
    return (code[1:],), ""


def without_comments(code: str) -> str:
    return _COMMENT.sub(lambda found: found[1] or "", code) if "/" in code else code


@lru_cache(maxsize=1 << 16)
def split_scope(qualified: str, dots: bool = True) -> tuple[str, str]:
    """`ns::Box< a::B >` is `ns::` and `Box< a::B >`. With `dots`, a dot ends a scope too, as in Java."""
    if "::" not in qualified and not (dots and "." in qualified):
        return "", qualified
    top = qualified
    if not _PLAIN_NAME.fullmatch(qualified) or "operator" in qualified:
        top = _OPERATOR_WORD.split(mask(qualified), 1)[0]  # A conversion's name has a scope of its own.
    end = max(top.rfind(":", 1), top.rfind(".", 1) if dots else -1) + 1
    return qualified[:end], qualified[end:]


def enclosing_scopes(qualified: str) -> Iterator[str]:
    """`a::b::c` is in `a::b`, and then in `a`."""
    while qualified := split_scope(qualified)[0].rstrip(":."):
        yield qualified


def template_name(name: str) -> str:
    """What precedes the first template arguments. An operator's name stays whole."""
    return name if "<" not in name or _OPERATOR_WORD.search(name) else name.partition("<")[0].rstrip()


def without_arguments(code: str, placeholder: str = "") -> str:
    """`Box< T >::get< 1 >` is `Box::get`. A placeholder must not contain angle brackets."""
    # A compiler's name may have hundreds of brackets, too many for the loop in `mask`.
    if has_operator := "operator" in code:
        code = OPERATOR.sub(lambda match: match[0].translate(_HIDE), code)
    for _ in range(DEEPEST_NESTING if "<" in code else 0):
        code, count = _INNERMOST_ARGUMENTS.subn(placeholder, code)
        if not count or "<" not in code:
            break
    return code.translate(_SHOW) if has_operator else code


def normalised(name: str) -> str:
    """One spelling for comparing names: it has no spaces, and `::` after each scope."""
    return name.replace(" ", "").replace(".", "::")


class Type(Struct, frozen=True):
    """`const std::vector< int > &` has the name `vector`, the scope `std::` and the argument `int`."""

    #: Without `signed` or a redundant `int`. A type with parentheses has only the name `(function)`.
    name: str
    scope: str = ""
    arguments: tuple[str, ...] = ()
    #: Whether the named type is const. A pointer to it may be const or not.
    const: bool = False
    pointers: int = 0
    #: 2 for an rvalue reference.
    references: int = 0


@lru_cache(maxsize=1 << 12)
def parse_type(code: str) -> Type:
    scoped = without_arguments(code.replace(" <", "<"))
    scope, bare = "".join(_SCOPE.findall(scoped)), _SCOPE.sub("", scoped)
    if "(" in bare:
        return Type("(function)")
    words = [word for word in _WORD.findall(bare) if word not in _DECORATION]
    if len(words) > 1:
        words = sorted((word for word in words if word != "int"), key=lambda word: word != "unsigned")
    own = re.search(r"<[^:]*$", mask(code))
    arguments = split_list(code[own.start() :])[0] if own else ()
    const = "const" in _WORD.findall(re.split(r"[*&]", bare)[0])
    return Type(" ".join(words), scope, arguments, const, bare.count("*"), bare.count("&"))


@lru_cache(maxsize=1 << 14)
def parse_parameter(code: str) -> Parameter:
    equals = len(mask(code).partition("=")[0]) if "=" in code else len(code)
    declaration, default = code[:equals].strip(), code[equals + 1 :].strip()
    name = _DECLARED_NAME.search(declaration)
    found = name.lastindex or 0 if name else 0
    type_ = (declaration[: name.start(found)] + declaration[name.end(found) :]).strip() if name else ""
    if not name or name[found] in BUILT_IN_TYPES or name[found] == "const" or type_ in _PREFIXES:
        return Parameter(declaration, "", default)
    return Parameter(type_, name[found], default)


def split_call(code: str) -> tuple[str, tuple[str, ...] | None, str]:
    """What precedes the parameters, the parameters (None if there are no parentheses), and what follows."""
    start = mask(code).find("(")
    return (code, None, "") if start < 0 else (code[:start], *split_list(code[start:]))


def integer(code: str) -> int | None:
    """The value of an integer literal, which may be in parentheses."""
    literal = (
        re.sub(r"(?<=\w)[uUlL]+$", "", code.strip("() ").replace("'", "")) if "'" not in code[:2] else ""
    )
    try:
        return int(literal, 8 if re.fullmatch(r"-?0\d+", literal) else 0)
    except ValueError:
        return None


def tightened(code: str, html: bool = False) -> str:
    """Doxygen writes `Box< T > & box` for `Box<T> &box`. Values stay as they are."""
    if code.startswith((" ", "=")):
        return code
    less, greater, reference = ("&lt;", "&gt;", "&amp;") if html else ("<", ">", "&")
    declaration, equals, value = code.partition(" = ")
    if less in declaration and f" {less} " not in declaration and not re.search('(?<!href)="', declaration):
        declaration = declaration.replace(f"{less} ", less).replace(f" {greater}", greater)
    type_, space, name = declaration.rpartition(" ")
    is_pointer = type_.endswith(("*", reference)) and name.isidentifier()
    return type_ + ("" if is_pointer else space) + name + equals + value
