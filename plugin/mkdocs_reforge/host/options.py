"""The plugin's options, and their JSON schema."""

import posixpath
from pathlib import Path
from typing import Any

from mkdocs.config import config_options as option
from mkdocs.config.base import BaseConfigOption, Config, ValidationError

from mkdocs_reforge.model.settings import Settings, Source, Versions

Schema = dict[str, Any]

_TYPES: dict[object, str] = {str: "string", bool: "boolean", int: "integer", (int, float): "number"}
_DESCRIPTIONS = {
    "enabled": "Whether the plugin runs.",
    "sources": "The Doxygen trees, coverage reports and loose files to publish.",
    "path": "A folder, a file or an archive. A list or a glob gives tracefiles to merge, or releases.",
    "mount": "The folder of the site that it is published in. By default `api` or `coverage`.",
    "title": "Its name in the navigation and in search results.",
    "source_root": "Where a tracefile's sources are. By default, beside mkdocs.yml.",
    "baseline": "An earlier version to compare with.",
    "public": "Patterns of the headers that are the API, for comparing with the baseline. By default, all.",
    "include": "Patterns of names and paths. Only what matches one is published.",
    "exclude": "Patterns of names and paths. What matches one is left out.",
    "fail_under": "The build fails if line coverage is below this, in percent.",
    "redirect_from": "The folder of the site where it used to be served. Those URLs forward.",
    "keep": "Patterns of files to publish although no page refers to them.",
    "optional": "If the path is absent, the rest of the site is built, and links to it become text.",
    "versions": "Overrides how sibling trees become the releases of one project. `false` keeps them apart.",
    "default": "The release that readers and links go to. By default, the newest that is no pre-release.",
    "order": "The folders that are releases, oldest first. By default, those named like versions.",
    "development": "The folders that are not released yet. By default `main`, `master` and `dev`.",
    "history": "`git:REF:FOLDER`. The commits of that folder give the trend of the coverage.",
    "concurrency": "The number of worker processes. By default, one for each CPU.",
    "cache_dir": "Where results are kept between builds.",
    "project_dir": "The folder that the other paths start from.",
    "highlight": "Colour source code that arrives uncoloured.",
    "thresholds": "The coverage rates that the colours change at.",
    "fair": "Coverage is fair from this rate, in percent.",
    "good": "Coverage is good from this rate, in percent.",
    "all_edges": "Also draw the edges that a large diagram implies.",
}


class Paths(BaseConfigOption[list[str]]):
    """One path or several."""

    def run_validation(self, value: object) -> list[str]:
        paths = value if isinstance(value, list) else [value]
        if not paths or not all(isinstance(path, str) and path for path in paths):
            raise ValidationError("Expected a path, or a list of tracefiles to merge.")
        return list(map(str, paths))


class Mount(option.Type[str]):
    def run_validation(self, value: object) -> str:
        mount = posixpath.normpath(super().run_validation(value).replace("\\", "/").strip("/") or ".")
        if mount != "." and any(part.startswith(".") or set(part) & set(":?#") for part in mount.split("/")):
            raise ValidationError(f"{value!r} is not a folder inside the site. Use a name such as 'api'.")
        return "" if mount == "." else mount


class FolderName(option.Type[str]):
    def run_validation(self, value: object) -> str:
        if isinstance(value, float):  # YAML reads 1.10 as 1.1.
            raise ValidationError(f"{value} was read as a number. Put the folder's name in quotes.")
        return super().run_validation(str(value) if type(value) is int else value)


class VersionOptions(Config):
    default = option.Optional(FolderName(str))
    order = option.ListOfItems(FolderName(str), default=[])
    development = option.ListOfItems(FolderName(str), default=[])


class VersionsOption(option.SubConfig[VersionOptions]):
    """`false` gives None, and `true` the defaults."""

    def run_validation(self, value: object) -> Any:
        return None if value is False else super().run_validation({} if value is True else value)


class SourceOptions(Config):
    path = Paths()
    mount = option.Optional(Mount(str))
    title = option.Optional(option.Type(str))
    source_root = option.Optional(option.Type(str))
    baseline = option.Optional(option.Type(str))
    public = option.ListOfItems(option.Type(str), default=[])
    include = option.ListOfItems(option.Type(str), default=[])
    exclude = option.ListOfItems(option.Type(str), default=[])
    fail_under = option.Optional(option.Type((int, float)))
    redirect_from = option.Optional(Mount(str))
    keep = option.ListOfItems(option.Type(str), default=[])
    optional = option.Type(bool, default=False)
    versions = VersionsOption(VersionOptions)
    history = option.Optional(option.Type(str))


class SourceOption(option.SubConfig[SourceOptions]):
    """A bare path is a source with no other options."""

    def run_validation(self, value: object) -> SourceOptions:
        return super().run_validation({"path": value} if isinstance(value, str | list) else value)


class ThresholdOptions(Config):
    fair = option.Type((int, float), default=75)
    good = option.Type((int, float), default=90)


class Options(Config):
    """MkDocs adds `enabled`."""

    sources = option.ListOfItems(SourceOption(SourceOptions))
    concurrency = option.Optional(option.Type(int))
    cache_dir = option.Type(str, default=".cache/plugin/reforge")
    project_dir = option.Type(str, default=".")
    highlight = option.Type(bool, default=True)
    thresholds = option.SubConfig(ThresholdOptions)
    all_edges = option.Type(bool, default=False)


def settings_of(options: Options, config_file: str | None) -> Settings:
    folder = (Path(config_file or "mkdocs.yml").absolute().parent / options.project_dir).resolve()

    def located(path: Any) -> Any:
        return path and folder / Path(path).expanduser()

    sources = tuple(
        Source(
            paths=tuple(located(path).resolve() for path in source.path),
            mount=source.mount,
            title=source.title,
            source_root=located(source.source_root),
            baseline=located(source.baseline),
            public=tuple(source.public),
            include=tuple(source.include),
            exclude=tuple(source.exclude),
            fail_under=source.fail_under,
            redirect_from=source.redirect_from,
            keep=tuple(source.keep),
            optional=source.optional,
            versions=_versions(source.versions) if source.versions else None,
            history=located(source.history),
        )
        for source in options.sources
    )
    return Settings(
        sources=sources,
        project_dir=folder,
        cache_dir=located(options.cache_dir),
        concurrency=options.concurrency and max(1, options.concurrency),
        highlight=options.highlight,
        thresholds=(options.thresholds.fair, options.thresholds.good),
        all_edges=options.all_edges,
    )


def _versions(options: VersionOptions) -> Versions:
    return Versions(
        default=options.default, order=tuple(options.order), development=tuple(options.development)
    )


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
        case VersionsOption():
            return {"oneOf": [{"type": "boolean"}, _object(each.config_class)]}
        case option.SubConfig():
            return _object(each.config_class)
        case option.ListOfItems():
            return {"type": "array", "items": _value(each.option_type)}
        case option.Type():
            return {"type": _TYPES[each._type]} | default
    raise TypeError(f"No schema for {type(each).__name__}")
