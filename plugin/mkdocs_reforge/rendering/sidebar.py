"""The sidebar's tree as data, in chunks that the browser loads as they open."""

from mkdocs_reforge.model.navigation import NavEntry
from mkdocs_reforge.rendering.assets import data_script

#: A branch with more entries than this is a chunk of its own.
_CHUNK_ENTRIES = 60

#: Label, URL, kind, and the children or the name of their chunk.
Item = tuple[str, str | None, str, "list[Item] | str"]


def render_sidebar(entries: list[NavEntry], kinds: dict[str, str]) -> dict[str, bytes]:
    chunks: dict[str, bytes] = {}

    def items(entries: list[NavEntry]) -> tuple[list[Item], int]:
        found: list[Item] = []
        total = len(entries)
        for entry in entries:
            children, count = items(entry.children)
            name = f"{len(chunks)}.js" if count > _CHUNK_ENTRIES else ""
            if name:
                chunks[name] = data_script(children)
            found.append((entry.label, entry.url, kinds.get(entry.url or "", ""), name or children))
            total += 0 if name else count
        return found, total

    root = data_script(items(entries)[0])
    return chunks | {"root.js": root}


def places(entries: list[NavEntry]) -> dict[str, str]:
    """Each URL's first place in the tree, as positions from the top: `2.0.5`."""
    found: dict[str, str] = {}

    def visit(entries: list[NavEntry], above: str) -> None:
        for position, entry in enumerate(entries):
            if entry.url:
                found.setdefault(entry.url, f"{above}{position}")
            visit(entry.children, f"{above}{position}.")

    visit(entries, "")
    return found
