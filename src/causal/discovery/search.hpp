// Learning a graph from a table: the table of searches, and what they all share.
#pragma once

#include <set>
#include <tuple>

#include "base/context.hpp"
#include "base/method.hpp"
#include "base/result.hpp"
#include "base/settings.hpp"
#include "base/table.hpp"
#include "graph/constraints.hpp"
#include "graph/described.hpp"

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
  // Over the table's columns. A search obeys them, or refuses them by name.
  const Constraints& knowledge;
};

struct SearchMethod : MethodInfo {
  // Writes its evidence and warnings, and the settings of any inner method.
  Graph (*search)(const SearchInput& input, Result& description, Result& settings_used);
  // Its graph has nodes of its own, such as lags, and it reads the options time and group itself.
  bool is_temporal = false;
};

// Each row's options include knowledge and the declarations of columns.
const std::vector<SearchMethod>& search_methods();
// An empty name is pc.
const SearchMethod& search_named(std::string_view name);
// Its parts: by conditional tests, by scores and fitted mechanisms, and over time.
std::vector<SearchMethod> constraint_searches();
std::vector<SearchMethod> model_searches();
std::vector<SearchMethod> series_searches();

std::string constant_column_warning(std::string_view name);

// Removals that rest on one of the `relations` are marked unreliable.
DescribedGraph discover(const Table& data, std::string_view method, const Options& options,
                        const Relations& relations = {});

}  // namespace causant
