"""A random C++ library in which every name is unique, so that a search of any output finds what it shows."""

import gzip
import re
import zlib
from dataclasses import dataclass, field
from fnmatch import fnmatchcase
from itertools import count

from tests.support.reading import write_files
from tests.support.sites import run_program

CANARY = re.compile(r"(?:dir|file|space|class|method|field|function|enum|value|macro|text|todo)\d{3}q")
_DOXYFILE = {
    "INPUT": "src",
    "RECURSIVE": "YES",
    "STRIP_FROM_PATH": "src",
    "STRIP_FROM_INC_PATH": "src",
    "INCLUDE_PATH": "src",
    "QUIET": "YES",
    "GENERATE_LATEX": "NO",
    "GENERATE_TREEVIEW": "YES",
    "GENERATE_TAGFILE": "html/library.tag",
    "SOURCE_BROWSER": "YES",
    "REFERENCED_BY_RELATION": "YES",
    "REFERENCES_RELATION": "YES",
    "HAVE_DOT": "YES",
    "DOT_IMAGE_FORMAT": "svg",
    "CALL_GRAPH": "YES",
    "CALLER_GRAPH": "YES",
}


@dataclass(eq=False)
class Thing:
    kind: str
    name: str
    #: The namespace, class, enum or directory that it is in.
    parent: "Thing | None" = None
    #: The file that declares it.
    file: "Thing | None" = None
    #: The words that only its documentation has, or only a file's text.
    words: list = field(default_factory=list)
    #: What its declaration names.
    type: "Thing | None" = None
    #: The source file whose page documents a global function a second time.
    source: "Thing | None" = None

    @property
    def lineage(self):
        return [self, *(self.parent.lineage if self.parent else ())]

    @property
    def qualified(self):
        separator = "/" if self.kind in ("dir", "file") else "::"
        return separator.join(thing.name for thing in reversed(self.lineage))

    @property
    def canary(self):
        return self.name.partition(".")[0]


class Library:
    def __init__(self, random):
        self.things, self.files = [], {}
        self._random, self._numbers = random, count()
        top = self._new("dir")
        folders = [top, self._new("dir", top), self._new("dir")]
        outer = self._new("space")
        spaces = [outer, self._new("space", outer), self._new("space"), None]
        for folder, space in zip(folders * 2, [*spaces, *random.sample(spaces, 2)], strict=False):
            self._write_header(self._new("file", folder, suffix=".h"), space)

    def of_kind(self, *kinds):
        return [thing for thing in self.things if thing.kind in kinds]

    def document(self, folder, doxygen="doxygen", **settings):
        doxyfile = "".join(f"{key} = {value}\n" for key, value in (_DOXYFILE | settings).items())
        write_files(
            folder, {f"src/{name}": text for name, text in self.files.items()} | {"Doxyfile": doxyfile}
        )
        run_program(folder, str(doxygen))
        return folder / "html"

    def kept(self, include, exclude):
        """What the manual says that the patterns keep."""

        def matches(thing, patterns):
            named = thing.lineage + (thing.file.lineage if thing.file else [])
            return any(fnmatchcase(other.qualified, pattern) for other in named for pattern in patterns)

        allowed = [thing for thing in self.things if not matches(thing, exclude)]
        wanted = [thing for thing in allowed if not include or matches(thing, include)]
        sources = {thing for thing in wanted if thing.kind == "file"}
        wanted += [thing for thing in allowed if thing.source in sources]
        kept = {holder for thing in wanted for holder in thing.lineage}
        # A namespace or directory is made of the files that contribute to it.
        for holder in self.of_kind("space", "dir"):
            files = {thing.file or thing for thing in self.things if holder in thing.lineage[1:]}
            if all(matches(file, exclude) for file in files if file.kind == "file"):
                kept.discard(holder)
        return kept

    def _word(self, kind):
        return f"{kind}{next(self._numbers):03}q"

    def _new(self, kind, parent=None, file=None, suffix=""):
        self.things.append(Thing(kind, self._word(kind) + suffix, parent, file))
        return self.things[-1]

    def _comment(self, thing):
        thing.words.append(self._word("todo"))
        command = self._random.choice(["todo", "bug", "test", "deprecated", "note"])
        return f"/** @brief Something.\n * @{command} {thing.words[0]} */"

    def _body(self, file):
        callees = self.of_kind("function")[:-1]
        calls = [f"{callee.qualified}();" for callee in self._random.sample(callees, min(2, len(callees)))]
        file.words.append(self._word("text"))
        return "\n".join(["{", f'  const char *text = "{file.words[-1]}";', *calls, "}"])

    def _write_header(self, file, space):
        earlier = [other for other in self.of_kind("file")[:-1] if other.name.endswith(".h")]
        includes = [f'#include "{other.qualified}"' for other in earlier[-2:]]
        macro, enum = self._new("macro", file=file), self._new("enum", space, file)
        values = [self._new("value", enum, file) for _ in range(2)]
        lines = ["/** @file */", *includes, self._comment(macro), f"#define {macro.name} 1"]
        scopes = space.lineage[::-1] if space else []
        lines += [f"/** A namespace. */\nnamespace {scope.name} {{" for scope in scopes]
        lines += [self._comment(enum), f"enum class {enum.name} {{"]
        lines += [*(f"{value.name}, ///< A value." for value in values), "};"]
        inline = self._new("function", space, file)
        lines += [self._comment(inline), f"inline void {inline.name}()", self._body(file)]
        lines += self._class(space, file, nested=self._random.random() < 0.5)
        if self._random.random() < 0.5:
            declared = self._new("function", space, file)
            lines += [self._comment(declared), f"void {declared.name}();"]
            source = self._new("file", file.parent, suffix=".cpp")
            declared.source = None if space else source
            head = f'/** @file */\n#include "{file.qualified}"\nvoid {declared.qualified}()'
            self.files[source.qualified] = f"{head}\n{self._body(source)}\n"
        self.files[file.qualified] = "\n".join([*lines, "}" * len(scopes), ""])

    def _class(self, parent, file, nested):
        others = [other for other in self.of_kind("class") if other is not parent]
        own = self._new("class", parent, file)
        base = f" : public {self._random.choice(others).qualified}" if others else ""
        method, attribute = self._new("method", own, file), self._new("field", own, file)
        attribute.type = self._random.choice([*others, None])
        return [
            *(self._comment(own), f"class {own.name}{base} {{", "public:"),
            *("/** Each class overrides it. */", "virtual void run();"),
            *(self._comment(method), f"void {method.name}()", self._body(file)),
            "/** An attribute. */",
            f"{attribute.type.qualified if attribute.type else 'int'} *{attribute.name};",
            *(self._class(own, file, nested=False) if nested else ()),
            "};",
        ]


def text_of(path):
    """Also of an inventory, and of compressed files."""
    data = path.read_bytes()
    if data.startswith(b"\x1f\x8b"):
        data = gzip.decompress(data)
    elif path.suffix == ".inv":
        data = zlib.decompress(data.split(b"\n", 4)[4])
    return data.decode(errors="replace")
