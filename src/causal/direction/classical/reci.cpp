#include "causal/direction/classical/reci.hpp"

#include <algorithm>
#include <cmath>

#include "numeric/matrix.hpp"
#include "numeric/vector_math.hpp"

namespace causant::direction {
namespace {

Finder reci_finder(const Settings& settings) {
  return [degree = settings.integer("degree")](const Pair& pair, const Context& /*context*/) {
    return contrast_of_losses(regression_error(pair.forward, degree),
                              regression_error(pair.backward, degree));
  };
}

}  // namespace

double regression_error(const Sample& sample, int degree) {
  const std::size_t n = sample.size();
  Array<double> residuals = sample.effect;
  // Orthonormal polynomials: each is the cause times the last, less its parts along the others.
  Matrix basis(n, degree + 1, 1 / std::sqrt(n));
  for (int k = 1; k <= degree; ++k) {
    const std::span<double> term = basis.column(k);
    multiply_elements(sample.cause, basis.column(k - 1), term);
    for (int j = 0; j < k; ++j) add_scaled(basis.column(j), -dot(basis.column(j), term), term);
    const double squares = dot(term, term);
    if (squares < 1e-16) break;
    shift_and_scale(term, 0, 1 / std::sqrt(squares));
    add_scaled(term, -dot(term, residuals), residuals);
  }
  if (is_rounding_error(residuals)) return 0;
  const auto [low, high] = std::ranges::minmax(sample.effect);
  return dot(residuals, residuals) / n / ((high - low) * (high - low));
}

DirectionMethod reci_method() {
  return {{"reci",
           "The regression error is smaller in the causal direction.",
           {{"degree", OptionType::integer, "3", "The degree of the polynomial.", 1, 12}}},
          reci_finder};
}

}  // namespace causant::direction
