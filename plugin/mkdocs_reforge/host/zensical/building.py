"""`zensical build` and `zensical serve`: the order of the steps."""

import shutil
from contextlib import closing, suppress
from pathlib import Path
from tempfile import TemporaryDirectory
from urllib.parse import urlsplit

from mkdocs.config.base import ValidationError
from mkdocs.config.config_options import IpAddress
from mkdocs.exceptions import Abort
from mkdocs.utils import clean_directory

from mkdocs_reforge.host import theme
from mkdocs_reforge.host.checks import check_folders
from mkdocs_reforge.host.console import printed_log
from mkdocs_reforge.host.options import settings_of
from mkdocs_reforge.host.redirects import write_redirects
from mkdocs_reforge.host.session import Session
from mkdocs_reforge.host.site import log
from mkdocs_reforge.host.zensical import command
from mkdocs_reforge.host.zensical.config import Config
from mkdocs_reforge.host.zensical.finishing import finish
from mkdocs_reforge.host.zensical.project import StagedProject
from mkdocs_reforge.model.problems import BuildError, counted, printable


def build_project(file: Path, site_dir: Path | None, site_url: str | None, strict: bool) -> None:
    command.installed_version()
    with printed_log() as warnings, closing(Session()) as session:
        config = Config.load(file)
        config.values |= {"site_url": site_url} if site_url else {}
        strict = strict or config.values.get("strict") is True
        output = (site_dir or config.folder / (config.values.get("site_dir") or "site")).resolve()
        passed = _build(config, session, output, strict)
        count = sum(count for _, count in warnings.get_counts())
        tools = [*["Zensical's warnings"] * (not passed), *[counted(count, "warning")] * bool(count)]
        if strict and tools:
            raise BuildError(f"Aborted with {' and '.join(tools)} in strict mode.")
        log.info(printable(f"The site is in {output}"))


def serve_project(file: Path, address: str | None) -> None:
    """Zensical's own server cannot wait for our pages, so this uses the one of MkDocs."""
    from mkdocs.livereload import LiveReloadServer  # Slow to import, and a build has no use for it.

    command.installed_version()
    first = Config.load(file)
    address = address or first.values.get("dev_addr") or "localhost:8000"
    try:
        host, port = IpAddress().run_validation(address)
    except ValidationError as error:
        raise BuildError(f"Cannot serve at {address}: {error}") from None

    def build() -> None:
        config = Config.load(file)
        config.values["site_url"] = server.url
        _build(config, session, Path(folder), strict=False)

    def rebuild() -> None:
        try:
            build()
        except BuildError as error:  # The server prints this kind without a traceback, and goes on.
            raise Abort(f"Error: {printable(str(error))}") from None

    def error_page(code: int) -> bytes | None:
        page = Path(folder, f"{code}.html")
        return page.read_bytes() if page.exists() else None

    with printed_log(), TemporaryDirectory(prefix="reforge-") as folder, closing(Session(True)) as session:
        mount_path = urlsplit(first.values.get("site_url") or "/").path
        server = LiveReloadServer(rebuild, host, port, folder, mount_path)
        server.error_handler = error_page
        session.writes_on_request = is_enabled = first.plugin("reforge") is not None
        build()
        watched = [first.docs, first.file, first.custom_dir, *(first.values.get("watch") or [])]
        for path in filter(None, watched):
            server.watch(str(first.folder / path))
        if is_enabled:
            session.attach(server)
        try:
            with suppress(KeyboardInterrupt):
                server.serve()
        except OSError as error:
            raise BuildError(f"Cannot serve at {address}: {error.strerror}") from None
        finally:
            server.shutdown()


def _build(config: Config, session: Session, output: Path, strict: bool) -> bool:
    """Whether Zensical's part passed `strict`. `output` is untouched until that part is done."""
    _check_output(config, output)
    if options := config.options():
        settings = settings_of(options, str(config.file))
        check_folders(settings, output)
        session.read(settings, theme.templates_of(config.custom_dir))
    with TemporaryDirectory(prefix="reforge-") as folder:
        project = StagedProject.create(config, Path(folder).resolve())
        project.prepare(session.site if options else None, output)
        passed = command.run_build(project.config_file, strict, project.original_paths())
        shells = finish(project, session.site) if options else None
        output.mkdir(parents=True, exist_ok=True)
        clean_directory(str(output))
        shutil.copytree(project.site_folder, output, dirs_exist_ok=True, copy_function=shutil.copyfile)
    if shells:
        session.publish(output, shells, config.plugin("mkdocstrings") is not None)
        write_redirects(project.redirects, output, config.use_directory_urls)
        session.end_build()
    return passed


def _check_output(config: Config, output: Path) -> None:
    for path in filter(None, (config.folder, config.docs, config.custom_dir)):
        if path.is_relative_to(output):
            raise BuildError(f"{output}: each build empties it, but it contains {path}. Build elsewhere.")
        if output.is_relative_to(path) and path != config.folder:
            raise BuildError(f"{output}: is inside {path}, which is part of the site. Build elsewhere.")
