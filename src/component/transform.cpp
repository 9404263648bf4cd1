#include "component/transform.hpp"

#include "base/model/saved_result.hpp"
#include "learn/finite_outputs.hpp"

namespace causant::component {
namespace {

constexpr std::int64_t kVersion = 1;

// The rows of operations().
enum class Operation { components, components_y, inverse, reconstruct };

Operation operation_of(const Transform& transform, std::string_view name) {
  if (name.empty()) return Operation::components;
  const auto operation = static_cast<Operation>(
      &method_named(operations(), name, "operation of a transform") - operations().data());
  if (operation == Operation::components_y && !transform.y)
    fail(Status::invalid_argument, "only cca has components of y");
  if (operation >= Operation::inverse && !transform.decoder) {
    fail(Status::invalid_argument, "these components cannot be mapped back; those of linear pca, ",
         "autoencoder, fast_ica, kernel_ica and pls can");
  }
  return operation;
}

// Calls visit(column, place) for each number of a row, in the order of the fitted table.
template <class Visit>
void for_each_number(const Inputs& inputs, const Visit& visit) {
  for (const InputColumn& column : inputs.columns()) {
    for (std::size_t k = 0; k < column.width(); ++k) visit(column, column.first + k);
  }
}

std::vector<std::string> names_as_fitted(const Inputs& inputs) {
  const std::vector<std::string> laid_out = inputs.number_names();
  std::vector<std::string> names;
  for_each_number(inputs,
                  [&](const InputColumn&, std::size_t place) { names.push_back(laid_out[place]); });
  return names;
}

double quantile_of(double level, const InputColumn& column) {
  const std::vector<double>& levels = column.levels;
  const std::size_t above = std::ranges::upper_bound(levels, level) - levels.begin();
  if (above == 0 || above == levels.size()) return column.knots[above - (above > 0)];
  return std::lerp(column.knots[above - 1], column.knots[above],
                   (level - levels[above - 1]) / (levels[above] - levels[above - 1]));
}

Matrix in_data_units(const Inputs& inputs, ConstView numbers) {
  Matrix values(numbers.rows, numbers.columns);
  std::size_t next = 0;
  for_each_number(inputs, [&](const InputColumn& column, std::size_t place) {
    std::ranges::transform(numbers.column(place), values.column(next++).begin(), [&](double value) {
      return column.knots.empty() ? value / column.scale + column.centre
                                  : quantile_of(value, column);
    });
  });
  require_finite(values, "a restored value");
  return values;
}

// Numbers by components, with each row multiplied or divided by its column's scale.
Grid<double> rescaled(const Inputs& inputs, ConstView matrix, bool divides) {
  Grid<double> grid{{}, matrix.columns};
  for_each_number(inputs, [&](const InputColumn& column, std::size_t place) {
    for (std::size_t j = 0; j < matrix.columns; ++j)
      grid.cells.push_back(divides ? matrix(place, j) / column.scale
                                   : matrix(place, j) * column.scale);
  });
  return grid;
}

void describe_side(const Projection& side, std::string_view suffix, Result& result) {
  const Inputs& inputs = side.features.inputs();
  result.set(concat("names", suffix), names_as_fitted(inputs));
  if (side.is_linear())
    result.set(concat("weights", suffix), rescaled(inputs, side.weights, false));
}

}  // namespace

const std::vector<MethodInfo>& operations() {
  static const std::vector<MethodInfo> table = {
      {"components", "The components of each row."},
      {"components_y", "The canonical variates of rows of y."},
      {"inverse", "The rows that these components stand for."},
      {"reconstruct", "Each row, from its own components."}};
  return table;
}

Transform Transform::load(const SavedModel& saved) {
  saved.expect(kKind, kVersion);
  const Fields& body = saved.body;
  Transform loaded{Projection::load(body.part("x")), {}, {}, load_result(body.part("report"))};
  if (body.has("y")) loaded.y = Projection::load(body.part("y"));
  if (body.has("decoder")) loaded.decoder = Projection::load(body.part("decoder"));
  const std::size_t count = loaded.x.outputs();
  if (loaded.y && loaded.y->outputs() != count)
    fail_damaged("its sides have unequal numbers of components");
  if (const std::optional<Projection>& decoder = loaded.decoder) {
    const Inputs& reads = decoder->features.inputs();
    if (reads.names() != component_names(count) ||
        std::ranges::any_of(reads.columns(), &InputColumn::is_categorical) ||
        decoder->outputs() != loaded.x.features.inputs().width()) {
      fail_damaged("its decoder does not fit its components");
    }
  }
  return loaded;
}

SavedModel Transform::save() const {
  SavedModel saved{std::string(kKind), kVersion, {}};
  saved.body.set("x", std::vector{x.save()});
  if (y) saved.body.set("y", std::vector{y->save()});
  if (decoder) saved.body.set("decoder", std::vector{decoder->save()});
  saved.body.set("report", std::vector{save_result(report)});
  return saved;
}

Result Transform::describe() const {
  Result result = report;
  result.set("components", x.outputs());
  describe_side(x, "", result);
  if (y) describe_side(*y, "_y", result);
  if (decoder && decoder->is_linear())
    result.set("loadings", rescaled(x.features.inputs(), transposed(decoder->weights), true));
  return result;
}

std::vector<std::string> Transform::output_names(std::string_view operation) const {
  return operation_of(*this, operation) >= Operation::inverse ? names_as_fitted(x.features.inputs())
                                                              : component_names(x.outputs());
}

Matrix Transform::apply(const Table& table, std::string_view name, const Options& options) const {
  const Operation operation = operation_of(*this, name);
  const Settings none(options, {}, "applying a transform");
  const Projection& first = operation == Operation::components_y ? *y
                            : operation == Operation::inverse    ? *decoder
                                                                 : x;
  Options common = options;
  if (first.features.kernel().settled().as_option().calls_back ||
      x.features.kernel().settled().as_option().calls_back) {
    common.values["threads"] = std::int64_t{1};  // A callback runs on the caller's thread.
  }
  const Context context(common);
  const Table matched = first.features.inputs().matched(table, "data");
  return for_complete_rows(matched, "data", context, [&](const Table& rows) {
    Matrix values = first.apply(rows, context);
    if (operation == Operation::reconstruct)
      values = decoder->apply(component_table(values), context);
    return operation >= Operation::inverse ? in_data_units(x.features.inputs(), values) : values;
  });
}

}  // namespace causant::component
