from html import escape

import pytest

from mkdocs_reforge.doxygen.pages.signatures import parameter_of, split_declaration, split_list
from mkdocs_reforge.model.symbols import Parameter


def code(text):
    return escape(text, quote=False)


@pytest.mark.parametrize(
    ("text", "items", "tail"),
    [
        ("()", [], ""),
        ("(map< a, b > m, int n) const", ["map< a, b > m", "int n"], " const"),
        ("(void(*f)(int, int), char c=',') -> T", ["void(*f)(int, int)", "char c=','"], " -> T"),
        ('(bool b=x< y, S s="a,)")', ["bool b=x< y", 'S s="a,)"'], ""),
        ("(int a=1<< 3, int b=p->q)", ["int a=1<< 3", "int b=p->q"], ""),
    ],
)
def test_a_list_splits_only_at_its_own_commas(text, items, tail):
    assert split_list(code(text)) == (tuple(map(code, items)), code(tail))


@pytest.mark.parametrize(
    ("text", "parameter"),
    [
        ("const Box< T > &box", Parameter("const Box< T > &", "box")),
        ("int count = 3", Parameter("int", "count", "3")),
        ("unsigned int", Parameter("unsigned int")),
        ("const Stage", Parameter("const Stage")),
        ("ns::Stage", Parameter("ns::Stage")),
        ("void(*done)(int)", Parameter("void(*)(int)", "done")),
        ("int taps[3]", Parameter("int [3]", "taps")),
    ],
)
def test_a_parameters_parts(text, parameter):
    assert parameter_of(code(text)) == parameter


@pytest.mark.parametrize(
    ("text", "name", "parts"),
    [
        ("Box & Box< A, B >::operator=", "operator=", ("Box &", "Box< A, B >::operator=", "")),
        ("Box::operator const char *", "operator const char *", ("", "Box::operator const char *", "")),
        ("typedef struct node node", "node", ("typedef struct node", "node", "")),
        ("const int ns::limit = 3", "", ("const int", "ns::limit", " = 3")),
        ("#define WIDTH 80", "", ("#define", "WIDTH", " 80")),
    ],
)
def test_a_declarations_name(text, name, parts):
    assert split_declaration(code(text), name) == (code(parts[0]), parts[1], code(parts[2]))
