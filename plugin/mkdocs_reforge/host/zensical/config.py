"""The user's mkdocs.yml or zensical.toml."""

import tomllib
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import tomlkit
import yaml
from mkdocs.exceptions import ConfigurationError
from mkdocs.utils.yaml import get_yaml_loader, yaml_load

from mkdocs_reforge.host.options import Options
from mkdocs_reforge.host.site import log
from mkdocs_reforge.model.problems import BuildError

#: In the order in which Zensical looks for them.
FILE_NAMES = ("zensical.toml", "mkdocs.yml", "mkdocs.yaml")
_TYPES = {
    **dict.fromkeys(("site_name", "site_url", "docs_dir", "site_dir", "dev_addr", "not_in_nav"), str),
    **dict.fromkeys(("nav", "extra_css", "extra_javascript", "watch"), list),
    "extra": dict,
    "theme": (str, dict),
    "plugins": (list, dict),
    "markdown_extensions": (list, dict),
}


@dataclass
class _Tagged:
    """A value such as `!!python/name:`. It is for Zensical to interpret, so it passes through unchanged."""

    node: yaml.Node


class _Dumper(yaml.SafeDumper):
    pass


_Dumper.add_representer(_Tagged, lambda _, tagged: tagged.node)
_Loader = get_yaml_loader(yaml.SafeLoader)
_Loader.add_constructor(None, lambda _, node: _Tagged(node))


@dataclass
class Config:
    file: Path
    values: dict[str, Any]

    @classmethod
    def load(cls, file: Path) -> "Config":
        try:
            with file.open("rb") as stream:
                values = tomllib.load(stream) if _is_toml(file) else yaml_load(stream, _Loader)
        except (ValueError, TypeError, ConfigurationError) as error:
            raise BuildError(f"{file}: cannot be read: {error.__context__ or error}") from None
        if _is_toml(file):
            values = values.get("project", values)
        if not isinstance(values, dict):
            raise BuildError(f"{file}: contains no settings.")
        for key, value in values.items():
            if value is not None and not isinstance(value, _TYPES.get(key, object)):  # type: ignore[arg-type]
                raise BuildError(f"{file}: `{key}` cannot be {value!r}.")
        return cls(file.absolute(), values)

    def text(self, values: dict[str, Any]) -> str:
        """Other settings, in the format of this file."""
        if _is_toml(self.file):
            return tomlkit.dumps({"project": values})
        return yaml.dump(values, Dumper=_Dumper, sort_keys=False, allow_unicode=True)

    @property
    def folder(self) -> Path:
        return self.file.parent.resolve()

    @property
    def docs(self) -> Path:
        docs = (self.folder / (self.values.get("docs_dir") or "docs")).resolve()
        if not docs.is_dir() or not docs.is_relative_to(self.folder):
            raise BuildError(f"{self.file}: `docs_dir` must be a folder inside the project, but is {docs}.")
        return docs

    @property
    def theme(self) -> dict[str, Any]:
        theme = self.values.get("theme") or {}
        return {"name": theme} if isinstance(theme, str) else theme

    @property
    def custom_dir(self) -> Path | None:
        name = self.theme.get("custom_dir")
        if name and not (self.folder / str(name)).is_dir():
            raise BuildError(f"{self.file}: `custom_dir` is {name}, which is not a folder.")
        return (self.folder / str(name)).resolve() if name else None

    @property
    def plugins(self) -> list[tuple[str, Any]]:
        """Each name with its options."""
        listed = self.values.get("plugins") or []
        entries = [listed] if isinstance(listed, dict) else listed
        holders = [entry if isinstance(entry, dict) else {entry: {}} for entry in entries]
        return [(str(name), options or {}) for holder in holders for name, options in holder.items()]

    def plugin(self, wanted: str) -> dict[str, Any] | None:
        """Its options, if it is listed and enabled."""
        found = (options for name, options in self.plugins if name.removeprefix("material/") == wanted)
        return next((each for each in found if isinstance(each, dict) and each.get("enabled", True)), None)

    @property
    def use_directory_urls(self) -> bool:
        return self.values.get("use_directory_urls") is not False and self.plugin("offline") is None

    @property
    def has_search(self) -> bool:
        """On Zensical, it is on unless it is disabled."""
        is_listed = any(name.removeprefix("material/") == "search" for name, _ in self.plugins)
        return not is_listed or self.plugin("search") is not None

    @property
    def has_autorefs(self) -> bool:
        return self.plugin("autorefs") is not None or self.plugin("mkdocstrings") is not None

    def validates(self, key: str, mkdocs_key: str) -> bool:
        """Whether a kind of link is checked. Zensical accepts the setting's name in MkDocs too."""
        validation = self.values.get("validation", {})
        if not isinstance(validation, dict):
            return validation is not False
        levels = validation | (validation.get("links") or {})
        return bool(levels.get(key, levels.get(mkdocs_key) != "ignore"))

    def options(self) -> Options | None:
        """None if the plugin is disabled."""
        listed = [options for name, options in self.plugins if name == "reforge"]
        if len(listed) != 1 or not isinstance(listed[0], dict):
            raise BuildError(
                f"{self.file}: `plugins` must have one `reforge` entry, with all inputs in its `sources`."
                " `mkdocs-reforge init --host zensical PATH...` adds it."
            )
        if self.plugin("reforge") is None:
            return None
        options = Options(config_file_path=str(self.file))
        options.load_dict({key: value for key, value in listed[0].items() if key != "enabled"})
        errors, warnings = options.validate()
        for key, warning in warnings:
            log.warning(f"{self.file}: option '{key}': {warning}")
        if errors:
            raise BuildError("\n".join(f"{self.file}: option '{key}': {error}" for key, error in errors))
        return options


def find_config(folder: Path) -> Path:
    if not (found := next((folder / name for name in FILE_NAMES if (folder / name).exists()), None)):
        raise BuildError(
            f"{folder}: has no zensical.toml or mkdocs.yml."
            " `mkdocs-reforge init --host zensical PATH...` writes one."
        )
    return found


def _is_toml(file: Path) -> bool:
    return file.suffix.lower() == ".toml"
