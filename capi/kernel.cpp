#include "causant/kernel.h"

#include <cmath>

#include "callback_user.hpp"
#include "guard.hpp"
#include "kernel/evaluation.hpp"

using namespace causant;
using namespace causant::capi;

struct causant_kernel {
  DescribedKernel described;
};

namespace {

const Kernel& kernel_of(const causant_kernel* kernel) {
  return non_null(kernel, "kernel")->described.kernel;
}

Kernel calling(causant_kernel_callback callback, const std::shared_ptr<CallbackUser>& user) {
  return Kernel::of_callback([callback, user](ConstView a, ConstView b, View tile) {
    // A cell that the callback leaves alone is refused later, as NaN.
    Matrix values(tile.rows, tile.columns, std::nan(""));
    const DefaultFloatingPoint restored_afterwards;
    if (const int32_t code = callback(user->get(), a.data, a.rows, b.data, b.rows, a.columns,
                                      values.cells().data())) {
      fail(Status::cancelled, "the kernel's callback stopped the call, returning ", code);
    }
    copy(values, tile);
  });
}

}  // namespace

int32_t causant_kernel_create(const char* formula, const causant_options* options,
                              causant_kernel** kernel, causant_error** error) {
  return guard_new(kernel, error, [&] {
    Options named = options_of(options);
    OptionSpecs specs = kernel_options();
    std::erase_if(
        specs, [](const OptionSpec& spec) { return spec.key == "kernel" || spec.key == "copula"; });
    const Settings parameters(named, specs, "a kernel");
    named.values["kernel"] = std::string(non_null(formula, "formula"));
    return DescribedKernel{KernelChoice(Settings(named, kernel_options(), "a kernel")).kernel()};
  });
}

int32_t causant_kernel_from_callback(causant_kernel_callback callback, void* user,
                                     causant_release release, causant_kernel** kernel,
                                     causant_error** error) {
  std::shared_ptr<CallbackUser> shared;
  const int32_t status = guard_new(kernel, error, [&] {
    shared = std::make_shared<CallbackUser>(user);
    return DescribedKernel{calling(non_null(callback, "callback"), shared)};
  });
  if (status == CAUSANT_OK) shared->own(release);
  return status;
}

int32_t causant_kernel_fit(const causant_kernel* kernel, const causant_data* x,
                           const causant_options* options, causant_kernel** fitted,
                           causant_error** error) {
  return guard_new(fitted, error, [&] {
    return fit_kernel(kernel_of(kernel), non_null(x, "x")->table, options_of(options));
  });
}

int32_t causant_kernel_describe(const causant_kernel* kernel, causant_result** result,
                                causant_error** error) {
  return guard_result(result, error, [&] {
    Result description = non_null(kernel, "kernel")->described.notes;
    description.set("formula", kernel_of(kernel).formula());
    return description;
  });
}

int32_t causant_kernel_gram(const causant_kernel* kernel, const causant_data* x,
                            const causant_data* y, const causant_options* options, double* values,
                            int64_t row_stride, int64_t column_stride, causant_error** error) {
  return guard(error, [&] {
    write_gram(kernel_of(kernel), non_null(x, "x")->table, y ? &y->table : nullptr,
               options_of(options), {non_null(values, "values"), row_stride, column_stride});
  });
}

int32_t causant_kernel_features(const causant_kernel* kernel, const causant_data* x, int64_t count,
                                const causant_options* options, double* values, int64_t row_stride,
                                int64_t column_stride, causant_error** error) {
  return guard(error, [&] {
    write_features(kernel_of(kernel), non_null(x, "x")->table, checked_count(count, "count"), false,
                   options_of(options), {non_null(values, "values"), row_stride, column_stride});
  });
}

int32_t causant_kernel_mean_features(const causant_kernel* kernel, const causant_data* x,
                                     int64_t count, const causant_options* options, double* values,
                                     int64_t stride, causant_error** error) {
  return guard(error, [&] {
    write_features(kernel_of(kernel), non_null(x, "x")->table, checked_count(count, "count"), true,
                   options_of(options), {non_null(values, "values"), 0, stride});
  });
}

int32_t causant_kernel_embedding(const causant_kernel* kernel, const causant_data* x,
                                 const causant_data* at, const causant_options* options,
                                 double* values, int64_t stride, causant_error** error) {
  return guard(error, [&] {
    write_embedding(kernel_of(kernel), non_null(x, "x")->table, non_null(at, "at")->table,
                    options_of(options), {non_null(values, "values"), stride, 0});
  });
}

int32_t causant_options_set_kernel(causant_options* options, const char* key,
                                   const causant_kernel* kernel, causant_error** error) {
  return guard(error, [&] {
    non_null(options, "options")
        ->options.values.insert_or_assign(non_null(key, "key"), kernel_of(kernel).as_option());
  });
}

void causant_kernel_free(causant_kernel* kernel) { delete kernel; }
