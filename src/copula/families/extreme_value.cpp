// C(u, v) = exp(-(x + y) A(t)), with x = -log u, y = -log v, t = y / (x + y) and Pickands' A.
#include "copula/families/shapes.hpp"
#include "numeric/batch/normal.hpp"
#include "numeric/batch/quadrature.hpp"

namespace causant::copula {
namespace {

// Pickands' function by its tangent at t, whose ends a = A - t A' and b = A + (1 - t) A' keep their
// precision where A is nearly straight. A = (1 - t) a + t b.
struct Tangent {
  Batch log_a;
  Batch log_b;
  Batch log_turn;  // log da/dr = log t²(1 - t) A'', with r = log(x / y).
};

class ExtremeValue : public PairCopula {
 protected:
  virtual Tangent tangent(const Batch& r) const = 0;
  // The t near which A turns most sharply.
  virtual double knee() const { return 0.5; }

 private:
  void compute(const Batch& u, const Batch& v, const Wanted& wanted) const override {
    const Batch x = -log(u);
    const Batch y = -log(v);
    const Tangent at = tangent(log(x / y));
    const Batch log_cdf = -(x * exp(at.log_a) + y * exp(at.log_b));
    if (wanted.cdf) *wanted.cdf = exp(log_cdf);
    if (wanted.log_density) {
      *wanted.log_density =
          log_cdf + x + y + log_sum_exp(at.log_a + at.log_b, at.log_turn - log(y));
    }
    if (wanted.h1) *wanted.h1 = exp(log_cdf + x + at.log_a);
    if (wanted.h2) *wanted.h2 = exp(log_cdf + y + at.log_b);
  }

  // ∫ formula(A, a b) dt
  template <class Formula>
  double over_t(const Formula& formula) const {
    const auto integrand = [&](const Batch& nodes) {
      const Batch t = interior(nodes);
      const Tangent at = tangent(log((1 - t) / t));
      return formula((1 - t) * exp(at.log_a) + t * exp(at.log_b), exp(at.log_a + at.log_b));
    };
    return integral(integrand, 0, knee()) + integral(integrand, knee(), 1);
  }
  double tau() const override {
    return 1 - over_t([](const Batch& pickands, const Batch& ends) {
             return ends / (pickands * pickands);
           });
  }
  double spearman() const override {
    return over_t([](const Batch& pickands, const Batch& /*ends*/) {
             return Batch(12) / ((1 + pickands) * (1 + pickands));
           }) -
           3;
  }
  Corners tail_dependence() const override {
    const Tangent middle = tangent(0);
    return {0, 2 - std::exp(middle.log_a[0]) - std::exp(middle.log_b[0])};
  }
};

// A = 1 - (t^-θ + (1 - t)^-θ)^(-1/θ)
class Galambos : public ExtremeValue {
 public:
  explicit Galambos(double theta) : theta_(theta) {}

 private:
  Tangent tangent(const Batch& r) const override {
    const double power = 1 + 1 / theta_;
    // log(1 - (1 + e^q)^-power)
    const auto end = [&](const Batch& q) {
      return if_below(q, -100, q + std::log(power), log1m_exp(log_sum_exp(q, 0) * -power));
    };
    const Batch q = r * theta_;
    return {end(q), end(-q), affine(log_sum_exp(q, 0), -1 - power, std::log1p(theta_)) + q};
  }

  double theta_;
};

// a = Φ(1/θ + θr/2) and b = Φ(1/θ - θr/2)
class HuslerReiss : public ExtremeValue {
 public:
  explicit HuslerReiss(double theta) : theta_(theta) {}

 private:
  Tangent tangent(const Batch& r) const override {
    const Batch z = affine(r, theta_ / 2, 1 / theta_);
    return {normal_log_cdf(z), normal_log_cdf(affine(r, -theta_ / 2, 1 / theta_)),
            affine(z * z, -0.5, std::log(theta_ / 2) - kLogRootTwoPi)};
  }

  double theta_;
};

// A = (1 - α)(1 - t) + (1 - β) t + ((α (1 - t))^γ + (β t)^γ)^(1/γ)
class Tawn : public ExtremeValue {
 public:
  Tawn(double alpha, double beta, double gamma) : alpha_(alpha), beta_(beta), gamma_(gamma) {}

 private:
  Tangent tangent(const Batch& r) const override {
    const Batch q = (r + std::log(alpha_ / beta_)) * gamma_;
    const Batch log_second = -log_sum_exp(q, 0);
    const Batch first = affine(-log_sum_exp(-q, 0), 1 - 1 / gamma_, std::log(alpha_));
    const Batch second = affine(log_second, 1 - 1 / gamma_, std::log(beta_));
    return {log_sum_exp(first, std::log1p(-alpha_)), log_sum_exp(second, std::log1p(-beta_)),
            first + log_second + std::log(gamma_ - 1)};
  }
  double knee() const override { return alpha_ / (alpha_ + beta_); }

  double alpha_, beta_, gamma_;
};

// A = 1 - min(α (1 - t), β t), whose kink puts mass on the curve u^α = v^β.
class MarshallOlkin : public ExtremeValue {
 public:
  MarshallOlkin(double alpha, double beta) : alpha_(alpha), beta_(beta) {}

 private:
  Tangent tangent(const Batch& r) const override {
    const double kink = std::log(beta_ / alpha_);
    return {if_below(r, kink, std::log1p(-alpha_), 0), if_below(r, kink, 0, std::log1p(-beta_)),
            -INFINITY};
  }
  double knee() const override { return alpha_ / (alpha_ + beta_); }
  bool has_density() const override { return false; }

  double alpha_, beta_;
};

}  // namespace

PairPtr galambos(double theta) {
  // Dependence falls as 2^(-1/θ).
  return theta < 1e-3 ? independence() : std::make_shared<Galambos>(theta);
}

PairPtr husler_reiss(double theta) {
  return theta < 1e-3 ? independence() : std::make_shared<HuslerReiss>(theta);
}

PairPtr tawn(double alpha, double beta, double gamma) {
  if (std::min(alpha, beta) < 1e-100) return independence();
  return std::make_shared<Tawn>(alpha, beta, gamma);
}

PairPtr marshall_olkin(double alpha, double beta) {
  if (std::min(alpha, beta) < 1e-100) return independence();
  return alpha + beta == 2 ? upper_frechet() : std::make_shared<MarshallOlkin>(alpha, beta);
}

}  // namespace causant::copula
