#include "numeric/weighted_chi_square.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>

namespace causant {
namespace {

// The cumulant function K(t) = -½ Σ d log(1 - 2wt), with the weights scaled to a largest of 1. It
// is written in s = 1 - 2t, which keeps its digits as t nears the pole.
class Cumulants {
 public:
  Cumulants(std::span<const double> weights, std::span<const double> degrees, double largest)
      : weights_(weights), degrees_(degrees), scale_(1 / largest) {}

  struct Derivatives {
    double first = 0;
    double second = 0;
    double third = 0;
  };
  Derivatives derivatives(double s) const {
    Derivatives sums;
    for (std::size_t k = 0; k < weights_.size(); ++k) {
      const double tilted = weights_[k] * scale_ / denominator(k, s);
      sums.first += degree(k) * tilted;
      sums.second += 2 * degree(k) * tilted * tilted;
      sums.third += 8 * degree(k) * tilted * tilted * tilted;
    }
    return sums;
  }

  double value(double s) const {
    double total = 0;
    for (std::size_t k = 0; k < weights_.size(); ++k) {
      total -= 0.5 * degree(k) * std::log(denominator(k, s));
    }
    return total;
  }

 private:
  double degree(std::size_t k) const { return degrees_.empty() ? 1 : degrees_[k]; }
  double denominator(std::size_t k, double s) const {
    const double weight = std::min(weights_[k] * scale_, 1.0);
    return (1 - weight) + weight * s;
  }

  std::span<const double> weights_;
  std::span<const double> degrees_;
  double scale_;
};

}  // namespace

Tail weighted_chi_square_tail(double x, std::span<const double> weights,
                              std::span<const double> degrees) {
  if (weights.empty() || x <= 0) return {};
  const double largest = *std::max_element(weights.begin(), weights.end());
  if (largest <= 0) return {};
  x /= largest;
  if (weights.size() == 1 || std::isinf(x)) {
    return chi_square_tail(x, degrees.empty() ? 1 : degrees[0]);
  }
  const Cumulants cumulants(weights, degrees, largest);

  // Newton's method on 1/K' = 1/x, which is concave in s and nearly linear.
  double s = 1;
  Cumulants::Derivatives at = cumulants.derivatives(s);
  for (int step = 0; step < 200 && std::abs(at.first - x) > 1e-13 * x; ++step) {
    s = std::max(s + 2 * at.first * (at.first / x - 1) / at.second, s / 64);
    at = cumulants.derivatives(s);
  }

  // Barndorff-Nielsen's r*; near the mean its two terms cancel, so their limit is used.
  const double t = (1 - s) / 2;
  const double u = t * std::sqrt(at.second);
  const double skewness = at.third / std::pow(at.second, 1.5);
  if (std::abs(u) < 1e-3) return normal_tail(u + skewness / 6);
  const double w = std::copysign(std::sqrt(2 * (t * x - cumulants.value(s))), t);
  return normal_tail(w + std::log(u / w) / w);
}

}  // namespace causant
