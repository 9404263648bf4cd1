// The families that are given directly by their distribution functions.
#include "copula/families/shapes.hpp"

namespace causant::copula {
namespace {

class Independence : public PairCopula {
  void compute(const Batch& u, const Batch& v, const Wanted& wanted) const override {
    if (wanted.cdf) *wanted.cdf = u * v;
    if (wanted.log_density) *wanted.log_density = 0;
    if (wanted.h1) *wanted.h1 = v;
    if (wanted.h2) *wanted.h2 = u;
  }
  Batch solve(Given /*side*/, const Batch& /*given*/, const Batch& p) const override { return p; }
  double tau() const override { return 0; }
  double spearman() const override { return 0; }
};

// V = U, or V = 1 - U.
class FrechetBound : public PairCopula {
 public:
  explicit FrechetBound(double sign) : sign_(sign) {}

 private:
  Batch partner(const Batch& u) const { return sign_ > 0 ? u : 1 - u; }
  void compute(const Batch& u, const Batch& v, const Wanted& wanted) const override {
    if (wanted.cdf) *wanted.cdf = sign_ > 0 ? min(u, v) : clamp(u + v - 1, 0, 1);
    if (wanted.h1) *wanted.h1 = if_below(v - partner(u), 0, 0, 1);
    if (wanted.h2) *wanted.h2 = if_below(u - partner(v), 0, 0, 1);
  }
  Batch solve(Given /*side*/, const Batch& given, const Batch& /*p*/) const override {
    return partner(given);
  }
  bool has_density() const override { return false; }
  double tau() const override { return sign_; }
  double spearman() const override { return sign_; }
  Corners tail_dependence() const override {
    return sign_ > 0 ? Corners{1, 1} : Corners{0, 0, 1, 1};
  }

  double sign_;
};

class FarlieGumbelMorgenstern : public PairCopula {
 public:
  explicit FarlieGumbelMorgenstern(double theta) : theta_(theta) {}

 private:
  Batch tilt(const Batch& u) const { return affine(u, -2 * theta_, theta_); }
  void compute(const Batch& u, const Batch& v, const Wanted& wanted) const override {
    if (wanted.cdf) *wanted.cdf = u * v * affine((1 - u) * (1 - v), theta_, 1);
    if (wanted.log_density) *wanted.log_density = log1p(tilt(u) * affine(v, -2, 1));
    if (wanted.h1) *wanted.h1 = v * (1 + tilt(u) * (1 - v));
    if (wanted.h2) *wanted.h2 = u * (1 + tilt(v) * (1 - u));
  }
  Batch solve(Given /*side*/, const Batch& given, const Batch& p) const override {
    const Batch a = tilt(given);
    return 2 * p / (1 + a + sqrt(clamp((1 + a) * (1 + a) - 4 * a * p, 0, 4)));
  }
  double tau() const override { return 2 * theta_ / 9; }
  double spearman() const override { return theta_ / 3; }

  double theta_;
};

class Plackett : public PairCopula {
 public:
  explicit Plackett(double theta) : theta_(theta) {}

 private:
  void compute(const Batch& u, const Batch& v, const Wanted& wanted) const override {
    const double eta = theta_ - 1;
    const Batch apart = u * (1 - v) + v * (1 - u);
    const Batch sum = affine(u + v, eta, 1);
    // sum² - 4 θ η u v, from terms of one sign.
    const Batch square = eta < 0
                             ? scaled_sum(u * v, -4 * theta_ * eta, sum * sum)
                             : scaled_sum((u - v) * (u - v), eta * eta, affine(apart, 2 * eta, 1));
    const Batch root = sqrt(square);
    if (wanted.cdf) {
      *wanted.cdf = if_below(sum, 0, (sum - root) * (0.5 / eta), 2 * theta_ * u * v / (sum + root));
    }
    if (wanted.log_density) {
      *wanted.log_density = log(affine(apart, theta_ * eta, theta_) / (square * root));
    }
    // ½ (1 - lead / root), where root² - lead² = 4 θ x (1 - x).
    const auto conditional = [&](const Batch& x) {
      const Batch lead = scaled_sum(x, -2 * theta_, sum);
      const Batch tail = 2 * theta_ * x * (1 - x) / (root * (root + abs(lead)));
      return if_below(lead, 0, 1 - tail, tail);
    };
    if (wanted.h1) *wanted.h1 = conditional(v);
    if (wanted.h2) *wanted.h2 = conditional(u);
  }

  double theta_;
};

// With k = 1 / (1 - θ), m = min(u, v) and M = max(u, v): m + mᵏ (Mᵏ - M¹⁻ᵏ) / (2k - 1).
class Raftery : public PairCopula {
 public:
  explicit Raftery(double theta) : theta_(theta) {}

 private:
  void compute(const Batch& u, const Batch& v, const Wanted& wanted) const override {
    const double k = 1 / (1 - theta_);
    const double span = 2 * k - 1;
    const Batch least = min(u, v);
    const Batch log_most = log(max(u, v));
    const Batch log_ratio = log(least) - log_most;
    const Batch gap = exp(log_ratio * (k - 1)) * expm1(log_most * span) * (1 / span);
    const Batch log_rise =
        log_sum_exp(affine(log_most, span, std::log(k / span)), std::log((k - 1) / span));
    if (wanted.cdf) *wanted.cdf = least * (1 + gap);
    if (wanted.log_density) {
      *wanted.log_density = affine(log_ratio, k - 1, std::log(k)) + log_rise - log_most;
    }
    if (!wanted.h1 && !wanted.h2) return;
    const Batch given_least = affine(gap, k, 1);
    const Batch given_most = exp(scaled_sum(log_ratio, k, log_rise));
    if (wanted.h1) *wanted.h1 = if_below(u - v, 0, given_least, given_most);
    if (wanted.h2) *wanted.h2 = if_below(v - u, 0, given_least, given_most);
  }
  double tau() const override { return 2 * theta_ / (3 - theta_); }
  double spearman() const override { return theta_ * (4 - 3 * theta_) / std::pow(2 - theta_, 2); }
  Corners tail_dependence() const override { return {2 * theta_ / (1 + theta_)}; }

  double theta_;
};

}  // namespace

PairPtr independence() { return std::make_shared<Independence>(); }
PairPtr upper_frechet() { return std::make_shared<FrechetBound>(1); }
PairPtr lower_frechet() { return std::make_shared<FrechetBound>(-1); }

PairPtr farlie_gumbel_morgenstern(double theta) {
  return std::make_shared<FarlieGumbelMorgenstern>(theta);
}

PairPtr plackett(double theta) {
  return theta == 0 ? lower_frechet() : std::make_shared<Plackett>(theta);
}

PairPtr raftery(double theta) {
  if (theta < 1e-15) return independence();
  return theta == 1 ? upper_frechet() : std::make_shared<Raftery>(theta);
}

}  // namespace causant::copula
