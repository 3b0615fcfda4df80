"""Which class each attribute's type is, through typedefs, aliases and template arguments."""

import re
from collections import defaultdict
from collections.abc import Iterator

from mkdocs_reforge.diagrams.hints import GraphHints
from mkdocs_reforge.formats.doxygen.graphs.usage import type_name
from mkdocs_reforge.model.graphs import UNKNOWN_ARGUMENTS, Usage
from mkdocs_reforge.model.navigation import Link
from mkdocs_reforge.model.urls import page_of
from mkdocs_reforge.names.parser import split_list, split_scope, without_arguments

_TYPEDEF_STEPS = 8
_LONGEST_TYPE = 1000
#: A name that no scope precedes.
_NAME = re.compile(r"(?<![\w:])\w+")


class Attributes:
    def __init__(self, hints: GraphHints, usage: Usage) -> None:
        self._hints, self._usage = hints, usage
        self._by_page: dict[str, list[tuple[str, list[Link]]]] = defaultdict(list)
        for member, attribute in usage.attributes.items():
            self._by_page[page_of(member)].append(attribute)
        #: By the last part of a name, the page and the whole name of each class.
        self._classes: dict[str, dict[str, str]] = defaultdict(dict)
        for url, name in hints.class_names.items():
            bare = without_arguments(name)
            self._classes[split_scope(bare)[1]][url] = bare
        self._typedefs: dict[str, list[str]] = defaultdict(list)
        for url, (name, _) in usage.typedefs.items():
            self._typedefs[name].append(url)
        self._known: dict[tuple[str, str | None], dict[Link, list[str]]] = {}

    def template_of(self, url: str | None) -> str | None:
        """The name of the page's class without its parameters, if it is a template."""
        scope, name = split_scope(self._hints.class_names.get(url or "", ""), dots=False)
        return scope + name.partition("<")[0] if "<" in name else None

    def of(self, url: str, instance: str | None) -> dict[Link, list[str]]:
        """The names of a class's attributes by their class. `instance` is its name, if that is known."""
        if (url, instance) not in self._known:
            found: dict[Link, list[str]] = defaultdict(list)
            spellings: dict[str, Link] = {}
            for used, name in self._resolved(url, instance):
                found[spellings.setdefault(used.label.replace(" ", ""), used)].append(name)
            self._known[url, instance] = found
        return self._known[url, instance]

    def _resolved(self, url: str, instance: str | None) -> Iterator[tuple[Link, str]]:
        own = self._hints.class_names.get(url, "")
        parameters, given = _arguments(own), _arguments(instance or "")
        values = dict(zip(parameters, given, strict=False)) if instance != own else {}
        # Doxygen puts no number in place of a parameter, so the attributes keep its name.
        values |= {name: name for name, value in values.items() if value[0].isdigit()}
        unknown = set(parameters) - set(values) if instance != own else set()
        for name, types in self._by_page.get(url, ()):
            if types[0].label in values:
                used = self._class_among([Link(type_name(values[types[0].label]))], None, _TYPEDEF_STEPS)
            elif types[0].label in parameters:
                continue
            elif used := self._class_among(types, url, _TYPEDEF_STEPS):
                is_unknown = not unknown.isdisjoint(_NAME.findall(_argument_list(used.label)))
                used = Link("" if is_unknown else _substituted(used.label, values), used.url)
            if used:
                yield Link(self._name_of(used, own if instance == own else ""), used.url), name

    def _name_of(self, used: Link, scope: str) -> str:
        name, template = self._hints.class_names.get(used.url or "", used.label), self.template_of(used.url)
        # Inside a template, its bare name stands for the template with its own parameters.
        is_own = used.label.isidentifier() and f"{scope}::".startswith(f"{name}::")
        return (
            template + (_argument_list(used.label) or UNKNOWN_ARGUMENTS) if template and not is_own else name
        )

    def _class_among(self, types: list[Link], page: str | None, steps: int) -> Link | None:
        """A link to a member is to a macro, an enum, a typedef, or a class's declaration as a friend."""
        for used in types if steps else ():
            if used.url and "#" not in used.url:
                return used
            name = without_arguments(used.label).strip()
            if not used.url and (url := self._class_named(name, page)):
                return Link(used.label, url)
            url = self._class_named(name, None) if used.url not in self._usage.typedefs else None
            if url and used.url and page_of(used.url) in (page, url):
                return Link(used.label, url)
            name = split_scope(name)[1]
            typedefs = [used.url] if used.url else self._typedefs.get(name, [])
            alias = self._hints.aliases.get(name)
            values = dict(zip(alias.parameters, _arguments(used.label), strict=False)) if alias else {}
            is_settled = len(values) == len(alias.parameters) if alias else "<" not in used.label
            if len(typedefs) == 1 and typedefs[0] in self._usage.typedefs:
                meant, page = self._usage.typedefs[typedefs[0]][1], page_of(typedefs[0])
            elif alias and not used.url and not used.label.startswith("std::"):
                meant, page = [Link(alias.type)], None
            else:
                continue
            found = self._class_among(meant, page, steps - 1)
            return found and Link(_substituted(found.label, values) if is_settled else "", found.url)
        return None

    def _class_named(self, name: str, page: str | None) -> str | None:
        """Looks outwards from the page's class. With no such scope, only one class may have the name."""
        namesakes = self._classes.get(split_scope(name)[1], {})
        if page not in self._hints.class_names:
            found = [url for url, whole in namesakes.items() if f"::{whole}".endswith(f"::{name}")]
            return found[0] if len(found) == 1 else None
        scopes = without_arguments(self._hints.class_names[page]).split("::")
        for depth in range(len(scopes), -1, -1):
            if found := [
                url
                for url, whole in namesakes.items()
                if whole.split("::") == [*scopes[:depth], *name.split("::")]
            ]:
                # A template has the shortest page name of all its specialisations.
                return min(found, key=len)
        return None


def _argument_list(name: str) -> str:
    return "".join(split_scope(name, dots=False)[1].partition("<")[1:])


def _arguments(name: str) -> tuple[str, ...]:
    return split_list(listed)[0] if (listed := _argument_list(name)) else ()


def _substituted(name: str, values: dict[str, str]) -> str:
    """Gives "" for a type that grows without bound."""
    result = _NAME.sub(lambda word: values.get(word[0], word[0]), name)
    return result if len(result) <= _LONGEST_TYPE else ""
