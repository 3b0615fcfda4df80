"""Turns the site that Zensical built from the staged project into all but the generated pages."""

import re
from contextlib import suppress
from html import escape, unescape
from pathlib import Path
from urllib.parse import quote

from mkdocs_reforge.host import pages, theme
from mkdocs_reforge.host.site import Site, log
from mkdocs_reforge.host.zensical.command import unsupported
from mkdocs_reforge.host.zensical.guides import Guide
from mkdocs_reforge.host.zensical.llmstxt import markdown_copies, relink_copies
from mkdocs_reforge.host.zensical.project import StagedProject
from mkdocs_reforge.host.zensical.search import install_search
from mkdocs_reforge.host.zensical.shells import EntryShells
from mkdocs_reforge.model.problems import BuildError
from mkdocs_reforge.model.urls import join, resolve

#: Pages, and the feeds and lists that plugins make of them.
_TEXT_SUFFIXES = (".html", ".xml", ".json", ".txt")
_SITEMAP_ITEM = re.compile(r"\s*<url>.*?<loc>(.*?)</loc>.*?</url>", re.DOTALL)


def finish(project: StagedProject, site: Site) -> EntryShells:
    config, folder = project.config, project.site_folder
    built = {path.relative_to(folder).as_posix() for path in folder.rglob("*") if path.is_file()}
    own = built - project.temporary
    claims = {url: str(config.docs / source) for url, source in project.guides.items() if url in own}
    pages.check_claims(site, claims)
    pages.add_redirects(site, own)

    moves = _entry_moves(project)
    shells = EntryShells(unescape(config.values.get("site_description") or config.values["site_name"]))
    for mount, source in project.entries.items():
        if (url := project.url_of(source)) not in built:
            raise BuildError(f"{config.file}: excludes {source}, which mkdocs-reforge adds to the guides.")
        shells.add(mount, url, _with_moves((folder / url).read_text(encoding="utf-8"), moves))
    copies = markdown_copies(project, own)
    own -= copies.keys()
    relink_copies(project, own, copies)
    for url in built - own:
        _remove(folder, url)
    _extend_sitemap(project, site)
    for url in sorted(own):
        source = project.guides.get(url, url)
        is_copied = url in project.guides and not source.endswith(".md")
        if url.endswith(_TEXT_SUFFIXES) and not is_copied:
            text = (folder / url).read_text(encoding="utf-8", errors="surrogateescape")
            result = _with_moves(text, moves)
            result = (
                Guide(site, config, folder, url, source).finished(result) if url.endswith("html") else result
            )
            if result != text:
                (folder / url).write_text(result, encoding="utf-8", errors="surrogateescape")

    for url, content in theme.asset_contents().items():
        (folder / url).parent.mkdir(parents=True, exist_ok=True)
        (folder / url).write_text(content, encoding="utf-8")
    theme.install_frame_worker(folder)
    if config.has_search:
        install_search(folder)
    else:
        log.info(f"The site has no search box, since {config.file.name} turns `search` off.")
    return shells


def _entry_moves(project: StagedProject) -> dict[str, str]:
    """Each entry's address in Zensical's pages, and that of its input's first page."""
    index = "index.html" if project.config.use_directory_urls else ""
    return {
        project.url_of(source).removesuffix(index): quote(
            join(mount, "index.html").removesuffix(index) or "./"
        )
        for mount, source in project.entries.items()
        if source != join(mount, "index.md")
    }


def _with_moves(text: str, moves: dict[str, str]) -> str:
    for old, new in moves.items():
        text = text.replace(old, new)
    return text


def _remove(folder: Path, url: str) -> None:
    (folder / url).unlink()
    with suppress(OSError):  # Only an empty folder can be removed.
        for parent in Path(url).parents[:-1]:
            (folder / parent).rmdir()


def _extend_sitemap(project: StagedProject, site: Site) -> None:
    """Instant navigation handles only the URLs that are in it."""
    path, config = project.site_folder / "sitemap.xml", project.config
    if not (site_url := config.values.get("site_url")):
        return
    if not path.exists() or "</urlset>" not in (text := path.read_text(encoding="utf-8")):
        raise unsupported("has no sitemap.xml")
    root = f"{site_url.rstrip('/')}/"

    def unless_temporary(item: re.Match[str]) -> str:
        url = resolve("", unescape(item[1]).removeprefix(root) or ".")
        return "" if url in project.temporary else item[0]

    urls = pages.sitemap_urls(
        site, config.use_directory_urls, bool((config.values.get("extra") or {}).get("version"))
    )
    items = "".join(f"<url><loc>{escape(root + quote(url))}</loc></url>\n" for url in urls)
    text = _SITEMAP_ITEM.sub(unless_temporary, text).replace("</urlset>", f"{items}</urlset>")
    path.write_text(text, encoding="utf-8")
