// A convex combination of pair copulas.
#include "copula/families/shapes.hpp"
#include "numeric/batch/quadrature.hpp"

namespace causant::copula {
namespace {

class Mixture : public PairCopula {
 public:
  Mixture(std::vector<PairPtr> components, std::vector<double> weights)
      : components_(std::move(components)), weights_(std::move(weights)) {}

 private:
  void compute(const Batch& u, const Batch& v, const Wanted& wanted) const override {
    Batch cdf, log_density, h1, h2;
    const auto start = [](Batch* total, double empty, Batch& part) -> Batch* {
      if (!total) return nullptr;
      *total = empty;
      return &part;
    };
    const Wanted parts = {start(wanted.cdf, 0, cdf),
                          start(wanted.log_density, -INFINITY, log_density),
                          start(wanted.h1, 0, h1), start(wanted.h2, 0, h2)};
    for (std::size_t k = 0; k < weights_.size(); ++k) {
      components_[k]->compute(u, v, parts);
      if (wanted.cdf) *wanted.cdf = scaled_sum(cdf, weights_[k], *wanted.cdf);
      if (wanted.log_density) {
        *wanted.log_density = log_sum_exp(log_density + std::log(weights_[k]), *wanted.log_density);
      }
      if (wanted.h1) *wanted.h1 = scaled_sum(h1, weights_[k], *wanted.h1);
      if (wanted.h2) *wanted.h2 = scaled_sum(h2, weights_[k], *wanted.h2);
    }
  }

  bool has_density() const override {
    return std::ranges::all_of(components_, &PairCopula::has_density);
  }

  template <class Property>
  double mean_of(const Property& property) const {
    double total = 0;
    for (std::size_t k = 0; k < weights_.size(); ++k)
      total += weights_[k] * property(*components_[k]);
    return total;
  }
  double spearman() const override {
    return mean_of([](const PairCopula& part) { return part.spearman(); });
  }
  Corners tail_dependence() const override {
    const auto corner = [&](double Corners::*which) {
      return mean_of([&](const PairCopula& part) { return part.tail_dependence().*which; });
    };
    return {corner(&Corners::lower), corner(&Corners::upper), corner(&Corners::low_high),
            corner(&Corners::high_low)};
  }

  // Where two components put mass on one curve, ∬ h1 h2 miscounts it. τ = 4 E[C(U, V)] - 1 does
  // not.
  double tau() const override {
    if (has_density()) return PairCopula::tau();
    static const QuadratureRule rule = tanh_sinh_rule(96);
    return mean_of([&](const PairCopula& part) {
             double total = 0;
             for (std::size_t k = 0; k < rule.nodes.size(); ++k) {
               const Batch u = interior(rule.nodes[k]);
               const auto at_quantile = [&](const Batch& p) {
                 Batch cdf;
                 evaluate(u, part.invert(Given::first, u, p), {.cdf = &cdf});
                 return cdf;
               };
               total += rule.weights[k] * integral(at_quantile, 0, 1);
             }
             return 4 * total;
           }) -
           1;
  }

  std::vector<PairPtr> components_;
  std::vector<double> weights_;
};

}  // namespace

PairPtr mixture(std::vector<PairPtr> components, std::vector<double> weights) {
  return std::make_shared<Mixture>(std::move(components), std::move(weights));
}

}  // namespace causant::copula
