#include "copula/pair/pair_copula.hpp"

#include "numeric/batch/quadrature.hpp"

namespace causant::copula {
namespace {

// `inside` where 0 < x < 1, and x itself at the ends.
Batch with_ends(const Batch& inside, const Batch& x) {
  return if_below(x, 0x1p-1074, x, if_below(x, 1, clamp(inside, 0, 1), x));
}

// Over the unit square, cut along the diagonals, where strong dependence puts its ridges.
template <class Integrand>
double square_integral(const Integrand& integrand) {
  static const QuadratureRule rule = tanh_sinh_rule(48);
  double total = 0;
  for (std::size_t k = 0; k < rule.nodes.size(); ++k) {
    const double near = rule.nodes[k] / 2;
    for (const double u : {near, 1 - near}) {
      const auto across = [&](const Batch& v) { return integrand(interior(u), interior(v)); };
      total += rule.weights[k] / 2 *
               (integral(across, 0, near) + integral(across, near, 1 - near) +
                integral(across, 1 - near, 1));
    }
  }
  return total;
}

}  // namespace

void PairCopula::evaluate(const Batch& u, const Batch& v, const Wanted& wanted) const {
  compute(interior(u), interior(v), wanted);
  if (wanted.cdf) {
    const Batch most = min(u, v);
    *wanted.cdf = min(max(*wanted.cdf, clamp(most - (1 - max(u, v)), 0, 1)), most);
  }
  if (wanted.h1) *wanted.h1 = with_ends(*wanted.h1, v);
  if (wanted.h2) *wanted.h2 = with_ends(*wanted.h2, u);
}

Batch PairCopula::invert(Given side, const Batch& given, const Batch& p) const {
  return with_ends(solve(side, interior(given), interior(p)), p);
}

Batch PairCopula::solve(Given side, const Batch& given, const Batch& p) const {
  return invert_cdf(p, [&](const Batch& x, Batch& reached, Batch& density) {
    Batch* log_density = has_density() ? &density : nullptr;
    if (side == Given::first) {
      compute(given, x, {.log_density = log_density, .h1 = &reached});
    } else {
      compute(x, given, {.log_density = log_density, .h2 = &reached});
    }
    density = log_density ? exp(density) : NAN;
  });
}

double PairCopula::tau() const {
  return 1 - 4 * square_integral([&](const Batch& u, const Batch& v) {
               Batch h1;
               Batch h2;
               compute(u, v, {.h1 = &h1, .h2 = &h2});
               return h1 * h2;
             });
}

double PairCopula::spearman() const {
  // E[UV] = ∬ u P(V > v | u)
  return 3 - 12 * square_integral([&](const Batch& u, const Batch& v) {
               Batch h1;
               compute(u, v, {.h1 = &h1});
               return u * h1;
             });
}

}  // namespace causant::copula
