"""Rules of the layout that `lint-imports` cannot check."""

import re
from collections import Counter

from mkdocs_reforge.formats.registry import FORMATS
from tests.support.tools import REPOSITORY

PACKAGE = REPOSITORY / "plugin/mkdocs_reforge"
MODULES = {path.relative_to(PACKAGE).as_posix(): path.read_text("utf-8") for path in PACKAGE.rglob("*.py")}


def test_no_two_classes_share_a_name():
    names = Counter(name for code in MODULES.values() for name in re.findall(r"(?m)^class (\w+)", code))
    assert [name for name, count in names.items() if count > 1] == []


def test_only_a_format_knows_its_name():
    names = re.compile(f'"(?:{"|".join(FORMATS)})(?:-page)?"')
    knowing = {name for name, code in MODULES.items() if names.search(code)}
    # The workflow installs a Debian package that is also called doxygen.
    formats = {f"formats/{name}/format.py" for name in ("doxygen", "lcov", "cobertura")}
    assert knowing == formats | {"host/scaffold/supply.py"}
