#include "dependence/conditional/linear_features.hpp"

#include "base/error.hpp"
#include "numeric/grouping.hpp"
#include "numeric/ranks.hpp"
#include "numeric/scaling.hpp"
#include "numeric/vector_math.hpp"

namespace causant {
namespace {

constexpr std::size_t kMostLabels = 1000;

class Encoder {
 public:
  explicit Encoder(const Column& column) : values_(column.values) {
    if (column.is_categorical()) {
      labels_ = group_by_value(column.values);
      if (labels_.count > kMostLabels) {
        fail(Status::bad_data, "column ", in_quotes(column.name), " has ", labels_.count,
             " categories, and a linear test takes at most ", kMostLabels);
      }
    } else if (column.kind == Kind::ordinal) {
      scores_ = normal_scores(column.values);
    } else {
      scale_ = exact_scale_for(largest_magnitude(column.values));
    }
  }

  std::size_t width() const { return labels_.count ? labels_.count - 1 : 1; }

  void fill(std::size_t begin, View block) const {
    if (labels_.count) {
      for (std::size_t j = 0; j < block.columns; ++j) {
        for (std::size_t i = 0; i < block.rows; ++i) block(i, j) = labels_.ids[begin + i] == j + 1;
      }
      return;
    }
    // Measured from the first value, a large offset costs no digits.
    const double* values = scores_.empty() ? values_.data() : scores_.data();
    const double scale = scale_;
    const double origin = values[0] * scale;
    for (std::size_t i = 0; i < block.rows; ++i) block(i, 0) = values[begin + i] * scale - origin;
  }

 private:
  std::span<const double> values_;
  Array<double> scores_;
  Grouping labels_;
  double scale_ = 1;
};

}  // namespace

LinearFeatures linear_features(const Table& table, const Context& context) {
  std::vector<Encoder> encoders;
  std::vector<std::size_t> starts = {0};
  for (const ColumnPtr& column : table.columns()) {
    context.check_cancel();
    starts.push_back(starts.back() + encoders.emplace_back(*column).width());
  }
  const std::size_t width = starts.back();
  context.require_memory(32.0 * width * width, concat("correlating ", width, " features"),
                         "use fewer columns or categories");
  const auto fill = [&](std::size_t begin, View block) {
    for (std::size_t j = 0; j < encoders.size(); ++j) {
      encoders[j].fill(begin, block.column_range(starts[j], starts[j + 1]));
    }
  };
  Moments moments = Moments::of(table.rows(), width, fill, context);
  return {std::move(starts), std::move(moments)};
}

}  // namespace causant
