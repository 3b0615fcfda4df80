"""The llmstxt plugin publishes and lists each page as Markdown, also the empty pages that we added."""

import re
from urllib.parse import quote, unquote

from mkdocs_reforge.host.zensical.project import StagedProject
from mkdocs_reforge.model.urls import join

_LINK = re.compile(r"(?<=\]\(<)[^>#\n]+")


def markdown_copies(project: StagedProject, built: set[str]) -> dict[str, str]:
    """The copies of our pages, each with the URL of the generated page that it stands for."""
    firsts = {project.url_of(source): join(mount, "index.html") for mount, source in project.entries.items()}
    copies = {_copy_of(url): firsts.get(url, url) for url in project.temporary}
    return {copy: url for copy, url in copies.items() if copy in built}


def relink_copies(project: StagedProject, built: set[str], copies: dict[str, str]) -> None:
    """Links lead to the generated pages, and `llms.txt` lists each source once."""
    if not copies:
        return
    root = f"{(project.config.values.get('site_url') or '').rstrip('/')}/"
    unlisted = copies.keys() - {_copy_of(project.url_of(source)) for source in project.entries.values()}

    def target(link: re.Match[str]) -> str:
        return unquote(link[0].removeprefix(root))

    def relinked(link: re.Match[str]) -> str:
        return root + quote(copies[target(link)]) if target(link) in copies else link[0]

    for url in built - project.guides.keys():
        if url.endswith((".md", ".txt")):
            path = project.site_folder / url
            lines = path.read_text(encoding="utf-8", errors="surrogateescape").splitlines(keepends=True)
            if url == "llms.txt":
                lines = [line for line in lines if unlisted.isdisjoint(map(target, _LINK.finditer(line)))]
            path.write_text(_LINK.sub(relinked, "".join(lines)), encoding="utf-8", errors="surrogateescape")


def _copy_of(url: str) -> str:
    return f"{url.removesuffix('.html')}.md"
