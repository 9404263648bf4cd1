#include "causal/scores/whole_rows.hpp"

#include <algorithm>

#include "graph/order.hpp"

namespace causant {

Table whole_rows(const SearchInput& input, std::size_t fewest, Result& description) {
  const Table& all = input.table;
  const std::string method = description.get<std::string>("method");
  const Table table = all.has_missing() ? all.take_rows(all.complete_rows()) : all;
  const std::size_t dropped = all.rows() - table.rows();
  const Column& emptiest =
      **std::ranges::max_element(all.columns(), {}, [](auto& column) { return column->missing; });
  const std::string cause =
      concat("column ", in_quotes(emptiest.name), " lacks the most cells, ", emptiest.missing);
  if (table.rows() < fewest) {
    fail(Status::bad_data, "data: ", method, " needs at least ", fewest, " complete rows, but has ",
         table.rows(), dropped > 0 ? "; " + cause : "");
  }
  description.set("n", table.rows());
  description.set("dropped_rows", dropped);
  description.set("bounds", std::vector<std::string>());
  if (dropped == 0) return table;
  description.warn(concat(method, " needs complete rows, and dropped ", dropped, " of ", all.rows(),
                          "; ", cause));
  for (std::size_t j = 0; j < table.width(); ++j) {
    if (table[j].constant && !all[j].constant) {
      description.warn(concat("column ", in_quotes(table[j].name),
                              " is constant in the complete rows, so it has no edges"));
    }
  }
  return table;
}

void warn_of_exact_fit(const Graph& dag, Node effect, Result& description) {
  std::vector<std::string> causes;
  for (const Node cause : parents_of(dag, effect)) causes.push_back(in_quotes(dag.names()[cause]));
  description.warn(concat("column ", in_quotes(dag.names()[effect]),
                          " is a deterministic function of ", join(causes, ", "),
                          ", so the edges at these columns are unreliable"));
}

}  // namespace causant
