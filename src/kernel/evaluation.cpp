#include "kernel/evaluation.hpp"

#include <algorithm>
#include <array>
#include <utility>

#include "base/parallel.hpp"
#include "numeric/vector_math.hpp"

namespace causant {
namespace {

constexpr std::size_t kSide = 256;

// The call's options and the kernel, checked as any kernel method's are.
struct Call {
  Call(const Kernel& kernel, const Table& x, Options given, const OptionSpecs& specs = {})
      : options(with_kernel(kernel, std::move(given), specs)), context(options) {
    check(x, "x");
  }

  static Options with_kernel(const Kernel& kernel, Options options, const OptionSpecs& specs) {
    const Settings checked(options, specs, "a kernel's call");
    options.values["kernel"] = kernel.as_option();
    return options;
  }

  // Each row has its place in the output, so none can be dropped.
  void check(const Table& table, std::string_view argument) const {
    if (table.rows() == 0) fail(Status::bad_data, argument, " is empty");
    if (context.drops_missing() && table.has_missing()) {
      fail(Status::bad_data, argument,
           " has missing cells, and a kernel's call cannot drop their rows");
    }
    table.refuse_missing(argument);
  }

  Options options;
  Context context;
};

// Columns match by name where both tables have the same names, and otherwise by position.
Table in_order_of(const Table& x, const Table& y) {
  const std::vector<std::string> names = x.names();
  if (names == y.names() || !std::ranges::is_permutation(names, y.names())) return y;
  std::vector<std::size_t> positions;
  positions.reserve(names.size());
  for (const std::string& name : names) positions.push_back(y.position(name, "y"));
  return y.select(positions);
}

// On the rows of x, and then those of y.
Gram pooled_gram(const Kernel& kernel, const Table& x, const Table* y, const Call& call) {
  const BoundKernel on_x(kernel, x, Reading::values, false, call.context);
  if (!y) return on_x.gram(call.context);
  call.check(*y, "the second table");
  return BoundKernel(on_x.settled(), stacked(std::array{x, in_order_of(x, *y)}), Reading::values,
                     true, call.context)
      .gram(call.context);
}

void scatter(ConstView block, std::ptrdiff_t row, std::ptrdiff_t column, StridedMatrix out) {
  for (std::size_t j = 0; j < block.columns; ++j) {
    double* start = out.data + row * out.row_stride +
                    (column + static_cast<std::ptrdiff_t>(j)) * out.column_stride;
    for (std::ptrdiff_t i = 0; const double cell : block.column(j))
      start[i++ * out.row_stride] = cell;
  }
}

// Calls visit(tile, first row of x, first row of y). The tiles of one run of y come in order.
template <class Visit>
void for_each_cross_tile(const Gram& gram, std::size_t x_rows, const Context& context,
                         const Visit& visit) {
  const std::size_t y_start = gram.size() > x_rows ? x_rows : 0;
  const auto strip = [&](std::size_t begin, std::size_t end) {
    Matrix storage(kSide, end - begin);
    for (std::size_t row = 0; row < x_rows; row += kSide) {
      context.check_cancel();
      const View tile = storage.view().row_range(0, std::min(kSide, x_rows - row));
      gram.fill(row, gram, y_start + begin, tile);
      visit(tile, row, begin);
    }
  };
  parallel_blocks(context, gram.size() - y_start, kSide, strip, "evaluating the kernel");
}

}  // namespace

OptionSpecs evaluation_options() { return {feature_options().back()}; }

DescribedKernel fit_kernel(const Kernel& kernel, const Table& x, const Options& options) {
  const Call call(kernel, x, options);
  const BoundKernel bound(kernel, x, Reading::values, false, call.context);
  DescribedKernel fitted{bound.settled()};
  bound.describe(fitted.notes);
  return fitted;
}

void write_gram(const Kernel& kernel, const Table& x, const Table* y, const Options& options,
                StridedMatrix out) {
  const Call call(kernel, x, options);
  for_each_cross_tile(pooled_gram(kernel, x, y, call), x.rows(), call.context,
                      [&](ConstView tile, std::size_t row, std::size_t column) {
                        scatter(tile, row, column, out);
                      });
}

void write_embedding(const Kernel& kernel, const Table& x, const Table& at, const Options& options,
                     StridedMatrix out) {
  const Call call(kernel, x, options);
  Matrix means(at.rows(), 1, 0.0);
  for_each_cross_tile(pooled_gram(kernel, x, &at, call), x.rows(), call.context,
                      [&](ConstView tile, std::size_t /*row*/, std::size_t column) {
                        for (std::size_t j = 0; j < tile.columns; ++j)
                          means(column + j, 0) += sum(tile.column(j)) / x.rows();
                      });
  scatter(means, 0, 0, out);
}

void write_features(const Kernel& kernel, const Table& x, std::size_t count, bool only_means,
                    const Options& options, StridedMatrix out) {
  constexpr std::size_t kBlockRows = 504;
  Call call(kernel, x, options, evaluation_options());
  const Context& context = call.context;
  call.options.values["features"] = static_cast<std::int64_t>(count);
  const KernelChoice choice(
      Settings(call.options, kernel_options() + feature_options(), "features"));
  const BoundKernel bound(kernel, x, Reading::values, true, context);
  Matrix nystrom;
  BoundKernel::Fill fill = [&](std::size_t begin, View block) {
    copy(nystrom.view().row_range(begin, begin + block.rows),
         block.column_range(0, nystrom.columns()));
    for (std::size_t j = nystrom.columns(); j < count; ++j) std::ranges::fill(block.column(j), 0.0);
  };
  if (const std::optional<Directions> directions = choice.directions()) {
    for (const ColumnPtr& column : x.columns()) {
      if (column->kind == Kind::continuous) continue;
      fail(Status::bad_data, "x: column ", in_quotes(column->name), " is ", kind_name(column->kind),
           ", so its features would depend on the other rows; feature_map=nystrom takes it");
    }
    fill = bound.random_features(count, *directions, context);
  } else {
    nystrom = choice.features(bound, x, context);
  }

  Matrix sums(count, only_means ? block_count(x.rows(), 16 * kBlockRows) : 0, 0.0);
  const bool is_in_place =
      !only_means && out.row_stride == 1 && std::cmp_greater_equal(out.column_stride, x.rows());
  const auto share = [&](std::size_t start, std::size_t end) {
    Matrix storage(is_in_place ? 0 : kBlockRows, count);
    for (std::size_t begin = start; begin < end; begin += kBlockRows) {
      context.check_cancel();
      const std::size_t rows = std::min(kBlockRows, end - begin);
      const View block = is_in_place ? View{out.data + begin, rows, count,
                                            static_cast<std::size_t>(out.column_stride)}
                                     : storage.view().row_range(0, rows);
      fill(begin, block);
      for (std::size_t j = 0; only_means && j < count; ++j)
        sums(j, start / (16 * kBlockRows)) += sum(block.column(j));
      if (!only_means && !is_in_place) scatter(block, begin, 0, out);
    }
  };
  parallel_blocks(context, x.rows(), 16 * kBlockRows, share, "computing features");
  if (!only_means) return;
  Matrix means(1, count, 0.0);
  for (std::size_t k = 0; k < sums.columns(); ++k)
    add_scaled(sums.column(k), 1.0 / x.rows(), means.cells());
  scatter(means, 0, 0, out);
}

}  // namespace causant
