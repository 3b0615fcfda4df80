"""The configuration file and the first page that `init` writes or adds to."""

import json
from collections.abc import Iterator, Sequence
from contextlib import suppress
from html import escape
from pathlib import Path
from typing import Any
from urllib.parse import quote

import yaml
from yaml import CollectionNode, MappingNode, Node, ScalarNode, SequenceNode

from mkdocs_reforge.host.mkdocs.standalone import FEATURES, PALETTE
from mkdocs_reforge.host.scaffold import toml_config
from mkdocs_reforge.host.scaffold.git import is_ignored
from mkdocs_reforge.model.problems import BuildError
from mkdocs_reforge.model.urls import join
from mkdocs_reforge.rendering.markdown import escaped
from mkdocs_reforge.sources.inputs import Input

_THEME = {
    "name": "material",
    "palette": PALETTE,
    "features": ["navigation.instant", "navigation.prune", *FEATURES],
}

#: What shows that a folder is Doxygen's, whose files MkDocs would publish as they are.
_DOXYGEN_OUTPUT = ("index.html", "latex/refman.tex", "xml/index.xml", "rtf/refman.rtf")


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


def read_config(file: Path) -> dict[str, Any]:
    """Empty if there is no such file, or if it is not valid, which `extended_config` reports."""
    with suppress(OSError, ValueError, yaml.YAMLError):
        text = file.read_text(encoding="utf-8")
        if isinstance(config := toml_config.load(text) if _is_toml(file) else load(text), dict):
            return config
    return {}


def _is_toml(file: Path) -> bool:
    return file.suffix == ".toml"


def plugin_options(config: dict[str, Any]) -> dict[str, Any]:
    plugins = config.get("plugins")
    holders = plugins if isinstance(plugins, list) else [plugins]
    entries = (holder.get("reforge") for holder in holders if isinstance(holder, dict))
    return next((options for options in entries if isinstance(options, dict)), {})


def sources_folder(file: Path) -> Path:
    """Where the paths of the sources start."""
    return (file.parent / str(plugin_options(read_config(file)).get("project_dir", "."))).resolve()


def configured_paths(file: Path) -> list[Path]:
    folder, sources = sources_folder(file), plugin_options(read_config(file)).get("sources", [])
    return [folder / Path(path).expanduser() for path in _paths(sources) if path]


def new_config(file: Path, name: str, docs_dir: str, site_dir: str, sources: list[Any]) -> str:
    folders = {"docs_dir": docs_dir, "site_dir": site_dir}
    unusual = {key: value for key, value in folders.items() if key != f"{value}_dir"}
    basics = {"site_name": escape(name, quote=False), **unusual}
    if _is_toml(file):
        theme = {key: value for key, value in _THEME.items() if key != "name"}
        return toml_config.dump(basics | {"theme": theme} | toml_config.plugin(sources))
    blocks = [
        basics,
        {"theme": _THEME},
        {"plugins": ["search", {"reforge": {"sources": sources}}]},
        {"validation": {"anchors": "warn"}},
    ]
    return "\n".join(map(dump, blocks))


def extended_config(file: Path, sources: list[Any], needs_theme: bool) -> str:
    """The file's text with more sources, and with the theme if it needs one and has none."""
    try:
        text = file.read_bytes().decode()
        if _is_toml(file):
            return toml_config.extended(text, sources)
        config = load(text)
        if not isinstance(config, dict):
            raise ValueError("it holds no settings")
        text = _with_sources(text, config, sources)
        keeps_theme = "theme" in config or "INHERIT" in config or not needs_theme
        return text if keeps_theme else extended(text, [], {"theme": _THEME})
    except (ValueError, yaml.YAMLError) as error:
        addition = dump({"plugins": [{"reforge": {"sources": sources}}]})
        addition = toml_config.dump(toml_config.plugin(sources)) if _is_toml(file) else addition
        raise BuildError(
            f"{file}: is left as it is, since {error}\nAdd this by hand:\n\n{addition}"
        ) from error


def has_other_theme(config: dict[str, Any]) -> bool:
    theme = config.get("theme", "material")
    return (theme.get("name") if isinstance(theme, dict) else theme) not in (
        "material",
        "zensical",
        "null",
        None,
    )


def _with_sources(text: str, config: dict[str, Any], sources: list[Any]) -> str:
    plugin = {"reforge": {"sources": sources}}
    plugins = config.get("plugins")
    if plugins is None:
        if "INHERIT" in config:
            raise ValueError("a list of plugins here would replace the one that it inherits.")
        return extended(text, [], {"plugins": ["search", plugin]})
    holders = enumerate(plugins) if isinstance(plugins, list) else [(None, plugins)]
    for position, holder in holders:
        if holder == "reforge":
            raise ValueError("it names the plugin with no options.")
        if isinstance(holder, dict) and "reforge" in holder:
            path: list[str | int] = ["plugins", *([] if position is None else [position]), "reforge"]
            options = holder["reforge"] or {}
            if "sources" not in options:
                return extended(text, path, {"sources": sources})
            return extended(text, [*path, "sources"], sources) if sources else text
    return extended(text, ["plugins"], plugin if isinstance(plugins, dict) else [plugin])


def _paths(sources: Any) -> Iterator[str]:
    if isinstance(sources, str):
        yield sources
    else:
        for source in [sources.get("path", [])] if isinstance(sources, dict) else sources:
            yield from _paths(source)


def guides_folder(folder: Path, inputs: Sequence[Path]) -> str:
    """docs/, unless it is Doxygen's output or git would not take a page in it."""

    def is_free(docs: Path) -> bool:
        generated = docs in inputs or any((docs / name).exists() for name in _DOXYGEN_OUTPUT)
        return not generated and not docs.is_file() and not is_ignored(folder, docs / "index.md")

    return next((name for name in ("docs", "guides") if is_free(folder / name)), "mkdocs-docs")


def first_page(name: str, docs_dir: str, inputs: Sequence[Input]) -> str:
    """It takes the URL of Doxygen's front page, so it leads there."""
    links = "".join(f"- [{_text(each.title)}]({quote(join(each.mount, 'index.md'))})\n" for each in inputs)
    blocks = [
        f"# {_text(name)}\n",
        links,
        f"<!-- This page is {docs_dir}/index.md. Write guides beside it. -->\n",
    ]
    return "\n".join(filter(None, blocks))


def _text(words: str) -> str:
    return escaped(" ".join(words.split()))
