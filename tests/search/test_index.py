import json

from mkdocs_reforge.model.reference import Passage
from mkdocs_reforge.model.symbols import Location, Symbol
from mkdocs_reforge.search.prose import ProsePage, index_prose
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
    chunk = symbol_index([source], [], False)["details/0.js"]
    assert value_of(chunk)[0][0] == "old%20api/%C3%BC.html#a1"


def value_of(script):
    return json.loads(script[len("reforgeData(") : -1])


def rows_in(files, folder):
    return [row for name, script in files.items() if name.startswith(folder) for row in value_of(script)]


def test_each_c_file_has_its_own_static_function():
    helpers = [
        Symbol("init", "init", "function", file, f"static void init({type_})", defined=Location(file))
        for file, type_ in (("a.c", "int"), ("b.c", "char"))
    ]
    assert [entry.file for entry in folded(*helpers)] == ["a.c", "b.c"]


def test_words_are_numbered_through_headings_and_passages():
    files = index_prose([PAGE], [[Passage("", "", "Größe of_it"), Passage("x", "It", "解析 it.")]])
    assert dict(rows_in(files, "words")) == {
        "a": [0],
        "große": [1],
        "of": [2],
        "it": [3, 1, 3],
        "解": [5],
        "析": [6],
    }
    assert rows_in(files, "passages")[1] == ["api/a.html#x", "A", "It", "解析 it."]


def test_repeated_words_are_indexed_once_and_not_for_the_list_of_to_dos():
    pages = [ProsePage("api", "todo.html", "Todo"), ProsePage("api", "z.html", "Z")]
    files = index_prose(pages, [[Passage("", "", "Fix it.")], [Passage(a, "f", "Fix it.") for a in "ab"]])
    assert [url for url, *_ in rows_in(files, "passages")] == ["api/z.html#a"]


def test_a_long_passage_is_split_after_sentences_and_loses_nothing():
    text = "One more sentence. " * 1000 + "x" * 7000
    pieces = [row[3] for row in rows_in(index_prose([PAGE], [[Passage("", "", text)]]), "passages")]
    assert "".join(pieces) == text
    assert pieces[0].endswith("sentence. ")
    assert max(map(len, pieces)) < 3010


def test_pages_without_passages_still_give_an_index():
    assert value_of(index_prose([PAGE], [[]])["index.js"])["lengths"] == []
