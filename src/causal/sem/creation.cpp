// Equations from coefficients, and random ones for benchmarks.
#include <numeric>

#include "base/random.hpp"
#include "causal/sem/formula.hpp"
#include "causal/sem/making.hpp"
#include "causal/sem/statements.hpp"
#include "graph/conversion.hpp"
#include "graph/order.hpp"
#include "learn/units.hpp"

namespace causant::sem {
namespace {

OptionSpec noise_option() {
  return choice_option("noise", {"gaussian", "uniform", "laplace", "exponential"},
                       "The shape of each node's noise, whose mean is 0.");
}

std::string noise_text(const Settings& settings, double deviation) {
  const std::string& shape = settings.text("noise");
  if (shape == "gaussian") return concat("normal(0, ", deviation, ")");
  if (shape == "laplace") return concat("laplace(0, ", deviation / std::sqrt(2.0), ")");
  if (shape == "exponential") return concat("exponential(", deviation, ") - ", deviation);
  return concat("uniform(", -std::sqrt(3.0) * deviation, ", ", std::sqrt(3.0) * deviation, ")");
}

struct Term {
  double weight;
  std::string text;
};

std::string sum_text(const std::vector<Term>& terms, double intercept, const std::string& noise) {
  std::string text = intercept == 0 ? "" : to_text(intercept);
  for (const auto& [weight, term] : terms) {
    text += text.empty() ? to_text(weight) : concat(weight < 0 ? " - " : " + ", std::abs(weight));
    text += " * " + term;
  }
  return text.empty() ? noise : text + " + " + noise;
}

std::vector<std::string> numbered_names(std::size_t count) {
  std::vector<std::string> names(count);
  for (std::size_t k = 0; k < count; ++k) names[k] = concat("x", k + 1);
  return names;
}

std::string from_coefficients(const Settings& settings, const Context& /*context*/) {
  const std::vector<double> matrix = settings.reals("coefficients");
  const auto size = static_cast<std::size_t>(std::round(std::sqrt(matrix.size())));
  if (size == 0 || size * size != matrix.size()) {
    fail(Status::invalid_argument, "option 'coefficients' must be a square matrix, not ",
         matrix.size(), " numbers");
  }
  const std::vector<std::string> names =
      settings.has("names") ? settings.texts("names") : numbered_names(size);
  const auto for_each_node = [&](std::string_view key) {
    std::vector<double> values = settings.reals(key);
    if (values.size() == 1) values.resize(size, values.front());
    return values;
  };
  const std::vector<double> intercepts = for_each_node("intercepts");
  const std::vector<double> deviations = for_each_node("deviations");
  for (const auto& [key, count] : {std::pair("names", names.size()),
                                   {"intercepts", intercepts.size()},
                                   {"deviations", deviations.size()}}) {
    if (count != size)
      fail(Status::invalid_argument, "option ", in_quotes(key), " has ", count, " values, for ",
           size, " nodes");
  }
  std::string text;
  for (Node to = 0; to < size; ++to) {
    std::vector<Term> terms;
    for (Node from = 0; from < size; ++from) {
      if (const double weight = matrix[from * size + to])
        terms.push_back({weight, name_text(names[from])});
    }
    text += concat(name_text(names[to]), " = ",
                   sum_text(terms, intercepts[to], noise_text(settings, deviations[to])), "\n");
  }
  return text;
}

// Each set of so many edges is as likely, and so is each causal order.
Graph random_dag(const Settings& settings, const Context& context) {
  if (settings.has("graph")) {
    if (settings.has("node_count") || settings.has("edge_count"))
      fail(Status::invalid_argument,
           "the option 'graph' leaves no choice of node_count or edge_count");
    Graph given = graph_option(settings, "graph")->graph;
    refuse_lags(given);
    return given;
  }
  const std::size_t size = settings.has("node_count") ? settings.integer("node_count") : 10;
  std::size_t pairs = size * (size - 1) / 2;
  std::size_t edges =
      settings.has("edge_count") ? settings.integer("edge_count") : std::min(size, pairs);
  if (edges > pairs) {
    fail(Status::invalid_argument, "option 'edge_count' is ", edges, ", but ", size,
         " nodes allow at most ", pairs);
  }
  RandomStream random(context.seed(), "sem graph");
  Array<Row> order(size);
  std::iota(order.begin(), order.end(), 0);
  random.shuffle(order);
  Graph dag(numbered_names(size));
  for (Node later = 1; later < size; ++later) {
    for (Node earlier = 0; earlier < later; ++earlier) {
      if (random.below(pairs--) >= edges) continue;
      dag.set_directed(order[earlier], order[later]);
      --edges;
    }
  }
  return dag;
}

double short_number(double value) { return *parse_real(rounded_text(value, 4)); }

// Of a parent whose variance is near 1: a wave, a step, a bump or a bowl.
std::string random_curve(const std::string& parent, RandomStream& random) {
  const std::uint32_t shape = random.below(4);
  const double slope = short_number(1 + random.uniform());
  const double shift = short_number(2 * random.uniform() - 1);
  const std::string inner =
      concat(slope, " * ", parent, shift < 0 ? " - " : " + ", std::abs(shift));
  if (shape == 0) return concat("sin(", inner, ")");
  if (shape == 1) return concat("tanh(2 * (", inner, "))");
  return shape == 2 ? concat("2 * exp(-(", inner, ")^2)") : concat("sqrt(1 + (", inner, ")^2)");
}

std::string random_equations(const Settings& settings, const Context& context, bool is_curved) {
  const Graph dag = random_dag(settings, context);
  const bool standardises = is_curved || settings.flag("standardise");
  context.require_memory(8.0 * dag.size() * (dag.size() + Noise::kBlockRows), "a random model",
                         "use fewer nodes");
  std::vector<ColumnPtr> pilot(dag.size());
  std::vector<std::string> lines(dag.size());
  for (const Node node : topological_order(dag, "a structural equation model")) {
    context.check_cancel();
    const std::string& name = dag.names()[node];
    RandomStream random(context.seed(), concat("sem mechanism ", name));
    std::vector<ColumnPtr> columns;
    for (const Node parent : parents_of(dag, node)) columns.push_back(pilot[parent]);
    const Table parents = sorted_by_name(Table(columns));
    std::vector<Term> terms;
    for (const std::string& parent : parents.names()) {
      const double sign = random.below(2) ? 1 : -1;
      const double weight = short_number(sign * (0.5 + random.uniform()));
      terms.push_back(
          {weight, is_curved ? random_curve(name_text(parent), random) : name_text(parent)});
    }
    double deviation = short_number((is_curved ? 0.25 : 0.5) * (1 + random.uniform()));
    const auto formula = [&](double intercept) {
      return sum_text(terms, intercept, noise_text(settings, deviation));
    };
    Units units;
    pilot[node] = numeric_column(name, {});
    if (standardises) {
      const Array<double> values =
          formula_mechanism(formula(0), *pilot[node], parents)
              ->draw(parents, {context.seed(), name, UINT64_MAX, 0, Noise::kBlockRows}, context);
      units = Units::of(values);
      pilot[node] = numeric_column(name, units.standard(values));
    }
    for (Term& term : terms) term.weight = short_number(term.weight / units.spread);
    deviation = terms.empty() && standardises ? 1 : short_number(deviation / units.spread);
    const double intercept = is_curved && !terms.empty() ? short_number(units.standard(0.0)) : 0;
    lines[node] = concat(name_text(name), " = ", formula(intercept), "\n");
  }
  return join(lines, "");
}

OptionSpecs random_options() {
  return {{"node_count", OptionType::integer, "", "How many nodes there are; if unset, 10.", 1,
           Model::kMostNodes},
          {"edge_count", OptionType::integer, "",
           "How many edges there are; if unset, as many as nodes.", 0},
          handle_option("graph", "graph", "A DAG to take in place of a random one."),
          noise_option()};
}

}  // namespace

const std::vector<CreateMethod>& create_methods() {
  static const std::vector<CreateMethod> table = {
      {{"coefficients",
        "A linear model with given coefficients.",
        {{"coefficients", OptionType::reals, "",
          "A square matrix, row by row: entry (i, j) is the direct effect of node i on node j."},
         {"names", OptionType::texts, "", "The nodes' names; if unset, x1, x2 and so on."},
         {"intercepts", OptionType::reals, "0", "One for all nodes, or one for each."},
         {"deviations", OptionType::reals, "1",
          "The noise's standard deviation: one for all nodes, or one for each.", 0},
         noise_option()}},
       from_coefficients},
      {{"random_linear", "A random linear model, with coefficients of ±0.5 to 1.5.",
        random_options() + OptionSpecs{{"standardise", OptionType::flag, "false",
                                        "Whether to scale each node to a variance near 1, so that "
                                        "variances do not give the order away."}}},
       [](const Settings& settings, const Context& context) {
         return random_equations(settings, context, false);
       }},
      {{"random_nonlinear",
        "A random curve of each parent, plus noise; each node has a variance near 1.",
        random_options()},
       [](const Settings& settings, const Context& context) {
         return random_equations(settings, context, true);
       }},
  };
  return table;
}

Model create(std::string_view method, const Options& options) {
  const std::string_view usual =
      options.values.contains("coefficients") ? "coefficients" : "random_linear";
  const CreateMethod& chosen =
      method_named(create_methods(), method.empty() ? usual : method, "kind of causal model");
  return from_equations(
      chosen.equations(Settings(options, chosen.options, chosen.name), Context(options)),
      chosen.name);
}

}  // namespace causant::sem
