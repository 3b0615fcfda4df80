from difflib import unified_diff

import pytest

from tests.snapshots.take import CASES, EXPECTED


@pytest.mark.parametrize("case", CASES)
def test_the_output_matches_its_snapshots(case, tmp_path):
    expected = {path.name: path.read_text(encoding="utf-8") for path in (EXPECTED / case).iterdir()}
    actual = CASES[case](tmp_path)
    differences = "\n".join(
        line
        for name in sorted(expected | actual)
        for line in unified_diff(
            expected.get(name, "").splitlines(), actual.get(name, "").splitlines(), name, name, lineterm=""
        )
    )
    if differences:
        pytest.fail(
            f"{differences}\nIf this change is meant, run `python -m tests.snapshots`.", pytrace=False
        )
