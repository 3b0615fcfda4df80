"""A JSON schema of mkdocs.yml, as far as it concerns the plugin, made from the classes of its options."""

from typing import Any

from mkdocs.config import config_options as option
from mkdocs.config.base import BaseConfigOption, Config

from mkdocs_reforge.host.options import Options, Paths, SourceOption

Schema = dict[str, Any]

_TYPES: dict[object, str] = {str: "string", bool: "boolean", int: "integer", (int, float): "number"}
_DESCRIPTIONS = {
    "enabled": "Whether the plugin runs.",
    "sources": "The Doxygen trees, coverage reports and loose files to publish.",
    "path": "A folder, a file or an archive, or a list of tracefiles to merge.",
    "mount": "The folder of the site that it is published in. By default `api` or `coverage`.",
    "title": "Its name in the navigation and in search results.",
    "source_root": "Where a tracefile's sources are. By default, beside mkdocs.yml.",
    "baseline": "An earlier version to compare with.",
    "include": "Patterns of names and paths. Only what matches one is published.",
    "exclude": "Patterns of names and paths. What matches one is left out.",
    "fail_under": "The build fails if line coverage is below this, in percent.",
    "redirect_from": "The folder of the site where it used to be served. Those URLs forward.",
    "keep": "Patterns of files to publish although no page refers to them.",
    "optional": "If the path is absent, the rest of the site is built, and links to it become text.",
    "concurrency": "The number of worker processes. By default, one for each CPU.",
    "cache_dir": "Where results are kept between builds.",
    "project_dir": "The folder that the other paths start from.",
    "highlight": "Colour source code that arrives uncoloured.",
    "thresholds": "The coverage rates that the colours change at.",
    "fair": "Coverage is fair from this rate, in percent.",
    "good": "Coverage is good from this rate, in percent.",
    "all_edges": "Also draw the edges that a large diagram implies.",
}


def options_schema() -> Schema:
    options = _object(Options)
    options["properties"]["enabled"] = {
        "description": _DESCRIPTIONS["enabled"],
        "type": "boolean",
        "default": True,
    }
    plugin = {"properties": {"reforge": {"$ref": "#/definitions/options"}}}
    return {
        "$schema": "http://json-schema.org/draft-07/schema#",
        "title": "mkdocs.yml with mkdocs-reforge",
        # `plugins` may be a list or a mapping.
        "properties": {"plugins": {"items": plugin, **plugin}},
        "definitions": {"options": options},
    }


def _object(config: type[Config]) -> Schema:
    properties = {name: {"description": _DESCRIPTIONS[name], **_value(each)} for name, each in config._schema}
    required = [name for name, each in config._schema if _is_required(each)]
    schema = {"type": "object", "properties": properties, "additionalProperties": False}
    return schema | ({"required": required} if required else {})


def _is_required(each: BaseConfigOption[Any]) -> bool:
    return each.default is None and not isinstance(each, option.Optional)


def _value(each: BaseConfigOption[Any]) -> Schema:
    default = {} if each.default in (None, [], {}) else {"default": each.default}
    match each:
        case option.Optional():
            return _value(each.option)
        case Paths():
            path = {"type": "string", "minLength": 1}
            return {"oneOf": [path, {"type": "array", "items": path, "minItems": 1}]}
        case SourceOption():
            return {"oneOf": [*_value(Paths())["oneOf"], _object(each.config_class)]}
        case option.SubConfig():
            return _object(each.config_class)
        case option.ListOfItems():
            return {"type": "array", "items": _value(each.option_type)}
        case option.Type():
            return {"type": _TYPES[each._type]} | default
    raise TypeError(f"No schema for {type(each).__name__}")
