import subprocess

import pytest

from mkdocs_reforge.names.conditions import Conditions
from tests.support.tools import needs


@pytest.mark.parametrize(
    "condition", ["0", "(0)", "0 /* off */", "0 && A", "0 && A || B", "1", "1 || A", "1 && A", "A", "0 || A"]
)
def test_a_condition_is_settled_when_the_compiler_agrees_for_any_macros(condition):
    def is_compiled(*macros):
        code = f"#if {condition}\nkept\n#endif\n"
        run = subprocess.run([needs("g++"), "-E", *macros, "-"], input=code, capture_output=True, text=True)
        return "kept" in run.stdout

    outcomes = {is_compiled(), is_compiled("-DA", "-DB")}
    conditions = Conditions()
    conditions.follow("if", condition)
    assert (conditions.is_skipped, conditions.is_certain) == (outcomes == {False}, outcomes == {True})
