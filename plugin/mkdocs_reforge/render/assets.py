"""Our styles and scripts, each published as one file."""

from importlib.resources import files

STYLES = "assets/reforge/reforge.css"
SCRIPTS = "assets/reforge/reforge.js"


def styles() -> str:
    return _joined("styles", ".css", first="base.css")


def scripts() -> str:
    return f'(() => {{\n"use strict";\n{_joined("scripts", ".js", first="core.js")}}})();\n'


def _joined(folder: str, suffix: str, first: str) -> str:
    found = (
        file
        for file in (files("mkdocs_reforge.site_templates") / folder).iterdir()
        if file.name.endswith(suffix)
    )
    return "\n".join(
        file.read_text("utf-8") for file in sorted(found, key=lambda f: (f.name != first, f.name))
    )
