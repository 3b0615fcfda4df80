import json
from html import unescape

from mkdocs_reforge.model.reference import Passage
from mkdocs_reforge.model.symbols import Location, Symbol
from mkdocs_reforge.search.prose import ProsePage, index_prose, prose_records
from mkdocs_reforge.search.symbols import Searchable, fold, symbol_index

PAGE = ProsePage("api", "a.html", "A")


def folded(*symbols):
    return fold([Searchable("api", "API", list(symbols))])


def test_overloads_and_instantiations_are_one_entry_that_opens_the_best():
    (entry,) = folded(
        Symbol("peak< float >", "ns::peak< float >", "function", "a.html#float"),
        Symbol("peak", "ns::peak", "function", "a.html#old", deprecated=True),
        Symbol("peak", "ns::peak", "function", "a.html#template"),
    )
    assert (entry.scope, entry.name) == ("ns", "peak")
    assert [symbol.url for symbol in entry.symbols] == ["a.html#template", "a.html#float", "a.html#old"]


def test_operators_keep_their_signs():
    names = ["operator<", "operator <<", "operator<=>", "operator new []", "operator< <int>"]
    entries = folded(*(Symbol(name, f"Box< T >::{name}", "function", name) for name in names))
    assert [entry.name for entry in entries] == ["operator new[]", "operator<", "operator<<", "operator<=>"]
    assert {entry.scope for entry in entries} == {"Box"}


def test_each_programs_main_is_its_own_entry():
    mains = [Symbol("main", "main", "function", file, "int main()", defined=Location(file)) for file in "ab"]
    assert [entry.file for entry in folded(*mains)] == ["a", "b"]


def test_urls_start_at_the_sites_root_and_are_encoded():
    source = Searchable("old api", "API", [Symbol("f", "f", "function", "ü.html#a1")])
    chunk = symbol_index([source], False)["details/0.js"]
    assert json.loads(chunk[len("reforgeData(") : -1])[0][0] == "old%20api/%C3%BC.html#a1"


def test_prose_stays_text():
    text = '</p><script>alert(1)</script> &amp; <p id="x">'
    (record,) = prose_records(
        [(ProsePage('"><b>', "a.html", "</title><b>"), [Passage('"><b>', "<b>", text)])]
    )
    assert "<b>" not in record
    assert "<script>" not in record
    assert text in unescape(record)


def test_repeated_words_are_indexed_once_and_long_pages_are_split():
    passages = [Passage(f"a{number}", "f", f"{number % 3} " * 1500) for number in range(9)]
    records = list(prose_records([(PAGE, passages)]))
    assert [record.count("<p ") for record in records] == [1, 1, 1]


def test_the_prose_index_is_reproducible_and_has_no_user_interface(monkeypatch):
    passages = [[Passage(f"a{number}", "f", f"word{number} " * 500) for number in range(20)]]
    files = index_prose([PAGE], passages)
    monkeypatch.setenv("PAGEFIND_OUTPUT_SUBDIR", "elsewhere")
    assert files == index_prose([PAGE], passages)
    assert [name for name in files if name.endswith((".js", ".css"))] == ["pagefind.js"]


def test_pages_without_passages_still_give_an_index():
    assert "pagefind-entry.json" in index_prose([PAGE], [[]])
