"""Workflow commands of GitHub Actions."""

from mkdocs_reforge.model.problems import one_line


def annotation(
    level: str, message: str, file: str = "", line: int | None = None, end: int | None = None
) -> str:
    """The input's text stays text in it."""

    def escaped(text: str) -> str:
        return one_line(text).replace("%", "%25")

    place = file and " file=" + escaped(file).replace(":", "%3A").replace(",", "%2C")
    lines = (f",line={line}" if line else "") + (f",endLine={end}" if end else "")
    return f"::{level}{place}{lines}::{escaped(message)}"
