// What the searches by conditional tests share: their options, the test, and the result's keys.
#pragma once

#include "causal/discovery/outcome.hpp"
#include "causal/discovery/search.hpp"

namespace causant {

class PilotedTable;

// test and alpha.
OptionSpecs test_options();
OptionSpec max_depth_option();
// Those, max_depth and pilot.
OptionSpecs skeleton_options();
OptionSpec colliders_option(std::string fallback);

class TestedSearch {
 public:
  TestedSearch(const SearchInput& input, Result& description, Result& settings_used);
  ~TestedSearch();

  SearchTask& task() { return task_; }
  // A sentence for the key `bounds`.
  void add_bound(std::string bound) { bounds_.insert(std::move(bound)); }

  // Writes all the keys and warnings, and returns the graph.
  Graph finish(SearchOutcome outcome, const char* kind);
  // The part of that which concerns the tests, and not the graph.
  void describe_tests(const Effort& effort, std::size_t untested_edges);

 private:
  const SearchInput& input_;
  Result& description_;
  Result& settings_used_;
  std::unique_ptr<const PilotedTable> tests_;
  SearchTask task_;
  std::set<std::string> bounds_;
};

}  // namespace causant
