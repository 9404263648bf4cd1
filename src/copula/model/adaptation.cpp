#include "copula/model/adaptation.hpp"

#include "copula/model/creation.hpp"
#include "copula/model/fitting.hpp"
#include "copula/model/option_text.hpp"
#include "copula/pair/kendall.hpp"
#include "copula/vine/selection.hpp"
#include "dependence/two_sample/compare.hpp"

namespace causant::copula {
namespace {

constexpr std::size_t kFewestTargetRows = 10;

// One table on its way through its own vine.
struct Domain {
  Domain(const Model& model, const Table& table, Observed::Need need)
      : data(model, table, Observed::Units::data, need), weights(data.rows, {}) {}

  Array<Row> rows_with(const Variables& columns) const {
    Array<Row> rows;
    for (std::size_t row = 0; row < data.rows; ++row) {
      if (std::ranges::none_of(columns, [&](std::size_t j) { return data.is_missing(j, row); }))
        rows.push_back(row);
    }
    return rows;
  }
  void pass_margins() {
    for (std::size_t j = 0; j < data.columns.size(); ++j) slots.push_back(data.levels(j));
  }

  Observed data;
  RowWeights weights;
  std::vector<Levels> slots;
};

class Adaptation {
 public:
  Adaptation(const Model& model, const Table& source, const Table& target, const Options& options)
      : settings_(options, adaptation_options(), "adaptation"),
        context_(options),
        test_options_(options),
        vine_(vine_of(model, "adaptation")),
        adapted_(model),
        pairs_(vine_.pairs()),
        source_(model, source, Observed::Need::all),
        target_(adapted_, target, Observed::Need::any) {
    test_options_.values.erase("alpha");
  }

  Model run() {
    adapted_.comparisons.clear();
    for (std::size_t j = 0; j < adapted_.columns.size(); ++j) adapt_margin(j);
    source_.pass_margins();
    target_.pass_margins();
    const Structure& structure = vine_.structure();
    for (std::size_t tree = 0; tree < structure.trees(); ++tree) {
      for (std::size_t edge = structure.tree_start(tree); edge < structure.tree_start(tree + 1);
           ++edge)
        adapt_edge(edge);
      propagate(structure, tree, vine_.pairs(), source_.weights, source_.slots, context_);
      propagate(structure, tree, pairs_, target_.weights, target_.slots, context_);
    }
    adapted_.joint = std::make_shared<Vine>(structure, pairs_);
    std::ranges::copy(notes_.warnings(), std::back_inserter(adapted_.warnings));
    return adapted_;
  }

 private:
  // `values(domain, k)` is the k-th of the `width` columns that the factor describes.
  template <class Values>
  bool has_changed(std::string factor, std::int64_t tree, const Variables& columns,
                   std::size_t width, const Values& values) {
    // The kernel sees ordinal columns as pooled ranks, so no outlier or unit decides.
    const auto sample_of = [&](const Domain& domain) {
      std::vector<ColumnPtr> all;
      all.reserve(width);
      for (std::size_t k = 0; k < width; ++k)
        all.push_back(numeric_column(to_text(k), values(domain, k), Kind::ordinal));
      return Table(std::move(all)).take_rows(domain.rows_with(columns));
    };
    const std::array samples = {sample_of(source_), sample_of(target_)};
    const std::size_t rows = samples[1].rows();
    const bool is_testable = std::min(samples[0].rows(), rows) >= kFewestTargetRows;
    const double p_value =
        is_testable ? two_sample(samples, "mmd", test_options_).template get<double>("p_value")
                    : NAN;
    adapted_.comparisons.push_back({std::move(factor), tree, static_cast<std::int64_t>(rows),
                                    p_value, p_value <= settings_.real("alpha")});
    return adapted_.comparisons.back().is_changed;
  }

  void adapt_margin(std::size_t j) {
    ModelColumn& column = adapted_.columns[j];
    const auto values = [&](const Domain& domain, std::size_t /*only*/) {
      return domain.data.columns[j].values;
    };
    if (!column.margin || !has_changed(column.name, 0, {j}, 1, values)) return;
    std::string usual;
    std::string own;
    for (const std::string& text : fit_settings(adapted_).texts("margins")) {
      if (text.find('=') == std::string::npos) {
        usual = text;
      } else if (const Assignment named = assignment(adapted_, text, "margins");
                 named.column == j) {
        own = named.value;
      }
    }
    const bool was_chosen = (own.empty() ? usual : own) == "parametric";
    const std::string method =
        was_chosen && column.margin->name() != "empirical" ? "parametric" : column.margin->name();
    column.margin = fit_column(adapted_, j, method, target_.data.columns[j], {},
                               column.is_discrete(), context_, notes_);
  }

  void adapt_edge(std::size_t edge) {
    const Link& link = vine_.structure().links()[edge];
    const auto& inputs = vine_.structure().inputs(edge);
    Variables columns = link.conditioning;
    columns.insert(columns.end(), {link.first, link.second});
    // A conditional copula also changes if it depends differently on its conditions.
    Variables slots = {inputs[0], inputs[1]};
    if (pairs_[edge].copula->is_conditional())
      slots.insert(slots.end(), link.conditioning.begin(), link.conditioning.end());
    const auto values = [&](const Domain& domain, std::size_t k) {
      return middles(domain.slots[slots[k]], domain.data.rows);
    };
    if (!has_changed(link.text(adapted_.names()), static_cast<std::int64_t>(columns.size()) - 1,
                     columns, slots.size(), values))
      return;
    const Array<Row> rows = target_.rows_with(columns);
    std::vector<Levels> levels;
    levels.reserve(slots.size());
    for (const std::size_t slot : slots) levels.push_back(take_rows(target_.slots[slot], rows));
    const RowWeights weights(rows.size(), {});
    PairData data = {levels[0], levels[1], weights,
                     kendall_tau({middles(levels[0], rows.size()), {}},
                                 {middles(levels[1], rows.size()), {}}, {})};
    for (std::size_t k = 2; k < levels.size(); ++k) data.conditions.push_back(&levels[k]);
    pairs_[edge] = fit_pairs({&data, 1}, fit_rules(adapted_), context_).front();
  }

  Settings settings_;
  Context context_;
  Options test_options_;
  const Vine& vine_;
  Model adapted_;
  std::vector<PairFit> pairs_;
  Domain source_;
  Domain target_;
  Result notes_;
};

}  // namespace

OptionSpecs adaptation_options() {
  return {{"alpha", OptionType::real, "0.05", "The level of each factor's test.", 0, 1},
          {"permutations", OptionType::integer, "",
           "Of each MMD test. Unset, its null is analytic where that holds its level.", 1, 1e7}};
}

ModelPtr adapt(const Model& model, const Table& source, const Table& target,
               const Options& options) {
  if (model.rows == 0)
    fail(Status::invalid_argument, "adaptation needs a model that was fitted to data");
  if (method_named(fit_methods(), model.method, "density").has_covariates ||
      model.options.values.contains("weights")) {
    fail(Status::invalid_argument,
         "adaptation takes neither a model with covariates nor one fitted with weights");
  }
  if (std::min(source.rows(), target.rows()) < kFewestTargetRows) {
    fail(Status::bad_data, "adaptation needs at least ", kFewestTargetRows,
         " rows each of the source and the target");
  }
  return std::make_shared<const Model>(Adaptation(model, source, target, options).run());
}

}  // namespace causant::copula
