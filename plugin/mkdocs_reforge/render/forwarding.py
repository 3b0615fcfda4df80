"""The tiny page at an old URL."""

import json
from html import escape


def render_forward(href: str) -> str:
    """It is well-formed XML too, since that is how browsers read `.xhtml`."""
    literal = json.dumps(href).replace("<", "\\u003c").replace(">", "\\u003e").replace("&", "\\u0026")
    destination = literal if "#" in href else f"{literal}+location.hash"
    link = escape(href)
    return (
        '<!DOCTYPE html>\n<html xmlns="http://www.w3.org/1999/xhtml" lang="en"><head><meta charset="utf-8"/>'
        f"<title>Moved</title><script>location.replace({destination})</script>"
        f'<meta http-equiv="refresh" content="0;url={link}"/></head>'
        f'<body><a href="{link}">This page has moved.</a></body></html>'
    )
