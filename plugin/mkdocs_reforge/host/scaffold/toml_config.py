"""The zensical.toml that `init` writes or adds to."""

import tomllib
from typing import Any

import tomlkit
from tomlkit.items import AoT, Array


def load(text: str) -> Any:
    """The settings, which are normally in the table `project`."""
    document = tomllib.loads(text)
    return document.get("project", document)


def dump(settings: dict[str, Any]) -> str:
    return tomlkit.dumps({"project": settings})


def plugin(sources: list[Any]) -> dict[str, Any]:
    return {"plugins": {"reforge": {"sources": sources}}}


def extended(text: str, sources: list[Any]) -> str:
    """With more sources. Raises `ValueError` if anything else would change."""
    document, expected = tomlkit.parse(text), load(text)
    plugins = expected.setdefault("plugins", {})
    if not isinstance(plugins, dict):
        raise ValueError("its `plugins` are not a table.")
    if "reforge" not in plugins:
        # A table at the end leaves each comment beside the lines that it is about.
        addition = (dump if "project" in document else tomlkit.dumps)(plugin(sources))
        result = f"{text}\n{addition}"
    else:
        options = document.get("project", document)["plugins"]["reforge"]
        listed = options.setdefault("sources", tomlkit.array())
        if isinstance(listed, AoT):
            sources = [{"path": each} if isinstance(each, str) else each for each in sources]
        elif not isinstance(listed, Array):
            raise ValueError("its `sources` are not a list.")
        for source in sources:
            listed.append(source)
        result = document.as_string()
    plugins.setdefault("reforge", {}).setdefault("sources", []).extend(sources)
    if load(result) != expected:
        raise ValueError("adding to it would change something else")
    return result
