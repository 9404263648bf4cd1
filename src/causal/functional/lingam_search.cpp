#include <algorithm>

#include "base/records.hpp"
#include "causal/functional/direct_lingam.hpp"
#include "causal/functional/methods.hpp"
#include "causal/functional/noise_models.hpp"
#include "causal/scores/whole_rows.hpp"

namespace causant {
namespace {

// Causes by effects, in the order of the description's nodes.
Grid<double> coefficient_grid(const LingamFit& fit, const Result& description) {
  const Nodes places = name_order(description.get<Grid<std::string>>("nodes").cells);
  const std::size_t size = places.size();
  Grid<double> grid{std::vector<double>(size * size), size};
  for (Node cause = 0; cause < size; ++cause) {
    for (Node effect = 0; effect < size; ++effect) {
      grid.cells[places[cause] * size + places[effect]] = fit.coefficients(effect, cause);
    }
  }
  return grid;
}

void warn_of_gaussian_noise(const Graph& dag, const Nodes& gaussian, Result& description) {
  constexpr std::size_t kMostNamed = 5;
  if (gaussian.size() < 2) return;
  std::vector<std::string> names;
  for (std::size_t k = 0; k < std::min(gaussian.size(), kMostNamed); ++k) {
    names.push_back(in_quotes(dag.names()[gaussian[k]]));
  }
  if (gaussian.size() > kMostNamed) names.emplace_back("...");
  description.warn(concat("the noise of ", gaussian.size(), " columns (", join(names, ", "),
                          ") passes for Gaussian, so directions among them may be arbitrary"));
}

Graph search_lingam(const SearchInput& input, Result& description, Result& /*settings_used*/) {
  const std::size_t size = input.table.width();
  const Table table = whole_rows(input, size + 2, description);
  require_numbers(table, "lingam");
  input.context.require_memory(24.0 * size * table.rows(), "lingam", "use fewer rows or columns");
  Matrix data(table.rows(), size);
  for (Node j = 0; j < size; ++j) std::ranges::copy(table[j].values, data.column(j).begin());
  const LingamFit fit =
      direct_lingam(data, input.knowledge, input.context, input.settings.real("penalty"));

  Graph dag(table.names());
  for (Node cause = 0; cause < size; ++cause) {
    for (Node effect = 0; effect < size; ++effect) {
      if (fit.gains(effect, cause) != 0 || input.knowledge.is_required(cause, effect)) {
        dag.set_directed(cause, effect);
      }
    }
  }
  for (const Node effect : fit.exact) warn_of_exact_fit(dag, effect, description);
  warn_of_gaussian_noise(dag, fit.gaussian, description);
  describe_order(dag, fit.order, description);
  const std::vector<Edge> edges = dag.edges();
  Result fields = edge_fields(dag);
  set_field(fields, "coefficient", edges, [&](Edge e) { return fit.coefficients(e.to, e.from); });
  set_field(fields, "gain", edges, [&](Edge e) { return fit.gains(e.to, e.from); });
  description.set_records("edges", std::move(fields));
  description.set("coefficients", coefficient_grid(fit, description));
  return dag;
}

}  // namespace

SearchMethod lingam_graph_method() {
  return {
      {"lingam",
       "DirectLiNGAM: a linear model with non-Gaussian noise, and its coefficients.",
       {{"penalty", OptionType::real, "2",
         "Multiplies the BIC's penalty on each edge; 0 keeps all that the order allows.", 0, 1e6}}},
      search_lingam};
}

}  // namespace causant
