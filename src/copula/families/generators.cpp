// The generators of the Archimedean families.
#include "copula/families/archimedean.hpp"
#include "copula/families/shapes.hpp"

namespace causant::copula {
namespace {

// Nearer to 0 than this, a parameter gives independence to rounding.
constexpr double kNegligible = 1e-17;
// Below this, log(1 + eˣ), 1 - exp(-eˣ) and their kin are eˣ to rounding.
constexpr double kLinear = -38;

double two_less_root(double theta) { return 2 - std::pow(2, 1 / theta); }

// φ = -log u
class Product : public Archimedean {
 public:
  Forward forward(const Batch& u) const override {
    const Batch value = -log(u);
    return {log(value), value};
  }
  Backward backward(const Batch& log_s) const override {
    const Batch s = exp(log_s);
    return {-s, s};
  }
  Batch level(const Batch& log_s) const override { return exp(-exp(log_s)); }
  double tau() const override { return 0; }
};

// φ = |u^-θ - 1|
class Clayton : public Archimedean {
 public:
  explicit Clayton(double theta) : theta_(theta), log_size_(std::log(std::abs(theta))) {}

  Forward forward(const Batch& u) const override {
    const Batch log_u = log(u);
    return {log_gap(log_u * -theta_), affine(log_u, -theta_ - 1, log_size_)};
  }
  Backward backward(const Batch& log_s) const override {
    const Batch base = log_base(log_s);
    const double power = 1 + 1 / theta_;
    const Batch bend = exp(log_s - base) * std::abs(power);
    // Outside the support the slope is 0, and any finite bend will do.
    return {affine(base, -power, -log_size_), theta_ > 0 ? bend : if_below(log_s, 0, bend, 1)};
  }
  Batch level(const Batch& log_s) const override { return exp(log_base(log_s) * (-1 / theta_)); }

  // v^-θ = 1 + u^-θ (p^(-θ / (1 + θ)) - 1)
  Batch solve(Given /*side*/, const Batch& given, const Batch& p) const override {
    return level(scaled_sum(log(given), -theta_, log_gap(log(p) * (-theta_ / (1 + theta_)))));
  }
  double tau() const override { return theta_ / (theta_ + 2); }
  Corners tail_dependence() const override { return {theta_ > 0 ? std::pow(2, -1 / theta_) : 0}; }

 private:
  // log |eˣ - 1|, for x of the sign of θ.
  Batch log_gap(const Batch& x) const { return theta_ > 0 ? x + log1m_exp(-x) : log1m_exp(x); }
  // log(1 ± s)
  Batch log_base(const Batch& log_s) const {
    return theta_ > 0 ? log_sum_exp(log_s, 0) : log1m_exp(log_s);
  }

  double theta_;
  double log_size_;
};

// φ = -log(1 - (1 - u)^θ)
class Joe : public Archimedean {
 public:
  explicit Joe(double theta) : theta_(theta) {}

  Forward forward(const Batch& u) const override {
    const Batch log_rest = log1p(-u);
    const Batch power = log_rest * theta_;
    const Batch value = -log1m_exp(power);
    return {if_below(power, kLinear, power, log(value)),
            affine(log_rest, theta_ - 1, std::log(theta_)) + value};
  }
  Backward backward(const Batch& log_s) const override {
    const Batch s = exp(log_s);
    const Batch rest = log_rest(log_s, s);
    return {affine(rest, 1 / theta_ - 1, -std::log(theta_)) - s,
            scaled_sum(exp(log_s - s - rest), 1 - 1 / theta_, s)};
  }
  Batch level(const Batch& log_s) const override {
    return -expm1(log_rest(log_s, exp(log_s)) * (1 / theta_));
  }
  Corners tail_dependence() const override { return {0, two_less_root(theta_)}; }

 private:
  // log(1 - e⁻ˢ)
  static Batch log_rest(const Batch& log_s, const Batch& s) {
    return if_below(log_s, kLinear, log_s, log1m_exp(-s));
  }

  double theta_;
};

// φ = -log((1 - exp(-θu)) / (1 - exp(-θ)))
class Frank : public Archimedean {
 public:
  explicit Frank(double theta) : theta_(theta), whole_(std::expm1(-theta)) {}

  Forward forward(const Batch& u) const override {
    const Batch power = u * -theta_;
    const Batch log_part = log(abs(expm1(power)));
    // 1 - exp(-φ), which keeps the precision of a small φ.
    const Batch rest = exp(power) * expm1((1 - u) * -theta_) * (1 / whole_);
    const Batch value = if_below(rest, 0.5, -log1p(-rest), std::log(std::abs(whole_)) - log_part);
    return {log(value), power - log_part + std::log(std::abs(theta_))};
  }
  Backward backward(const Batch& log_s) const override {
    const Batch s = exp(log_s);
    const Batch total = base(s);
    return {std::log(-whole_ / theta_) - s - log(total), s / total};
  }
  Batch level(const Batch& log_s) const override {
    const Batch s = exp(log_s);
    return level_of(exp(-s) * whole_, base(s));
  }

  Batch solve(Given /*side*/, const Batch& given, const Batch& p) const override {
    const Batch other = exp(given * -theta_) * (1 - p);
    const Batch total = other + p;
    return level_of(p * whole_ / total, scaled_sum(p, std::exp(-theta_), other) / total);
  }

 private:
  // 1 + (exp(-θ) - 1) e⁻ˢ, from positive terms.
  Batch base(const Batch& s) const { return exp(-theta_ - s) - expm1(-s); }
  // -log(total) / θ, where total = 1 + excess.
  Batch level_of(const Batch& excess, const Batch& total) const {
    return if_below(total, 0.5, log(total), log1p(excess)) * (-1 / theta_);
  }

  double theta_;
  double whole_;  // exp(-θ) - 1
};

// φ = log(1 + (1 - θ)(1 - u) / u)
class AliMikhailHaq : public Archimedean {
 public:
  explicit AliMikhailHaq(double theta) : theta_(theta) {}

  Forward forward(const Batch& u) const override {
    const Batch rest = (1 - u) * (1 - theta_);
    return {log(log1p(rest / u)), std::log1p(-theta_) - log(u) - log(u + rest)};
  }
  Backward backward(const Batch& log_s) const override {
    const Batch s = exp(log_s);
    const Batch decay = expm1(-s) * theta_;
    const Batch base = (1 - theta_) - decay;
    return {scaled_sum(log(base), -2, std::log1p(-theta_) - s), s * (decay + (1 + theta_)) / base};
  }
  Batch level(const Batch& log_s) const override {
    return Batch(1 - theta_) / (expm1(exp(log_s)) + (1 - theta_));
  }

 private:
  double theta_;
};

// φ = φ₀^δ
template <class Base>
class Power : public Archimedean {
 public:
  Power(Base base, double delta, Corners tails)
      : base_(std::move(base)), delta_(delta), tails_(tails) {}

  Forward forward(const Batch& u) const override {
    const Forward inner = base_.forward(u);
    return {inner.log_value * delta_,
            affine(inner.log_value, delta_ - 1, std::log(delta_)) + inner.log_slope};
  }
  Backward backward(const Batch& log_s) const override {
    const Backward inner = base_.backward(log_s * (1 / delta_));
    return {affine(log_s, 1 / delta_ - 1, -std::log(delta_)) + inner.log_slope,
            affine(inner.bend, 1 / delta_, 1 - 1 / delta_)};
  }
  Batch level(const Batch& log_s) const override { return base_.level(log_s * (1 / delta_)); }
  double tau() const override { return 1 - (1 - base_.tau()) / delta_; }
  Corners tail_dependence() const override { return tails_; }

 private:
  Base base_;
  double delta_;
  Corners tails_;
};

// φ = exp(δ φ_Joe) - 1
class JoeClayton : public Archimedean {
 public:
  JoeClayton(double theta, double delta) : joe_(theta), delta_(delta) {}

  Forward forward(const Batch& u) const override {
    const Forward inner = joe_.forward(u);
    const Batch log_power = inner.log_value + std::log(delta_);
    const Batch power = exp(log_power);
    return {if_below(log_power, kLinear, log_power, power + log1m_exp(-power)),
            inner.log_slope + power + std::log(delta_)};
  }
  Backward backward(const Batch& log_s) const override {
    const Batch log_base = log_sum_exp(log_s, 0);
    const Batch log_log = log_of_log(log_s, log_base);
    const Backward inner = joe_.backward(log_log - std::log(delta_));
    const Batch log_share = log_s - log_base;
    return {inner.log_slope - log_base - std::log(delta_),
            inner.bend * exp(log_share - log_log) + exp(log_share)};
  }
  Batch level(const Batch& log_s) const override {
    return joe_.level(log_of_log(log_s, log_sum_exp(log_s, 0)) - std::log(delta_));
  }
  Corners tail_dependence() const override {
    return {std::pow(2, -1 / delta_), joe_.tail_dependence().upper};
  }

 private:
  // log log(1 + s)
  static Batch log_of_log(const Batch& log_s, const Batch& log_base) {
    return if_below(log_s, kLinear, log_s, log(log_base));
  }

  Joe joe_;
  double delta_;
};

// φ = φ_Joe(δu) - φ_Joe(δ)
class JoeFrank : public Archimedean {
 public:
  JoeFrank(double theta, double delta)
      : joe_(theta), theta_(theta), delta_(delta), log_offset_(joe_.forward(delta).log_value[0]) {}

  Forward forward(const Batch& u) const override {
    // φ = log(1 + ((1 - δu)^θ - (1 - δ)^θ) / (1 - (1 - δu)^θ))
    const Batch log_rest = log1p(u * -delta_);
    const Batch power = log_rest * theta_;
    const Batch log_part = log1m_exp(power);
    const Batch log_odds =
        power + log1m_exp(log1p((1 - u) * (delta_ / (1 - delta_))) * -theta_) - log_part;
    return {if_below(log_odds, kLinear, log_odds, log(log_sum_exp(log_odds, 0))),
            affine(log_rest, theta_ - 1, std::log(theta_ * delta_)) - log_part};
  }
  Backward backward(const Batch& log_s) const override {
    const Batch shifted = log_sum_exp(log_s, log_offset_);
    const Backward inner = joe_.backward(shifted);
    return {inner.log_slope - std::log(delta_), inner.bend * exp(log_s - shifted)};
  }
  Batch level(const Batch& log_s) const override {
    return joe_.level(log_sum_exp(log_s, log_offset_)) * (1 / delta_);
  }

 private:
  Joe joe_;
  double theta_;
  double delta_;
  double log_offset_;
};

template <class Base>
PairPtr power_of(Base base, double delta, Corners tails) {
  return std::make_shared<Power<Base>>(std::move(base), delta, tails);
}

}  // namespace

PairPtr ali_mikhail_haq(double theta) {
  return theta == 1 ? clayton(1) : std::make_shared<AliMikhailHaq>(theta);
}

PairPtr clayton(double theta) {
  if (std::abs(theta) < kNegligible) return independence();
  return theta == -1 ? lower_frechet() : std::make_shared<Clayton>(theta);
}

PairPtr frank(double theta) {
  return std::abs(theta) < kNegligible ? independence() : std::make_shared<Frank>(theta);
}

PairPtr gumbel(double theta) { return power_of(Product(), theta, {0, two_less_root(theta)}); }

PairPtr joe(double theta) { return std::make_shared<Joe>(theta); }

PairPtr bb1(double theta, double delta) {
  if (theta < kNegligible) return gumbel(delta);
  return power_of(Clayton(theta), delta, {std::pow(2, -1 / (theta * delta)), two_less_root(delta)});
}

PairPtr bb6(double theta, double delta) {
  return power_of(Joe(theta), delta, {0, two_less_root(theta * delta)});
}

PairPtr bb7(double theta, double delta) {
  return delta < kNegligible ? joe(theta) : std::make_shared<JoeClayton>(theta, delta);
}

PairPtr bb8(double theta, double delta) {
  if (delta < kNegligible) return independence();
  return delta == 1 ? joe(theta) : std::make_shared<JoeFrank>(theta, delta);
}

}  // namespace causant::copula
