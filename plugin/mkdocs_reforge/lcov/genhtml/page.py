"""What all of genhtml's pages have in common."""

from selectolax.lexbor import LexborHTMLParser, LexborNode

from mkdocs_reforge.lcov.genhtml.names import Role
from mkdocs_reforge.lcov.header import Header, read_header
from mkdocs_reforge.model.problems import Problem


def words(node: LexborNode) -> str:
    return " ".join(node.text().split())


def cells(row: LexborNode) -> list[LexborNode]:
    return [child for child in row.iter() if child.tag in ("td", "th")]


def page_header(page: LexborHTMLParser) -> Header:
    return read_header(" ".join(map(words, page.css("td[class^=header]"))))


def cut_short(name: str, page: LexborHTMLParser) -> list[Problem]:
    whole = page.css_first("td.versionInfo")
    return [] if whole else [Problem(name, "has no footer, so it seems to be cut short")]


def identify(text: str) -> tuple[Role, str]:
    """As `role_of`, for a page that was saved under another name."""
    page = LexborHTMLParser(text)
    path = "/".join(name for name in page_header(page).path.split("/") if name.strip("."))
    if page.css_first("pre.source"):
        return "source", path or "source"
    return ("functions", path or "source") if page.css_first("td.coverFn") else ("index", path)
