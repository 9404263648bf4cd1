// A kernel's Gram matrices, features and mean embeddings, for the caller's own use. A bandwidth
// that the kernel leaves open comes from x.
#pragma once

#include "kernel/choice.hpp"

namespace causant {

// The caller's memory, with strides in elements.
struct StridedMatrix {
  double* data;
  std::ptrdiff_t row_stride;
  std::ptrdiff_t column_stride;
};

struct DescribedKernel {
  Kernel kernel;
  Result notes;
};

// feature_map.
OptionSpecs evaluation_options();

// With its bandwidths set from the data.
DescribedKernel fit_kernel(const Kernel& kernel, const Table& x, const Options& options);

// out(i, j) = k(x_i, y_j), with x for y if that is null.
void write_gram(const Kernel& kernel, const Table& x, const Table* y, const Options& options,
                StridedMatrix out);

// out(j, 0) = the mean over i of k(x_i, at_j).
void write_embedding(const Kernel& kernel, const Table& x, const Table& at, const Options& options,
                     StridedMatrix out);

// out(i, j) = feature j of x_i or, with `only_means`, out(0, j) = its mean over the rows.
void write_features(const Kernel& kernel, const Table& x, std::size_t count, bool only_means,
                    const Options& options, StridedMatrix out);

}  // namespace causant
