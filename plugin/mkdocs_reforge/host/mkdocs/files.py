"""Makes the generated pages known to MkDocs, without sending them through its page loop."""

from collections.abc import Sequence
from pathlib import Path
from urllib.parse import quote

from mkdocs.config.defaults import MkDocsConfig
from mkdocs.structure.files import File, Files, InclusionLevel

from mkdocs_reforge.engine.plan import FolderOutput
from mkdocs_reforge.host import pages
from mkdocs_reforge.host.inputs import InputFiles
from mkdocs_reforge.host.pages import Anchors
from mkdocs_reforge.host.site import Site
from mkdocs_reforge.model.urls import join
from mkdocs_reforge.sources.inputs import Input


class GeneratedPage:
    """As much of a `Page` as link validation and the sitemap read."""

    content = None
    is_link = False
    abs_url = None
    update_date = None

    def __init__(self, site: Site, url: str, site_url: str | None) -> None:
        self.present_anchor_ids = Anchors(site, url)
        self.canonical_url = site_url and f"{site_url.rstrip('/')}/{quote(url)}"


class _Stub(File):
    """Its URL needs no normalising, which is most of what it costs to make a `File`."""

    src_dir = None
    use_directory_urls = False

    def __init__(self, url: str, folder: str, inclusion: InclusionLevel = InclusionLevel.UNDEFINED) -> None:
        self.src_uri = self.dest_uri = url
        self.dest_dir, self.inclusion = folder, inclusion


def leave_out_inputs(files: Files, site: Site, docs: Path) -> None:
    inputs = InputFiles(site, docs)
    for file in list(files):
        if file.abs_src_path and file.generated_by is None:
            path, folder = Path(file.abs_src_path), Path(file.src_dir or "")
            if inputs.has(path) or inputs.surrounds(folder, path, file.is_documentation_page()):
                files.remove(file)


def leave_out_overrides(files: Files, config: MkDocsConfig) -> None:
    """MkDocs copies every file of a theme that is not HTML, so it would publish the badge's template."""
    file = files.get_file_from_path("reforge/coverage/badge.svg")
    if file and file.src_dir in config.theme.dirs:
        files.remove(file)


def check_claims(files: Files, site: Site) -> None:
    published = (file for file in files if not file.inclusion.is_excluded())
    pages.check_claims(site, {file.dest_uri: file.abs_src_path or file.src_uri for file in published})


def add_redirects(files: Files, site: Site, config: MkDocsConfig) -> None:
    taken = {file.dest_uri for file in files if not file.inclusion.is_excluded()}
    pages.add_redirects(site, taken | config.theme.static_templates)


def entry_file(input: Input, config: MkDocsConfig) -> File:
    """`MOUNT/index.md` is an input's one real page. It stands for the others in the navigation."""
    uri = join(input.mount, "index.md")
    file = File.generated(config, uri, content=pages.entry_text(input), inclusion=InclusionLevel.NOT_IN_NAV)
    # Under the name `index`, Material would take it for a section's index and drop its outline.
    _ = file.dest_uri, file.url
    file.name = "reforge"
    return file


def home_file(site: Site, config: MkDocsConfig) -> File:
    text = pages.home_text(site, config.site_name)
    return File.generated(config, "index.md", content=text, inclusion=InclusionLevel.NOT_IN_NAV)


def stub_files(site: Site, config: MkDocsConfig) -> list[File]:
    """A `File` for each output, so that links and `nav` can name it."""
    stubs = (
        _Stub(url, config.site_dir, InclusionLevel.NOT_IN_NAV)
        for url, output in site.plan.outputs.items()
        if not isinstance(output, FolderOutput)
    )
    return [stub for stub in stubs if not stub.is_documentation_page()]  # MkDocs would try to render it.


def describe_stubs(stubs: list[File], site: Site) -> None:
    """A stub that `nav` names has a real page by now, but MkDocs will not read it."""
    for stub in stubs:
        url = stub.src_uri
        if stub.page and (title := site.title_of(url)) is not None:
            stub.page.title = stub.page.title or title
            stub.page.present_anchor_ids = Anchors(site, url)  # type: ignore[assignment]
        elif url.endswith("html"):
            stub.page = GeneratedPage(site, url, None)  # type: ignore[assignment]


def sitemap_files(listed: Sequence[File], site: Site, config: MkDocsConfig) -> list[File]:
    """Those that the sitemap lacks."""
    known = {file.page.canonical_url for file in listed if file.page}
    files: list[File] = []
    for url in pages.sitemap_urls(site, config.use_directory_urls, bool(config.extra.get("version"))):
        page = GeneratedPage(site, url, config.site_url)
        if page.canonical_url not in known:
            files.append(_Stub(url, config.site_dir))
            files[-1].page = page  # type: ignore[assignment]
    return files
