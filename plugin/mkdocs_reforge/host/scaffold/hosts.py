"""What `init` needs to know about each host."""

from dataclasses import dataclass
from pathlib import Path

from mkdocs_reforge.host.zensical.config import FILE_NAMES


@dataclass(frozen=True)
class Host:
    #: What comes before `build` and `serve` on the command line.
    command: str
    #: The names of its configuration file. A new one gets the first.
    file_names: tuple[str, ...]
    #: The workflow's build, where only GitHub knows the site's address. Instant navigation needs that.
    build_at_address: str

    def config_file(self, folder: Path) -> Path:
        files = [folder / name for name in self.file_names]
        return next((file for file in files if file.exists()), files[0])


MKDOCS = Host(
    "mkdocs",
    ("mkdocs.yml", "mkdocs.yaml"),
    """printf 'INHERIT: {name}\\nsite_url: %s\\n' "$SITE_URL" | mkdocs build --config-file -""",
)
ZENSICAL = Host("mkdocs-reforge zensical", FILE_NAMES, 'mkdocs-reforge zensical build --site-url "$SITE_URL"')
HOSTS = {"mkdocs": MKDOCS, "zensical": ZENSICAL}


def default_host(folder: Path) -> Host:
    has_only_toml = ZENSICAL.config_file(folder).exists() and not MKDOCS.config_file(folder).exists()
    return ZENSICAL if has_only_toml else MKDOCS
