"""The plugin's options in mkdocs.yml."""

import posixpath
from pathlib import Path
from typing import Any

from mkdocs.config import config_options as option
from mkdocs.config.base import BaseConfigOption, Config, ValidationError

from mkdocs_reforge.model.settings import Settings, Source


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


class SourceOptions(Config):
    path = Paths()
    mount = option.Optional(Mount(str))
    title = option.Optional(option.Type(str))
    source_root = option.Optional(option.Type(str))
    baseline = option.Optional(option.Type(str))
    include = option.ListOfItems(option.Type(str), default=[])
    exclude = option.ListOfItems(option.Type(str), default=[])
    fail_under = option.Optional(option.Type((int, float)))
    redirect_from = option.Optional(Mount(str))
    keep = option.ListOfItems(option.Type(str), default=[])
    optional = option.Type(bool, default=False)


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
            include=tuple(source.include),
            exclude=tuple(source.exclude),
            fail_under=source.fail_under,
            redirect_from=source.redirect_from,
            keep=tuple(source.keep),
            optional=source.optional,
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
