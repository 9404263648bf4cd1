// Fitting pair copulas, and choosing among their families.
#pragma once

#include "base/context.hpp"
#include "base/settings.hpp"
#include "copula/families/family.hpp"
#include "copula/pair/cells.hpp"

namespace causant::copula {

struct PairData {
  const Levels& u;
  const Levels& v;
  const RowWeights& weights;
  double tau = 0;  // Kendall's, of the data.
  // The variables that its edge is conditioned on.
  std::vector<const Levels*> conditions = {};
};

struct PairFit {
  NamedPtr copula;
  double log_likelihood = NAN;
  std::vector<double> standard_errors = {};
  std::string warning = {};
};

// How a pair copula depends on the variables that its edge is conditioned on.
enum class Conditioning { ignored, process, local };

struct FitRules {
  // Where the settings lack the options of pair_fit_options(), only conditional copulas are fitted.
  FitRules(const Settings& settings, Conditioning conditioning);

  std::vector<FamilyPtr> families;
  bool nonparametric = false;
  bool rotates = true;
  bool by_tau = false;
  bool by_bic = false;
  bool wants_errors = false;
  // Whether the levels come from ranks, which adds to the standard errors.
  bool of_ranks = false;
  double smoothing = 0;
  std::size_t grid = 0;
  Conditioning conditioning;
  std::size_t pseudo_inputs = 0;
};

OptionSpecs pair_fit_options(std::string families, bool wants_errors);

// Each pair's best copula. All candidates of all pairs are shared among the threads.
std::vector<PairFit> fit_pairs(std::span<const PairData> pairs, const FitRules& rules,
                               const Context& context);

// Evaluates the copula on one batch of the data, at its conditions if it has them.
void evaluate_batch(const NamedCopula& copula, const PairData& data, std::size_t batch,
                    const CellsWanted& wanted);
double log_likelihood(const NamedCopula& copula, const PairData& data);

NamedPtr load_pair(const Fields& fields, std::size_t conditions);

}  // namespace causant::copula
