// VAR-LiNGAM (Hyvärinen, Zhang, Shimizu and Hoyer 2010): LiNGAM orders the residuals of a vector
// autoregression, and each series is then regressed on the past and on those before it.
#include <algorithm>

#include "base/records.hpp"
#include "causal/functional/direct_lingam.hpp"
#include "causal/functional/lingam_order.hpp"
#include "causal/functional/noise_models.hpp"
#include "causal/series/lag_order.hpp"
#include "causal/series/lags.hpp"
#include "causal/series/projection.hpp"
#include "causal/series/window.hpp"
#include "numeric/scaling.hpp"

namespace causant::series {
namespace {

// The columns are the window's nodes.
Nodes order_of_residuals(const Window& window, ConstView data, const Context& context) {
  const std::size_t width = window.width();
  const std::size_t past = data.columns - width;
  Matrix columns(data.rows, data.columns);
  copy(data.column_range(width, data.columns), columns.view().column_range(0, past));
  copy(data.column_range(0, width), columns.view().column_range(past, data.columns));
  for (std::size_t j = 0; j < data.columns; ++j) standardise(columns.column(j));
  Projection fit(std::move(columns));
  fit.take(0, past, context);
  Matrix residuals(data.rows, width, 0.0);
  for (std::size_t j = 0; j < width; ++j) {
    if (fit.is_fixed(past + j)) continue;
    std::ranges::copy(fit.residuals(past + j), residuals.column(j).begin());
    standardise(residuals.column(j));
  }
  return lingam_order(residuals, window.knowledge(), context);
}

// What leaves LiNGAM only its regressions to do: each node has a tier of its own, and the past has
// no parents.
Constraints settled_order(const Window& window, const Nodes& order, std::size_t size) {
  Constraints settled;
  for (Node node = 0; node < size; ++node) {
    settled.tiers.push_back(node);
    for (Node cause = 0; cause < size; ++cause) {
      const bool is_barred = node < window.width() ? !window.may_cause(cause, node)
                                                   : cause >= window.width() && cause < node;
      if (is_barred) settled.forbidden.emplace(cause, node);
    }
  }
  for (std::size_t place = 0; place < order.size(); ++place) {
    settled.tiers[order[place]] = size + place;
  }
  return settled;
}

Graph with_edges(Graph graph, const LingamFit& fit, const Constraints& settled, std::size_t width) {
  for (Node effect = 0; effect < width; ++effect) {
    for (Node cause = 0; cause < graph.size(); ++cause) {
      if (fit.gains(effect, cause) != 0 || settled.is_required(cause, effect)) {
        graph.set_directed(cause, effect);
      }
    }
  }
  return graph;
}

void warn_of_noise(const Window& window, LingamFit fit, Result& description) {
  const auto is_past = [&](Node node) { return node >= window.width(); };
  std::erase_if(fit.exact, is_past);
  std::erase_if(fit.gaussian, is_past);
  for (const std::string& name : window.names_of(fit.exact)) {
    description.warn(concat("column ", in_quotes(name), " is deterministic given its parents, so ",
                            "the links at it are unreliable"));
  }
  if (fit.gaussian.size() < 2) return;
  description.warn(concat("the noise of ", join(window.names_of(fit.gaussian), ", "),
                          " passes for Gaussian, so directions at lag 0 may be arbitrary"));
}

Matrix lagged_numbers(const Window& window, std::size_t lags, const Context& context,
                      Result& description) {
  const Array<Row> with_past = window.timeline().rows_with_past(lags);
  const Array<Row> rows = complete_among(with_past, window.series(), 0, lags);
  const std::size_t size = window.node(0, lags + 1);
  require_rows("var_lingam", size + 2, rows.size(), lags, window.timeline());
  describe_rows(rows.size(), with_past.size(), description);
  context.require_memory(size * (32.0 * rows.size() + 64.0 * size), "var_lingam",
                         "use fewer lags or series");
  const Table table = lagged(window.series(), rows, 0, lags, context);
  Matrix data(rows.size(), size);
  for (Node j = 0; j < size; ++j) std::ranges::copy(table[j].values, data.column(j).begin());
  return data;
}

Graph search_var_lingam(const SearchInput& input, Result& description, Result& /*settings_used*/) {
  const Context& context = input.context;
  const Window window(input, description);
  require_numbers(window.series(), "var_lingam");
  const std::size_t lags =
      lag_order(window.timeline(), window.series(), input.settings, context, description);
  const Matrix data = lagged_numbers(window, lags, context, description);
  const Nodes order = order_of_residuals(window, data, context);

  Constraints settled = settled_order(window, order, data.columns());
  Graph graph = window.empty_graph(lags, context);
  LingamFit fit;
  // A required link that the fit leaves out is put in at lag 1, which may oust another.
  for (bool is_met = false; !is_met;) {
    fit = direct_lingam(data, settled, context, input.settings.real("penalty"));
    graph = with_edges(Graph(graph.names()), fit, settled, window.width());
    is_met = true;
    for (const auto& [from, to] : window.unmet_requirements(graph)) {
      is_met = false;
      settled.forbidden.erase({window.node(from, 1), to});
      settled.required.emplace(window.node(from, 1), to);
      window.warn_of_forced_link(graph, window.node(from, 1), to, description);
    }
  }
  warn_of_noise(window, fit, description);

  const std::vector<Edge> edges = graph.edges();
  Result fields = edge_fields(graph);
  set_field(fields, "coefficient", edges, [&](Edge e) { return fit.coefficients(e.to, e.from); });
  set_field(fields, "gain", edges, [&](Edge e) { return fit.gains(e.to, e.from); });
  description.set("kind", "dag");
  description.set("order", window.names_of(order));
  description.set("bounds", std::vector<std::string>());
  description.set_records("edges", std::move(fields));
  window.describe_links(graph, description);
  return graph;
}

}  // namespace

SearchMethod var_lingam_method() {
  const OptionSpecs own = {{"penalty", OptionType::real, "2",
                            "Multiplies the BIC's penalty on each link; 0 keeps all that the order "
                            "allows.",
                            0, 1e6}};
  return {{"var_lingam",
           "Linear links among time series, with coefficients; non-Gaussian noise directs those "
           "within one step.",
           lag_options() + own + timeline_options()},
          search_var_lingam,
          true};
}

}  // namespace causant::series
