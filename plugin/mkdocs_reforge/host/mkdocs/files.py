"""Makes the generated pages known to MkDocs, without sending them through its page loop."""

import json
import re
from functools import cache, cached_property, partial
from html import escape, unescape
from pathlib import Path
from posixpath import basename
from urllib.parse import quote

from mkdocs.config.defaults import MkDocsConfig
from mkdocs.structure.files import File, Files, InclusionLevel

from mkdocs_reforge.engine.plan import FolderOutput, PageOutput
from mkdocs_reforge.host.mkdocs.site import Site, log
from mkdocs_reforge.loose.pages import render_folder
from mkdocs_reforge.loose.reading import FolderItem
from mkdocs_reforge.model.navigation import Link
from mkdocs_reforge.model.problems import BuildError, printable
from mkdocs_reforge.model.urls import join
from mkdocs_reforge.sources.globs import paths_of
from mkdocs_reforge.sources.inputs import Input, origin

_ID = re.compile(r""" id=(?:"([^"]*)"|([^\s>]+))""")


class Anchors:
    """A generated page's anchors, found only when a link asks for one."""

    def __init__(self, site: Site, url: str) -> None:
        self._site, self._page = site, site.page(url)

    @cached_property
    def _of_model(self) -> set[str]:
        return self._site.result(self._page.anchors if self._page else None) or set()

    @cached_property
    def _of_templates(self) -> set[str]:
        """Only the rendered page has those that a template or an override adds."""
        document = self._site.result(self._page.document if self._page else None)
        return {
            unescape(quoted or bare) for quoted, bare in _ID.findall(document.content if document else "")
        }

    def __contains__(self, anchor: str) -> bool:
        return anchor in self._of_model or anchor in self._of_templates


class GeneratedPage:
    """As much of a `Page` as link validation and the sitemap read."""

    content = None
    is_link = False
    abs_url = None
    update_date = None

    def __init__(self, site: Site, url: str, site_url: str | None) -> None:
        self._url, self._site_url = url, site_url
        self.present_anchor_ids = Anchors(site, url)

    @property
    def canonical_url(self) -> str | None:
        return self._site_url and f"{self._site_url.rstrip('/')}/{quote(self._url)}"


def leave_out_inputs(files: Files, site: Site, docs: Path) -> None:
    """MkDocs must not publish the files of a source that lies in the docs folder, nor follow its links."""
    docs = docs.resolve()
    inputs = {
        path.resolve()
        for source in site.build.settings.sources
        for path in (*paths_of(source), source.baseline)
        if path
    }
    # If a source contains the whole docs folder, the Markdown outside its trees is the user's own.
    around = {path for path in inputs if docs.is_relative_to(path)}
    trees = {input.path for input in site.project.inputs}
    inside = {path for path in inputs | trees if not docs.is_relative_to(path)}
    real = cache(Path.resolve)

    def lies_in(path: Path, folders: set[Path]) -> bool:
        """By any link on the way to it."""
        steps = (real(step) for step in (path, *path.parents))
        return any(step in folders or not folders.isdisjoint(step.parents) for step in steps)

    is_inside = cache(partial(lies_in, folders=inside))
    for file in list(files):
        if file.abs_src_path and file.generated_by is None:
            path = Path(file.abs_src_path)
            is_guide = file.is_documentation_page() and real(path).is_relative_to(docs)
            is_around = around and real(Path(file.src_dir or "")) == docs and not is_guide
            if is_around or is_inside(path.parent) or real(path) in inside or is_inside(real(path).parent):
                files.remove(file)


def leave_out_overrides(files: Files, config: MkDocsConfig) -> None:
    """MkDocs copies every file of a theme that is not HTML, so it would publish the badge's template."""
    file = files.get_file_from_path("reforge/coverage/badge.svg")
    if file and file.src_dir in config.theme.dirs:
        files.remove(file)


def check_claims(files: Files, site: Site) -> None:
    for file in files:
        if (input := site.plan.owners.get(file.dest_uri)) and not file.inclusion.is_excluded():
            raise BuildError(
                f"Both {origin(input)} and {file.abs_src_path or file.src_uri} claim the URL"
                f" /{file.dest_uri}. Give the source another `mount`, or move that file."
            )


def add_redirects(files: Files, site: Site, config: MkDocsConfig) -> None:
    """The site's own files keep their URLs. That is expected of its first page, and a loss for any other."""
    taken = {file.dest_uri for file in files if not file.inclusion.is_excluded()}
    taken |= config.theme.static_templates
    site.plan.add_redirects(taken)
    for url in sorted(taken.intersection(site.plan.redirects) - {"index.html"}):
        log.info(printable(f"The old URL /{url} does not forward, since the site has its own file there."))


def entry_file(input: Input, config: MkDocsConfig) -> File:
    """`MOUNT/index.md` is an input's one real page. It stands for the others in the navigation."""
    meta = json.dumps({"title": escape(input.title, quote=False), "search": {"exclude": True}})
    uri = join(input.mount, "index.md")
    file = File.generated(config, uri, content=f"---\n{meta}\n---\n", inclusion=InclusionLevel.NOT_IN_NAV)
    # Under the name `index`, Material would take it for a section's index and drop its outline.
    _ = file.dest_uri, file.url
    file.name = "reforge"
    return file


def home_file(site: Site, config: MkDocsConfig) -> File:
    """A first page for a site that has none of its own."""
    labels = {tree.input: "reference" for tree in site.project.trees}
    labels |= {report.input: "coverage" for report in site.project.reports}
    items = [
        FolderItem(Link(p.title, join(p.mount, "index.html")), labels.get(p, "files"), "")
        for p in site.project.entries
    ]
    content = render_folder(site.build.templates, unescape(config.site_name), items).content
    meta = json.dumps({"title": "Home", "search": {"exclude": True}, "hide": ["toc"]})
    text = f"---\n{meta}\n---\n{content}"
    return File.generated(config, "index.md", content=text, inclusion=InclusionLevel.NOT_IN_NAV)


def stub_files(site: Site, config: MkDocsConfig) -> list[File]:
    """A `File` for each output, so that links and `nav` can name it."""
    stubs = (
        File(url, None, config.site_dir, False, dest_uri=url, inclusion=InclusionLevel.NOT_IN_NAV)
        for url, output in site.plan.outputs.items()
        if not isinstance(output, FolderOutput)
    )
    return [stub for stub in stubs if not stub.is_documentation_page()]  # MkDocs would try to render it.


def describe_stubs(stubs: list[File], site: Site, config: MkDocsConfig) -> None:
    """A stub that `nav` names has a real page by now, but MkDocs will not read it."""
    entries = {join(input.mount, "index.html") for input in site.project.entries}
    for stub in stubs:
        url = stub.src_uri
        if stub.page and (page := site.page(url)) and (document := site.result(page.document)):
            stub.page.title = stub.page.title or escape(document.title)
            stub.page.present_anchor_ids = Anchors(site, url)  # type: ignore[assignment]
        elif url.endswith("html"):
            output = site.plan.outputs[url]
            in_sitemap = isinstance(output, PageOutput) and output.in_sitemap and url not in entries
            stub.page = GeneratedPage(site, url, config.site_url if in_sitemap else None)  # type: ignore[assignment]


def other_index_urls(listed: list[File], site: Site, config: MkDocsConfig) -> list[File]:
    """An index page has two URLs, and the version selector stays only on one that is in the sitemap."""
    if not config.extra.get("version"):
        return []
    known = {file.page.canonical_url for file in listed if file.page}
    files = []
    for url, output in site.plan.outputs.items():
        if isinstance(output, PageOutput) and output.in_sitemap and basename(url) == "index.html":
            for spelling in (url, url.removesuffix("index.html")):
                page = GeneratedPage(site, spelling, config.site_url)
                if page.canonical_url not in known:
                    files.append(File(url, None, config.site_dir, False, dest_uri=url))
                    files[-1].page = page  # type: ignore[assignment]
    return files
