"""The one place where the HTML or SVG of an input is parsed, and helpers for its nodes."""

from selectolax.lexbor import LexborDocumentOptions, LexborHTMLParser, LexborNode

from mkdocs_reforge.model.problems import InputError

#: The parser searches all open elements for many a tag, so its time grows with the square of the depth.
MAX_DEPTH = 5000
_STEP = 4096
_MARK = "reforge-depth"


def parse_html(text: str) -> LexborHTMLParser:
    _refuse_deep_nesting(text)
    return _parse(text)


def _parse(text: str) -> LexborHTMLParser:
    return LexborHTMLParser(text, options=LexborDocumentOptions.WO_EVENTS)


def _refuse_deep_nesting(text: str) -> None:
    """Counting tags is quick, but many need no end tag. Where the count is high, the parser decides."""
    if text.count("<") <= MAX_DEPTH:
        return
    open_tags: list[str] = []
    checked = depth = 0
    for end in range(_STEP, len(text) + _STEP, _STEP):
        depth = max(0, depth + text.count("<", end - _STEP, end) - 2 * text.count("</", end - _STEP, end + 1))
        if depth > MAX_DEPTH:
            start, checked = checked, text.rfind(">", checked, end) + 1 or checked
            open_tags = _left_open("".join(open_tags) + text[start:checked])
            if len(open_tags) > MAX_DEPTH:
                # A piece may have started inside a comment or a script, so only the whole text is proof.
                open_tags = _left_open(text[:checked])
            depth = len(open_tags)
            if depth > MAX_DEPTH:
                raise InputError(f"nests deeper than the limit of {MAX_DEPTH:,} elements")


def _left_open(text: str) -> list[str]:
    """The start tags of the elements that are open at the end, outermost first."""
    # Unlike most elements, a template stays where it is, even between the rows of a table.
    node = _parse(f"{text}<template {_MARK}>").css_first(f"[{_MARK}]")
    tags = []
    while node and (node := node.parent) and node.is_element_node:
        tags.append(f"<{node.tag}>")
    return tags[::-1]


def words(node: LexborNode | None) -> str:
    return " ".join(node.text().split()) if node else ""


def remove(nodes: list[LexborNode]) -> None:
    # Innermost first, since a node goes with its parent.
    for node in reversed(nodes):
        node.decompose(recursive=False)


def classes(node: LexborNode | None) -> set[str]:
    names = node.attrs.get("class") if node and node.is_element_node else None
    return set(names.split()) if names else set()
