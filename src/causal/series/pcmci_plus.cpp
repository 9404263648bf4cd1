// PCMCI+ (Runge 2020): the search of PC among the present, with every test also given the lagged
// parents of both ends.
#include <algorithm>

#include "causal/discovery/candidate_sets.hpp"
#include "causal/discovery/evidence_tables.hpp"
#include "causal/series/pcmci.hpp"

namespace causant::series {
namespace {

// The tests of one pair given its fixed conditions, and each set of its neighbours in the present.
class PresentSets final : public Inquiry {
 public:
  // Returns whether the pair needs no more tests.
  using Record = std::function<bool(Columns given, const Verdict& verdict)>;

  PresentSets(Question pair, const Graph& graph, const Nodes& near_x, const Nodes& near_y,
              std::size_t smallest, std::size_t largest, Record record)
      : Inquiry(pair.x, pair.y),
        fixed_(std::move(pair.given)),
        sets_(graph, x, near_x, near_y),
        size_(smallest),
        largest_(std::min(largest, std::max(near_x.size(), near_y.size()))),
        record_(std::move(record)) {
    sets_.start(size_);
  }

  bool next(Nodes& given) override {
    for (; size_ <= largest_; sets_.start(++size_)) {
      if (!sets_.next(given)) continue;
      given.insert(given.end(), fixed_.begin(), fixed_.end());  // The past has the higher numbers.
      return true;
    }
    return false;
  }
  void record(Columns given, const Verdict& verdict) override {
    is_settled_ |= record_(given, verdict);
  }
  bool is_settled() const override { return is_settled_; }

 private:
  Nodes fixed_;
  CandidateSets sets_;
  std::size_t size_;
  std::size_t largest_;
  Record record_;
  bool is_settled_ = false;
};

// A node of the present, and a higher one.
using Ends = std::pair<Node, Node>;

class Search {
 public:
  Search(const Window& window, LinkTests& tests, std::size_t lags)
      : window_(window),
        tests_(tests),
        limits_(tests.task().limits),
        graph_(tests.graph()),
        parents_(select_lagged_parents(window, tests, lags, limits_.alpha)) {
    for (Node effect = 0; effect < window.width(); ++effect) {
      for (const Node cause : parents_[effect]) graph_.set_directed(cause, effect);
      for (const Node cause : window.possible_causes(effect, 0, 0)) {
        graph_.set_undirected(cause, effect);
      }
    }
  }

  void remove_links() {
    for (std::size_t depth = 0;; ++depth) {
      const std::vector<Ends> links = links_with_neighbours(depth);
      if (links.empty()) return;
      if (depth > limits_.max_depth) return tests_.note_unfinished();
      const auto open = [&](std::size_t index) {
        const Ends ends = links[index];
        return inquiry(ends, depth, depth, [this, ends](Columns given, const Verdict& verdict) {
          return tests_.weigh(ends.second, ends.first, given, verdict, limits_.alpha);
        });
      };
      tests_.pursue(links.size(), open, "testing links");
      for (const auto& [x, y] : links) {
        if (tests_.evidence(y, x).is_separated) graph_.remove_edge(x, y);
      }
    }
  }

  void orient(Result& description) {
    const TripleVotes votes = vote();
    Constraints knowledge;
    for (Node x = 0; x < window_.width(); ++x) {
      for (const Node y : present_neighbours(x, x)) {
        if (!window_.may_cause(x, y)) knowledge.forbidden.emplace(x, y);
      }
    }
    Orienter orienter(graph_, votes.ambiguous, tests_.task().context);
    orienter.add_knowledge(knowledge);
    orienter.add_colliders(votes.colliders);
    orienter.apply_meek_rules();
    describe_doubts(graph_, orienter.conflicts(), votes.ambiguous, description);
  }

 private:
  // None for a node of the past.
  Nodes present_neighbours(Node node, Node except) const {
    Nodes near = node < window_.width() ? graph_.neighbours(node) : Nodes();
    std::erase_if(near, [&](Node k) { return k >= window_.width() || k == except; });
    return near;
  }

  std::vector<Ends> links_with_neighbours(std::size_t count) const {
    std::vector<Ends> links;
    for (Node x = 0; x < window_.width(); ++x) {
      for (const Node y : graph_.neighbours(x)) {
        if (y < x) continue;
        const std::size_t most =
            std::max(present_neighbours(x, y).size(), present_neighbours(y, x).size());
        if (most >= count) links.emplace_back(x, y);
      }
    }
    return links;
  }

  std::unique_ptr<Inquiry> inquiry(Ends ends, std::size_t smallest, std::size_t largest,
                                   PresentSets::Record record) const {
    const auto [x, y] = ends;
    return std::make_unique<PresentSets>(tests_.momentary(y, x, parents_), graph_,
                                         present_neighbours(x, y), present_neighbours(y, x),
                                         smallest, largest, std::move(record));
  }

  // For each pair, the present's part of each set that separates it.
  std::vector<std::vector<Nodes>> separating_sets(const std::vector<Ends>& pairs) {
    std::vector<std::vector<Nodes>> sets(pairs.size());
    if (limits_.colliders == ColliderRule::single) {
      for (std::size_t index = 0; index < pairs.size(); ++index) {
        const PairEvidence& evidence = tests_.evidence(pairs[index].second, pairs[index].first);
        if (evidence.is_separated) sets[index].push_back(evidence.given);
      }
      return sets;
    }
    const auto open = [&](std::size_t index) {
      const auto record = [&, index](Columns given, const Verdict& verdict) {
        if (limits_.separates(verdict)) {
          sets[index].emplace_back(given.begin(), std::ranges::lower_bound(given, window_.width()));
        }
        return false;
      };
      return inquiry(pairs[index], 0, limits_.max_depth, record);
    };
    tests_.pursue(pairs.size(), open, "finding colliders");
    return sets;
  }

  // On the triples in which an edge of the present is open.
  TripleVotes vote() {
    std::map<Ends, Nodes> middles;
    for (const auto& [x, middle, y] : unshielded_triples(graph_)) {
      if (std::max(x, middle) < window_.width()) middles[{x, y}].push_back(middle);
    }
    std::vector<Ends> pairs;
    pairs.reserve(middles.size());
    for (const auto& entry : middles) pairs.push_back(entry.first);
    const std::vector<std::vector<Nodes>> sets = separating_sets(pairs);
    TripleVotes votes;
    for (std::size_t index = 0; index < pairs.size(); ++index) {
      for (const Node middle : middles[pairs[index]]) {
        const Triple triple{pairs[index].first, middle, pairs[index].second};
        const std::size_t with = std::ranges::count_if(
            sets[index], [&](const Nodes& set) { return std::ranges::binary_search(set, middle); });
        const std::size_t without = sets[index].size() - with;
        const bool is_split = limits_.colliders == ColliderRule::conservative && with * without > 0;
        if (with == without || is_split || is_untested(triple)) {
          votes.ambiguous.insert(triple);
        } else if (with < without) {
          votes.colliders.push_back(triple);
        }
      }
    }
    return votes;
  }

  bool is_untested(Triple triple) const {
    return tests_.evidence(triple.x, triple.middle).is_untested() ||
           tests_.evidence(triple.y, triple.middle).is_untested();
  }

  const Window& window_;
  LinkTests& tests_;
  SearchLimits limits_;
  Graph& graph_;
  std::vector<Nodes> parents_;
};

Graph search_pcmci_plus(const SearchInput& input, Result& description, Result& settings_used) {
  const std::size_t lags = input.settings.integer("lags");
  const Window window(input, description);
  LinkTests tests(window, input, lags, 2 * lags, description, settings_used);
  Search stages(window, tests, lags);
  stages.remove_links();
  stages.orient(description);
  tests.finish();
  description.set("kind", "pdag");
  window.describe_links(tests.graph(), description);
  return tests.graph();
}

}  // namespace

SearchMethod pcmci_plus_method() {
  return {
      {"pcmci_plus", "Links among time series, lagged or within one step, by conditional tests.",
       pcmci_options() + OptionSpecs{colliders_option("majority")}},
      search_pcmci_plus,
      true};
}

}  // namespace causant::series
