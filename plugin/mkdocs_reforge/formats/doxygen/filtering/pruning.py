"""Takes what `include` and `exclude` left out from the lists on a page that stays."""

import re
from collections.abc import Callable, Iterator
from html import unescape
from posixpath import splitext

from msgspec import Struct
from msgspec.structs import replace
from selectolax.lexbor import LexborHTMLParser

from mkdocs_reforge.formats.doxygen.pages.reader import DIRECTORY_RELATION
from mkdocs_reforge.formats.doxygen.pages.tags import sanitise
from mkdocs_reforge.model.html import Html, plain
from mkdocs_reforge.model.navigation import Link
from mkdocs_reforge.model.pages import Inherited, Member, MemberRef, Page, PageKind, Row, Section
from mkdocs_reforge.model.symbols import Location
from mkdocs_reforge.model.urls import page_of, published, resolve

GENERATED_LISTS = ("todo", "bug", "test", "deprecated")
_LINK = re.compile(r'<a href="([^"]*)"[^>]*>(.*?)</a>', re.DOTALL)
_ID = re.compile(r' id="([^"]*)"')
_PARAGRAPH = re.compile(r"<p>(?!\s*<code>)(.*?)</p>", re.DOTALL)
_INCLUDE = re.compile(r"<code>#\s*(?:include|import)\s*(.*?)</code>(?:<br>)?\s*", re.DOTALL)
_EXAMPLES = re.compile(r'(<dl class="[^"]*rf-examples">.*?<dd>)(.*?)(</dd>\s*</dl>)', re.DOTALL)
_TABLE_ROW = re.compile(r"<tr>.*?</tr>", re.DOTALL)
_ENUMERATOR = re.compile(r'<a href="[^"]*"[^>]*>[^<]*</a>[^,}]*,?\s*')
_CODE_BLOCK = '<div class="highlight"><pre>'
_OPENING = re.compile(
    r"\s*(?:Inherit(?:s|ed by)|Reference(?:s|d by)|Implement(?:s|ed in)|Reimplemented (?:from|in)) "
    r"|[^<]*(?=<a )"
)
#: Brackets, and what separates the names of a list: a comma, "and", or one word between two links.
_LIST_MARK = re.compile(r"&[lg]t;|[()]|(,? and |(?<=</a>),?\s*[^\s<&(),]{1,4}\s*(?=<a )|,\s*)")
_CLOSING = re.compile(r"(?<=</a>)[^<,&(]*$|\.?\s*$")


class PageScope(Struct, frozen=True):
    """What the link step found a page to be."""

    kind: PageKind
    #: What stands before the name of something that it holds, such as `ns::` or `src/`.
    prefix: str


def listed_on(page: Page, scope: PageScope) -> list[Link]:
    """Everything that `pruned` may take from the page."""
    asked: dict[Link, bool] = {}
    _Pruner(page, scope, lambda link: asked.setdefault(link, False), set()).page()
    return list(asked)


def pruned(page: Page, scope: PageScope, hidden: list[Link], absent: list[str]) -> Page:
    """`hidden` is a part of `listed_on`, and `absent` has the linked pages that are left out."""
    return _Pruner(page, scope, set(hidden).__contains__, set(absent)).page()


def listing_without_links(page: Page, absent: list[str]) -> Page:
    """A coverage page takes its links from the listing, and does not know which pages are left out."""
    url, gone = published(page.name), set(absent)

    def text(link: re.Match[str]) -> Html:
        return link[2] if page_of(resolve(url, unescape(link[1]))) in gone else link[0]

    code = page.listing
    return replace(page, listing=code and replace(code, lines=[_LINK.sub(text, line) for line in code.lines]))


class _Pruner:
    def __init__(self, page: Page, scope: PageScope, hides: Callable[[Link], bool], absent: set[str]) -> None:
        self._page, self._scope, self._hides, self._absent = page, scope, hides, absent
        self._url = published(page.name)
        #: The anchors in the descriptions of hidden members.
        self._anchors: set[str] = set()

    def page(self) -> Page:
        page = self._page
        sections = list(filter(None, map(self._section, page.sections)))
        relations = page.relations
        if relations:
            is_file = self._scope.kind == "file"
            includes = self._links(relations.includes) if is_file else relations.includes
            relations = replace(relations, includes=includes, bases=self._links(relations.bases))
        return replace(
            page,
            trail=self._links(page.trail),
            groups=self._links(page.groups),
            preamble=self._preamble(page.preamble),
            description=self._examples(self._description(page.description)),
            defined=self._location(page.defined),
            siblings=[html for html in page.siblings if not self._hides_html(html)],
            origins=[html for html in page.origins if not self._hides_html(html)],
            sections=sections,
            rows=self._rows(page.rows),
            figures=[figure for figure in page.figures if not self._hides_anchor("", figure.anchor)],
            relations=relations,
            anchors=[anchor for anchor in page.anchors if anchor not in self._anchors],
        )

    def _hides_href(self, name: str, href: Html | None) -> bool:
        return self._hides(Link(name, resolve(self._url, unescape(href)) if href else None))

    def _hides_anchor(self, name: str, anchor: str) -> bool:
        return bool(name or anchor) and self._hides(Link(name, f"{self._url}#{anchor}" if anchor else None))

    def _hides_html(self, html: Html) -> bool:
        """A name, which may be a link."""
        link = _LINK.search(html)
        return self._hides_href(_name_in(plain(html)), link[1] if link else None)

    def _links(self, links: list[Link]) -> list[Link]:
        return [link for link in links if not self._hides(link)]

    def _location(self, place: Location | None) -> Location | None:
        return None if place and self._hides(Link(place.file, page_of(place.url or ""))) else place

    def _section(self, section: Section) -> Section | None:
        prefix = f"{section.scope}::" if section.scope else self._scope.prefix
        found = (
            self._member(item, prefix) if isinstance(item, Member) else self._mention(item, prefix)
            for item in section.items
        )
        items = [item for item in found if item]
        inherited = list(filter(None, map(self._inherited, section.inherited)))
        is_emptied = (section.items or section.inherited) and not items and not inherited
        return None if is_emptied else replace(section, items=items, inherited=inherited)

    def _inherited(self, group: Inherited) -> Inherited | None:
        if group.base and self._hides_href(group.base.label, group.base.url):
            return None
        prefix = f"{group.base.label}::" if group.base else ""
        mentions = [kept for mention in group.mentions if (kept := self._mention(mention, prefix))]
        return replace(group, mentions=mentions) if mentions else None

    def _mention(self, mention: MemberRef, prefix: str) -> MemberRef | None:
        signature = mention.signature
        if self._hides_href(prefix + signature.name, mention.href):
            return None
        if "{" not in signature.tail:
            return mention
        tail = _ENUMERATOR.sub(lambda value: "" if self._hides_html(value[0]) else value[0], signature.tail)
        return replace(mention, signature=replace(signature, tail=tail))

    def _member(self, member: Member, prefix: str) -> Member | None:
        name = member.signature.name
        if self._hides_anchor(name and prefix + name, member.anchor):
            self._anchors.update(map(unescape, _ID.findall(member.description)))
            return None
        defined = self._location(member.defined)
        # A body stays only if its file is known, and that file's listing is published.
        has_body = defined and page_of(defined.url or "") not in self._absent
        description = member.description
        if member.has_numbered_code and not has_body and _CODE_BLOCK in description:
            before, _, block = description.rpartition(_CODE_BLOCK)
            description = before + block.partition("</pre></div>")[2]
        return replace(
            member,
            description=self._examples(description),
            values=[v for v in member.values if not self._hides_anchor(prefix + v.name, v.anchor)],
            defined=defined,
            cross_references=list(filter(None, map(self._sentence, member.cross_references))),
            source=member.source if has_body else "",
        )

    def _sentence(self, html: Html) -> Html:
        """Such as "Inherited by A, B, and C." Nothing is left of one whose names are all hidden."""
        opening, closing = _OPENING.match(html), _CLOSING.search(html)
        if not opening or not closing:
            return html
        names = list(_split_list(html[opening.end() : closing.start()]))
        kept = [name for name in names if not self._hides_html(name)]
        if len(kept) == len(names):
            return html
        return opening[0] + ", ".join(kept) + closing[0] if kept else ""

    def _examples(self, html: Html) -> Html:
        def section(found: re.Match[str]) -> Html:
            return f"{found[1]}{kept}{found[3]}" if (kept := self._sentence(found[2])) else ""

        return _EXAMPLES.sub(section, html)

    def _preamble(self, html: Html) -> Html:
        def sentence(paragraph: re.Match[str]) -> Html:
            return f"<p>{kept}</p>" if (kept := self._sentence(paragraph[1])) else ""

        def include(line: re.Match[str]) -> Html:
            link = _LINK.search(line[1])
            return "" if self._hides_href(plain(line[1]).strip('<>"'), link[1] if link else None) else line[0]

        if self._scope.kind == "file":
            return _INCLUDE.sub(include, html)
        return _PARAGRAPH.sub(sentence, html) if self._scope.kind == "class" else html

    def _description(self, html: Html) -> Html:
        def row(found: re.Match[str]) -> Html:
            # A cell has a file, after the directories that it is in.
            cells = found[0].split("</td>")[:-1]
            verdicts = [self._hides_html(name) for cell in cells for name in cell.split("&nbsp;/&nbsp;")]
            return "" if any(verdicts) else found[0]

        if DIRECTORY_RELATION.search(self._url):
            return _TABLE_ROW.sub(row, html)
        is_list = 'class="rf-reflist"' in html or splitext(self._url)[0] in GENERATED_LISTS
        return self._reference_list(html) if is_list else html

    def _reference_list(self, html: Html) -> Html:
        """In a list such as the todo list, the first link of each term is what the entry is about."""
        document = LexborHTMLParser(f"<body>{html}")
        terms = document.css("dt:not(dd dt)")
        hidden = [
            term for term in terms if (a := term.css_first("a[href]")) and self._hides_html(a.html or "")
        ]
        for term in hidden:
            entry = [term]
            while (following := entry[-1].next) and following.tag != "dt":
                entry.append(following)
            for node in entry:
                self._anchors.update(map(unescape, _ID.findall(node.html or "")))
                node.decompose(recursive=False)
        return sanitise(document.body.inner_html or "") if hidden and document.body else html

    def _rows(self, rows: list[Row]) -> list[Row]:
        """The rows under a hidden one become top rows at the end, so that none gets a false parent."""
        top: list[Row] = []
        orphans: list[list[Row]] = []
        #: For each row above: its label, where its children go, and their depth there.
        above: list[tuple[str, list[Row] | None, int]] = []
        for row in rows:
            del above[row.depth :]
            _, target, depth = above[-1] if above else ("", top, 0)
            if self._hides_row(row, [label for label, _, _ in above]):
                above.append((row.label, None, 0))
                continue
            if target is None:
                orphans.append(target := [])
            target.append(replace(row, depth=depth))
            above.append((row.label, target, depth + 1))
        shown = {(row.label, row.href) for row in top}
        for branch in orphans:
            if (branch[0].label, branch[0].href) not in shown:
                top += branch
                shown.update((row.label, row.href) for row in branch)
        return top

    def _hides_row(self, row: Row, above: list[str]) -> bool:
        stem = splitext(self._url)[0]
        if self._scope.prefix:
            # In a class's list of members, the second cell has the class that the member comes from.
            owner = _LINK.search(row.description)
            prefix = f"{plain(owner[2])}::" if owner else self._scope.prefix
            own = row.href if "#" in (row.href or "") else None
            return self._hides_href(prefix + _name_in(row.label).partition(" ")[0], own)
        path = [*above, row.label] if stem != "hierarchy" else [row.label]
        return self._hides_href(("/" if stem == "files" else "::").join(path), row.href or row.source_href)


def _name_in(text: str) -> str:
    """Without its parameters, or a remark such as `[virtual]`."""
    return re.split(r"[(\[]", text, maxsplit=1)[0].strip()


def _split_list(html: Html) -> Iterator[Html]:
    start = depth = 0
    for mark in _LIST_MARK.finditer(html):
        if not mark[1]:
            # `operator<` and `operator->` have brackets that come in no pairs.
            if not re.search(
                r"operator\s*(?:&[lg]t;|[-=])*$", html[max(0, mark.start() - 24) : mark.start()]
            ):
                depth = max(0, depth + (1 if mark[0] in ("&lt;", "(") else -1))
        elif not depth:
            yield html[start : mark.start()]
            start = mark.end()
    yield html[start:]
