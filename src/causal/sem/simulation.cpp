#include "causal/sem/simulation.hpp"

#include <numeric>

#include "base/parallel.hpp"
#include "base/random.hpp"
#include "causal/sem/functions.hpp"
#include "learn/inputs.hpp"

namespace causant::sem {
namespace {

using Values = std::vector<Array<double>>;

OptionSpec intervention_option() {
  return {
      "do", OptionType::texts, "",
      "Equations that replace their nodes' own, such as dose=2, group=treated or x=normal(0,1)."};
}

Model intervened(const Model& model, const Settings& settings) {
  return model.intervened(join(settings.texts("do"), ","));
}

// The node's values in the rows of `values` from `begin`, given its parents there.
Array<double> draw_node(const Model& model, Node node, const Values& values, std::size_t begin,
                        Noise noise, const Context& context) {
  context.check_cancel();
  std::vector<ColumnPtr> parents;
  for (const Node parent : model.parents(node)) {
    Column column = model.nodes()[parent];
    column.values.assign(&values[parent][begin], &values[parent][begin] + noise.rows);
    parents.push_back(std::make_shared<const Column>(std::move(column)));
  }
  noise.node = model.nodes()[node].name;
  Array<double> drawn = model.mechanism(node).draw(Table(parents), noise, context);
  const auto bad =
      std::ranges::find_if_not(drawn, [](double value) { return std::isfinite(value); });
  if (bad == drawn.end()) return drawn;
  std::vector<std::string> cells;
  cells.reserve(parents.size());
  for (const ColumnPtr& parent : parents) {
    const double value = parent->values[bad - drawn.begin()];
    cells.push_back(parent->name + " = " +
                    (parent->labels.empty() ? rounded_text(value)
                                            : parent->labels[static_cast<std::size_t>(value)]));
  }
  fail(Status::bad_data, "the equation of ", in_quotes(noise.node), " gives no finite value",
       cells.empty() ? "" : " where ", join(cells, " and "),
       "; look for an overflow, or an argument or a weight that is out of range");
}

// Runs task(begin, noise) over the rows from `first`, cut where the blocks of noise are.
template <class Task>
void for_each_block(std::uint64_t first, std::size_t rows, const Context& context,
                    const Task& task) {
  constexpr std::size_t kRows = Noise::kBlockRows;
  const std::size_t skipped = first % kRows;
  const auto run = [&](std::size_t begin, std::size_t end) {
    const std::size_t own = begin == 0 ? skipped : 0;
    task(begin + own - skipped,
         Noise{context.seed(), {}, (first + begin) / kRows, own, end - begin - own});
  };
  if (rows > 0) parallel_blocks(context, skipped + rows, kRows, run, "sampling");
}

Table table_of(const Model& model, const Nodes& nodes, Values values) {
  std::vector<ColumnPtr> columns;
  for (const Node node : nodes) {
    Column column = model.nodes()[node];
    column.values = std::move(values[node]);
    columns.push_back(finish_column(std::move(column)));
  }
  return Table(std::move(columns));
}

Nodes all_nodes(const Model& model) {
  Nodes nodes(model.nodes().width());
  std::iota(nodes.begin(), nodes.end(), 0);
  return nodes;
}

// The nodes that the intervention changes on the way to the targets, parents first.
Nodes changed_nodes(const Model& before, const Model& after, const Nodes& targets) {
  std::vector<bool> matters(after.nodes().width());
  for (const Node node : targets) matters[node] = true;
  for (auto node = after.order().rbegin(); node != after.order().rend(); ++node) {
    for (const Node parent : after.parents(*node))
      matters[parent] = matters[parent] || matters[*node];
  }
  std::vector<bool> is_changed(matters.size());
  Nodes changed;
  for (const Node node : after.order()) {
    const bool is_set = &before.mechanism(node) != &after.mechanism(node);
    is_changed[node] = is_set || std::ranges::any_of(after.parents(node), [&](Node parent) -> bool {
                         return is_changed[parent];
                       });
    if (!is_changed[node] || !matters[node]) continue;
    if (!is_set && !after.mechanism(node).is_additive()) {
      fail(Status::invalid_argument, "the counterfactual of ", in_quotes(after.nodes()[node].name),
           " cannot be identified: the intervention reaches it, and its noise is not additive; "
           "sample the intervention, or name other nodes in the option 'targets'");
    }
    changed.push_back(node);
  }
  return changed;
}

// The nodes whose values the rows must give. Columns without names go by position.
Nodes needed_nodes(const Model& after, const Table& data, Nodes targets, const Nodes& changed) {
  if (are_unnamed(data.names()) || are_unnamed(after.nodes().names())) return all_nodes(after);
  for (const Node node : changed) {
    targets.push_back(node);
    std::ranges::copy(after.parents(node), std::back_inserter(targets));
  }
  std::ranges::sort(targets);
  targets.erase(std::unique(targets.begin(), targets.end()), targets.end());
  return targets;
}

}  // namespace

Array<double> Noise::uniforms(std::size_t slot) const {
  RandomStream random(seed, concat("sem noise ", slot, " ", node), block);
  for (std::size_t row = 0; row < skipped; ++row) random.uniform();
  Array<double> values(rows);
  for (double& value : values) value = random.uniform();
  return values;
}

Array<double> Noise::normals(std::size_t slot) const {
  Array<double> values = uniforms(slot);
  const Array<double> turns = uniforms(slot + 1);
  const Function& normal = *find_function("normal");
  for (std::size_t i = 0; i < rows; ++i) values[i] = normal.value(0, 1, values[i], turns[i]);
  return values;
}

double pick(std::span<const double> weights, double share) {
  const double total = std::accumulate(weights.begin(), weights.end(), 0.0);
  if (!(total > 0) || std::isinf(total) || std::ranges::min(weights) < 0) return NAN;
  std::size_t last = 0;
  double sum = 0;
  for (std::size_t k = 0; k < weights.size() && sum <= share * total; ++k) {
    if (weights[k] > 0) last = k;
    sum += weights[k];
  }
  return last;
}

OptionSpecs sample_options() {
  return {
      intervention_option(),
      {"first_row", OptionType::integer, "0",
       "The number of the first row: batches of one seed join into exactly the sample of one call.",
       0, 1e18}};
}

Table sample(const Model& model, std::size_t rows, const Options& options) {
  const Settings settings(options, sample_options(), "sampling a causal model");
  const Context context(options);
  const Model used = settings.has("do") ? intervened(model, settings) : model;
  context.require_memory(8.0 * rows * used.nodes().width(), concat("a sample of ", rows, " rows"),
                         "draw it in batches, with first_row");
  Values values(used.nodes().width());
  for (Array<double>& column : values) column.resize(rows);
  for_each_block(settings.integer("first_row"), rows, context, [&](std::size_t begin, Noise noise) {
    for (const Node node : used.order())
      std::ranges::copy(draw_node(used, node, values, begin, noise, context), &values[node][begin]);
  });
  return table_of(used, all_nodes(used), std::move(values));
}

OptionSpecs counterfactual_options() {
  return {intervention_option(),
          {"targets", OptionType::texts, "", "The nodes to give; if unset, all."}};
}

Table counterfactual(const Model& model, const Table& data, const Options& options) {
  const Settings settings(options, counterfactual_options(), "a counterfactual");
  const Context context(options);
  if (!settings.has("do"))
    fail(Status::invalid_argument, "a counterfactual needs an intervention, such as do=x=1");
  const Model after = intervened(model, settings);
  Nodes targets = settings.has("targets") ? Nodes() : all_nodes(model);
  for (const std::string& name : settings.texts("targets")) {
    const Node node = model.graph()->graph.node(name, "targets");
    if (std::ranges::count(targets, node) == 0) targets.push_back(node);
  }
  const Nodes changed = changed_nodes(model, after, targets);
  const Nodes needed = needed_nodes(after, data, targets, changed);
  context.require_memory(40.0 * data.rows() * model.nodes().width(),
                         concat("the counterfactuals of ", data.rows(), " rows"), "use batches");
  const auto apply = [&](const Table& rows) {
    Values seen(model.nodes().width());
    for (std::size_t j = 0; j < needed.size(); ++j) seen[needed[j]] = rows[j].values;
    Values values = seen;
    for_each_block(0, rows.rows(), context, [&](std::size_t begin, Noise noise) {
      for (const Node node : changed) {
        Array<double> drawn = draw_node(after, node, values, begin, noise, context);
        if (&model.mechanism(node) == &after.mechanism(node)) {
          // f(new parents) - f(old parents), whatever the noise drawn for both.
          const Array<double> before = draw_node(model, node, seen, begin, noise, context);
          for (std::size_t i = 0; i < drawn.size(); ++i)
            drawn[i] = seen[node][begin + i] + (drawn[i] - before[i]);
        }
        std::ranges::copy(drawn, &values[node][begin]);
      }
    });
    Matrix all(rows.rows(), values.size(), 0.0);
    for (const Node node : targets) std::ranges::copy(values[node], all.column(node).begin());
    return all;
  };
  const Table matched = Inputs(model.nodes().select(needed)).matched(data, "data");
  const Matrix all = for_complete_rows(matched, "data", context, apply);
  Values values(all.columns());
  for (const Node node : targets)
    values[node].assign(all.column(node).begin(), all.column(node).end());
  return table_of(model, targets, std::move(values));
}

}  // namespace causant::sem
