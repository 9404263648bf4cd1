// Conditional tests among lagged series, and what they have said of each link.
#pragma once

#include "causal/discovery/tested_search.hpp"
#include "causal/series/window.hpp"

namespace causant::series {

class LinkTests {
 public:
  // Links go back `lags` steps, and conditions `reach` steps. All tests share one lagged table, so
  // partial correlations all come from one matrix of moments.
  LinkTests(const Window& window, const SearchInput& input, std::size_t lags, std::size_t reach,
            Result& description, Result& settings_used);

  const SearchTask& task() { return search_.task(); }
  // With no edges at first.
  Graph& graph() { return graph_; }
  // `effect` is in the present.
  PairEvidence& evidence(Node cause, Node effect);

  // Of the link, given the other nodes among `given`.
  static Question question(Node cause, Node effect, Nodes given);
  std::vector<Verdict> ask(std::span<const Question> questions, const char* stage);
  void pursue(std::size_t count, const OpenInquiry& open, const char* stage);
  // Keeps the verdict if it is the nearest yet to removing the link. Returns whether it does.
  bool weigh(Node cause, Node effect, Columns given, const Verdict& verdict, double alpha);

  // PC1 of Runge et al.: tests each series' candidates given the strongest 0, 1, 2, ... of the
  // others, and returns those that stay.
  std::vector<Nodes> select_parents(std::vector<Nodes> candidates, double alpha);
  // The parents of both ends, with the cause's moved back to its time.
  Question momentary(Node cause, Node effect, const std::vector<Nodes>& parents) const;
  void note_unfinished();

  // Adds the required links, and writes the keys of the tests, edges and removed.
  void finish();

 private:
  void add_required_links();

  const Window& window_;
  Result& description_;
  Graph graph_;
  Table table_;
  Constraints no_knowledge_;
  SearchInput input_;
  TestedSearch search_;
  std::vector<PairEvidence> evidence_;
  Effort effort_;
};

}  // namespace causant::series
