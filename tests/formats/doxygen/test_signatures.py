from html import escape

import pytest

from mkdocs_reforge.formats.doxygen.pages.signatures import split_declaration


def code(text):
    return escape(text, quote=False)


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
