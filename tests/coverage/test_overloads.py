from itertools import product

import pytest

from mkdocs_reforge.coverage.matching import pair_overloads
from mkdocs_reforge.coverage.report import SourceFunction
from mkdocs_reforge.model.symbols import Location, Parameter, Symbol


def symbol(*types, name="f", qualifiers=(), line=None):
    defined = Location("a.h", line) if line else None
    parameters = tuple(map(Parameter, types))
    return Symbol(
        name, f"A::{name}", "function", "", parameters=parameters, qualifiers=qualifiers, defined=defined
    )


def routine(*types, const=False, line=1):
    return SourceFunction("A::f", list(types), const, line, [])


@pytest.mark.parametrize(
    ("symbols", "routines", "pairs"),
    [
        (
            [symbol("uint8_t"), symbol("size_t")],
            [routine("unsigned long"), routine("unsigned char")],
            [(0, 1), (1, 0)],
        ),
        ([symbol("const std::string &")], [routine("basic_string<…> const&")], [(0, 0)]),
        ([symbol("const int []")], [routine("int const*")], [(0, 0)]),
        ([symbol("void")], [routine()], [(0, 0)]),
        ([symbol(), symbol(qualifiers=("const",))], [routine(const=True)], [(1, 0)]),
        ([symbol("Alias"), symbol("int")], [routine("int"), routine("float")], [(0, 1), (1, 0)]),
        ([symbol("int"), symbol("int", qualifiers=("override",))], [routine("int")], [(1, 0)]),
        ([symbol("One", line=5), symbol("Two", line=9)], [routine("int", line=9)], [(1, 0)]),
        ([symbol("One"), symbol("Two")], [routine("int")], []),
        ([symbol("int")], [routine("float")], []),
        ([symbol("int")], [routine("int", "int")], []),
        ([symbol("const char *")], [routine("char*")], []),
        ([symbol("const Known &")], [routine("Other const&")], []),
        ([symbol("const Alias &", name="A")], [routine("A const&")], []),
    ],
)
def test_only_a_sure_match_is_paired(symbols, routines, pairs):
    fits = list(product(range(len(symbols)), range(len(routines))))
    assert sorted(pair_overloads(symbols, routines, fits, {"A", "Known"})) == pairs
