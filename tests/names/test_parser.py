from html import escape

import pytest
from hypothesis import given
from hypothesis import strategies as st

from mkdocs_reforge.model.symbols import Parameter
from mkdocs_reforge.names.parser import (
    BLANK,
    Type,
    mask,
    parse_parameter,
    parse_type,
    split,
    split_call,
    split_list,
    split_scope,
    template_name,
    tightened,
    without_arguments,
    without_comments,
)


def escaped(text):
    return escape(text, quote=False)


@pytest.mark.parametrize(
    ("code", "masked"),
    [
        ("a<b<c>>::f(x[1])", "a<____>::f(____)"),
        ("f(a < b), g(c > d)", "f(_____), g(_____)"),
        ("Box<(a > b)>::x", "Box<_______>::x"),
        ("p->q << 2", "p__q __ 2"),
        ("s = \"(\", c = ')'", "s = ___, c = ___"),
        ("operator()(int)", "operator__(___)"),
        ("a) (b", "a) (b"),
    ],
)
def test_a_mask_shows_only_the_top_level(code, masked):
    assert mask(code).replace(BLANK, "_") == masked


@pytest.mark.parametrize(
    ("code", "items", "tail"),
    [
        ("()", [], ""),
        ("(map< a, b > m, int n) const", ["map< a, b > m", "int n"], " const"),
        ("(void(*f)(int, int), char c=',') -> T", ["void(*f)(int, int)", "char c=','"], " -> T"),
        ('(bool b=x< y, S s="a,)")', ["bool b=x< y", 'S s="a,)"'], ""),
        ("(bool b=x< y, map< a, b > m)", ["bool b=x< y", "map< a, b > m"], ""),
        ("(int a=1<< 3, int b=p->q)", ["int a=1<< 3", "int b=p->q"], ""),
        ("(Größe< a, b > é, int n)", ["Größe< a, b > é", "int n"], ""),
        ("{ A = 1, B } e", ["A = 1", "B"], " e"),
        ("(never, closed", ["never, closed"], ""),
    ],
)
def test_a_list_splits_only_at_its_own_commas(code, items, tail):
    assert split_list(code) == (tuple(items), tail)
    assert split_list(escaped(code), html=True) == (tuple(map(escaped, items)), escaped(tail))


def test_a_link_is_not_a_bracket():
    first = '<a href="a,(.html">Box</a>&lt; a, b &gt; box'
    assert split_list(f"({first}, int n)", html=True) == ((first, "int n"), "")


def test_any_separator_splits():
    assert split("A< x, y >, B, and C", ",? and |, ") == ("A< x, y >", "B", "C")


@pytest.mark.parametrize(
    ("scope", "name"),
    [
        ("", "run"),
        ("ns::", "Box< a::B >"),
        ("java.util.", "List"),
        ("Box< T >::", "operator>"),
        ("Box::", "operator std::string"),
        ("Box< decltype(&T::operator()) >::", "type"),
        ("", "anonymous_namespace{a.cpp}"),
    ],
)
def test_a_scope_ends_at_the_last_separator(scope, name):
    assert split_scope(scope + name) == (scope, name)


def test_dots_may_belong_to_the_name():
    assert split_scope("ns::Token.transfer", dots=False) == ("ns::", "Token.transfer")


@pytest.mark.parametrize(
    ("code", "bare"),
    [
        ("Box< Pair< A, B > >::get< 1 >", "Box::get"),
        ("Box< T >::operator->", "Box::operator->"),
        ("operator<<", "operator<<"),
        ("operator<=>", "operator<=>"),
        ("operator<< T >", "operator<"),
        ("operator<<< T >", "operator<<"),
        ("operator< <int>(A<int>)", "operator<(A)"),
        ("operator()< T >", "operator()"),
    ],
)
def test_template_arguments_are_removed(code, bare):
    assert without_arguments(code) == bare


def test_a_templates_name():
    names = ["Box< T >", "my_operator< T >", "operator<<"]
    assert list(map(template_name, names)) == ["Box", "my_operator", "operator<<"]


@pytest.mark.parametrize(
    ("code", "expected"),
    [
        ("long unsigned int", Type("unsigned long")),
        ("const char **", Type("char", const=True, pointers=2)),
        ("char *const", Type("char", pointers=1)),
        ("struct node const&", Type("node", const=True, references=1)),
        (
            "std::map< const K *, V< 1, 2 > > &&",
            Type("map", "std::", ("const K *", "V< 1, 2 >"), references=2),
        ),
        ("typename Box< T >::iterator", Type("iterator", "Box::")),
        ("function< void(int) >", Type("function", arguments=("void(int)",))),
        ("void(*)(int)", Type("(function)")),
    ],
)
def test_a_types_parts(code, expected):
    assert parse_type(code) == expected


@pytest.mark.parametrize(
    ("code", "parameter"),
    [
        ("const Box< T > &box", Parameter("const Box< T > &", "box")),
        ("int count = 3", Parameter("int", "count", "3")),
        ("int size = N==Dynamic ? 1 : N", Parameter("int", "size", "N==Dynamic ? 1 : N")),
        ("Box< N==1 > box", Parameter("Box< N==1 >", "box")),
        ("unsigned int", Parameter("unsigned int")),
        ("const Stage", Parameter("const Stage")),
        ("ns::Stage", Parameter("ns::Stage")),
        ("void(*done)(int)", Parameter("void(*)(int)", "done")),
        ("int taps[3]", Parameter("int [3]", "taps")),
    ],
)
def test_a_parameters_parts(code, parameter):
    assert parse_parameter(code) == parameter


@pytest.mark.parametrize(
    ("code", "parts"),
    [
        ("Box::operator()", ("Box::operator()", None, "")),
        ("Box::operator()(int, T) const", ("Box::operator()", ("int", "T"), " const")),
        ("Box<void(int)>::get()", ("Box<void(int)>::get", (), "")),
    ],
)
def test_a_calls_parts(code, parts):
    assert split_call(code) == parts


@pytest.mark.parametrize(
    ("code", "tight"),
    [
        ("const Box< T > & box = Box< T >()", "const Box<T> &box = Box< T >()"),
        ("Box< N < 3 > box", "Box< N < 3 > box"),
        ('S s="< a >"', 'S s="< a >"'),
    ],
)
def test_text_and_html_are_tightened_alike(code, tight):
    assert (tightened(code), tightened(escaped(code), html=True)) == (tight, escaped(tight))


def test_a_comment_in_a_string_stays():
    assert without_comments('f("//", 1/* one */) // call') == 'f("//", 1) '


WORDS = st.sampled_from(["int", "ns::T", "1 << 2", "p->q", "','", '")"'])
NESTED = st.recursive(
    WORDS,
    lambda inner: st.builds(
        str.format, st.sampled_from(["Box< {} >", "f({})", "T{{{}}}"]), st.lists(inner).map(", ".join)
    ),
)


@given(st.lists(NESTED))
def test_a_list_gives_back_the_items_that_were_joined(items):
    assert split_list(f"({', '.join(items)}) const") == (tuple(items), " const")


@given(st.lists(st.sampled_from([*"<>()[]{}\"'\\,=.é ", "::", "->", "operator", "a"])).map("".join))
def test_any_text_is_accepted(code):
    assert len(mask(code)) == len(code)
    assert "".join(split_scope(code)) == code
    assert code.startswith(split_call(code)[0])
    assert code.endswith(split_list(code)[1])
    assert parse_parameter(code).default in code
    assert parse_type(code).pointers <= code.count("*")
