#include "dependence/measures/canonical_pair.hpp"

#include <cmath>

#include "numeric/moments.hpp"

namespace causant {
namespace {

class CanonicalPair final : public GramPair {
 public:
  CanonicalPair(const Variable& x, const Variable& y, ConstView cross, const Context& context)
      : GramPair(x, y, &cross, false, context),
        largest_(cross.rows * cross.columns > 0 ? canonical_correlations(cross).front() : 0) {}

  double value() const override { return largest_; }

  // What exceeds the largest correlation that so many features reach by chance (Wachter's edge).
  double effect() const override {
    const auto angle = [](const Variable& variable) {
      const Matrix& features = *variable.features();
      return std::asin(std::sqrt(std::min(1.0, features.columns() / (features.rows() - 1.0))));
    };
    const double room = std::pow(std::max(0.0, std::cos(angle(x_) + angle(y_))), 2);
    return room > 1e-9 ? std::sqrt(std::max(0.0, 1 - (1 - largest_ * largest_) / room)) : 0;
  }

  std::optional<double> corrected_correlation() const override { return {}; }

 private:
  double largest_;
};

}  // namespace

std::unique_ptr<Pair> canonical_pair(const Variable& x, const Variable& y, const ConstView* cross,
                                     const Context& context) {
  if (cross) return std::make_unique<CanonicalPair>(x, y, *cross, context);
  return std::make_unique<CanonicalPair>(
      x, y, paired_cross_product(*x.features(), *y.features(), {}, context), context);
}

}  // namespace causant
