import csv
import io
import itertools
import json
import pickle

import networkx as nx
import numpy as np
import pandas as pd
import pytest

import causant
from causant import Graph

READABLE = ["json", "graphml", "matrix", "edges", "tetrad"]
ODD_NAMES = ["=1+1", "a, b", 'say "hi"', "<b>&amp;", "x;y", "Größe 1", "(a)", "'@x", "7", "from"]
COLLIDER = [("A", "C"), ("B", "C")]


def random_dag(random, size, chance=0.35):
    order = random.permutation(size).tolist()
    pairs = itertools.combinations(order, 2)
    return Graph([pair for pair in pairs if random.random() < chance], range(size))


def colliders(dag):
    return {
        (frozenset(pair), middle)
        for middle in dag
        for pair in itertools.combinations(dag.predecessors(middle), 2)
        if not dag.to_undirected().has_edge(*pair)
    }


def test_cpdag_directs_what_all_equivalent_dags_share():
    random = np.random.default_rng(0)
    for _ in range(25):
        graph = random_dag(random, 5, 0.45)
        dag = graph.to_networkx()
        arcs = set()
        for flips in itertools.product([1, -1], repeat=dag.number_of_edges()):
            other = nx.DiGraph(edge[::flip] for edge, flip in zip(dag.edges, flips, strict=True))
            if nx.is_directed_acyclic_graph(other) and colliders(other) == colliders(dag):
                arcs |= set(other.edges)
        cpdag = graph.convert("cpdag")
        assert set(cpdag.to_networkx().edges) == arcs
        member = cpdag.convert("dag")
        assert member.kind == "dag"
        assert member.convert("cpdag") == cpdag


def test_separation_in_every_kind_is_that_of_the_dag():
    random = np.random.default_rng(1)
    answers = set()
    for _ in range(20):
        graph = random_dag(random, 7)
        dag = graph.to_networkx()
        others = [graph.convert(kind, hidden=[5, 6]) for kind in ("mag", "pag")]
        for _ in range(10):
            x, y, *given = random.permutation(5)[: random.integers(2, 6)].tolist()
            expected = nx.is_d_separator(dag, {x}, {y}, set(given))
            answers.add(expected)
            for each in [graph, graph.convert("cpdag"), *others]:
                assert each.separated(x, y, given) == expected
    assert answers == {True, False}


def test_separation_of_sets_and_in_undirected_graphs():
    chain = Graph([("a", "---", "b"), ("b", "---", "c")], ["d"], kind="undirected")
    assert chain.separated("a", ["c", "d"], "b")
    assert not chain.separated("a", ["c", "d"])


def test_distance_is_two_either_way_round():
    collider, chain = Graph(COLLIDER), Graph([("C", "---", "B"), ("A", "---", "C")])
    assert collider.compare(chain).shd == chain.compare(collider).shd == 2


def test_precision_and_recall():
    found = Graph([("a", "b"), ("c", "b"), ("c", "d"), ("a", "d")], ["e"])
    result = found.compare([("a", "b"), ("b", "c"), ("d", "e")])
    assert (result.shd, result.missing, result.extra, result.misdirected) == (4, 1, 2, 1)
    assert (result.precision, result.recall) == (2 / 4, 2 / 3)
    assert (result.arrow_precision, result.arrow_recall) == (1 / 4, 1 / 3)
    assert {"x": "b", "y": "c", "mark": "<--", "true_mark": "-->"} in result.differences.rows()


@pytest.mark.parametrize("format", READABLE)
@pytest.mark.parametrize("marks", [["-->", "---"], ["-->", "<->", "o->", "o-o", "--o", "---"]])
def test_formats_lose_nothing(format, marks):
    edges = list(zip(ODD_NAMES, itertools.cycle(marks), ODD_NAMES[1:]))
    graph = Graph(edges, ["alone"])
    read = Graph.from_text(graph.to_text(format))
    assert (read, read.kind) == (graph, graph.kind)
    assert Graph.from_text("\ufeff" + graph.to_text(format).replace("\n", "\r\n\r\n")) == graph


@pytest.mark.parametrize("format", ["matrix", "edges"])
def test_no_name_is_a_formula_to_a_spreadsheet(format):
    text = Graph([("=1+1", "@SUM(A1)"), ("+x", "-y")]).to_text(format)
    cells = {cell for row in csv.reader(io.StringIO(text)) for cell in row}
    assert {"'=1+1", "'@SUM(A1)", "'+x", "'-y"} <= cells
    assert not any(cell.startswith(tuple("=@+-")) for cell in cells - {"-->"})


def test_graphml_goes_to_and_from_networkx(tmp_path):
    graph = Graph(itertools.pairwise(ODD_NAMES))
    graph.save(tmp_path / "ours.graphml")
    theirs = nx.read_graphml(tmp_path / "ours.graphml")
    assert set(theirs.edges) == set(itertools.pairwise(ODD_NAMES))
    nx.write_graphml(nx.DiGraph(COLLIDER), tmp_path / "theirs.graphml")
    assert Graph.read(tmp_path / "theirs.graphml") == Graph(COLLIDER)
    nx.write_graphml(nx.Graph([("a", "b")]), tmp_path / "theirs.graphml")
    assert Graph.read(tmp_path / "theirs.graphml").edges() == [("a", "---", "b")]


@pytest.mark.parametrize(
    "text",
    [
        ",A,B,C\nA,0,0,1\nB,0,0,1\nC,0,0,0",
        "My graph\n\nA;B;C\n0;0;0,5\n0;0;-2\n0;0;0\n;;\n",
        '"A" "B" "C"\n"A" 0 0 1\n"B" 0 0 1\n"C" 0 0 0',
        ",A,B,C\n0,False,False,True\n1,False,False,True\n2,False,False,False",
        "From\tTo\nA\tC\n\nB\tC\n",
        '"","from","to"\n"1","A","C"\n"2","B","C"',
        "graph nodes:\nA,B,C\n\nGRAPH EDGES:\n1. A --> C dd nl\nC <-- B\n"
        "\nGraph Attributes:\nBIC: 1",
        "```csv\nfrom,to\nA,C\nB,C\n```",
    ],
)
def test_graphs_as_people_save_them(text):
    assert Graph.from_text(text) == Graph(COLLIDER)


def test_matrices_and_networkx_keep_marks_and_node_objects():
    pag = Graph([(0, "o->", 1), (1, "<->", 2), (2, "o-o", 3)], [4])
    assert Graph.from_networkx(pag.to_networkx()) == pag
    assert Graph.from_matrix(pag.to_matrix(), pag.nodes, "pag") == pag
    assert pickle.loads(pickle.dumps(pag)) == pag
    cpdag = Graph([(0, "---", 1), (1, 2)])
    assert cpdag.to_matrix().tolist() == nx.to_numpy_array(cpdag.to_networkx()).tolist()
    assert Graph.from_matrix(cpdag.to_matrix()) == cpdag
    assert Graph.from_text("0 1 0\n1 0 1\n0 0 0").edges() == [("0", "---", "1"), ("1", "-->", "2")]
    frame = pd.DataFrame([[0, 0], [0, 0.7]], index=["b", "a"], columns=["a", "b"])
    assert Graph.from_matrix(frame).edges() == [("a", "-->", "b")]


@pytest.mark.parametrize(
    "text",
    [
        '"cause","effect"\n"cause",0,1\n"effect",0,0',
        ",cause,effect\ncause,0.0,1.0\neffect,0.0,0.0",
        ",cause,effect\ncause,False,True\neffect,False,False",
    ],
)
def test_a_matrix_of_cause_and_effect_is_no_list_of_edges(text):
    assert Graph.from_text(text) == Graph([("cause", "effect")])


@pytest.mark.parametrize("nodes", [["cause", "effect"], ["'=a", " b"]])
def test_from_matrix_takes_any_names(nodes):
    assert Graph.from_matrix([[0, 1], [0, 0]], nodes) == Graph([nodes])


@pytest.mark.parametrize(
    "text",
    ["Source,Target,Type\na,b,Undirected\nb,c,Directed", "from,edge,to\na,---,b\nc,<--,b"],
)
def test_other_tools_open_edges_stay_open(text):
    assert Graph.from_text(text) == Graph([("a", "---", "b"), ("b", "c")])


def test_undirected_graphml_is_an_undirected_graph():
    ring = Graph.from_text("\n".join(nx.generate_graphml(nx.cycle_graph(4))))
    assert ring.kind == "undirected"
    assert ring.separated("0", "2", ["1", "3"])


SQUARE = Graph([(a, "---", b) for a, b in ["ab", "bc", "cd", "da"]])


@pytest.mark.parametrize(
    ("action", "message"),
    [
        (lambda: Graph(["ab", "bc"]), "an edge is"),
        (lambda: Graph([("a", "a")]), "to itself"),
        (lambda: Graph([("a", "==>", "b")]), "'==>'"),
        (lambda: Graph([("a", "b"), ("b", "a")]), "two different edges"),
        (lambda: Graph([("a", "---", "b")], kind="dag"), "cannot have the edge a --- b"),
        (lambda: Graph(map(tuple, ["ab", "bc", "ca"])).convert("cpdag"), "a --> b --> c --> a"),
        (lambda: SQUARE.convert("dag"), "stands for no DAG"),
        (lambda: Graph([("a", "o-o", "b")]).convert("dag"), "pag has no dag"),
        (lambda: Graph(COLLIDER).convert("cpdag", hidden="A"), "only a mag or a pag"),
        (lambda: Graph(COLLIDER).separated("A", "b"), "no node 'b'; the nearest is 'B'"),
        (lambda: Graph(COLLIDER).separated("A", "B", "A"), "in two of"),
        (lambda: Graph(COLLIDER).compare(Graph([("A", "B")])), "no node 'C'"),
        (lambda: Graph(COLLIDER).to_text("png"), "not 'png'"),
        (lambda: Graph.from_text(""), "empty"),
        (lambda: Graph.from_text(",a,b\na,0,1\nb,0,0\nTotal,0,1"), "3 rows and 2 columns"),
        (lambda: Graph.from_text("from,to\na,-->,b"), "line 2: it has more cells"),
        (lambda: Graph([("a\tb", "c")]).to_text("tetrad"), "cannot hold the tab"),
        (lambda: Graph.from_matrix(np.zeros((2, 2)), "aa"), "the same name"),
        (lambda: Graph.from_text("digraph g {\n}"), "DOT is only written"),
        (lambda: Graph.from_text("<graphml><graph>"), "line 1"),
        (lambda: Graph.from_text('{"edges": 3'), "JSON"),
        (lambda: Graph.from_text("a,b\n0,-1\n1,0"), "both -1 and 1"),
        (lambda: Graph.from_text("a,b,c\n0,1,0"), "1 rows and 3 columns"),
        (lambda: Graph.from_text(",a,b\nb,0,1\na,0,0"), "line 2 is the row of 'b'"),
        (lambda: Graph.from_text("Graph Nodes:\na\nGraph Edges:\n1. a --> b"), "line 4: 'b'"),
    ],
)
def test_refusals_name_the_cause(action, message):
    with pytest.raises(causant.Error, match=message):
        action()


def test_a_found_graph_has_the_same_verbs_after_pickling(collider):
    found = pickle.loads(pickle.dumps(causant.discover(collider, test="fisher_z")))
    assert found.graph == Graph([("rain", "wet"), ("hose", "wet")])
    assert found.separated("rain", "hose")
    assert len(found["edges"]["p_value"]) == 2


def test_commands(run, collider_file, tmp_path):
    found, truth = tmp_path / "found.graphml", tmp_path / "truth.csv"
    truth.write_text("from,to\nrain,wet\nwet,hose\n")
    assert "Graph by pc" in run("discover", collider_file, "--output", found).stdout
    assert (
        run("convert", found).stdout == run("discover", collider_file, "--format", "tetrad").stdout
    )
    assert json.loads(run("compare", found, truth, "--json").stdout)["shd"] == 1
    assert "rain --- wet" in run("convert", truth, "--to", "cpdag").stdout
    assert run("separated", found, "--x", "rain", "--y", "hose").stdout == "separated\n"
    asked = run("separated", found, "--x", "rain", "--y", "hose", "--given", "wet", "--json")
    assert json.loads(asked.stdout) == {"separated": False}
    assert "overwrite" in run("convert", truth, "--output", truth, status=2).stderr
    assert "name its format" in run("convert", truth, "--output", tmp_path / "g", status=2).stderr
