"""What we ask of the user's theme, and what we add to it."""

from pathlib import Path

from mkdocs.config.defaults import MkDocsConfig
from mkdocs.structure.files import File

from mkdocs_reforge.model.problems import BuildError
from mkdocs_reforge.rendering import assets
from mkdocs_reforge.rendering.templates import Templates
from mkdocs_reforge.sources.files import decode


def prepare_theme(config: MkDocsConfig) -> None:
    if not any(Path(folder, "partials", "toc-item.html").exists() for folder in config.theme.dirs):
        raise BuildError(
            f"The theme {config.theme.name!r} is not supported: the pages are made for Material for MkDocs."
            " Set `theme: {name: material}` in mkdocs.yml."
        )
    # Before the user's own, so that those can override them.
    if assets.STYLES not in config.extra_css:
        config.extra_css.insert(0, assets.STYLES)
        config.extra_javascript.insert(0, assets.SCRIPTS)


def asset_files(config: MkDocsConfig) -> list[File]:
    contents = {assets.STYLES: assets.styles(), assets.SCRIPTS: assets.scripts()}
    return [File.generated(config, url, content=content) for url, content in contents.items()]


def templates_of(config: MkDocsConfig) -> Templates:
    """With the overrides in `reforge/` under the theme's `custom_dir`."""
    if not config.theme.custom_dir:
        return Templates()
    folder = Path(config.theme.custom_dir, "reforge")
    paths = sorted([*folder.rglob("*.html"), *folder.rglob("*.svg")])
    return Templates(
        tuple((path.relative_to(folder).as_posix(), decode(path.read_bytes())) for path in paths)
    )
