// FCI and RFCI on true independences, against the list of all the MAGs that have them.
#include "causal/discovery/fci.hpp"

#include <bit>

#include "graph/ancestral.hpp"
#include "support/graphs.hpp"

namespace causant {
namespace {

using Bits = std::uint64_t;
constexpr Bits bit(Node node) { return Bits{1} << node; }

// The reference, which uses nothing of the library's. The observed nodes come first.
struct Model {
  std::size_t observed;
  std::vector<Bits> parents = std::vector<Bits>(observed);
  Bits selected = 0;

  void confound(Node a, Node b) {
    for (const Node child : {a, b}) parents[child] |= bit(parents.size());
    parents.push_back(0);
  }
  void select_on(Node a, Node b) {
    selected |= bit(parents.size());
    parents.push_back(bit(a) | bit(b));
  }

  Bits ancestors(Bits nodes) const {
    for (Bits before = 0; before != nodes;) {
      before = nodes;
      for (Bits rest = before; rest; rest &= rest - 1) nodes |= parents[std::countr_zero(rest)];
    }
    return nodes;
  }
  bool has_tail(Node at, Node other) const { return ancestors(bit(other) | selected) & bit(at); }

  // Separation in the moral graph of the ancestors (Lauritzen).
  bool separates(Node x, Node y, Bits given) const {
    given |= selected;
    const Bits kept = ancestors(bit(x) | bit(y) | given);
    Bits reached = bit(x);
    for (Bits before = 0; before != reached;) {
      before = reached;
      for (Bits rest = kept; rest; rest &= rest - 1) {
        const Node node = std::countr_zero(rest);
        const Bits family = (parents[node] | bit(node)) & ~given;
        if (family & reached) reached |= family;
      }
    }
    return !(reached & bit(y));
  }

  Graph mag() const {
    Graph dag(letters(parents.size()));
    Nodes hidden;
    Nodes chosen;
    for (Node node = 0; node < dag.size(); ++node) {
      if (node >= observed) (selected & bit(node) ? chosen : hidden).push_back(node);
      for (Node parent = 0; parent < dag.size(); ++parent) {
        if (parents[node] & bit(parent)) dag.set_directed(parent, node);
      }
    }
    return mag_of(dag, hidden, chosen);
  }
};

// A hidden cause for each "<->", and a selected effect for each "---".
Model model_of(const Graph& graph) {
  Model model{graph.size()};
  for (const auto& [a, b, mark] : graph.edges()) {
    if (graph.directed(a, b)) model.parents[b] |= bit(a);
    if (graph.undirected(a, b)) model.select_on(a, b);
    if (graph.mark(b, a) == Mark::arrow) model.confound(a, b);
  }
  return model;
}

class TrueTests final : public Independences {
 public:
  TrueTests(const Model& model, bool by_set) : model_(model), by_set_(by_set) {}
  Verdict test(Node x, Node y, Columns given, const Context& /*context*/) const override {
    Bits set = 0;
    for (const Node node : given) set |= bit(node);
    EXPECT_TRUE(x < y && std::ranges::is_sorted(given) && !(set & (bit(x) | bit(y))));
    return {0, Tail::from_p(model_.separates(x, y, set) ? 1 : 1e-9), 100};
  }
  bool shares_work_by_set() const override { return by_set_; }

 private:
  const Model& model_;
  bool by_set_;
};

// Lists the ancestral graphs with a model's independences, and keeps the marks that all share.
class Listing {
 public:
  explicit Listing(const Model& truth) : graph_(letters(truth.observed)) {
    for (Node y = 0; y < graph_.size(); ++y) {
      for (Node x = 0; x < y; ++x) {
        bool is_separated = false;
        for (Bits given = 0; given < bit(graph_.size()); ++given) {
          if (given & (bit(x) | bit(y))) continue;
          facts_.push_back({x, y, given, truth.separates(x, y, given)});
          if (!facts_.back().is_separated) continue;
          is_separated = true;
          separating_[x][y] = separating_[y][x] = given;
        }
        if (!is_separated) edges_.emplace_back(x, y);
      }
    }
    for (const auto& [x, y] : edges_) graph_.set_edge(x, Mark::circle, Mark::circle, y);
  }

  std::size_t edge_count() const { return edges_.size(); }

  Graph shared_marks() {
    mark_from(0);
    return shared_.value();
  }

  bool is_member(const Graph& graph) const {
    const Model model = model_of(graph);
    const auto is_ancestral = [&](std::pair<Node, Node> edge) {
      const auto [a, b] = edge;
      return model.has_tail(a, b) == (graph.mark(b, a) == Mark::tail) &&
             model.has_tail(b, a) == (graph.mark(a, b) == Mark::tail);
    };
    return std::ranges::all_of(edges_, is_ancestral) &&
           std::ranges::all_of(facts_, [&](const Fact& fact) {
             return model.separates(fact.x, fact.y, fact.given) == fact.is_separated;
           });
  }

 private:
  struct Fact {
    Node x;
    Node y;
    Bits given;
    bool is_separated;
  };

  // A shortcut: the marks so far must block each unshielded triple at the node.
  bool can_match_at(Node middle) const {
    for (const Node x : graph_.neighbours(middle)) {
      for (const Node y : graph_.neighbours(middle)) {
        const Mark from_x = graph_.mark(x, middle);
        const Mark from_y = graph_.mark(y, middle);
        if (x == y || from_x == Mark::circle || from_y == Mark::circle) continue;
        if (from_x == Mark::arrow && graph_.undirected(middle, y)) return false;
        const bool is_collider = from_x == Mark::arrow && from_y == Mark::arrow;
        const bool is_given = separating_[x][y] & bit(middle);
        if (!graph_.adjacent(x, y) && is_collider == is_given) return false;
      }
    }
    return true;
  }

  void mark_from(std::size_t edge) {  // NOLINT(misc-no-recursion)
    if (edge == edges_.size()) return keep_shared();
    const auto [a, b] = edges_[edge];
    for (const Mark at_a : {Mark::tail, Mark::arrow}) {
      for (const Mark at_b : {Mark::tail, Mark::arrow}) {
        graph_.set_edge(a, at_a, at_b, b);
        if (can_match_at(a) && can_match_at(b)) mark_from(edge + 1);
      }
    }
    graph_.set_edge(a, Mark::circle, Mark::circle, b);
  }

  void keep_shared() {
    const auto shared = [&](Node a, Node b) {
      return shared_->mark(a, b) == graph_.mark(a, b) ? graph_.mark(a, b) : Mark::circle;
    };
    const auto is_news = [&](std::pair<Node, Node> edge) {
      const auto [a, b] = edge;
      return shared(a, b) != shared_->mark(a, b) || shared(b, a) != shared_->mark(b, a);
    };
    if ((shared_ && std::ranges::none_of(edges_, is_news)) || !is_member(graph_)) return;
    if (!shared_) shared_ = graph_;
    for (const auto& [a, b] : edges_) shared_->set_edge(a, shared(b, a), shared(a, b), b);
  }

  Graph graph_;
  std::vector<Fact> facts_;
  std::vector<std::pair<Node, Node>> edges_;
  std::array<std::array<Bits, 8>, 8> separating_{};
  std::optional<Graph> shared_;
};

// With `has_trap`, two nodes start out separated only by a set that holds a neighbour of neither.
Model random_model(std::size_t size, double degree, bool has_trap, RandomStream& random) {
  Model model{size};
  const Array<Row> order = shuffled_rows(size, random);
  for (std::size_t later = 0; later < size; ++later) {
    for (std::size_t earlier = 0; earlier < later; ++earlier) {
      if (random.uniform() * (size - 1) < degree)
        model.parents[order[later]] |= bit(order[earlier]);
    }
  }
  const auto some = [&](std::size_t count) {
    Array<Row> nodes = random.subset(size, count);
    for (Row& node : nodes) node = order[node];
    return nodes;
  };
  if (has_trap) {
    const Array<Row> trap = some(5);
    for (const std::size_t side : {0, 1}) {
      model.parents[trap[1 + side]] |= bit(trap[0]);
      model.parents[trap[3 + side]] |= bit(trap[1 + side]);
      model.confound(trap[1 + side], trap[4 - side]);
    }
  }
  for (std::size_t count = 1 + random.below(3) - has_trap; count > 0; --count) {
    const Array<Row> pair = some(2);
    model.confound(pair[0], pair[1]);
  }
  for (std::size_t count = random.below(3) == 0 ? 1 + random.below(4) : 0; count > 0; --count) {
    const Array<Row> pair = some(2);
    model.select_on(pair[0], pair[1]);
  }
  return model;
}

PagOutcome searched(decltype(run_fci) run, const Model& model, ColliderRule rule, bool by_set,
                    const Constraints& knowledge = {}) {
  const TrueTests tests(model, by_set);
  return run({letters(model.observed), tests, {.colliders = rule}, knowledge, Context()}, true);
}

// Every true edge is there, and every mark is true of the ancestors.
bool is_sound(const Graph& pag, const Model& model, const Graph& mag) {
  for (Node a = 0; a < pag.size(); ++a) {
    for (Node b = 0; b < pag.size(); ++b) {
      const Mark wrong = model.has_tail(b, a) ? Mark::arrow : Mark::tail;
      if (pag.adjacent(a, b) ? pag.mark(a, b) == wrong : mag.adjacent(a, b)) return false;
    }
  }
  return true;
}

// Returns how often each rule fired.
auto expect_the_listed_pag(const Model& model, Listing listing, ColliderRule rule, bool by_set) {
  const std::string expected = edge_text(listing.shared_marks());
  const PagOutcome found = searched(run_fci, model, rule, by_set);
  EXPECT_EQ(edge_text(found.graph), expected);
  EXPECT_TRUE(found.conflicts.empty() && found.votes.ambiguous.empty());
  EXPECT_TRUE(listing.is_member(model.mag()));
  EXPECT_EQ(edge_text(pag_of(model.mag(), Context())), expected);
  EXPECT_TRUE(listing.is_member(mag_in(found.graph).value()));
  return found.rule_counts;
}

TEST(Fci, TrueIndependencesGiveTheMarksThatAllEquivalentMagsShare) {
  RandomStream random(0, "small models");
  for (int trial = 0; trial < 1000 && !HasFailure();) {
    const bool has_trap = trial % 10 == 9;
    const double degree = has_trap ? 0.5 : 1 + 2 * random.uniform();
    const Model model = random_model(5 + trial % 4, degree, has_trap, random);
    const Listing listing(model);
    if (listing.edge_count() > 11) continue;
    expect_the_listed_pag(model, listing, ColliderRule(trial % 3), trial % 7 == 0);
    ++trial;
  }
}

// Rules 7, 8 and 10 are too rare to leave to chance.
TEST(Fci, EachOfTheTenRulesFires) {
  const std::array<const char*, kPagRules> mags = {"A>C B>C C>D",
                                                   "B>A B>C B>D C>A E>C E>D",
                                                   "B>A B>E D>A E>A E>D",
                                                   "B>G C>B C>G D>G F>B",
                                                   "A-B B-C C-D D-A",
                                                   "A-B B-C C-D D-A D>E",
                                                   "A-B B-C C-D D-A D>E E>F",
                                                   "A>E B>C B>F B>G C>F C>G D>C D>G E>G F>E F>G",
                                                   "A>D A>E B>E C>D E>C",
                                                   "A-B A-C A>D A-E A-F B-C B>D C-E C-F E-F F>D"};
  for (int rule = 0; rule < kPagRules; ++rule) {
    const Model model = model_of(graph_from(7, mags[rule]));
    EXPECT_GT(expect_the_listed_pag(model, Listing(model), ColliderRule::majority, false)[rule], 0)
        << "rule " << rule + 1;
  }
}

TEST(Fci, LargerModelsNeedPossibleDSepAndRfciStaysSound) {
  RandomStream random(0, "larger models");
  std::size_t trapped = 0;
  for (int trial = 0; trial < 1000; ++trial) {
    const Model model = random_model(8 + trial % 5, 0.5 + 1.5 * random.uniform(), true, random);
    const Graph mag = model.mag();
    const Graph pag = searched(run_fci, model, ColliderRule::majority, false).graph;
    ASSERT_EQ(edge_text(pag), edge_text(pag_of(mag, Context())));
    ASSERT_TRUE(is_sound(pag, model, mag));
    ASSERT_EQ(pag_of(mag_in(pag).value(), Context()), pag);
    const Graph quick = searched(run_rfci, model, ColliderRule::single, trial % 2).graph;
    ASSERT_TRUE(is_sound(quick, model, mag)) << edge_text(quick);
    if (quick.edges().size() == mag.edges().size()) {
      ASSERT_EQ(edge_text(quick), edge_text(pag));
    } else {
      ++trapped;
    }
  }
  EXPECT_GT(trapped, 50);
}

TEST(Fci, TrueKnowledgeAddsOnlyTrueMarks) {
  RandomStream random(0, "knowledge");
  for (int trial = 0; trial < 300; ++trial) {
    const Model model = random_model(7, 1, trial % 2, random);
    const Graph mag = model.mag();
    Constraints knowledge;
    for (Node a = 0; a < mag.size(); ++a) {
      for (Node b = 0; b < mag.size(); ++b) {
        if (a == b || random.uniform() > 0.3) continue;
        if (mag.directed(a, b)) knowledge.required.insert({a, b});
        // A pair forbidden both ways has no edge, not even "<->".
        if (!model.has_tail(a, b) && (!mag.adjacent(a, b) || mag.directed(b, a))) {
          knowledge.forbidden.insert({a, b});
        }
      }
    }
    const Graph pag = searched(run_fci, model, ColliderRule::majority, false, knowledge).graph;
    ASSERT_TRUE(is_sound(pag, model, mag)) << edge_text(pag);
    ASSERT_EQ(pag.edges().size(), mag.edges().size());
    for (const auto& [a, b] : knowledge.required) ASSERT_TRUE(pag.directed(a, b));
  }
}

}  // namespace
}  // namespace causant
