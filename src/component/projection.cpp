#include "component/projection.hpp"

#include "base/parallel.hpp"
#include "learn/finite_outputs.hpp"
#include "learn/saved_matrix.hpp"
#include "numeric/blas.hpp"
#include "numeric/narrow_products.hpp"
#include "numeric/vector_math.hpp"

namespace causant::component {
namespace {

// An exact fit of low rank gives most of the fitted rows no weight, and those cost nothing here.
Matrix kernel_sums(const RowFeatures& features, ConstView weights, const Table& matched,
                   const Context& context) {
  constexpr std::size_t kBlockRows = 224;
  constexpr std::size_t kSide = 96;
  const Array<double> squares = row_squared_norms(weights);
  Array<Row> used;
  for (std::size_t row = 0; row < weights.rows; ++row) {
    if (squares[row] > 0) used.push_back(row);
  }
  const Matrix anchors = gather_rows(features.anchors(), used);
  // Products with a few columns are fastest in fours.
  Matrix own(used.size(), block_count(weights.columns, 4) * 4, 0.0);
  copy(gather_rows(weights, used), own);
  Matrix sums(matched.rows(), own.columns(), 0.0);
  const auto add_block = [&](std::size_t begin, std::size_t end) {
    Matrix numbers(end - begin, anchors.columns());
    features.inputs().fill(matched, begin, numbers);
    Matrix storage(end - begin, kSide);
    for (std::size_t first = 0; first < used.size(); first += kSide) {
      context.check_cancel();
      const std::size_t last = std::min(used.size(), first + kSide);
      const View tile = storage.view().column_range(0, last - first);
      features.kernel().fill(numbers, anchors.view().row_range(first, last), tile, context);
      add_product(tile, own.view().row_range(first, last), sums.view().row_range(begin, end));
    }
  };
  parallel_blocks(context, matched.rows(), kBlockRows, add_block, "rows");
  sums.resize_columns(weights.columns);
  return sums;
}

}  // namespace

Projection Projection::centred(RowFeatures features, Matrix weights,
                               std::span<const double> means) {
  std::vector<double> offsets(weights.columns());
  multiply_vector(weights, Op::transposed, means, offsets);
  return {std::move(features), std::move(weights), std::move(offsets)};
}

Projection Projection::load(const Fields& saved) {
  Projection loaded{RowFeatures(saved.part("features")), {}, saved.numbers<double>("offsets")};
  if (loaded.offsets.empty()) fail_damaged("it has no components");
  loaded.weights = load_matrix(saved, "weights", loaded.features.count(), loaded.offsets.size());
  return loaded;
}

Fields Projection::save() const {
  Fields saved;
  saved.set("features", std::vector{features.save()});
  saved.set("weights", saved_cells(weights));
  saved.set("offsets", offsets);
  return saved;
}

Matrix Projection::apply(const Table& matched, const Context& context) const {
  context.require_memory(8.0 * matched.rows() * outputs(), "the outputs", "pass fewer rows");
  Matrix values = features.map() == RowFeatures::Map::exact
                      ? kernel_sums(features, weights, matched, context)
                      : features.project(matched, weights, context);
  for (std::size_t j = 0; j < outputs(); ++j) shift_and_scale(values.column(j), -offsets[j], 1);
  require_finite(values, "a component");
  return values;
}

std::vector<std::string> component_names(std::size_t count) {
  std::vector<std::string> names(count);
  for (std::size_t j = 0; j < count; ++j) names[j] = concat("component_", j + 1);
  return names;
}

Table component_table(ConstView components) {
  std::vector<ColumnPtr> columns;
  for (std::string& name : component_names(components.columns)) {
    const std::span<const double> values = components.column(columns.size());
    columns.push_back(numeric_column(std::move(name), {values.begin(), values.end()}));
  }
  return Table(std::move(columns));
}

}  // namespace causant::component
