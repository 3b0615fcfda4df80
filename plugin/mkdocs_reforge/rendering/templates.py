"""The Jinja templates, with the user's overrides."""

from functools import cache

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
from msgspec import Struct

from mkdocs_reforge.model.problems import BuildError
from mkdocs_reforge.model.urls import relative
from mkdocs_reforge.rendering.signatures import coloured, signature_html


class Templates(Struct, frozen=True):
    """A value, so that it travels to workers and an edited override changes the cache's keys."""

    #: Each override's name and text.
    overrides: tuple[tuple[str, str], ...] = ()

    def render(self, name: str, /, **context: object) -> str:
        try:
            return _environment(self).get_template(name).render(context)
        except TemplateError as error:
            place = f"{error.name}:{error.lineno}" if isinstance(error, TemplateSyntaxError) else name
            raise BuildError(f"The template reforge/{place} failed: {error.message}") from error


@cache
def _environment(templates: Templates) -> Environment:
    ours = PackageLoader("mkdocs_reforge.site_templates", "")
    # An override reaches the template that it replaces as `default/NAME`.
    loader = ChoiceLoader([DictLoader(dict(templates.overrides)), ours, PrefixLoader({"default": ours})])
    environment = Environment(
        loader=loader,
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        auto_reload=False,
    )
    environment.globals |= {"relative": relative, "signature": signature_html, "coloured": coloured}
    return environment
