// Kernels, Gram matrices and features (kernel.h).
#pragma once

#include "causant/cpp/data.hpp"

namespace causant {
inline namespace cpp17 {

class Kernel : public detail::Handle<causant_kernel, causant_kernel_free> {
 public:
  // Fills tile(i, j) from row i of a and row j of b. What it throws comes out of the call.
  using Callback =
      std::function<void(View<const double> a, View<const double> b, View<double> tile)>;

  using Handle::Handle;
  explicit Kernel(const std::string& formula, const Options& options = {})
      : Handle(detail::value_of<causant_kernel*>(causant_kernel_create, formula, options)) {}
  static Kernel from_callback(Callback callback) {
    const causant_kernel_callback fill = [](void* user, const double* a, std::int64_t a_rows,
                                            const double* b, std::int64_t b_rows,
                                            std::int64_t columns, double* tile) {
      return detail::stop_if_thrown([&] {
        (*static_cast<Callback*>(user))(by_columns(a, a_rows, columns),
                                        by_columns(b, b_rows, columns),
                                        by_columns(tile, a_rows, b_rows));
        return 0;
      });
    };
    auto owned = std::make_unique<Callback>(std::move(callback));
    auto kernel = detail::make<Kernel>(causant_kernel_from_callback, fill, owned.get(),
                                       &detail::delete_callback<Callback>);
    [[maybe_unused]] const Callback* now_the_librarys = owned.release();
    return kernel;
  }

  Kernel fit(const Data& x, const Options& options = {}) const {
    return detail::make<Kernel>(causant_kernel_fit, *this, x, options);
  }
  Result describe() const { return detail::make<Result>(causant_kernel_describe, *this); }

  void gram_into(const View<double>& out, const Data& x, const Data* y = nullptr,
                 const Options& options = {}) const {
    detail::require_shape(out, x.row_count(), (y ? *y : x).row_count());
    detail::call(causant_kernel_gram, *this, x, detail::or_null(y), options, out.data,
                 out.row_stride, out.column_stride);
  }
  Matrix gram(const Data& x, const Data* y = nullptr, const Options& options = {}) const {
    Matrix values(x.row_count(), (y ? *y : x).row_count());
    gram_into(values.view(), x, y, options);
    return values;
  }
  // As many features as `out` has columns.
  void features_into(const View<double>& out, const Data& x, const Options& options = {}) const {
    detail::require_shape(out, x.row_count(), out.columns);
    detail::call(causant_kernel_features, *this, x, out.columns, options, out.data, out.row_stride,
                 out.column_stride);
  }
  Matrix features(const Data& x, std::int64_t count, const Options& options = {}) const {
    Matrix values(x.row_count(), count);
    features_into(values.view(), x, options);
    return values;
  }
  std::vector<double> mean_features(const Data& x, std::int64_t count,
                                    const Options& options = {}) const {
    Matrix means(1, count);
    detail::call(causant_kernel_mean_features, *this, x, count, options, means.view().data, 1);
    return std::move(means).cells();
  }
  std::vector<double> embedding(const Data& x, const Data& at, const Options& options = {}) const {
    std::vector<double> values(static_cast<std::size_t>(at.row_count()));
    detail::call(causant_kernel_embedding, *this, x, at, options, values.data(), 1);
    return values;
  }
};

}  // namespace cpp17
}  // namespace causant
