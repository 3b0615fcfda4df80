"""When each symbol came, changed and went."""

import json
import shutil

import pytest

from mkdocs_reforge.export.json import json_of
from tests.support.reading import read


def milestones(folder):
    symbols = json.loads(json_of(read(folder).analysis))["symbols"]
    return {
        (each["mount"].removeprefix("api/"), each["qualified"]): (
            each["since"],
            each["deprecated_since"],
            each["removed_in"],
        )
        for each in symbols
    }


@pytest.fixture(scope="module")
def found(archive):
    return milestones(archive)


@pytest.mark.parametrize(
    ("release", "name", "expected"),
    [
        ("v1.10", "Tray::width", (None, None, None)),
        ("v1.10", "Oven::heat", (None, None, None)),
        ("v1.10", "Oven::grill", ("v1.2", None, None)),
        ("main", "Oven::grill", ("v1.2", None, None)),
        ("v1.10", "Timer", ("v1.10", None, None)),
        ("v1.10", "timer.h", ("v1.10", None, None)),
        ("v1.0", "Oven::stoke", (None, "v1.2", "v2.0-rc1")),
        ("v1.10", "Oven::stoke", (None, "v1.2", "v2.0-rc1")),
        ("v1.0", "Oven::light", (None, None, "v1.2")),
        ("v1.10", "Oven::light", ("v1.10", None, None)),
        ("v1.10", "Oven::ring", (None, None, None)),
        ("v1.0", "HOTTEST", (None, None, None)),
        ("v1.10", "HOTTEST", ("v1.2", None, None)),
        ("main", "Oven::steam", ("main", None, None)),
    ],
)
def test_the_export_has_since_deprecated_and_removed(found, release, name, expected):
    assert found[release, name] == expected


def test_a_stale_development_folder_removes_nothing(archive, tmp_path):
    folder = shutil.copytree(archive, tmp_path / "in", ignore=shutil.ignore_patterns("main"))
    shutil.copytree(archive / "v1.2", folder / "master")
    found = milestones(folder)
    assert found["v1.10", "Timer"] == ("v1.10", None, None)
    assert found["master", "Oven::grill"] == ("v1.2", None, None)


@pytest.mark.parametrize("damage", ["delete", "empty", "cut"])
def test_a_damaged_release_makes_nothing_come_or_go(archive, tmp_path, damage):
    folder = shutil.copytree(archive, tmp_path / "in")
    page = folder / "v1.2/classOven.html"
    text = page.read_text("utf-8")
    page.unlink()
    if damage != "delete":
        page.write_text(text[: text.index("Member Function Doc")] * (damage == "cut"), "utf-8")
    found = milestones(folder)
    assert found["v1.0", "Oven::heat"] == found["v1.10", "Oven::heat"] == (None, None, None)
    assert found["v1.0", "Oven"] == found["v1.10", "Oven"] == (None, None, None)
    assert found["v1.10", "Timer"] == ("v1.10", None, None)
    assert found["v1.10", "Oven::grill"][0] in (None, "v1.2")
    project = read(folder)
    assert any("v1.2" in problem.file and problem.fails_gates for problem in project.problems)
    assert [each.name for each in project.series[0].releases if not each.is_whole] == ["v1.2"]
