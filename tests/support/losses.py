"""Compares a legacy tree with its site, through a parser that the product does not read pages with."""

import re
from urllib.parse import unquote, urlsplit

from bs4 import BeautifulSoup

_AUTHORED = ".memdoc, .textblock, .mdescRight, .memname, div.line"
_DOXYGENS_OWN = (
    ".ttc, .lineno, dt, th, .definition, .dynheader, .dyncontent, .toc, .formulaDsp, iframe,"
    " p:has(> a:only-child), .mdescRight > a:not([class])"
)
#: TeX becomes MathML, a scope goes without saying, and `using A = typedef B` is a slip of Doxygen 1.9.4.
_REWORDED = re.compile(r"\\\(.*?\\\)|\\\[.*?\\\]|\w+::|= typedef ", re.DOTALL)
_MADE_AGAIN = re.compile(
    r"(classes|functions|globals|namespacemembers|doxygen_crawl|annotated|files|hierarchy|inherits).*"
)


def arrival(site, name):
    """The page that a reader of an old URL ends on, and its path."""
    path = site / name
    page = BeautifulSoup(path.read_bytes(), "html.parser")
    refresh = page.select_one("meta[http-equiv=refresh]")
    return arrival(path.parent, unquote(refresh["content"].partition("url=")[2])) if refresh else (page, path)


def losses(tree, site):
    """One line for each anchor or word that is gone, and for each link that leads nowhere."""
    found = []
    for path in sorted(tree.rglob("*.*htm*")):
        if path.parent.name == "search":
            continue
        name = path.relative_to(tree).as_posix()
        new, new_path = arrival(site, name)
        found += [f"{name}: dead link {url}" for url in _dead_links(new, new_path)]
        if _MADE_AGAIN.fullmatch(name):
            continue
        old = BeautifulSoup(path.read_bytes(), "html.parser")
        anchors = {a.get("id") or a["name"] for a in old.select(".contents a:is([id], [name])")}
        found += [f"{name}: anchor {a}" for a in anchors - {node["id"] for node in new.select("[id]")}]
        for node in old.select(_DOXYGENS_OWN):
            node.extract()
        text = new.get_text()
        words = {
            w
            for node in old.select(_AUTHORED)
            for w in re.findall(r"\w+", _REWORDED.sub(" ", node.get_text(" ")))
        }
        found += [f"{name}: word {word}" for word in sorted(words) if word not in text]
    return found


def _dead_links(page, path):
    urls = (node.get("href") or node["src"] for node in page.select(".rf-page :is(a[href], img[src])"))
    local = (urlsplit(url) for url in urls if ":" not in url)
    return [url.path for url in local if url.path and not (path.parent / unquote(url.path)).exists()]
