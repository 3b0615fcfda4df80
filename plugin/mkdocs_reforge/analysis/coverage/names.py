"""Turns a compiler's name for a function into the one that its author would use."""

import re
from functools import lru_cache

import multi_demangle  # type: ignore[import-untyped]
import pycxxfilt
from msgspec import Struct

#: Real names reach 20,000 characters. Past this, a name is shown as it is.
_LONGEST_NAME = 50_000
_DEEPEST_NESTING = 64
#: llvm-cov puts its file before a static function.
_FILE_PREFIX = re.compile(r"^[^\s()<>]+\.\w+[:;](?!:)")
_MANGLED = re.compile(r"_{1,2}[ZR]|\?")
_THUNK = re.compile(r"^\{virtual override thunk\((?:\{[^{}]*\}, )+(.*)\)\}$")
_PREAMBLE = re.compile(r"^(?:[\w -]{1,30} thunk to |(?:\[thunk\]: ?)?(?:public|protected|private): )")
_NOISE = re.compile(
    r"\[(?:abi:\w+\]|[0-9a-f]{8,16}\](?=::))| \[clone [^\]]*\]| \(\.[\w.]+\)$"
    r"|\.\d+$"  # genhtml 1 numbers the names that demangle alike.
    r"|\(anonymous namespace\)::|`anonymous namespace'::"
)
#: MSVC's and LLVM's spellings, in GCC's.
_RESPELLINGS = (
    (re.compile(r"<lambda_(\w+)>"), r"{lambda#\1}"),
    (re.compile(r"'lambda(\d{0,6})'"), lambda match: f"{{lambda#{int(match[1] or -1) + 2}}}"),
    (re.compile(r"(?<=::)\$_(\d{1,6})"), lambda match: f"{{lambda#{int(match[1]) + 1}}}"),
    (re.compile(r"\b(\w++)(<[^`]{0,1000}>)?::`(?:scalar|vector) deleting d\w+'\([^()]*\)"), r"\1\2::~\1()"),
    (re.compile(r"::`\d+'|[`']"), ""),
)
_OPERATOR = re.compile(r"\boperator ?(?:<=>|<<=?|>>=?|->\*?|[<>]=?|\(\)|\"\" ?\w+)(?: (?=<))?")
_CONVERSION = re.compile(r"\boperator [^()]{1,200}(?=\()")
_HIDE, _SHOW = str.maketrans("<>() :", "⟨⟩⦅⦆␣⦂"), str.maketrans("⟨⟩⦅⦆␣⦂", "<>() :")
_ARGUMENTS = re.compile(r"<(?<=[\w⟨⟩⦆\]}=+*/%&|^!~,-]<)[^<>]*>")
_TURBOFISH = re.compile(r"::<(?!impl )")
_RUST_IMPL = re.compile(
    r"<impl [^<>]*? for [&* ]*(?:mut )?([^<>]+)>|<[&* ]*(?:mut )?(?:impl |dyn )?([^<> ]+)(?: as [^<>]+)?>"
)
#: Brackets with none inside are passed over whole.
_TOKEN = re.compile(r"\([^(){}]*\)|[(){}]|::| ")
_QUALIFIERS = re.compile(r"(?: (?:const|volatile|noexcept|restrict|&&?))+(?=$|::)")
_LAMBDA = re.compile(r"\{+(?:lambda|closure|async)[^#]*(?:#(\w+))?")
_SCOPES = re.compile(r"\b(?:\w+…?::)+|\b(?:class|struct|enum) |(?<=auto):\d+")


class Step(Struct, frozen=True):
    """What stands between two `::`."""

    name: str
    parameters: tuple[str, ...] | None = None
    const: bool = False


class Name(Struct):
    demangled: str
    #: The function, without template arguments.
    outer: Step
    is_template: bool = False
    #: What it names inside that function, such as `lambda #2`.
    inner: Step | None = None
    is_lambda: bool = False


def demangle(raw: str) -> str:
    name = _FILE_PREFIX.sub("", raw)
    if len(name) > _LONGEST_NAME or not _MANGLED.match(name):
        return name
    # Each of the two fails on names that the other reads.
    if (demangled := str(multi_demangle.demangle_symbol(name))) != name:
        return demangled
    try:
        return pycxxfilt.demangle(name) or name
    except ValueError:
        return name


def read_name(raw: str) -> Name:
    demangled = demangle(raw)
    if len(demangled) > _LONGEST_NAME or not ("::" in demangled or demangled.find("(") > 0):
        return Name(demangled, Step(demangled))
    text = _NOISE.sub("", _PREAMBLE.sub("", thunk[1] if (thunk := _THUNK.match(demangled)) else demangled))
    if "`" in text or "'" in text or "$_" in text or "<lambda_" in text:
        for pattern, spelling in _RESPELLINGS:
            text = pattern.sub(spelling, text)
    steps = _steps(_without_arguments(text))
    if not all(step.name for step in steps):
        return Name(demangled, Step(demangled))

    lambdas = {index: match for index, step in enumerate(steps) if (match := _LAMBDA.match(step.name))}
    first_call = next(
        (index + 1 for index, step in enumerate(steps) if step.parameters is not None), len(steps)
    )
    split = min(first_call, *lambdas, len(steps))
    name = Name(text, _joined(steps[:split] or [Step("")]), "<" in _OPERATOR.sub("", text.partition("(")[0]))
    if lambdas:
        words = (
            ("lambda" if "lambda" in m[0] else "closure") + (f" #{m[1]}" if m[1] else "")
            for m in lambdas.values()
        )
        signature = re.search(r"\((.*)\)", steps[max(lambdas)].name)
        name.inner = Step(" / ".join(words), _parameters(signature[1]) if signature else steps[-1].parameters)
        name.is_lambda = True
    elif steps[split:]:
        name.inner = _joined(steps[split:])
    return name


def without_template_arguments(name: str) -> str:
    """A name of Doxygen's, spelt as `read_name` spells it but with no spaces."""
    return _shown(_without_arguments(name).replace("…", "")).replace(" ", "")


def _without_arguments(text: str) -> str:
    """Each list of template arguments becomes `…`, and operators no longer look like brackets."""
    if "operator" in text:
        text = _OPERATOR.sub(lambda match: match[0].replace(" ", "").translate(_HIDE), text)
    text = _TURBOFISH.sub("<", text)
    for _ in range(_DEEPEST_NESTING if "<" in text else 0):
        text, count = _ARGUMENTS.subn("…", text)
        if not count:
            text, count = _RUST_IMPL.subn(lambda match: match[1] or match[2], text)
        if not count or "<" not in text:
            break
    return _CONVERSION.sub(lambda match: match[0].translate(_HIDE), text) if "operator " in text else text


def _steps(text: str) -> list[Step]:
    """Splits at each `::` outside brackets. All before a space there is a return type."""
    pieces: list[str] = []
    depth = start = 0
    for token in _TOKEN.finditer(text):
        if token[0] in ("(", "{"):
            depth += 1
        elif token[0] in (")", "}"):
            depth -= 1
        elif depth == 0 and token[0] == "::":
            pieces.append(text[start : token.start()])
            start = token.end()
        elif (
            depth == 0
            and token[0] == " "
            and not ("(" in text[start : token.start()] and _QUALIFIERS.match(text, token.start()))
        ):
            pieces, start = [], token.end()
    return [_step(piece) for piece in (*pieces, text[start:])]


@lru_cache(maxsize=4096)
def _step(piece: str) -> Step:
    name, bracket, rest = piece.partition("(")
    if not bracket or piece.startswith("{"):
        return Step(_shown(piece.replace("…", "")))
    parameters, _, qualifiers = rest.rpartition(")")
    return Step(_shown(name.replace("…", "")), _parameters(parameters), "const" in qualifiers)


@lru_cache(maxsize=4096)
def _parameters(text: str) -> tuple[str, ...]:
    parameters: list[str] = []
    depth = 0
    for piece in _SCOPES.sub("", text).replace("…", "<…>").split(","):
        if depth > 0:
            parameters[-1] += f",{piece}"
        else:
            parameters.append(piece.strip())
        depth += piece.count("(") - piece.count(")")
    return () if parameters in ([""], ["void"]) else tuple(map(_shown, parameters))


def _joined(steps: list[Step]) -> Step:
    return Step("::".join(step.name for step in steps), steps[-1].parameters, steps[-1].const)


def _shown(text: str) -> str:
    return text if text.isascii() else text.translate(_SHOW)
