"""Changes of the API in words. What may break users comes first."""

import re
from collections.abc import Iterator
from difflib import SequenceMatcher
from os.path import commonprefix

from xxhash import xxh32_hexdigest

from mkdocs_reforge.changes.records import Aspect, PageChange, SymbolChange
from mkdocs_reforge.changes.report.items import ChangeItem, ChangeSection, Code, Line, Phrase, listing
from mkdocs_reforge.model.documents import Badge, Tone
from mkdocs_reforge.model.symbols import SPECIFIERS, Symbol
from mkdocs_reforge.names.parser import split_list, tightened

_ASPECTS: dict[Aspect, str] = {
    "signature": "signature changed",
    "access": "access changed",
    "path": "moved",
    "value": "value changed",
    "names": "parameters renamed",
    "deprecated": "deprecated",
    "undeprecated": "no longer deprecated",
    "documentation": "documentation changed",
    "moved": "moved",
    "undocumented": "no longer documented",
    "bases": "bases changed",
    "final": "made final",
    "members": "members changed",
    "layout": "layout changed",
}
_IN_THE_DECLARATION = {"signature", "access", "path", "value", "names"}
_SECTIONS: dict[str, tuple[str, str, Tone]] = {
    "breaking": ("Likely to break users", "breaking change{s}", "poor"),
    "accepted": ("Breaks that were meant", "accepted", "fair"),
    "binary": ("Needs recompiling", "binary change{s}", "fair"),
    "undocumented": ("No longer documented", "no longer documented", "fair"),
    "deprecated": ("Newly deprecated", "deprecated", "fair"),
    "added": ("Added", "added", "good"),
    "other": ("Other changes", "other change{s}", "neutral"),
    "documented": ("Newly documented", "newly documented", "neutral"),
    "documentation": ("Documentation only", "reworded", "neutral"),
}
_PIECE = re.compile(r"\s*(?:\w+|\S)")
_SENTENCE = re.compile(r".+?(?:\.(?=\s)|$)", re.DOTALL)
_LONGEST_ALIKE = 200
_LONGEST_MARKED = 1500
_MOST_PIECES = 2000


def symbol_sections(changes: list[SymbolChange]) -> list[ChangeSection]:
    items: dict[str, list[ChangeItem]] = {anchor: [] for anchor in _SECTIONS}
    for change in sorted(changes, key=lambda change: change.new is not None):
        items[section_of(change)].append(_item(change))
    return [
        section for anchor, found in items.items() for section in listing(anchor, *_SECTIONS[anchor], found)
    ]


def page_sections(pages: list[PageChange]) -> list[ChangeSection]:
    items = []
    for page in pages:
        title: Phrase = [Code(page.title or page.url, page.url if page.new is not None else None)]
        if page.old is None or page.new is None:
            items.append(
                ChangeItem("added", "good", title)
                if page.old is None
                else ChangeItem("removed", "poor", title)
            )
        else:
            items.append(ChangeItem("reworded", "neutral", title, _marked(page.old, page.new)))
    return listing("pages", "Pages", "changed page{s}", "neutral", items)


def version_step(changes: list[SymbolChange]) -> str:
    """Which part of a semantic version has to rise."""
    public = [change for change in changes if change.is_public and not change.was_declared]
    if any(change.verdict.breaking for change in public):
        return "major"
    grows = (
        not change.old or "deprecated" in change.aspects or "signature" in change.aspects for change in public
    )
    return "minor" if any(grows) else "patch"


def accept_line(change: SymbolChange) -> str:
    """How `--accept` names it."""
    state = "added" if not change.old else "changed" if change.aspects else "removed"
    return f"{state} {' '.join(_title(change.old or change.symbol).split())}"


def badge_of(change: SymbolChange, page: str) -> Badge:
    """It leads to the change's place on the page of changes."""
    url = f"{page}#{_anchor(change)}"
    if change.was_declared:
        return Badge("newly documented", "neutral", "The previous version had it, but not in its pages", url)
    if not change.old:
        return Badge("new", "accent", "Added since the previous version", url)
    tone: Tone = "neutral" if change.aspects == ("documentation",) else "fair"
    return Badge("changed", tone, f"Since the previous version: {_aspects(change)}", url)


def section_of(change: SymbolChange) -> str:
    if change.verdict.breaking or change.verdict.binary:
        return "accepted" if change.accepted else "breaking" if change.verdict.breaking else "binary"
    if "undocumented" in change.aspects:
        return "undocumented"
    if "deprecated" in change.aspects:
        return "deprecated"
    if change.was_declared:
        return "documented"
    return "added" if not change.old else "documentation" if change.aspects == ("documentation",) else "other"


def _anchor(change: SymbolChange) -> str:
    return f"c{xxh32_hexdigest(change.new.url.encode())}" if change.new else ""


def _aspects(change: SymbolChange) -> str:
    return ", ".join(_ASPECTS[aspect] for aspect in change.aspects)


def _item(change: SymbolChange) -> ChangeItem:
    old, new, symbol = change.old, change.new, change.symbol
    is_declared = bool(old and new and _IN_THE_DECLARATION.intersection(change.aspects))
    kind = f"{symbol.access} {symbol.kind}".removeprefix("public ")
    name = old if old and "moved" in change.aspects else symbol
    phrase: Phrase = [Code(symbol.qualified if is_declared else _title(name), new.url if new else None)]
    says_more = change.aspects not in ((), ("deprecated",), ("documentation",))
    phrase.append(f" ({kind}): {_aspects(change)}" if says_more else f" ({kind})")
    inside = [Code(_title(each), each.url if new else None) for each in change.inside]
    item = ChangeItem("changed", "fair", phrase, inside=inside, anchor=_anchor(change))
    if reason := change.verdict.reason:
        item.notes.append([Code(piece) if n % 2 else piece for n, piece in enumerate(reason.split("`"))])
    if old and not new:
        item.label, item.tone = ("hidden", "fair") if change.aspects else ("removed", "poor")
        item.lines = [Line("-", [declaration_text(old, False)])] if old.signature else []
        item.notes += [["Its description was: ", Code(old.brief)]] if old.brief else []
        phrase += (
            [" from ", Code(change.scope.label, change.scope.url)]
            if change.scope and not change.aspects
            else []
        )
    elif change.was_declared:
        item.label, item.tone = "documented", "neutral"
    elif not old or not new:
        item.label, item.tone = "added", "poor" if change.verdict.breaking else "good"
    elif "moved" in change.aspects:
        item.label = "moved"
    elif is_declared:
        shows_access = "access" in change.aspects
        item.lines = _marked(declaration_text(old, shows_access), declaration_text(new, shows_access))
    elif "deprecated" in change.aspects:
        item.label = "deprecated"
    elif not says_more:
        item.label, item.tone = "reworded", "neutral"
    if change.words and change.words[0] != change.words[1] and not item.lines:
        item.lines = _marked(*change.words)
    return item


def _title(symbol: Symbol) -> str:
    """The name, with the parameters that distinguish it from its overloads."""
    if symbol.kind not in ("function", "friend") or f"{symbol.name}(" not in symbol.signature:
        return symbol.qualified
    types = ", ".join(tightened(parameter.type or parameter.name) for parameter in symbol.parameters)
    return f"{symbol.qualified}({types}){' const' * ('const' in symbol.qualifiers)}"


def declaration_text(symbol: Symbol, shows_access: bool) -> str:
    if symbol.kind == "file":
        return symbol.qualified
    code = symbol.signature.replace(symbol.qualified, symbol.name) or f"{symbol.kind} {symbol.name}"
    if symbol.template_parameters and not symbol.signature:
        code += f"< {', '.join(symbol.template_parameters)} >"
    code = f"{code} {symbol.value}".rstrip()
    labels = [word.removeprefix("pure ") for word in SPECIFIERS if word in symbol.qualifiers]
    before = [word for word in labels if word not in re.findall(r"\w+", code)]
    return " ".join(
        [*[f"{symbol.access}:"] * shows_access, *before, _tightened_declaration(code, symbol.name)]
    )


def _tightened_declaration(code: str, name: str) -> str:
    """Each part is tightened by itself, as on the reference pages."""
    type_, found, rest = code.partition(f"{name}(")
    if not found:
        return tightened(code)
    parameters, tail = split_list(f"({rest}")
    head = tightened(type_.rstrip() if type_.endswith(("* ", "& ")) else type_) + tightened(name)
    return f"{head}({', '.join(map(tightened, parameters))}){tightened(tail)}"


def _marked(old: str, new: str) -> list[Line]:
    sides = [_PIECE.findall(code) for code in (old, new)]
    if max(map(len, sides)) > _MOST_PIECES:  # A long page is compared by its sentences.
        sides = [_SENTENCE.findall(code) for code in (old, new)]
    bare = [[piece.strip() for piece in side] for side in sides]
    lines = [Line("-", [""]), Line("+", [""])]
    for tag, *ends in _differences(bare[0], bare[1]):
        for line, side, start, end in zip(lines, sides, ends[::2], ends[1::2], strict=True):
            text = "".join(side[start:end])
            if len(text) > (most := _LONGEST_ALIKE if tag == "equal" else _LONGEST_MARKED):
                text = f"{text[: most // 3]} … {text[-(most // 3) :]}"
            marked = "" if tag == "equal" else text.lstrip()
            line.pieces[-1] += text.removesuffix(marked)
            line.pieces.extend([marked, ""] if marked else [])
    return lines


def _differences(old: list[str], new: list[str]) -> Iterator[tuple[str, int, int, int, int]]:
    """`get_opcodes` takes quadratic time, so it gets only what lies between the equal ends."""
    start = len(commonprefix([old, new]))  # noqa: RUF071
    end = len(commonprefix([old[start:][::-1], new[start:][::-1]]))  # noqa: RUF071
    matcher = SequenceMatcher(None, old[start : len(old) - end], new[start : len(new) - end], autojunk=False)
    yield "equal", 0, start, 0, start
    for tag, i, j, k, m in matcher.get_opcodes():
        yield tag, start + i, start + j, start + k, start + m
    yield "equal", len(old) - end, len(old), len(new) - end, len(new)
