#include "dependence/two_sample/hotelling.hpp"

#include <algorithm>
#include <cmath>

#include "dependence/null/lattice.hpp"
#include "numeric/blas.hpp"
#include "numeric/moments.hpp"
#include "numeric/ranks.hpp"
#include "numeric/scaling.hpp"
#include "numeric/vector_math.hpp"

namespace causant::two_samples {
namespace {

void require_numbers(const Table& table) {
  for (const ColumnPtr& column : table.columns()) {
    if (!column->is_categorical() || column->labels.size() <= 2) continue;
    fail(Status::bad_data, "hotelling compares means, but column ", in_quotes(column->name),
         " has more than two labels; chi_square compares categories");
  }
}

// Centred orthonormal columns that span those of the table.
Matrix orthonormal_columns(const Table& table, const Context& context) {
  constexpr double kCollinear = 1e-12;
  context.require_memory(24.0 * table.width() * (table.rows() + table.width()), "hotelling",
                         "mmd and energy need no covariance matrix");
  Matrix numbers(table.rows(), table.width());
  for (std::size_t j = 0; j < table.width(); ++j) {
    const Column& column = table[j];
    std::ranges::copy(column.kind == Kind::ordinal ? mid_ranks(column.values) : column.values,
                      numbers.column(j).begin());
    standardise(numbers.column(j));
  }
  // The second round restores what ill conditioning cost the first.
  for (int round = 0; round < 2; ++round)
    numbers = product(numbers, whitening(cross_product(numbers), table.width(), kCollinear));
  return numbers;
}

// Pillai's V = tr(between · total⁻¹). For two samples T² = (N - 2) V / (1 - V).
class Hotelling final : public LabelContrast {
 public:
  Hotelling(const Samples& samples, const Context& context)
      : LabelContrast(samples), basis_(transposed(orthonormal_columns(samples.rows, context))) {
    if (samples.size() < rank() + samples.count()) {
      fail(Status::bad_data, "hotelling needs at least ", samples.rows.width() + samples.count(),
           " rows for ", samples.rows.width(), " columns, but there are ", samples.size(),
           "; mmd and energy take any number of columns");
    }
    trace_ = score() / samples.size();
  }

  double value() const override {
    if (samples_.count() > 2) return trace_;
    return is_deterministic() ? HUGE_VAL : (samples_.size() - 2) * trace_ / (1 - trace_);
  }

  // The normal theory needs means of many comparable terms: the product of the kurtoses of the rows
  // (Mardia's, scaled to 3 for normal rows) and of the labels must be small beside N.
  bool analytic_holds() const override {
    const double total = samples_.size();
    double squared_leverages = 0;
    for (std::size_t row = 0; row < samples_.size(); ++row)
      squared_leverages += std::pow(dot(basis_.column(row), basis_.column(row)), 2);
    const double kurtosis = 3 * total * squared_leverages / (rank() * (rank() + 2.0));
    const double imbalance = total / std::ranges::min(samples_.sizes) - 1;
    return !is_too_discrete(total, samples_.run_ends.size() <= 3) &&
           kurtosis * imbalance < 0.1 * total;
  }

  // Exact for two normal samples; for more, Pillai's approximation.
  Verdict analytic(const Context& /*context*/) const override {
    const auto [fewer, more] = std::minmax<double>({1.0 * rank(), samples_.count() - 1.0});
    return {beta_tail(is_deterministic() ? 1 : trace_ / fewer, fewer * more / 2,
                      fewer * (samples_.size() - 1 - more) / 2),
            "analytic"};
  }

  void describe(Result& result) const override {
    result.set("pillai_trace", trace_);
    result.set("rank", rank());
    if (is_deterministic()) {
      result.warn("the columns tell the samples apart exactly: the difference is deterministic");
    }
  }

 private:
  std::size_t rank() const { return basis_.rows(); }
  bool is_deterministic() const {
    return trace_ > (1 - 1e-14) * std::min(rank(), samples_.count() - 1);
  }

  double score_of(Labels labels) const override {
    Matrix sums(rank(), samples_.count(), 0.0);
    for (std::size_t row = 0; row < labels.size(); ++row) {
      for (std::size_t j = 0; j < rank(); ++j) sums(j, labels[row]) += basis_(j, row);
    }
    double trace = 0;
    for (std::size_t g = 0; g < samples_.count(); ++g)
      trace += dot(sums.column(g), sums.column(g)) / samples_.sizes[g];
    return trace * samples_.size();
  }

  Matrix basis_;  // One column for each row.
  double trace_ = 0;
};

}  // namespace

Method hotelling_method() {
  return {{"hotelling",
           "Hotelling's T² (Pillai's trace for more samples): a difference in means only. It "
           "assumes equal covariances."},
          [](const Samples& samples, const Settings&, bool,
             const Context& context) -> std::unique_ptr<Contrast> {
            require_numbers(samples.rows);
            if (samples.rows.is_constant()) return nullptr;
            return std::make_unique<Hotelling>(samples, context);
          }};
}

}  // namespace causant::two_samples
