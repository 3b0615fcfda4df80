"""The theme around our markers. Zensical renders it once for each entry, and we adapt it to each depth."""

import re
from dataclasses import dataclass, field
from typing import Any
from urllib.parse import urljoin

from mkdocs_reforge.host.zensical.command import unsupported
from mkdocs_reforge.host.zensical.config import Config
from mkdocs_reforge.rendering import assets, shell
from mkdocs_reforge.rendering.shell import Shell

SHELL_TEMPLATE = "reforge-shell.html"
#: The shell is rendered this many folders deep, so that its way to the site's root is a marker too.
_DEPTH = 30
_URL = "reforge-shell/" * _DEPTH + "reforge-shell.html"
_ROOT = "/".join([".."] * _DEPTH)
_START = "reforge-shell-start"
#: Plugins add these after the template has run, so they start from the entry page.
_ADDED_ADDRESS = re.compile(rf"""(\s(?:href|src)=["']?)(?![#/?]|[\w+.-]+:|{re.escape(_ROOT)})([^"'\s>]+)""")


def shell_meta(config: Config, entry: str) -> dict[str, Any]:
    """The front matter that has an entry page rendered as two shells: without an outline, and with one."""
    site_url, features = config.values.get("site_url"), config.theme.get("features") or []
    if "navigation.indexes" in features and entry.endswith("/index.md"):
        # The entry may be a section's index, which has no place in the navigation for an outline.
        features = [feature for feature in features if feature != "toc.integrate"]
    heading = {"title": shell.OUTLINE, "content": shell.OUTLINE, "url": f"#{shell.OUTLINE_ANCHOR}"}
    shared = {
        "start": _START,
        "features": features,
        "url": _URL,
        "base_url": _ROOT,
        "canonical_url": f"{site_url.rstrip('/')}/{shell.URL}" if site_url else "",
        "title": shell.TITLE,
        "description": shell.DESCRIPTION,
        "content": f"<h1>{shell.CONTENT}</h1>",
    }
    shells = [
        shared | {"toc": [], "hide": ["toc"]},
        shared | {"toc": [heading | {"id": shell.OUTLINE_ANCHOR, "level": 2, "children": []}], "hide": []},
    ]
    return {"template": SHELL_TEMPLATE, "reforge_shells": shells}


@dataclass
class EntryShells:
    #: For a page that has no description of its own.
    description: str
    _html: dict[str, list[str]] = field(default_factory=dict)
    _made: dict[tuple[str, int], tuple[Shell, Shell]] = field(default_factory=dict)

    def add(self, mount: str, url: str, html: str) -> None:
        """`html` is the entry page that Zensical wrote at `url`."""
        html = _ADDED_ADDRESS.sub(lambda found: f"{found[1]}{_ROOT}/{urljoin(url, found[2])}", html)
        # The theme prints the page's own URL in places, as in the feedback widget.
        variants = [each.strip() for each in html.replace(_URL, shell.URL).split(_START)[1:]]
        needed = {
            "the page's content": shell.CONTENT,
            "`extra_css`": f"{_ROOT}/{assets.STYLES}",
            "`extra_javascript`": f"{_ROOT}/{assets.SCRIPTS}",
        }
        for what, marker in needed.items():
            if sum(marker in each for each in variants) != 2:
                raise unsupported(f"has no place for {what}")
        self._html[mount] = variants

    def __call__(self, mount: str, depth: int) -> tuple[Shell, Shell]:
        if (mount, depth) not in self._made:
            root = "/".join([".."] * depth) or "."
            plain, outlined = (Shell.cut(h.replace(_ROOT, root), self.description) for h in self._html[mount])
            self._made[mount, depth] = plain, outlined
        return self._made[mount, depth]
