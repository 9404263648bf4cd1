// Finding the frequency ω at which residuals still oscillate as cos(ωᵀZ + φ). An oscillation in
// several columns at once has no part of low degree, so no pilot fit hints at it.
#pragma once

#include "dependence/conditional/kernel/set_basis.hpp"

namespace causant {

// ω in half turns, for each standardised numeric column. Empty if none stands out from chance.
std::vector<double> find_plane_wave(const SetBasis& basis, std::span<const double> residuals,
                                    const Context& context);

// The terms of one wave are its cosine and sine, then both times each column. Those products let a
// regression correct the frequency and vary the amplitude.
inline std::size_t plane_wave_terms(std::size_t columns) {
  return columns == 0 ? 0 : 2 + 2 * columns;
}
void fill_plane_wave(const SetBasis& basis, std::span<const double> frequency, std::size_t begin,
                     View block);
void add_plane_wave_priors(std::size_t columns, RidgePrior& prior);

}  // namespace causant
