#include "dependence/conditional/column_residuals.hpp"

#include <algorithm>
#include <set>

#include "dependence/conditional/kci.hpp"
#include "dependence/conditional/kernel/adaptive_regression.hpp"
#include "dependence/conditional/kernel/residuals.hpp"
#include "numeric/ranks.hpp"
#include "numeric/scaling.hpp"
#include "numeric/vector_math.hpp"

namespace causant {
namespace {

// A search finishes with one set before it starts the next, so more would only fill memory.
constexpr double kMostCachedBytes = 128e6;

std::vector<std::size_t> as_set(Columns columns) {
  const std::set<std::size_t> distinct(columns.begin(), columns.end());
  return {distinct.begin(), distinct.end()};
}

Matrix centred_values(const ColumnBasis& basis) {
  if (basis.is_categorical()) {
    Matrix contrasts(basis.rows(), basis.size());
    basis.fill(0, contrasts);
    return contrasts;
  }
  const Column& column = basis.column();
  Matrix values(column.kind == Kind::ordinal ? mid_ranks(column.values) : column.values);
  standardise(values.cells());
  return values;
}

Matrix without_exact_fits(Matrix residuals) {
  constexpr double kExact = 1e-12;
  std::size_t kept = 0;
  for (std::size_t k = 0; k < residuals.columns(); ++k) {
    const std::span<const double> left = residuals.column(k);
    if (dot(left, left) < kExact * left.size()) continue;
    if (kept < k) std::ranges::copy(left, residuals.column(kept).begin());
    ++kept;
  }
  residuals.resize_columns(kept);
  return residuals;
}

}  // namespace

ColumnRegressions::ColumnRegressions(const Table& table, double cache_bytes)
    : table_(table),
      columns_(cache_bytes / 4),
      sets_(std::min(cache_bytes / 4, kMostCachedBytes)),
      residuals_(std::min(cache_bytes / 2, kMostCachedBytes)) {}

std::string ColumnRegressions::bound(std::string_view method) {
  return concat(method, " regresses on up to about ", kMostKciTerms,
                " functions of each conditioning set");
}

std::shared_ptr<const ColumnBasis> ColumnRegressions::basis(std::size_t column,
                                                            const Context& context) const {
  return columns_.get(column, [&] { return ColumnBasis(table_.columns()[column], context); });
}

std::shared_ptr<const ColumnResiduals> ColumnRegressions::residuals(std::size_t column,
                                                                    Columns given,
                                                                    const Context& context) const {
  const Positions set = as_set(given);
  return residuals_.get({column, set}, [&] { return regress(column, set, context); });
}

ColumnPtr ColumnRegressions::innovation(std::size_t column, Columns given,
                                        const Context& context) const {
  const auto set = set_for(column, as_set(given), context);
  if (!set) return nullptr;
  AdaptiveRegression regression(*set, context);
  double degrees = 0;
  auto scores = innovation_scores({basis(column, context), context}, regression, degrees, context);
  if (!scores) return table_.columns()[column];
  return scores->empty() ? nullptr : numeric_column(table_[column].name, std::move(*scores));
}

std::shared_ptr<const SetBasis> ColumnRegressions::set_for(std::size_t column,
                                                           const Positions& given,
                                                           const Context& context) const {
  const BasisSize size{kci_rank(table_.rows(), given.size()), 0, true};
  constexpr double kMostAddedTerms = 400;
  double terms = std::max(size.terms, 7 * given.size()) + kMostAddedTerms;
  for (const std::size_t j : given) terms += std::min(table_[j].labels.size(), kMostContrasts);
  context.require_memory(8 * ((4.0 * given.size() + 16) * table_.rows() + 6 * terms * terms),
                         "the regression on given",
                         "raise the limit, or test fewer rows or columns");
  ColumnBases bases;
  for (const std::size_t j : given) {
    bases.push_back(basis(j, context));
    if (bases.back()->determines(*basis(column, context))) return nullptr;
  }
  return sets_.get(given, [&] { return SetBasis(std::move(bases), size, context); });
}

ColumnResiduals ColumnRegressions::regress(std::size_t column, const Positions& given,
                                           const Context& context) const {
  const auto own = basis(column, context);
  if (own->is_categorical())
    context.require_memory(16.0 * own->size() * own->rows(), "the labels' contrasts",
                           "merge labels");
  if (given.empty()) return {centred_values(*own)};
  const auto set = set_for(column, given, context);
  if (!set) return {};
  AdaptiveRegression regression(*set, context);
  Targets left = regression.targets(centred_values(*own));
  const RidgeFit fit = regression.fit(left, left.values.columns());
  regression.for_each_fitted(fit, [&](std::size_t begin, ConstView fitted) {
    for (std::size_t k = 0; k < fitted.columns; ++k)
      add_scaled(fitted.column(k), -1, left.values.column(k).subspan(begin, fitted.rows));
  });
  return {without_exact_fits(std::move(left.values)), fit.degrees};
}

}  // namespace causant
