#include "graph/formats/dot.hpp"
#include "graph/orientation.hpp"
#include "support/graphs.hpp"

namespace causant {
namespace {

TEST(Graph, EdgesPointToTheirStrongerMarkAndSortByName) {
  Graph graph({"X10", "X2", "b", "a"});
  graph.set_undirected(0, 1);
  graph.set_edge(0, Mark::arrow, Mark::circle, 2);
  graph.set_edge(0, Mark::circle, Mark::tail, 3);
  graph.set_edge(2, Mark::arrow, Mark::arrow, 1);
  graph.set_edge(2, Mark::circle, Mark::circle, 3);
  graph.set_directed(3, 1);
  const std::string expected = "X2 --- X10; X2 <-> b; a --> X2; a --o X10; a o-o b; b o-> X10";
  EXPECT_EQ(edge_text(graph), expected);
  EXPECT_EQ(edge_text(graph.renumbered(Nodes{2, 0, 3, 1})), expected);
}

TEST(Dot, ShowsEveryNodeAndMark) {
  Graph graph = graph_from(5, "A>B B-C");
  graph.set_edge(2, Mark::circle, Mark::arrow, 3);
  EXPECT_EQ(to_dot(graph), R"(digraph causant {
  "A";
  "B";
  "C";
  "D";
  "E";
  "A" -> "B";
  "B" -> "C" [dir=none];
  "C" -> "D" [dir=both, arrowtail=odot, arrowhead=normal];
}
)");
}

TEST(Dot, NamesStayText) {
  EXPECT_EQ(to_dot(Graph({"a\" -> \"b", "ends\\", "\\N &lt;", "two\r\nlines", "%fat"})),
            R"(digraph causant {
  "a\" -> \"b";
  "ends\\";
  "\\N &amp;lt;";
  "two&#13;\nlines";
  "%fat" [label="%fat"];
}
)");
}

// Lauritzen's criterion: separation in the moral graph of the ancestors.
bool is_morally_separated(const Graph& dag, Node x, Node y, const Nodes& given) {
  Nodes roots = given;
  roots.insert(roots.end(), {x, y});
  const auto is_ancestor = [&](Node node) {
    return std::any_of(roots.begin(), roots.end(), [&](Node root) {
      return node == root || has_directed_path(dag, node, root);
    });
  };
  const auto are_joined = [&](Node a, Node b) {
    for (const Node child : dag.neighbours(a)) {
      if (dag.directed(a, child) && dag.directed(b, child) && is_ancestor(child)) return true;
    }
    return dag.adjacent(a, b);
  };
  std::set<Node> seen(given.begin(), given.end());
  for (Nodes open = {x}; !open.empty();) {
    const Node node = open.back();
    open.pop_back();
    for (Node next = 0; next < dag.size(); ++next) {
      if (is_ancestor(next) && are_joined(node, next) && seen.insert(next).second) {
        open.push_back(next);
      }
    }
  }
  return !seen.contains(y);
}

TEST(Paths, DSeparationAgreesWithMoralisation) {
  RandomStream random(0, "d-separation");
  int separated = 0;
  for (int trial = 0; trial < 2000; ++trial) {
    const Graph dag = random_dag(8, 0.3, random).dag;
    Nodes given;
    for (Node node = 2; node < 8; ++node) {
      if (random.uniform() < 0.3) given.push_back(node);
    }
    ASSERT_EQ(d_separated(dag, 0, 1, given), is_morally_separated(dag, 0, 1, given))
        << edge_text(dag);
    separated += d_separated(dag, 0, 1, given);
  }
  EXPECT_GT(separated, 200);
  EXPECT_LT(separated, 1800);
}

TEST(Orientation, CpdagAgreesWithChickeringsLabelling) {
  RandomStream random(0, "cpdag");
  for (int trial = 0; trial < 1000; ++trial) {
    const OrderedDag model = random_dag(2 + trial % 12, random.uniform(), random);
    ASSERT_EQ(edge_text(cpdag_of(model.dag, Context())), edge_text(compelled_edges(model)));
  }
}

std::string after_rules(std::string_view edges, const std::set<Triple>& ambiguous = {}) {
  Graph graph = graph_from(4, edges);
  const Context context;
  Orienter(graph, ambiguous, context).apply_meek_rules();
  return edge_text(graph);
}

TEST(Orientation, EachOfMeeksRules) {
  EXPECT_EQ(after_rules("C>A A-B"), "A --> B; C --> A");
  EXPECT_EQ(after_rules("A>C C>B A-B"), "A --> B; A --> C; C --> B");
  EXPECT_EQ(after_rules("A-B A-C A-D C>B D>B"), "A --> B; A --- C; A --- D; C --> B; D --> B");
  EXPECT_EQ(after_rules("A-B A-C A-D D>C C>B"), "A --> B; A --- C; A --- D; C --> B; D --> C");
}

TEST(Orientation, AnAmbiguousTripleImpliesNothing) {
  EXPECT_EQ(after_rules("C>A A-B", {{1, 0, 2}}), "A --- B; C --> A");
  EXPECT_EQ(after_rules("A-B A-C A-D C>B D>B", {{2, 0, 3}}),
            "A --- B; A --- C; A --- D; C --> B; D --> B");
}

TEST(Orientation, ClashingArrowsAreAllLeftOutAndListed) {
  const Context context;
  const std::set<Triple> ambiguous;
  Graph chain = graph_from(4, "A-B B-C C-D");
  Orienter colliders(chain, ambiguous, context);
  colliders.add_colliders(std::vector<Triple>{{0, 1, 2}, {1, 2, 3}});
  colliders.apply_meek_rules();
  EXPECT_EQ(edge_text(chain), "A --> B; B --- C; D --> C");
  EXPECT_EQ(colliders.conflicts().size(), 2);

  Graph triangle = graph_from(4, "A-B B-C A-C C-D");
  Orienter cycle(triangle, ambiguous, context);
  cycle.add_arrows({{0, 1}, {1, 2}, {2, 0}, {2, 3}});
  EXPECT_EQ(edge_text(triangle), "A --- B; A --- C; B --- C; C --> D");
  ASSERT_EQ(cycle.conflicts().size(), 3);
  EXPECT_STREQ(cycle.conflicts()[0].reason, "it would close a directed cycle");
}

}  // namespace
}  // namespace causant
