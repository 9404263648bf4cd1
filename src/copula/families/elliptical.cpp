// The Gaussian and Student pair copulas.
#include <mutex>
#include <numbers>
#include <optional>

#include "copula/families/shapes.hpp"
#include "numeric/batch/normal.hpp"
#include "numeric/batch/student.hpp"

namespace causant::copula {
namespace {

using std::numbers::pi;

class Elliptical : public PairCopula {
 protected:
  explicit Elliptical(double rho) : rho_(rho), rest_((1 - rho) * (1 + rho)) {}

  // With ρ = cos φ, dC/dφ = -survival(Q) / 2π, where Q is the quadratic form of the scores x and y,
  // and survival is that of Q. This integrates from the nearer Fréchet bound.
  template <class Survival>
  Batch cdf(const Batch& u, const Batch& v, const Batch& x, const Batch& y,
            const Survival& survival) const {
    static const QuadratureRule rule = tanh_sinh_rule(160);
    const double sign = rho_ < 0 ? -1 : 1;
    const double angle = std::acos(std::abs(rho_));
    const Batch gap = scaled_sum(y, -sign, x);
    const Batch square = gap * gap;
    const Batch cross = x * y * (2 * sign);
    Batch sum = 0;
    for (std::size_t k = 0; k < rule.nodes.size(); ++k) {
      const double sine = std::sin(angle * rule.nodes[k]);
      const double cosine = std::cos(angle * rule.nodes[k]);
      const Batch form = scaled_sum(square, 1 / (sine * sine), cross * (1 / (1 + cosine)));
      sum = scaled_sum(survival(form), rule.weights[k], sum);
    }
    return scaled_sum(sum, -sign * angle / (2 * pi), sign > 0 ? min(u, v) : clamp(u + v - 1, 0, 1));
  }
  double tau() const override { return 2 / pi * std::asin(rho_); }

  double rho_;
  double rest_;  // 1 - ρ²
};

class Gaussian : public Elliptical {
 public:
  explicit Gaussian(double rho) : Elliptical(rho) {}

 private:
  void compute(const Batch& u, const Batch& v, const Wanted& wanted) const override {
    const Batch x = normal_quantile(u);
    const Batch y = normal_quantile(v);
    const double scale = 1 / std::sqrt(rest_);
    const Batch residual = scaled_sum(x, -rho_, y) * scale;
    if (wanted.cdf) {
      const bool is_smooth = rho_ >= 0 && rho_ < 0.95;
      *wanted.cdf = is_smooth ? from_independence(u * v, x, y)
                              : cdf(u, v, x, y, [](const Batch& form) { return exp(form * -0.5); });
    }
    if (wanted.log_density) {
      *wanted.log_density = affine(y * y - residual * residual, 0.5, std::log(scale));
    }
    if (wanted.h1) *wanted.h1 = normal_cdf(residual);
    if (wanted.h2) *wanted.h2 = normal_cdf(scaled_sum(y, -rho_, x) * scale);
  }

  // The same integral from ρ = 0, which needs a fifth of the nodes.
  Batch from_independence(const Batch& product, const Batch& x, const Batch& y) const {
    static const QuadratureRule rule = gauss_legendre_rule(32);
    const double angle = std::asin(rho_);
    const Batch squares = (x * x + y * y) * -0.5;
    const Batch cross = x * y;
    Batch sum = 0;
    for (std::size_t k = 0; k < rule.nodes.size(); ++k) {
      const double rho = std::sin(angle * rule.nodes[k]);
      sum = scaled_sum(exp(scaled_sum(cross, rho, squares) * (1 / (1 - rho * rho))),
                       rule.weights[k], sum);
    }
    return scaled_sum(sum, angle / (2 * pi), product);
  }

  Batch solve(Given /*side*/, const Batch& given, const Batch& p) const override {
    return normal_cdf(
        scaled_sum(normal_quantile(given), rho_, normal_quantile(p) * std::sqrt(rest_)));
  }
  double spearman() const override { return 6 / pi * std::asin(rho_ / 2); }
};

class Student : public Elliptical {
 public:
  Student(double rho, double degrees) : Elliptical(rho), degrees_(degrees), margin_(degrees) {}

 private:
  // A likelihood never needs it. To throw through std::call_once, the C library must allocate.
  const StudentT& conditional() const {
    const std::lock_guard lock(making_);
    if (!conditional_) conditional_.emplace(degrees_ + 1);
    return *conditional_;
  }
  // The conditional scale of the other score.
  Batch spread(const Batch& x) const { return sqrt((x * x + degrees_) * (rest_ / (degrees_ + 1))); }

  void compute(const Batch& u, const Batch& v, const Wanted& wanted) const override {
    const Batch x = margin_.quantile(u);
    const Batch y = margin_.quantile(v);
    const Batch residual = scaled_sum(x, -rho_, y);
    if (wanted.cdf) {
      *wanted.cdf = cdf(u, v, x, y, [&](const Batch& form) {
        return exp(log1p(form * (1 / degrees_)) * (-degrees_ / 2));
      });
    }
    if (wanted.log_density) {
      const Batch form = scaled_sum(residual * residual, 1 / rest_, x * x);
      *wanted.log_density = affine(log1p(clamp(form * (1 / degrees_), 0, 1e308)),
                                   -(degrees_ + 2) / 2, -std::log(2 * pi * std::sqrt(rest_))) -
                            margin_.log_density(x) - margin_.log_density(y);
    }
    if (wanted.h1) *wanted.h1 = conditional().cdf(residual / spread(x));
    if (wanted.h2) *wanted.h2 = conditional().cdf(scaled_sum(y, -rho_, x) / spread(y));
  }

  Batch solve(Given /*side*/, const Batch& given, const Batch& p) const override {
    const Batch x = margin_.quantile(given);
    return margin_.cdf(scaled_sum(x, rho_, conditional().quantile(p) * spread(x)));
  }

  Corners tail_dependence() const override {
    const auto at = [&](double rho) {
      return 2 * conditional().cdf(-std::sqrt((degrees_ + 1) * (1 - rho) / (1 + rho)))[0];
    };
    return {at(rho_), at(rho_), at(-rho_), at(-rho_)};
  }

  double degrees_;
  StudentT margin_;
  mutable std::mutex making_;
  mutable std::optional<StudentT> conditional_;
};

PairPtr frechet_bound(double rho) { return rho > 0 ? upper_frechet() : lower_frechet(); }

}  // namespace

PairPtr gaussian(double rho) {
  return std::abs(rho) == 1 ? frechet_bound(rho) : std::make_shared<Gaussian>(rho);
}

PairPtr student(double rho, double degrees) {
  return std::abs(rho) == 1 ? frechet_bound(rho) : std::make_shared<Student>(rho, degrees);
}

}  // namespace causant::copula
