#include "causal/functional/direct_lingam.hpp"

#include <algorithm>
#include <cmath>

#include "base/error.hpp"
#include "base/parallel.hpp"
#include "causal/direction/shape.hpp"
#include "causal/functional/lingam_order.hpp"
#include "numeric/blas.hpp"
#include "numeric/distributions.hpp"
#include "numeric/scaling.hpp"
#include "numeric/vector_math.hpp"

namespace causant {
namespace {

// Least squares of the last of some columns on any of the others, by the sweep operator.
class Regression {
 public:
  Regression(const Matrix& correlations, const Nodes& columns)
      : table_(columns.size(), columns.size()), last_(columns.size() - 1) {
    for (std::size_t j = 0; j <= last_; ++j) {
      for (std::size_t i = 0; i <= last_; ++i) table_(i, j) = correlations(columns[i], columns[j]);
    }
    // A term that the earlier ones fix stays out.
    for (std::size_t k = 0; k < last_; ++k) {
      if (table_(k, k) < kNoVariance) continue;
      sweep(k, 1);
      terms_.push_back(k);
    }
  }

  const Nodes& terms() const { return terms_; }
  double coefficient(std::size_t term) const { return table_(term, last_); }
  double unexplained() const { return std::max(table_(last_, last_), kNoVariance); }
  // The logarithm of how many times the residual variance would grow without the term.
  double worth(std::size_t term) const {
    return std::log1p(-coefficient(term) * coefficient(term) / table_(term, term) / unexplained());
  }
  void remove(std::size_t term) {
    sweep(term, -1);
    std::erase(terms_, term);
  }

 private:
  void sweep(std::size_t k, double sign) {
    const Array<double> column(table_.column(k).begin(), table_.column(k).end());
    const double pivot = column[k];
    for (std::size_t j = 0; j <= last_; ++j) {
      add_scaled(column, -column[j] / pivot, table_.column(j));
    }
    for (std::size_t j = 0; j <= last_; ++j) table_(j, k) = table_(k, j) = sign * column[j] / pivot;
    table_(k, k) = -1 / pivot;
  }

  Matrix table_;
  std::size_t last_;
  Nodes terms_;
};

// Removes the weakest term after the first `kept` while it is worth less than `least`.
void prune(Regression& regression, std::size_t kept, double least, const Context& context) {
  while (true) {
    context.check_cancel();
    const Nodes& terms = regression.terms();
    const auto weakest =
        std::ranges::min_element(std::ranges::lower_bound(terms, kept), terms.end(), {},
                                 [&](std::size_t term) { return regression.worth(term); });
    if (weakest == terms.end() || regression.worth(*weakest) > least) return;
    regression.remove(*weakest);
  }
}

// By the test of Jarque and Bera, at 5%.
bool looks_gaussian(Array<double> noise) {
  standardise(noise);
  const double skewness = direction::moment(noise, 3);
  const double excess = direction::moment(noise, 4) - 3;
  return chi_square_tail(noise.size() * (skewness * skewness + excess * excess / 4) / 6, 2).p >
         0.05;
}

// Standardises the column, and returns what its deviation was.
double deviation_removed(std::span<double> column) {
  const auto [low, high] = std::ranges::minmax_element(column);
  const double half_range = *high / 2 - *low / 2;
  standardise(column);
  return *high > *low ? half_range / (*high / 2 - *low / 2) : 0;
}

}  // namespace

LingamFit direct_lingam(ConstView data, const Constraints& knowledge, const Context& context,
                        double penalty) {
  const std::size_t size = data.columns;
  const double n = data.rows;
  if (data.rows < size + 2) {
    fail(Status::bad_data, "data: lingam needs at least ", size + 2, " rows for ", size,
         " columns, but has ", data.rows);
  }
  context.require_memory(8.0 * size * (2 * n + 5 * size), "lingam", "use fewer rows or columns");
  Matrix columns(data);
  std::vector<double> deviations(size);
  for (Node j = 0; j < size; ++j) deviations[j] = deviation_removed(columns.column(j));
  Matrix correlations = cross_product(columns);
  shift_and_scale(correlations.cells(), 0, 1 / n);

  LingamFit fit{lingam_order(columns, knowledge, context), Matrix(size, size, 0.0),
                Matrix(size, size, 0.0)};
  const double cost = penalty * std::log(n) / 2;
  enum class Noise { other, none, gaussian };
  std::vector<Noise> noises(size);
  parallel_for(context, size, [&](std::size_t place) {
    const Node effect = fit.order[place];
    if (deviations[effect] == 0) return;
    Nodes family(fit.order.begin(), fit.order.begin() + place);
    std::erase_if(family, [&](Node cause) { return knowledge.is_forbidden(cause, effect); });
    const auto is_required = [&](Node cause) { return knowledge.is_required(cause, effect); };
    const std::size_t required =
        std::stable_partition(family.begin(), family.end(), is_required) - family.begin();
    family.push_back(effect);
    Regression regression(correlations, family);
    prune(regression, required, 2 * cost / n, context);

    Array<double> noise(columns.column(effect).begin(), columns.column(effect).end());
    for (const std::size_t term : regression.terms()) {
      const Node cause = family[term];
      const double coefficient = regression.coefficient(term);
      fit.coefficients(effect, cause) = coefficient * deviations[effect] / deviations[cause];
      fit.gains(effect, cause) = n / 2 * regression.worth(term) - cost;
      add_scaled(columns.column(cause), -coefficient, noise);
    }
    if (regression.unexplained() <= kNoVariance) {
      noises[effect] = Noise::none;
    } else if (looks_gaussian(std::move(noise))) {
      noises[effect] = Noise::gaussian;
    }
  });
  for (Node j = 0; j < size; ++j) {
    if (noises[j] == Noise::none) fit.exact.push_back(j);
    if (noises[j] == Noise::gaussian) fit.gaussian.push_back(j);
  }
  return fit;
}

}  // namespace causant
