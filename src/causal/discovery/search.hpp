// Learning a graph from a table: the table of searches, and what they all share.
#pragma once

#include <set>
#include <tuple>

#include "base/context.hpp"
#include "base/method.hpp"
#include "base/result.hpp"
#include "base/settings.hpp"
#include "base/table.hpp"
#include "graph/graph.hpp"

namespace causant {

// A column that others nearly fix.
struct Relation {
  std::string derived;
  std::set<std::string> inputs;
  bool operator<(const Relation& other) const {
    return std::tie(derived, inputs) < std::tie(other.derived, other.inputs);
  }
};
using Relations = std::set<Relation>;

struct SearchInput {
  const Table& table;  // In name order, so that ties go by name. Cells may be missing.
  const Settings& settings;
  const Relations& relations;
  const Context& context;
};

struct SearchMethod : MethodInfo {
  // Writes its evidence and warnings, and the settings of any inner method.
  Graph (*search)(const SearchInput& input, Result& description, Result& settings_used);
};

// Each row's options include the declarations of columns.
const std::vector<SearchMethod>& search_methods();

std::string constant_column_warning(std::string_view name);

// What a graph handle holds.
struct DescribedGraph {
  Graph graph;
  std::vector<Edge> edges;
  ResultPtr description;
};

// An empty method is pc. Removals that rest on one of the `relations` are marked unreliable.
DescribedGraph discover(const Table& data, std::string_view method, const Options& options,
                        const Relations& relations = {});

}  // namespace causant
