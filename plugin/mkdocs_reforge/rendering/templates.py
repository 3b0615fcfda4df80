"""The templates with a user's overrides."""

from msgspec import Struct


class Templates(Struct, frozen=True):
    """A value, so that it travels to workers and an edited override changes the cache's keys."""

    #: Each override's name and text.
    overrides: tuple[tuple[str, str], ...] = ()

    def render(self, name: str, /, **context: object) -> str:
        from mkdocs_reforge.rendering.environment import render_template  # A gate does without Jinja.

        return render_template(self.overrides, name, context)
