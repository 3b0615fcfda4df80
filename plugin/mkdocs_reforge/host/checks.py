"""What stops a build, or causes a warning, although every input could be read."""

import errno
from pathlib import Path

from mkdocs_reforge.engine.cache import CACHE_FOLDER
from mkdocs_reforge.host.site import log
from mkdocs_reforge.model.problems import BuildError
from mkdocs_reforge.model.settings import Settings
from mkdocs_reforge.sources.globs import paths_of

GITHUB_PAGES_BYTES = 10**9


def check_folders(settings: Settings, site: Path) -> None:
    """MkDocs empties the site's folder, and an input is never written to."""
    site, cache = site.resolve(), (settings.cache_dir / CACHE_FOLDER).resolve()
    if cache.is_relative_to(site):
        raise BuildError(f"{cache}: is inside {site}, and would be published. Put `cache_dir` elsewhere.")
    for path in (
        path.resolve() for source in settings.sources for path in (*paths_of(source), source.baseline) if path
    ):
        if path.is_relative_to(site):
            raise BuildError(
                f"{path}: is inside {site}, which each build empties. Move it, or build elsewhere."
            )
        for folder, option in ((site, "the site"), (cache, "`cache_dir`")):
            if folder.is_relative_to(path):
                raise BuildError(
                    f"{path}: contains {folder}, but inputs are never written to. Put {option} elsewhere."
                )


def check_disk(error: Exception, site: str) -> None:
    """MkDocs answers a full disk with a traceback."""
    if isinstance(error, OSError) and error.errno in (errno.ENOSPC, errno.EDQUOT, errno.EFBIG):
        raise BuildError(f"{error.filename2 or error.filename or site}: cannot be written: {error.strerror}")


def check_size(size: int) -> None:
    if size > GITHUB_PAGES_BYTES:
        log.warning(
            f"The site has {size / 10**9:.1f} GB, and GitHub Pages allows 1 GB."
            " `exclude` can leave pages out."
        )
