"""Whether code that used a symbol still compiles, and whether it must be compiled again.

In a reason, text from the input stands between backticks.
"""

import re
from collections.abc import Iterator
from functools import partial

from mkdocs_reforge.changes.api import Api
from mkdocs_reforge.changes.declarations import (
    FUNCTIONS,
    declaration_of,
    declared_type,
    is_scoped,
    parameter_types,
    required,
    specifiers_of,
    spelling,
)
from mkdocs_reforge.changes.records import HARMLESS, OPENNESS, Verdict, binary, breaking, code
from mkdocs_reforge.changes.types import Resolved, accepts, can_stand_for, narrows, parameters_of, resolve
from mkdocs_reforge.model.problems import counted
from mkdocs_reforge.model.symbols import CLASS_KINDS, Symbol
from mkdocs_reforge.names.parser import integer, mask, split_list, tightened

_VALUES = ("variable", "enumerator", "macro")


class Judge:
    def __init__(self, old: Api, new: Api) -> None:
        self.old, self.new = old, new

    def of_pair(self, old: Symbol, new: Symbol) -> Verdict:
        if old.kind in FUNCTIONS and new.kind in FUNCTIONS:
            return self.of_function(old, new)
        if OPENNESS[new.access] < OPENNESS[old.access]:
            return breaking(f"It is now {new.access}.")
        if old.kind == new.kind == "variable":
            return self._of_variable(old, new)
        if "macro" in (old.kind, new.kind):
            return _of_macro(old, new)
        if {old.kind, new.kind} <= CLASS_KINDS:
            return self._of_template(old, new)
        if "typedef" in (old.kind, new.kind) and {old.kind, new.kind} <= {*CLASS_KINDS, "typedef", "enum"}:
            return self._of_alias(old, new)
        if old.kind == new.kind == "enum":
            if is_scoped(new) and not is_scoped(old):
                return breaking(
                    "It is now scoped, so its values need its name and do not convert to numbers."
                )
            return binary("Its underlying type or its scope changed.")
        if old.kind == new.kind == "enumerator":
            if enum := self.former_enum(old, new):
                return breaking(f"It is no longer a value of {code(enum.qualified)}.")
            return _of_value(old, new)
        if {old.kind, new.kind} == {"enumerator", "variable"}:
            return binary(f"It is now {_a(new.kind)}.")
        return breaking(
            f"It was {_a(old.kind)}, and is now {_a(new.kind)}."
            if old.kind != new.kind
            else "Its declaration changed."
        )

    def former_enum(self, old: Symbol, new: Symbol) -> Symbol | None:
        """The enum that an enumerator has left for another."""
        before, after = self.old.enum_of(old), self.new.enum_of(new)
        if not before or not after or spelling(before.qualified) == spelling(after.qualified):
            return None
        return before if any(each.kind == "enum" for each in self.new.named(before.qualified)) else None

    def types(self, old: Symbol, before: str, new: Symbol, after: str) -> tuple[Resolved, Resolved]:
        """A name that users write means what the new version says. If that changed, it has its own entry."""
        now = resolve(self.new, after, new)
        then = resolve(self.old, before, old)
        then = then if then == now else resolve(self.new, before, old)
        short, long = sorted((then.name, now.name), key=len)
        is_standard = f"std::{short}" in f"{before} {after}"  # A resolved name has no `std::`.
        # Otherwise a `using` brought the name in.
        if long.endswith(f"::{short}") and not is_standard and not self.new.named(short):
            return then._replace(name=long), now._replace(name=long)
        return then, now

    # Functions

    def of_function(self, old: Symbol, new: Symbol | None) -> Verdict:
        """`new` is its successor, if it has one. Any function that its name now finds may take its calls."""
        found = self.new.look_up(old)
        found = [new, *(each for each in found if each is not new)] if new else found
        functions = [each for each in found if each.kind in FUNCTIONS]
        if not functions:
            return breaking("Nothing of its name is left.")
        if self.old.can_be_overridden(old) and all(
            whys := [self.why_not_overridden(old, f) for f in functions]
        ):
            return breaking(whys[0])
        if new and "delete" in specifiers_of(new) - specifiers_of(old) and self.has_same_parameters(old, new):
            return breaking("It is now deleted.")  # It still fits its calls better than any overload.
        if new and "pure virtual" in specifiers_of(new) - specifiers_of(old) and self.old.owner(old):
            return breaking(
                "It is now pure virtual, so its class is abstract and derived classes must implement it."
            )
        if why := self.why_calls_fail(old, functions):
            return breaking(
                why if new or len(functions) == 1 else "No overload that is left takes its calls."
            )
        return self._of_linking(old, new, functions)

    def why_calls_fail(self, old: Symbol, found: list[Symbol]) -> str:
        """Each call that was possible must fit exactly one of the functions that were found."""
        functions = [each for each in found if each.kind in FUNCTIONS]
        was_callable = functions and old.access != "private" and "delete" not in old.qualifiers
        for count in range(required(old), len(parameter_types(old)) + 1) if was_callable else ():
            whys = [self._why_not_called(old, function, count) for function in functions]
            if all(whys):
                return whys[0]
            if self._is_ambiguous([f for f, why in zip(functions, whys, strict=True) if not why], count, old):
                return f"A call with {counted(count, 'argument')} now fits two overloads equally well."
        return ""

    def has_other_operator(self, old: Symbol) -> bool:
        """Whether a member operator became a free one with the same operands, or the reverse."""

        def operands(api: Api, function: Symbol) -> list[Resolved]:
            owner = api.owner(function) if function.kind == "function" else None
            this = (
                [Resolved(owner.qualified, const="const" in _receiver(function), references=1)]
                if owner
                else []
            )
            return this + parameters_of(api, function)

        if not re.match(r"operator ?[^\w\s(\[]", old.name):
            return False
        before = operands(self.old, old)
        others = (
            s
            for s in self.new.symbols
            if s.name == old.name and s.access == "public" and "delete" not in s.qualifiers
        )
        return any(
            len(after) == len(before)
            and all(map(partial(accepts, self.new, by_constructor=False), after, before))
            for after in (
                operands(self.new, each)
                for each in others
                if each.qualified != old.qualified or each.kind != old.kind
            )
        )

    def _of_linking(self, old: Symbol, new: Symbol | None, functions: list[Symbol]) -> Verdict:
        same = next((each for each in functions if self.has_same_parameters(old, each)), None)
        if not same:
            return binary("Calls still compile, but they now go to a function with other parameters.")
        if same is not new:
            return binary("Calls still compile, but they now go to another declaration.")
        if not self._has_same_result(old, same):
            return binary("Calls still compile, but it returns another type.")
        if changed := sorted({"static", "virtual"} & (self.old.specifiers(old) ^ self.new.specifiers(same))):
            return binary(
                f"It is {'now' if changed[0] in self.new.specifiers(same) else 'no longer'} {changed[0]}."
            )
        defaults = zip(old.parameters, same.parameters, strict=False)
        if any(a.default and b.default and a.default.split() != b.default.split() for a, b in defaults):
            return binary("A default argument has another value, which compiled calls do not get.")
        return HARMLESS

    def has_same_parameters(self, old: Symbol, new: Symbol) -> bool:
        before, after = parameter_types(old), parameter_types(new)
        return (
            len(before) == len(after)
            and _receiver(old) == _receiver(new)
            and all(a.as_parameter == b.as_parameter for a, b in self._parameters(old, new))
        )

    def _parameters(self, old: Symbol, new: Symbol) -> Iterator[tuple[Resolved, Resolved]]:
        for before, after in zip(parameter_types(old), parameter_types(new), strict=False):
            yield self.types(old, before, new, after)

    def _has_same_result(self, old: Symbol, new: Symbol) -> bool:
        before, after = self.types(old, declared_type(old), new, declared_type(new))
        return before.as_parameter == after.as_parameter

    def why_not_overridden(self, old: Symbol, new: Symbol) -> str:
        gained = self.new.specifiers(new) - self.old.specifiers(old)
        if "virtual" not in self.new.specifiers(new):
            return "It is no longer virtual, so it cannot be overridden."
        if not self.has_same_parameters(old, new):
            return "It is virtual, so overrides with the old signature no longer match it."
        if not self._has_same_result(old, new):
            return "It is virtual, so overrides must now return the new type."
        if "final" in gained:
            return "It is now final, so it cannot be overridden."
        return "It is virtual, so overrides must now be noexcept too." * ("noexcept" in gained)

    def _why_not_called(self, old: Symbol, new: Symbol, count: int) -> str:
        before, after = specifiers_of(old), specifiers_of(new)
        if "delete" in after:
            return "It is now deleted."
        if OPENNESS[new.access] < OPENNESS[old.access]:
            return f"It is now {new.access}."
        if why := self._why_not_arguments(old, new, count):
            return why
        if "static" in before - after and self.old.owner(old):
            return "It is no longer static, so a call needs an object."
        if "static" not in after and (_receiver(old) - _receiver(new)) & {"const"}:
            return "It is no longer const, so it cannot be called on a const object."
        if (_receiver(new) - _receiver(old)) & {"&", "&&"} and _receiver(new) != {"const", "&"}:
            return "It now has a reference qualifier, so it cannot be called on every object."
        if "explicit" in after - before and old.access == "public":
            return "It is now explicit, so it no longer converts without a cast."
        if "constexpr" in before - after:
            return "It is no longer constexpr, so it cannot be called in a constant expression."
        then, now = self.types(old, declared_type(old), new, declared_type(new))
        if then != now and "auto" not in (then.name, now.name) and not can_stand_for(self.new, now, then):
            results = _type(declared_type(new)), _type(declared_type(old))
            return "It returns {}, which cannot be used as {} was.".format(*results)
        if old.template_parameters:
            return _why_not_instantiated(old.template_parameters, new.template_parameters, _deduced(new))
        return "It now needs template arguments." * (_needed(new.template_parameters, _deduced(new)) > 0)

    def _why_not_arguments(self, old: Symbol, new: Symbol, count: int) -> str:
        before, after = parameter_types(old), parameter_types(new)
        is_variadic = any("..." in each for each in after)
        if count < required(new):
            return f"It now needs {counted(required(new), 'argument')}, and a call could have {count}."
        if count > len(after) and not is_variadic:
            return f"It now takes at most {counted(len(after), 'argument')}, and a call could have {count}."
        for position, (then, now) in enumerate(list(self._parameters(old, new))[:count]):
            if "..." in after[position]:
                break
            if "..." in before[position] or not accepts(self.new, now.as_parameter, then.as_parameter):
                return (
                    f"Parameter {position + 1} is now {_type(after[position])},"
                    f" which does not take every {_type(before[position])}."
                )
        return ""

    def _is_ambiguous(self, functions: list[Symbol], count: int, old: Symbol) -> bool:
        """Two overloads that differ only after the arguments of the call, or only in how they take a copy."""

        def tie(api: Api, overloads: list[Symbol]) -> bool:
            plain = [
                each
                for each in overloads
                if not each.template_parameters and required(each) <= count <= len(parameter_types(each))
            ]
            keys = {declaration_of(each).overload: key(api, each) for each in plain}
            return len(set(keys.values())) < len(keys)

        def key(api: Api, function: Symbol) -> object:
            types = (resolve(api, each, function).as_parameter for each in parameter_types(function)[:count])
            copies = (
                t._replace(const=False, references=0) if t.const and not t.pointers else t for t in types
            )
            return tuple(copies), frozenset(_receiver(function))

        # Declarations under `#if` and `#else` may look like a tie, but then they did before too.
        return len(functions) > 1 and tie(self.new, functions) and not tie(self.old, self.old.look_up(old))

    # Data and types

    def _of_variable(self, old: Symbol, new: Symbol) -> Verdict:
        before, after = declared_type(old), declared_type(new)
        then, now = self.types(old, before, new, after)
        if "auto" in (then.name, now.name):  # The pages do not say what it stands for.
            then = now = then._replace(is_fixed=then.is_fixed and now.is_fixed)
        lost, gained = specifiers_of(old) - specifiers_of(new), specifiers_of(new) - specifiers_of(old)
        was_fixed = then.is_fixed or "constexpr" in specifiers_of(old)
        if (now.is_fixed or "constexpr" in gained) and not was_fixed:
            return breaking("It is now const, so it cannot be assigned to.")
        if "static" in lost and self.old.owner(old):
            return breaking("It is no longer static, so it needs an object.")
        if "constexpr" in lost and not (now.is_fixed and now.is_number and "=" in new.signature):
            return breaking("It is no longer constexpr, so it cannot be used in a constant expression.")
        then, now = (
            each._replace(is_fixed=False, const=each.const and bool(each.pointers)) for each in (then, now)
        )
        if then == now:
            widths = {mask(each.signature).replace("::", "").partition(":")[2].strip() for each in (old, new)}
            return (
                binary("It is stored differently.")
                if "static" in gained or len(widths) > 1
                else _of_value(old, new)
            )
        is_read = can_stand_for(self.new, now, then)
        is_written = was_fixed or (
            bool(now.extent) == bool(then.extent) and accepts(self.new, now.as_parameter, then.as_parameter)
        )
        if not (is_read and is_written):
            return breaking(f"It is now {_type(after)}, which cannot be used as {_type(before)} was.")
        if self.old.is_in_aggregate(old) and (narrows(now, then) or _length(now) < _length(then)):
            return breaking(f"It is now {_type(after)}, so an initialiser for {_type(before)} may not fit.")
        return binary(f"It is now {_type(after)}, and was {_type(before)}.")

    def _of_alias(self, old: Symbol, new: Symbol) -> Verdict:
        before, after = (declared_type(s) if s.kind == "typedef" else s.name for s in (old, new))
        then, now = self.types(old, before, new, after)
        if then == now:
            return HARMLESS if old.kind == new.kind else binary(f"It is now a name for {code(now.name)}.")
        if then.is_number and now.is_number and then.const == now.const:
            return binary(f"It now stands for {_type(after)}, and stood for {_type(before)}.")
        if then.name == "()":
            return breaking("Functions with the old signature can no longer be used as this callback.")
        return breaking(f"It now stands for {_type(after)}, which cannot be used as {_type(before)} was.")

    def _of_template(self, old: Symbol, new: Symbol) -> Verdict:
        before, after = self.old.template_of(old), self.new.template_of(new)
        if after and not before:
            return breaking("It is now a template, so its name needs arguments.")
        why = _why_not_instantiated(before, after, set())
        return (
            breaking(why)
            if why
            else HARMLESS
            if len(before) == len(after)
            else binary("Its template has another parameter, with a default.")
        )


def _of_macro(old: Symbol, new: Symbol) -> Verdict:
    before, after = _argument_counts(old), _argument_counts(new)
    if (before is None) != (after is None) or not {old.kind, new.kind} <= {*_VALUES, *FUNCTIONS}:
        return breaking(
            "It now needs arguments."
            if before is None and after
            else "It can no longer be used in the same way."
        )
    if before and after and not (after.start <= before.start and before.stop <= after.stop):
        return breaking(f"It now takes {counted(after.start, 'argument')}, and took {before.start}.")
    if old.kind != new.kind:
        return binary(f"It is now {_a(new.kind)}.")
    return _of_value(old, new)


def _of_value(old: Symbol, new: Symbol) -> Verdict:
    before, after = ("".join(declaration_of(each).value) for each in (old, new))
    is_same = before == after or (integer(before) is not None and integer(before) == integer(after))
    return HARMLESS if is_same else binary("Its value changed, and compiled code has the old one.")


def _argument_counts(symbol: Symbol) -> range | None:
    """None for what is used without brackets."""
    if f"{symbol.name}(" not in symbol.signature.partition("=")[0]:
        return None
    is_variadic = "..." in "".join(split_list(symbol.signature[symbol.signature.find("(") :])[0])
    most = len(parameter_types(symbol))
    return range(min(required(symbol), most - is_variadic), 1000 if is_variadic else most + 1)


def _why_not_instantiated(before: tuple[str, ...], after: tuple[str, ...], deduced: set[str]) -> str:
    if len(after) < len(before) and not any("..." in each for each in after):
        return f"It now takes {counted(len(after), 'template argument')}, and took {len(before)}."
    if _needed(after, deduced) > _needed(before, deduced if len(before) == len(after) else set()):
        return f"It now needs {counted(_needed(after, deduced), 'template argument')}."
    for position, pair in enumerate(zip(before, after, strict=False), 1):
        # A class's title has only the names of its parameters.
        sorts = {each.startswith(("class", "typename")) for each in pair if " " in each}
        if len(sorts) > 1:
            return f"Template parameter {position} is now {code(pair[1])}, and was {code(pair[0])}."
    return ""


def _needed(template: tuple[str, ...], deduced: set[str]) -> int:
    return sum("=" not in each and "..." not in each and each.split()[-1] not in deduced for each in template)


def _deduced(function: Symbol) -> set[str]:
    return set(re.findall(r"\w+", " ".join(parameter_types(function))))


def _receiver(function: Symbol) -> set[str]:
    """The qualifiers of `this`."""
    tail = split_list("(" + function.signature.partition(f"{function.name}(")[2])[1].partition("->")[0]
    return set(re.findall(r"\bconst\b|&&?", mask(tail)))


def _length(array: Resolved) -> int:
    return int(array.extent[1:-1]) if array.extent[1:-1].isdecimal() else 0


def _type(text: str) -> str:
    return code(tightened(" ".join(text.split())))


def _a(kind: str) -> str:
    return f"{'an' if kind[0] in 'aei' else 'a'} {kind}"
