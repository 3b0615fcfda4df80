"""What changed in a class as a whole: its bases, what can be done with its objects, and its layout."""

from collections import defaultdict
from collections.abc import Callable, Iterator
from functools import cache, cached_property
from typing import Literal

from mkdocs_reforge.changes.api import Api
from mkdocs_reforge.changes.declarations import (
    bare_name,
    declared_type,
    fields_among,
    parameter_types,
    required,
)
from mkdocs_reforge.changes.records import OPENNESS, Aspect, Verdict, binary, breaking, code
from mkdocs_reforge.changes.types import NOT_COPYABLE, accepts, narrows, parameters_of, resolve
from mkdocs_reforge.changes.verdicts import Judge
from mkdocs_reforge.model.symbols import CLASS_KINDS, Symbol
from mkdocs_reforge.names.parser import TOKEN, template_name

Operation = Literal["construct", "copy", "move", "assign", "destroy"]

_LOSSES: dict[Operation, str] = {
    "destroy": "Its objects can no longer be destroyed from outside.",
    "construct": "It can no longer be constructed without arguments.",
    "copy": "It can no longer be copied.",
    "assign": "It can no longer be assigned to.",
    "move": "It can no longer be moved.",
}
_PUBLIC, _PROTECTED = OPENNESS["public"], OPENNESS["protected"]


def operation_of(api: Api, function: Symbol) -> Operation | None:
    """Which special member it is. A move assignment counts as `move`."""
    owner = api.owner(function)
    if not owner or function.kind != "function":
        return None
    is_constructor = function.name == template_name(owner.name)
    if function.name.startswith("~"):
        return "destroy"
    if is_constructor and not required(function):
        return "construct"
    if (is_constructor or function.name == "operator=") and required(function) == 1:
        first = parameters_of(api, function)[0]
        if first.name == owner.qualified and not first.pointers and not function.template_parameters:
            return "move" if first.references == 2 else "copy" if is_constructor else "assign"
    return None


class Operations:
    """Who may use each special member of a class, whether it is declared or implicit."""

    def __init__(self, api: Api, reads_listings: bool) -> None:
        self._api, self._reads_listings = api, reads_listings
        self._asked: set[tuple[str, Operation]] = set()
        self.openness: Callable[[str, Operation], int] = cache(self._openness)

    def _openness(self, name: str, operation: Operation) -> int:
        api, owner = self._api, self._api.class_named(name)
        if not owner or (name, operation) in self._asked:
            if name == "boost::noncopyable":  # Unlike the standard types, it cannot be moved either.
                return _PROTECTED * (operation in ("construct", "destroy"))
            return 0 if name in NOT_COPYABLE and operation in ("copy", "assign") else _PUBLIC
        self._asked.add((name, operation))
        # Private members and bases decide this, so a class whose header was not edited is read too.
        source = api.headers.source_of(owner) if self._reads_listings else None
        members = source.members if source else api.members(owner)
        special = [(operation_of(api, member), member) for member in members]
        declared = [member for kind, member in special if kind == operation]
        if declared:
            return max(0 if "delete" in each.qualifiers else OPENNESS[each.access] for each in declared)
        kinds = {kind for kind, _ in special}
        if operation == "move" and kinds & {"copy", "assign", "destroy"}:
            return self.openness(name, "copy")
        if operation == "construct" and any(m.name == template_name(owner.name) for _, m in special):
            return 0
        if operation in ("copy", "assign") and "move" in kinds:
            return 0
        bases = source.bases if source else api.base_list(owner)
        names = (resolve(api, base.name, owner).name for base in bases)
        by_bases = all(self.openness(base, operation) >= _PROTECTED for base in names)
        return _PUBLIC * (by_bases and all(self._allows(field, operation) for field in fields_among(members)))

    def _allows(self, field: Symbol, operation: Operation) -> bool:
        type_ = resolve(self._api, declared_type(field), field)
        if operation == "construct" and ("=" in field.signature or "{" in field.signature):
            return True
        if type_.references or (type_.is_fixed and (operation == "assign" or type_.width or type_.pointers)):
            return operation not in ("construct", "assign")
        return bool(type_.pointers) or self.openness(type_.name, operation) == _PUBLIC


class ClassJudge:
    def __init__(self, judge: Judge) -> None:
        self._judge, self._old, self._new = judge, judge.old, judge.new
        have_listings = bool(judge.old.headers.code and judge.new.headers.code)
        self._before, self._after = Operations(judge.old, have_listings), Operations(judge.new, have_listings)

    def changes(self, old: Symbol, new: Symbol) -> Iterator[tuple[Aspect, Verdict]]:
        if not self._may_differ(old):
            return
        if self._new.is_final(new) and not self._old.is_final(old):
            yield "final", breaking("It is now final, so nothing can derive from it.")
        if self._old.has_indexes == self._new.has_indexes:
            yield from (("bases", verdict) for verdict in self._of_bases(old, new))
        yield from (("members", verdict) for verdict in self._of_pure_functions(old, new))
        if self._old.headers.is_c_family(old):
            yield from (("bases", verdict) for verdict in self._of_inherited_names(old, new))
            yield from (("members", verdict) for verdict in self._of_private_virtuals(old, new))
            yield from (("members", verdict) for verdict in self._of_operations(old, new))
            yield from (("layout", verdict) for verdict in self._of_layout(old, new))

    def _may_differ(self, class_: Symbol) -> bool:
        """Most classes are as they were, and so are their bases and the classes of their fields."""
        names = {bare_name(each.name) for each in (class_, *self._old.ancestors(class_))}
        fields = (member.signature for member in self._old.documented(class_) if member.kind == "variable")
        return not self._edited.isdisjoint([*names, *TOKEN.findall(" ".join(fields))])

    @cached_property
    def _edited(self) -> set[str]:
        """The bare names of the classes whose header or page differs."""

        def shown(api: Api, class_: Symbol) -> object:
            symbols = (class_, *api.documented(class_))
            return api.base_list(class_), [(s.kind, s.signature, s.qualifiers, s.access) for s in symbols]

        classes = (symbol for symbol in self._old.symbols if symbol.kind in CLASS_KINDS)
        return {
            bare_name(old.name)
            for old, new in ((each, self._new.class_named(each.qualified)) for each in classes)
            if not new or self._old.has_source(old) or shown(self._old, old) != shown(self._new, new)
        }

    def keeps_implicitly(self, function: Symbol) -> bool:
        """Whether the compiler writes a special member that is no longer declared."""
        owner, operation = self._old.owner(function), operation_of(self._old, function)
        twin = owner and self._new.class_named(owner.qualified)
        if not twin or not operation or (operation == "construct" and parameter_types(function)):
            return False
        if operation == "destroy" and self._old.can_be_overridden(function):
            return any(
                _is_virtual_destructor(self._new, m)
                for base in self._new.ancestors(twin)
                for m in self._new.members(base)
            )
        return self._after.openness(twin.qualified, operation) >= OPENNESS[function.access]

    def _of_bases(self, old: Symbol, new: Symbol) -> Iterator[Verdict]:
        kept = self._new.convertible_to(new)
        for base in self._old.base_list(old):
            renamed = self._new.find_type(template_name(base.name), old)
            now = (
                resolve(self._new, base.name, old).name
                if renamed and renamed.kind == "typedef"
                else base.name
            )
            if bare_name(now) not in kept and self._old.is_public_base(old, base):
                yield breaking(
                    f"It no longer converts to {code(base.name)}, or has the members of that base."
                )
        before, after = (
            [(bare_name(b.name), b.is_virtual) for b in api.base_list(s)]
            for api, s in ((self._old, old), (self._new, new))
        )
        if sorted(before) != sorted(after) or (before != after and self._old.has_source(old)):
            yield binary("Its base classes changed, and so may its layout.")

    def _of_inherited_names(self, old: Symbol, new: Symbol) -> Iterator[Verdict]:
        before, after = _inherited_names(self._old, old), _inherited_names(self._new, new)
        for name in (name for name, owners in before.items() if len(owners) == 1 < len(after.get(name, ()))):
            yield breaking(f"{code(name)} is now ambiguous, since two of its bases have that name.")

    def _of_private_virtuals(self, old: Symbol, new: Symbol) -> Iterator[Verdict]:
        """Users can override them, though Doxygen does not show them by default."""
        documented = {member.name for member in self._old.documented(old)}
        members = [m for owner in (new, *self._new.ancestors(new)) for m in self._new.members(owner)]
        for function in (
            m for m in self._old.members(old) if m.access == "private" and m.name not in documented
        ):
            if function.name[0] != "~" and self._old.can_be_overridden(function):
                whys = [
                    self._judge.why_not_overridden(function, m) for m in members if m.name == function.name
                ]
                if all(whys):
                    yield breaking(
                        f"Overrides of the private function {code(function.name)} no longer match it."
                    )

    def _of_pure_functions(self, old: Symbol, new: Symbol) -> Iterator[Verdict]:
        before = _pure_functions(self._old, old)
        for function in _pure_functions(self._new, new):
            owner = self._new.owner(function)
            former = owner and self._old.class_named(owner.qualified)
            # One that is new to a base is that base's change. One with a new signature has its own entry.
            is_the_bases = (
                owner is not new
                and former
                and function.name not in {f.name for f in _pure_functions(self._old, former)}
            )
            namesakes = [each for each in before if each.name == function.name]
            is_known = len(namesakes) >= sum(f.name == function.name for f in _pure_functions(self._new, new))
            has_entry = owner is new and any(m.name == function.name for m in self._old.documented(old))
            is_made_pure = has_entry and len(self._old.look_up(function)) == len(self._new.look_up(function))
            is_implicit = before and function.name[0] == "~"  # Every derived class has a destructor.
            if not (is_known or is_the_bases or is_made_pure or is_implicit):
                consequence = "derived classes must implement it" if before else "the class is now abstract"
                yield breaking(f"{code(function.name)} is pure virtual, so {consequence}.")

    def _of_operations(self, old: Symbol, new: Symbol) -> Iterator[Verdict]:
        documented = {
            operation_of(self._old, m) for m in self._old.documented(old) if "delete" not in m.qualifiers
        }
        most = _PROTECTED if _pure_functions(self._old, old) else _PUBLIC
        for operation, loss in _LOSSES.items():
            before = min(
                self._before.openness(old.qualified, operation), most if operation != "destroy" else _PUBLIC
            )
            is_lost = before >= _PROTECTED and self._after.openness(new.qualified, operation) < before
            if is_lost and operation not in documented:  # A declared one has its own entry.
                yield breaking(loss)

    def _of_layout(self, old: Symbol, new: Symbol) -> Iterator[Verdict]:
        before, after = self._old.fields(old, inherited=True), self._new.fields(new, inherited=True)
        names = [[field.name for field in side] for side in (before, after)]
        is_ordered = self._old.has_source(old) or any(side != sorted(side, key=str.lower) for side in names)
        if before and self._old.is_aggregate(old) and is_ordered:
            yield from self._of_initialisers(old, new, before, after)
        own = [
            [(f.name, resolve(api, declared_type(f), f)) for f in api.fields(s)]
            for api, s in ((self._old, old), (self._new, new))
        ]
        if own[0] != own[1] or (old.kind == "union") != (new.kind == "union"):
            added = [name for name, _ in own[1] if name not in names[0]]
            yield binary(
                f"It has the new field {code(added[0])}."
                if added
                else "Its fields changed, and so may its layout."
            )
        tables = [_virtual_names(self._old, old), _virtual_names(self._new, new)]
        if sorted(tables[0]) != sorted(tables[1]) or (tables[0] != tables[1] and self._old.has_source(old)):
            yield binary("Its table of virtual functions changed.")

    def _of_initialisers(
        self, old: Symbol, new: Symbol, before: list[Symbol], after: list[Symbol]
    ) -> Iterator[Verdict]:
        if not self._new.is_aggregate(new):
            if not any(
                required(c) <= len(before) <= len(parameter_types(c))
                for c in self._new.constructors(new)
                if c.access == "public"
            ):
                yield breaking("It is no longer an aggregate, so its fields cannot be initialised in braces.")
            return
        shared = {field.name for field in before} & {field.name for field in after}
        orders = [[field.name for field in side if field.name in shared] for side in (before, after)]
        if orders[0] != orders[1] and old.kind != "union":
            yield breaking("Its fields are in another order, which initialisers must follow.")
        pairs = list(zip(before, after, strict=False))[: 1 if old.kind == "union" else None]
        # If a field is gone, that is the break, and it has its own entry.
        for one, other in (
            pair for pair in pairs if pair[0].name != pair[1].name and len(shared) == len(before)
        ):
            then, now = self._judge.types(one, declared_type(one), other, declared_type(other))
            moved = (
                f"An initialiser in order now gives {code(other.name)} the value meant for {code(one.name)}"
            )
            if (
                now.extent != then.extent
                or narrows(now, then)
                or not accepts(self._new, now.as_parameter, then.as_parameter)
            ):
                yield breaking(f"{moved}, which has another type.")
                return
            yield binary(f"{moved}.")


def _inherited_names(api: Api, class_: Symbol) -> dict[str, set[str]]:
    """For each name that it does not declare itself, the classes that its bases take it from."""
    found = defaultdict(set)
    for base in api.bases(class_):
        nearest_last = (*reversed(api.ancestors(base)), base)
        owners = {
            m.name: owner.qualified
            for owner in nearest_last
            for m in api.documented(owner)
            if m.access == "public"
        }
        for name, owner in owners.items():
            found[name].add(owner)
    own = {member.name for member in (*api.documented(class_), *api.members(class_))} | {"operator="}
    return {name: owners for name, owners in found.items() if name not in own}


def _is_virtual_destructor(api: Api, member: Symbol) -> bool:
    return member.name.startswith("~") and "virtual" in api.specifiers(member)


def _pure_functions(api: Api, class_: Symbol) -> list[Symbol]:
    """Those that no class between their own and this one implements."""
    found: dict[tuple[str, int], Symbol] = {}
    for owner in reversed([class_, *api.ancestors(class_)]):
        functions = [
            m for m in api.members(owner) if m.kind == "function" and (owner is class_ or m.name[0] != "~")
        ]
        # Among overloads of one length, a pure one comes last and so counts.
        for function in sorted(functions, key=lambda each: "pure virtual" in api.specifiers(each)):
            found[function.name, len(parameter_types(function))] = function
    return [function for function in found.values() if "pure virtual" in api.specifiers(function)]


def _virtual_names(api: Api, class_: Symbol) -> list[str]:
    """The virtual functions that it brings in. An override takes no new place in the table."""
    members = (m for m in api.members(class_) if m.kind == "function" and "virtual" in api.specifiers(m))
    return ["~" if m.name[0] == "~" else m.name for m in members if not api.overrides(m)]
