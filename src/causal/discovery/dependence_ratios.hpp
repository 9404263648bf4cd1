// KCL's evidence for colliders: how much conditioning on one column raises the dependence of two.
#pragma once

#include <array>

#include "base/result.hpp"
#include "base/settings.hpp"
#include "base/table.hpp"

namespace causant {

// max_rows and regulariser.
OptionSpecs ratio_options();

struct DependenceRatios {
  // For each of the three columns as Z, and the others as X and Y: β HSCIC(X, Y | Z) / HSIC(X, Y),
  // where β = n² / Σ k(zᵢ, zⱼ)² makes it 1 when Z is independent of both. NaN if a column is
  // constant in the complete rows.
  std::array<double, 3> given;
  std::size_t rows = 0;
  bool is_subset = false;
  Result notes = {};  // Holds any warnings.
};

DependenceRatios dependence_ratios(const Table& three, const Settings& settings,
                                   const Context& context);

}  // namespace causant
