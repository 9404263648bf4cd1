// ACE alternates the regression of θ(y) on x and of φ(x) on y. When each regression projects on
// splines, that is the power method for their first canonical pair, so its limit is found directly.
#include "dependence/measures/ace.hpp"

#include <cmath>

#include "base/parallel.hpp"
#include "dependence/measures/canonical_pair.hpp"
#include "numeric/blas.hpp"
#include "numeric/grouping.hpp"
#include "numeric/moments.hpp"
#include "numeric/ranks.hpp"

namespace causant {
namespace {

constexpr std::size_t kMostLabels = 256;

// The hat functions of one column, but for the first, which the constant makes redundant. Labels,
// and numbers with no more values than knots, each sit on a knot of their own.
struct Hats {
  Array<double> places;  // Each row's, in knots.
  std::size_t count;

  Hats(const Column& column, std::size_t segments) : count(segments) {
    const Grouping values = group_by_value(column.values);
    if (column.is_categorical() || values.count <= segments + 1) {
      places.assign(values.ids.begin(), values.ids.end());
      count = values.count - 1;
      return;
    }
    places = uniform_scores(column.values);
    for (double& place : places) place *= segments;
  }

  void fill(std::size_t begin, View block) const {
    for (std::size_t k = 0; k < count; ++k) {
      for (std::size_t i = 0; i < block.rows; ++i)
        block(i, k) = std::max(0.0, 1 - std::abs(places[begin + i] - (k + 1.0)));
    }
  }
};

// Columns that span the sums of one function of each column, orthonormal once centred.
Matrix additive_basis(const Table& variable, std::size_t segments, const Context& context) {
  const std::size_t n = variable.rows();
  std::vector<Hats> columns;
  std::size_t width = 0;
  for (const ColumnPtr& column : variable.columns())
    width += columns.emplace_back(*column, segments).count;
  context.require_memory(8.0 * width * (n + 4 * width + 1024), "ace's splines",
                         "ask for fewer segments");
  const auto fill = [&](std::size_t begin, View block) {
    std::size_t next = 0;
    for (const Hats& hats : columns) {
      hats.fill(begin, block.column_range(next, next + hats.count));
      next += hats.count;
    }
  };
  const Matrix weights = whitening(Moments::of(n, width, fill, context).products, width, 1e-10);
  Matrix basis(n, weights.columns());
  parallel_blocks(context, n, 1024, [&](std::size_t begin, std::size_t end) {
    Matrix block(end - begin, width);
    fill(begin, block);
    multiply(block, Op::plain, weights, Op::plain, basis.view().row_range(begin, end));
  });
  return basis;
}

class Ace final : public Measure {
 public:
  explicit Ace(const Settings& settings)
      : segments_(settings.has("segments") ? settings.integer("segments") : 0) {}

  std::string objection(const Table& variable) const override {
    for (const ColumnPtr& column : variable.columns()) {
      if (!column->is_categorical()) continue;
      const std::size_t labels = group_by_value(column->values).count - (column->missing > 0);
      if (labels <= kMostLabels) continue;
      return concat("column ", in_quotes(column->name), " has ", labels, " categories, more than ",
                    kMostLabels, "; cramers_v, mi and hsic take it");
    }
    return {};
  }

  std::unique_ptr<Variable> prepare(const Table& variable, Side /*side*/, Purpose purpose,
                                    const Context& context) const override {
    const double n = variable.rows();
    const double usual = std::min(std::round(1.5 * std::cbrt(n)), n / 6 / variable.width());
    const std::size_t segments = segments_ ? segments_ : std::clamp(usual, 1.0, 24.0);
    auto made =
        std::make_unique<GramVariable>(CentredGram(additive_basis(variable, segments, context),
                                                   detail_for(purpose, false), context),
                                       variable);
    made->notes.set("segments", segments);
    return made;
  }

  std::unique_ptr<Pair> pair(const Variable& x, const Variable& y, const ConstView* cross,
                             const Context& context) const override {
    return canonical_pair(x, y, cross, context);
  }

 private:
  std::size_t segments_;  // 0 when unset.
};

}  // namespace

MeasureMethod ace_method() {
  return {{"ace",
           "Alternating conditional expectations, from 0 to 1: the largest correlation between "
           "sums of splines of the columns' ranks.",
           {{"segments", OptionType::integer, "",
             "How many straight pieces each spline has. Unless set, 1.5 times the cube root of the "
             "rows, up to 24 and to one for every 6 rows.",
             1, 1000}}},
          [](const Settings& settings) -> std::unique_ptr<Measure> {
            return std::make_unique<Ace>(settings);
          }};
}

}  // namespace causant
