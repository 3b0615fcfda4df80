"""Types with their aliases resolved, and which of them convert to which."""

import re
from itertools import zip_longest
from typing import NamedTuple

from msgspec.structs import replace

from mkdocs_reforge.changes.api import DEEPEST_ALIAS, Api
from mkdocs_reforge.changes.declarations import bare_name, declared_type, is_scoped, parameter_types, required
from mkdocs_reforge.model.symbols import Symbol
from mkdocs_reforge.names.parser import mask, parse_parameter, parse_type, split_list

#: In bits, as on the common 64-bit systems.
_WIDTHS = {"bool": 1, "char": 8, "short": 16, "wchar_t": 32, "int": 32, "": 32, "long": 64, "long long": 64}
_WIDTHS |= dict.fromkeys(("size_t", "ssize_t", "ptrdiff_t", "intptr_t", "uintptr_t", "time_t", "off_t"), 64)
_SIZED = re.compile(r"(?:u?int(?:_least|_fast)?|char)(8|16|32|64)_t")
_FLOATING = {"float": 32, "double": 64, "long double": 128}
#: The standard classes that take a value of another type without a cast.
_MADE_FROM = {
    "string": {"char"},
    "string_view": {"char", "string"},
    "path": {"char", "string", "string_view"},
}
_MADE_FROM |= {"wstring": {"wchar_t"}, "span": {"vector", "array"}}
NOT_COPYABLE = {"unique_ptr", "mutex", "recursive_mutex", "shared_mutex", "atomic", "thread", "future"}
NOT_COPYABLE |= {"condition_variable", "fstream", "ifstream", "ofstream", "stringstream", "ostringstream"}


class Resolved(NamedTuple):
    #: Qualified. A template's parameter is `$` and its position, and a function type is spelled out.
    name: str
    arguments: tuple["Resolved", ...] = ()
    #: Whether the named type is const, whatever points to it.
    const: bool = False
    pointers: int = 0
    references: int = 0
    #: Whether a variable of this type cannot be assigned to.
    is_fixed: bool = False
    #: As in `[4]`.
    extent: str = ""

    @property
    def as_parameter(self) -> "Resolved":
        """What counts for overloading: an array is a pointer, and a copy is never const."""
        pointers = self.pointers + bool(self.extent)
        return Resolved(
            self.name,
            self.arguments,
            self.const and bool(pointers or self.references),
            pointers,
            self.references,
        )

    @property
    def is_number(self) -> bool:
        return not self.pointers and not self.extent and self.width > 0

    @property
    def width(self) -> int:
        name = self.name.removeprefix("unsigned").strip()
        sized = _SIZED.fullmatch(name)
        return int(sized[1]) if sized else _FLOATING.get(name) or _WIDTHS.get(name, 0)


def resolve(api: Api, code: str, user: Symbol, depth: int = 0) -> Resolved:
    """`code` is a type in the declaration of `user`, whose scope and template say what its names mean."""
    top = mask(code)
    if (start := top.find("(")) > 0 and not top.startswith("decltype") and depth < DEEPEST_ALIAS:
        parameters = [
            parse_parameter(each) for each in split_list(code[top.rfind("(") :])[0] if each != "void"
        ]
        parts = [code[:start], *(each.type or each.name for each in parameters)]
        return Resolved(
            "()", tuple(resolve(api, part, user, depth + 1).as_parameter for part in parts), pointers=1
        )
    bare, bracket, extent = (
        (code[: top.find("[")], "[", code[top.find("[") + 1 :]) if "[" in top else (code, "", "")
    )
    parsed = parse_type(bare)
    is_fixed = bool(re.search(r"\*\s*const\s*$", bare)) if parsed.pointers else parsed.const
    name = parsed.scope.replace(" ", "") + parsed.name if "(" not in top else _expression(api, code, user)
    inner = parsed.arguments if depth < DEEPEST_ALIAS else ()
    arguments = tuple(resolve(api, each, user, depth + 1) for each in inner)
    own = Resolved(
        name.removeprefix("std::") or bare.strip(),
        arguments,
        parsed.const,
        parsed.pointers,
        parsed.references,
        is_fixed,
        (bracket + extent).replace(" ", ""),
    )
    if name in (parameters_ := api.template_names(user)):
        return own._replace(name=f"${parameters_.index(name)}")
    found = api.find_type(name, user)
    if not found or found.kind != "typedef" or depth >= DEEPEST_ALIAS:
        return own._replace(name=found.qualified) if found else own
    target = resolve(api, declared_type(found), found, depth + 1)
    if found.template_parameters:
        first = len(api.template_names(found)) - len(found.template_parameters)
        target = _instantiated(target, {f"${n}": each for n, each in enumerate(arguments, first)})
    return target._replace(
        const=target.const or (own.const and not target.pointers),
        pointers=target.pointers
        + own.pointers
        - (target.name == "()" and "*" not in found.signature and own.pointers > 0),
        references=target.references or own.references,
        is_fixed=own.is_fixed or (target.is_fixed and not own.pointers),
        extent=own.extent + target.extent,
    )


def _instantiated(type_: Resolved, arguments: dict[str, Resolved]) -> Resolved:
    if given := arguments.get(type_.name):
        pointers, references = given.pointers + type_.pointers, given.references or type_.references
        const, is_fixed = given.const or type_.const, given.is_fixed or type_.is_fixed
        return given._replace(const=const, pointers=pointers, references=references, is_fixed=is_fixed)
    return type_._replace(arguments=tuple(_instantiated(each, arguments) for each in type_.arguments))


def _expression(api: Api, code: str, user: Symbol) -> str:
    """A type such as `decltype(T() + 1)`, whatever the template calls its parameters."""
    positions = {name: f"${position}" for position, name in enumerate(api.template_names(user))}
    return re.sub(r"\w+", lambda word: positions.get(word[0], word[0]), code).replace(" ", "")


def parameters_of(api: Api, function: Symbol) -> list[Resolved]:
    return [resolve(api, code, function).as_parameter for code in parameter_types(function)]


def accepts(api: Api, parameter: Resolved, old: Resolved, *, by_constructor: bool = True) -> bool:
    """Whether a parameter takes every argument that one of the type `old` took."""
    if parameter == old:
        return True
    is_generic = parameter.name.startswith("$") or parameter.name == "auto"
    if parameter.references == 2 and not is_generic and old.references != 2:
        return False
    if parameter.references == 1 and not parameter.const:
        is_variable = old.references == 1 and not old.const
        return is_variable and (
            is_generic or (parameter.pointers == old.pointers and _is_kind_of(api, old, parameter))
        )
    if is_generic and not parameter.pointers:
        return True
    if parameter.pointers:
        keeps_const = parameter.const == old.const or (parameter.const and old.pointers == 1)
        if parameter.pointers == 1 and (parameter.name == "void" or is_generic):
            return old.pointers > 0 and old.name != "()" and (parameter.const or not old.const)
        return keeps_const and parameter.pointers == old.pointers and _is_kind_of(api, old, parameter)
    if not old.pointers and _is_kind_of(api, old, parameter):
        return bool(parameter.references) or old.references != 1 or old.name not in NOT_COPYABLE
    if parameter.is_number:
        return old.is_number or _is_plain_enum(api, old)
    return by_constructor and _can_be_made(api, parameter, old)


def can_stand_for(api: Api, value: Resolved, old: Resolved) -> bool:
    """Whether code that used a value of the type `old`, such as a function's result, can use this one."""
    if old.name == "void" and not old.pointers:
        return True
    if old.references == 1 and not old.const and (value.references != 1 or value.const):
        return False
    if old.is_number:
        return value.is_number or _is_plain_enum(api, value)
    if old.pointers or old.extent:
        return accepts(
            api, old.as_parameter._replace(references=0), value.as_parameter._replace(references=0)
        )
    return not value.pointers and _is_kind_of(api, value, old)


def covers(pattern: str, code: str, parameters: list[str]) -> bool:
    """Whether a specialisation's `pattern` matches a type. `parameters` are those of its template."""
    if any(len(re.findall(rf"\b{re.escape(name)}\b", pattern)) > 1 for name in parameters):
        return False
    if pattern in parameters:
        return True
    wide, narrow = parse_type(pattern), parse_type(code)
    if not wide.arguments:
        return pattern.split() == code.split()
    return (
        replace(wide, arguments=()) == replace(narrow, arguments=())
        and len(wide.arguments) >= len(narrow.arguments)
        and all(
            covers(*pair, parameters) for pair in zip_longest(wide.arguments, narrow.arguments, fillvalue="")
        )
    )


def narrows(new: Resolved, old: Resolved) -> bool:
    """Braces refuse a constant that does not fit."""
    if not (new.is_number and old.is_number) or new.name in _FLOATING:
        return False
    is_unsigned = [each.name.startswith(("u", "size_t", "bool")) for each in (new, old)]
    return old.name in _FLOATING or new.width < old.width or (is_unsigned[0] and not is_unsigned[1])


def _is_kind_of(api: Api, one: Resolved, other: Resolved) -> bool:
    if one.name != other.name:
        return one.pointers <= 1 and bare_name(other.name) in _convertible_to(api, one.name)
    if one.name in ("shared_ptr", "unique_ptr") and len(one.arguments) == len(other.arguments) == 1:
        return accepts(api, *(each.arguments[0]._replace(pointers=1).as_parameter for each in (other, one)))
    return one.arguments == other.arguments


def _convertible_to(api: Api, name: str) -> set[str]:
    """The bare names of a class's public bases. If it has no page, its header may still show them."""
    if owner := api.class_named(name):
        return api.convertible_to(owner) - {bare_name(name)}
    bases = api.headers.public_bases(name)
    known = (api.convertible_to(class_) for base in bases if (class_ := api.class_named(base)))
    return set(map(bare_name, bases)).union(*known)


def _is_plain_enum(api: Api, type_: Resolved) -> bool:
    found = api.named(type_.name) if not type_.pointers else []
    return any(symbol.kind == "enum" and not is_scoped(symbol) for symbol in found)


def _can_be_made(api: Api, class_: Resolved, old: Resolved) -> bool:
    if class_.name == "optional" and class_.arguments:
        return accepts(api, class_.arguments[0], old)
    if class_.name == "any" or (
        class_.name == "function" and class_.arguments == (old._replace(references=0),)
    ):
        return True
    if old.name in _MADE_FROM.get(class_.name, ()):
        return old.pointers == (old.name in ("char", "wchar_t"))
    owner = api.class_named(class_.name)
    return any(
        accepts(api, parameters_of(api, constructor)[0], old, by_constructor=False)
        for constructor in (api.constructors(owner) if owner else ())
        if parameter_types(constructor) and required(constructor) <= 1 and constructor.access == "public"
        if {"explicit", "delete"}.isdisjoint(constructor.qualifiers)
    )
