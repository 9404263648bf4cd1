#include "dependence/measures/correlation.hpp"

#include <cmath>

#include "dependence/null/linear.hpp"
#include "numeric/grouping.hpp"
#include "numeric/ranks.hpp"
#include "numeric/scaling.hpp"
#include "numeric/vector_math.hpp"

namespace causant {
namespace {

struct Standardised final : Variable {
  Matrix values;
  MarginShape shape;

  Standardised(Array<double> numbers, Purpose purpose) : values(std::move(numbers)) {
    standardise(values.cells());
    if (purpose == Purpose::test) shape = MarginShape(values.cells());
  }

  const Matrix* features() const override { return &values; }
  double bytes() const override { return values.bytes(); }
};

class CorrelationPair final : public Pair {
 public:
  CorrelationPair(const Standardised& x, const Standardised& y, const ConstView* cross)
      : x_(x),
        y_(y),
        rows_(x.values.rows()),
        r_(std::clamp((cross ? (*cross)(0, 0) : dot(x.values.cells(), y.values.cells())) / rows_,
                      -1.0, 1.0)) {}

  double value() const override { return r_; }
  double effect() const override { return std::abs(r_); }
  double score() const override { return std::abs(r_); }

  std::vector<double> scores(std::span<const Pairing> pairings,
                             const Context& context) const override {
    std::vector<double> scores;
    for (const Pairing pairing : pairings) {
      context.check_cancel();
      double products = 0;
      for (Row row = 0; row < x_.values.rows(); ++row)
        products += x_.values(row, 0) * y_.values(partner(pairing, row), 0);
      scores.push_back(std::abs(products) / rows_);
    }
    return scores;
  }

  // Student's test: r² ~ Beta(½, (n - 2) / 2).
  Tail analytic_tail() const override { return beta_tail(r_ * r_, 0.5, (rows_ - 2) / 2); }
  bool analytic_holds() const override { return normal_tail_holds(x_.shape, y_.shape); }
  double tail_bound() const override { return 1 / std::max(1.0, (rows_ - 1) * r_ * r_); }

 private:
  const Standardised& x_;
  const Standardised& y_;
  double rows_;
  double r_;
};

class Correlation final : public Measure {
 public:
  explicit Correlation(bool of_ranks) : of_ranks_(of_ranks) {}

  std::string objection(const Table& variable) const override {
    return objection_to_unordered(variable);
  }

  std::unique_ptr<Variable> prepare(const Table& variable, Side /*side*/, Purpose purpose,
                                    const Context& /*context*/) const override {
    const Column& column = variable[0];
    const bool is_ranked = of_ranks_ || column.kind == Kind::ordinal;
    return std::make_unique<Standardised>(is_ranked ? mid_ranks(column.values) : column.values,
                                          purpose);
  }

  std::unique_ptr<Pair> pair(const Variable& x, const Variable& y, const ConstView* cross,
                             const Context& /*context*/) const override {
    return std::make_unique<CorrelationPair>(static_cast<const Standardised&>(x),
                                             static_cast<const Standardised&>(y), cross);
  }

 private:
  bool of_ranks_;
};

template <bool kOfRanks>
std::unique_ptr<Measure> make(const Settings& /*settings*/) {
  return std::make_unique<Correlation>(kOfRanks);
}

}  // namespace

std::string objection_to_unordered(const Table& variable) {
  constexpr std::string_view kRemedy = "; dcor, hsic and rdc take it";
  if (variable.width() > 1) return concat("it has ", variable.width(), " columns", kRemedy);
  const Column& column = variable[0];
  if (!column.is_categorical()) return {};
  const std::size_t labels = group_by_value(column.values).count - (column.missing > 0);
  if (labels <= 2) return {};
  return concat("column ", in_quotes(column.name), " has ", labels, " categories in no order",
                kRemedy);
}

MeasureMethod pearson_method() {
  return {{"pearson", "Linear correlation, from -1 to 1.", {}}, make<false>, "fisher_z"};
}

MeasureMethod spearman_method() {
  return {{"spearman", "Correlation of the ranks, from -1 to 1.", {}}, make<true>};
}

}  // namespace causant
