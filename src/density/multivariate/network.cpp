// A Bayesian network: the product of each column's distribution given its parents.
#include "base/limits.hpp"
#include "base/parallel.hpp"
#include "base/records.hpp"
#include "density/multivariate/mixture_search.hpp"
#include "density/multivariate/network_graph.hpp"
#include "density/multivariate/network_inference.hpp"
#include "graph/described.hpp"
#include "graph/order.hpp"

namespace causant::density {
namespace {

class Network : public Distribution {
 public:
  // Parents come before their children.
  Network(std::vector<Factor> factors, const Layout& layout)
      : factors_(std::move(factors)), variables_(layout.variables) {}

  void log_densities(ConstView rows, std::span<double> out,
                     const Context& /*context*/) const override {
    std::ranges::fill(out, 0.0);
    for (const Factor& factor : factors_) factor.add_log_densities(rows, out);
  }
  Sampler sampler(const Evidence& evidence, std::size_t draws,
                  const Context& context) const override {
    return network_sampler(factors_, evidence, draws, context);
  }
  Forecast forecast(const Question& question, const Context& context) const override {
    return network_forecast(factors_, variables_[question.target], question, context);
  }
  bool forecasts_by_sampling() const override { return true; }

  void describe(const Layout& layout, Result& description) const override {
    Graph graph = graph_over(layout);
    for (const Factor& factor : factors_) {
      for (const std::size_t parent : factor.parents()) graph.set_directed(parent, factor.node());
    }
    description.set_records("edges", edge_fields(graph));
    Result fields;
    set_field(fields, "name", factors_,
              [&](const Factor& factor) { return variables_[factor.node()].name; });
    set_field(fields, "components", factors_,
              [](const Factor& factor) { return static_cast<std::int64_t>(factor.components()); });
    description.set_records("factors", std::move(fields));
  }

  std::string overview(const Layout& /*layout*/, const Result& /*description*/) const override {
    std::vector<Texts> rows = {{"column", "kind", "components", "parents"}};
    for (const Factor& factor : factors_) {
      const Variable& variable = variables_[factor.node()];
      Texts parents;
      for (const std::size_t parent : factor.parents()) parents.push_back(variables_[parent].name);
      rows.push_back({variable.name, variable.is_discrete() ? "discrete" : "continuous",
                      factor.components() ? to_text(factor.components()) : "",
                      join(parents, ", ")});
    }
    return aligned(rows);
  }

  void save(Fields& fields) const override {
    std::vector<Fields> parts(factors_.size());
    std::ranges::transform(factors_, parts.begin(), &Factor::saved);
    fields.set("factors", std::move(parts));
  }

 private:
  std::vector<Factor> factors_;
  std::vector<Variable> variables_;
};

Fitted fit_network_density(Training& training) {
  limits::kNetworkColumns.check(training.layout.size());
  const Graph dag = network_graph(training);
  const Nodes order = topological_order(dag, "a Bayesian network");
  std::vector<std::optional<Factor>> fitted(order.size());
  std::vector<Result> notes(order.size());
  parallel_for(
      training.context, order.size(),
      [&](std::size_t k) {
        fitted[k] = Factor::fit(order[k], parents_of(dag, order[k]), training, notes[k]);
      },
      "factors");
  std::vector<Factor> factors;
  for (std::size_t k = 0; k < order.size(); ++k) {
    factors.push_back(std::move(*fitted[k]));
    for (const std::string& warning : notes[k].warnings()) training.notes.warn(warning);
  }
  const auto network = std::make_shared<Network>(std::move(factors), training.layout);
  return {network, log_likelihood_of(*network, training.rows, training.context)};
}

DistributionPtr load_network_density(const Fields& fields, const Layout& layout) {
  limits::kNetworkColumns.check(layout.size());
  std::vector<Factor> factors;
  std::vector<bool> is_placed(layout.size());
  for (const Fields& part : fields.parts("factors")) {
    const Factor& factor = factors.emplace_back(Factor::load(part, layout));
    if (is_placed[factor.node()] || !std::ranges::all_of(factor.parents(), [&](Node node) -> bool {
          return is_placed[node];
        })) {
      fail_damaged("its factors are not in the order of a DAG");
    }
    is_placed[factor.node()] = true;
  }
  if (factors.size() != layout.size()) fail_damaged("a column has no factor");
  return std::make_shared<Network>(std::move(factors), layout);
}

}  // namespace

Estimator network_estimator() {
  const OptionSpecs own = {
      handle_option("graph", "graph", "A DAG or CPDAG of the columns. Unset, Chow and Liu's tree."),
      {"discrete", OptionType::texts, "",
       "Columns to fit as discrete, as ordinal and categorical ones always are."},
      {"prior_count", OptionType::real, "1",
       "Rows added to each combination of discrete parents, spread as the column is overall.", 0,
       1e12}};
  return {{"bayesian_network",
           "A fitted factor for each column given its parents: tables and Gaussian mixtures.",
           own + component_options()},
          fit_network_density,
          load_network_density,
          true,
          true};
}

}  // namespace causant::density
