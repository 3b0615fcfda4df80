"""How Cobertura XML is detected."""

import re

from mkdocs_reforge.formats.format import FileFormat

COBERTURA = FileFormat(
    name="cobertura",
    description="Cobertura XML",
    is_coverage=True,
    reader="cobertura.reading:read_reports",
    marks={"cobertura": [r"<coverage[\s>]", r"<!doctype coverage\b"]},
    # Clover and Sonar have a root element of the same name.
    confirmations={"cobertura": r"\A\s*<(?s:.*?)(?:line-rate|lines-valid|<packages|<!entity)"},
    file_kind="cobertura",
    file_name=re.compile(r"(?:cobertura[^/]*|coverage)\.xml(?:\.(?:gz|xz|bz2|zst|zip))?$", re.IGNORECASE),
    end_mark="</coverage>",
)
