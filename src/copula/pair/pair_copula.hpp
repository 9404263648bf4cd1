// A copula of two variables.
#pragma once

#include <memory>
#include <vector>

#include "base/model/fields.hpp"
#include "numeric/batch/batch.hpp"

namespace causant::copula {

// The interior of the unit interval, where densities and h-functions are evaluated.
inline constexpr double kSmallest = 1e-300;
inline constexpr double kLargest = 1 - 0x1p-53;
inline Batch interior(const Batch& u) { return clamp(u, kSmallest, kLargest); }

// Where to write each value that is wanted.
struct Wanted {
  Batch* cdf = nullptr;
  Batch* log_density = nullptr;
  Batch* h1 = nullptr;  // P(V <= v | U = u)
  Batch* h2 = nullptr;  // P(U <= u | V = v)
};

enum class Given { first, second };

// The limit of P(both within t of the corner) / t.
struct Corners {
  double lower = 0;
  double upper = 0;
  double low_high = 0;  // U near 0 and V near 1.
  double high_low = 0;
};

class PairCopula;
using PairPtr = std::shared_ptr<const PairCopula>;

class PairCopula {
 public:
  virtual ~PairCopula() = default;

  // On the closed square, with the exact values on its sides.
  void evaluate(const Batch& u, const Batch& v, const Wanted& wanted) const;
  Batch invert(Given side, const Batch& given, const Batch& p) const;

  // The same in the interior, where results may leave their range by rounding.
  virtual void compute(const Batch& u, const Batch& v, const Wanted& wanted) const = 0;
  // The other variable's quantile at p, when the one on `side` is `given`.
  virtual Batch solve(Given side, const Batch& given, const Batch& p) const;

  virtual bool has_density() const { return true; }
  virtual double tau() const;
  virtual double spearman() const;
  virtual Corners tail_dependence() const { return {}; }
};

// A pair copula that has a name, and can be saved.
class NamedCopula : public PairCopula {
 public:
  virtual std::string name() const = 0;
  virtual int rotation() const { return 0; }
  virtual std::span<const double> parameters() const { return {}; }
  // The effective number, for one that is not parametric.
  virtual double parameter_count() const { return parameters().size(); }
  virtual void save(Fields& fields) const = 0;

  // Whether it depends on the variables that its edge is conditioned on.
  virtual bool is_conditional() const { return false; }
  // If so, the copula of each lane, at these levels of those variables.
  virtual PairPtr at(std::span<const Batch> /*conditions*/) const { return nullptr; }
  // And its Kendall's τ there, with the posterior standard deviation.
  virtual void local_tau(std::span<const Batch> /*conditions*/, Batch& /*mean*/,
                         Batch& /*deviation*/) const {}
};
using NamedPtr = std::shared_ptr<const NamedCopula>;

// The x in (0, 1) where cdf(x, p, density) reaches `p`. A density of NaN means bisection.
template <class Cdf>
Batch invert_cdf(const Batch& p, const Cdf& cdf) {
  // On the scale of log odds most conditional distributions are nearly straight.
  const auto log_odds = [](const Batch& x) { return log(x / (1 - x)); };
  const auto level = [](const Batch& x) {
    const Batch odds = exp(-abs(x));
    const Batch tail = odds / (1 + odds);
    return interior(if_below(x, 0, tail, 1 - tail));
  };
  const Batch target = log_odds(p);
  return level(find_roots(-691, 37, target, [&](const Batch& x, Batch& value, Batch& slope) {
    const Batch u = level(x);
    cdf(u, value, slope);
    const Batch reached = clamp(value, 0, 1);
    slope = slope * u * (1 - u) / (reached * (1 - reached));
    value = log_odds(reached) - target;
  }));
}

}  // namespace causant::copula
