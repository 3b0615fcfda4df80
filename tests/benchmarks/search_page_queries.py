"""Queries drawn from Doxygen's own pages, with none of our readers, and what each should find."""

import re
from collections import defaultdict
from functools import cached_property
from posixpath import basename, dirname, join, normpath

from selectolax.lexbor import LexborHTMLParser

from tests.benchmarks.search_queries import Query

#: At most this many pages of each kind are drawn from.
_PAGES = 300
_PHRASE_WORDS = 6
_ARGUMENTS = re.compile(r"\s*<.*>")


def _text(node):
    return " ".join(node.text().split()) if node else ""


def _words(text):
    return " ".join(re.findall(r"[^\W_]+", text.lower()))


def _published(url):
    return url.replace(".xhtml", ".html")


class PageQueries:
    def __init__(self, tree, symbols, draw):
        self.tree, self.draw = tree, draw
        self.names = sorted(
            path.relative_to(tree).as_posix() for path in tree.rglob("*html") if path.is_file()
        )
        self.namesakes = defaultdict(set)
        for symbol in symbols:
            self.namesakes[symbol["name"]].add(join(symbol["mount"], symbol["url"]))

    def drawn(self, count):
        """Up to `count` queries of each form."""
        for form in (self._inherited, self._headers, self._titles, self._misremembered, self._quoted):
            queries = list({query.text: query for query in form()}.values())
            yield from self.draw.sample(queries, min(count, len(queries)))

    def has_phrase(self, url, phrase):
        page = url.partition("#")[0]
        names = (name for name in self.names if _published(name) == page)
        return any(_words(phrase) in _words(self._parse(name).body.text()) for name in names)

    def _parse(self, name):
        return LexborHTMLParser((self.tree / name).read_bytes())

    def _some(self, names):
        names = list(names)
        return ((name, self._parse(name)) for name in self.draw.sample(names, min(_PAGES, len(names))))

    def _inherited(self):
        """A list of all members says where each is documented. It spells a hidden one with its class."""
        for name, page in self._some(name for name in self.names if "-members." in name):
            heir = _ARGUMENTS.sub("", _text(page.css_first("div.title")).removesuffix(" Member List"))
            owners, urls, plain = defaultdict(set), defaultdict(set), set()
            for row in page.css("table.directory tr"):
                cells = row.css("td")
                if (
                    len(cells) > 1
                    and (link := cells[0].css_first("a.el"))
                    and _text(cells[0]).startswith(_text(link))
                ):
                    member = _text(link).rpartition("::")[2]
                    owners[member].add(_ARGUMENTS.sub("", _text(cells[1])))
                    urls[member].add(_published(normpath(join(dirname(name), link.attributes["href"]))))
                    plain.add(_text(link))
            for member, classes in owners.items():
                is_constructor = any(owner.rpartition("::")[2] == member for owner in classes)
                if member in plain and member.isidentifier() and heir not in classes and not is_constructor:
                    yield Query("inherited", f"{heir}::{member}", member, urls[member])

    def _headers(self):
        listings = {name for name in self.names if "_source." in name}
        pages = set(self.names)
        for name, page in self._some(
            sorted(name for name in listings if name.replace("_source.", ".") not in pages)
        ):
            if file := basename(_text(page.css_first("div.title"))):
                # Several folders may have a file of the name.
                stem = re.search(rf"{re.escape(file).replace('_', '_+')}".replace(r"\.", "_8"), name, re.I)
                same = {other for other in listings if stem and other.endswith(name[stem.start() :])}
                yield Query(
                    "listed header", file, file, set(map(_published, {name, *same})) | self.namesakes[file]
                )

    def _titles(self):
        urls = defaultdict(set)
        for name in self.names:
            if not re.search(r"_source\.|-members\.|^search/", name):
                data = (self.tree / name).read_bytes()
                is_listed = basename(name).encode() in self._list_of_pages
                if is_listed or re.search(rb'<h\d[^>]*>\s*<a class="anchor"', data):
                    page = LexborHTMLParser(data)
                    if is_listed:
                        urls[_text(page.css_first("div.title"))].add(_published(name))
                    for anchor in page.css(
                        ".contents :is(h1, h2, h3, h4):not(.memtitle, .groupheader) > a.anchor[id]"
                    ):
                        urls[_text(anchor.parent)].add(f"{_published(name)}#{anchor.id}")
        for title in filter(None, urls):
            yield Query("title", title, title, urls[title] | self.namesakes[title])

    @cached_property
    def _list_of_pages(self):
        lists = (self._parse(name) for name in self.names if name in ("pages.html", "pages.xhtml"))
        return {basename(a.attributes["href"]).encode() for page in lists for a in page.css(".contents a.el")}

    @cached_property
    def _phrases(self):
        """Runs of plain words from the authors' paragraphs."""
        phrases = []
        for _, page in self._some(
            name for name in self.names if not re.search(r"_source\.|-members\.", name)
        ):
            for paragraph in page.css(":is(.memdoc, .textblock) > p:not(.definition, .reference)"):
                text = _text(paragraph)
                is_generated = re.match(
                    "Definition|Referenc|Reimplement|Implement|Inherit|Here |This is the comp", text
                )
                runs = re.findall(
                    rf"(?<!\S)(?:[A-Za-z]+[,.]? ){{{_PHRASE_WORDS - 1}}}[A-Za-z]+\.?(?!\S)", text
                )
                if runs and not is_generated and not page.css_first("table.directory"):
                    phrases.append(self.draw.choice(runs))
        return list(dict.fromkeys(phrases))

    def _misremembered(self):
        vocabulary = sorted({word for phrase in self._phrases for word in _words(phrase).split()})
        for phrase in self._phrases:
            words = phrase.split()
            words[self.draw.randrange(len(words))] = self.draw.choice(vocabulary)
            yield Query("wrong word", " ".join(words), phrase, set(), phrase)

    def _quoted(self):
        return (Query("quoted", f'"{phrase}"', phrase, set(), phrase) for phrase in self._phrases)
