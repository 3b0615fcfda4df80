import pytest
from hypothesis import given
from hypothesis import strategies as st

from mkdocs_reforge.formats.doxygen.file_names import unescape
from mkdocs_reforge.formats.doxygen.identity import named_by_stem

CODES = dict(zip(":/<>*&|.!", "123456789", strict=True)) | {
    "_": "_",
    ",": "00",
    " ": "01",
    "(": "07",
    "~": "0i",
}


def escaped(name):
    def code(char):
        if not char.isascii():
            return "".join(f"_x{byte:02X}" for byte in char.encode())
        return f"_{CODES[char]}" if char in CODES else f"_{char.lower()}" if char.isupper() else char

    return "".join(map(code, name))


@given(st.text(alphabet=[*CODES, *"abxABX019é語"]))
def test_an_escaped_name_comes_back(name):
    assert unescape(escaped(name)) == name


@given(st.text(alphabet="_0129axzC3F"))
def test_a_name_never_grows(stem):
    assert len(unescape(stem)) <= len(stem)


@pytest.mark.parametrize(
    ("stem", "named"),
    [
        ("classns_1_1_task", ("class", "ns::Task")),
        ("structBox_3_01int_01_4", ("struct", "Box< int >")),
        ("class__loader_8h", ("file", "class_loader.h")),
        ("group__io", ("group", "io")),
        ("dir_000004", ("directory", "")),
        ("tutorial", None),
    ],
)
def test_what_a_stem_names(stem, named):
    assert named_by_stem(stem) == named
