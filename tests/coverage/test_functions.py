import pytest
from hypothesis import given
from hypothesis import strategies as st

from mkdocs_reforge.coverage.functions import fold_functions
from mkdocs_reforge.model.coverage import FileCoverage, Function, Tally, Totals


def fold(*functions, lines=None):
    return fold_functions(FileCoverage(Totals(), lines or {}, [Function(*each) for each in functions]))


def shown(routine):
    return routine.name + routine.suffix


@pytest.mark.parametrize(
    ("raw", "expected"),
    [
        ("f", "f"),
        ("main", "main"),
        ("_Z5twiceIdET_S0_", "twice(double)"),
        ("_ZNK2ns3BoxIiE3getERKSt6vectorIiSaIiEE", "ns::Box::get(vector<…> const&) const"),
        ("c.cpp:_ZL2stv", "st()"),
        ("__Z1fv", "f()"),
        ("_ZN12_GLOBAL__N_11fB5cxx11Ev.cold", "f()"),
        ("_ZThn8_N1A1fEv", "A::f()"),
        ("_ZlsRSoRK1A", "operator<<(ostream&, A const&)"),
        ("_ZN1AltIiEEbT_", "A::operator<(int)"),
        ("_ZN1AclEi", "A::operator()(int)"),
        ("_ZN1AptEv", "A::operator->()"),
        ("_ZN1AplIiEEbT_", "A::operator+(int)"),
        ("_ZN1AixEm", "A::operator[](unsigned long)"),
        ("_ZN1AnwEm", "A::operator new(unsigned long)"),
        ("_ZNK1AcvSt6vectorIiSaIiEEEv", "A::operator std::vector() const"),
        ("A<1>::operator A<(E)2><(E)2>() const", "A::operator A() const"),
        ("<&[bool; 256] as core::fmt::Debug>::fmt", "[bool; 256]::fmt"),
        ("_Z1fPFviiEc", "f(void (*)(int, int), char)"),
        ("decltype ({parm#1}+{parm#2}) add<int>(int, int)", "add(int, int)"),
        ("char const* name<int>()", "name()"),
        ("B::~B().2", "B::~B()"),
        ("?f@A@@UEBAHH@Z", "A::f(int) const"),
        ("??0A@@QEAA@XZ", "A::A()"),
        ("??_GA@@UEAAPEAXI@Z", "A::~A()"),
        ("??R<lambda_1>@?0??main@@YAHXZ@QEBA@H@Z", "main / lambda #1(int)"),
        ("_ZZ4mainENK3$_0clEv", "main / lambda #1()"),
        ("_ZZ4mainENKUliE0_clEi", "main / lambda #2(int)"),
        ("_ZZ1fvEN1L1gEv", "f / L::g()"),
        ("_ZN4core3ptr13drop_in_place17h1234567890abcdefE", "core::ptr::drop_in_place"),
        ("_RINvCs1234_7mycrate3addlEB2_", "mycrate::add"),
        ("_RNvXs_Cs1234_7mycrateNtB4_3FooNtNtCs99_4core3fmt5Debug3fmt", "mycrate::Foo::fmt"),
        ("_RNCNvCs1234_7mycrate4main0B3_", "mycrate::main / closure #0"),
        ("(anonymous_0)", "(anonymous_0)"),
        ("Token.transfer", "Token.transfer"),
        ("com/x/Y::<init> ()V", "com/x/Y::<init> ()V"),
        ("_Znonsense", "_Znonsense"),
    ],
)
def test_short_names(raw, expected):
    (routine,) = fold((raw,))
    assert (shown(routine), routine.variants[0].raw) == (expected, raw)


def test_instantiations_fold_and_overloads_do_not():
    twice, first, second = fold(
        ("_Z5twiceIdET_S0_", 0, 2), ("_Z5twiceIiET_S0_", 3, 2), ("_Z1fi", 1, 5), ("_Z1fc", 0, 5)
    )
    assert (twice.instantiations, twice.calls) == (Tally(1, 2), 3)
    assert [(shown(each), each.ran) for each in (first, second)] == [("f(int)", True), ("f(char)", False)]


def test_instantiations_of_a_call_operator_fold():
    (routine,) = fold(("_ZNK1FclIiEEvT_", 1, 2), ("_ZNK1FclIdEEvT_", 0, 2))
    assert (routine.name, routine.instantiations) == ("F::operator()", Tally(1, 2))


def test_variants_of_a_destructor_are_one_function_whose_calls_do_not_add():
    (routine,) = fold(("_ZN1BD0Ev", 1, 5), ("_ZN1BD2Ev", 1, 5))
    assert (routine.instantiations, routine.ran, routine.calls) == (Tally(1, 1), True, None)


def test_a_lambda_nests_under_its_own_overload_and_leaves_it_its_lines():
    lines = {1: 1, 2: 1, 3: 0, 4: 1, 10: 0, 11: 0}
    first, second = fold(("_Z1fi", 1, 1, 4), ("_ZZ1fiENKUlvE_clEv", 0, 3), ("_Z1fc", 0, 10, 11), lines=lines)
    assert ([shown(inner) for inner in first.inner], second.inner) == (["lambda #1()"], [])
    assert (first.lines, second.lines) == (Tally(3, 4), Tally(0, 2))


def test_a_recorded_end_is_kept():
    assert fold(("f", 1, 1, 2), lines={1: 1, 2: 1, 5: 0})[0].lines == Tally(2, 2)


PIECES = [
    "_Z",
    "N",
    "1A",
    "I",
    "E",
    "::",
    "<",
    ">",
    "(",
    ")",
    "{",
    "}",
    "lambda",
    "operator",
    " ",
    ",",
    "`",
    "'",
    "f",
    "#1",
]


@given(st.lists(st.lists(st.sampled_from(PIECES), min_size=1).map("".join), max_size=4))
def test_no_name_is_lost(names):
    routines = fold(*((name,) for name in names))
    kept = [v.raw for routine in routines for each in (routine, *routine.inner) for v in each.variants]
    assert sorted(kept) == sorted(names)


def test_a_vast_name_is_cut_and_keeps_its_raw_form():
    raw = "`a::" + "b" * 45_000
    (routine,) = fold((raw,))
    assert (len(routine.name), routine.variants[0].raw) == (1001, raw)
