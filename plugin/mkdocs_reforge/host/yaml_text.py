"""Adds to YAML by inserting text, so that its comments, tags and layout stay byte for byte."""

import json
from collections.abc import Sequence
from typing import Any

import yaml
from yaml import CollectionNode, MappingNode, Node, ScalarNode, SequenceNode


class _Indented(yaml.SafeDumper):
    """Indents a list under its key, as people write mkdocs.yml."""

    def increase_indent(self, flow: bool = False, indentless: bool = False) -> None:
        super().increase_indent(flow, False)

    def ignore_aliases(self, data: object) -> bool:
        return True


def dump(value: object) -> str:
    return yaml.dump(value, Dumper=_Indented, sort_keys=False, allow_unicode=True, width=1000)


def load(text: str) -> Any:
    """With every scalar as text and no tag obeyed, so that nothing is imported or looked up."""
    return yaml.load(text, yaml.BaseLoader)


def extended(text: str, path: Sequence[str | int], more: list[Any] | dict[str, Any]) -> str:
    """Adds to the list or mapping at `path`. Raises `ValueError` if anything else would change."""
    node: Any = yaml.compose(text, yaml.BaseLoader)
    expected = place = json.loads(json.dumps(load(text)))  # A copy in which aliases are not shared.
    for step in path:
        values = node.value if isinstance(step, int) else {key.value: value for key, value in node.value}
        node, parent, place = values[step], place, place[step]
    if place == "" and path:
        result = f"{text[: node.start_mark.index]} {json.dumps(more)}{text[node.end_mark.index :]}"
        parent[path[-1]] = load(dump(more))
    elif type(place) is type(more):
        result = _in_flow(text, node, more) if node.flow_style else _in_block(text, node, more)
        (place.extend if isinstance(place, list) else place.update)(load(dump(more)))
    else:
        raise ValueError("it has another shape than expected")
    if load(result) != expected:
        raise ValueError("adding to it would change something else")
    return result


def _in_flow(text: str, node: CollectionNode, more: object) -> str:
    end = _last(node).end_mark.index if node.value else node.end_mark.index - 1
    return f"{text[:end]}{', ' if node.value else ''}{json.dumps(more, ensure_ascii=False)[1:-1]}{text[end:]}"


def _in_block(text: str, node: CollectionNode, more: object) -> str:
    newline = "\r\n" if "\r\n" in text else "\n"
    first = node.value[0][0] if isinstance(node, MappingNode) else node.value[0]
    index = first.start_mark.index
    start = text.rfind("-", 0, index) if isinstance(node, SequenceNode) else index
    indent = " " * len(text[text.rfind("\n", 0, start) + 1 : start].lstrip("\ufeff"))
    leaf: Node = node
    while not isinstance(leaf, ScalarNode) and not getattr(leaf, "flow_style", False):
        leaf = _last(leaf)
    text += "" if text.endswith("\n") else newline
    end = text.index("\n", leaf.end_mark.index - 1) + 1
    return text[:end] + "".join(indent + line + newline for line in dump(more).splitlines()) + text[end:]


def _last(node: Node) -> Node:
    last: Node = node.value[-1][1] if isinstance(node, MappingNode) else node.value[-1]
    return last
