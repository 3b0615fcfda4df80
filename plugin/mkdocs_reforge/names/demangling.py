"""Turns a compiler's name for a function into the one that its author would use."""

import re
from functools import lru_cache

import multi_demangle  # type: ignore[import-untyped]
import pycxxfilt
from msgspec import Struct

from mkdocs_reforge.names.parser import BLANK, DEEPEST_NESTING, OPERATOR, mask, split_list, without_arguments

#: Real names reach 20,000 characters. Past this, a name is shown as it is.
_LONGEST_NAME = 50_000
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
_TURBOFISH = re.compile(r"::<(?!impl )")
_RUST_IMPL = re.compile(
    r"<impl [^<>]*? for [&* ]*(?:mut )?([^<>]+)>"
    r"|<[&* ]*(?:mut )?(?:impl |dyn )?([^<> ]+|[\[(][^<>]*?)(?: as [^<>]+)?>"
)
#: The spaces and scopes in a conversion's name and in a function's qualifiers separate nothing.
_UNBROKEN = re.compile(
    r" (?:(?<=\boperator )[^()]{1,200}(?=\()|(?<=\) )(?: ?(?:const|volatile|noexcept|restrict|&))++(?=$|::))"
)
_LAMBDA = re.compile(r"\{+(?:lambda|closure|async)[^#]*(?:#(\w+))?")
_SCOPES = re.compile(r"\b(?:\w+…?::)+|\b(?:class|struct|enum) |(?<=auto):\d+")


class Step(Struct, frozen=True):
    """What stands between two `::`."""

    name: str
    parameters: tuple[str, ...] | None = None
    const: bool = False


class CompiledName(Struct):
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


def read_name(raw: str) -> CompiledName:
    demangled = demangle(raw)
    if len(demangled) > _LONGEST_NAME or not ("::" in demangled or demangled.find("(") > 0):
        return CompiledName(demangled, Step(demangled))
    text = _NOISE.sub("", _PREAMBLE.sub("", thunk[1] if (thunk := _THUNK.match(demangled)) else demangled))
    if "`" in text or "'" in text or "$_" in text or "<lambda_" in text:
        for pattern, spelling in _RESPELLINGS:
            text = pattern.sub(spelling, text)
    steps = _steps(_without_arguments(text))
    if not all(step.name for step in steps):
        return CompiledName(demangled, Step(demangled))

    lambdas = {index: match for index, step in enumerate(steps) if (match := _LAMBDA.match(step.name))}
    first_call = next(
        (index + 1 for index, step in enumerate(steps) if step.parameters is not None), len(steps)
    )
    depth = min(first_call, *lambdas, len(steps))
    name = CompiledName(
        text, _joined(steps[:depth] or [Step("")]), "<" in OPERATOR.sub("", text).partition("(")[0]
    )
    if lambdas:
        words = (
            ("lambda" if "lambda" in m[0] else "closure") + (f" #{m[1]}" if m[1] else "")
            for m in lambdas.values()
        )
        signature = re.search(r"\(.*\)", steps[max(lambdas)].name)
        last = _step("", signature[0]) if signature else steps[-1]
        name.inner = Step(" / ".join(words), last.parameters)
        name.is_lambda = True
    elif steps[depth:]:
        name.inner = _joined(steps[depth:])
    return name


def _without_arguments(text: str) -> str:
    """Each list of template arguments becomes `…`, and Rust's `<Type as Trait>` becomes the type."""
    if "<" not in text:
        return text
    text = _TURBOFISH.sub("<", text)
    for _ in range(DEEPEST_NESTING):
        text = without_arguments(text, "…")
        if "<" not in text or OPERATOR.search(text) or not _RUST_IMPL.search(text):
            break
        text = _RUST_IMPL.sub(r"\1\2", text)
    return text


def _steps(text: str) -> list[Step]:
    """Splits at each `::` outside brackets. All before a space there is a return type."""
    top = _UNBROKEN.sub(lambda match: BLANK * len(match[0]), mask(text))
    steps, start = [], top.rfind(" ") + 1
    for piece in top[start:].split("::"):
        bracket, end = start + len(piece.partition("(")[0]), start + len(piece)
        steps.append(_step(text[start:bracket], text[bracket:end]))
        start = end + 2
    return steps


@lru_cache(maxsize=4096)
def _step(name: str, call: str) -> Step:
    types, qualifiers = split_list(_SCOPES.sub("", call).replace("…", "<…>")) if call else (None, "")
    return Step(name.replace("…", ""), () if types == ("void",) else types, "const" in qualifiers)


def _joined(steps: list[Step]) -> Step:
    return Step("::".join(step.name for step in steps), steps[-1].parameters, steps[-1].const)
