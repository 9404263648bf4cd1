// The table of the ways to fit a copula.
#include "copula/elliptical.hpp"
#include "copula/empirical.hpp"
#include "copula/model/fitting.hpp"
#include "copula/model/option_text.hpp"
#include "copula/vine/selection.hpp"

namespace causant::copula {
namespace {

constexpr const char* kUsualFamilies = "independence,gaussian,student,clayton,gumbel,frank,joe";

OptionSpecs vine_options(std::string families, std::string trees = "") {
  return pair_fit_options(std::move(families), false) + structure_options() +
         OptionSpecs{
             {"trees", OptionType::integer, std::move(trees),
              "The most trees; later ones are independent. Unset, there is no limit.", 0},
             choice_option("truncation", {"fixed", "bic"},
                           "With bic, stops before the first tree that does not lower the BIC."),
             {"measure", OptionType::method, "kendall",
              "The measure of dependence whose size weighs the edges."},
             {"conditioning", OptionType::texts, "",
              "Columns that will be given values: the structure lets samples given them be exact."},
         };
}

OptionSpecs process_options() {
  return {{"pseudo_inputs", OptionType::integer, "20", "Of each sparse Gaussian process.", 1, 500}};
}

JointPtr fit_by(const VinePlan& plan, FitInput& input) {
  return select_vine(std::move(input.levels), input.weights, input.model.names(), plan,
                     fit_rules(input.model), input.context, input.notes);
}

void refuse_cells(const FitInput& input, std::size_t columns) {
  for (std::size_t j = 0; j < columns; ++j) {
    if (std::ranges::none_of(input.levels[j], &Cell::is_wide)) continue;
    fail(Status::bad_data, "the method ", in_quotes(input.model.method),
         " needs continuous columns, but ", in_quotes(input.model.columns[j].name),
         " is discrete, constant or censored");
  }
}

std::unique_ptr<Measure> measure_of(const FitInput& input) {
  const MeasureMethod& row = method_named(measures(), input.settings.text("measure"), "measure");
  const Settings settings(input.settings.inner("measure"), row.options, row.name);
  if (row.name == "kendall") return nullptr;
  if (!input.weights.unequal.empty())
    fail(Status::invalid_argument, "of the measures, only kendall takes weights");
  std::unique_ptr<Measure> measure = row.make(settings);
  if (input.weights.rows < measure->fewest_rows()) {
    fail(Status::bad_data, "the measure ", in_quotes(row.name), " needs at least ",
         measure->fewest_rows(), " rows");
  }
  return measure;
}

JointPtr fit_vine(FitInput& input) {
  const Settings& settings = input.settings;
  const std::size_t most = input.levels.size() - 1;
  const std::size_t trees =
      settings.has("trees") ? std::min<std::size_t>(most, settings.integer("trees")) : most;
  const std::string& shape = settings.text("structure");
  const VinePlan plan = {Structure(input.model.names(), given_links(input.model, settings, trees)),
                         trees,
                         settings.text("truncation") == "bic",
                         shape == "c"   ? TreeShape::star
                         : shape == "d" ? TreeShape::path
                                        : TreeShape::any,
                         measure_of(input),
                         variables_of(input.model, settings, "conditioning")};
  if (plan.given.trees() > 0 && !plan.leading.empty()) {
    fail(Status::invalid_argument,
         "option 'conditioning' guides the choice of the structure, so it goes with neither "
         "'order' nor 'edges'");
  }
  return fit_by(plan, input);
}

JointPtr fit_conditional_vine(FitInput& input) {
  refuse_cells(input, input.levels.size());
  return fit_vine(input);
}

JointPtr fit_local_vine(FitInput& input) {
  if (input.settings.integer("trees") > 2) {
    fail(Status::invalid_argument,
         "the method 'nnrv' conditions on one variable, so it has at most 2 trees; 'gprv' has no "
         "limit");
  }
  return fit_conditional_vine(input);
}

[[noreturn]] void fail_width(const FitInput& input, std::string_view wanted) {
  fail(Status::bad_data, "the method ", in_quotes(input.model.method), " takes ", wanted,
       " columns, but the data have ", input.levels.size());
}

JointPtr fit_pair(FitInput& input) {
  if (input.levels.size() != 2) fail_width(input, "2");
  return fit_by({Structure(2), 1}, input);
}

// The last edge of a C-vine whose other edges are independent.
JointPtr fit_given_covariates(FitInput& input) {
  const std::size_t width = input.levels.size();
  if (input.model.method == "local" ? width != 3 : width < 3)
    fail_width(input, input.model.method == "local" ? "3" : "at least 3");
  refuse_cells(input, 2);
  Variables covariates;
  for (std::size_t j = 2; j < width; ++j) covariates.push_back(j);
  Variables order = covariates;
  order.insert(order.end(), {0, 1});
  return fit_by({.given = Structure(input.model.names(), c_vine_links(order, width - 1)),
                 .trees = width - 1,
                 .covariates = covariates},
                input);
}

void warn_of_cells(const FitInput& input) {
  for (std::size_t j = 0; j < input.levels.size(); ++j) {
    if (std::ranges::none_of(input.levels[j], &Cell::is_wide)) continue;
    input.notes.warn(
        concat("this copula takes each discrete or censored value of ",
               in_quotes(input.model.columns[j].name),
               " at the middle of its range of quantiles; a vine takes the whole range"));
  }
}

template <bool kIsStudent>
JointPtr fit_elliptical_copula(FitInput& input) {
  warn_of_cells(input);
  return fit_elliptical(input.levels, input.weights, kIsStudent, input.context, input.notes);
}

}  // namespace

const std::vector<FitMethod>& fit_methods() {
  static const std::vector<FitMethod> table = {
      {{"joint", "Margins and a vine, for a table in its own units.", vine_options(kUsualFamilies)},
       fit_vine,
       "empirical"},
      {{"vine", "A simplified regular vine, chosen tree by tree.", vine_options(kUsualFamilies)},
       fit_vine},
      {{"pair", "A copula of two columns.", pair_fit_options(kUsualFamilies, true)}, fit_pair},
      {{"gaussian", "The Gaussian copula, from the correlations of normal scores.", {}},
       fit_elliptical_copula<false>},
      {{"student",
        "Student's copula, from Kendall's tau, with the most likely degrees of freedom.",
        {}},
       fit_elliptical_copula<true>},
      {{"nprv", "A vine of nonparametric pair copulas.", vine_options("nonparametric")}, fit_vine},
      {{"gprv",
        "A vine in whose later trees tau is a Gaussian process of the conditioning variables.",
        vine_options("gaussian") + process_options()},
       fit_conditional_vine,
       "uniform",
       Conditioning::process},
      {{"nnrv", "A vine in whose second tree tau is fitted by local likelihood.",
        vine_options("gaussian", "2")},
       fit_local_vine,
       "uniform",
       Conditioning::local},
      {{"gp",
        "A Gaussian copula of the first two columns, whose tau is a Gaussian process of the "
        "others.",
        process_options()},
       fit_given_covariates,
       "uniform",
       Conditioning::process,
       true},
      {{"local",
        "A Gaussian copula of the first two columns, whose tau follows the third by local "
        "likelihood.",
        {}},
       fit_given_covariates,
       "uniform",
       Conditioning::local,
       true},
      {{"empirical", "The empirical copula, which has only a distribution function.", {}},
       [](FitInput& input) { return fit_empirical(input.levels, input.weights); },
       "empirical"},
      {{"margins", "The margins alone, as if the columns were independent.", {}},
       [](FitInput& input) -> JointPtr {
         return std::make_shared<Vine>(Structure(input.levels.size()), std::vector<PairFit>());
       },
       "empirical"},
  };
  return table;
}

}  // namespace causant::copula
