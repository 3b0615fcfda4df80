"""Every file of the site, planned but not yet made. URLs start at the site's root."""

from collections.abc import Container, Iterable
from dataclasses import dataclass, field

from msgspec import Struct

from mkdocs_reforge.engine.calls import Call
from mkdocs_reforge.model.documents import Document
from mkdocs_reforge.model.navigation import NavEntry
from mkdocs_reforge.model.problems import BuildError
from mkdocs_reforge.model.urls import join
from mkdocs_reforge.rendering.sidebar import places, render_sidebar
from mkdocs_reforge.sources.files import InputFile
from mkdocs_reforge.sources.inputs import Input, origin

_MANY_PAGES = 1000


class ThemeOutput(Struct):
    """A script with the parts of the theme that many pages would each repeat."""

    url: str
    #: How many folders down those pages are.
    depth: int
    #: Whether it has the whole theme, or only the parts that need JavaScript anyway.
    whole: bool


class PageOutput(Struct):
    """A page that gets the theme around it."""

    url: str
    document: Call[Document]
    #: The anchors that the model has, so that a link to one can be checked without rendering the page.
    anchors: Call[set[str]] | None = None
    in_sitemap: bool = True
    #: A small file to write in its place, which shows an identical page that is stored elsewhere.
    stub: str = ""
    theme: ThemeOutput | None = None


class FileOutput(Struct):
    url: str
    content: str | bytes | Call[str] | Call[bytes]
    #: What to publish if making the content fails.
    fallback: Call[str] | None = None


class CopyOutput(Struct):
    """A picture or download that a page refers to."""

    url: str
    file: InputFile


class ForwardOutput(Struct):
    """An old URL whose page has moved."""

    url: str
    target: str
    #: For the target's scripts. It is percent-encoded, and starts with `?`.
    query: str = ""
    #: Where on the target to arrive, if the old URL is opened without an anchor.
    default_anchor: str = ""


class FolderOutput(Struct):
    """Files that one call makes together, by their names under `url`."""

    url: str
    files: Call[dict[str, bytes]]


Output = PageOutput | ThemeOutput | FileOutput | CopyOutput | ForwardOutput | FolderOutput


@dataclass
class Plan:
    outputs: dict[str, Output] = field(default_factory=dict)
    #: The input that each output belongs to, if it belongs to one.
    owners: dict[str, Input] = field(default_factory=dict)
    #: By mount, and then by URL from there: where each page stands in its sidebar.
    places: dict[str, dict[str, str]] = field(default_factory=dict)
    #: What answers at the sources' old addresses, unless the site has something else there.
    redirects: dict[str, Output] = field(default_factory=dict)
    #: For a picture that is left out: the URL of the same one in another release.
    stored_at: dict[str, str] = field(default_factory=dict)
    #: For an input with no place in the site's navigation, the one whose place its pages take.
    shown_under: dict[Input, Input] = field(default_factory=dict)

    def add_redirects(self, taken: Container[str]) -> None:
        """`taken` has the URLs of the user's own files."""
        for url, output in self.redirects.items():
            if url in taken:
                self.outputs.pop(url, None)
            else:
                self.outputs[url] = output

    def add(self, input: Input, outputs: Iterable[Output]) -> None:
        for output in outputs:
            if output.url.startswith(("../", "/")):
                raise BuildError(f"{origin(input)}: {output.url} would lie outside the site.")
            other = self.owners.setdefault(output.url, input)
            if other is not input:
                raise BuildError(
                    f"Both {origin(other)} and {origin(input)} claim the URL /{output.url}."
                    " Give one of them another `mount`."
                )
            self.outputs.setdefault(output.url, output)

    def share_theme(self, page: PageOutput, whole: bool = False) -> None:
        owner, depth = self.owners[page.url], page.url.count("/")
        entry = self.shown_under.get(owner, owner)
        url = join(entry.mount, f"reforge/{'theme' if whole else 'controls'}-{depth}.js")
        page.theme = self.outputs[url] = ThemeOutput(url, depth, whole)
        self.owners[url] = entry

    def share_controls(self) -> None:
        """In a large site, the search box and the like take a tenth of its size."""
        pages = [output for output in self.outputs.values() if isinstance(output, PageOutput)]
        for page in pages if len(pages) >= _MANY_PAGES else ():
            if not page.theme and not page.stub:
                self.share_theme(page)

    def add_with_sidebar(
        self, input: Input, outputs: Iterable[Output], entries: list[NavEntry], kinds: dict[str, str]
    ) -> None:
        """Adds an input's outputs, with the sidebar that its pages show."""
        self.places[input.mount] = places(entries)
        sidebar = Call(render_sidebar, entries, kinds).with_time_limit(None)
        self.add(input, [*outputs, FolderOutput(join(input.mount, "reforge/tree"), sidebar)])
