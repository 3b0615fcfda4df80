"""Renders the templates with Jinja."""

from collections.abc import MutableMapping
from functools import cache
from typing import Any

from jinja2 import (
    ChoiceLoader,
    DictLoader,
    Environment,
    PackageLoader,
    PrefixLoader,
    StrictUndefined,
    TemplateError,
    TemplateSyntaxError,
)

from mkdocs_reforge.model.problems import BuildError
from mkdocs_reforge.model.urls import relative
from mkdocs_reforge.rendering.signatures import coloured, signature_html

Overrides = tuple[tuple[str, str], ...]


def render_template(overrides: Overrides, name: str, context: dict[str, object]) -> str:
    try:
        return _environment(overrides).get_template(name).render(context)
    except TemplateError as error:
        place = f"{error.name}:{error.lineno}" if isinstance(error, TemplateSyntaxError) else name
        raise BuildError(f"The template reforge/{place} failed: {error.message}") from error


class _Environment(Environment):
    def make_globals(self, d: MutableMapping[str, Any] | None) -> MutableMapping[str, Any]:
        """Each rendering copies them, which is slow with the `ChainMap` that Jinja would make."""
        return {**self.globals, **(d or {})}


@cache
def _environment(overrides: Overrides) -> Environment:
    ours = PackageLoader("mkdocs_reforge.site_templates", "")
    # An override reaches the template that it replaces as `default/NAME`.
    loader = ChoiceLoader([DictLoader(dict(overrides)), ours, PrefixLoader({"default": ours})])
    environment = _Environment(
        loader=loader,
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        auto_reload=False,
    )
    environment.globals |= {"relative": relative, "signature": signature_html, "coloured": coloured}
    return environment
