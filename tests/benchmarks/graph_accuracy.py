"""How much of each graph comes back, against the DOT files that Doxygen keeps with `DOT_CLEANUP=NO`.

python -m tests.benchmarks.graph_accuracy HTML_FOLDER...

Graphviz's own parser reads the answers. The DOT files are hidden from recovery, except in the first row.
"""

import html
import re
import sys
import tempfile
from collections import Counter, defaultdict
from dataclasses import dataclass, replace
from pathlib import Path

from pygraphviz import AGraph

from mkdocs_reforge.diagrams.hints import GraphHints
from mkdocs_reforge.diagrams.loose import read_loose_graphs
from mkdocs_reforge.diagrams.reading import read_figures, read_hints
from mkdocs_reforge.diagrams.recovery.recover import recover
from mkdocs_reforge.engine.context import open_build
from mkdocs_reforge.formats.discovery import discover
from mkdocs_reforge.formats.doxygen.graphs.maps import read_loose_maps
from mkdocs_reforge.formats.doxygen.reading import read_tree
from mkdocs_reforge.model.graphs import BASE_EDGES, CLASS_GRAPHS, FILE_GRAPHS, Graph
from mkdocs_reforge.model.settings import Settings, Source

FAMILIES = {
    "include": "include and included-by",
    "included-by": "include and included-by",
    "inheritance": "inheritance",
    "hierarchy": "inheritance",
    "call": "call and caller",
    "caller": "call and caller",
}

KINDS = {"darkorchid3": "uses", "grey25": "uses", "orange": "template"}


@dataclass
class Score:
    graphs: int = 0
    right: int = 0
    given: int = 0
    wanted: int = 0

    def add(self, given, wanted):
        self.graphs += 1
        self.right += (given & wanted).total()
        self.given += given.total()
        self.wanted += wanted.total()

    @property
    def precision(self):
        return self.right / self.given if self.given else 1

    @property
    def recall(self):
        return self.right / self.wanted if self.wanted else 1


def _bare(label):
    """Without spaces, and without the scopes inside template arguments, which a declaration may leave out."""
    # In the UML look, the name is the first cell of a table or a record.
    if cell := re.search(r"(?s)<TD[^>]*>(.*?)</TD>", label):
        label = html.unescape(re.sub(r"<[^>]*>", "", cell[1]))
    label = label.removeprefix("{").partition("\\n|")[0]
    name, bracket, arguments = re.sub(r"\\l|[\\\s]", "", label).partition("<")
    return name + bracket + re.sub(r"\w+::", "", arguments)


class Answer:
    """A graph's true edges, between the ids that its map gives the nodes."""

    def __init__(self, path):
        graph = AGraph(str(path))
        ids, self.unlinked = {}, {}
        for number, node in enumerate(graph.nodes(), 1):
            ids[node] = node if node.startswith("dir_") else node.attr.get("id") or f"node{number}"
            if not node.attr.get("URL") and number > 1:
                self.unlinked[ids[node]] = re.sub(r"\\(.)", r"\1", node.attr["label"].replace("\\l", ""))
        # The UML look puts a diamond at the user's end, in place of an arrow at the other.
        ends = (
            edge[::-1] if edge.attr.get("dir") == "back" or edge.attr.get("arrowhead") == "odiamond" else edge
            for edge in graph.edges()
        )
        self.edges = Counter({(ids[tail], ids[head]) for tail, head in ends})
        self.kinds, self.edge_labels = Counter(), Counter()
        for edge in graph.edges():
            is_back = edge.attr.get("dir") == "back" or edge.attr.get("arrowhead") == "odiamond"
            pair = tuple(ids[end] for end in (edge[::-1] if is_back else edge))
            kind = KINDS.get(edge.attr.get("color"), "uses" if edge.attr.get("label") else "base")
            self.kinds[*pair, kind] = 1
            if kind == "uses":
                names = re.split(r"\\[nl]|<[^>]*>", edge.attr.get("label") or "")
                self.edge_labels.update({(*pair, name.strip(" +-#~")) for name in names if name.strip()})
        self.labels = Counter((ids[node], _bare(node.attr["label"])) for node in graph.nodes())
        self.area_ids = re.findall(r'shape="rect" id="([^"]+)"', path.with_suffix(".map").read_text())

    def claims(self, graph, *, guesses=True, labels=False):
        """What a graph says and what it should, with the labels of unlinked nodes as further claims."""
        ids = {node.id: self._id(graph, node) for node in graph.nodes}
        edges = [edge for edge in graph.edges if guesses or edge.evidence != "guessed"]
        given, wanted = Counter({(ids[edge.source], ids[edge.target]) for edge in edges}), self.edges.copy()
        if labels:
            given.update((ids[node.id], node.label) for node in graph.nodes if node.label and not node.url)
            wanted.update(self.unlinked.items())
        return given, wanted

    def details(self, graph):
        """The claims of a class graph about kinds and labels. What it marks as unknown is no claim."""
        ids = {node.id: self._id(graph, node) for node in graph.nodes}
        edges = [(ids[e.source], ids[e.target], e) for e in graph.edges if e.evidence != "guessed"]
        kinds = {(a, b, "base" if e.kind in BASE_EDGES else e.kind) for a, b, e in edges if e.kind != "plain"}
        members = {(a, b, name) for a, b, e in edges if e.kind == "uses" for name in e.label.splitlines()}
        names = {(ids[n.id], _bare(n.label)) for n in graph.nodes if n.label and "?" not in n.label}
        yield "class graphs: edge kinds", Counter(kinds), self.kinds
        yield "class graphs: edge labels", Counter(members), self.edge_labels
        yield "class graphs: node labels", Counter(names), self.labels

    def _id(self, graph, node):
        if graph.kind == "directory":
            return Path(node.url or "").stem
        place = int(node.id[4:]) - 1 if node.id.startswith("area") else len(self.area_ids)
        return self.area_ids[place] if place < len(self.area_ids) else node.id


def measure(folders, scores=None):
    """Scores by input and kind of graph, over all the trees."""
    scores = defaultdict(Score) if scores is None else scores
    for folder in map(Path, folders):
        answers = {
            path.stem: Answer(path) for path in folder.rglob("*.dot") if path.with_suffix(".map").exists()
        }
        for row, graphs, options in recoveries(folder):
            for name, graph in graphs.items():
                if name in answers:
                    family = FAMILIES.get(graph.kind, graph.kind)
                    labels = row.startswith("pages") and family.startswith("include")
                    claims = answers[name].claims(graph, labels=labels, **options)
                    scores[row, family if row.startswith("pages") else ""].add(*claims)
                    if row.startswith("pages") and graph.kind in CLASS_GRAPHS:
                        for detail, *claims in answers[name].details(graph):
                            scores[row, detail].add(*claims)
    return scores


def recoveries(folder):
    sources = (Source(paths=(folder.resolve(),), mount=""),)
    with (
        tempfile.TemporaryDirectory() as cache,
        open_build(Settings(sources=sources, project_dir=folder, cache_dir=Path(cache))) as build,
    ):
        input = discover(build, sources)[0].inputs[0]
        tree = read_tree(build, input)

        def without(*kinds):
            files = {name: file for name, file in input.files.items() if file.kind not in kinds}
            hidden = replace(tree, input=replace(input, files=files))
            graphs = read_figures(build, hidden, read_hints(hidden))
            # A graph that does not come back at all counts as one with no edges.
            return {name: Graph(name, graph.kind, [], []) for name, graph in exact.items()} | graphs

        exact = read_figures(build, tree, read_hints(tree))
        included = {name for name, graph in exact.items() if graph.kind in FILE_GRAPHS}
        yield "DOT", without("svg", "map"), {}
        if any(file.kind == "svg" for file in input.files.values()):
            yield "SVG", without("dot", "map"), {}
        maps = {
            name: file
            for name, file in input.files.items()
            if Path(name).stem in included and file.kind == "map"
        }
        has_polygons = any('"poly"' in file.text() for file in maps.values())
        shapes = "polygon" if has_polygons else "rectangle"
        yield f"pages, {shapes} maps", without("dot", "svg"), {}
        if any(figure.map for page in tree.reference.pages.values() for figure in page.figures):
            yield f"pages, {shapes} maps, no .map files", without("dot", "svg", "map"), {}
        if has_polygons:
            return
        together = read_loose_graphs(build, replace(input, files=maps))
        wanted = [name for name in together if exact[Path(name).stem].kind == "include"]
        yield "all include maps, no pages", {Path(name).stem: together[name][0] for name in wanted}, {}
        outlines = {Path(name).stem: read_loose_maps(maps[name].text(), "") for name in wanted}
        alone = {name: recover(outline, GraphHints(), [])[0] for name, outline in outlines.items()}
        yield "one bare map, deduced edges", alone, {"guesses": False}
        yield "one bare map, with guesses", alone, {}


def table(scores):
    rows = [
        f"| {', '.join(filter(None, row))} | {score.graphs:,} | {score.precision:.4f} | {score.recall:.4f} |"
        for row, score in sorted(scores.items())
    ]
    return "\n".join(["| input | graphs | precision | recall |", "|---|--:|--:|--:|", *rows])


if __name__ == "__main__":
    print(table(measure(sys.argv[1:])))
