"""Plans the files through which Sphinx and Doxygen link into a tree."""

import msgspec

from mkdocs_reforge.build.calls import Call
from mkdocs_reforge.build.names import linkable
from mkdocs_reforge.build.outputs import FileOutput
from mkdocs_reforge.build.trees import Tree
from mkdocs_reforge.export.inventories import Named, doxygen_tags, sphinx_inventory
from mkdocs_reforge.model.urls import join


def plan_inventories(tree: Tree) -> list[FileOutput]:
    reference = tree.reference
    rows = [(s.name, s.qualified, s.kind, s.url, s.signature) for s in linkable(reference)]
    pages = [
        (page.title, page.title, "page", url)
        for url, page in reference.pages.items()
        if page.kind == "prose" and page.title
    ]
    # As bytes, they reach a worker many times faster than pickled.
    names = msgspec.msgpack.encode([*rows, *pages])
    bases = {url: [base.label for base in found] for url, found in tree.bases.items()}
    project = reference.project or reference.title
    return [
        FileOutput(join(reference.mount, "objects.inv"), Call(_inventory, project, names)),
        FileOutput(join(reference.mount, "doxygen.tag"), Call(_tags, names, bases)),
    ]


def _inventory(project: str, names: bytes) -> bytes:
    return sphinx_inventory(project, msgspec.msgpack.decode(names, type=list[Named]))


def _tags(names: bytes, bases: dict[str, list[str]]) -> bytes:
    return doxygen_tags(msgspec.msgpack.decode(names, type=list[Named]), bases)
