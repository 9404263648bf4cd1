// Cubic polynomials in every column and every pair, on the values (sums, products) and on their
// normal scores (ratios, powers, monotone maps); and forward selection for longer sums.
#include <algorithm>
#include <cmath>
#include <numeric>

#include "base/parallel.hpp"
#include "jobs/checks/relations.hpp"
#include "numeric/blas.hpp"
#include "numeric/grouping.hpp"
#include "numeric/moments.hpp"
#include "numeric/ranks.hpp"
#include "numeric/scaling.hpp"
#include "numeric/vector_math.hpp"

namespace causant {
namespace {

using Positions = std::vector<std::size_t>;

constexpr std::size_t kDegree = 3;
constexpr std::size_t kMostSummands = 8;
constexpr std::size_t kRowsPerTerm = 4;
// For normal errors at the limit, the ratio of root errors is 0.01^¼ = 0.32.
constexpr double kMostRootError = 0.4;

// Every column on one scale. Missing cells are NaN.
Matrix scaled(const Table& table, bool as_scores) {
  Matrix matrix(table.rows(), table.width(), NAN);
  for (std::size_t j = 0; j < table.width(); ++j) {
    const Array<Row> rows = table.select({&j, 1}).complete_rows();
    Array<double> values = take_rows(table[j], rows)->values;
    if (as_scores) values = normal_scores(values);
    standardise(values);
    for (std::size_t i = 0; i < rows.size(); ++i) matrix(rows[i], j) = values[i];
  }
  return matrix;
}

Matrix part_of(const Matrix& matrix, std::span<const Row> rows, Columns columns) {
  Matrix part(rows.size(), columns.size());
  for (std::size_t k = 0; k < columns.size(); ++k) {
    for (std::size_t i = 0; i < rows.size(); ++i) part(i, k) = matrix(rows[i], columns[k]);
  }
  centre_columns(part);
  return part;
}

// The products of up to `degree` of the columns, centred.
Matrix monomials(const Matrix& inputs, std::size_t degree) {
  Matrix terms = inputs;
  Positions last_factor(inputs.columns());
  std::iota(last_factor.begin(), last_factor.end(), 0);
  for (std::size_t power = 1, term = 0; power < degree; ++power) {
    for (const std::size_t end = terms.columns(); term < end; ++term) {
      for (std::size_t k = last_factor[term]; k < inputs.columns(); ++k) {
        terms.resize_columns(terms.columns() + 1);
        multiply_elements(terms.column(term), inputs.column(k), terms.column(last_factor.size()));
        last_factor.push_back(k);
      }
    }
  }
  centre_columns(terms);
  return terms;
}

// A few outliers can hold nearly all of a variance, so the typical error must be small too.
bool is_typically_close(std::span<const double> target, std::span<const double> errors) {
  Array<double> sorted(target.begin(), target.end());
  sort_values(sorted);
  double error = 0;
  double spread = 0;
  for (std::size_t i = 0; i < target.size(); ++i) {
    error += std::sqrt(std::abs(errors[i]));
    spread += std::sqrt(std::abs(target[i] - sorted[sorted.size() / 2]));
  }
  return error <= kMostRootError * spread;
}

// Regresses each target on the inputs' monomials, in the rows where none of them is missing.
void add_close_fits(const Table& table, const Matrix& scale, const Positions& inputs,
                    const Positions& targets, std::size_t degree, Fits& fits) {
  const Array<Row> rows = side_by_side(table.select(inputs), table.select(targets)).complete_rows();
  if (targets.empty() || rows.empty()) return;
  const Matrix terms = monomials(part_of(scale, rows, inputs), degree);
  if (rows.size() < kRowsPerTerm * (terms.columns() + 1)) {
    if (degree > 1) add_close_fits(table, scale, inputs, targets, degree - 1, fits);
    return;
  }
  const Matrix weights = whitening(cross_product(terms), terms.columns(), 1e-13);
  if (weights.columns() == 0) return;
  const Matrix values = part_of(scale, rows, targets);
  const Matrix loadings = cross_product(weights, cross_product(terms, values));
  const double inflation = (rows.size() - 1.0) / (rows.size() - 1.0 - weights.columns());
  for (std::size_t k = 0; k < targets.size(); ++k) {
    const double total = dot(values.column(k), values.column(k));
    const double share = inflation * (1 - dot(loadings.column(k), loadings.column(k)) / total);
    if (!(share <= kMostUnexplained)) continue;
    Array<double> errors(values.column(k).begin(), values.column(k).end());
    const Matrix slopes = product(weights, loadings.view().column_range(k, k + 1));
    multiply_vector(terms, Op::plain, slopes.cells(), errors, -1, 1);
    if (is_typically_close(values.column(k), errors)) {
      fits.push_back({targets[k], inputs, std::max(share, 0.0), true});
    }
  }
}

void add_polynomial_fits(const Table& table, const Matrix& scale, const Positions& inputs,
                         const Positions& targets, Fits& fits) {
  Positions complete;
  for (const std::size_t target : targets) {
    if (target == inputs.front() || target == inputs.back()) continue;
    if (table[target].missing == 0) {
      complete.push_back(target);
    } else {
      add_close_fits(table, scale, inputs, {target}, kDegree, fits);
    }
  }
  add_close_fits(table, scale, inputs, complete, kDegree, fits);
}

// Forward selection, by Cholesky steps on the products. Empty unless the target is nearly fixed.
Positions summands_of(const Matrix& products, std::size_t target) {
  const std::size_t width = products.rows();
  std::vector<double> variance(width);
  for (std::size_t j = 0; j < width; ++j) variance[j] = products(j, j);
  std::vector<double> shared(products.column(target).begin(), products.column(target).end());
  Matrix steps(width, kMostSummands);
  Positions chosen;
  while (variance[target] > kMostUnexplained * products(target, target)) {
    const auto gain = [&](std::size_t j) {
      const bool is_usable = j != target && variance[j] > 1e-10 * products(j, j);
      return is_usable ? shared[j] * shared[j] / variance[j] : 0;
    };
    std::size_t best = 0;
    for (std::size_t j = 1; j < width; ++j) best = gain(j) > gain(best) ? j : best;
    if (gain(best) == 0 || chosen.size() == kMostSummands) return {};
    const std::span<double> step = steps.column(chosen.size());
    std::copy_n(products.column(best).begin(), width, step.begin());
    for (std::size_t k = 0; k < chosen.size(); ++k) {
      add_scaled(steps.column(k), -steps(best, k), step);
    }
    shift_and_scale(step, 0, 1 / std::sqrt(variance[best]));
    add_squares(step, -1, variance);
    add_scaled(step, -step[target], shared);
    chosen.push_back(best);
  }
  std::sort(chosen.begin(), chosen.end());
  return chosen;
}

void add_sums(const Table& table, const Matrix& values, const Positions& targets,
              const Context& context, Fits& fits) {
  const Array<Row> rows = table.complete_rows();
  if (rows.empty()) return;
  Positions all(table.width());
  std::iota(all.begin(), all.end(), 0);
  const Matrix products = cross_product(part_of(values, rows, all));
  for (const std::size_t target : targets) {
    context.check_cancel();
    Positions inputs = summands_of(products, target);
    if (inputs.size() < 2) continue;
    add_close_fits(table, values, inputs, {target}, 1, fits);
    // An early choice may have become needless.
    for (const std::size_t input : Positions(inputs)) {
      Positions fewer = inputs;
      std::erase(fewer, input);
      const std::size_t before = fits.size();
      if (!fewer.empty()) add_close_fits(table, values, fewer, {target}, 1, fits);
      if (fits.size() > before) inputs = fewer;
    }
  }
}

}  // namespace

Fits find_smooth_fits(const Table& table, bool with_pairs, const Context& context) {
  Positions targets;
  for (std::size_t j = 0; j < table.width(); ++j) {
    if (is_many_valued(table[j], group_by_value(table[j].values))) targets.push_back(j);
  }
  if (targets.empty()) return {};
  const Matrix values = scaled(table, false);
  const Matrix scores = scaled(table, true);
  std::vector<Fits> by_first(table.width());
  const auto fit_from = [&](std::size_t first) {
    for (std::size_t second = first; second < (with_pairs ? table.width() : first + 1); ++second) {
      context.check_cancel();
      const Positions inputs = second == first ? Positions{first} : Positions{first, second};
      add_polynomial_fits(table, values, inputs, targets, by_first[first]);
      add_polynomial_fits(table, scores, inputs, targets, by_first[first]);
    }
  };
  parallel_for(context, table.width(), fit_from, "looking for derived columns");
  Fits fits;
  for (const Fits& part : by_first) fits.insert(fits.end(), part.begin(), part.end());
  add_sums(table, values, targets, context, fits);
  return fits;
}

}  // namespace causant
