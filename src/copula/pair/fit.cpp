#include "copula/pair/fit.hpp"

#include "base/parallel.hpp"
#include "copula/conditional/local.hpp"
#include "copula/conditional/process.hpp"
#include "copula/families/parametric.hpp"
#include "copula/pair/estimate.hpp"
#include "copula/pair/nonparametric.hpp"

namespace causant::copula {
namespace {

struct Candidate {
  std::size_t pair;
  FamilyPtr family;  // Null for one that is not parametric.
  int rotation = 0;
  PairFit fit = {};
};

bool is_conditional(const PairData& data, const FitRules& rules) {
  return rules.conditioning != Conditioning::ignored && !data.conditions.empty();
}

// Only the rotations with the data's sign, where the family has one sign.
std::vector<int> rotations_to_try(const Family& family, double tau, const FitRules& rules) {
  if (!family.rotates || !rules.rotates) return {0};
  if (family.parameters[family.strength].fitted.low < 0) return {0, 90, 180, 270};
  return tau < 0 ? std::vector{90, 270} : std::vector{0, 180};
}

std::vector<Candidate> candidates_for(std::span<const PairData> pairs, const FitRules& rules) {
  std::vector<Candidate> candidates;
  for (std::size_t pair = 0; pair < pairs.size(); ++pair) {
    if (is_conditional(pairs[pair], rules) || rules.nonparametric) candidates.push_back({pair});
    if (is_conditional(pairs[pair], rules)) continue;
    for (const FamilyPtr& family : rules.families) {
      for (const int rotation : rotations_to_try(*family, pairs[pair].tau, rules)) {
        candidates.push_back({pair, family, rotation});
      }
    }
  }
  // The slowest first, so that the threads end together.
  std::ranges::sort(candidates, {}, [](const Candidate& each) {
    const std::size_t lightness = each.family ? SIZE_MAX - each.family->parameters.size() : 0;
    return std::tuple(lightness, each.family ? each.family->name : "", each.rotation, each.pair);
  });
  return candidates;
}

PairFit fit_candidate(const Candidate& candidate, const PairData& data, const FitRules& rules,
                      const Context& context) {
  if (candidate.family) return estimate(candidate.family, candidate.rotation, data, rules, context);
  const NamedPtr copula = !is_conditional(data, rules) ? fit_nonparametric(data, rules, context)
                          : rules.conditioning == Conditioning::local
                              ? fit_local(data, context)
                              : fit_process(data, rules.pseudo_inputs, context);
  return {copula, log_likelihood(*copula, data)};
}

// Less is better.
double criterion(const PairFit& fit, const PairData& data, const FitRules& rules) {
  const double penalty = rules.by_bic ? std::log(data.weights.count) : 2;
  const double value = penalty * fit.copula->parameter_count() - 2 * fit.log_likelihood;
  return std::isnan(value) ? HUGE_VAL : value;
}

}  // namespace

OptionSpecs pair_fit_options(std::string families, bool wants_errors) {
  return {
      {"families", OptionType::texts, std::move(families),
       "The pair copulas to choose from: families, mixtures such as clayton+gumbel@180, "
       "nonparametric, or all for every family with a density."},
      {"rotations", OptionType::flag, "true",
       "Whether to try the rotations of a family that is not symmetric."},
      choice_option("estimator", {"likelihood", "tau"},
                    "Maximum likelihood, or the inversion of Kendall's tau with any other "
                    "parameters by likelihood."),
      choice_option("criterion", {"aic", "bic"}, "What chooses among the families."),
      {"standard_errors", OptionType::flag, wants_errors ? "true" : "false",
       "Whether to estimate them. Each takes the trees above its own as known."},
      {"smoothing", OptionType::real, "0",
       "The nonparametric kernel's share of the normal scores' deviation; 0 chooses it by "
       "leave-one-out likelihood.",
       0, 1},
      {"grid", OptionType::integer, "0",
       "Knots on each side of a nonparametric copula, from 8; 0 means 48 to 256, by the strength "
       "of the dependence.",
       0, 512},
  };
}

FitRules::FitRules(const Settings& settings, Conditioning conditioning)
    : conditioning(conditioning),
      pseudo_inputs(conditioning == Conditioning::process ? settings.integer("pseudo_inputs") : 0) {
  if (!settings.has("families")) return;
  rotates = settings.flag("rotations");
  by_tau = settings.text("estimator") == "tau";
  by_bic = settings.text("criterion") == "bic";
  wants_errors = settings.flag("standard_errors");
  smoothing = settings.real("smoothing");
  grid = settings.integer("grid");
  for (const std::string& name : settings.texts("families")) {
    if (name == "nonparametric") {
      nonparametric = true;
    } else if (name != "all") {
      families.push_back(family_named(name));
    } else {
      for (const Family& family : copula::families()) {
        if (has_density(family) && family.name != "kimeldorf_sampson")
          families.push_back(family_named(family.name));
      }
    }
  }
  if (families.empty() && !nonparametric)
    fail(Status::invalid_argument, "option 'families' names no family");
  if (grid > 0 && grid < 8)
    fail(Status::invalid_argument, "option 'grid' must be 0 or at least 8, not ", grid);
  for (const FamilyPtr& family : families) {
    if (!has_density(*family) && families.size() + nonparametric > 1) {
      fail(Status::invalid_argument, "the family ", in_quotes(family->name),
           " has no density, so it cannot be compared with others: name it alone");
    }
    if (by_tau && !family->components.empty()) {
      fail(Status::invalid_argument, "tau does not determine the mixture ", in_quotes(family->name),
           "; use estimator=likelihood");
    }
  }
}

std::vector<PairFit> fit_pairs(std::span<const PairData> pairs, const FitRules& rules,
                               const Context& context) {
  std::vector<Candidate> candidates = candidates_for(pairs, rules);
  parallel_for(
      context, candidates.size(),
      [&](std::size_t k) {
        candidates[k].fit = fit_candidate(candidates[k], pairs[candidates[k].pair], rules, context);
      },
      "pair copulas");
  std::vector<const Candidate*> chosen(pairs.size());
  for (const Candidate& candidate : candidates) {
    const Candidate*& best = chosen[candidate.pair];
    const PairData& data = pairs[candidate.pair];
    if (!best || criterion(candidate.fit, data, rules) < criterion(best->fit, data, rules))
      best = &candidate;
  }
  std::vector<PairFit> fits;
  fits.reserve(pairs.size());
  for (const Candidate* best : chosen) {
    PairFit& fit = fits.emplace_back(best->fit);
    if (!fit.copula->has_density()) fit.log_likelihood = NAN;
    if (best->family && rules.wants_errors) {
      fit.standard_errors =
          standard_errors(best->family, *fit.copula, pairs[best->pair], rules, context);
    }
  }
  return fits;
}

void evaluate_batch(const NamedCopula& copula, const PairData& data, std::size_t batch,
                    const CellsWanted& wanted) {
  if (!copula.is_conditional()) return evaluate_cells(copula, data.u[batch], data.v[batch], wanted);
  std::vector<Batch> conditions;
  conditions.reserve(data.conditions.size());
  for (const Levels* levels : data.conditions) conditions.push_back((*levels)[batch].middle());
  evaluate_cells(*copula.at(conditions), data.u[batch], data.v[batch], wanted);
}

double log_likelihood(const NamedCopula& copula, const PairData& data) {
  double total = 0;
  Batch log_density;
  for (std::size_t batch = 0; batch < data.u.size(); ++batch) {
    evaluate_batch(copula, data, batch, {.log_density = &log_density});
    total += dot(log_density, data.weights.batches[batch]);
  }
  return total;
}

NamedPtr load_pair(const Fields& fields, std::size_t conditions) {
  const auto& name = fields.get<std::string>("family");
  if (name == "nonparametric") return load_nonparametric(fields);
  if (name == "gp") return load_process(fields, conditions);
  if (name == "local") return load_local(fields, conditions);
  return parametric(family_named(name), fields.numbers<double>("parameters"),
                    checked_rotation(fields.get<std::int64_t>("rotation")));
}

}  // namespace causant::copula
