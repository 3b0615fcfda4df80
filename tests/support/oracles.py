"""What Doxygen itself says of a tree, to hold our model against."""

import html
import re
from functools import cache
from xml.etree import ElementTree

from mkdocs_reforge.model.urls import published

_SEARCH_ENTRY = re.compile(r"^\s*\['[^']*',\['(.*?)',(\[.*\])\]\],?$", re.MULTILINE)
_SEARCH_URL = re.compile(r"\['\.\./([^']+)',[01],")
_SYMBOL_SCRIPT = re.compile(
    r"(classes|namespaces|files|functions|variables|typedefs|enums|enumvalues|defines|related|concepts|properties)_\w+\.js"
)
_KINDS = {
    "define": "macro",
    "enumvalue": "enumerator",
    "dir": "directory",
    "signal": "function",
    "slot": "function",
}


def missing_from_search_data(tree, reference):
    """How many symbols the tree's search data has at URLs that resolve, and those that the model lacks."""
    names = {}
    for symbol in reference.symbols:
        names.setdefault(symbol.url, []).append(_bare(symbol.name))
    wanted = {
        (_bare(html.unescape(name)), published(url))
        for script in tree.glob("search/*.js")
        if _SYMBOL_SCRIPT.fullmatch(script.name)
        for name, places in _SEARCH_ENTRY.findall(script.read_text(errors="replace"))
        for url in _SEARCH_URL.findall(places)
        if _resolves(tree, url)
    }
    return len(wanted), sorted((name, url) for name, url in wanted if name not in names.get(url, ()))


def _resolves(tree, url):
    page, _, anchor = url.partition("#")
    return (tree / page).exists() and anchor.encode() in _content(tree / page)


@cache
def _content(page):
    return page.read_bytes()


def disagreements_with_xml(xml, reference):
    """How many symbols Doxygen's XML has, and those whose kind and qualified name the model does not have."""
    ours = {(symbol.kind, _spaceless(symbol.qualified)) for symbol in reference.symbols}
    theirs = set(_xml_symbols(xml))
    return len(theirs), sorted(theirs - ours)


def _xml_symbols(xml):
    # Before 1.9.3 only the index tells the namespace of a member that is documented in a group.
    spaces = ElementTree.parse(xml / "index.xml").iterfind("compound[@kind='namespace']")
    scoped = {
        m.get("refid"): f"{space.findtext('name')}::{m.findtext('name')}" for space in spaces for m in space
    }
    for path in xml.rglob("*.xml"):
        for compound in ElementTree.parse(path).iterfind("compounddef"):
            kind, name = compound.get("kind"), compound.findtext("compoundname")
            is_scope = kind in ("class", "struct", "union", "interface", "namespace", "concept")
            if "@" in name or "[" in name:  # Unnamed.
                continue
            if is_scope:
                yield kind, _spaceless(name)
            for member in compound.iterfind("sectiondef/memberdef"):
                own = f"{name}::{member.findtext('name')}" if is_scope else member.findtext("name")
                qualified = (
                    own if is_scope else member.findtext("qualifiedname") or scoped.get(member.get("id"), own)
                )
                if member.findtext("name") and "@" not in qualified:
                    yield _KINDS.get(member.get("kind"), member.get("kind")), _spaceless(qualified)
                scope = qualified if member.get("strong") == "yes" else qualified.rpartition("::")[0]
                for value in member.iterfind("enumvalue"):
                    yield "enumerator", _spaceless(f"{scope}::{value.findtext('name')}".lstrip(":"))


def _spaceless(name):
    return name.replace(" ", "").replace(".", "::")


def _bare(name):
    """The search data spells some names with their scope or template arguments, and Fortran's in any case."""
    name = name.replace("\\'", "'").replace(" ", "").lower()
    return name if "operator" in name else name.partition("<")[0].rpartition("::")[2].rpartition("/")[2]
