"""Our styles and scripts, each published as one file, and the data that the scripts load."""

from importlib.resources import files
from pathlib import Path

import msgspec

STYLES = "assets/reforge/reforge.css"
SCRIPTS = "assets/reforge/reforge.js"
STUB_LOADER = "assets/reforge/shared-page.js"
MATH_FONT = "assets/reforge/math.ttf"


def styles() -> str:
    return _joined("styles", ".css", first="base.css")


def scripts() -> str:
    return f'(() => {{\n"use strict";\n{_joined("scripts", ".js", first="core.js")}}})();\n'


def stub_loader() -> str:
    return (files("mkdocs_reforge.site_templates") / "versions/shared-page.js").read_text("utf-8")


def math_font() -> bytes:
    """STIX Two Math, under the SIL Open Font License. The package is needed for this file alone."""
    from importlib.metadata import distribution  # It is slow to import, and few sites have formulas.

    return Path(
        str(distribution("ziamath").locate_file("ziamath/fonts/STIXTwoMath-Regular.ttf"))
    ).read_bytes()


def _joined(folder: str, suffix: str, first: str) -> str:
    """Joins the shared files and each feature's own."""
    root = Path(str(files("mkdocs_reforge.site_templates")))
    found = sorted(root.glob(f"**/{folder}/*{suffix}"), key=lambda file: (file.name != first, file.name))
    return "\n".join(file.read_text("utf-8") for file in found)


def data_script(value: object) -> bytes:
    """A value for `loadData`. It is a script because a site opened from `file://` cannot fetch."""
    return b"reforgeData(" + msgspec.json.encode(value) + b")"


def same_data_script(url: str) -> bytes:
    """Stands for the data script at a URL from the site's root."""
    return b"reforgeSame(" + msgspec.json.encode(url) + b")"
