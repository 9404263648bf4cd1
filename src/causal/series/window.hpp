// What the searches over time share. Their graphs have a node for each series at each lag, and
// edges only into the present: every earlier step repeats them.
#pragma once

#include "causal/discovery/search.hpp"
#include "causal/series/timeline.hpp"

namespace causant::series {

class Window {
 public:
  Window(const SearchInput& input, Result& description);

  const Timeline& timeline() const { return timeline_; }
  const Table& series() const { return timeline_.table(); }
  std::size_t width() const { return series().width(); }
  // Over the series. An arrow stands for links at any lag.
  const Constraints& knowledge() const { return knowledge_; }

  // Nodes are numbered as lagged() has its columns from lag 0, so a series is its own present.
  Node node(std::size_t series, std::size_t lag) const { return lag * width() + series; }
  std::size_t series_of(Node node) const { return node % width(); }
  std::size_t lag_of(Node node) const { return node / width(); }
  Graph empty_graph(std::size_t lags, const Context& context) const;

  // Whether the knowledge allows the link, and neither end is constant.
  bool may_cause(Node cause, Node effect) const;
  // All such causes, at the lags from `first` to `last`.
  Nodes possible_causes(Node effect, std::size_t first, std::size_t last) const;
  // The required arrows for which the graph has no link.
  Constraints::Arrows unmet_requirements(const Graph& graph) const;
  void warn_of_forced_link(const Graph& graph, Node cause, Node effect, Result& description) const;

  std::vector<std::string> names_of(const Nodes& series) const;
  // Writes the table links: the description's edges, by series and lag.
  void describe_links(const Graph& graph, Result& description) const;

 private:
  Timeline timeline_;
  Constraints knowledge_;
};

// How many earlier rows of its run a row needs, for that search to use it.
std::size_t rows_before(const SearchMethod& search, std::size_t lags);

// Their rows in the table of searches.
SearchMethod pcmci_method();
SearchMethod pcmci_plus_method();
SearchMethod var_lingam_method();
SearchMethod timino_method();

}  // namespace causant::series
