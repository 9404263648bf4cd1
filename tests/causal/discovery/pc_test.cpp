// PC on independences that are given, with no data.
#include "causal/discovery/pc.hpp"

#include <map>

#include "support/graphs.hpp"

namespace causant {
namespace {

// Answers by a rule, and fails the test when a question is repeated or out of order.
class Oracle final : public Independences {
 public:
  using Rule = std::function<bool(Node x, Node y, const Nodes& given)>;
  explicit Oracle(Rule is_independent, bool by_set = false)
      : is_independent_(std::move(is_independent)), by_set_(by_set) {}

  Verdict test(Node x, Node y, Columns given, const Context& /*context*/) const override {
    const Nodes set(given.begin(), given.end());
    EXPECT_TRUE(x < y && std::is_sorted(set.begin(), set.end()));
    EXPECT_TRUE(asked_.emplace(x, y, set).second) << "a test was repeated";
    return {0, Tail::from_p(is_independent_(x, y, set) ? 1 : 1e-9), 100};
  }
  bool shares_work_by_set() const override { return by_set_; }
  std::size_t questions() const { return asked_.size(); }

 private:
  Rule is_independent_;
  bool by_set_;
  mutable std::set<std::tuple<Node, Node, Nodes>> asked_;
};

Oracle::Rule truth_of(const Graph& dag) {
  return [dag](Node x, Node y, const Nodes& given) { return d_separated(dag, x, y, given); };
}

SearchOutcome pc_of(std::size_t size, const Oracle& oracle,
                    ColliderRule rule = ColliderRule::majority, SearchLimits limits = {}) {
  limits.colliders = rule;
  return run_pc({letters(size), oracle, limits, Constraints(), Context()});
}

TEST(Pc, TrueIndependencesGiveTheTrueCpdag) {
  RandomStream random(0, "oracle");
  for (int trial = 0; trial < 1000; ++trial) {
    const std::size_t size = 3 + trial % 7;
    const OrderedDag model = random_dag(size, 0.1 + 0.6 * random.uniform(), random);
    const Oracle oracle(truth_of(model.dag), trial % 2);
    const SearchOutcome outcome = pc_of(size, oracle, static_cast<ColliderRule>(trial % 3),
                                        {.tries_every_set = trial % 5 == 0});
    ASSERT_EQ(edge_text(outcome.graph), edge_text(compelled_edges(model)));
    ASSERT_TRUE(outcome.conflicts.empty() && outcome.votes.ambiguous.empty());
    ASSERT_EQ(outcome.skeleton.effort.tests, oracle.questions());
    for (Node y = 0; y < size; ++y) {
      for (Node x = 0; x < y; ++x) {
        const Nodes& given = outcome.skeleton.evidence(x, y).given;
        ASSERT_NE(model.dag.adjacent(x, y), d_separated(model.dag, x, y, given));
      }
    }
  }
}

// Answers that no DAG would give, as from very noisy tests.
Oracle::Rule arbitrary_answers(int trial) {
  return [trial](Node x, Node y, const Nodes& given) {
    std::uint64_t question = x * 8 + y;
    for (const Node node : given) question |= 64U << node;
    return RandomStream(trial, "answers", question).uniform() < 0.1;
  };
}

// The triples that a plain count over all sets of neighbours calls colliders.
std::set<Triple> colliders_by_plain_count(const Graph& graph, const Oracle::Rule& is_independent) {
  std::set<Triple> colliders;
  for (Node y = 0; y < graph.size(); ++y) {
    for (Node x = 0; x < y; ++x) {
      if (graph.adjacent(x, y)) continue;
      std::set<Nodes> separating;
      for (const Nodes& near : {graph.neighbours(x), graph.neighbours(y)}) {
        for (unsigned mask = 0; mask < 1U << near.size(); ++mask) {
          Nodes set;
          for (std::size_t k = 0; k < near.size(); ++k) {
            if (mask >> k & 1) set.push_back(near[k]);
          }
          if (is_independent(x, y, set)) separating.insert(set);
        }
      }
      for (const Node middle : graph.neighbours(x)) {
        std::size_t holding = 0;
        for (const Nodes& set : separating) holding += std::count(set.begin(), set.end(), middle);
        if (graph.adjacent(middle, y) && 2 * holding < separating.size()) {
          colliders.insert({x, middle, y});
        }
      }
    }
  }
  return colliders;
}

TEST(Pc, ContradictoryAnswersGiveOneAcyclicGraphOnEitherSchedule) {
  std::size_t conflicts = 0;
  for (int trial = 0; trial < 200; ++trial) {
    const SearchOutcome outcome = pc_of(8, Oracle(arbitrary_answers(trial)));
    ASSERT_FALSE(has_cycle(outcome.graph));
    ASSERT_EQ(outcome.graph, pc_of(8, Oracle(arbitrary_answers(trial), true)).graph);
    const std::vector<Triple>& found = outcome.votes.colliders;
    ASSERT_EQ(std::set(found.begin(), found.end()),
              colliders_by_plain_count(outcome.skeleton.graph, arbitrary_answers(trial)));
    conflicts += outcome.conflicts.size();
  }
  EXPECT_GT(conflicts, 0);
}

TEST(Pc, MajorityAndConservativeRulesDifferOnASplitVote) {
  // A and C are separated by {}, {D} and {B, D}: the middle B is in one set of three.
  const auto answers = [](Node x, Node y, const Nodes& given) {
    return x == 0 && y == 2 && given != Nodes{1};
  };
  EXPECT_TRUE(pc_of(4, Oracle(answers)).graph.directed(0, 1));
  const SearchOutcome conservative = pc_of(4, Oracle(answers), ColliderRule::conservative);
  EXPECT_TRUE(conservative.graph.undirected(0, 1));
  EXPECT_TRUE(conservative.votes.ambiguous.contains({0, 1, 2}));
}

TEST(Pc, TheDepthBoundKeepsEdgesAndCountsThem) {
  const Graph diamond = graph_from(4, "A>B A>C B>D C>D");
  const SearchOutcome bounded =
      pc_of(4, Oracle(truth_of(diamond)), ColliderRule::majority, {0.05, 1});
  EXPECT_TRUE(bounded.graph.adjacent(0, 3));
  EXPECT_EQ(bounded.skeleton.unfinished_edges(), 5);
  EXPECT_EQ(bounded.skeleton.effort.depth, 1);
  EXPECT_EQ(pc_of(4, Oracle(truth_of(diamond))).skeleton.unfinished_edges(), 0);
}

}  // namespace
}  // namespace causant
